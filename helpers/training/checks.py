"""Trying the caller's cost on the caller's rows, for mistakes that raise no error."""

from typing import Any

import numpy as np
import tensorflow as tf

from ..arrays import Array
from ..errors import InputError
from ..language import _
from .graphs import Cost, explained


def cost_at(cost: Cost, W: Array, b: Array, X: Any, Y: Any) -> float:
    """The cost, from an ordinary call."""
    arguments = [tf.convert_to_tensor(argument) for argument in (W, b, X, Y)]
    try:
        return float(np.asarray(cost(*arguments)).item())
    except Exception as error:
        raise explained(error, *arguments) from None


def require_repeatable(cost: Cost, X: Any, Y: Any) -> None:
    """`check_cost`, for a search that compares one value of the cost with another."""
    if not check_cost(cost, X, Y):
        raise InputError(
            _(
                "cost gives different values for the same W, b, X and Y, so it has no one lowest "
                "point. Use all the rows, with nothing random."
            )
        )


def check_cost(cost: Cost, X: Any, Y: Any) -> bool:
    """Refuse a cost that cannot learn from X and Y. Return whether it repeats its value."""
    data, X, Y = (X, Y), np.asarray(X), np.asarray(Y)
    # Take two rows that differ, and a line that passes near each but through neither.
    other = int(np.argmax(np.any(X[0] != X, axis=1) & np.any(Y[0] != Y, axis=1)))
    run, rise = X[other] - X[0], Y[other] - Y[0]
    W = np.outer(run / (run @ run or 1), 1.2 * rise)
    b = Y[0] + 0.3 * rise - X[0] @ W
    if other and Y.shape[1] == 1:
        _check_two_rows(cost, W, b, X[[0, other]], Y[[0, other]])
    values = [cost_at(cost, W, b, *data) for _call in range(6)]
    return np.allclose(values, values[0], rtol=1e-6, atol=0, equal_nan=True)


def _check_two_rows(cost: Cost, W: Array, b: Array, X: Array, Y: Array) -> None:
    trials = (X, Y), (X, Y[[1, 0]]), (X, Y[[0, 0]]), (X[[0, 0]], Y)
    try:
        usual, swapped, other_Y, other_X = (cost_at(cost, W, b, *trial) for trial in trials)
    except InputError:
        return  # a cost may need all the rows, as when it has a weight for each
    if usual == swapped == other_Y == other_X == 0:
        raise InputError(
            _(
                "cost stays 0 when the predictions change: "
                "a softmax cost needs one-hot Y, and Y has only one column."
            )
        )
    if abs(swapped - usual) < 1e-4 * min(abs(other_Y - usual), abs(other_X - usual)):
        raise InputError(
            _(
                "cost stays the same when two rows swap their targets, so it compares every row "
                "with every other. Shapes (n,) and (n, 1) do that: Y arrives as a column, so "
                "keep both it and the predictions as columns."
            )
        )
