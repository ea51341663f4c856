"""Pictures of matrices: a product, a confusion matrix and small images."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from ..arrays import Array, matrix, numbers
from ..errors import InputError
from ..language import _
from ..printing import compact
from .figure import Room, axes_for, blank_axes, make_room
from .style import BLUE, GREY, RED, label_axes, names_for, signed_colours
from .text import as_typed, extent, wrapped
from .ticks import name_ticks

MAX_WRITTEN_COLUMNS = 12  # beyond this, numbers no longer fit in their cells
MAX_IMAGES, IMAGES_IN_A_ROW = 20, 10
FONT_SIZE = 10


def plot_matrix_product(X: Any, W: Any, *, ax: Axes | None = None) -> Axes:
    """Draw X, W and XW, marking how the first row of X meets the first column of W."""
    X, W = matrix("X", X), matrix("W", W)
    if X.shape[1] != len(W) or max(*X.shape, *W.shape) > MAX_WRITTEN_COLUMNS:
        raise InputError(
            _(
                "W must have a row for each column of X, and neither side may pass {most}, "
                "but the shapes are {X} and {W}."
            ).format(most=MAX_WRITTEN_COLUMNS, X=X.shape, W=W.shape)
        )
    product = X @ W
    # Lengths are in inches.
    wide = max(0.6, extent(map(compact, [*X.flat, *W.flat, *product.flat]), FONT_SIZE)[0] + 0.2)
    high, gap, half = 0.4, 0.7, 0.2 * max(len(X), len(W))
    width = wide * (X.shape[1] + 2 * W.shape[1]) + 2 * gap
    terms = " + ".join(f"{compact(x)} × {compact(w)}" for x, w in zip(X[0], W[:, 0], strict=True))
    working = wrapped(f"{terms} = {compact(product[0, 0])}", width, FONT_SIZE)
    bottom = half + 0.3 + extent([working], FONT_SIZE)[1]
    ax, scale = blank_axes(ax, (-0.3, width + 0.3), (bottom, -half - 0.35))

    def write(x: float, y: float, words: str, size: float = FONT_SIZE, va: str = "center") -> None:
        as_typed([ax.text(x, y, words, ha="center", va=va, fontsize=scale * size)])

    blocks: list[Any] = [
        ("X", X, np.s_[0, :], BLUE, "×"),
        ("W", W, np.s_[:, 0], RED, "="),
        ("XW", product, (0, 0), GREY, ""),
    ]
    left = 0.0
    for name, values, marked, colour, sign in blocks:
        top, is_marked = -high * len(values) / 2, np.zeros(values.shape, bool)
        is_marked[marked] = True
        for (i, j), value in np.ndenumerate(values):
            x, y, face = left + wide * j, top + high * i, (colour, 0.3 if is_marked[i, j] else 0)
            ax.add_patch(Rectangle((x, y), wide, high, facecolor=face, edgecolor=GREY, lw=1))
            write(x + wide / 2, y + high / 2, compact(value))
        right = left + wide * values.shape[1]
        write((left + right) / 2, top - 0.17, f"{name}  {values.shape}")
        write(right + gap / 2, 0, sign, 16)
        left = right + gap
    write(width / 2, half + 0.2, working, va="top")
    return ax


def plot_confusion_matrix(
    counts: Any,
    class_names: Sequence[Any] | None = None,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Draw counts, with a row for each actual class and a column for each predicted one."""
    rows = columns = None
    if isinstance(counts, pd.DataFrame):
        counts = _matched_by_label(counts)
        rows, columns = counts.index, counts.columns
    counts = matrix("counts", counts)
    if counts.shape[0] != counts.shape[1] or counts.min() < 0:
        raise InputError(
            _("counts must be square, with no negative number, but its shape is {shape}.").format(
                shape=counts.shape
            )
        )
    rows, columns = (
        names_for("class_names", own if class_names is None else class_names, range(len(counts)))
        for own in (rows, columns)
    )
    ax = axes_for(ax, Room(3.2, 2.8))
    if len(counts) <= MAX_WRITTEN_COLUMNS:
        width, height = extent(compact(count, 2) for count in counts.flat)
        make_room(ax, width=len(counts) * (width + 0.12), height=len(counts) * (height + 0.12))
    confusion_frame(ax, rows, columns)
    draw_counts(ax, counts)
    return ax


def _matched_by_label(table: pd.DataFrame) -> pd.DataFrame:
    """The same classes down and across. A crosstab leaves out a class that was never predicted."""
    rows, columns = list(table.index), list(table.columns)
    if len(rows) == len(columns):
        if isinstance(table.index, pd.RangeIndex) and table.index.name is None:
            return table.set_axis(columns, axis=0)
        if isinstance(table.columns, pd.RangeIndex) and table.columns.name is None:
            return table.set_axis(rows, axis=1)
    if set(rows).isdisjoint(columns) or len({*rows}) < len(rows) or len({*columns}) < len(columns):
        return table
    # Labels are matched as Python compares them, so that True is the same class as 1.
    labels = list(dict.fromkeys([*columns, *rows]))
    if set(rows) != set(columns):
        labels.sort(key=lambda label: (isinstance(label, str), label))
    counts = np.zeros((len(labels), len(labels)))
    places = ([labels.index(label) for label in side] for side in (rows, columns))
    counts[np.ix_(*places)] = matrix("counts", table)
    return pd.DataFrame(counts, labels, labels)


def confusion_frame(ax: Axes, names: list[str], predicted_names: list[str] | None = None) -> None:
    """The limits and labels of a confusion matrix."""
    ax.set(xlim=(-0.5, len(names) - 0.5), ylim=(len(names) - 0.5, -0.5))
    name_ticks(ax.xaxis, predicted_names or names)
    name_ticks(ax.yaxis, names)
    label_axes(ax, _("predicted class"), _("actual class"))
    ax.grid(False)


def draw_counts(ax: Axes, counts: Array) -> None:
    """Shade each cell by its share of the row, so that rare classes show as well."""
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    ax.imshow(
        np.sqrt(shares), cmap="Blues", vmin=0, vmax=1.15, interpolation="nearest", aspect="auto"
    )
    if len(counts) <= MAX_WRITTEN_COLUMNS:
        for (i, j), count in np.ndenumerate(counts):
            colour = "white" if shares[i, j] > 0.55 else "black" if count else GREY
            ax.text(
                j, i, compact(count, 2), ha="center", va="center", color=colour, in_layout=False
            )


def plot_images(images: Any, titles: Sequence[Any], *, ax: Axes | None = None) -> Axes:
    """Draw up to 20 images, ten to a row. Values are ink, or red and blue if some are negative."""
    images = numbers("images", images)
    if images.ndim != 3 or len(images) > MAX_IMAGES:
        raise InputError(
            _("images must have shape (up to {most}, height, width), not {shape}.").format(
                most=MAX_IMAGES, shape=images.shape
            )
        )
    # Lengths are in inches.
    across = min(len(images), IMAGES_IN_A_ROW)
    pitch = min(1.4, 9.5 / across)
    width, height = (pitch - 0.12) * np.array(images.shape[:0:-1]) / max(images.shape[1:])
    titles = names_for("titles", titles, range(len(images)))
    titles = [wrapped(title, pitch - 0.08, FONT_SIZE) for title in titles]
    row = height + extent(titles, FONT_SIZE)[1] + 0.15
    ax, scale = blank_axes(ax, (0, pitch * across), (-row * -(-len(images) // across) - 0.03, 0))
    make_room(ax, above=0.35)  # so that a title added later does not shrink the images

    inked = {"cmap": "Greys", "vmin": 0, "vmax": images.max() or 1}
    colours = signed_colours(images) if images.min() < 0 else inked
    for k, (image, title) in enumerate(zip(images, titles, strict=True)):
        middle, bottom = pitch * (k % across + 0.5), -row * (k // across + 1)
        left, top = middle - width / 2, bottom + height
        ax.imshow(image, extent=(left, left + width, bottom, top), origin="upper", **colours)
        ax.add_patch(Rectangle((left, bottom), width, height, fill=False, edgecolor=GREY))
        look: dict[str, Any] = {"ha": "center", "va": "bottom", "fontsize": scale * FONT_SIZE}
        as_typed([ax.text(middle, top + 0.04, title, **look)])
    return ax
