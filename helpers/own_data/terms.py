"""Squares and products of the file's columns, as extra features."""

from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from ..arrays import Array
from ..errors import InputError
from ..language import _
from ..tables import Dataset
from ..tables.cells import key
from ..tables.wording import as_list, listed, nearest

Pair = tuple[str, str]  # two of the file's columns; a square names the same one twice
MOST_TERMS = 500


@dataclass(frozen=True)
class Term:
    """The product of two columns of X, each less its centre."""

    name: str
    places: list[int]
    centres: list[float]

    def values(self, X: Array) -> Array:
        return (X[:, self.places] - self.centres).prod(axis=1)


def requested_pairs(table: Dataset, squares: Any, products: Any) -> list[Pair]:
    """The settings as pairs of column names, each pair once."""
    products = as_list(products)
    if products and all(isinstance(name, str) for name in products):
        products = [products]
    pairs: dict[frozenset[str], Pair] = {}
    for pair in [*([name, name] for name in as_list(squares)), *map(as_list, products)]:
        if len(pair) != 2:
            raise InputError(_('products must be pairs of names, such as [("bmi", "smoker")].'))
        first, second = (_column_named(table, name) for name in pair)
        left, right = _places(table, first), _places(table, second)
        if first == second and table.features[left[0]].kind != "number":
            raise InputError(
                _("'{column}' holds labels, which have no square.").format(column=first)
            )
        if len(left) * len(right) > MOST_TERMS:
            raise InputError(
                _("'{first}' × '{second}' would add over {most} features.").format(
                    first=first, second=second, most=MOST_TERMS
                )
            )
        pairs.setdefault(frozenset([first, second]), (first, second))
    return list(pairs.values())


def terms_for(table: Dataset, rows: Array, pairs: list[Pair]) -> list[Term]:
    """A term for each pair of numbers, or for each label of a text column, centred on `rows`."""
    terms = []
    for first, second in pairs:
        for i, j in product(_places(table, first), _places(table, second)):
            centres = [_centre(table.X[rows, place]) for place in (i, j)]
            left, right = map(_factor, (table.feature_names[i], table.feature_names[j]), centres)
            terms.append(Term(f"{left}²" if i == j else f"{left} × {right}", [i, j], centres))
    return terms


def with_terms(X: Array, terms: list[Term]) -> Array:
    """X, followed by a column for each term."""
    return np.column_stack([X, *(term.values(X) for term in terms)])


def round_step(values: Array) -> float:
    """A power of ten near the spread of `values`: a change that the table often shows."""
    return 1.0 if _is_indicator(values) else 10 ** np.floor(np.log10(2 * values.std() or 1))


def _centre(values: Array) -> float:
    """A round number near the mean. Without it, a square is almost a copy of its column."""
    step = round_step(values)
    return 0.0 if _is_indicator(values) else float(np.round(values.mean() / step) * step)


def _is_indicator(values: Array) -> bool:
    return bool(np.isin(values, (0, 1)).all())


def _factor(name: str, centre: float) -> str:
    if centre == 0:
        return name if name.isidentifier() else f"({name})"
    return f"({name} {'-' if centre > 0 else '+'} {abs(centre):,.10g})"


def _column_named(table: Dataset, name: Any) -> str:
    columns = {key(feature.column): feature.column for feature in table.features}
    if key(name) not in columns:
        message = _("squares and products must name features, and '{name}' is not one of {known}.")
        known = list(columns.values())
        raise InputError(message.format(name=name, known=listed(known)) + nearest(name, known))
    return columns[key(name)]


def _places(table: Dataset, column: str) -> list[int]:
    """Where a column's number is in X, or else where its labels are."""
    own = [i for i, feature in enumerate(table.features) if feature.column == column]
    return [i for i in own if table.features[i].kind == "number"] or own
