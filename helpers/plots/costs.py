"""The cost over time, and the cost over two parameters."""

import inspect
from collections.abc import Callable, Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ..arrays import Array, matrix, vector
from ..errors import InputError
from ..language import _
from ..printing import readable
from .figure import axes_for
from .style import (
    GREY,
    LINE_STYLES,
    RED,
    add_colour_bar,
    add_legend,
    class_colours,
    label_axes,
)
from .ticks import RoomyTicks, plain_log_ticks

CROSS: dict[str, Any] = {"marker": "X", "markersize": 9, "linestyle": ""}
SURFACE_GRID = 70
TOO_LARGE_TO_DRAW = 1e100
HEADROOM = 1e3  # a diverging curve is followed until it passes this many times its start


def plot_cost_curve(costs: Any, *, ax: Axes | None = None) -> Axes:
    """Draw the cost against the number of updates, from a sequence, a Run, or {label: either}.

    The axis is logarithmic when the cost spans over 20-fold. A cross marks divergence.
    """
    runs = dict(costs) if isinstance(costs, Mapping) else {None: costs}
    if not runs:
        raise InputError(
            _("{name} is empty, but at least one value was expected.").format(name="costs")
        )
    curves = [vector("costs", getattr(r, "costs", r), finite=False) for r in runs.values()]
    broke = [getattr(run, "status", "") == "diverged" for run in runs.values()]
    ax = axes_for(ax)
    starts = [abs(float(curve[0])) for curve in curves if np.isfinite(curve[0])]
    ceiling = HEADROOM * (max(starts, default=0) or 1)
    drawn = np.concatenate([_in_view(curve, ceiling)[0] for curve in curves])
    _scale_cost_axis(ax, drawn[np.isfinite(drawn)])

    handles = []
    styles = zip(class_colours(len(curves)), cycle(LINE_STYLES))
    for curve, diverged, (colour, dashes) in zip(curves, broke, styles, strict=True):
        handles.append(draw_costs(ax, curve, ceiling, diverged, color=colour, linestyle=dashes))
    ax.xaxis.set_major_locator(RoomyTicks(integer=True))
    label_axes(
        ax, _("updates"), _("cost") if ax.get_yscale() == "linear" else _("cost (log scale)")
    )
    legend = list(zip(handles, runs, strict=True)) if isinstance(costs, Mapping) else []
    if any(broke) or any(_in_view(curve, ceiling)[1] for curve in curves):
        legend.append((Line2D([], [], color=GREY, **CROSS), _("diverged")))
    if legend:
        add_legend(ax, *zip(*legend, strict=True))
    return ax


def draw_costs(ax: Axes, costs: Array, ceiling: float, diverged: bool = False, **style: Any) -> Any:
    """Draw one curve, and mark where it diverges."""
    shown, lost = _in_view(costs, ceiling)
    end = len(shown) - 1
    (line,) = ax.plot(shown, marker="o" if len(costs) <= 20 else "", markersize=4, **style)
    if lost or diverged:
        drawn = shown[np.isfinite(shown)]
        top = np.inf if ax.get_autoscaley_on() else ax.get_ylim()[1]
        spot = (end, min(drawn[-1], top) if len(drawn) else 1.0)
        ax.plot(*spot, color=line.get_color(), clip_on=False, **CROSS)
    return line


def _in_view(costs: Array, ceiling: float) -> tuple[Array, bool]:
    """The part to draw, and whether it ends where it left for good: too high, or not finite."""
    in_range = np.flatnonzero(np.isfinite(costs) & (costs <= ceiling))
    left_at = in_range[-1] + 1 if len(in_range) else 0
    shown = costs[: left_at + 1].astype(float)
    return np.where(abs(shown) < TOO_LARGE_TO_DRAW, shown, np.nan), left_at < len(costs)


def _scale_cost_axis(ax: Axes, values: Array) -> None:
    positive = values[values > 0]
    if len(positive) == 0 or values.min() < 0 or positive.max() <= 20 * positive.min():
        return
    if len(positive) == len(values):
        ax.set_yscale("log")
        plain_log_ticks(ax.yaxis, fine=positive.max() < 500 * positive.min())
    else:  # a log axis has no place for 0
        ax.set_yscale("symlog", linthresh=max(positive.min(), 1e-12 * positive.max()))


def plot_cost_surface(
    cost: Callable[[float, float], Any],
    x_range: tuple[float, float],
    y_range: tuple[float, float],
    *,
    path: Any = None,
    xlabel: str | None = None,
    ylabel: str | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw contours of `cost(x, y)`, where x and y are two of a model's parameters.

    `path` is a list of (x, y) points, or a one-feature Run made with `keep_path=True`.
    """
    xs, ys = _grid_line("x_range", x_range), _grid_line("y_range", y_range)
    trail = None if path is None else _trail(path)
    try:
        inspect.signature(cost).bind(0, 0)
    except (TypeError, ValueError):
        raise InputError(
            _(
                "cost must be a function of two numbers, "
                "such as lambda w, b: cost([[w]], [b], X, Y)."
            )
        ) from None
    heights = np.array([[np.asarray(cost(x, y)) for x in xs] for y in ys], dtype=float)
    if heights.size != SURFACE_GRID**2 or not np.isfinite(heights).any():
        raise InputError(_("cost must return one finite number for a pair of parameters."))
    heights = np.ma.masked_invalid(heights.reshape(SURFACE_GRID, SURFACE_GRID))
    # Closer together near the bottom, so that the valley shows however steep its walls.
    levels = heights.min() + (np.ptp(heights.compressed()) or 1) * np.linspace(0, 1, 11) ** 2.5

    ax = axes_for(ax)
    shades = colormaps["Blues_r"](np.linspace(0.25, 0.97, len(levels) - 1))
    bands = ax.contourf(xs, ys, heights, levels, colors=shades)
    ticks = levels[1::2].tolist()  # not the bottom, which the grid may have missed
    digits = 2 + max(0, int(np.log10(abs(ticks[1]) / (ticks[1] - ticks[0]) + 1e-9)))  # to differ
    add_colour_bar(ax, bands, _("cost"), {tick: readable(tick, digits) for tick in ticks})
    xlabel = _("weight w") if xlabel is None else xlabel
    label_axes(ax, xlabel, _("bias b") if ylabel is None else ylabel, title)
    if trail is not None:
        ax.plot(*trail.T, ".-" if len(trail) <= 200 else "-", color=RED, linewidth=1.2)
        (start,) = ax.plot(*trail[0], "o", color="white", markeredgecolor="black", mew=1)
        (end,) = ax.plot(*trail[-1], "*", color=RED, markeredgecolor="white", mew=1, markersize=14)
        in_view = xs[0] <= trail[-1, 0] <= xs[-1] and ys[0] <= trail[-1, 1] <= ys[-1]
        add_legend(ax, [start, end], [_("start"), _("end") if in_view else _("end (off the map)")])
    ax.set(xlim=x_range, ylim=y_range)
    return ax


def _grid_line(name: str, limits: Any) -> Array:
    ends = vector(name, limits)
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise InputError(
            _("{name} must be (low, high) with low below high, not {limits!r}.").format(
                name=name, limits=limits
            )
        )
    return np.linspace(ends[0], ends[1], SURFACE_GRID)


def kept_path(run: Any) -> list[tuple[Array, Array]]:
    """A Run's (W, b) after each update."""
    if run.path is None:
        raise InputError(_("The Run must have kept its path: call descend with keep_path=True."))
    return list(run.path)


def _trail(path: Any) -> Array:
    if hasattr(path, "status"):
        path = [np.append(W, b) for W, b in kept_path(path) if np.isfinite(np.append(W, b)).all()]
    trail = matrix("path", path)
    if trail.shape[1] != 2:
        raise InputError(
            _("path must hold two parameters for each step, not shape {shape}.").format(
                shape=trail.shape
            )
        )
    return trail
