"""Where a classifier changes its mind."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D

from ..arrays import Array, holds_classes, matrix, numbers, require_function, same_rows, scalar
from ..errors import InputError
from ..language import _
from ..printing import readable
from .calling import predictions_at
from .figure import axes_for, make_room, room_of
from .points import point_styles, sample_note, shown_rows
from .style import (
    GREY,
    MAX_POINTS,
    add_legend,
    class_colours,
    ink,
    label_axes,
    names_for,
    padded_range,
    paper,
)

GRID = 150
MAX_CLASSES = 100
Predict = Callable[[Array], Any]


@dataclass(frozen=True)
class Scene:
    """All that does not depend on the model: the points, their classes and the grid."""

    points: Array  # (n, 1) or (n, 2): the features that are drawn
    codes: Array  # each point's place in `classes`
    shown: list[Array]  # the rows to draw, for each class
    classes: Array
    class_names: list[str]
    axis_names: list[str]
    ticks: list[Array]  # the grid's positions along each axis
    grid: Array  # every grid point, with all of X's columns
    notes: list[str]  # what the reader must be told about the picture


def plot_decision_boundary(
    predict: Predict,
    X: Any,
    y: Any,
    *,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[Any] | None = None,
    features: Sequence[int] = (0, 1),
    threshold: float = 0.5,
    ax: Axes | None = None,
) -> Axes:
    """Draw the points of each class on the regions that `predict` gives to it.

    `predict` maps (m, d) points to labels, to the second class's probability, or to a column of
    probabilities for each class in sorted order. `y` holds labels of any kind, or one-hot rows.
    One feature gives the probability curve. With more than two, the columns numbered in `features`
    are drawn and the others are held at their means.
    """
    if not 0 <= (threshold := scalar("threshold", threshold)) <= 1:
        raise InputError(
            _("threshold must be a probability from 0 to 1, not {value:g}.").format(value=threshold)
        )
    require_function("predict", predict)
    scene = make_scene(X, y, feature_names, class_names, features)
    reading = read_predictions(lambda grid: predictions_at(predict, grid, X), scene, threshold)
    ax = axes_for(ax)
    draw_frame(ax, scene, threshold)
    draw_model(ax, scene, *reading, threshold)
    return ax


def make_scene(
    X: Any, y: Any, feature_names: Any, class_names: Any, features: Sequence[int] = (0, 1)
) -> Scene:
    """Check the data, and lay a grid over it."""
    given_names = X.columns if isinstance(X, pd.DataFrame) else None
    X = matrix("X", X)
    d = X.shape[1]
    default = [_("feature {number}").format(number=j + 1) for j in range(d)]
    names = names_for(
        "feature_names", given_names if feature_names is None else feature_names, default
    )
    drawn = [0] if d == 1 else np.ravel(features).tolist()
    if d > 1 and not (len(set(drawn)) == len(drawn) == 2 and set(drawn) <= set(range(d))):
        raise InputError(
            _("features must be two column numbers from 0 to {last}, not {features!r}.").format(
                last=d - 1, features=features
            )
        )
    codes, classes = _read_labels(y)
    same_rows(X=X, y=codes)

    ticks = [np.linspace(*padded_range(X[:, j]), GRID if d > 1 else 4 * GRID) for j in drawn]
    means = X.mean(axis=0, dtype=float)
    mesh = np.stack(np.meshgrid(*ticks), axis=-1).reshape(-1, len(drawn))
    grid = np.tile(means.astype(X.dtype), (len(mesh), 1))
    grid[:, drawn] = mesh
    held = [f"{names[j]}: {readable(means[j], 3)}" for j in range(d) if j not in drawn]
    if class_names is None and isinstance(y, pd.DataFrame) and y.shape[1] > 1:
        class_names = y.columns
    class_names = names_for("class_names", class_names, list(classes))
    axis_names = [names[j] for j in drawn]
    notes = []
    if len(held) > 3:
        notes.append(
            _("A slice. The other {count} features are held at their means.").format(
                count=len(held)
            )
        )
    elif held:
        notes.append(_("A slice. Held at the mean:\n{values}").format(values=", ".join(held)))
    points = X[:, drawn].astype(float)
    if d > 1 and _spread_out_piles(points):
        notes.append(_("Equal points are spread out a little"))
    shown = shown_rows(codes, len(classes))
    if note := sample_note(shown, len(codes)):
        notes.append(note)
    return Scene(points, codes, shown, classes, class_names, axis_names, ticks, grid, notes)


def _spread_out_piles(points: Array) -> bool:
    """Shake points along axes with few values, where one would hide all those beneath it."""
    sample = points[:MAX_POINTS]
    coarse = [len(np.unique(column)) <= 12 for column in sample.T]
    if not any(coarse) or len(np.unique(sample, axis=0)) > 0.8 * len(sample):
        return False
    shake = np.random.default_rng(0).uniform(-0.035, 0.035, points.shape)
    points += shake * np.ptp(points, axis=0) * coarse
    return True


def _read_labels(y: Any) -> tuple[Array, Array]:
    labels = np.asarray(y)
    if labels.ndim == 2 and labels.shape[1] > 1 and holds_classes(labels):
        codes, classes = labels.argmax(axis=1), np.arange(labels.shape[1])
    elif labels.ndim and labels.size == len(labels) > 0:
        codes, classes = pd.factorize(labels.ravel(), sort=True)
    else:
        raise InputError(
            _("y must hold a label or a one-hot row per point, not shape {shape}.").format(
                shape=labels.shape
            )
        )
    if codes.min() < 0 or np.inf in set(classes):
        raise InputError(_("y must hold a label for every point, but one is missing or infinite."))
    if len(classes) > MAX_CLASSES:
        raise InputError(
            _("y must hold at most {most} classes, not {count:,}.").format(
                most=MAX_CLASSES, count=len(classes)
            )
        )
    if set(classes) <= {0, 1} and classes.dtype != bool:
        return classes.astype(int)[codes], np.arange(2)
    return codes, classes


def read_predictions(
    predict: Predict, scene: Scene, threshold: float
) -> tuple[Array, Array | None]:
    """Each grid point's class, and its probability for every class if `predict` gives those."""
    result, m, K = np.asarray(predict(scene.grid)), len(scene.grid), len(scene.classes)
    if result.shape not in [(m,), (m, 1), (m, K)]:
        raise InputError(
            _(
                "predict must return shape ({m},) or ({m}, {K}) for {m} points and {K} classes, "
                "not {shape}."
            ).format(m=m, K=K, shape=result.shape)
        )
    if result.size == m:
        result = result.ravel()
        comparable = result.astype(int) if result.dtype == bool else result
        known = scene.classes.astype(int) if scene.classes.dtype == bool else scene.classes
        winners = pd.Index(known).get_indexer(comparable)
        if winners.min() >= 0:
            return winners, None
        if result.dtype.kind in "iub" and result.min() >= 0 and result.max() < K:
            return result.astype(int), None  # class numbers, as argmax gives
    if result.dtype.kind in "fiub" and (result.ndim == 2 or K == 2):
        chances = numbers("predict's result", result)
        if chances.min() >= 0 and chances.max() <= 1 + 1e-6:
            chances = np.c_[1 - chances, chances] if chances.ndim == 1 else chances
            winners = (chances[:, 1] > threshold).astype(int) if K == 2 else chances.argmax(axis=1)
            return winners, chances
    raise InputError(
        _(
            "predict must return labels that occur in y, or probabilities from 0 to 1: "
            "pass logits through the sigmoid or softmax first."
        )
    )


def draw_frame(ax: Axes, scene: Scene, threshold: float = 0.5) -> None:
    """Set the limits, the labels and the legend."""
    K = len(scene.classes)
    handles = [Line2D([], [], **style) for style in point_styles(K, crowded=False)]
    labels = list(scene.class_names)
    ax.set_xlim(scene.ticks[0][0], scene.ticks[0][-1])
    if len(scene.ticks) == 2:
        ax.set_ylim(scene.ticks[1][0], scene.ticks[1][-1])
        if np.isclose(np.ptp(scene.ticks[0]), np.ptp(scene.ticks[1]), rtol=0.1, atol=0):
            ax.set_aspect("equal")  # so that a circle looks like one
        ylabel = scene.axis_names[1]
    else:
        ax.set_ylim(-0.08, 1.08)
        ylabel = _("probability")
        if K == 2:
            ylabel = _("probability of {name}").format(name=scene.class_names[1])
            handles.append(ax.axhline(threshold, color=GREY, linestyle="--", linewidth=1))
            labels.append(_("threshold {value:g}").format(value=threshold))
    ax.grid(False)
    label_axes(ax, scene.axis_names[0], ylabel, "\n".join(scene.notes))
    add_legend(ax, handles, labels)
    if ax.get_aspect() == 1:  # a square frame must be as tall as a legend beside it
        make_room(ax, width=room_of(ax).height)


def draw_model(
    ax: Axes, scene: Scene, winners: Array, chances: Array | None, threshold: float = 0.5
) -> None:
    """Draw the regions, paler where the model is unsure, then the boundary and the points."""
    K = len(scene.classes)
    colours = class_colours(K)
    crowded = len(scene.codes) > 400
    certain = np.eye(K)[winners] if chances is None else chances
    sureness = ((certain.max(axis=1) - 1 / K) / (1 - 1 / K)).clip(0, 1) if K > 1 else certain[:, 0]
    ground = np.array(to_rgb(paper()))
    tint = ground + (colours[winners, :3] - ground) * (0.06 + 0.26 * sureness[:, None])
    shape = (GRID, GRID) if len(scene.ticks) == 2 else (1, len(winners))
    ax.imshow(
        (255 * tint).round().astype(np.uint8).reshape(*shape, 3),
        extent=(*ax.get_xlim(), *ax.get_ylim()),
        origin="lower",
        aspect=ax.get_aspect(),
        interpolation="nearest",
    )
    if len(scene.ticks) == 2:
        heights = scene.points[:, 1]
        edges = _boundary_line(scene, winners, certain, threshold)
        ax.plot(*edges.T, color=ink(), linewidth=1.2, zorder=5 if crowded else 2)
    elif K == 2:
        heights = scene.codes
        ax.plot(scene.ticks[0], certain[:, 1], color=ink())
    else:
        heights = -0.06 + 0.05 * scene.codes / K
        for column, colour in zip(certain.T, colours, strict=True):
            ax.plot(scene.ticks[0], column, color=colour)
    styles = point_styles(K, crowded)
    for rows, style in zip(scene.shown, styles, strict=True):
        style["zorder"] = 3 + 1 / (1 + len(rows))  # rare classes on top
        ax.plot(scene.points[rows, 0], heights[rows], **style)


def _boundary_line(scene: Scene, winners: Array, chances: Array, threshold: float) -> Array:
    """The edges of all regions as one line, with NaN between the pieces."""
    if chances.shape[1] == 2:
        leads = [chances[:, 1] - np.clip(threshold, 1e-9, 1 - 1e-9)]
    else:
        by_class = np.ascontiguousarray(chances.T)
        present = np.unique(winners)
        leads = [
            by_class[k] - by_class[present[present != k]].max(axis=0, initial=0) for k in present
        ]
    pieces = [np.empty((0, 2))]
    for lead in leads:
        for piece in contour_generator(
            scene.ticks[0], scene.ticks[1], lead.reshape(GRID, GRID)
        ).lines(0):
            pieces += [np.asarray(piece), np.full((1, 2), np.nan)]
    return np.concatenate(pieces)
