"""Plots: arrays in, Axes out."""

from .boundary import plot_decision_boundary
from .costs import plot_cost_curve, plot_cost_surface
from .curves import plot_curves, plot_fit, plot_residuals
from .diagram import plot_model
from .figure import panels
from .matrices import plot_confusion_matrix, plot_images, plot_matrix_product
from .scores import plot_scores
from .weights import plot_intervals, plot_weights

__all__ = [
    "panels",
    "plot_confusion_matrix",
    "plot_cost_curve",
    "plot_cost_surface",
    "plot_curves",
    "plot_decision_boundary",
    "plot_fit",
    "plot_images",
    "plot_intervals",
    "plot_matrix_product",
    "plot_model",
    "plot_residuals",
    "plot_scores",
    "plot_weights",
]
