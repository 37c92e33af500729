"""Figure 2.4: why ℓ1 gives sparse solutions."""
