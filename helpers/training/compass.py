"""Turning a gradient into a step that suits X, whatever its units and correlations.

Lesson 1 makes the cost a rounder bowl by standardising X. A compass leaves X alone, and gives
the step that descent would have taken in the round bowl. Gradients and steps have a row for
each row of W, and a last row for b. `bend` is the cost's second derivative along b.
"""

from collections.abc import Callable, Iterator

import numpy as np

from ..arrays import Array

Compass = Callable[[Array], Array]


def make_compass(centre: Array, bend: float, weight_step: Compass) -> Compass:
    """Step as though `centre` had been subtracted from X, by letting b make up for it."""

    def compass(gradient: Array) -> Array:
        step = weight_step(gradient[:-1] - centre[:, None] * gradient[-1])
        return np.concatenate([step, gradient[-1:] / bend - centre @ step])

    return compass


def typical(X: Array) -> tuple[Array, Array]:
    """Each column's middle value and usual distance from it. An extreme row moves neither."""
    sample = X[:: 1 + len(X) // 1000].astype(np.float64)
    middle = np.median(sample, axis=0)
    distances = np.sort(abs(sample - middle), axis=0)
    # In a column that is mostly 0, only the other values show its scale.
    halfway = (len(sample) + (distances == 0).sum(axis=0) - 1) // 2
    spread = distances[halfway, np.arange(X.shape[1])]
    spread = np.where(spread > 0, spread, np.ptp(X, axis=0))
    spread = np.maximum(spread, np.sqrt(np.finfo(X.dtype).eps) * abs(middle))
    return middle, np.where(spread > 0, spread, 1)


def whitened_compass(X: Array, bend: float, l2: float, *, centred: bool) -> Compass:
    """Also undo the correlations between columns. For squared error, one step then suffices.

    It never steps in a direction in which X varies only by rounding.
    """
    n, d = X.shape
    low, high = X.min(axis=0), X.max(axis=0)
    centre = np.where(low == high, low, X.mean(axis=0, dtype=np.float64)) * centred
    size = np.sqrt(bend) * np.maximum(high - centre, centre - low)
    unit = np.hypot(size, np.sqrt(l2))
    unit[unit == 0] = 1
    if d > n:  # a d × d matrix would be far larger than X, and the optimum is a sum of rows
        unit = np.ones(d) if l2 else unit
        scaled = (X - centre) * np.sqrt(bend / n) / unit
        spread, axes = np.linalg.svd(scaled, full_matrices=False)[1:]
        spread = np.hypot(spread, np.sqrt(l2))
    else:
        spread, axes = _principal_axes(X, centre, np.sqrt(bend / n) / unit, np.sqrt(l2) / unit)
    # float32 has so few digits that a column's last one may well be real.
    last_digit = (0.6 if X.dtype == np.float32 else 4) * np.sqrt(bend) * abs(centre) + 2 * size
    rounding = np.finfo(X.dtype).eps * last_digit * (size > 0) / unit
    real = spread > np.linalg.norm(axes * rounding, axis=1) + 1e-14 * spread.max()
    T = axes[real].T / spread[real] * ((size > 0) / unit)[:, None]
    return make_compass(centre, bend, lambda dW: T @ (T.T @ dW))


def _principal_axes(X: Array, centre: Array, scale: Array, ridge: Array) -> tuple[Array, Array]:
    """The singular values and axes of `(X - centre) * scale`, stacked on `diag(ridge)`."""

    def blocks() -> Iterator[Array]:  # a few rows at a time, to spare memory
        return ((rows - centre) * scale for rows in np.array_split(X, 1 + X.size // 2**21))

    variances, axes = np.linalg.eigh(sum((B.T @ B for B in blocks()), np.diag(ridge**2)))
    if variances[0] > 1e-9 * variances[-1]:
        return np.sqrt(variances), axes.T
    # XᵀX has lost its small directions to rounding. QR is slower, but keeps them.
    triangle = np.diag(ridge)
    for block in blocks():
        triangle = np.asarray(np.linalg.qr(np.vstack([triangle, block]), mode="r"))
    return np.linalg.svd(triangle)[1:]
