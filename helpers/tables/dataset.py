"""A table that is ready for a model, with an account of how it was read."""

import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Array
from .cells import CURRENCIES, TableError, key, read_numbers
from .columns import listed
from .files import nearest


@dataclass(frozen=True)
class Feature:
    """A column of the file. Categories give an indicator for each label but the first."""

    name: str
    labels: list[str] | None
    unit: str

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
    decimal: str

    def __repr__(self) -> str:
        wrapper = textwrap.TextWrapper(96, subsequent_indent="    ", break_on_hyphens=False)
        return "\n".join(map(wrapper.fill, self.notes))

    def rows(self, numbers: Iterable[int]) -> list[dict[str, Any]]:
        """The given rows of X, back in the file's own terms."""
        rows = []
        for number in numbers:
            row: dict[str, Any] = {}
            values = iter(self.X[number].tolist())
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
        rows = [rows] if isinstance(rows, Mapping) else list(rows)
        if not rows or not all(isinstance(row, Mapping) for row in rows):
            raise TableError(f"rows must be a list of dicts like {self.rows([0])[0]}.")
        parts = [
            feature.columns(np.array([self._read(feature, *row) for row in enumerate(rows, 1)]))
            for feature in self.features
        ]
        return np.hstack(parts).astype(float)

    def _read(self, feature: Feature, number: int, row: Mapping[Any, Any]) -> float:
        where = f"New row {number}, column '{feature.name}'"
        cell = row[feature.name] if feature.name in row else _ignoring_case(row, feature.name)
        if cell is None:
            spare = [str(name) for name in row if name not in [f.name for f in self.features]]
            hint = nearest(feature.name, spare).replace("Did you mean", "Is it misspelt as")
            raise TableError(f"{where}: no value was given.{hint}")
        if feature.labels is not None:
            keys = [key(label) for label in feature.labels]
            if key(cell) not in keys:
                raise TableError(f"{where}: '{cell}' is not one of {listed(feature.labels)}.")
            return keys.index(key(cell))
        (value,), unit = read_numbers(feature.name, pd.Series([cell], [number]), self.decimal)
        if np.isnan(value) or unit not in {"", feature.unit} | (
            set() if feature.unit else CURRENCIES
        ):
            raise TableError(f"{where}: '{cell}' is not a number in the file's own units.")
        return float(value)


def _ignoring_case(row: Mapping[Any, Any], name: str) -> Any:
    return next((cell for given, cell in row.items() if key(given) == key(name)), None)
