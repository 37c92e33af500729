"""The one exception of our own. Bad input is a ValueError."""


class ConvergenceError(RuntimeError):
    """An answer failed its check, and so was not returned."""
