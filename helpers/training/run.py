"""The result of training, and the progress line of a long run."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ..arrays import Array
from ..language import N_, _

QUIET_SECONDS = 3.0
BOTTOMLESS = -1e25  # no sensible cost is this low, and float32 can still hold it
NEGATIVE = N_("A negative cost often means a lost minus sign, or labels that are not 0 or 1.")
SEPARABLE = N_(
    "Classes can be separated here, so doubling W and b always lowers the cost: there is no "
    "finite optimum without an L2 penalty."
)
Show = Callable[[str], None]


@dataclass(frozen=True, repr=False, eq=False)
class Run:
    """Trained parameters, and how training ended. `costs[k]` is the cost after k updates."""

    W: Array
    b: Array
    costs: Array
    status: str = ""
    message: str = ""
    path: list[tuple[Array, Array]] | None = None  # (W, b) after k updates, if it was kept

    def __repr__(self) -> str:
        return f"{_(self.status).capitalize()}: {self.message}"


@contextmanager
def progress_line() -> Iterator[Show]:
    """Give a function that shows its text on one line, once the work has proved slow."""
    due = first_due = time.monotonic() + QUIET_SECONDS

    def show(text: str) -> None:
        nonlocal due
        if time.monotonic() >= due:
            print(f"\r{text:<60}", end="", flush=True)
            due = time.monotonic() + 0.5

    try:
        yield show
    finally:
        if due != first_due:
            print(f"\r{'':<80}\r", end="", flush=True)
