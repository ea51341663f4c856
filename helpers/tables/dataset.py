"""A table that is ready for a model, with an account of how it was read."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Array
from ..errors import InputError
from ..language import _, ngettext
from ..printing import wrapped
from .columns import Column
from .features import Feature, build_X, features_of_rows
from .new_rows import Layout, NewRows, read_new_rows
from .summary import describe_columns, describe_target


@dataclass(frozen=True, repr=False, eq=False)
class Dataset:
    """X in the file's own units, and Y as a column or one-hot. `classes[k]` names class k."""

    X: Array
    Y: Array
    features: list[Feature]
    classes: list[Any] | None
    target: str
    task: str
    name: str
    path: Path | None
    columns: list[Column]  # what X was made from, gaps and all
    layout: Layout
    remarks: list[str]  # on what was skipped, left out or doubtful

    @property
    def feature_names(self) -> list[str]:
        return [feature.name for feature in self.features]

    @property
    def notes(self) -> list[str]:
        """The lines of the summary."""
        rows, count = self.X.shape
        size = ngettext(
            "{name}: {rows:,} rows and {count:,} feature",
            "{name}: {rows:,} rows and {count:,} features",
            count,
        )
        return [
            size.format(name=self.name, rows=rows, count=count),
            describe_target(self.target, self.Y, self.classes),
            *describe_columns(self.columns, self.features),
            *self.remarks,
        ]

    def __repr__(self) -> str:
        return wrapped(*self.notes)

    def rows(self, numbers: Any) -> list[dict[str, Any]]:
        """The given rows of X, back in the file's own terms. A gap is None."""
        return [
            {column.name: column.cell(row) for column in self.columns}
            for row in self._row_numbers(numbers)
        ]

    def learned_from(self, row_numbers: Any) -> "Dataset":
        """The same rows, with stand-ins and indicators learned from the given ones alone."""
        rows = self._row_numbers(row_numbers)
        if not len(rows) or not (features := features_of_rows(self.columns, rows)):
            raise InputError(_("No feature varies in these rows, so there is nothing to learn."))
        return replace(self, X=build_X(features, self.columns), features=features)

    def read_new(self, rows: Any) -> NewRows:
        """X, ids and notes for a second file, a DataFrame, a dict or a list of dicts."""
        return read_new_rows(rows, self.columns, self.features, self.layout, strict=False)

    def encode(self, rows: Any) -> Array:
        """X for new rows. In a dict, a label that the table lacks is refused as a likely typo."""
        typed = not isinstance(rows, pd.DataFrame | str | Path)
        return read_new_rows(rows, self.columns, self.features, self.layout, strict=typed).X

    def _row_numbers(self, numbers: Any) -> Array:
        try:
            return np.arange(len(self.X))[numbers].ravel()
        except IndexError:
            raise InputError(
                _("Row numbers must be whole numbers from 0 to {last:,}.").format(
                    last=len(self.X) - 1
                )
            ) from None
