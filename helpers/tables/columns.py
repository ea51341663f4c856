"""A column of the file, as numbers or as labels."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from ..arrays import Array
from ..language import _
from .cells import is_blank, label_key, tidy
from .numbers import missing_codes, numeric_share, read_numbers


@dataclass(frozen=True, eq=False)
class Column:
    """Its `values` are numbers, or places in `labels`. NaN is a gap."""

    name: str
    kind: str  # "numbers", "labels", or "free text", of which only the gaps are used
    values: Array
    labels: list[str] = field(default_factory=list)
    gap_label: str = ""
    unit: str = ""
    decimal: str | None = None
    gap_codes: list[float] = field(default_factory=list)  # such as -999

    @property
    def gaps(self) -> int:
        return int(np.isnan(self.values).sum())

    def among(self, rows: Array) -> "Column":
        return replace(self, values=self.values[rows])

    def with_gaps_for(self, codes: list[float]) -> "Column":
        if not codes:
            return self
        values = np.where(np.isin(self.values, codes), np.nan, self.values)
        return replace(self, values=values, gap_codes=codes)

    def extremes(self) -> tuple[float, float]:
        return float(np.nanmin(self.values)), float(np.nanmax(self.values))

    def label_counts(self) -> dict[str, int]:
        """The rows of each label that occurs, in order, with the gaps last."""
        counts = np.bincount(np.nan_to_num(self.values, nan=len(self.labels)).astype(int))
        labels = [*self.labels, self.gap_label]
        return {labels[k]: int(counts[k]) for k in np.flatnonzero(counts)}

    def cell(self, row: int) -> float | str | None:
        value = float(self.values[row])
        if np.isnan(value):
            return None
        return value if self.kind == "numbers" else self.labels[int(value)]


def read_column(name: str, cells: pd.Series, decimal: str | None, codes: bool = True) -> Column:
    """Numbers if half the filled cells are, or else labels. With `codes`, -999 is a gap."""
    if numeric_share(cells) < 0.5:
        return read_labels(name, cells)
    values, unit, decimal = read_numbers(name, cells, decimal)
    column = Column(name, "numbers", values, unit=unit, decimal=decimal)
    return column.with_gaps_for(missing_codes(values) if codes else [])


def read_labels(name: str, cells: pd.Series) -> Column:
    """Cells that differ only in case or spacing are one label, spelt in its commonest way."""
    codes, distinct = pd.factorize(cells, use_na_sentinel=False)
    texts = [tidy(cell) for cell in distinct]
    commonest = [texts[k] for k in np.argsort(-np.bincount(codes), kind="stable")]
    words = [text for text in commonest if not is_blank(text)]
    # Beside EU and AS, NA is one more two-letter code.
    if words and all(len(w) == 2 and w.isalpha() and w.isupper() for w in words):
        words += ["NA"] * ("NA" in texts)
    keys = {word: label_key(word) for word in words}
    spellings = {keys[word]: word for word in reversed(words)}
    places = {label: place for place, label in enumerate(sorted(spellings))}
    values = np.array([places[keys[text]] if text in keys else np.nan for text in texts], float)
    gap_label = next((text for text in commonest if text not in keys), "") or _("(blank)")
    return Column(name, "labels", values[codes], [spellings[label] for label in places], gap_label)
