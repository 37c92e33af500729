"""Methods that see H through its products, and the penalty through its proximal map."""
