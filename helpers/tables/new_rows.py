"""Reading more rows in the way that the first table was read."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Array
from ..errors import InputError
from ..language import _
from .cells import CURRENCIES, is_blank, key, label_key, tidy
from .columns import Column
from .features import Feature, build_X
from .files import read_table
from .numbers import read_numbers, readings
from .rows import written_rows
from .summary import describe_gaps
from .table import Options, Table
from .wording import listed, nearest, refuse_cell, short


@dataclass(frozen=True)
class Layout:
    """What a second file is expected to share with the first."""

    names: list[str]
    target: int
    separator: str | None
    ids: list[str]  # the columns that tell its rows apart, likeliest first
    options: Options


@dataclass(frozen=True, eq=False)
class NewRows:
    """X for rows that are to be predicted. `notes` counts what was unusual in them."""

    X: Array
    name: str
    path: Path | None
    id_name: str | None
    ids: list[str] | None
    notes: list[str]


def read_new_rows(
    source: Any, columns: list[Column], features: list[Feature], layout: Layout, strict: bool
) -> NewRows:
    """With `strict`, a label that the first table lacks is refused."""
    if isinstance(source, str | PathLike | pd.DataFrame):
        table = _second_table(source, [column.name for column in columns], layout)
    else:
        table = _typed_table(source, columns)
    if table.cells.empty:
        raise InputError(_("There are no rows in {name}.").format(name=table.name))
    new = []
    for old, j in zip(columns, table.positions([column.name for column in columns]), strict=True):
        if old.kind == "numbers":
            # A file with another separator was saved by another program, with marks of its own.
            mark = old.decimal if table.separator in (None, layout.separator) else None
            new.append(_as_numbers(old, table.cells[j], mark or table.decimals[j]))
        else:
            new.append(_as_labels(old, table.cells[j], strict))
    numbers = [column for column in new if column.kind == "numbers"]
    texts = [column for column in new if column not in numbers]
    notes = [
        *table.notes,
        *describe_gaps(numbers, _("Gaps in numbers, each given a stand-in: {counts}")),
        *describe_gaps(texts, _("Gaps in text: {counts}")),
        *_unseen_notes(new, features),
        *_far_notes(columns, new, table.cells.index),
    ]
    return NewRows(build_X(features, new), table.name, table.path, *_ids(table, layout), notes)


def _second_table(source: Any, wanted: list[str], layout: Layout) -> Table:
    table = read_table(source, replace(layout.options, wanted=wanted, sheet=None, as_text=True))
    if not layout.options.expect_header and not any(
        name in table.names and table.has_header for name in wanted
    ):
        untargeted = layout.names[: layout.target] + layout.names[layout.target + 1 :]
        table = table.named(untargeted if len(table.names) == len(untargeted) else layout.names)
    if table.path is None:
        return table
    written, notes = written_rows(table)
    if len(table.names) == 1:  # an empty line between values is then a gap
        written = np.logical_or.accumulate(written[::-1])[::-1]
    return replace(table, cells=table.cells[written], notes=table.notes + notes)


def _typed_table(source: Any, columns: list[Column]) -> Table:
    single = isinstance(source, Mapping | pd.Series) or not np.iterable(source)
    rows = [source] if single else list(source)
    if not rows or not all(isinstance(row, Mapping | pd.Series) for row in rows):
        example = {column.name: column.cell(0) for column in columns}
        raise InputError(_("rows must be a list of dicts like {example}.").format(example=example))
    lines = []
    for number, row in enumerate(map(dict, rows), 1):
        given = {key(name): value for name, value in row.items()} | row
        lines.append([given.get(c.name, given.get(key(c.name), [])) for c in columns])
        for column, value in zip(columns, lines[-1], strict=True):
            if np.ndim(value):
                message = _(
                    "New row {row} needs one value for '{name}', or None if that is unknown. "
                    "The row has: {names}."
                )
                raise InputError(message.format(row=number, name=column.name, names=listed(row)))
    cells = pd.DataFrame(lines, range(1, len(rows) + 1), dtype=object)
    return Table(
        cells, [column.name for column in columns], [None] * len(columns), _("the new rows")
    )


def _as_numbers(old: Column, cells: pd.Series, decimal: str | None) -> Column:
    values, unit, _mark = read_numbers(old.name, cells, decimal or _likelier_mark(old, cells))
    if unit not in {"", old.unit} | (set() if old.unit else CURRENCIES):
        problem = _("'{cell}' is not a number in the table's own units.")
        refuse_cell(old.name, cells, readings(cells)[2] == unit, problem)
    return replace(old, values=values).with_gaps_for(old.gap_codes)


def _likelier_mark(old: Column, cells: pd.Series) -> str:
    """2,400 is 2400 or 2.4: take the reading that is nearer in size to the column's own values."""
    point, comma, _units = readings(cells)
    doubtful = np.isfinite(point) & np.isfinite(comma) & (point != comma)
    usual = np.nanmean(abs(old.values)) or 1.0
    by_point, by_comma = (abs(np.log(abs(v[doubtful]) / usual)).sum() for v in (point, comma))
    return "." if by_point <= by_comma else ","


def _as_labels(old: Column, cells: pd.Series, strict: bool) -> Column:
    """Labels that the first table lacks join the end of the list, where no indicator looks."""
    labels = list(old.labels)
    places = {label_key(label): place for place, label in enumerate(labels)}
    codes, distinct = pd.factorize(cells, use_na_sentinel=False)
    for cell in distinct:
        if label_key(cell) not in places and not is_blank(cell):
            places[label_key(cell)] = len(labels)
            labels.append(tidy(cell))
    values = np.array([places.get(label_key(cell), np.nan) for cell in distinct], float)[codes]
    unseen = values >= len(old.labels)
    if strict and old.kind == "labels" and unseen.any():
        problem = _("'{cell}' is not one of {labels}.") + "{hint}"
        hint = nearest(labels[len(old.labels)], old.labels)
        refuse_cell(old.name, cells, unseen, problem, labels=listed(old.labels), hint=hint)
    return replace(old, values=values, labels=labels)


def _unseen_notes(columns: list[Column], features: list[Feature]) -> list[str]:
    known = {(f.column, label) for f in features for label in (f.label, f.reference)}
    used = {feature.column for feature in features}
    counts = [
        f"{column.name} = {label} ({count:,})"
        for column in columns
        if column.kind == "labels" and column.name in used
        for label, count in column.label_counts().items()
        if (column.name, label) not in known
    ]
    line = _("Labels not seen before, each treated as its column's reference label: {counts}")
    return [line.format(counts=listed(counts, 20))] if counts else []


def _far_notes(old: list[Column], new: list[Column], row_numbers: pd.Index) -> list[str]:
    """A note for each column with a value further outside its range than the range is wide."""
    notes = []
    for before, column in zip(old, new, strict=True):
        if column.kind != "numbers":
            continue
        low, high = before.extremes()
        far = (column.values < low - (high - low)) | (column.values > high + (high - low))
        if far.any() and low < high:
            notes.append(
                _(
                    "Values of {name} far outside the table's {low} to {high}: {count:,}, "
                    "such as {value} in row {row}. Their predictions may be far off."
                ).format(
                    name=column.name,
                    low=short(low),
                    high=short(high),
                    count=far.sum(),
                    value=short(column.values[far][0]),
                    row=row_numbers[far][0],
                )
            )
    return notes


def _ids(table: Table, layout: Layout) -> tuple[str | None, list[str] | None]:
    """A column that told the first table's rows apart, or else a new one that does so here."""
    places = {key(name): j for j, name in enumerate(table.titles)}
    old = {key(name) for name in layout.names}
    found = [places[key(name)] for name in layout.ids if key(name) in places]
    if not found and key(table.titles[0]) not in old and table.cells[0].is_unique:
        found = [0]
    if not found:
        return None, None
    ids = [cell if isinstance(cell, str) else tidy(cell) for cell in table.cells[found[0]]]
    return table.titles[found[0]], ids
