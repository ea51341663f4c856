"""What an exercise is made of, and what the lessons' exercises share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.random import Generator

from ..arrays import Array

Case = dict[str, Any]  # arguments by name, in order
Draw = Callable[[Generator, int, int, int], Case]  # makes a case for the sizes n, d and K
Form = Callable[[Case], Case]  # the same arguments, in other types
Function = Callable[..., Any]


@dataclass(frozen=True)
class Calculation:
    """An exercise whose answer is a value. `mistakes` maps a message to the value that earns it."""

    expected: Any
    mistakes: Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Exercise:
    """An exercise whose answer is a function. docs/exercises.md explains each field."""

    expected: Function
    draw: Draw
    mistakes: Mapping[str, Function] = field(default_factory=dict)
    edges: Mapping[str, Draw] = field(default_factory=dict)
    parts: Sequence[str] = ()
    planted: Function | None = None
    also_right: Sequence[Function] = ()
    other_forms: Sequence[Form] = ()
    exact_shapes: bool = False
    keeps_arguments: bool = False
    tolerance: float = 1e-4  # wide enough for float32


def sample(rng: Generator, *shape: int, limit: float = 3) -> Array:
    """Numbers between ±`limit` that are short to print, and never 0."""
    return rng.uniform(0.1, limit, shape).round(1) * rng.choice([-1, 1], shape)


def every_class(rng: Generator, n: int, K: int) -> Array:
    """n + K class numbers, among which each of the K classes occurs."""
    return rng.permutation([*range(K), *rng.integers(K, size=n)])


def planted_among(rng: Generator, values: Array, extremes: Sequence[float]) -> Array:
    """A copy of `values`, with one of the `extremes` at each of one or two random places."""
    values = values.copy()
    values.flat[rng.integers(values.size, size=2)] = rng.choice(extremes, 2)
    return values


def model(rng: Generator, n: int, d: int, K: int) -> Case:
    """W, b and X, small enough that no probability rounds to 0 or 1.

    b's third decimal keeps every score and every error from 0. A cost that holds an absolute value
    or a maximum has a kink there, at which a tape's gradient is arbitrary.
    """
    return {
        "W": sample(rng, d, K, limit=1),
        "b": sample(rng, K, limit=1) + 0.005,
        "X": sample(rng, n, d, limit=2),
    }


def mean_gradient(X: Array, pull: Array) -> tuple[Array, Array]:
    """dW and db, from the slope of each row's loss with respect to its scores."""
    return X.T @ pull / len(X), pull.mean(axis=0)


def log_sigmoid(Z: Array) -> Array:
    return -np.logaddexp(0, -Z)


def sigmoid(Z: Array) -> Array:
    return np.exp(log_sigmoid(Z))


def log_softmax(Z: Array, axis: int | None = 1) -> Array:
    shifted = Z - Z.max(axis, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis, keepdims=True))


def softmax(Z: Array, axis: int | None = 1) -> Array:
    return np.exp(log_softmax(Z, axis))
