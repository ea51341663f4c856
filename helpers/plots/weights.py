"""A model's weights by name: the largest ones, or each with its interval."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ..arrays import matrix, same_rows, vector
from ..errors import InputError
from ..language import _
from .figure import Room, axes_for
from .style import (
    BLUE,
    GREY,
    RED,
    add_colour_bar,
    add_legend,
    ink,
    label_axes,
    names_for,
    padded_range,
    paper,
    signed_colours,
)
from .ticks import name_ticks

MAX_WEIGHTS = 15


def plot_weights(
    W: Any,
    feature_names: Sequence[str],
    class_names: Sequence[Any] | None = None,
    *,
    label: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw the 15 largest weights by name: bars for one output, a coloured table for several."""
    W, label = matrix("W", W), _("weight") if label is None else label
    names = names_for("feature_names", feature_names, range(len(W)))
    order = np.argsort(-abs(W).max(axis=1), kind="stable")[:MAX_WEIGHTS]
    title = _("The {count} largest of {total:,}").format(count=len(order), total=len(W))
    shown, ax = W[order], _axes_with_rows(ax, [names[j] for j in order])
    if W.shape[1] == 1:
        ax.barh(range(len(order)), shown[:, 0], color=np.where(shown[:, 0] > 0, RED, BLUE).tolist())
        ax.axvline(0, color=GREY, linewidth=1)
    else:
        add_colour_bar(ax, ax.imshow(shown, aspect="auto", **signed_colours(shown)), label)
        name_ticks(ax.xaxis, names_for("class_names", class_names, range(W.shape[1])))
        ax.grid(False)
    label_axes(
        ax, label if W.shape[1] == 1 else _("class"), "", title if len(order) < len(W) else None
    )
    return ax


def plot_intervals(
    names: Sequence[str], estimates: Any, low: Any, high: Any, *, label: str, ax: Axes | None = None
) -> Axes:
    """Draw the first 15 estimates with their intervals. One that includes 0 is hollow and grey.

    An arrow marks an infinite bound.
    """
    estimates = vector("estimates", estimates)
    low, high = vector("low", low, finite=False), vector("high", high, finite=False)
    same_rows(estimates=estimates, low=low, high=high)
    if not (low <= high).all():
        raise InputError(_("low and high must hold numbers, with each low at most its high."))
    names = names_for("names", names, range(len(estimates)))
    rows = np.c_[estimates, low, high][:MAX_WEIGHTS]
    ax = _axes_with_rows(ax, names[:MAX_WEIGHTS])
    left, right = padded_range(np.append(rows[np.isfinite(rows)], 0))

    ax.axvline(0, color=ink(), linewidth=1)
    hollow: dict[str, Any] = {"color": GREY, "mfc": paper(), "mew": 1.4}
    uncertain = (rows[:, 1] <= 0) & (rows[:, 2] >= 0)
    for k, (estimate, start, end) in enumerate(rows):
        look = hollow if uncertain[k] else {"color": RED if start > 0 else BLUE}
        ax.plot(np.clip([start, end], left, right), [k, k], color=look["color"], linewidth=2)
        ax.plot(estimate, k, "o", markersize=7, **look)
        for bound, edge, arrow in (start, left, "<"), (end, right, ">"):
            if np.isinf(bound):
                ax.plot(edge, k, arrow, color=look["color"], clip_on=False)
    ax.set_xlim(left, right)
    title = _("The first {count} of {total:,}").format(count=len(rows), total=len(names))
    label_axes(ax, label, "", title if len(rows) < len(names) else None)
    if uncertain.any():
        sample = Line2D([], [], marker="o", markersize=7, linewidth=2, **hollow)
        add_legend(ax, [sample], [_("uncertain: the interval includes 0")])
    return ax


def _axes_with_rows(ax: Any, names: list[str]) -> Axes:
    """Axes with a named row for each weight, from the top down, and no taller than they need."""
    ax = axes_for(ax, Room(4.8, 0.8 + 0.18 * len(names)))
    ax.set_ylim(len(names) - 0.5, -0.5)
    name_ticks(ax.yaxis, names)
    return ax
