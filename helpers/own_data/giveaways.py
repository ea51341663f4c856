"""Columns that give the answer away.

An honest predictor, however strong, is off by some noise. So a column is named only if it fixes
the target all but exactly, on enough rows to rule out luck.
"""

import json
from itertools import combinations

import numpy as np

from ..arrays import Array, class_numbers, scaling
from ..evaluation.scores import per_class, rmse
from ..language import _
from ..tables import Dataset

ENOUGH_ROWS = 10  # on each side of any line that is drawn
MOST_SUMMED = 6


def giveaways(table: Dataset, rows: Array) -> list[str]:
    """A warning for each column, or sum of a few, that fixes the target on `rows`."""
    Y, found, numbers = table.Y[rows], [], {}
    for column in table.columns:
        name, values = column.name, column.values[rows]
        if seen := _telling_blanks(name, np.isnan(values), Y, table):
            found.append(([name], seen))
        elif column.kind == "labels" and _labels_fix(values, Y):
            seen = _("On the training rows, the label in {columns} all but fixes {target}.")
            found.append(([name], seen.format(columns=name, target=table.target)))
        elif column.kind == "numbers" and _sorts(values, Y, table):
            found.append(([name], _seen_sorted([name], table)))
        elif column.kind == "numbers" and not np.isnan(values).all():
            numbers[name] = values
    if table.classes and (summed := _sum_that_sorts(numbers, Y, table)):
        found.append((summed, _seen_sorted(summed, table)))
    while not table.classes and (summed := _formula(numbers, Y[:, 0])):
        seen = _("On the training rows, {target} can be worked out from {columns}, to rounding.")
        found.append((summed, seen.format(columns=", ".join(summed), target=table.target)))
        numbers = {name: values for name, values in numbers.items() if name not in summed}
    if not found:
        return []
    advice = _(
        "Check this before you trust the score. If you would not know it before you know {target}, "
        "it gives the answer away: leave it out in the settings cell, with exclude = {columns}"
    )
    names = json.dumps([name for names, seen in found for name in names], ensure_ascii=False)
    return [*(seen for names, seen in found), advice.format(target=table.target, columns=names)]


def _seen_sorted(columns: list[str], table: Dataset) -> str:
    seen = _("Sorting the training rows by {columns} sorts them by {target}, with no exception.")
    return seen.format(columns=" + ".join(columns), target=table.target)


def _telling_blanks(column: str, blank: Array, Y: Array, table: Dataset) -> str | None:
    """What was seen, if a column is filled in, or blank, for most of a class and hardly others."""
    filled = _("{column} is filled in for {own:,} training rows of '{label}' and {others:,} more.")
    empty = _("{column} is blank for {own:,} training rows of '{label}' and {others:,} more.")
    for sentence, marked in ((filled, ~blank), (empty, blank)):
        for label, belongs in zip(table.classes or (), per_class(Y).T == 1, strict=False):
            own, others = marked[belongs], marked[~belongs]
            enough = min(own.sum(), len(others)) >= ENOUGH_ROWS
            if enough and own.mean() >= 0.5 and others.mean() <= 0.05:
                return sentence.format(
                    column=column, label=label, own=own.sum(), others=others.sum()
                )
    return None


def _labels_fix(labels: Array, Y: Array, tolerance: float = 0.01) -> bool:
    """Whether Y hardly varies among rows that share a label."""
    groups = np.unique(labels, return_inverse=True)[1]
    within, spare_rows = Y - _group_means(groups, Y)[groups], len(Y) - groups.max() - 1
    if spare_rows < 2 * ENOUGH_ROWS:
        return False
    return bool((within**2).sum() / spare_rows < tolerance * Y.var(axis=0).sum())


def _group_means(groups: Array, Y: Array) -> Array:
    counts = np.maximum(np.bincount(groups), 1)
    return np.column_stack([np.bincount(groups, column) / counts for column in Y.T])


def _sorts(x: Array, Y: Array, table: Dataset) -> bool:
    """Whether the target only rises, or only falls, with x. A rounded copy in any units does."""
    x, Y = x[~np.isnan(x)], Y[~np.isnan(x)]
    if len(x) < 2 * ENOUGH_ROWS:
        return False
    y = Y[:, 0]
    if table.classes:  # classes have no order of their own, so take that of their mean x
        y = _group_means(class_numbers(Y), x[:, None])[class_numbers(Y), 0]
    # Rows that lie far apart stay in order despite noise, so only close neighbours are evidence.
    close = np.diff(np.sort(y)) < np.ptp(y) / len(y) / 4
    unusual = len(y) - np.unique(y, return_counts=True)[1].max()
    groups, ties = np.unique(x, return_inverse=True, return_counts=True)[1:]
    # An honest measurement often parts a few dozen rows by luck. A code, or a 0 for all, does not.
    measured = table.classes and ties.max() < ENOUGH_ROWS
    if min(close.sum(), unusual) < (4 if measured else 1) * ENOUGH_ROWS:
        return False
    in_order = any((np.diff(y[np.lexsort((y, sign * x))]) >= 0).all() for sign in (1, -1))
    # Rows that share an x can be put in any order, so they must mostly share a target too.
    return in_order and (Y - _group_means(groups, Y)[groups]).var() < 0.1 * Y.var(axis=0).mean()


def _sum_that_sorts(numbers: dict[str, Array], Y: Array, table: Dataset) -> list[str]:
    """Columns whose plain total decides the class, as marks decide a pass."""
    if not numbers or len(Y) - per_class(Y).sum(axis=0).max() < 5 * ENOUGH_ROWS:
        return []
    links = np.linalg.norm(_standardised(numbers).T @ (Y - Y.mean(axis=0)), axis=1)
    closest = [list(numbers)[i] for i in sorted(np.argsort(-links)[:MOST_SUMMED])]
    for count in range(2, len(closest) + 1):
        for columns in combinations(closest, count):
            if _sorts(np.sum([numbers[column] for column in columns], axis=0), Y, table):
                return list(columns)
    return []


def _formula(numbers: dict[str, Array], y: Array) -> list[str]:
    """A few columns with a weighted sum that is y, found by taking the most useful each time."""
    if not numbers or not np.ptp(y):
        return []
    X, rest, chosen = _standardised(numbers), y - y.mean(), []
    for _step in range(min(MOST_SUMMED, len(numbers))):
        lengths = np.maximum(np.linalg.norm(X, axis=0), 1e-6)
        best = np.argmax(abs(rest @ X) / lengths)
        chosen.append(list(numbers)[best])
        if _gives([numbers[column] for column in chosen], y):
            for spare in list(chosen):
                if _gives([numbers[column] for column in chosen if column != spare], y):
                    chosen.remove(spare)
            return [column for column in numbers if column in chosen]
        direction = X[:, best] / lengths[best]  # take what it explains out of all the others
        X, rest = X - np.outer(direction, direction @ X), rest - direction * (direction @ rest)
    return []


def _gives(columns: list[Array], y: Array) -> bool:
    """Whether a weighted sum of `columns` is y, but for the rounding of y's last digit."""
    X = np.column_stack([np.ones(len(y)), *columns])
    complete = ~np.isnan(X).any(axis=1)
    X, y = X[complete], y[complete]
    if len(y) < len(columns) + ENOUGH_ROWS or not np.ptp(y):
        return False
    last_digit = next((10.0**-k for k in range(7) if (y.round(k) == y).all()), 0)
    error = rmse(X @ np.linalg.lstsq(X, y)[0], y)
    return bool(error <= np.clip(0.6 * last_digit, 1e-4 * y.std(), 0.05 * y.std()))


def _standardised(numbers: dict[str, Array]) -> Array:
    X = np.column_stack(list(numbers.values()))
    X = np.where(np.isnan(X), np.nanmean(X, axis=0), X)
    mean, spread = scaling(X)
    return (X - mean) / spread
