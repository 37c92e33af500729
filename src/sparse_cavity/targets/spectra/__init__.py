"""Matrices with any spectrum, random or not."""
