"""Five-fold cross-validation of the caller's cost, to choose the strength of the L2 penalty."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from ..arrays import Array, examples, holds_classes, numbers, require_function, scaling
from ..errors import InputError
from ..evaluation import folds
from ..language import _
from .bowl import make_bowl
from .checks import cost_at, require_repeatable
from .compass import Compass, make_compass
from .graphs import Cost, Graph, fresh_code, gradient_graph
from .optimum import penalty_strength
from .run import BOTTOMLESS, NEGATIVE, progress_line
from .search import one_numpy_thread, search

STRENGTHS = (1e-5, 1e-4, 1e-3, 0.01, 0.1, 1, 10, 100)


def choose_l2(cost: Cost, X: Any, Y: Any, *, strengths: Sequence[float] = STRENGTHS) -> float:
    """The strength with the lowest five-fold cost. X is raw: each fold standardises it."""
    costs = validation_costs(cost, X, Y, strengths)
    if not np.isfinite(costs).any():
        raise InputError(
            _("cost is not finite on the validation rows: compute it from the logits.")
        )
    return float(np.ravel(strengths)[np.nanargmin(costs)])


@fresh_code()
@one_numpy_thread
def validation_costs(cost: Cost, X: Any, Y: Any, strengths: Sequence[float] = STRENGTHS) -> Array:
    """For each strength, the mean over the folds of the cost on the rows that were not fitted."""
    X, Y = examples(X, Y)
    strengths = [penalty_strength(l2) for l2 in numbers("strengths", strengths).ravel()]
    costs = [
        [cost_at(cost, *fits[l2], X_held, Y[held]) for l2 in strengths]
        for held, X_held, fits in _fit_folds(cost, X, Y, strengths, aim=1e-5)
    ]
    return np.mean(costs, axis=0)


@fresh_code()
@one_numpy_thread
def validation_predictions(
    cost: Cost, predict: Callable[..., Any], X: Any, Y: Any, *, l2: float
) -> Array:
    """Each row's `predict(W, b, X)`, from the fold that did not fit it.

    Every fold fits a class's only row, so that row has no such prediction, and gets NaN.
    """
    require_function("predict", predict)
    X, Y = examples(X, Y)
    l2, H = penalty_strength(l2), np.full(Y.shape, np.nan)
    for held, X_held, fits in _fit_folds(cost, X, Y, [l2], aim=1e-9):
        predicted = np.asarray(predict(*fits[l2], X_held))
        if predicted.size != H[held].size:
            message = _("predict must return shape {due}, like Y, not {shape}.")
            raise InputError(message.format(due=H[held].shape, shape=predicted.shape))
        H[held] = predicted.reshape(len(held), -1)
    return H


def _fit_folds(
    cost: Cost, X: Array, Y: Array, strengths: Sequence[float], aim: float
) -> Iterator[tuple[Array, Array, dict[float, tuple[Array, Array]]]]:
    """For each fold: its held-out row numbers, their standardised X, and each strength's (W, b)."""
    graphs: dict[int, Graph] = {}  # one for each number of rows
    with progress_line() as show:
        for fitting, held in folds(Y):
            mean, spread = scaling(X[fitting])
            X_fit, Y_fit = (X[fitting] - mean) / spread, Y[fitting]
            if len(fitting) not in graphs:
                graphs[len(fitting)] = gradient_graph(cost, X_fit, Y_fit)
                require_repeatable(cost, X_fit, Y_fit)
            fits = _fit_strengths(graphs[len(fitting)], X_fit, Y_fit, strengths, aim, show)
            yield held, (X[held] - mean) / spread, fits


@np.errstate(all="ignore")
def _fit_strengths(
    graph: Graph,
    X: Array,
    Y: Array,
    strengths: Sequence[float],
    aim: float,
    show: Callable[[str], None],
) -> dict[float, tuple[Array, Array]]:
    """Fit from the strongest penalty to the weakest, starting each fit where the last ended."""
    bowl = make_bowl(graph, X, Y, np.ones(X.shape[1]))
    compass_for, classes = _compasses(X), holds_classes(Y)
    position, fits, first_cost = bowl.start, {}, None
    for l2 in sorted(set(strengths), reverse=True):
        measure = partial(bowl.measure, l2)
        here = measure(position)
        first_cost = first_cost or here.cost
        # Cross-entropy flattens as it falls, because rows that are surely right stop bending it.
        flatter = here.cost / first_cost if classes and 0 < here.cost < first_cost else 1
        end = search(measure, compass_for(flatter * bowl.bend, l2), here, show, aim)[0]
        if end.cost < BOTTOMLESS:
            raise InputError(_("cost falls without limit on these data.") + " " + _(NEGATIVE))
        position = end.position
        fits[l2] = position[:-1].astype(X.dtype), position[-1].astype(X.dtype)
    return fits


def _compasses(X: Array) -> Callable[[float, float], Compass]:
    """One decomposition of a standardised X gives the compass for any bend and penalty."""
    n, d = X.shape
    if d > n:
        spreads, rows = np.linalg.svd(X / n**0.5, full_matrices=False)[1:]
        variances, axes = spreads**2, rows.T
    else:
        variances, axes = np.linalg.eigh(X.T @ X / n)
    variances = np.maximum(variances, 1000 * np.finfo(X.dtype).eps)[:, None]

    def compass_for(bend: float, l2: float) -> Compass:
        stiffness = bend * variances + l2
        return make_compass(np.zeros(d), bend, lambda dW: axes @ (axes.T @ dW / stiffness))

    return compass_for
