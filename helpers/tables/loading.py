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
from .cells import listed
from .columns import Column, read_column
from .dataset import Dataset
from .features import build_X, features_of_file
from .files import Options, Table, read_table
from .new_rows import Layout
from .rows import data_rows
from .screening import FREE_TEXT, doubts, id_columns, why_not_a_feature
from .target import LESSONS, encode_target, read_target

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
    if task not in list(LESSONS):
        message = _("task must be one of {tasks}, not {task!r}.")
        raise InputError(message.format(tasks=listed(LESSONS), task=task))
    if decimal not in (None, ".", ","):
        raise InputError(_("decimal must be '.' or ',', not {mark!r}.").format(mark=decimal))
    if positive is not None and task != "binary":
        raise InputError(_("positive names class 1, so it needs task='binary'."))
    if not isinstance(target, str | Integral):
        raise InputError(_("target must be one column's name, not {given!r}.").format(given=target))
    options = Options(decimal, encoding, sheet)
    table = read_table(path, [target] if isinstance(target, str) else [], options)
    if given_names := [str(name) for name in _as_list(names)]:
        table = table.named(given_names)
    (goal,) = table.positions([target])
    asked = table.positions(_as_list(features))
    as_labels = table.positions(_as_list(categories))
    unwanted = {goal, *table.positions(_as_list(exclude))}
    if goal in asked:
        raise InputError(_("features must list other columns, and not the target itself."))
    candidates = [j for j in dict.fromkeys(asked or range(len(table.names))) if j not in unwanted]

    in_use, row_notes = data_rows(table)
    outcome, labelled = read_target(table, goal, in_use, task, goal in as_labels)
    if count := in_use.sum() - labelled.sum():
        line = _("Rows left out because {target} is missing: {count:,}")
        row_notes.append(line.format(target=outcome.name, count=count))
    cells = table.cells if labelled.all() else table.cells[labelled]
    columns, left_out = _read_features(
        table, cells, candidates, {*asked, *as_labels}, as_labels, outcome
    )

    if (unfilled := _unfilled(columns)).any():
        line = _("Rows left out because every feature is missing: {rows}")
        row_notes.append(line.format(rows=listed(cells.index[unfilled], 8)))
        outcome, *columns = (column.among(~unfilled) for column in [outcome, *columns])
    Y, classes = encode_target(outcome, task, positive)
    used = features_of_file(columns, _training_rows(Y))
    sources = {feature.column for feature in used}
    left_out[_("one label only")] += [c.name for c in columns if c.name not in sources]
    columns = [column for column in columns if column.name in sources]
    reasons = "; ".join(f"{listed(own, 8)} ({why})" for why, own in left_out.items() if own)
    column_notes = [_("Columns left out: {reasons}").format(reasons=reasons)] if reasons else []
    if not used:
        raise InputError(" ".join([_("No column can be a feature."), *column_notes]))

    remarks = [*column_notes, *row_notes, *table.notes, *([] if asked else doubts(columns))]
    layout = Layout(
        table.titles, goal, table.has_header, id_columns(table, cells, goal, sources), options
    )
    X = build_X(used, columns)
    return Dataset(
        X, Y, used, classes, outcome.name, task, table.name, table.path, columns, layout, remarks
    )


def _as_list(given: Any) -> list[Any]:
    if given is None:
        return []
    return [given] if isinstance(given, str) or not np.iterable(given) else list(given)


def _read_features(
    table: Table,
    cells: pd.DataFrame,
    candidates: list[int],
    asked: set[int],
    as_labels: list[int],
    outcome: Column,
) -> tuple[list[Column], dict[str, list[str]]]:
    """The columns that can be features, and the names of the others under each reason."""
    columns, left_out = [], defaultdict(list)
    for j in candidates:
        own, title = cells[j], table.titles[j]
        reason = None if j in asked else why_not_a_feature(table.names[j], own)
        if reason in (None, FREE_TEXT):
            column = read_column(title, own, table.decimal, bool(reason) or j in as_labels)
            if reason and 2 * column.gaps > len(own):
                column, reason = replace(column, kind="free text"), None
            if column.gaps == len(own):
                reason = N_("empty")
        if not reason:
            columns.append(column)
        elif table.names[j] or own.notna().any():
            left_out[_(reason)].append(title)
    return columns, left_out


def _unfilled(columns: list[Column]) -> Array:
    """The rows with no value in any of several features, if they are rare enough to be slips."""
    if len(columns) < 2:
        return np.zeros(0, bool)
    empty = np.logical_and.reduce([np.isnan(column.values) for column in columns])
    return empty & (empty.mean() <= MOST_UNFILLED)


def _training_rows(Y: Array) -> Array:
    """The rows that the lessons will train on, or all of them if none can be held out."""
    try:
        return split_rows(Y)[0]
    except ValueError:
        return np.arange(len(Y))
