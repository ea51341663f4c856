"""One look for every figure, under any Matplotlib style: colours, labels and legends."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes

from ..arrays import Array
from ..errors import InputError
from ..language import _
from .figure import LEGEND_ABOVE, fit_text, is_ours, make_room, room_of
from .text import as_typed, extent, shortened, wrapped
from .ticks import NAME_INCHES, plain_ticks

# Okabe and Ito's colours, then Paul Tol's: both sets were chosen for colour-blind readers.
PALETTE = (
    *("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"),
    *("#AA4499", "#999933", "#CC6677", "#44AA99", "#777777", "#DDCC77"),
)
BLUE, RED, GREEN = PALETTE[:3]
GREY = "#888888"
INK = "#222222"  # only for a ground that is known to be pale; otherwise use ink()
MARKERS = "o^sDvP*X<>p"
LINE_STYLES = ("-", "--", "-.", ":")
MAX_POINTS = 2000  # more than this is a blot


def ink() -> Any:
    """The current style's colour for text, which shows on its background."""
    return mpl.rcParams["text.color"]


def paper() -> Any:
    """The current style's background inside a frame."""
    return mpl.rcParams["axes.facecolor"]


def class_colours(count: int) -> Array:
    """A different RGBA colour for each class."""
    if count <= len(PALETTE):
        return mpl.colors.to_rgba_array(PALETTE[:count])
    return mpl.colormaps["turbo"](np.linspace(0.05, 0.95, count))


def label_axes(ax: Axes, xlabel: str, ylabel: str, title: str | None = None) -> None:
    """Label `ax`, and tidy its frame and its ticks."""
    as_typed([ax.set_xlabel(xlabel), ax.set_ylabel(ylabel)])
    as_typed([ax.title if title is None else ax.set_title(title, fontsize="medium")])
    ax.spines[["top", "right"]].set_visible(False)
    if is_ours(ax):
        ax.set_prop_cycle(color=PALETTE)  # for lines that the caller adds
    plain_ticks(ax.xaxis)
    plain_ticks(ax.yaxis)
    fit_text(ax)


def add_legend(ax: Axes, handles: Sequence[Any], labels: Iterable[Any]) -> None:
    """A legend that hides no data: above the frame if two rows will hold it, or else beside it."""
    names = [shortened(str(label)) for label in labels]
    look: dict[str, Any] = {"fontsize": "small", "frameon": False, "borderaxespad": 0}
    look |= {"handlelength": 1.8, "handletextpad": 0.4, "columnspacing": 1.2}
    handle = 3.4 * extent([""], "small")[1] / 1.25  # with its gaps, in inches
    widths = [extent([name], "small")[0] + handle for name in names]
    width = room_of(ax).width
    across = len(names) if sum(widths) <= width else int(width / max(widths))
    if len(names) <= 2 * across:
        columns = len(names) if across == len(names) else -(-len(names) // 2)
        legend = ax.legend(
            handles, names, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=columns, **look
        )
        legend.set_gid(LEGEND_ABOVE)
    else:
        names = [wrapped(name, NAME_INCHES, "small") for name in names]
        columns = -(-len(names) // 20)
        legend = ax.legend(
            handles, names, loc="upper left", bbox_to_anchor=(1, 1), ncols=columns, **look
        )
    as_typed(legend.get_texts())
    if legend.get_gid() != LEGEND_ABOVE:
        make_room(ax, height=legend.get_window_extent().height / ax.figure.dpi + 0.1)
    fit_text(ax)


def add_colour_bar(
    ax: Axes, shading: Any, label: str, ticks: Mapping[float, str] | None = None
) -> None:
    """A scale that says what the colours of `shading` mean. Call before label_axes."""
    label = wrapped(label, room_of(ax).height)
    strip = ax.inset_axes((1.03, 0, 0.04, 1)) if is_ours(ax) else None
    bar = ax.figure.colorbar(shading, cax=strip, ax=ax, label=label)
    as_typed([bar.ax.yaxis.label])
    plain_ticks(bar.ax.yaxis)
    if ticks:
        bar.set_ticks(list(ticks), labels=list(ticks.values()))


def signed_colours(values: Array) -> dict[str, Any]:
    """The arguments of `imshow` for blue below 0, white at 0 and red above."""
    reach = abs(values).max() or 1
    return {"cmap": "RdBu_r", "vmin": -reach, "vmax": reach}


def as_names(names: Any) -> list[str]:
    """Names of any kind, or a single one, as a list of text."""
    several = names if np.iterable(names) and not isinstance(names, str) else [names]
    return [name.decode() if isinstance(name, bytes) else str(name) for name in several]


def names_for(argument: str, names: Iterable[Any] | None, default: Sequence[Any]) -> list[str]:
    """The caller's names as text, checked against the number that is needed."""
    chosen = as_names(default if names is None else names)
    if len(chosen) != len(default):
        raise InputError(
            _("{argument} must hold {expected} names, not {count}.").format(
                argument=argument, expected=len(default), count=len(chosen)
            )
        )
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
