"""`load_table`: choosing a table's rows and columns, and saying what was chosen."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from ..arrays import Array, class_numbers
from .cells import TableError, key
from .columns import (
    LESSONS,
    MAX_INDICATORS,
    Column,
    encode_target,
    listed,
    read_column,
    why_not_a_feature,
)
from .dataset import Dataset, Feature
from .files import MAX_CELLS, Table, nearest, read_table
from .rows import data_rows

Name = str | int


def load_table(
    path: str | PathLike[str],
    *,
    target: Name,
    features: Iterable[Name] | None = None,
    task: str,
    positive: Any = None,
    categories: Iterable[Name] = (),
    encoding: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
) -> Dataset:
    """Read a CSV, TSV or xlsx file for the task "regression", "binary" or "multiclass".

    Columns are given by name, or by position from 0. Without `features`, every column that can be
    a feature is one. `positive` is the class to call 1. `categories` lists columns whose numbers
    are labels. `encoding`, `decimal` and `sheet` settle what the file leaves open.
    """
    if task not in LESSONS:
        raise TableError(f"task must be one of {listed(LESSONS)}, not {task!r}.")
    if decimal not in (None, ".", ","):
        raise TableError(f"decimal must be '.' or ',', not {decimal!r}.")
    if positive is not None and task != "binary":
        raise TableError("positive names class 1, so it needs task='binary'.")
    path = Path(path).expanduser()
    table = read_table(path, target, encoding, decimal, sheet)
    goal, *candidates = _choose_columns(table, target, features)
    as_labels = set(_positions(table, categories))
    titles = _titles(table.names)

    in_use, summary_notes = data_rows(table.cells)
    # A row without a target goes first, so that a footnote is not taken for a typo.
    labelled = in_use & table.cells[goal].notna().to_numpy()
    if not labelled.any():
        raise TableError(
            f"The target '{titles[goal]}' has no values under the header. " + " ".join(table.notes)
        )
    gaps = Counter({titles[goal]: int(in_use.sum() - labelled.sum())})
    columns, left_out = [], defaultdict(list)
    has_others = len(candidates) > 1
    for j in [goal, *candidates]:
        cells = table.cells.pop(j)  # popped, so that its memory goes once X has it
        cells = cells if labelled.all() else cells[labelled]
        unasked = features is None and j != goal
        screened = unasked and j not in as_labels
        if not (reason := screened and why_not_a_feature(table.names[j], cells, has_others)):
            column = read_column(titles[j], cells, table.decimal, j in as_labels)
            if j == goal and column.unit and task != "regression":  # classes such as 1등급
                column = read_column(titles[j], cells, table.decimal, as_labels=True)
            missing = int(np.isnan(column.values).sum())
            reason = unasked and 2 * missing > len(cells) and "mostly empty"
        if not reason:
            columns.append(column)
            gaps[column.name] += missing
        elif table.names[j] or cells.notna().any():
            left_out[reason].append(titles[j])

    complete = ~np.logical_or.reduce([np.isnan(column.values) for column in columns])
    by_column = listed((f"{name}: {count:,}" for name, count in gaps.most_common() if count), 8)
    if not complete.any():
        raise TableError(f"Every row has a missing value ({by_column}): choose fewer features.")
    Y, classes = encode_target(columns.pop(0).among(complete), task, positive)
    X, used = _assemble(columns, complete)
    left_out["one label only"] += [feature.name for feature in used if not feature.column_names]
    used = [feature for feature in used if feature.column_names]
    reasons = "; ".join(f"{listed(names, 8)} ({why})" for why, names in left_out.items() if names)
    if not used:
        raise TableError(f"No column can be a feature. Left out: {reasons or 'none'}.")

    names = [name for feature in used for name in feature.column_names]
    size = f"{len(X):,} rows and {len(names):,} feature{'s' * (len(names) > 1)}"
    notes = [f"{path.name}: {size}", *table.notes]
    notes += [_describe_target(titles[goal], Y, classes), *_describe_features(used)]
    if reasons:
        notes.append(f"Columns left out: {reasons}")
    if dropped := in_use.sum() - len(X):
        notes.append(f"Rows left out for missing values: {dropped:,} ({by_column})")
    notes += summary_notes
    return Dataset(X, Y, names, classes, titles[goal], notes, used)


def _choose_columns(table: Table, target: Name, features: Iterable[Name] | None) -> list[int]:
    """The target's position, then those of the possible features."""
    (goal,) = _positions(table, [target])
    if features is None:
        return [goal, *(j for j in range(len(table.names)) if j != goal)]
    chosen = list(dict.fromkeys(_positions(table, features)))
    if goal in chosen or not chosen:
        raise TableError("features must list at least one column, and not the target itself.")
    return [goal, *chosen]


def _positions(table: Table, wanted: Any) -> list[int]:
    names, positions = table.names, []
    keys = [key(name) for name in names]
    for name in [wanted] if isinstance(wanted, str | Integral) else wanted:
        if isinstance(name, Integral) and -len(names) <= int(name) < len(names):
            matches = [int(name) % len(names)]
        else:
            matches = [j for j, other in enumerate(names) if other == name]
            matches = matches or [j for j, other in enumerate(keys) if other == key(name)]
        if len(matches) > 1:
            raise TableError(
                f"Several columns are called '{name}': rename one, or give its position "
                f"({listed(matches)})."
            )
        if not matches:
            raise TableError(
                f"There is no column '{name}'.{nearest(str(name), names)} The columns are: "
                f"{listed(filter(None, names))}. A position from 0 to {len(names) - 1} works too. "
                + " ".join(table.notes)
            )
        positions += matches
    return positions


def _titles(names: list[str]) -> list[str]:
    """A different name for each column."""
    counts = Counter(names)
    return [
        name if name and counts[name] == 1 else f"{name} (column {j})" if name else f"column {j}"
        for j, name in enumerate(names)
    ]


def _assemble(columns: list[Column], complete: Array) -> tuple[Array, list[Feature]]:
    """X from the complete rows. It empties `columns` as it goes, to keep memory low."""
    for j, column in enumerate(columns):
        columns[j] = column.among(complete)
    features = [
        Feature(column.name, column.labels, column.unit, column.decimal) for column in columns
    ]
    widths = [len(feature.column_names) for feature in features]
    indicators = {f.name: len(f.labels) - 1 for f in features if f.labels}
    if sum(indicators.values()) > MAX_INDICATORS or complete.sum() * sum(widths) > MAX_CELLS:
        raise TableError(
            f"The text columns would give {sum(indicators.values()):,} indicator columns, most of "
            f"them from '{max(indicators, key=indicators.__getitem__)}', but the limits are "
            f"{MAX_INDICATORS:,} indicators and {MAX_CELLS:,} cells: choose fewer features."
        )
    X = np.empty((complete.sum(), sum(widths)), order="F")
    for feature, end, width in zip(features, np.cumsum(widths), widths, strict=True):
        X[:, end - width : end] = feature.columns(columns.pop(0).values)
    return X, features


def _describe_target(name: str, Y: Array, classes: list[Any] | None) -> str:
    if classes is None:
        return f"Target: {name}, from {Y.min():,.6g} to {Y.max():,.6g}"
    counts = np.bincount(class_numbers(Y))
    each = [f"{label} ({count:,} rows)" for label, count in zip(classes, counts, strict=True)]
    if Y.shape[1] == 1:
        return f"Target: {name}; class 0 is {each[0]} and class 1 is {each[1]}"
    return f"Target: {name}; classes {listed(each, 20)}"


def _describe_features(features: list[Feature]) -> list[str]:
    numeric = [f"{f.name} (in {f.unit})" if f.unit else f.name for f in features if not f.labels]
    return [f"Numbers: {listed(numeric, 12)}"] * bool(numeric) + [
        f"Indicators for {f.name}: {listed(f.labels[1:], 8)} (all are 0 for {f.labels[0]})"
        for f in features
        if f.labels
    ]
