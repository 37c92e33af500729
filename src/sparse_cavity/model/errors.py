class ConvergenceError(RuntimeError):
    """An answer failed its check, and so was not returned."""
