"""Functions of one variable, a fit through points, and what the fit leaves over."""

from collections.abc import Callable, Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..arrays import Array, require_function, same_rows, vector
from ..errors import InputError
from ..language import _
from .calling import predictions_at
from .figure import axes_for
from .points import sample_note
from .style import (
    BLUE,
    GREY,
    LINE_STYLES,
    RED,
    add_legend,
    class_colours,
    ink,
    label_axes,
    padded_range,
    thinned,
)
from .ticks import plain_log_ticks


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
        raise InputError(
            _("curves must be a dict of labels and their values, not {kind}.").format(
                kind=type(curves).__name__
            )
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
    ax.grid(True, color=GREY, alpha=0.2)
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
    given, x, y = x, vector("x", x), vector("y", y)
    same_rows(x=x, y=y)
    ax = axes_for(ax)
    drawn = draw_fit(ax, lambda points: predictions_at(predict, points, given), x, y)
    label_axes(ax, xlabel, ylabel)
    add_legend(ax, *zip(*drawn, strict=True))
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
    drawn = [
        (_draw_points(ax, x, y), _("data")),
        (ax.plot(grid, predicted(grid), c=ink())[0], _("model")),
    ]
    if len(x) <= 50:
        drawn.append((ax.vlines(x, y, predicted(x), color=RED, zorder=1), _("residual")))
    return drawn


def plot_residuals(predictions: Any, Y: Any, *, target: str = "y", ax: Axes | None = None) -> Axes:
    """Draw actual minus predicted against predicted. A good fit leaves a shapeless band."""
    predictions, Y = vector("predictions", predictions), vector("Y", Y)
    same_rows(predictions=predictions, Y=Y)
    ax = axes_for(ax)
    ax.axhline(0, color=GREY, linewidth=1)
    _draw_points(ax, predictions, Y - predictions)
    label_axes(
        ax,
        _("predicted {target}").format(target=target),
        _("actual − predicted {name}").format(name=target),
    )
    return ax


def _draw_points(ax: Axes, x: Array, y: Array) -> Any:
    rows = np.union1d(thinned(np.arange(len(x))), [y.argmin(), y.argmax()])
    if note := sample_note([rows], len(x)):
        ax.set_title(note, fontsize="medium")
    size, alpha = (6, 1) if len(rows) <= 50 else (4, 0.6)
    return ax.plot(x[rows], y[rows], "o", color=BLUE, ms=size, alpha=alpha, mew=0, zorder=3)[0]
