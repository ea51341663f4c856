"""Plain text that fits a notebook's width."""

import unicodedata
from collections.abc import Sequence

from ..tables import summary


def wrapped(*sentences: str) -> str:
    """Each sentence on a line of its own, or on several if it is long."""
    return "\n".join(map(summary.wrapped, sentences))


def aligned(rows: Sequence[Sequence[str]], sides: str) -> str:
    """Rows of text in columns. `sides` has a "<" or ">" for each column."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = []
        for cell, width, side in zip(row, widths, sides, strict=True):
            padding = " " * (width - _width(cell))
            cells.append(cell + padding if side == "<" else padding + cell)
        lines.append("  ".join(cells).rstrip())
    return "\n".join(lines)


def _width(text: str) -> int:
    """A Hangul syllable is as wide as two letters."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)
