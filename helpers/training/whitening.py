"""Axes along which the cost is a round bowl, whatever the units and correlations of X.

Lesson 1 rounds the bowl by standardising X. Changing the axes of W and b does the same, and leaves
X alone. Each column of `axes` is one step: a change to each weight and, last, to b. `bend` is the
cost's second derivative along b.
"""

from typing import Any

import numpy as np
from scipy import sparse

from ..arrays import Array


def whitened_axes(X: Array, bend: float, l2: float, centred: bool) -> Array:
    """Axes that standardise X and undo its correlations. For squared error, one step suffices."""
    n, d = X.shape
    low, high = X.min(axis=0), X.max(axis=0)
    centre = np.where(low == high, low, X.mean(axis=0, dtype=float)) * centred
    size, ridge = np.maximum(high - centre, centre - low), np.sqrt(l2 / bend)
    unit = np.ones(d) if l2 and d > n else np.where(size > 0, np.hypot(size, ridge), 1)
    spread, directions = _principal_directions(X, centre, unit, ridge)
    # Leave out any direction in which X varies only by rounding.
    rounding = np.finfo(X.dtype).eps * (abs(centre) + 2 * size) * (size > 0) / unit
    real = spread > np.linalg.norm(directions * rounding, axis=1) + 1e-14 * spread.max()
    steps = directions[real].T / spread[real] * ((size > 0) / unit)[:, None]
    # b makes up for each step in W, as though `centre` had been subtracted from X.
    return np.block([[steps, np.zeros((d, 1))], [-centre @ steps, 1]]) / np.sqrt(bend)


def _principal_directions(X: Array, centre: Array, unit: Array, ridge: float) -> Any:
    """The uncorrelated directions of `(X - centre) / unit`, and their spreads with the penalty."""
    n, d = X.shape
    if d > n:  # a d × d matrix would be far larger than X
        spread, directions = np.linalg.svd((X - centre) / unit / n**0.5, full_matrices=False)[1:]
        return np.hypot(spread, ridge), directions
    penalty = np.diag(ridge / unit)
    blocks = ((rows - centre) / unit for rows in np.array_split(X, 1 + X.size // 2**21))
    variances, directions = np.linalg.eigh(sum(B.T @ B for B in blocks) / n + penalty**2)
    if variances[0] > 1e-9 * variances[-1]:
        return np.sqrt(variances), directions.T
    # XᵀX has lost its small directions to rounding. QR is slower, but keeps them.
    return np.linalg.svd(np.linalg.qr(np.vstack([(X - centre) / unit / n**0.5, penalty]), "r"))[1:]


def plain_axes(middle: Array, spread: Array, bend: float, l2: float) -> Any:
    """An axis for each weight, which only standardises its column."""
    steps = 1 / np.sqrt(spread**2 + l2 / bend)
    rows = [[sparse.diags_array(steps), None], [[-middle * steps], [[1]]]]
    return sparse.block_array(rows) / np.sqrt(bend)


def typical(X: Array) -> tuple[Array, Array]:
    """Each column's median and usual distance from it. An extreme row moves neither."""
    sample = X[:: 1 + len(X) // 1000].astype(float)
    middle = np.median(sample, axis=0)
    # In a column that is mostly one value, only the others show its scale.
    spread = np.ma.median(np.ma.masked_equal(abs(sample - middle), 0), axis=0).filled(0)
    spread = np.where(spread > 0, spread, np.ptp(X, axis=0))
    spread = np.maximum(spread, np.sqrt(np.finfo(X.dtype).eps) * abs(middle))
    return middle, np.where(spread > 0, spread, 1)
