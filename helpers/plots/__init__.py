"""Plots: arrays in, Axes out."""

from .boundary import plot_decision_boundary
from .costs import plot_cost_curve, plot_cost_surface
from .curves import plot_curves, plot_fit, plot_residuals
from .figure import panels
from .matrices import plot_confusion_matrix, plot_images, plot_matrix_product, plot_weights

__all__ = [
    "panels",
    "plot_confusion_matrix",
    "plot_cost_curve",
    "plot_cost_surface",
    "plot_curves",
    "plot_decision_boundary",
    "plot_fit",
    "plot_images",
    "plot_matrix_product",
    "plot_residuals",
    "plot_weights",
]
