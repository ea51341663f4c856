"""Gradient descent and a tuning-free optimiser, for a cost that the caller wrote."""

from .descent import descend
from .optimum import minimize
from .run import Run

__all__ = ["Run", "descend", "minimize"]
