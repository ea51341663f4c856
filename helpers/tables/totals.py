"""Finding the rows whose numbers are the total, the mean or another statistic of other rows.

A label alone proves nothing, and an ordinary row can equal a statistic by luck. So each match is
weighed by its odds: how much likelier it is for a summary than for an ordinary row.
"""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from ..arrays import Array
from ..language import N_

CERTAIN, SUSPECT = 10_000, 300  # the odds at which a row is left out, or only pointed out
ODD_ROW = 30  # the odds for a row with a blank or a word where the other rows have none
NAMED_ROW = CERTAIN  # and for one that says "total" or "mean", if all its numbers agree
MOST_AT_AN_END = 8
LONGEST_GROUP = 2_000  # after the first
FEW_ROWS = 5  # with fewer, almost any row is near some statistic
MOST_ROWS_SEARCHED = 20_000  # longer tables are searched only for a total at either end
TOTAL, MEAN = N_("total"), N_("mean")
STATISTICS: list[tuple[str, Callable[..., Any]]] = [
    (TOTAL, np.nansum),
    (MEAN, np.nanmean),
    (N_("standard deviation"), np.nanstd),
    (N_("standard deviation"), partial(np.nanstd, ddof=1)),
    (N_("variance"), partial(np.nanvar, ddof=1)),
    (N_("median"), np.nanmedian),
    (N_("minimum"), np.nanmin),
    (N_("maximum"), np.nanmax),
    (N_("count"), lambda body, axis: np.isfinite(body).sum(axis)),
]


@dataclass(frozen=True)
class Summary:
    row: int
    statistic: str
    certain: bool


def find_summaries(values: Array, odd: Array) -> list[Summary]:
    """The summary rows of a matrix with NaN in its gaps. `odd` is 1, ODD_ROW or NAMED_ROW."""
    values = np.where(np.isfinite(values), values, np.nan)
    left = np.flatnonzero(~np.isnan(values).all(axis=1))
    found: dict[int, Summary] = {}
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # empty columns
        # A grand total shows itself once the subtotals are gone.
        for search in _subtotals, _at_the_end:
            for direction in 1, -1:  # a summary may stand below its rows, or above them
                rows = left[::direction]
                for summary in search(values[rows], odd[rows]):
                    row = int(rows[summary.row])
                    found[row] = replace(summary, row=row)
                left = left[~np.isin(left, [row for row in found if found[row].certain])]
    return [found[row] for row in sorted(found)]


def _at_the_end(values: Array, odd: Array) -> list[Summary]:
    """The last few rows, if they are statistics of all the rows before them."""
    best, best_odds = [], float(SUSPECT)
    for start in range(len(values) - 1, max(2, len(values) - 1 - MOST_AT_AN_END), -1):
        block, odds = _block(values[:start], values[start:], odd[start:])
        if odds > best_odds:
            best, best_odds = [(start + k, name) for k, name in block.items()], odds
    return [Summary(row, name, best_odds >= CERTAIN) for row, name in best]


def _block(body: Array, foot: Array, odd: Array) -> tuple[dict[int, str], float]:
    """The statistic that each row of `foot` holds, and the odds for all of them together."""
    tried = STATISTICS if FEW_ROWS <= len(body) <= MOST_ROWS_SEARCHED else STATISTICS[:1]
    expected = [(name, statistic(body, axis=0)) for name, statistic in tried]
    block: dict[int, str] = {}
    together = 1.0
    for k, row in enumerate(foot):
        unused = [(name, value) for name, value in expected if name not in block.values()]
        fits = [(*_odds(row, odd[k], name, value, body), name) for name, value in unused]
        odds, matches, name = max(fits, key=lambda fit: fit[0], default=(0.0, 0, ""))
        everywhere = matches == np.isfinite(row).sum()
        # Weak evidence will do for a row that matches throughout, beside a row that is certain.
        weak = everywhere and (odds >= 10 or (together >= CERTAIN and len(block) == k))
        if odds >= SUSPECT or weak:
            block[k] = name
            together *= max(odds, 1)
        elif together < CERTAIN * ODD_ROW:  # an ordinary row follows, so this is no foot
            return {}, 0.0
    # What stands between two statistics of the rows above is a third, such as a quartile.
    return {k: block.get(k, N_("statistic")) for k in range(max(block) + 1)}, together


def _subtotals(values: Array, odd: Array) -> list[Summary]:
    """The rows that each add up the rows since the one before, if together they are convincing."""
    if len(values) > MOST_ROWS_SEARCHED:
        return []
    # One column may match by luck, and a rate never will, so try asking for several and for few.
    chains = [_chain(values, odd, columns) for columns in (3, 2, 1)]
    evidence, rows = max(chains, key=lambda chain: chain[0])
    return [Summary(at, TOTAL, True) for at in rows if evidence >= np.log(CERTAIN * ODD_ROW)]


def _chain(values: Array, odd: Array, columns: int) -> tuple[float, list[int]]:
    """The log of the odds for the subtotals that match in so many columns, and their rows."""
    found: list[int] = []
    start, evidence = 0, 0.0
    while len(found) < 10 or evidence > len(found):  # or else the rows are only entered twice
        rows = values[start : start + LONGEST_GROUP if found else None]
        totals = np.nancumsum(rows, axis=0)[:-1]
        near = abs(rows[1:] - totals) <= 0.01 * abs(totals)
        for k in 1 + np.flatnonzero((near.sum(axis=1) >= columns) & (near & (totals != 0)).any(1)):
            odds, matches = _odds(rows[k], odd[start + k], TOTAL, totals[k - 1], rows[:k])
            everywhere = matches == np.isfinite(rows[k]).sum()
            if matches >= columns and (columns > 1 or everywhere or odds >= 10):
                break
        else:
            break
        found.append(start + int(k))
        # Many a table begins 10, 20, 30, so a total in the third row proves little.
        evidence += np.log(max(odds / (SUSPECT if found == [2] else 1), 1))
        start = found[-1] + 1
    return evidence, found


def _odds(row: Array, odd: int, name: str, expected: Array, body: Array) -> tuple[float, int]:
    """The odds that `row` is this statistic of `body`, and how many of its numbers match."""
    filled, size, miss = ~np.isnan(row), abs(row), abs(row - expected)
    if not (miss <= 0.5 + 0.01 * size).any():
        return 0.0, 0
    window = _step(np.vstack([row, np.ones_like(row)]))  # how coarsely it may have been rounded
    miss = np.maximum(miss - 1e-12 * size, 0)  # less the arithmetic's own rounding
    if name != TOTAL and 2 * (miss <= window / 2).sum() < filled.sum():
        return 0.0, 0
    step = _step(np.vstack([row, body[:1000]]))
    # Small whole numbers match too easily to prove anything.
    telling = size >= 10 * step
    if name == TOTAL:
        # A total dwarfs the rows that it adds up, and if those were rounded it can be a little off.
        excess = np.maximum(size / np.nanmax(abs(body), axis=0), 1)
        slack = np.minimum(step * np.sqrt(len(body)), 0.02 * size)
        window = np.where((excess > 3) & (miss > window / 2), np.maximum(slack, window), window)
        chance = np.maximum(window, step) / size / excess / np.minimum(excess**2, len(body) + 1)
        telling &= (abs(body) > 0).sum(axis=0) > 1  # or it is only a number that comes again
    else:
        # Among evenly spaced values, such as 101, 138 and 175, there are few places to land.
        spacing = _step(body[:1000] - row)
        chance = np.maximum(window, spacing) / (2.5 * np.nanstd(body, axis=0))
        # One vast value widens the spread, but makes it no rarer to land among the others.
        chance = np.maximum(chance, (abs(body - row) <= 0.51 * window).mean(axis=0))
        only_fraction = (row % 1 > 0) & ~(body % 1 > 0).any(axis=0)
        chance /= np.where(only_fraction, len(body), 1)
        entered_twice = (body[:, filled] == row[filled]).all(axis=1).any()
        telling = (telling | only_fraction) & ~entered_twice
    matches = miss <= window / 2
    telling &= matches
    chance = chance[telling]
    if name != TOTAL or len(body) < FEW_ROWS:
        chance = chance / _news(body[:1000, telling])
    # Take a summary to match in half its columns, since the others may hold rates or years.
    odds = np.prod(np.maximum(0.5 / chance, 1)) * 0.5 ** (filled & ~matches).sum()
    odds *= min(odd, ODD_ROW) if odds > 1 else 1
    if odd == NAMED_ROW and name in (TOTAL, MEAN) and matches[filled].all():
        odds = max(odds, NAMED_ROW)
    return float(odds), int(matches.sum())


def _news(columns: Array) -> Array:
    """The share of each column's spread that no earlier column explains.

    Columns that move together also match together, which is then one piece of luck and not two.
    """
    scores = np.nan_to_num((columns - np.nanmean(columns, axis=0)) / np.nanstd(columns, axis=0))
    correlations = np.tril(scores.T @ scores / len(scores), -1)
    return np.sqrt(np.maximum(1 - (correlations**2).max(axis=1, initial=0), 1e-24))


def _step(values: Array) -> Array:
    """The largest number of which each column's values are all multiples, down to a millionth."""
    millionths = np.round(np.clip(np.nan_to_num(values), -1e12, 1e12) * 1e6).astype(np.int64)
    return np.maximum(np.gcd.reduce(millionths, axis=0), 1) / 1e6
