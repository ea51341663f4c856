"""Gradient descent, a tuning-free optimiser and cross-validation, for the caller's own cost."""

from .descent import descend
from .optimum import minimize
from .run import Run
from .validation import choose_l2, validation_costs, validation_predictions

__all__ = ["Run", "choose_l2", "descend", "minimize", "validation_costs", "validation_predictions"]
