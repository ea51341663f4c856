"""Ticks that can be read: numbers written out, and names that do not run together."""

import re
from typing import Any

import numpy as np
from matplotlib import ticker

from .figure import make_room, room_of
from .text import FONTS, as_typed, extent, shortened, wrapped

MOST_NAMES = 20  # along one axis; beyond this, only some are written
NAME_INCHES = 2.2


class PlainNumbers(ticker.ScalarFormatter):
    """Writes 1,420,600 in full, but leaves the comma out of a year."""

    def __init__(self) -> None:
        super().__init__(useOffset=False, useMathText=False)
        self.set_powerlimits((-6, 12))

    def __call__(self, x: float, pos: int | None = None) -> str:
        text = super().__call__(x, pos)
        if self.axis is None or np.abs(self.axis.get_view_interval()).max() < 10_000:
            return text
        return re.sub(r"\d+", lambda digits: f"{int(digits[0]):,}", text, count=1)


class RoomyTicks(ticker.MaxNLocator):
    """Round numbers, and only as many as have room for their labels."""

    def __init__(self, *, integer: bool = False) -> None:
        super().__init__(steps=[1, 2, 5, 10], integer=integer)

    def __call__(self) -> Any:
        axis: Any = self.axis
        low, high = axis.get_view_interval()
        room = axis.get_tick_space()  # in labels 3 ems wide, or 2 ems high
        for bins in range(min(max(room, 1), 8), 0, -1):
            self.set_params(nbins=bins)
            ticks = self.tick_values(low, high)
            ems = 1 + 0.6 * max(map(len, axis.get_major_formatter().format_ticks(ticks)))
            if axis.axis_name == "y" or ems * abs(high - low) <= 3 * room * (ticks[1] - ticks[0]):
                break
        return ticks


def plain_ticks(axis: Any) -> None:
    """Give `axis` our fonts, and plain numbers unless its ticks have been chosen already."""
    axis.set_tick_params(labelfontfamily=FONTS)
    if type(axis.get_major_locator()) is ticker.AutoLocator:
        axis.set_major_locator(RoomyTicks())
    if type(axis.get_major_formatter()) is ticker.ScalarFormatter:
        axis.set_major_formatter(PlainNumbers())


def plain_log_ticks(axis: Any, *, fine: bool = False) -> None:
    """Label a log axis 0.1, 1, 10, in place of powers; if `fine`, also at 2 and 5."""
    most, digits = (6, 6) if axis.axis_name == "x" else (9, 10)  # side by side, labels need width
    axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5) if fine else (1,), numticks=most))
    axis.set_major_formatter(f"{{x:,.{digits}g}}")
    axis.set_minor_locator(ticker.NullLocator())


def name_ticks(axis: Any, names: list[str]) -> None:
    """Write the names at 0, 1, 2 and so on, and make room for them. Call before label_axes."""
    ax, size = axis.axes, axis.get_major_ticks(1)[0].label1.get_fontsize()
    every = -(-len(names) // MOST_NAMES)
    shown = [wrapped(shortened(name), NAME_INCHES, size) for name in names[::every]]
    stacked, turn = len(shown) * (extent(shown, size)[1] + 0.06), 0
    if axis.axis_name == "y":
        make_room(ax, height=stacked)
    else:
        level = [wrapped(name, room_of(ax).width / len(shown) - 0.15, size) for name in shown]
        if " ".join(level).split() == " ".join(shown).split():  # no word had to be broken
            shown = level
        else:
            turn = 90
            make_room(ax, width=stacked)
    axis.set_ticks(range(0, len(names), every), shown, rotation=turn)
    as_typed(axis.get_ticklabels())
