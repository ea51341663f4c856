"""Plots and explorers, timed as far as the finished PNG."""

import io
from collections.abc import Callable
from functools import partial
from itertools import cycle
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.linear_model import LogisticRegression

import helpers
from tests.lessons import run_lesson

from .timing import seconds, show


def rendered(plot: Callable[..., Any], *arguments: Any, **options: Any) -> float:
    def work() -> None:
        plot(*arguments, **options).figure.savefig(
            io.BytesIO(), bbox_inches="tight"
        )  # as Jupyter does
        plt.close("all")

    return seconds(work, 9)


def scikit_learn_boundary(model: Any, X: Any, y: Any) -> Any:
    ax = DecisionBoundaryDisplay.from_estimator(model, X, alpha=0.4).ax_
    ax.legend(*ax.scatter(*X.T, c=y).legend_elements(), loc="upper right")
    return ax


def boundary() -> None:
    show("empty axes, for scale", rendered(lambda: plt.subplots()[1]))
    rng = np.random.default_rng(0)
    for n in 300, 100_000:
        y = rng.integers(3, size=n)
        X = rng.normal(size=(n, 2)) + np.array([[0, 0], [3, 0], [1, 3]])[y]
        model = LogisticRegression().fit(X, y)
        ours = rendered(helpers.plot_decision_boundary, model.predict_proba, X, y)
        show(
            f"{n:,} points",
            ours,
            rendered(scikit_learn_boundary, model, X, y),
            "DecisionBoundaryDisplay",
        )


def explorers() -> None:
    for number in 1, 2, 3:
        for explorer in run_lesson(number).explorers:
            slider = next(iter(explorer.sliders.values()))
            options = [value for _, value in getattr(slider, "options", [])]
            values = cycle(options or np.linspace(slider.min, slider.max, 12))
            ours = seconds(lambda: setattr(slider, "value", next(values)), 24)  # noqa: B023
            # Less than a new figure costs: this one is already built, and lacks its moving parts.
            redraw = partial(explorer.figure.savefig, io.BytesIO(), bbox_inches="tight")
            show(f"lesson {number}: {slider.description}", ours, seconds(redraw), "a full redraw")


def other_plots() -> None:
    rng = np.random.default_rng(0)
    for n, K in (100, 3), (1_000_000, 100):
        x, names = np.sort(rng.normal(size=n)), [f"name {k}" for k in range(10 * K)]
        curves = {"curve": np.sin(x)}
        show(f"plot_cost_curve, {n:,} costs", rendered(helpers.plot_cost_curve, np.exp(-x)))
        show(
            f"plot_curves, {n:,} points",
            rendered(helpers.plot_curves, x, curves, xlabel="x", ylabel="y"),
        )
        show(f"plot_fit, {n:,} points", rendered(helpers.plot_fit, np.sin, x, x))
        show(f"plot_residuals, {n:,} points", rendered(helpers.plot_residuals, x, np.sin(x)))
        show(
            f"plot_confusion_matrix, {K} classes",
            rendered(helpers.plot_confusion_matrix, np.eye(K)),
        )
        show(
            f"plot_weights, {10 * K:,} x {K}",
            rendered(helpers.plot_weights, rng.normal(size=(10 * K, K)), names),
        )
        show(
            f"plot_images, 10 of side {3 * K}",
            rendered(helpers.plot_images, rng.random((10, 3 * K, 3 * K)), range(10)),
        )
    for n in 5, 10_000:
        surface = partial(lambda x, w, b: np.mean((w * x + b - x) ** 2), rng.normal(size=n))
        show(
            f"plot_cost_surface, cost on {n:,} rows",
            rendered(helpers.plot_cost_surface, surface, (0, 2), (-1, 1)),
        )
    for side in 3, 12:
        show(
            f"plot_matrix_product, side {side}",
            rendered(helpers.plot_matrix_product, np.eye(side), np.eye(side)),
        )
