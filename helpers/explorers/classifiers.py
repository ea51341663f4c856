"""Explorers of what a classifier does with its scores: the threshold, and softmax."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..arrays import Array, matrix, same_rows, vector
from ..plots.matrices import confusion_frame, draw_counts, name_ticks
from ..plots.style import GREY, INK, MARKERS, class_colours, label_axes, names_for, thinned
from .canvas import Explorer, chooser, explore, slider, two_panels

TEMPERATURES = (0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10, 30)


def explore_threshold(
    confusion: Callable[[Array, Array], Any],
    probabilities: Any,
    Y: Any,
    *,
    class_names: Sequence[Any] | None = None,
) -> Explorer:
    """Move the threshold across the rows. `confusion(predicted, Y)` returns the 2×2 counts."""
    chances, labels = vector("probabilities", probabilities), vector("Y", Y)
    same_rows(probabilities=chances, Y=labels)
    names = names_for("class_names", class_names, range(2))
    left, right = two_panels()
    for k, colour in enumerate(class_colours(2)):
        own = thinned(chances[labels == k])
        heights = k + np.random.default_rng(k).uniform(-0.3, 0.3, len(own))
        left.plot(own, heights, MARKERS[k], color=colour, markersize=4, alpha=0.7)
    left.set(xlim=(-0.03, 1.03), ylim=(1.5, -0.5))
    name_ticks(left.yaxis, names)
    label_axes(left, f"probability of {names[1]}", "actual class")
    confusion_frame(right, names)

    def draw(threshold: float) -> str:
        counts = matrix("counts", confusion((chances > threshold)[:, None], labels[:, None]))
        left.axvline(threshold, color=INK)
        draw_counts(right, counts)
        found, flagged, actual = counts[1, 1], counts[:, 1].sum(), counts[1].sum()
        return (
            f"Threshold {threshold:.2f}: precision {found:.0f} of {flagged:.0f}, "
            f"recall {found:.0f} of {actual:.0f}"
        )

    return explore(left, draw, {"threshold": slider("threshold", 0, 1, 0.5, 0.01)})


def explore_softmax(softmax: Callable[[Array], Any]) -> Explorer:
    """Set three logits and a temperature. `softmax` maps rows of logits to probabilities."""
    left, right = two_panels()
    for ax, ylabel, ylim in [(left, "logit", (-6.5, 6.5)), (right, "probability", (0, 1.1))]:
        ax.set(xlim=(-0.6, 2.6), ylim=ylim, xticks=range(3))
        label_axes(ax, "class", ylabel)
    left.axhline(0, color=GREY, linewidth=1)

    def draw(z0: float, z1: float, z2: float, temperature: float) -> str:
        logits = np.array([z0, z1, z2])
        chances = np.ravel(softmax(logits[None] / temperature))
        for ax, heights in (left, logits), (right, chances):
            ax.vlines(range(3), 0, heights, colors=class_colours(3).tolist(), linewidth=55)
        for k, chance in enumerate(chances):
            right.text(k, chance + 0.02, f"{chance:.3f}", ha="center")
        return f"softmax(logits / {temperature:g}): the probabilities sum to {chances.sum():.3f}"

    sliders = {f"z{k}": slider(f"logit {k}", -6, 6, z, 0.1) for k, z in enumerate([2, 1, -1])}
    sliders["temperature"] = chooser("temperature", TEMPERATURES, TEMPERATURES.index(1))
    return explore(left, draw, sliders)
