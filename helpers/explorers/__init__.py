"""Figures with sliders, driven by functions that the notebook passes in."""

from .classifiers import explore_softmax, explore_threshold
from .fitting import explore_descent, explore_fit, explore_learning_rate, explore_training
from .overfitting import explore_degree, explore_penalty, explore_weights

__all__ = [
    "explore_degree",
    "explore_descent",
    "explore_fit",
    "explore_learning_rate",
    "explore_penalty",
    "explore_softmax",
    "explore_threshold",
    "explore_training",
    "explore_weights",
]
