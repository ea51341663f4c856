"""One look for every figure: the palette, the fonts, and text that is drawn as typed."""

import re
import warnings
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
from matplotlib import font_manager, ticker
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.text import Text

from ..arrays import Array

# Okabe and Ito's colours, then Paul Tol's: both sets were chosen for colour-blind readers.
PALETTE = (
    *("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"),
    *("#332288", "#999933", "#882255", "#44AA99", "#555555", "#DDCC77"),
)
BLUE, RED = PALETTE[:2]
INK, GREY = "#222222", "#888888"
MARKERS = "o^sDvP*X<>p"
LINE_STYLES = ("-", "--", "-.", ":")
PANEL_INCHES = (4.7, 3.6)
MAX_POINTS = 2000  # more than this is a blot

KOREAN_FONTS = (
    *("Malgun Gothic", "Apple SD Gothic Neo", "AppleGothic"),
    *("NanumGothic", "Noto Sans KR", "Noto Sans CJK KR", "Noto Sans CJK JP"),
)
HANGUL = re.compile("[\u1100-\u11ff\u3130-\u318f\uac00-\ud7a3]")


def _korean_fonts() -> list[str]:
    manager = font_manager.fontManager
    if not set(KOREAN_FONTS) & set(manager.get_font_names()):
        # Matplotlib's list is cached, and misses a font that was installed later.
        for path in font_manager.findSystemFonts():
            if re.match("NanumGothic|NotoSans(CJK|KR)|malgun", Path(path).name):
                manager.addfont(path)
    return [name for name in KOREAN_FONTS if name in manager.get_font_names()][:1]


_KOREAN = _korean_fonts()
# Set for the whole session, so that a label added to a returned Axes looks like the rest.
mpl.rcParams["font.family"] = [*mpl.rcParams["font.family"], *_KOREAN]
mpl.rcParams["axes.prop_cycle"] = mpl.rcsetup.cycler(color=PALETTE)


def panels(count: int = 1) -> Any:
    """Axes side by side in a new figure: one Axes, or an array of `count`."""
    width, height = PANEL_INCHES
    size = (6.2 if count == 1 else min(width * count, 11), height)
    return plt.subplots(1, count, figsize=size, layout="constrained")[1]


def use_fixed_margins(ax: Axes) -> None:
    """Stop fitting the margins to the text, which is a third of a simple figure's drawing time."""
    figure: Any = ax.figure
    figure.set_layout_engine(None)
    figure.subplots_adjust(left=0.14, right=0.97, bottom=0.14, top=0.91)


def class_colours(count: int) -> Array:
    """A different RGBA colour for each class."""
    if count <= len(PALETTE):
        return mpl.colors.to_rgba_array(PALETTE[:count])
    return mpl.colormaps["turbo"](np.linspace(0.03, 0.97, count))


def label_axes(ax: Axes, xlabel: str, ylabel: str, title: str | None = None) -> None:
    """Label `ax`, and tidy its frame."""
    as_typed([ax.set_xlabel(xlabel), ax.set_ylabel(ylabel)])
    as_typed([ax.title if title is None else ax.set_title(title, fontsize="medium")])
    ax.spines[["top", "right"]].set_visible(False)


def plain_log_ticks(axis: Axis, *, fine: bool = False) -> None:
    """Label a log axis 0.1, 1, 10, in place of powers; if `fine`, also at 2 and 5."""
    if fine:
        axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5)))
    axis.set_major_formatter("{x:,.8g}")
    axis.set_minor_locator(ticker.NullLocator())


def add_legend(
    ax: Axes, handles: Sequence[Any], labels: Iterable[Any], *, outside: bool = False
) -> None:
    """A legend inside the frame, or `outside` in a row above it. A long one goes beside it."""
    names = [str(label) for label in labels]
    place: dict[str, Any] = {}
    if len(names) > 5 or (outside and sum(len(name) + 5 for name in names) > 52):
        place = {"loc": "upper left", "bbox_to_anchor": (1, 1), "ncols": -(-len(names) // 15)}
    elif outside:
        place = {"loc": "lower center", "bbox_to_anchor": (0.5, 1), "ncols": len(names)}
        place |= {"frameon": False, "borderaxespad": 0, "handletextpad": 0.2, "columnspacing": 1}
        ax.set_title(ax.get_title(), fontsize="medium", y=1, pad=22)
    as_typed(ax.legend(handles, names, fontsize="small", **place).get_texts())


def as_typed(texts: Iterable[Text]) -> None:
    """Keep `$` from starting mathematics, and say so if Hangul cannot be drawn."""
    for text in texts:
        text.set_parse_math(False)
        if not _KOREAN and HANGUL.search(text.get_text()):
            warnings.filterwarnings("ignore", r"Glyph \d+ \(\\N\{HANGUL")
            _suggest_font()


@cache
def _suggest_font() -> None:
    print(
        "To draw Korean text, install the NanumGothic font "
        "(Debian or Ubuntu: sudo apt install fonts-nanum) and restart the kernel."
    )


def names_for(argument: str, names: Iterable[Any] | None, default: Sequence[Any]) -> list[str]:
    """The caller's names as text, checked against the number that is needed."""
    given = default if names is None else names
    chosen = [name.decode() if isinstance(name, bytes) else str(name) for name in given]
    if len(chosen) != len(default):
        raise ValueError(f"{argument} must hold {len(default)} names, not {len(chosen)}.")
    return chosen


def padded_range(values: Array) -> tuple[float, float]:
    """The range of `values` with a margin in proportion, also when they are all equal."""
    low, high = float(values.min()), float(values.max())
    spread = high - low if high - low > 1e-12 * abs(high) else abs(high) or 1.0
    return low - 0.08 * spread, high + 0.08 * spread


def thinned(rows: Array, most: int = MAX_POINTS) -> Array:
    """At most `most` of `rows`, drawn at random but the same every time."""
    if len(rows) <= most:
        return rows
    return np.random.default_rng(0).choice(rows, most, replace=False)
