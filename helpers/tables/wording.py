"""Pieces that settings, messages and summaries share."""

import difflib
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Array
from ..errors import InputError
from ..language import _
from .cells import key, tidy


def as_list(setting: Any) -> list[Any]:
    """A setting that may be None, one name or several."""
    if setting is None:
        return []
    return [setting] if isinstance(setting, str) or not np.iterable(setting) else list(setting)


def listed(items: Iterable[Any], most: int = 40, total: int | None = None) -> str:
    """Items with commas between them, cut short if there are many."""
    texts = [str(item) for item in items]
    shown, more = ", ".join(texts[:most]), (total or len(texts)) - most
    return _("{items} and {count:,} more").format(items=shown, count=more) if more > 0 else shown


def short(value: float) -> str:
    """A number in few characters. Four digits take no comma, since they are often a year."""
    return f"{value:,.0f}" if 9_999.5 <= abs(value) < 1e15 else f"{value:.4g}"


def nearest(wanted: str, names: list[str], cutoff: float = 0.5) -> str:
    """A sentence that offers the most similar name, if there is one."""
    by_key = {key(name): name for name in names}
    close = difflib.get_close_matches(key(wanted), by_key, n=1, cutoff=cutoff)
    close = close or [name for name in by_key if wanted and key(wanted) in name]
    return " " + _("Did you mean '{name}'?").format(name=by_key[close[0]]) if close else ""


def refuse_cell(name: str, cells: pd.Series, faulty: Array, message: str, **details: Any) -> None:
    """If any cell is faulty, name the first. `message` has a place for its text, {cell}."""
    if faulty.any():
        at = int(faulty.argmax())
        place = _("Row {row}, column '{name}':").format(row=cells.index[at], name=name)
        raise InputError(f"{place} {message.format(cell=tidy(cells.iloc[at])[:40], **details)}")


def refuse_above(limit: int, count: int, what: str) -> None:
    if count > limit:
        message = _("Too many {what}: there are {count:,}, and the limit is {limit:,}.")
        raise InputError(message.format(what=what, count=count, limit=limit))
