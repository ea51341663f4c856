"""The caller's cost on the caller's data, plus a penalty, measured at any position."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import tensorflow as tf

from ..arrays import Array
from ..errors import InputError
from ..language import _
from .graphs import Graph


@dataclass(frozen=True)
class Point:
    """A position (W, with b as a last row), and the cost and its gradient there."""

    position: Array
    cost: float
    gradient: Array
    blur: float  # the slope that rounding alone can cause
    noise: float  # a change in the cost that is too small to count


@dataclass(frozen=True)
class Bowl:
    measure: Callable[[float, Array], Point]  # from l2 and a position
    start: Array
    bend: float  # the second derivative along b at the start, or 1 if that is 0
    uses_b: bool


def make_bowl(graph: Graph, X: Array, Y: Array, sizes: Array) -> Bowl:
    """`graph` gives the cost and its gradients. `sizes` is a typical row of |X|."""
    data = tf.constant(X), tf.constant(Y)
    # A hair off zero, where the tape gets the slope of a hand-written max(z, 0) or abs(z) wrong.
    W, b = np.zeros((X.shape[1], Y.shape[1]), X.dtype), np.full(Y.shape[1], 1e-30, X.dtype)
    value, dW, db = graph(W, b, *data)
    if not np.isfinite(value + dW.sum() + db.sum()):
        message = _(
            "cost and its gradient must be finite at zero weights, but the cost is {cost}: "
            "look for a log of 0 or a division by 0."
        )
        raise InputError(message.format(cost=value))
    further = graph(W, b + np.eye(len(b), dtype=X.dtype)[0] / 2, *data)[2]
    bend = 2 * abs(float(further[0] - db[0]))
    bend = bend if 0 < bend < np.inf else 1.0

    # Keras's losses compute in float32, whatever they are given.
    eps = float(max(np.finfo(X.dtype).eps, np.finfo(value.dtype).eps))
    tolerance = 1e-3 if eps > 1e-10 and X.size > 10**6 else 10 * eps
    rounding = eps * bend**0.5 * np.append(sizes, 1)

    def measure(l2: float, position: Array) -> Point:
        W, rounded = position[:-1], position.astype(X.dtype)
        value, dW, db = graph(rounded[:-1], rounded[-1], *data)
        cost = float(value) + float(np.vdot(l2 / 2 * W, W))
        blur = float((rounding @ abs(position)).max())
        noise = tolerance * abs(cost) + 10 * blur * (abs(cost) ** 0.5 + 100 * blur)
        return Point(position, cost, np.concatenate([dW + l2 * W, db[None]]), blur, noise)

    return Bowl(measure, np.vstack([W, b], dtype=float), bend, bool(db.any() or further.any()))
