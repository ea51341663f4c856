"""What an exercise is made of, and what the lessons' exercises share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..arrays import Array

Case = dict[str, Any]  # arguments by name, in order

BROADCAST = "A flat (n,) met a column (n, 1): broadcasting compared every row with every other."
INTEGERS = "It fails on whole numbers: integer arithmetic drops fractions, so convert to float."
NO_BIAS = "The bias b is missing from the predictions."


@dataclass(frozen=True)
class Exercise:
    """`expected` is a value, or a function that is tried on `cases`.

    `mistakes` maps a message to the wrong value or wrong function that earns it. Wrong signs,
    factors, roots and shapes are recognised for every exercise, and need not be listed.
    """

    expected: Any
    cases: Sequence[Case] = ()
    mistakes: Mapping[str, Any] = field(default_factory=dict)
    edge_cases: Mapping[str, Case] = field(default_factory=dict)  # message, if only this one fails
    parts: Sequence[str] = ()  # the names of the results, if there are several
    planted: Callable[..., Any] | None = None  # a find-the-bug cell's code, as it is handed out


def sample(*shape: int) -> Array:
    """Short, uneven numbers between −3 and 3, the same for the same shape."""
    return np.random.default_rng(shape).uniform(-3, 3, shape).round(1)


def model_cases(labels: Callable[[int, int], Array], *sizes: tuple[int, int, int]) -> list[Case]:
    """W, b, X and Y for each (n, d, K)."""
    return [
        {"W": sample(d, K)[::-1] / 2, "b": sample(K) / 2, "X": sample(n, d), "Y": labels(n, K)}
        for n, d, K in sizes
    ]


def case(**arguments: Any) -> Case:
    """Arguments by name, with lists made into arrays."""
    return {k: np.array(v) if isinstance(v, list) else v for k, v in arguments.items()}


def mean_gradient(X: Array, pull: Array) -> tuple[Array, Array]:
    """dW and db, from the slope of each row's loss with respect to its scores."""
    return X.T @ pull / len(X), pull.mean(axis=0)
