"""Table 5.2: the critical exponents."""
