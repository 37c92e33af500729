"""Figures 2.2 and 2.3: reconstruction by the least ℓ2 and ℓ1 norms."""
