"""Text in figures: the same fonts on every machine, drawn as typed, and wrapped to fit."""

import textwrap
from collections.abc import Iterable
from pathlib import Path

from matplotlib.font_manager import FontEntry, FontProperties, fontManager
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

# DejaVu Sans comes with Matplotlib, but has no Hangul. The second font has a name of our own,
# so that an installed copy never stands in for it, and nobody else's text is drawn with it.
# Last comes the reader's own default, for any other script.
FONTS = ["DejaVu Sans", "helpers Hangul", "sans-serif"]
HANGUL_FILE = Path(__file__).parent / "fonts" / "NanumGothicCoding.ttf"
fontManager.ttflist += [
    FontEntry(str(HANGUL_FILE), name=FONTS[1], weight=weight, size="scalable")
    for weight in (400, 700)
]
LONGEST_NAME = 64  # characters


def use_our_fonts(text: Text) -> None:
    """Put our fonts before the default one, but behind a font that was asked for."""
    asked = [name for name in text.get_fontfamily() if name not in FONTS]
    text.set_fontfamily([*asked, *FONTS])


def as_typed(texts: Iterable[Text]) -> None:
    """Draw these texts letter for letter: Hangul shows, and `$` does not start mathematics."""
    for text in texts:
        text.set_parse_math(False)
        use_our_fonts(text)


def extent(texts: Iterable[str], size: float | str = "medium") -> tuple[float, float]:
    """The width of the widest text and the height of the tallest, in inches."""
    font = FontProperties(family=FONTS, size=size)
    blocks = [text.split("\n") for text in texts]
    lines = {line for block in blocks for line in block if line}
    widths = [text_to_path.get_text_width_height_descent(line, font, False)[0] for line in lines]
    height = 1.25 * font.get_size() * max(map(len, blocks), default=0)
    return max(widths, default=0) / 72, height / 72


def wrapped(text: str, inches: float, size: float | str = "medium") -> str:
    """`text` with line breaks added, so that it is no wider than this."""
    shown, columns = text, max(map(len, text.split("\n")))
    while columns > 1 and (width := extent([shown], size)[0]) > inches:
        columns = max(1, min(columns - 1, int(1.1 * columns * inches / width)))
        shown = "\n".join(textwrap.fill(line, columns) for line in text.split("\n"))
    return shown


def shortened(name: str) -> str:
    """A name on one line. A very long one loses its middle, as names often differ at the end."""
    name, half = " ".join(name.split()), LONGEST_NAME // 2
    return name if len(name) <= LONGEST_NAME else f"{name[: half - 1]}…{name[-half:]}"
