"""What a cell means: nothing, a label, or a number as people write them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Array

MISSING = {"", "?", "NA", "na", "N/A", "n/a", "NaN", "nan", "NAN", "NULL", "null", "<NA>"}
MISSING |= {"#N/A", "#NV", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
MISSING_AMONG_NUMBERS = {"-", "--", "–", "—", ".", "None", "none"}
CURRENCIES = set("$€£¥₩₹원\\")  # cp949 stores the won sign as a backslash
SIGNS = CURRENCIES | {"", "%"}
POINT_CURRENCIES = set("$£₩원\\")


class TableError(ValueError):
    """A table that cannot be read as asked."""

    def _render_traceback_(self) -> list[str]:
        return [f"TableError: {self}"]  # Jupyter shows this in place of a traceback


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
    if isinstance(cell, float):
        return "" if np.isnan(cell) else f"{cell:.15g}"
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


def numeric_share(cells: pd.Series) -> float:
    """About what share of the filled cells are numbers."""
    if cells.dtype.kind in "iuf":
        return 1.0
    sample = [cell for cell in sample_of(cells) if not is_gap(cell)]
    readings = [next(filter(_is_read, (read_number(c, m) for m in ".,")), None) for c in sample]
    units = Counter(reading[1] for reading in readings if reading)
    plain = sum(units[unit] for unit in SIGNS)
    # "12 kg" is a number if nearly every cell says kg; "1st" among "2nd" and "3rd" is not.
    worded = max(units.values(), default=0)
    return max(plain, worded if worded >= 0.9 * len(sample) else 0) / max(len(sample), 1)


def read_numbers(name: str, cells: pd.Series, decimal: str | None) -> tuple[Array, str, str | None]:
    """A column's values (NaN if missing), unit and decimal mark. Its index is the row number."""

    def refuse(rows: Array, problem: str) -> None:
        if rows.any():
            at = int(rows.argmax())
            cell = tidy(cells.iloc[at])[:40]
            raise TableError(f"Row {cells.index[at]}, column '{name}': '{cell}' {problem}")

    if cells.dtype.kind in "iuf":
        values = cells.to_numpy(float)
        refuse(np.isinf(values), "is not a finite number.")
        return values, "", decimal

    codes, distinct = pd.factorize(cells.to_numpy(object), use_na_sentinel=False)
    by_point, by_comma = (np.array([read_number(c, m) for c in distinct], object) for m in ".,")
    point, comma = by_point[:, 0].astype(float), by_comma[:, 0].astype(float)
    typo = ~np.isfinite(point) & ~np.isfinite(comma)
    typo[typo] = [not is_gap(cell) for cell in distinct[typo]]
    advice = "Correct the cell, or list the column in categories=[...] if it holds labels."
    refuse(typo[codes], f"is not a number. {advice}")

    units = np.where(np.isnan(point), by_comma[:, 1], by_point[:, 1])
    filled = ~np.isnan(point) | ~np.isnan(comma)
    tally = Counter(units[codes[filled[codes]]])
    if CURRENCIES & set(tally):  # a currency sign may be left off some cells
        filled &= units != ""
        del tally[""]
    unit = max(tally, key=lambda unit: (tally[unit], not unit), default="")
    usual = f"a number in {unit}" if unit else "a plain number"
    refuse((filled & (units != unit))[codes], f"is not {usual}, as the others are. {advice}")

    only_point = (np.isnan(comma) & ~np.isnan(point))[codes]
    only_comma = (np.isnan(point) & ~np.isnan(comma))[codes]
    either = (~np.isnan(point) & ~np.isnan(comma) & (point != comma))[codes]
    if only_point.any() or only_comma.any():
        # Cells like 1,200 side with the file's mark, so that one typo cannot turn a column.
        votes = {".": only_point.sum(), ",": only_comma.sum()}
        decimal = max(
            votes, key=lambda mark: votes[mark] + (mark == decimal) * (either.sum() + 0.5)
        )
        odd = only_comma if decimal == "." else only_point
        refuse(odd, f"does not use the column's decimal mark, which is '{decimal}'.")
    elif decimal is None:
        refuse(
            either,
            "could hold a decimal mark or a thousands separator. Say which mark starts the "
            "decimals: pass decimal='.' or decimal=',' to load_table.",
        )
    return (comma if decimal == "," else point)[codes], unit, decimal


def read_labels(cells: pd.Series) -> tuple[Array, list[str]]:
    """Each cell's place among the sorted labels (-1 if missing), and their usual spellings."""
    codes, distinct = pd.factorize(cells, use_na_sentinel=False)
    texts = ["" if pd.isna(cell) else tidy(cell) for cell in distinct]
    spellings: dict[str, str] = {}
    for k in np.argsort(-np.bincount(codes), kind="stable"):
        if texts[k] not in MISSING:
            spellings.setdefault(texts[k].casefold(), texts[k])
    places = {label: place for place, label in enumerate(sorted(spellings))}
    merged = np.array([-1 if text in MISSING else places[text.casefold()] for text in texts], int)
    return merged[codes], [spellings[label] for label in places]


def is_number(cell: Any) -> bool:
    """Whether a cell is a number, bare or with a currency or percent sign."""
    readings = (read_number(cell, mark) for mark in ".,")
    return any(_is_read(reading) and reading[1] in SIGNS for reading in readings)


def is_gap(cell: Any) -> bool:
    """Whether a cell among numbers means that the value is missing."""
    return pd.isna(cell) or tidy(cell) in MISSING or tidy(cell) in MISSING_AMONG_NUMBERS


def _is_read(reading: tuple[float, str]) -> bool:
    return not np.isnan(reading[0])
