"""Five-fold cross-validation of the caller's cost, to choose the strength of the L2 penalty."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import tensorflow as tf

from ..arrays import Array, examples, holds_classes, numbers, require_function, scaling
from ..errors import InputError
from ..evaluation import folds
from ..language import _
from .checks import cost_at, require_repeatable
from .graphs import Cost, Graph, cost_and_gradients, fresh_code, trace
from .optimum import penalty_strength
from .run import NEGATIVE, progress_line
from .search import bottomless, one_numpy_thread, penalised, search, starting_point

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
    aim = 1e-4 if holds_classes(Y) else 1e-7  # squared error gets there in one step
    costs = [
        [cost_at(cost, W, b, X_held, Y[held]) for W, b in fits]
        for held, X_held, fits in _fit_folds(cost, X, Y, strengths, aim)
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
        predicted = np.asarray(predict(*fits[0], X_held))
        if predicted.size != H[held].size:
            message = _("predict must return shape {due}, like Y, not {shape}.")
            raise InputError(message.format(due=H[held].shape, shape=predicted.shape))
        H[held] = predicted.reshape(len(held), -1)
    return H


def _fit_folds(
    cost: Cost, X: Array, Y: Array, strengths: Sequence[float], aim: float
) -> list[tuple[Array, Array, list[tuple[Array, Array]]]]:
    """For each fold: its held-out row numbers, their standardised X, and each strength's (W, b)."""
    tables, held_out = [], []
    for fitting, held in folds(Y):
        mean, spread = scaling(rows := X[fitting])
        tables.append((tf.constant((rows - mean) / spread), tf.constant(Y[fitting])))
        held_out.append((held, (X[held] - mean) / spread))
    Ws = np.zeros((len(tables), X.shape[1], Y.shape[1]), X.dtype)
    graph = trace(partial(_mean_cost, cost, tables), Ws, Ws[:, 0])
    require_repeatable(cost, *tables[0])
    ends = _fit_strengths(graph, [np.asarray(table[0]) for table in tables], Y, strengths, aim)
    return [
        (held, X_held, [(ends[l2][k, :-1], ends[l2][k, -1]) for l2 in strengths])
        for k, (held, X_held) in enumerate(held_out)
    ]


def _mean_cost(cost: Cost, tables: list[Any], Ws: Any, bs: Any) -> Any:
    """The folds' mean cost, and its gradients. They share no weights, so one search fits all."""
    each = zip(tf.unstack(Ws), tf.unstack(bs), tables, strict=True)
    results = [cost_and_gradients(cost, W, b, *table) for W, b, table in each]
    values, dWs, dbs = zip(*results, strict=True)
    return [part / len(tables) for part in (tf.add_n(values), tf.stack(dWs), tf.stack(dbs))]


@np.errstate(all="ignore")
def _fit_strengths(
    graph: Graph, Xs: list[Array], Y: Array, strengths: Sequence[float], aim: float
) -> dict[float, Array]:
    """Fit from the strongest penalty to the weakest, starting each fit where the last ended."""
    position, bend = starting_point(graph, (len(Xs), Xs[0].shape[1] + 1, Y.shape[1]))
    variances, directions = _directions(Xs)
    is_weight = np.arange(variances.shape[1]) < variances.shape[1] - 1
    costs, classes, ends = [penalised(graph, 0, position)[0]], holds_classes(Y), {}
    with progress_line() as show:
        for l2 in sorted(set(strengths), reverse=True):
            # Cross-entropy flattens as it falls: rows that are surely right stop bending it.
            flatter = costs[-1] / costs[0] if classes and 0 < costs[-1] < costs[0] else 1
            stiffness = flatter * bend * variances + l2 / len(Xs) * is_weight
            measure = partial(penalised, graph, l2 / len(Xs))
            axes = directions / np.sqrt(stiffness)[:, None]
            position, more = search(measure, axes, position, show, aim)
            costs += more
            if costs[-1] < 0 and bottomless(measure, position):
                raise InputError(_("cost falls without limit on these data.") + " " + _(NEGATIVE))
            ends[l2] = position.astype(Y.dtype)
    return ends


def _directions(Xs: list[Array]) -> tuple[Array, Array]:
    """For each standardised X, the variances and uncorrelated directions, with b's last."""
    d, rank = Xs[0].shape[1], min(min(X.shape) for X in Xs)
    variances, directions = np.ones((len(Xs), rank + 1)), np.zeros((len(Xs), d + 1, rank + 1))
    for k, X in enumerate(Xs):
        if d > rank:
            spreads, rows = np.linalg.svd(X / len(X) ** 0.5, full_matrices=False)[1:]
            variances[k, :-1], directions[k, :-1, :-1] = spreads[:rank] ** 2, rows[:rank].T
        else:
            variances[k, :-1], directions[k, :-1, :-1] = np.linalg.eigh(X.T @ X / len(X))
    directions[:, -1, -1] = 1
    return np.maximum(variances, 1000 * np.finfo(Xs[0].dtype).eps), directions
