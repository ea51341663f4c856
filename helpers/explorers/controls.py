"""Sliders and buttons."""

import math
from collections.abc import Iterable
from typing import Any

import ipywidgets as widgets

from ..language import _
from ..plots.style import BLUE


def slider(name: str, low: float, high: float, value: float) -> widgets.FloatSlider:
    """A slider over a range, in round steps of at most a hundredth of it."""
    decimals = math.ceil(-math.log10((high - low) / 100))
    step = 10.0**-decimals
    control = widgets.FloatSlider(
        round(value, decimals),
        min=round(low, decimals),
        max=round(high, decimals),
        step=step,
        readout_format=f".{max(decimals, 0)}f",
        **_look(name),
    )

    # A typed 1.625 would be shown as 1.63 and used as 1.625.
    def snap(change: Any) -> None:
        control.value = round(change.new, decimals) + 0.0  # the sum turns -0.0 into 0.0

    control.observe(snap, "value")
    return control


def chooser(name: str, values: Iterable[float], index: int) -> widgets.SelectionSlider:
    """A slider over the given numbers."""
    options = [(f"{value:,g}", value) for value in values]
    return widgets.SelectionSlider(options=options, index=index, **_look(name))


def reading(control: Any) -> str:
    """A slider's value exactly as it stands beside the slider, for use in a caption."""
    if isinstance(control, widgets.SelectionSlider):
        return control.label
    return format(control.value, control.readout_format)


def _look(name: str) -> dict[str, Any]:
    return {
        "description": name,
        "layout": {"width": "400px"},
        "style": {"description_width": "100px", "handle_color": BLUE},
    }


def player(scrubber: widgets.SelectionSlider) -> list[Any]:
    """Buttons that move `scrubber` by themselves."""
    last = len(scrubber.options) - 1
    # Play keeps time in the browser. It is hidden, because its own buttons have no names.
    clock = widgets.Play(scrubber.index, max=last, interval=150, layout={"display": "none"})
    play = widgets.ToggleButton(description=_("Play"), layout={"width": "auto"})
    stop = widgets.Button(description=_("Stop"), layout={"width": "auto"})
    repeat = widgets.ToggleButton(description=_("Repeat"), layout={"width": "auto"})
    widgets.link((scrubber, "index"), (clock, "value"))
    widgets.link((play, "value"), (clock, "playing"))
    widgets.link((repeat, "value"), (clock, "repeat"))

    def started_or_paused(change: Any) -> None:
        play.description = _("Pause") if change.new else _("Play")
        if change.new and scrubber.index == last:
            scrubber.index = 0

    def stopped(button: Any) -> None:
        play.value, scrubber.index = False, 0

    play.observe(started_or_paused, "value")
    stop.on_click(stopped)
    return [play, stop, repeat, clock]
