"""Figure 5.5: the error against the number of measurements."""
