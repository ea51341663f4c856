"""How wrong predictions are, and how far that would vary with other test rows."""

import numpy as np

from ..arrays import Array

Z_95 = 1.96  # 95% of a bell curve lies within this many standard deviations
RESAMPLES = 1000
LEAST_PROBABILITY = 1e-15  # a probability that rounds to 0 would cost infinitely much


def rmse(H: Array, Y: Array) -> float:
    """The root of the mean squared error."""
    return float(np.sqrt(np.mean((H - Y) ** 2)))


def per_class(H: Array) -> Array:
    """A column for each class. A single column is the second of two."""
    return np.hstack([1 - H, H]) if H.shape[1] == 1 else H


def decisions(H: Array, threshold: float = 0.5) -> Array:
    """Each row's predicted class: the likeliest, or the second of two if it passes `threshold`."""
    return (H[:, -1] > threshold).astype(int) if H.shape[1] <= 2 else H.argmax(axis=1)


def cross_entropies(H: Array, actual: Array) -> Array:
    """Minus the log of the probability that each row gives to its actual class."""
    given = per_class(H)[np.arange(len(H)), actual]
    return np.log(1 / np.maximum(given, LEAST_PROBABILITY))


def resampled_means(*losses: Array) -> Array:
    """The bootstrap: a row of means for each of `losses`, all over the same redrawn rows."""
    rng, count = np.random.default_rng(0), len(losses[0])
    draws = (rng.integers(count, size=count) for _ in range(RESAMPLES))
    return np.transpose([[loss[rows].mean() for loss in losses] for rows in draws])


def middle_95(values: Array) -> Array:
    """The range that leaves out the lowest and the highest 2.5%."""
    return np.percentile(values, [2.5, 97.5])


def wilson_interval(share: float, count: int) -> Array:
    """Wilson's 95% interval for a share of `count` rows. It has a width even at 0 and at 1."""
    extra = Z_95**2 / count
    half = Z_95 * np.sqrt((share * (1 - share) + extra / 4) / count)
    return np.clip((share + extra / 2 + np.array([-half, half])) / (1 + extra), 0, 1)
