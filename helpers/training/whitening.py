"""Coordinates in which a linear model's cost is close to a round bowl.

The curvature of such a cost along W is about `curvature * XᵀX/n + penalty * I`. `whitening`
returns a matrix T for which writing W = T·V makes that the identity, whatever X's units.
"""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array

BLOCK_CELLS = 2**20
# Forming XᵀX squares the condition number. Below this ratio of eigenvalues, QR is used instead.
TRUSTED_RATIO = 1e-9


def whitening(
    X: Array, centre: Array, size: Array, curvature: float, penalty: float, *, scores_only: bool
) -> Array:
    """T, of shape (d, rank). Directions in which X varies only by rounding are left out.

    X has had `centre` subtracted, and `size` is each column's largest magnitude since.
    `scores_only` says that W reaches the cost only through XW and the penalty.
    """
    n, d = X.shape
    root = np.sqrt(curvature)
    unit = np.hypot(root * size, np.sqrt(penalty))
    unit[unit == 0] = 1
    if d > n and scores_only:
        # The optimum lies in the span of the rows. With a penalty, that holds in X's own units.
        unit = np.ones(d) if penalty else unit
        _, spread, axes = np.linalg.svd(X * (root / np.sqrt(n) / unit), full_matrices=False)
        spread = np.hypot(spread, np.sqrt(penalty))
    else:
        spread, axes = _principal_axes(X, root / np.sqrt(n) / unit, np.sqrt(penalty) / unit)

    # float32 has so few digits that a column's last one may well be real.
    last_digits = (0.6 if X.dtype == np.float32 else 4) * abs(centre) + 2 * size
    rounding = np.finfo(X.dtype).eps * root * last_digits * (size > 0) / unit
    real = spread > np.linalg.norm(axes * rounding, axis=1) + 1e-14 * spread.max()
    transform = axes[real].T / spread[real] / unit[:, None]
    transform[size == 0] = 0
    return transform


def _principal_axes(X: Array, scale: Array, ridge: Array) -> tuple[Array, Array]:
    """Singular values and right vectors of `X * scale` stacked on `diag(ridge)`."""
    gram = np.diag(ridge**2)
    for block in _blocks(X, scale):
        gram += block.T @ block
    variances, axes = np.linalg.eigh(gram)
    if variances[0] > TRUSTED_RATIO * variances[-1]:
        return np.sqrt(variances), axes.T
    triangle = np.diag(ridge)
    for block in _blocks(X, scale):
        triangle = np.asarray(np.linalg.qr(np.vstack([triangle, block]), mode="r"))
    _, spread, axes = np.linalg.svd(triangle)
    return spread, axes


def _blocks(X: Array, scale: Array) -> Iterator[Array]:
    """X * scale in float64, a few rows at a time so that X is never copied whole."""
    rows = max(BLOCK_CELLS // X.shape[1], X.shape[1])
    for start in range(0, len(X), rows):
        yield X[start : start + rows] * scale
