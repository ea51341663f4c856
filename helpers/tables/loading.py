"""`load_table`: choosing a table's rows and columns, and saying what was chosen."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from numbers import Integral
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Array
from ..errors import InputError
from ..evaluation import split_rows
from ..language import N_, _
from . import screening
from .columns import Column, read_column, read_labels
from .dataset import Dataset
from .features import build_X, features_of_file
from .files import read_table
from .new_rows import Layout
from .rows import data_rows
from .summary import describe_odd_values
from .table import Options, Table
from .target import LESSONS, encode_target, read_target
from .wording import as_list, listed

Name = str | int
Names = Iterable[Name] | Name | None
MOST_UNFILLED = 0.01  # as a share of the rows


def load_table(
    path: str | PathLike[str] | pd.DataFrame,
    *,
    target: Name,
    features: Names = None,
    exclude: Names = (),
    names: Iterable[str] | None = None,
    task: str,
    positive: Any = None,
    categories: Names = (),
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Dataset:
    """Read a CSV, TSV, xlsx or DataFrame for the task "regression", "binary" or "multiclass".

    Columns are given by name, or by position from 0. Without `features`, every column that can be
    a feature is one, but for those in `exclude`. `names` names the columns of a file that has no
    header. `positive` is the class to call 1. `categories` lists columns whose numbers are labels.
    `decimal`, `encoding` and `sheet` settle what the file leaves open.
    """
    _check_settings(target, task, positive, decimal)
    given_names = [str(name) for name in as_list(names)]
    wanted = given_names or ([target] if isinstance(target, str) else [])
    options = Options(wanted, not given_names, decimal, encoding, sheet)
    if task != "regression":
        place = given_names.index(str(target)) if target in given_names else target
        options = replace(options, classes_in=place)
    table = read_table(path, options)
    table = table.named(given_names) if given_names else table
    (goal,) = table.positions([target])
    asked, as_labels, excluded = (
        table.positions(as_list(n)) for n in (features, categories, exclude)
    )
    if goal in asked:
        raise InputError(_("features must list other columns, and not the target itself."))
    unwanted = {goal, *excluded}
    candidates = [j for j in dict.fromkeys(asked or range(len(table.names))) if j not in unwanted]

    in_use, row_notes = data_rows(table)
    outcome, labelled, target_notes = read_target(table, goal, in_use, task, goal in as_labels)
    row_notes += target_notes
    table = table if labelled.all() else replace(table, cells=table.cells[labelled])
    columns, left_out = _read_features(table, candidates, set(asked), set(as_labels))
    if (unfilled := _unfilled(columns, len(table.cells))).any():
        line = _("Rows left out because every feature is missing: {count:,} (at {rows})")
        row_notes.append(
            line.format(count=unfilled.sum(), rows=listed(table.cells.index[unfilled], 8))
        )
        outcome, *columns = (column.among(~unfilled) for column in [outcome, *columns])
    Y, classes = encode_target(outcome, table.cells[goal][~unfilled], task, positive)

    ids = _id_columns(table, columns, goal)
    may_leak = classes and not asked and len(columns) > 1
    for column in columns:
        if column.kind == "labels" and len(column.label_counts()) == 1:
            left_out[column.name] = N_("one label only")
        elif may_leak and screening.numbers_sorted_classes(column, outcome):
            left_out[column.name] = N_("counts rows that are sorted by class")
    columns = [column for column in columns if column.name not in left_out]
    if not columns:
        raise InputError(
            " ".join([_("No column can be a feature."), *_describe_left_out(left_out)])
        )

    remarks = [*describe_odd_values([outcome, *columns]), *_describe_left_out(left_out), *row_notes]
    remarks += [*table.notes, *([] if asked else screening.doubts(columns))]
    options = replace(options, expect_header=table.has_header and not given_names)
    layout = Layout(table.titles, goal, table.separator, ids, options)
    used = features_of_file(columns, _training_rows(Y))
    X = build_X(used, columns)
    return Dataset(
        X, Y, used, classes, outcome.name, task, table.name, table.path, columns, layout, remarks
    )


def _check_settings(target: Any, task: Any, positive: Any, decimal: Any) -> None:
    if task not in list(LESSONS):
        message = _("task must be one of {tasks}, not {task!r}.")
        raise InputError(message.format(tasks=listed(LESSONS), task=task))
    if decimal not in (None, ".", ","):
        raise InputError(_("decimal must be '.' or ',', not {mark!r}.").format(mark=decimal))
    if positive is not None and task != "binary":
        raise InputError(_("positive names class 1, so it needs task='binary'."))
    if not isinstance(target, str | Integral):
        raise InputError(_("target must be one column's name, not {given!r}.").format(given=target))


def _read_features(
    table: Table, candidates: list[int], asked: set[int], as_labels: set[int]
) -> tuple[list[Column], dict[str, str]]:
    """The columns that can be features, and the reason against each of the others."""
    columns, left_out = [], {}
    for j in candidates:
        cells, title, reason = table.cells[j], table.titles[j], None
        if j not in as_labels and table.names[j]:
            screening.refuse_group_labels(title, cells, may_be_sparse=j > 0)
        if j not in asked and j not in as_labels:
            reason = screening.why_not_a_feature(table.names[j], cells)
        if reason in (screening.FREE_TEXT, screening.DATES) and screening.mostly_empty(cells):
            columns.append(replace(read_labels(title, cells), kind="free text"))
        elif reason:
            left_out[title] = reason
        else:
            column = (
                read_labels(title, cells)
                if j in as_labels
                else read_column(title, cells, table.decimals[j])
            )
            if column.gaps < len(cells):
                columns.append(column)
            elif table.names[j]:
                left_out[title] = N_("empty")
    return columns, left_out


def _describe_left_out(left_out: dict[str, str]) -> list[str]:
    names = defaultdict(list)
    for name, reason in left_out.items():
        names[reason].append(name)
    reasons = "; ".join(f"{listed(own, 8)} ({_(reason)})" for reason, own in names.items())
    return [_("Columns left out: {reasons}").format(reasons=reasons)] if reasons else []


def _id_columns(table: Table, columns: list[Column], goal: int) -> list[str]:
    """The columns that could name the rows of a second file: ids first, then names."""
    used = {column.name: column for column in columns}
    ranks = {}
    for j, title in enumerate(table.titles):
        cells = table.cells[j]
        if title in used:
            if j == 0 and screening.counts_rows(used[title]):
                ranks[title] = 1
        elif j != goal and cells.head(1000).is_unique and not cells.hasnans:
            if screening.SAYS_ID.search(title):
                ranks[title] = 0
            elif reason := screening.why_not_a_feature(table.names[j], cells):
                ranks[title] = 1 if reason == screening.IDS else 2
            elif j == 0 and cells.dtype.kind != "f":
                ranks[title] = 1
    return sorted(ranks, key=ranks.__getitem__)


def _unfilled(columns: list[Column], rows: int) -> Array:
    """The rows with no value in any of several features, if they are rare enough to be slips."""
    empty = np.full(rows, len(columns) > 1)
    for column in columns:
        empty &= np.isnan(column.values)
    return empty & (empty.mean() <= MOST_UNFILLED)


def _training_rows(Y: Array) -> Array:
    """The rows that the lessons will train on, or all of them if none can be held out."""
    try:
        return split_rows(Y)[0]
    except ValueError:
        return np.arange(len(Y))
