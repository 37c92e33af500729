"""Proposition 1 for other penalties."""
