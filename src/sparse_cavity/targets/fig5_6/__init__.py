"""Figure 5.6: the error against λ, without noise."""
