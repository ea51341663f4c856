"""Each weight with a 95% interval.

The penalty pulls weights towards 0 and steadies them, so an interval around a penalised weight
is too narrow and in the wrong place. These intervals are those of the fit without a penalty,
stretched where need be to hold the model's own weight.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit, stdtrit

from ..arrays import Array, class_numbers
from ..evaluation.scores import Z_95, per_class
from .model import Fit
from .terms import round_step, with_terms

FEWEST_ROWS = 5
NEWTON_STEPS = 12
OVERLAP = 0.99  # the share of a column that the others explain, from which it is uncertain


@dataclass(frozen=True)
class Weight:
    """What one unit of a feature adds to the target, to its log, or to the log odds of `label`."""

    feature: str
    label: Any
    value: float
    low: float
    high: float
    size: float  # for one standard deviation, so that features can be compared
    step: float
    overlaps: bool
    few_rows: bool  # all but a few rows have one value of this feature

    @property
    def uncertain(self) -> bool:
        return self.overlaps or self.few_rows or self.low <= 0 <= self.high


def reference_class(fit: Fit) -> int:
    """The class that odds are against: the first of two, or else the commonest."""
    return 0 if fit.Y.shape[1] == 1 else int(fit.Y.sum(axis=0).argmax())


def weights_of(fit: Fit) -> tuple[list[Weight], dict[Any, float]]:
    """The weights in the file's units, and the bias for each class but the reference."""
    table, raw = fit.table, with_terms(fit.table.X[fit.rows], fit.terms)
    names = [*table.feature_names, *(term.name for term in fit.terms)]
    X = np.column_stack([fit.standardised(table.X[fit.rows]), np.ones(len(raw))])
    parameters = np.vstack([fit.run.W, fit.run.b])
    if table.classes is None:
        fits = {None: _regression(X, fit.recipe.targets(fit.Y)[:, 0], parameters[:, 0])}
    else:
        if fit.Y.shape[1] == 1:
            parameters = np.hstack([np.zeros_like(parameters), parameters])
        reference, actual, fits = reference_class(fit), class_numbers(fit.Y), {}
        for k in np.delete(range(per_class(fit.Y).shape[1]), reference):
            # Between any two classes, softmax is a logistic regression on their rows.
            rows, w = np.isin(actual, (k, reference)), parameters[:, k] - parameters[:, reference]
            fits[table.classes[k]] = _logistic(X[rows], actual[rows] == k, w)

    inverse, unknown = _inverse(X)
    overlaps = unknown | (inverse.diagonal() * len(X) > 1 / (1 - OVERLAP))
    few_rows = (raw != np.median(raw, axis=0)).sum(axis=0) < FEWEST_ROWS
    steps, weights = [round_step(column) for column in raw.T], []
    biases: dict[Any, float] = {}
    for label, (w, centre, margin) in fits.items():
        ends = np.column_stack([w, np.minimum(w, centre - margin), np.maximum(w, centre + margin)])
        for j in np.flatnonzero(np.ptp(raw, axis=0)):
            value, low, high = ends[j] / fit.spread[j]
            doubts = overlaps[j], few_rows[j]
            weights.append(Weight(names[j], label, value, low, high, abs(w[j]), steps[j], *doubts))
        biases[label] = w[-1] - w[:-1] @ (fit.mean / fit.spread)
    return weights, biases


def _regression(X: Array, y: Array, w: Array) -> tuple[Array, Array, Array]:
    inverse, unknown = _inverse(X)
    pulls = X @ inverse  # how far each row's target moves each weight
    centre, spare_rows = y @ pulls, len(X) - round((pulls * X).sum())
    if spare_rows < 1:
        return w, w, np.full(len(w), np.inf)
    squares = (y - X @ centre) ** 2 * len(X) / spare_rows
    # The first assumes that the noise is the same in every row, and the second does not.
    variance = np.maximum(squares.mean() * inverse.diagonal(), squares @ pulls**2)
    variance = np.maximum(variance, 1e-14 * y.var())  # in an exact fit, the rest is rounding
    return w, centre, np.where(unknown, np.inf, stdtrit(spare_rows, 0.975) * np.sqrt(variance))


def _logistic(X: Array, y: Array, w: Array) -> tuple[Array, Array, Array]:
    """Newton's method from w. A weight that separates rows never settles, and its margin grows."""
    centre = w
    for _step in range(NEWTON_STEPS):
        p = expit(X @ centre)
        inverse, unknown = _inverse(X * np.sqrt(p * (1 - p))[:, None])
        margin = np.where(unknown, np.inf, Z_95 * np.sqrt(inverse.diagonal()))
        change = inverse @ (X.T @ (y - p))
        centre = centre + change
        if (abs(change) < 0.001 * margin).all():
            break
    return w, centre, margin


def _inverse(X: Array) -> tuple[Array, Array]:
    """The inverse of X.T @ X where it has one, and which columns' weights it leaves open."""
    sizes, directions = np.linalg.svd(X, full_matrices=False)[1:]
    kept = sizes > 1e-7 * sizes[0]
    sizes, directions = sizes[kept], directions[kept]
    return (directions.T / sizes**2) @ directions, (directions**2).sum(axis=0) < 1 - 1e-6
