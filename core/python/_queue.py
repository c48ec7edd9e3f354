"""Gives `queue.Empty` the name that CPython's tracebacks show."""


class Empty(Exception):
    """Raised when a queue has no item to give."""
