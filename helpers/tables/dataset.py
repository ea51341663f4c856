"""A table that is ready for a model, with an account of how it was read."""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Array
from .cells import CURRENCIES, TableError, key, read_numbers
from .columns import listed


@dataclass(frozen=True)
class Feature:
    """A column of the file. Categories give an indicator for each label but the first."""

    name: str
    labels: list[str] | None
    unit: str
    decimal: str | None

    @property
    def column_names(self) -> list[str]:
        if self.labels is None:
            return [self.name]
        return [f"{self.name} = {label}" for label in self.labels[1:]]

    def columns(self, values: Array) -> Array:
        """Its part of X, from numbers or from places in `labels`."""
        if self.labels is None:
            return values[:, None]
        return values[:, None] == np.arange(1, len(self.labels))


@dataclass(frozen=True, repr=False, eq=False)
class Dataset:
    """X in the file's own units, and Y as a column or one-hot. `classes[k]` names class k."""

    X: Array
    Y: Array
    feature_names: list[str]
    classes: list[Any] | None
    target: str
    notes: list[str]
    features: list[Feature]

    def __repr__(self) -> str:
        wrapper = textwrap.TextWrapper(96, subsequent_indent="    ", break_on_hyphens=False)
        return "\n".join(map(wrapper.fill, self.notes))

    def rows(self, numbers: Any) -> list[dict[str, Any]]:
        """The given rows of X, back in the file's own terms."""
        rows = []
        for encoded in np.atleast_2d(self.X[numbers]).tolist():
            row: dict[str, Any] = {}
            values = iter(encoded)
            for feature in self.features:
                own = [next(values) for _ in feature.column_names]
                row[feature.name] = (
                    feature.labels[np.argmax([0, *own])] if feature.labels else own[0]
                )
            rows.append(row)
        return rows

    def encode(self, rows: Any) -> Array:
        """X for new rows: a {column: value} dict, a list of them, or a DataFrame."""
        rows = rows.to_dict("records") if isinstance(rows, pd.DataFrame) else rows
        rows = list(rows) if np.iterable(rows) and not isinstance(rows, Mapping) else [rows]
        if not rows or not all(isinstance(row, Mapping) for row in rows):
            raise TableError(f"rows must be a list of dicts like {self.rows(0)[0]}.")
        parts = [feature.columns(_read(feature, rows)) for feature in self.features]
        return np.hstack(parts).astype(float)


def _read(feature: Feature, rows: list[Mapping[Any, Any]]) -> Array:
    """One feature's numbers, or places among its labels, from every new row."""
    cells = [_cell(feature.name, number, row) for number, row in enumerate(rows, 1)]
    if feature.labels is not None:
        places = {key(label): place for place, label in enumerate(feature.labels)}
        values = np.array([places.get(key(cell), np.nan) for cell in cells])
        wanted = f"one of {listed(feature.labels)}"
    else:
        column = pd.Series(cells, range(1, len(cells) + 1))
        values, unit, _ = read_numbers(feature.name, column, feature.decimal)
        if unit not in {"", feature.unit} | (set() if feature.unit else CURRENCIES):
            values = np.full(len(cells), np.nan)
        wanted = "a number in the file's own units"
    if np.isnan(values).any():
        at = np.isnan(values).argmax()
        raise TableError(
            f"New row {at + 1}, column '{feature.name}': '{cells[at]}' is not {wanted}."
        )
    return values


def _cell(name: str, number: int, row: Mapping[Any, Any]) -> Any:
    given = name if name in row else next((n for n in row if key(n) == key(name)), None)
    if given is None or row[given] is None or np.ndim(row[given]):
        raise TableError(
            f"New row {number} needs one value for '{name}'. Its columns are: {listed(row)}."
        )
    return row[given]
