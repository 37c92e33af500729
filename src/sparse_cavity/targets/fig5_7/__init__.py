"""Figure 5.7: the best λ with noise."""
