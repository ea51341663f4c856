"""Functions of one variable, a fit through points, and what the fit leaves over."""

from collections.abc import Callable, Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..arrays import Array, require_function, same_rows, vector
from .figure import axes_for
from .style import (
    BLUE,
    GREY,
    INK,
    LINE_STYLES,
    RED,
    add_legend,
    class_colours,
    label_axes,
    padded_range,
    plain_log_ticks,
    thinned,
)


def plot_curves(
    x: Any,
    curves: Mapping[str, Any],
    *,
    xlabel: str,
    ylabel: str,
    log_x: bool = False,
    ax: Axes | None = None,
) -> Axes:
    """Draw each of {label: values} against `x`."""
    if not isinstance(curves, Mapping):
        raise ValueError(
            f"curves must be a dict of {{label: values}}, not {type(curves).__name__}."
        )
    x = vector("x", x)
    columns = {label: vector("curves", y, finite=False) for label, y in curves.items()}
    for y in columns.values():
        same_rows(x=x, curves=y)
    ax = axes_for(ax)
    marker = "o" if len(x) <= 12 else ""
    lines: list[Any] = []
    for y, colour, dashes in zip(columns.values(), class_colours(len(columns)), cycle(LINE_STYLES)):
        lines += ax.plot(x, y, color=colour, linestyle=dashes, marker=marker)
    if log_x:
        ax.set_xscale("log")
        plain_log_ticks(ax.xaxis)
    ax.grid(alpha=0.25)
    label_axes(ax, xlabel, ylabel)
    if len(lines) > 1:
        add_legend(ax, lines, columns)
    return ax


def plot_fit(
    predict: Callable[[Array], Any],
    x: Any,
    y: Any,
    *,
    xlabel: str = "x",
    ylabel: str = "y",
    ax: Axes | None = None,
) -> Axes:
    """Draw points and `predict`, which maps a column of x to a column of predictions.

    Up to 50 points are joined to the curve by their residuals.
    """
    require_function("predict", predict)
    x, y = vector("x", x), vector("y", y)
    same_rows(x=x, y=y)
    ax = axes_for(ax)
    add_legend(ax, *zip(*draw_fit(ax, predict, x, y), strict=True))
    label_axes(ax, xlabel, ylabel)
    return ax


def draw_fit(
    ax: Axes, predict: Callable[[Array], Any], x: Array, y: Array
) -> list[tuple[Any, str]]:
    """Draw the points, the curve and the residuals. Return each with its name."""

    def predicted(values: Array) -> Array:
        result = vector("predict's result", predict(values[:, None]), finite=False)
        same_rows(x=values, **{"predict's result": result})
        return result

    grid = np.linspace(*padded_range(x), 200)
    drawn = [(_draw_points(ax, x, y), "data"), (ax.plot(grid, predicted(grid), c=INK)[0], "model")]
    if len(x) <= 50:
        drawn.append((ax.vlines(x, y, predicted(x), color=RED, zorder=1), "residual"))
    return drawn


def plot_residuals(predictions: Any, Y: Any, *, target: str = "y", ax: Axes | None = None) -> Axes:
    """Draw actual minus predicted against predicted. A good fit leaves a shapeless band."""
    predictions, Y = vector("predictions", predictions), vector("Y", Y)
    same_rows(predictions=predictions, Y=Y)
    ax = axes_for(ax)
    ax.axhline(0, color=GREY, linewidth=1)
    _draw_points(ax, predictions, Y - predictions)
    label_axes(ax, f"predicted {target}", f"actual − predicted {target}")
    return ax


def _draw_points(ax: Axes, x: Array, y: Array) -> Any:
    rows = np.union1d(thinned(np.arange(len(x))), [y.argmin(), y.argmax()])
    if len(rows) < len(x):
        note = f"{len(rows):,} of {len(x):,} rows"
        ax.text(0.99, 0.01, note, transform=ax.transAxes, ha="right", va="bottom", color=GREY)
    size, alpha = (6, 1) if len(rows) <= 50 else (4, 0.6)
    return ax.plot(x[rows], y[rows], "o", color=BLUE, ms=size, alpha=alpha, mew=0, zorder=3)[0]
