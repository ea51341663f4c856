"""How the columns of a file become the columns of X."""

from dataclasses import dataclass
from statistics import mode

import numpy as np

from ..arrays import Array
from ..errors import InputError
from ..language import _
from .columns import Column
from .table import MAX_CELLS
from .wording import refuse_above

MAX_INDICATORS = 1_000


@dataclass(frozen=True)
class Feature:
    """A column of X, made from the file's `column`.

    A "number" is the column itself, with `stand_in` in its gaps. A "gap" is 1 where the column is
    empty. A "label" is 1 where the column says `label`; all of a column's are 0 for `reference`.
    """

    name: str
    column: str
    kind: str
    label: str | None = None
    reference: str | None = None
    stand_in: float | None = None


def features_of_file(columns: list[Column], training: Array) -> list[Feature]:
    """An indicator for every gap and every label but the first; stand-ins from `training` rows."""
    features = []
    for column in columns:
        if column.kind == "labels":
            labels = list(column.label_counts())
            # In a column of "Yes" and blanks, it is "Yes" that deserves the indicator.
            yes_or_blank = len(labels) == 2 and column.gaps > 0
            features += _indicators(column, labels, labels[-1] if yes_or_blank else labels[0])
        else:
            features += _number_and_gap(column.among(training), column.gaps > 0)
    return features


def features_of_rows(columns: list[Column], rows: Array) -> list[Feature]:
    """Features learned from these rows alone. The commonest label is the reference."""
    features = []
    for column in (column.among(rows) for column in columns):
        if column.kind == "labels":
            counts = column.label_counts()
            features += _indicators(column, list(counts), max(counts, key=counts.__getitem__))
        else:
            features += _number_and_gap(column, column.gaps > 0)
    return features


def _indicators(column: Column, labels: list[str], reference: str) -> list[Feature]:
    return [
        Feature(f"{column.name} = {label}", column.name, "label", label, reference)
        for label in labels
        if label != reference
    ]


def _number_and_gap(column: Column, has_gaps: bool) -> list[Feature]:
    features = []
    if column.kind == "numbers":
        known = column.values[~np.isnan(column.values)]
        median = float(np.median(known)) if len(known) else 0.0
        features.append(Feature(column.name, column.name, "number", stand_in=median))
    if has_gaps:
        name = _("{column} is missing").format(column=column.name)
        features.append(Feature(name, column.name, "gap"))
    return features


def build_X(features: list[Feature], columns: list[Column]) -> Array:
    """A finite number for every row and feature."""
    by_name = {column.name: column for column in columns}
    shape = len(columns[0].values), len(features)
    _refuse_too_many(features, shape[0])
    X = np.empty(shape, order="F")
    for j, feature in enumerate(features):
        column = by_name[feature.column]
        gaps = np.isnan(column.values)
        if feature.kind == "number":
            X[:, j] = np.where(gaps, feature.stand_in or 0.0, column.values)
        elif feature.kind == "gap" or feature.label == column.gap_label:
            X[:, j] = gaps
        else:
            X[:, j] = column.values == column.labels.index(str(feature.label))
    return X


def _refuse_too_many(features: list[Feature], rows: int) -> None:
    sources = [feature.column for feature in features if feature.kind == "label"]
    if len(sources) > MAX_INDICATORS:
        raise InputError(
            _(
                "The text columns would give {count:,} indicators, most of them from '{column}', "
                "but the limit is {limit:,} indicators: choose fewer features."
            ).format(count=len(sources), column=mode(sources), limit=MAX_INDICATORS)
        )
    refuse_above(MAX_CELLS, rows * len(features), _("cells"))
