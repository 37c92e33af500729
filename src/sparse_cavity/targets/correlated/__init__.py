"""Proposition 2: matrices with correlated rows and columns."""
