"""Figure 2.1: the ℓp penalties."""
