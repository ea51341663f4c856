"""Choosing which rows to hold out."""

from typing import Any

import numpy as np

from ..arrays import Array, class_numbers, holds_classes, matrix
from ..errors import InputError
from ..language import _

FOLDS = 5
MOST_NUMBERED_CLASSES = 20


def split_rows(Y: Any, *, seed: int = 0) -> tuple[Array, Array]:
    """Row numbers for training and for testing: a random quarter is held out.

    If Y holds classes, a quarter of each is held out, and every class keeps a training row.
    """
    groups = _shuffled_groups(Y, seed)
    held = [max(1, round(len(rows) / 4)) if len(rows) > 1 else 0 for rows in groups]
    train = np.concatenate([rows[count:] for rows, count in zip(groups, held, strict=True)])
    test = np.concatenate([rows[:count] for rows, count in zip(groups, held, strict=True)])
    return np.sort(train), np.sort(test)


def folds(Y: Any, *, seed: int = 0) -> list[tuple[Array, Array]]:
    """Five pairs of row numbers, (to fit, to validate), or fewer if there are not five rows.

    Classes are spread evenly over the folds. A class's only row is always among those to fit.
    """
    groups = _shuffled_groups(Y, seed)
    everything = np.arange(sum(map(len, groups)))
    dealt = np.concatenate([rows for rows in groups if len(rows) > 1])
    hands = [np.sort(dealt[k::FOLDS]) for k in range(min(FOLDS, len(dealt)))]
    return [(np.delete(everything, hand), hand) for hand in hands]


def _shuffled_groups(Y: Any, seed: int) -> list[Array]:
    labels = _labels(Y)
    rows = np.random.default_rng(seed).permutation(len(labels))
    groups = [rows[labels[rows] == label] for label in np.unique(labels)]
    if max(map(len, groups)) < 2:
        raise InputError(
            _("Y has too few rows to hold any out: at least two of a kind are needed.")
        )
    return groups


def _labels(Y: Any) -> Array:
    """Each row's class, or the same label for every row if Y holds quantities."""
    try:
        values = matrix("Y", Y)
    except InputError:
        cells = np.asarray(Y, dtype=object)
        one_column = cells.ndim > 0 and cells.size == len(cells) > 0
        if one_column and all(isinstance(cell, str | bytes) for cell in cells.flat):
            return cells.ravel()
        raise
    if holds_classes(values):
        return class_numbers(values)
    # A column is a regression target. Flat labels are a few whole numbers that come up repeatedly.
    few = len(np.unique(values)) <= min(MOST_NUMBERED_CLASSES, len(values) / 3)
    if np.ndim(Y) == 1 and few and (values % 1 == 0).all():
        return values[:, 0]
    return np.zeros(len(values))
