"""A table's cells and the names of its columns, before anything is made of them."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import Any

import pandas as pd

from ..errors import InputError
from ..language import _
from .cells import is_number, key, tidy
from .wording import listed, nearest

MAX_BYTES = 1_000_000_000  # of a text file, or of a workbook once unpacked
MAX_COLUMNS = 5_000
MAX_CELLS = 200_000_000


@dataclass(frozen=True)
class Options:
    """What is known about a file before it is read."""

    wanted: list[str]  # names that help to find the sheet, the separator and the header
    expect_header: bool = True
    decimal: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    classes_in: str | int | None = None  # the column whose spelling matters, as in 1.0 or +1
    as_text: bool = False  # keep every cell as it is written


@dataclass(frozen=True, eq=False)
class Table:
    """The cells under the header, by column position, indexed by the file's row numbers."""

    cells: pd.DataFrame
    names: list[str]  # "" where a column has no name
    decimals: list[str | None]  # each column's decimal mark, where that is already known
    name: str
    path: Path | None = None
    separator: str | None = None
    has_header: bool = True
    notes: list[str] = field(default_factory=list)

    @cached_property
    def titles(self) -> list[str]:
        """A different name for each column."""
        counts = Counter(self.names)
        return [
            f"{name} (column {j})" if name and counts[name] > 1 else name or f"column {j}"
            for j, name in enumerate(self.names)
        ]

    def named(self, names: list[str]) -> "Table":
        """The same cells under other names."""
        if len(names) != len(self.names):
            message = _("{name} has {count:,} columns, but there are names for {given:,}.")
            raise InputError(
                message.format(name=self.name, count=len(self.names), given=len(names))
            )
        return replace(self, names=[tidy(name) for name in names])

    def positions(self, wanted: list[Any]) -> list[int]:
        """Where each column is, from its position or its name in any letter case."""
        count, exact = len(self.names), {title: j for j, title in enumerate(self.titles)}
        loose = defaultdict(list)
        for j, name in enumerate(self.names):
            loose[key(name)].append(j)
        positions = []
        for name in wanted:
            if isinstance(name, Integral) and -count <= int(name) < count:
                matches = [int(name) % count]
            else:
                matches = [exact[str(name)]] if str(name) in exact else loose[key(name)]
            if len(matches) > 1:
                message = _(
                    "Several columns are called '{name}': rename one, or give its position "
                    "({positions})."
                )
                raise InputError(message.format(name=name, positions=listed(matches)))
            if not matches:
                raise InputError(self._no_column(str(name)))
            positions += matches
        return positions

    def _no_column(self, name: str) -> str:
        lacks = _("There is no column '{name}' in {table}.").format(name=name, table=self.name)
        has = _("The columns are: {names}. A position from 0 to {last} works too.").format(
            names=listed(filter(None, self.names)), last=len(self.names) - 1
        )
        return " ".join([lacks + nearest(name, self.names), has, *self.notes])


def from_file(
    path: Path, cells: pd.DataFrame, names: list[str], header: int | None, options: Options
) -> Table:
    """The table whose `names` were found in row `header`, with a note if that is a surprise."""
    names = [_plain_name(name) for name in names] + [""] * (cells.shape[1] - len(names))
    width = cells.shape[1]
    while width > 1 and not names[width - 1] and cells[width - 1].isna().all():
        width -= 1  # so that position -1 is the last real column
    notes = []
    if header is None:
        names = [f"column {j}" for j in range(width)]
        if options.expect_header:
            notes = [_("There is no header, so the columns are numbered from 0.")]
    elif header > 0:
        line = _("The header is in row {row}; the rows above it were skipped.")
        notes = [line.format(row=header + 1)]
    elif any(map(is_number, names)) or not options.expect_header:
        notes = [_("Row 1 was read as the header.")]
    cells, decimals = cells.iloc[:, :width], [options.decimal] * width
    return Table(cells, names[:width], decimals, path.name, path, None, header is not None, notes)


def from_frame(frame: pd.DataFrame, decimal: str | None) -> Table:
    """A DataFrame's cells. Its rows are numbered from 1, and a named index counts as a column."""
    if frame.columns.empty:
        raise InputError(_("No table was found: it is empty."))
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    columns = {j: cells.to_numpy(copy=True) for j, (_name, cells) in enumerate(frame.items())}
    for j, values in columns.items():
        if values.dtype == object:  # a list in a cell cannot be compared or counted
            columns[j] = [cell if pd.api.types.is_scalar(cell) else str(cell) for cell in values]
    cells = pd.DataFrame(columns, range(1, len(frame) + 1), copy=False)
    names = [_plain_name(tidy(name)) for name in frame.columns]
    return Table(cells, names, [decimal] * len(names), _("the DataFrame"))


def _plain_name(name: str) -> str:
    """Without single quotes, and without the name that pandas gives to a column that has none."""
    return re.sub(r"^'(.*)'$|^Unnamed: \d+$", r"\1", name)
