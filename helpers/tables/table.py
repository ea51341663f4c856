"""A table's cells and the names of its columns, before anything is made of them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import Any

import pandas as pd

from ..errors import InputError
from ..language import _
from .cells import key, listed, nearest, tidy


@dataclass(frozen=True, eq=False)
class Table:
    """The cells under the header, by column position, indexed by the file's row numbers."""

    cells: pd.DataFrame
    names: list[str]  # "" where a column has no name
    name: str
    path: Path | None = None
    has_header: bool = True
    decimal: str | None = None  # None unless the caller or the file's format settles it
    notes: list[str] = field(default_factory=list)

    @cached_property
    def titles(self) -> list[str]:
        """A different name for each column."""
        counts = Counter(self.names)
        return [
            name
            if name and counts[name] == 1
            else f"{name} (column {j})"
            if name
            else f"column {j}"
            for j, name in enumerate(self.names)
        ]

    def named(self, names: list[str]) -> "Table":
        """The same cells under other names."""
        if len(names) != len(self.names):
            raise InputError(
                _("{name} has {count:,} columns, but there are names for {given:,}.").format(
                    name=self.name, count=len(self.names), given=len(names)
                )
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
                    "Several columns are called '{name}': rename one, or give its position ({positions})."
                )
                raise InputError(message.format(name=name, positions=listed(matches)))
            if not matches:
                raise InputError(self._no_column(str(name)))
            positions += matches
        return positions

    def _no_column(self, name: str) -> str:
        lacks = _("There is no column '{name}' in {table}.").format(name=name, table=self.name)
        has = _("The columns are: {names} (positions 0 to {last}).").format(
            names=listed(filter(None, self.names)), last=len(self.names) - 1
        )
        return " ".join([lacks + nearest(name, self.names), has, *self.notes])


def from_frame(frame: pd.DataFrame, decimal: str | None) -> Table:
    """A DataFrame's cells. Its rows are numbered from 1, and a named index counts as a column."""
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    columns = [cells.to_numpy() for _name, cells in frame.items()]
    cells = pd.DataFrame(dict(enumerate(columns)), range(1, len(frame) + 1), copy=False)
    names = [tidy(name) for name in frame.columns]
    return Table(cells.infer_objects(), names, _("the DataFrame"), decimal=decimal)
