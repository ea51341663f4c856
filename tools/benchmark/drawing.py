"""Explorers, timed from a slider's move to the finished image."""

from functools import partial
from itertools import cycle
from typing import Any

import numpy as np

from tests.lessons import run_lesson

from .timing import seconds, show


def explorers() -> None:
    for number in 1, 2, 3:
        for explorer in run_lesson(number).explorers:
            slider = next(iter(explorer.sliders.values()))
            options = [value for _, value in getattr(slider, "options", [])]
            values = cycle(options or np.linspace(slider.min, slider.max, 12))
            show(
                f"lesson {number}: {slider.description}", seconds(partial(move, slider, values), 24)
            )


def move(slider: Any, values: Any) -> None:
    slider.value = next(values)
