"""The boundary for other kinds of matrix."""
