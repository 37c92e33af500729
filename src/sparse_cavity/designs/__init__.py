"""The matrix H behind one interface: dense, sparse, matrix-free, or standardised."""
