"""Rows drawn as points: a marker for each class, and a fair sample of a crowd."""

from typing import Any

import numpy as np

from ..arrays import Array
from ..language import _
from .style import MARKERS, MAX_POINTS, class_colours, paper, thinned


def shown_rows(classes: Array, K: int) -> list[Array]:
    """The rows to draw for each class. Crowds are thinned in proportion, but rare classes stay."""
    groups = [np.flatnonzero(classes == k) for k in range(K)]
    return [thinned(rows, max(50, MAX_POINTS * len(rows) // len(classes))) for rows in groups]


def sample_note(shown: list[Array], total: int) -> str:
    """What to tell the reader if rows were left out, and otherwise nothing."""
    count = sum(map(len, shown))
    note = _("{count:,} of {total:,} points are drawn").format(count=count, total=total)
    return note if count < total else ""


def point_styles(K: int, crowded: bool) -> list[dict[str, Any]]:
    """The arguments of `plot` that draw each class's points."""
    look = {"ms": 3.5, "mew": 0, "alpha": 0.6} if crowded else {"ms": 6.5, "mew": 0.4}
    common = {"linestyle": "", "mec": paper(), **look}
    return [
        {"color": colour, "marker": MARKERS[k % len(MARKERS)], **common}
        for k, colour in enumerate(class_colours(K))
    ]
