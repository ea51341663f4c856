"""Numbers and lines of text as a reader wants to see them."""

import re
import unicodedata
from collections.abc import Sequence

WIDTH = 96
# A line may break at any space but those in and before a short bracket, as in "age (18 to 64)".
UNBROKEN = re.compile(r" *(?: \([^()]{1,40}\)|[^ ])+")


def readable(value: float, digits: int = 4) -> str:
    """`value` to so many significant digits, with 93,970 in place of 9.397e+04."""
    text = f"{value:#.{digits}g}".rstrip(".")
    return f"{float(text):,.0f}" if min(1000, 10**digits) <= abs(float(text)) < 1e9 else text


def compact(value: float, digits: int = 4) -> str:
    """`value` with no zeros added and no whole digit lost: 0.8, 58 and 1,420,600."""
    text = f"{value:,.{digits}g}"
    return f"{value:,.0f}" if "e+" in text and abs(value) < 1e12 else text


def width(text: str) -> int:
    """A Hangul syllable is as wide as two letters."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def wrapped(*sentences: str) -> str:
    """Each sentence on a line of its own, or on several if it is long."""
    lines = []
    for sentence in "\n".join(sentences).split("\n"):
        lines.append("")
        for piece in UNBROKEN.findall(sentence):
            if lines[-1] and width(lines[-1] + piece) > WIDTH:
                lines.append(f"    {piece.lstrip()}")
            else:
                lines[-1] += piece
    return "\n".join(lines)


def aligned(rows: Sequence[Sequence[str]], sides: str) -> str:
    """Rows of text in columns. `sides` has a "<" or ">" for each column."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = []
        for cell, room, side in zip(row, widths, sides, strict=True):
            padding = " " * (room - width(cell))
            cells.append(cell + padding if side == "<" else padding + cell)
        lines.append("  ".join(cells).rstrip())
    return "\n".join(lines)
