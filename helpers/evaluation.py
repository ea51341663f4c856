"""Choosing which rows to hold out, and reporting a score on them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .arrays import Array, class_numbers, holds_classes, matrix
from .printing import readable

FOLDS = 5
ROWS_FOR_ONE_FOLD = 5000  # from here on, a single fold is large enough to rank penalties
ROWS_TO_JUDGE = 20
ROWS_TO_JUDGE_A_CLASS = 5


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
    """Five pairs of row numbers, (to fit, to validate); from 5,000 rows on, only one pair.

    Classes are spread evenly over the folds. A class's only row is always among those to fit.
    """
    groups = _shuffled_groups(Y, seed)
    everything = np.arange(sum(map(len, groups)))
    dealt = np.concatenate([rows for rows in groups if len(rows) > 1])
    count = 1 if len(everything) >= ROWS_FOR_ONE_FOLD else min(FOLDS, len(dealt))
    hands = [np.sort(dealt[k::FOLDS]) for k in range(count)]
    return [(np.delete(everything, hand), hand) for hand in hands]


def _shuffled_groups(Y: Any, seed: int) -> list[Array]:
    Y = matrix("Y", Y)
    rows = np.random.default_rng(seed).permutation(len(Y))
    codes = class_numbers(Y)[rows] if holds_classes(Y) else np.zeros(len(Y))
    groups = [rows[codes == code] for code in np.unique(codes)]
    if max(map(len, groups)) < 2:
        raise ValueError("Y has too few rows to hold any out: at least two of a kind are needed.")
    return groups


def report_score(
    name: str, score: float, interval: Sequence[float], baseline: float, Y_test: Any
) -> None:
    """Print a held-out score with its 95% interval and baseline, and whether rows are too few."""
    Y = matrix("Y_test", Y_test)
    score_text, low, high, baseline_text = (readable(v, 3) for v in (score, *interval, baseline))
    print(f"{name} on {len(Y):,} held-out rows: {score_text}")
    if len(Y) >= ROWS_TO_JUDGE:
        print(f"95% interval: {low} to {high}")
    print(f"baseline: {baseline_text}")
    if len(Y) < ROWS_TO_JUDGE:
        print(
            f"Too few rows to judge: with under {ROWS_TO_JUDGE} held out, this score is mostly "
            f"luck. A table needs about {4 * ROWS_TO_JUDGE} rows."
        )
    elif holds_classes(Y):
        rarest = np.bincount(class_numbers(Y), minlength=max(2, Y.shape[1])).min()
        if rarest < ROWS_TO_JUDGE_A_CLASS:
            print(f"Too few rows to judge the rarest class: it has {rarest} among those held out.")
