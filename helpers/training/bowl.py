"""The caller's cost, seen through centred and whitened coordinates."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import tensorflow as tf

from ..arrays import Array
from .graphs import Cost, aligned_copy, cost_and_gradients, shared_tensor, trace
from .whitening import whitening


@dataclass(frozen=True)
class Point:
    """A place in the bowl. There, `slope**2 / 2` estimates the cost that is left to lose."""

    position: Array
    cost: float
    gradient: Array
    blur: float  # the slope that rounding errors in the scores alone can cause

    @property
    def slope(self) -> float:
        return float(np.linalg.norm(self.gradient))


@dataclass(frozen=True)
class Bowl:
    """`at` measures a position; `parameters` turns it back into the caller's W and b."""

    at: Callable[[Array], Point]
    parameters: Callable[[Array], tuple[Array, Array]]
    dimensions: int
    penalised: bool
    precision: Any  # X's float type, or float32 if the cost computes in that, as Keras's do


def make_bowl(cost: Cost, X: Array, Y: Array, l2: float) -> Bowl:
    """The bowl of `cost + l2/2 * sum(W**2)`. It holds one copy of X."""
    d, K, dtype = X.shape[1], Y.shape[1], X.dtype
    targets = tf.constant(Y)
    shapes = (d, K), (K,), X.shape, Y.shape
    graph = trace(partial(cost_and_gradients, cost), *(tf.TensorSpec(s, dtype) for s in shapes))

    def evaluate(W: Array, b: Array, features: tf.Tensor) -> list[Array]:
        results = graph(
            tf.constant(W.astype(dtype)), tf.constant(b.astype(dtype)), features, targets
        )
        return [result.numpy() for result in results]

    with np.errstate(all="ignore"):
        curvature, own_penalty, may_centre, precision = _probe(evaluate, X, Y)
    X = aligned_copy(X)
    centre = _centre_in_place(X) if may_centre else np.zeros(d)
    size = np.maximum(X.max(axis=0), -X.min(axis=0)).astype(np.float64)
    transform = whitening(
        X, centre, size, curvature, l2 + own_penalty, scores_only=may_centre and not own_penalty
    )
    features, root = shared_tensor(X), np.sqrt(curvature)

    def centred_parameters(position: Array) -> tuple[Array, Array]:
        rows = position.reshape(-1, K)
        return transform @ rows[:-1], rows[-1] / root

    def at(position: Array) -> Point:
        W, b = centred_parameters(position)
        value, dW, db = (result.astype(float) for result in evaluate(W, b, features))
        gradient = np.vstack([transform.T @ (dW + l2 * W), db / root]).ravel()
        terms = np.linalg.norm(W * size[:, None]) + np.linalg.norm(b)
        total = float(value + np.sum((np.sqrt(l2 / 2) * W) ** 2))
        return Point(position, total, gradient, float(np.finfo(precision).eps * root * terms))

    def parameters(position: Array) -> tuple[Array, Array]:
        W, b = centred_parameters(position)
        W = W.astype(dtype)
        return W, (b - centre @ W).astype(dtype)

    return Bowl(at, parameters, (transform.shape[1] + 1) * K, l2 + own_penalty > 0, precision)


def _centre_in_place(X: Array) -> Array:
    # Subtracting a row first makes a constant column exactly zero, which its mean may not.
    first = X[0].copy()
    X -= first
    mean = X.mean(axis=0, dtype=np.float64).astype(X.dtype)
    X -= mean
    return first.astype(np.float64) + mean


def _probe(
    evaluate: Callable[..., list[Array]], X: Array, Y: Array
) -> tuple[float, float, bool, Any]:
    """Try the cost on made-up features, to learn four things about it.

    Its curvature along a score, any L2 penalty that it adds itself, whether b can make up for a
    shift of X as it can in XW + b, and its precision.
    """
    score = np.log(2) * (float(abs(Y).max()) or 1.0)  # an unround size: no chance symmetries
    W, b = np.zeros((X.shape[1], Y.shape[1])), np.zeros(Y.shape[1])
    blank = tf.zeros(X.shape, X.dtype)
    at_zero, _, db_at_zero = evaluate(W, b, blank)
    W[:, 0], b[0] = score / (2 * len(W)), score
    by_bias, dW, db = evaluate(W, b, blank)
    bends = [float(db[0] - db_at_zero[0]) / score]
    if score > 1:  # a cost that takes exp of the score bends far more out there than near 0
        bends.append(float(evaluate(W, b / score, blank)[2][0] - db_at_zero[0]))
    del blank
    by_weights, _, _ = evaluate(W, 0 * b, tf.fill(X.shape, X.dtype.type(2)))
    if at_zero == by_bias == by_weights:
        raise ValueError(
            "cost must change when W or b does, but it stays the same: "
            f"a softmax cost needs one-hot Y, and Y has shape {Y.shape}."
        )
    precision = np.float32 if np.float32 in (X.dtype, at_zero.dtype) else np.float64
    noise = 1e3 * np.finfo(precision).eps * (abs(at_zero) + abs(by_bias))
    curvature = min((abs(bend) for bend in bends if 0 < abs(bend) < np.inf), default=1.0)
    own_penalty = abs(np.nan_to_num(float(dW[:, 0].mean()) / W[0, 0]))
    return curvature, own_penalty, bool(abs(by_weights - by_bias) <= noise), precision
