"""Table 5.2 by simulation."""
