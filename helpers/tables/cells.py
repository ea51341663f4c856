"""What a cell means: nothing, a label, or a number as people write them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ..language import _

MISSING = {"", "?", "NA", "na", "N/A", "n/a", "NaN", "nan", "NAN", "NULL", "null", "<NA>"}
MISSING |= {"#N/A", "#NV", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
MISSING_AMONG_NUMBERS = {"-", "--", "–", "—", ".", "None", "none"}
CURRENCIES = set("$€£¥₩₹원\\")  # cp949 stores the won sign as a backslash
SIGNS = CURRENCIES | {"", "%"}
POINT_CURRENCIES = set("$£₩원\\")


def _number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+|\d+"
    digits = rf"(?:(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
    currency = rf"[{re.escape(''.join(sorted(CURRENCIES)))}]|R\$|CHF|EUR|USD|KRW"
    return re.compile(
        rf"([-+(]?) ?({currency})? ?([-(]?)({digits}) ?([ck]?m[23]|[^\d.,()][^\d()]{{0,7}})?(\)?)"
    )


_PATTERNS = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_PLAIN = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}


def tidy(cell: Any) -> str:
    """A cell's text without stray spaces, with accents and Hangul composed."""
    if not isinstance(cell, str) and pd.isna(cell) is True:
        return ""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return " ".join(unicodedata.normalize("NFC", str(cell)).split())


def key(cell: Any) -> str:
    """What names and labels are compared by."""
    return tidy(cell).casefold()


def read_number(cell: Any, decimal: str) -> tuple[float, str]:
    """A cell's value and its unit (`%`, `$`, `kg`), or NaN if it is not a number."""
    if not isinstance(cell, str):
        return (
            float(cell) if isinstance(cell, Real) and not isinstance(cell, bool) else np.nan
        ), ""
    text = cell if cell.isascii() else unicodedata.normalize("NFKC", cell).replace("−", "-")
    if not (match := _PATTERNS[decimal].fullmatch(text.strip())):
        return np.nan, ""
    sign, before, inner_sign, digits, after, bracket = match.groups("")
    signs = sign + inner_sign + bracket
    if signs not in ("", "+", "-", "()") or (before and after):
        return np.nan, ""
    value = float(digits.translate(_PLAIN[decimal]))
    return -value if signs in ("-", "()") else value, before + after


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that some cell proves: `1,5` proves a comma, and `1,200` proves nothing."""
    marks = set()
    for cell in cells:
        (point, unit), (comma, other_unit) = read_number(cell, "."), read_number(cell, ",")
        ordinal_or_day = re.fullmatch(r"\d+\.|0\d.*", cell)  # 1. and 01.03
        if (unit or other_unit) in SIGNS and not ordinal_or_day:
            if not np.isnan(point) and (np.isnan(comma) or unit in POINT_CURRENCIES):
                marks.add(".")
            elif np.isnan(point) and not np.isnan(comma):
                marks.add(",")
    return marks


def sample_of(cells: pd.Series) -> pd.Series:
    """Up to 1,000 cells, in order. They are drawn at random, since rows often repeat a pattern."""
    if len(cells) <= 1000:
        return cells
    return cells.iloc[np.sort(np.random.default_rng(0).choice(len(cells), 1000, replace=False))]


def is_number(cell: Any) -> bool:
    """Whether a cell is a number, bare or with a currency or percent sign."""
    readings = (read_number(cell, mark) for mark in ".,")
    return any(_is_read(reading) and reading[1] in SIGNS for reading in readings)


def is_gap(cell: Any) -> bool:
    """Whether a cell among numbers means that the value is missing."""
    return pd.isna(cell) or tidy(cell) in MISSING or tidy(cell) in MISSING_AMONG_NUMBERS


def _is_read(reading: tuple[float, str]) -> bool:
    return not np.isnan(reading[0])


def is_blank(cell: Any) -> bool:
    """Whether a cell is empty, or says that its value is missing."""
    return tidy(cell) in MISSING


def label_key(cell: Any) -> str:
    """As `key`, but 1, 01 and 1.0 are one label, since a spreadsheet turns one into another."""
    text = key(cell)
    return tidy(float(text)) if len(text) < 16 and re.fullmatch(r"-?\d+(\.\d+)?", text) else text


def listed(items: Iterable[Any], most: int = 40, total: int | None = None) -> str:
    """Items with commas between them, cut short if there are many."""
    texts = [str(item) for item in items]
    shown, more = ", ".join(texts[:most]), (total or len(texts)) - most
    return _("{items} and {count:,} more").format(items=shown, count=more) if more > 0 else shown


def nearest(wanted: str, names: list[str]) -> str:
    """A sentence that offers the most similar name, if there is one."""
    by_key = {key(name): name for name in names}
    close = difflib.get_close_matches(key(wanted), by_key, n=1, cutoff=0.5)
    return " " + _("Did you mean '{name}'?").format(name=by_key[close[0]]) if close else ""
