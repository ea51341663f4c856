"""Reading a column of numbers from the evidence of its own cells."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from math import isnan

import numpy as np
import pandas as pd

from ..arrays import Array
from ..language import _
from .cells import CURRENCIES, POINT_CURRENCIES, SIGNS, is_gap, read_number, sample_of
from .wording import refuse_cell

KOREAN_AMOUNT = re.compile(r"\d[\d,.]* ?[조억만천]( ?\d[\d,.]* ?[억만천]?)* ?원?")
NINES = re.compile(r"-?99+(\.9+)?")


def numeric_share(cells: pd.Series) -> float:
    """About what share of the filled cells are meant as numbers."""
    if cells.dtype.kind in "iuf":
        return 1.0
    counts = {cell: n for cell, n in Counter(sample_of(cells)).items() if not is_gap(cell)}
    units: Counter[str] = Counter()
    amounts = defaultdict(set)
    for cell, count in counts.items():
        point, comma, unit = read_number(cell)
        if KOREAN_AMOUNT.fullmatch(str(cell)):
            units[""] += count
        elif not isnan(value := comma if isnan(point) else point):
            units[unit] += count
            amounts[unit].add(value)
    total = max(sum(counts.values()), 1)
    # "60 kg" among "70 kg" and "150 lb" is a measurement; "1st" among "2nd" and "3rd" is a label.
    varied = [unit for unit in amounts if len(amounts[unit]) > 1]
    several = len(varied) <= 3 and len(set().union(*amounts.values())) >= 10
    measured = max([*units.values(), several * sum(units[unit] for unit in varied)])
    return max(sum(units[unit] for unit in SIGNS), measured * (measured >= 0.9 * total)) / total


def proven_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that some cell proves: `1,5` proves a comma, and `1,200` proves nothing."""
    marks = set()
    for point, comma, unit in map(read_number, set(cells)):
        if unit in SIGNS and isnan(point) != isnan(comma):
            marks.add("," if isnan(point) else ".")
    return marks


def read_numbers(name: str, cells: pd.Series, decimal: str | None) -> tuple[Array, str, str | None]:
    """A column's values (NaN if missing), unit and decimal mark. Its index is the row number."""
    if cells.dtype.kind in "iuf":
        values = cells.to_numpy(float)
        refuse_cell(name, cells, np.isinf(values), _("'{cell}' is not a finite number."))
        return values, "", decimal

    point, comma, units = readings(cells)
    filled = np.isfinite(point) | np.isfinite(comma)
    typo = ~filled
    typo[typo] = [not is_gap(cell) for cell in cells[typo]]
    advice = _("Correct the cell, or list the column in categories=[...] if it holds labels.")
    refuse_cell(name, cells, typo, _("'{cell}' is not a number.") + " " + advice)

    tally = Counter(units[filled])
    if CURRENCIES & set(tally):  # a currency sign may be left off some cells
        filled &= units != ""
        del tally[""]
    unit = max(tally, key=lambda unit: (tally[unit], not unit), default="")
    mixed = (
        _("'{cell}' is not in {unit}, as the others are.")
        if unit
        else _("'{cell}' is not a plain number, as the others are.")
    )
    refuse_cell(name, cells, filled & (units != unit), f"{mixed} {advice}", unit=unit)

    decimal = _own_mark(point, comma, decimal or ("." if unit in POINT_CURRENCIES else None))
    if decimal is None:
        question = _(
            "'{cell}' could hold a decimal mark or a thousands separator. Say which mark starts "
            "the decimals: pass decimal='.' or decimal=',' to load_table."
        )
        refuse_cell(name, cells, np.isfinite(point) & (point != comma), question)
    values, other = (comma, point) if decimal == "," else (point, comma)
    odd = _("'{cell}' does not use the column's decimal mark, which is '{mark}'.")
    refuse_cell(name, cells, ~np.isfinite(values) & np.isfinite(other), odd, mark=decimal)
    return values, unit, decimal


def rough_numbers(cells: pd.Series, decimal: str | None) -> Array:
    """As `read_numbers`, but nothing is refused: a word is NaN, and 1,200 in doubt is 1200."""
    if cells.dtype.kind in "iuf":
        return cells.to_numpy(float)
    point, comma, _units = readings(cells)
    if decimal := _own_mark(point, comma, decimal):
        return comma if decimal == "," else point
    return np.where(abs(comma) > abs(point), comma, point)


def readings(cells: pd.Series) -> tuple[Array, Array, Array]:
    """`read_number` for every cell, as three arrays."""
    codes, distinct = pd.factorize(cells.to_numpy(object), use_na_sentinel=False)
    table = np.array([read_number(cell) for cell in distinct], object).reshape(-1, 3)
    return table[:, 0].astype(float)[codes], table[:, 1].astype(float)[codes], table[codes, 2]


def _own_mark(point: Array, comma: Array, presumed: str | None) -> str | None:
    """The mark that most cells need. Those like 1,200 side with the presumed one."""
    by_point, by_comma = np.isfinite(point), np.isfinite(comma)
    votes = {".": float((by_point & ~by_comma).sum()), ",": float((by_comma & ~by_point).sum())}
    if presumed:  # so that one typo cannot turn a column
        votes[presumed] += (by_point & by_comma & (point != comma)).sum() + 0.5
    return max(votes, key=votes.__getitem__) if any(votes.values()) else None


def missing_codes(values: Array) -> list[float]:
    """Values such as -999 that mean "not measured": all nines, and far from all the others."""
    distinct = np.unique(values[~np.isnan(values)])
    ends = np.union1d(distinct[:2], distinct[-2:]).tolist()  # -99 may be a code beside -999
    nines = [end for end in ends if NINES.fullmatch(f"{end:.15g}")]
    if not nines or len(rest := values[~np.isnan(values) & ~np.isin(values, nines)]) < 10:
        return []
    return [code for code in nines if np.ptp(rest) and (code < 0 <= rest.min() or _far(code, rest))]


def stray_values(values: Array) -> list[float]:
    """The lowest or highest value, if it is far from the others or a repeated, lone negative."""
    distinct = np.unique(values[~np.isnan(values)])
    if len(distinct) < 6:
        return []
    low, high = distinct[[0, -1]]
    lone_negative = low < 0 <= distinct[1] and (values == low).sum() > 1
    below = lone_negative or _far(low, distinct[1:])
    return [low] * bool(below) + [high] * _far(high, distinct[:-1])


def _far(value: float, others: Array) -> bool:
    reach = 5 * np.ptp(others)
    return not others.min() - reach <= value <= others.max() + reach
