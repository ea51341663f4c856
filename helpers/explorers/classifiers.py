"""Explorers of what a classifier does with its scores: the threshold, and softmax."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..arrays import Array, holds_classes, matrix, same_rows, vector
from ..errors import InputError
from ..language import _
from ..plots.figure import private_panels
from ..plots.matrices import confusion_frame, draw_counts
from ..plots.style import GREY, INK, MARKERS, class_colours, label_axes, names_for, thinned
from ..plots.ticks import name_ticks
from .canvas import explore, in_default_style
from .controls import chooser, slider
from .explorer import Explorer

TEMPERATURES = (0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10, 30)


@in_default_style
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
    if not holds_classes(labels[:, None]):
        raise InputError(_("Y must hold only 0 and 1, with 1 for the class that is looked for."))
    if chances.min() < 0 or chances.max() > 1:
        raise InputError(_("probabilities must lie from 0 to 1: pass logits through the sigmoid."))
    names = names_for("class_names", class_names, range(2))
    left, right = private_panels(2)
    for k, colour in enumerate(class_colours(2)):
        own = thinned(chances[labels == k])
        heights = k + np.random.default_rng(k).uniform(-0.3, 0.3, len(own))
        left.plot(own, heights, MARKERS[k], color=colour, markersize=4, alpha=0.7)
    left.set(xlim=(-0.03, 1.03), ylim=(1.5, -0.5))
    name_ticks(left.yaxis, names)
    label_axes(left, _("probability of {name}").format(name=names[1]), _("actual class"))
    confusion_frame(right, names)

    def draw(threshold: float) -> str:
        counts = matrix("counts", confusion((chances > threshold)[:, None], labels[:, None]))
        if counts.shape != (2, 2):
            raise InputError(
                _("confusion must return 2×2 counts, not shape {shape}.").format(shape=counts.shape)
            )
        left.axvline(threshold, color=INK)
        draw_counts(right, counts)
        found, flagged, actual = counts[1, 1], counts[:, 1].sum(), counts[1].sum()
        return _(
            "Threshold {threshold:.2f}: precision {found:,.0f} of {flagged:,.0f}, "
            "recall {found:,.0f} of {actual:,.0f}"
        ).format(threshold=threshold, found=found, flagged=flagged, actual=actual)

    return explore(left, draw, {"threshold": slider(_("threshold"), 0, 1, 0.5)})


@in_default_style
def explore_softmax(softmax: Callable[[Array], Any]) -> Explorer:
    """Set three logits and a temperature. `softmax` maps rows of logits to probabilities."""
    left, right = private_panels(2)
    for ax, ylabel, ylim in (left, _("logit"), (-6.5, 6.5)), (right, _("probability"), (0, 1.12)):
        ax.set(xlim=(-0.6, 2.6), ylim=ylim, xticks=range(3))
        label_axes(ax, _("class"), ylabel)
    left.axhline(0, color=GREY, linewidth=1)

    def draw(z0: float, z1: float, z2: float, temperature: float) -> str:
        logits = np.array([z0, z1, z2])
        chances = np.ravel(softmax(logits[None] / temperature))
        for ax, heights in (left, logits), (right, chances):
            ax.bar(range(3), heights, color=class_colours(3), width=0.6)
        for k, chance in enumerate(chances):
            height = np.clip(np.nan_to_num(chance), 0, 1) + 0.02  # in view, even if it is wrong
            right.text(k, height, f"{chance:.3f}", ha="center", color=INK)
        return _("softmax(logits / {temperature:g}): the probabilities sum to {total:.3f}").format(
            temperature=temperature, total=chances.sum()
        )

    sliders = {
        f"z{k}": slider(_("logit {k}").format(k=k), -6, 6, z) for k, z in enumerate([2, 1, -1])
    }
    sliders["temperature"] = chooser(_("temperature"), TEMPERATURES, TEMPERATURES.index(1))
    return explore(left, draw, sliders)
