"""Five-fold cross-validation of the caller's cost, to choose the strength of the L2 penalty."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from ..arrays import Array, examples, scaling, vector
from ..evaluation import folds
from .graphs import Cost
from .optimum import minimize

STRENGTHS = (1e-5, 1e-4, 1e-3, 0.01, 0.1, 1, 10, 100)


def choose_l2(cost: Cost, X: Any, Y: Any, *, strengths: Sequence[float] = STRENGTHS) -> float:
    """The strength with the lowest five-fold cost."""
    return float(vector("strengths", strengths)[validation_costs(cost, X, Y, strengths).argmin()])


def validation_costs(cost: Cost, X: Any, Y: Any, strengths: Sequence[float] = STRENGTHS) -> Array:
    """For each strength, the mean over the folds of the cost on the rows that were not fitted."""
    X, Y = examples(X, Y)
    costs = []
    for fitting, validating, standard in _standardised_folds(X, Y):
        runs = [minimize(cost, standard[fitting], Y[fitting], l2=l2) for l2 in strengths]
        costs.append([cost(run.W, run.b, standard[validating], Y[validating]) for run in runs])
    return np.mean(costs, axis=0)


def validation_predictions(
    cost: Cost, predict: Callable[..., Any], X: Any, Y: Any, *, l2: float
) -> Array:
    """Each row's `predict(W, b, X)`, from the fold that did not fit it.

    Every fold fits a class's only row, so that row has no such prediction, and gets NaN.
    """
    X, Y = examples(X, Y)
    H = np.full(Y.shape, np.nan)
    for fitting, validating, standard in _standardised_folds(X, Y):
        run = minimize(cost, standard[fitting], Y[fitting], l2=l2)
        H[validating] = predict(run.W, run.b, standard[validating])
    return H


def _standardised_folds(X: Array, Y: Array) -> Iterator[tuple[Array, Array, Array]]:
    for fitting, validating in folds(Y):
        mean, spread = scaling(X[fitting])
        yield fitting, validating, (X - mean) / spread
