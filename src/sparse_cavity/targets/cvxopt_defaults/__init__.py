"""Figure 5.5 once more, from CVXOPT as it comes."""
