"""Finding out whether weights can grow for ever, because they separate the classes."""

from collections.abc import Callable

import numpy as np

from ..arrays import Array, holds_classes

SATURATED = 8  # a margin at which a row has all but stopped pulling on the weights


def margins(position: Array, X: Array, Y: Array) -> Array:
    """How far each row's own class scores above each of the others."""
    scores = X @ position[:-1].astype(X.dtype) + position[-1]
    if Y.shape[1] == 1:
        return (scores * (2 * Y - 1)).ravel()
    return (scores[Y == 1][:, None] - scores)[Y == 0]


def separable(cost_of: Callable[[Array], float], position: Array, X: Array, Y: Array) -> bool:
    """Whether `position` puts every row in its class, and multiplying it never raises the cost."""
    if not (holds_classes(Y) and (least := margins(position, X, Y).min()) > 0):
        return False
    doublings = 2.0 ** np.arange(1, 11 - np.log2(min(least, 1)))  # until each margin is 1,000
    costs = np.array([cost_of(factor * position) for factor in (1, 1.1, *doublings.tolist())])
    rises = np.diff(costs[np.isfinite(costs)])  # a NaN, from a log of 0, says nothing
    return not (rises > 1e-6 * abs(costs[0]) + 1e-12).any()
