"""A classifier drawn in its own scores, where its boundary is exact for any number of features."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D

from ..arrays import Array, class_numbers, holds_classes, matrix, same_rows, scalar
from ..errors import InputError
from ..language import _
from .figure import axes_for, make_room
from .points import point_styles, sample_note, shown_rows
from .style import GREEN, GREY, add_legend, class_colours, ink, label_axes, names_for, padded_range
from .ticks import name_ticks

TINT = 0.18
Legend = list[tuple[Any, str]]


def plot_scores(
    Z: Any,
    Y: Any,
    *,
    class_names: Sequence[Any] | None = None,
    threshold: float = 0.5,
    ax: Axes | None = None,
) -> Axes:
    """Draw each row by its logits `Z`, on the side of the boundary where the model puts it.

    Two classes lie along the one score, and three in the plane of score differences. With more,
    each row is placed by its own class's lead over the best other class.
    """
    Z, Y = matrix("Z", Z).astype(float), matrix("Y", Y)
    same_rows(Z=Z, Y=Y)
    K, threshold = max(2, Z.shape[1]), scalar("threshold", threshold)
    if not holds_classes(Y) or max(2, Y.shape[1]) != K:
        raise InputError(
            _("Y must be a column of 0s and 1s, or one-hot rows with a column for each of Z's.")
        )
    if not 0 < threshold < 1 or (K > 2 and threshold != 0.5):
        raise InputError(_("threshold must be above 0 and below 1, and is only for two classes."))
    names, classes = names_for("class_names", class_names, range(K)), class_numbers(Y)
    shown, ax = shown_rows(classes, K), axes_for(ax)

    if K == 2:
        points, far, legend = _along_one_score(ax, Z, classes, names, threshold)
    elif K == 3:
        points, far, legend = _in_the_plane(ax, Z, classes, names)
    else:
        points, far, legend = _by_lead(ax, Z, classes, names)
    for rows, style in zip(shown, point_styles(K, crowded=len(Z) > 400), strict=True):
        hollow: dict[str, Any] = style | {
            "mfc": "none",
            "mec": style["color"],
            "mew": 1,
            "ms": 6.5,
            "alpha": 1,
        }
        ax.plot(*points[rows[~far[rows]]].T, **style)
        ax.plot(*points[rows[far[rows]]].T, **hollow)
    if far[np.concatenate(shown)].any():
        legend.append(
            (Line2D([], [], marker="o", ls="", mfc="none", mec=GREY, mew=1), _("off the scale"))
        )
    if note := sample_note(shown, len(Z)):
        ax.set_title(note, fontsize="medium")
    add_legend(ax, *zip(*legend, strict=True))
    return ax


def _along_one_score(
    ax: Axes, Z: Array, classes: Array, names: list[str], threshold: float
) -> tuple[Array, Array, Legend]:
    scores = Z[:, 0] if Z.shape[1] == 1 else Z[:, 1] - Z[:, 0]
    boundary = np.log(threshold / (1 - threshold))
    points, far, sides = _strips(ax, scores, boundary, classes, names, class_colours(2))
    line = ax.axvline(boundary, color=ink(), linewidth=1.2)
    xlabel = _("score z") if Z.shape[1] == 1 else _difference(names, 1)
    label_axes(ax, xlabel, _("actual class"))
    labels = [_("predicted {name}").format(name=name) for name in names]
    labels.append(_("threshold {value:g}").format(value=threshold))
    return points, far, list(zip([*sides, line], labels, strict=True))


def _in_the_plane(
    ax: Axes, Z: Array, classes: Array, names: list[str]
) -> tuple[Array, Array, Legend]:
    points, far = _pulled_in(Z[:, 1:] - Z[:, :1], classes)
    xlim, ylim = (_range_about_zero(column) for column in points.T)
    # Three rays from the origin, long enough to leave the frame, part the plane.
    reach = 4 * np.abs([xlim, ylim]).max()
    rays = reach * np.array([[-1, 0], [0, -1], [1, 1]])
    corners = reach * np.array([[-1, -1], [1, -1], [-1, 1]])
    for k, colour in enumerate(class_colours(3)):
        region = np.array([[0, 0], rays[k], corners[k], rays[(k + 1) % 3]])
        ax.fill(*region.T, color=colour, alpha=TINT, linewidth=0)
    ax.add_collection(LineCollection([[(0, 0), ray] for ray in rays], colors=ink(), linewidth=1.2))
    ax.set(xlim=xlim, ylim=ylim)
    label_axes(ax, _difference(names, 1), _difference(names, 2))
    markers = [Line2D([], [], **style) for style in point_styles(3, crowded=False)]
    return points, far, list(zip(markers, names, strict=True))


def _by_lead(ax: Axes, Z: Array, classes: Array, names: list[str]) -> tuple[Array, Array, Legend]:
    is_own = classes[:, None] == np.arange(len(names))
    leads = Z[is_own] - np.where(is_own, -np.inf, Z).max(axis=1)
    points, far, sides = _strips(ax, leads, 0, classes, names, [GREY, GREEN])
    ax.axvline(0, color=ink(), linewidth=1.2)
    label_axes(ax, _("own class's score − best other score"), _("actual class"))
    return points, far, [(sides[0], _("predicted wrongly")), (sides[1], _("predicted rightly"))]


def _strips(
    ax: Axes, values: Array, boundary: float, classes: Array, names: list[str], colours: Any
) -> tuple[Array, Array, list[Any]]:
    """Give each class a strip, and tint each side of the boundary."""
    offsets, far = _pulled_in(values[:, None] - boundary, classes)
    low, high = boundary + np.array(_range_about_zero(offsets))
    sides = [
        ax.axvspan(boundary, edge, color=colour, alpha=TINT, linewidth=0)
        for edge, colour in zip((low, high), colours, strict=True)
    ]
    ax.set(xlim=(low, high), ylim=(len(names) - 0.5, -0.5))
    make_room(ax, height=0.28 * min(len(names), 20))
    name_ticks(ax.yaxis, names)
    heights = classes + np.random.default_rng(0).uniform(-0.3, 0.3, len(classes))
    return np.c_[boundary + offsets, heights], far, sides


def _pulled_in(points: Array, classes: Array) -> tuple[Array, Array]:
    """Move outliers straight towards the origin, which never changes their side. Say which."""
    distances = abs(points).max(axis=1)
    groups = [distances[classes == k] for k in np.flatnonzero(np.bincount(classes) >= 3)]
    usual = max(np.quantile(group, 0.75, method="lower") for group in [distances, *groups])
    far = distances > (4 * usual or np.inf)
    edge = 1.05 * distances[~far].max()
    pulled = points.copy()
    pulled[far] *= np.minimum(1, edge / distances[far, None])
    return pulled, far


def _range_about_zero(values: Array) -> tuple[float, float]:
    """A range that holds the values, and shows both sides of 0."""
    return padded_range(np.append(values, 0))


def _difference(names: list[str], k: int) -> str:
    return _("score of {name} − score of {first}").format(name=names[k], first=names[0])
