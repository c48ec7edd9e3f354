"""Decimal arithmetic. Like a module in C, it has the same classes however often it is imported."""

from _decimal_methods import *  # noqa: F403

__version__, __libmpdec_version__ = "1.70", "4.0.0"
