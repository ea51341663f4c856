"""The diagram of a model: inputs, scores, activation, outputs and decision."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import FancyArrowPatch, FancyBboxPatch

from ..arrays import Array
from ..errors import InputError
from ..language import _
from .figure import blank_axes
from .style import BLUE, GREEN, GREY, PALETTE, RED, as_names, ink, names_for
from .text import as_typed, extent, shortened, wrapped

MAX_NODES, MAX_HIDDEN = 12, 32
PINK, AMBER = PALETTE[3:5]
FONT_SIZE = 10
WEIGHTS_GAP, ARROW_GAP = 2.3, 0.45  # inches between stages, as are all lengths here


@dataclass(frozen=True)
class Stage:
    """A column of the diagram. Without labels, it is a stage that this model does not have."""

    heading: str
    labels: list[str]
    colour: str

    @property
    def width(self) -> float:
        return max(0.9, extent([self.heading, *self.labels], FONT_SIZE)[0] + 0.3)


def plot_model(
    inputs: Sequence[str],
    scores: Sequence[str],
    *,
    activation: str | None = None,
    outputs: Sequence[str] | None = None,
    decision: str | None = None,
    hidden: int = 0,
    ax: Axes | None = None,
) -> Axes:
    """Draw the path from named inputs to a decision. A stage that is left out is drawn faintly.

    `hidden` puts a layer of that many ReLU units before the scores.
    """
    inputs, scores = as_names(inputs), as_names(scores)
    outputs = names_for("outputs", outputs, scores)
    if not (
        0 < len(inputs) <= MAX_NODES
        and 0 < len(scores) <= MAX_NODES
        and hidden in range(MAX_HIDDEN + 1)
    ):
        raise InputError(
            _(
                "The diagram has room for 1 to {nodes} inputs, 1 to {nodes} scores "
                "and 0 to {units} hidden units."
            ).format(nodes=MAX_NODES, units=MAX_HIDDEN)
        )
    stages = [
        _stage(_("inputs"), inputs, BLUE),
        _stage(_("scores"), scores, RED),
        _stage(_("activation"), [activation] if activation else [], AMBER),
        _stage(_("outputs"), outputs, GREEN),
        _stage(_("decision"), [decision] if decision else [], PINK),
    ]
    widths = np.array([stage.width for stage in stages])
    rights = np.cumsum(widths + [0, WEIGHTS_GAP, ARROW_GAP, ARROW_GAP, ARROW_GAP])
    lefts = rights - widths
    node = extent([label for s in stages for label in s.labels], FONT_SIZE)[1] + 0.15
    pitch = node + 0.12
    half = max(0.9, pitch * max(len(inputs), len(scores)) / 2)
    ax, scale = blank_axes(ax, (-0.05, rights[-1] + 0.05), (-half - 0.3, half + 0.4))

    def write(x: float, y: float, words: str, colour: Any, size: float = FONT_SIZE) -> None:
        look: dict[str, Any] = {"ha": "center", "va": "center_baseline", "color": colour}
        as_typed([ax.text(x, y, words, fontsize=scale * size, **look)])

    input_ys, score_ys = _spaced(len(inputs), pitch), _spaced(len(scores), pitch)
    whole = pitch * (len(scores) - 1) + node  # activation and decision take in all the scores
    boxes: list[Any] = [
        (input_ys, node),
        (score_ys, node),
        ([0], whole),
        (score_ys, node),
        ([0], whole),
    ]
    for stage, left, right, (ys, height) in zip(stages, lefts, rights, boxes, strict=True):
        middle, words = (left + right) / 2, ink() if stage.labels else GREY
        write(middle, half + 0.24, stage.heading, words)
        ax.hlines(
            half + 0.09,
            left,
            right,
            color=stage.colour if stage.labels else (GREY, 0.4),
            linewidth=2,
        )
        for y, label in zip(ys, stage.labels or [_("none")], strict=True):
            _draw_box(ax, left, right, y, height, stage)
            write(middle, y, label, words)
    for k, y in product((1, 2, 3), score_ys):
        _draw_arrow(ax, rights[k], lefts[k + 1], y, faint=k == 3 and not decision)

    middle, layers = rights[0] + WEIGHTS_GAP / 2, [(rights[0], input_ys), (lefts[1], score_ys)]
    if hidden:
        unit_ys = _spaced(int(hidden), min(pitch, 2 * half / hidden))
        layers.insert(1, (middle, unit_ys))
        size = scale * min(13, 115 * half / hidden)
        ax.plot(np.full_like(unit_ys, middle), unit_ys, "o", color=AMBER, markersize=size, mew=0)
        write(middle, half + 0.24, _("hidden layer"), ink())
        ax.hlines(half + 0.09, middle - 0.5, middle + 0.5, color=AMBER, linewidth=2)
        write(
            middle,
            -half - 0.15,
            _("W₁, b₁ → {count} × ReLU → W₂, b₂").format(count=hidden),
            ink(),
            9,
        )
    else:
        lowest = min(input_ys[-1], score_ys[-1])
        write(middle, lowest - 0.22, _("times weights W, plus bias b"), ink(), 9)
    for (x0, starts), (x1, ends) in pairwise(layers):
        wires = [[(x0, y0), (x1, y1)] for y0, y1 in product(starts, ends)]
        ax.add_collection(LineCollection(wires, colors=GREY, linewidth=0.9, zorder=0))
    return ax


def _stage(heading: str, labels: Sequence[Any], colour: str) -> Stage:
    return Stage(heading, [wrapped(shortened(str(s)), 1.6, FONT_SIZE) for s in labels], colour)


def _spaced(count: int, pitch: float) -> Array:
    """The heights of `count` nodes, from the top down and centred on 0."""
    return pitch * ((count - 1) / 2 - np.arange(count))


def _draw_box(ax: Axes, left: float, right: float, y: float, height: float, stage: Stage) -> None:
    look: dict[str, Any] = {"facecolor": (stage.colour, 0.16), "edgecolor": stage.colour}
    if not stage.labels:
        look = {"facecolor": "none", "edgecolor": (GREY, 0.6), "linestyle": "--"}
    corner, shape = (left, y - height / 2), "round,pad=0,rounding_size=0.1"
    ax.add_patch(FancyBboxPatch(corner, right - left, height, shape, linewidth=1.1, **look))


def _draw_arrow(ax: Axes, start: float, end: float, y: float, faint: bool) -> None:
    look: dict[str, Any] = {"color": GREY, "alpha": 0.3 if faint else 1, "linewidth": 1}
    ax.add_patch(FancyArrowPatch((start, y), (end, y), arrowstyle="-|>", mutation_scale=10, **look))
