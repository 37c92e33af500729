"""What one data set says: its intercept, the choice of λ, and intervals."""
