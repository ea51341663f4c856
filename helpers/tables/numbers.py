"""A column of numbers as people write them."""

from collections import Counter

import numpy as np
import pandas as pd

from ..arrays import Array
from ..errors import InputError
from .cells import CURRENCIES, SIGNS, _is_read, is_gap, read_number, sample_of, tidy


def refuse_cell(name: str, cells: pd.Series, bad: Array, problem: str) -> None:
    if bad.any():
        at = int(bad.argmax())
        raise InputError(
            f"Row {cells.index[at]}, column '{name}': '{tidy(cells.iloc[at])[:40]}'. {problem}"
        )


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


def read_numbers(
    name: str, cells: pd.Series, decimal: str | None, usual_unit: str = ""
) -> tuple[Array, str, str | None]:
    """A column's values (NaN if missing), unit and decimal mark. Its index is the row number."""

    def refuse(rows: Array, problem: str) -> None:
        if rows.any():
            at = int(rows.argmax())
            cell = tidy(cells.iloc[at])[:40]
            raise InputError(f"Row {cells.index[at]}, column '{name}': '{cell}' {problem}")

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
