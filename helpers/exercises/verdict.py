"""What `check` gives back, and how it looks."""

import html
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..language import N_, _

LOOKS = {
    N_("right"): ("✓", "#009E73"),
    N_("not yet"): ("✗", "#D55E00"),
    N_("not attempted"): ("○", "#888888"),
}


@dataclass(frozen=True, repr=False)
class Verdict:
    """The result of `check`. `status` is "right", "not yet" or "not attempted"."""

    status: str
    message: str

    @property
    def passed(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return f"{LOOKS[self.status][0]} {self.message}"

    def _repr_html_(self) -> str:
        headline, newline, details = html.escape(repr(self)).partition("\n")
        frame = f"border-left: 4px solid {LOOKS[self.status][1]}; padding: 4px 10px"
        pre = '<pre style="white-space: pre-wrap; word-break: normal; margin: 0">'
        return f'<div style="{frame}">{pre}<b>{headline}</b>{newline}{details}</pre></div>'


def right(remark: str = "") -> Verdict:
    return Verdict("right", " ".join([_("Right."), remark]).strip())


def not_yet(headline: str, *details: str) -> Verdict:
    return Verdict("not yet", "\n".join([_("Not yet.") + " " + headline, *filter(None, details)]))


def not_attempted() -> Verdict:
    return Verdict("not attempted", _("Not attempted: replace the ... with your answer."))


def show(value: Any) -> str:
    """Numbers on one line, to five digits, with the middle of a long array left out."""
    if callable(value):
        return str(value.__name__)
    digits: Any = {"all": "{:.5g}".format}
    text = np.array2string(np.asarray(value), separator=", ", formatter=digits, threshold=60)
    return " ".join(text.split())
