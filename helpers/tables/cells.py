"""What a cell means: nothing, a label, or a number as people write them."""

import re
import unicodedata
from math import isnan
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

MISSING = {"", "?", "NA", "na", "N/A", "n/a", "NaN", "nan", "NAN", "NULL", "null", "<NA>"}
MISSING |= {"#N/A", "#NV", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!", "(blank)"}
MISSING_AMONG_NUMBERS = re.compile(r"[-–—.…*_]+|[Nn]one")
CURRENCIES = set("$€£¥₩₹원\\")  # cp949 stores the won sign as a backslash
SIGNS = CURRENCIES | {"", "%"}
POINT_CURRENCIES = set("$£₩원\\")

_CURRENCY = rf"[{re.escape(''.join(sorted(CURRENCIES)))}]|R\$|CHF|EUR|USD|KRW"
_INVISIBLE = re.compile(r"[\0\u200b\ufeff]")
_ACCOUNTING_ZERO = re.compile(rf"({_CURRENCY}) *-|- +({_CURRENCY})")  # Excel shows 0 as $ -


def _number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+"
    whole = rf"{grouped}|\d+"
    digits = rf"(?:(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
    unit = r"[ck]?m[23]|[^\d.,()][^\d()]{0,7}"
    return re.compile(rf"([-+(]?) ?({_CURRENCY})? *([-(]?)({digits}) ?({unit})?(\)?)")


_PATTERNS = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_PLAIN = {".": str.maketrans("", "", ", '’"), ",": str.maketrans(",", ".", ". '’")}


def tidy(cell: Any) -> str:
    """A cell's text without stray spaces, with accents and Hangul composed."""
    if not isinstance(cell, str) and pd.isna(cell) is True:
        return ""
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", str(cell))).split())


def key(cell: Any) -> str:
    """What names are compared by."""
    return tidy(cell).casefold()


def label_key(cell: Any) -> str:
    """As `key`, but a full stop at the end is ignored, and 1, 01 and 1.0 are one label."""
    text = unicodedata.normalize("NFKC", key(cell))
    text = text.rstrip(".") or text
    return tidy(float(text)) if len(text) < 16 and re.fullmatch(r"[-+]?\d+(\.\d+)?", text) else text


def read_number(cell: Any) -> tuple[float, float, str]:
    """A cell's value with a decimal point, its value with a decimal comma, and its unit.

    A value is NaN if the cell is no number when read in that way.
    """
    if not isinstance(cell, str):
        value = float(cell) if isinstance(cell, Real) and not isinstance(cell, bool) else np.nan
        return value, value, ""
    text = cell if cell.isascii() else unicodedata.normalize("NFKC", cell).replace("−", "-")
    text = text.strip()
    if zero := _ACCOUNTING_ZERO.fullmatch(text):
        return 0.0, 0.0, zero[1] or zero[2]
    point, unit = _read_with(text, ".")
    if "." not in text and "," not in text:
        return point, point, unit
    comma, other_unit = _read_with(text, ",")
    return point, comma, unit or other_unit


def _read_with(text: str, decimal: str) -> tuple[float, str]:
    if not (match := _PATTERNS[decimal].fullmatch(text)):
        return np.nan, ""
    sign, before, inner_sign, digits, after, bracket = match.groups("")
    signs = sign + inner_sign + bracket
    if signs not in ("", "+", "-", "()") or (before and after):
        return np.nan, ""
    value = float(digits.translate(_PLAIN[decimal]))
    return -value if signs in ("-", "()") else value, before + after


def is_number(cell: Any) -> bool:
    """Whether a cell is a number, bare or with a currency or percent sign."""
    point, comma, unit = read_number(cell)
    return unit in SIGNS and not (isnan(point) and isnan(comma))


def is_blank(cell: Any) -> bool:
    """Whether a cell is empty, or says that its value is missing."""
    return tidy(cell) in MISSING


def is_gap(cell: Any) -> bool:
    """As `is_blank`, for a cell among numbers, where a dash or a star is a gap too."""
    text = tidy(cell)
    return text in MISSING or bool(MISSING_AMONG_NUMBERS.fullmatch(text))


def sample_of(cells: pd.Series) -> pd.Series:
    """Up to 1,000 filled cells, in order. They are drawn at random, as rows often alternate."""
    cells = cells.dropna()
    if len(cells) <= 1000:
        return cells
    return cells.iloc[np.sort(np.random.default_rng(0).choice(len(cells), 1000, replace=False))]
