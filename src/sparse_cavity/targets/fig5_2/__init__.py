"""Figure 5.2: the boundary of Basis Pursuit."""
