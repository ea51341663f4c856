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
from .cells import CURRENCIES, is_blank, key, label_key, listed, nearest, read_number, tidy
from .columns import Column
from .features import Feature, build_X
from .files import Options, Table, read_table
from .numbers import read_numbers, refuse_cell
from .rows import note_rows
from .summary import short


@dataclass(frozen=True)
class Layout:
    """What a second file is expected to share with the first."""

    names: list[str]
    target: int
    has_header: bool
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
    cells = [table.cells[j] for j in table.positions([column.name for column in columns])]
    new = [
        _as_numbers(old, own, table.decimal)
        if old.kind == "numbers"
        else _as_labels(old, own, strict)
        for old, own in zip(columns, cells, strict=True)
    ]
    notes = [*table.notes, *_gap_notes(new), *_unseen_notes(new, features)]
    notes += _far_notes(columns, new, table.cells.index)
    return NewRows(build_X(features, new), table.name, table.path, *_ids(table, layout), notes)


def _second_table(source: Any, wanted: list[str], layout: Layout) -> Table:
    options = replace(layout.options, as_text=True)
    table = read_table(source, wanted, options)
    if not layout.has_header and not table.has_header:
        untargeted = layout.names[: layout.target] + layout.names[layout.target + 1 :]
        table = table.named(untargeted if len(table.names) == len(untargeted) else layout.names)
    if table.path is None:
        return table
    filled = table.cells.notna().any(axis=1).to_numpy()
    if len(table.names) == 1:  # an empty line between values is then a gap
        filled = np.logical_or.accumulate(filled[::-1])[::-1]
    skipped = note_rows(table.cells)
    cells = table.cells[filled & ~table.cells.index.isin(skipped)]
    notes = [_("Rows left out as notes: {rows}").format(rows=listed(skipped))] if skipped else []
    return replace(table, cells=cells, notes=table.notes + notes)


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
                message = _("New row {row} needs one value for '{name}'. Its columns are: {names}.")
                raise InputError(message.format(row=number, name=column.name, names=listed(row)))
    cells = pd.DataFrame(lines, range(1, len(rows) + 1), dtype=object)
    return Table(cells, [column.name for column in columns], _("the new rows"))


def _as_numbers(old: Column, cells: pd.Series, file_mark: str | None) -> Column:
    decimal = old.decimal or file_mark or _likelier_mark(old, cells)
    values, unit, _mark = read_numbers(old.name, cells, decimal, usual_unit=old.unit)
    if unit not in {"", old.unit} | (set() if old.unit else CURRENCIES):
        problem = _("It is not in the table's own units.")
        refuse_cell(old.name, cells, np.array([unit in tidy(cell) for cell in cells]), problem)
    return replace(old, values=values)


def _likelier_mark(old: Column, cells: pd.Series) -> str:
    """2,400 is 2400 or 2.4: take the reading that is nearer in size to the column's own values."""
    usual = np.nanmean(np.abs(old.values)) or 1.0

    def distance(mark: str) -> float:
        sizes = np.abs([read_number(cell, mark)[0] for cell in cells[:1000]])
        return float(np.abs(np.log(sizes[sizes > 0] / usual)).sum())

    return min(".,", key=distance)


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
        problem = _("It is not one of {labels}.").format(labels=listed(old.labels))
        refuse_cell(old.name, cells, unseen, problem + nearest(labels[len(old.labels)], old.labels))
    return replace(old, values=values, labels=labels)


def _gap_notes(columns: list[Column]) -> list[str]:
    notes = []
    for numeric, line in [
        (True, _("Gaps in numbers, each given a stand-in: {counts}")),
        (False, _("Gaps in text: {counts}")),
    ]:
        own = [c for c in columns if c.gaps and (c.kind == "numbers") == numeric]
        counts = [f"{c.name} ({c.gaps:,})" for c in sorted(own, key=lambda c: -c.gaps)]
        notes += [line.format(counts=listed(counts, 20))] if counts else []
    return notes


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
    """A note for each column with a value that is further outside its range than the range is wide."""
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
