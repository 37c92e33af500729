"""Figures 5.3 and 5.4: where the two curves of the boundary cross."""
