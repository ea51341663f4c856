"""Pictures of matrices: a product, a confusion matrix, weights and small images."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from ..arrays import Array, matrix, numbers
from .figure import axes_for
from .style import BLUE, GREY, INK, RED, as_typed, label_axes, names_for
from .ticks import name_ticks

MAX_WEIGHTS = 15
MAX_WRITTEN_COLUMNS = 12  # beyond this, numbers no longer fit in their cells


def plot_matrix_product(X: Any, W: Any, *, ax: Axes | None = None) -> Axes:
    """Draw X, W and XW, marking how the first row of X meets the first column of W."""
    X, W = matrix("X", X), matrix("W", W)
    if X.shape[1] != len(W) or max(*X.shape, *W.shape) > MAX_WRITTEN_COLUMNS:
        raise ValueError(
            f"W must have a row for each column of X, and neither side may pass "
            f"{MAX_WRITTEN_COLUMNS}, but the shapes are {X.shape} and {W.shape}."
        )
    ax = axes_for(ax)
    product, left = X @ W, 0.0
    blocks: list[Any] = [
        ("X", X, np.s_[0, :], "×"),
        ("W", W, np.s_[:, 0], "="),
        ("XW", product, (0, 0), ""),
    ]
    for (name, values, marked, sign), colour in zip(blocks, (BLUE, RED, GREY), strict=True):
        (rows, columns), is_marked = values.shape, np.zeros(values.shape, bool)
        is_marked[marked] = True
        for (i, j), value in np.ndenumerate(values):
            face = (colour, 0.3 if is_marked[i, j] else 0)
            ax.add_patch(Rectangle((left + j, i - rows / 2), 1, 1, facecolor=face, edgecolor=GREY))
            ax.text(left + j + 0.5, i - rows / 2 + 0.5, f"{value:.4g}", ha="center", va="center")
        ax.text(left + columns / 2, -rows / 2 - 0.25, f"{name}  {values.shape}", ha="center")
        ax.text(left + columns + 0.6, 0, sign, ha="center", va="center", fontsize=16)
        left += columns + 1.2
    terms = " + ".join(f"{x:.4g} × {w:.4g}" for x, w in zip(X[0], W[:, 0], strict=True))
    half = max(len(X), len(W)) / 2
    ax.text(left / 2 - 0.6, half + 0.7, f"{terms} = {product[0, 0]:.4g}", ha="center")
    ax.set(xlim=(-0.2, left - 1), ylim=(half + 1, -half - 0.8))
    ax.set_axis_off()
    return ax


def plot_confusion_matrix(
    counts: Any,
    class_names: Sequence[Any] | None = None,
    *,
    ax: Axes | None = None,
) -> Axes:
    """Draw counts, with a row for each actual class and a column for each predicted one."""
    class_names = getattr(counts, "columns", None) if class_names is None else class_names
    counts = matrix("counts", counts)
    if counts.shape[0] != counts.shape[1]:
        raise ValueError(f"counts must be square, not shape {counts.shape}.")
    names = names_for("class_names", class_names, range(len(counts)))
    ax = axes_for(ax)
    draw_counts(ax, counts)
    confusion_frame(ax, names)
    return ax


def confusion_frame(ax: Axes, names: list[str]) -> None:
    """The limits and labels of a confusion matrix."""
    ax.set(xlim=(-0.5, len(names) - 0.5), ylim=(len(names) - 0.5, -0.5), aspect="equal")
    name_ticks(ax.xaxis, names)
    name_ticks(ax.yaxis, names)
    label_axes(ax, "predicted class", "actual class")


def draw_counts(ax: Axes, counts: Array) -> None:
    """Shade each cell by its share of the row, so that rare classes show as well."""
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    ax.imshow(np.sqrt(shares), cmap="Blues", vmin=0, vmax=1.15, interpolation="nearest")
    if len(counts) <= MAX_WRITTEN_COLUMNS:
        for (i, j), count in np.ndenumerate(counts):
            colour = "white" if shares[i, j] > 0.5 else INK if count else "#BBBBBB"
            text = f"{count:,.0f}" if count % 1 == 0 else f"{count:.2g}"
            ax.text(j, i, text, ha="center", va="center", color=colour)


def plot_weights(
    W: Any,
    feature_names: Sequence[str],
    class_names: Sequence[Any] | None = None,
    *,
    label: str = "weight",
    ax: Axes | None = None,
) -> Axes:
    """Draw the 15 largest weights by name: bars for one output, a coloured table for several."""
    W = matrix("W", W)
    names = names_for("feature_names", feature_names, range(len(W)))
    order = np.argsort(-abs(W).max(axis=1), kind="stable")[:MAX_WEIGHTS]
    shown, ax = W[order], axes_for(ax)
    title = f"The {len(order)} largest of {len(W):,}" if len(order) < len(W) else None
    if W.shape[1] == 1:
        ax.barh(range(len(order)), shown[:, 0], color=np.where(shown[:, 0] > 0, RED, BLUE).tolist())
        ax.axvline(0, color=GREY, linewidth=1)
        ax.invert_yaxis()
        ax.locator_params("x", nbins=5)
        label_axes(ax, label, "", title)
    else:
        image = ax.imshow(shown, aspect="auto", **_signed_colours(shown))
        as_typed([ax.figure.colorbar(image, ax=ax, label=label).ax.yaxis.label])
        name_ticks(ax.xaxis, names_for("class_names", class_names, range(W.shape[1])))
        label_axes(ax, "class", "", title)
    name_ticks(ax.yaxis, [names[j] for j in order])
    return ax


def plot_images(images: Any, titles: Sequence[Any], *, ax: Axes | None = None) -> Axes:
    """Draw up to 20 images in a row. Values are ink, or red and blue if some are negative."""
    images = numbers("images", images)
    if images.ndim != 3 or len(images) > 20:
        raise ValueError(f"images must have shape (up to 20, height, width), not {images.shape}.")
    titles = names_for("titles", titles, range(len(images)))
    ax = ax or plt.subplots(figsize=(min(10, 1.4 * len(images)), 1.8), layout="constrained")[1]
    ink = {"cmap": "Greys", "vmin": 0, "vmax": images.max()}
    colours = _signed_colours(images) if images.min() < 0 else ink
    height = images.shape[1] / images.shape[2]
    for k, (image, title) in enumerate(zip(images, titles, strict=True)):
        ax.imshow(image, extent=(1.15 * k, 1.15 * k + 1, 0, height), **colours)
        ax.add_patch(Rectangle((1.15 * k, 0), 1, height, fill=False, edgecolor=GREY))
        as_typed([ax.text(1.15 * k + 0.5, height + 0.05, title, ha="center", va="bottom")])
    ax.set(xlim=(-0.05, 1.15 * len(images) - 0.1), ylim=(-0.05, height + 0.4))
    ax.set_axis_off()
    return ax


def _signed_colours(values: Array) -> dict[str, Any]:
    reach = abs(values).max() or 1
    return {"cmap": "RdBu_r", "vmin": -reach, "vmax": reach}
