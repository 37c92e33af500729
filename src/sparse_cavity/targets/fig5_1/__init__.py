"""Figure 5.1: the soft threshold."""
