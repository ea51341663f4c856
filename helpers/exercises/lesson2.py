"""Exercises of lesson 2. Hints and solutions are in the notebook."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from ..arrays import Array
from ..language import N_
from .exercise import (
    Calculation,
    Case,
    Draw,
    Exercise,
    Form,
    every_class,
    log_sigmoid,
    mean_gradient,
    model,
    planted_among,
    sample,
    sigmoid,
)
from .lesson1 import BROADCAST
from .model_tables import WholeModel

SWAPPED = N_("The two branches are swapped. Pair label 1 with log h, and label 0 with log(1 − h).")
ONE_BRANCH = N_("Only the rows with label 1 are counted. Add the branch (1 − y) log(1 − h).")
BASE_10 = N_("That is what the base-10 logarithm gives. Use the natural one, np.log.")
BASE_2 = N_("That is what the base-2 logarithm gives. Use the natural one, np.log.")


def _labels(rng: Generator, n: int) -> Array:
    """A column of n labels, among them both 0 and 1."""
    return every_class(rng, n - 2, 2)[:, None].astype(float)


def _logits(rng: Generator, n: int, d: int, K: int) -> Case:
    return {"logits": sample(rng, n, 1) * rng.choice([1, 1, 0.1, 0.01, 10], (n, 1))}


def _logits_and_labels(rng: Generator, n: int, d: int, K: int) -> Case:
    # Between 0 and 1, logits that are taken for probabilities give numbers and not NaN.
    logits = rng.integers(1, 10, (n, 1)) / 10 if n == 3 else sample(rng, n, 1, limit=4)
    return {"logits": logits, "Y": _labels(rng, n)}


def _large_logits(rng: Generator, n: int, d: int, K: int) -> Case:
    logits = planted_among(rng, sample(rng, n, 1), [1000, -1000, 1000, -1000, 40, -40])
    return {"logits": logits, "Y": _labels(rng, n)}


def _chances(*extremes: float) -> Draw:
    def draw(rng: Generator, n: int, d: int, K: int) -> Case:
        H = rng.integers(2, 99, (n, 1)) / 100
        return {"H": planted_among(rng, H, extremes) if extremes else H, "Y": _labels(rng, n)}

    return draw


def sum_of_cubes(point: Array) -> float:
    return (point**3).sum()


def square_of_sum(point: Array) -> float:
    return point.sum() ** 2


def _point(rng: Generator, n: int, d: int, K: int) -> Case:
    f = (sum_of_cubes, square_of_sum)[rng.integers(2)]
    return {"f": f, "point": sample(rng, d, limit=6), "index": int(rng.integers(d))}


def _whole_point(rng: Generator, n: int, d: int, K: int) -> Case:
    return _point(rng, n, d, K) | {"point": rng.integers(-6, 7, d)}


def _hours(rng: Generator, n: int, d: int, K: int) -> Case:
    w, b = sample(rng, 1, limit=0.6).item(), sample(rng, 1, limit=4).item()
    return {"w": w, "b": b, "hours": abs(sample(rng, n, limit=15))}


def _weighted_case(rng: Generator, n: int, d: int, K: int) -> Case:
    return model(rng, n, d, 1) | {"Y": _labels(rng, n), "c": int(rng.integers(3, 12)) / 2}


def _decisions(rng: Generator, n: int, d: int, K: int) -> Case:
    Y = _labels(rng, n + 4)
    predicted = Y if (n, d) == (6, 2) else _labels(rng, n + 4)  # once, every row is right
    return {"predicted": predicted.astype(int), "Y": Y}


def _all_as(kind: type) -> Form:
    return lambda case: {name: value.astype(kind) for name, value in case.items()}


def _log_loss(Z: Array, Y: Array) -> float:
    return -(Y * log_sigmoid(Z) + (1 - Y) * log_sigmoid(-Z)).mean()


def _guarded(H: Array, Y: Array) -> float:
    return -(Y * np.log(H + 1e-7) + (1 - Y) * np.log(1 - H + 1e-7)).mean()


def _slope(f: Callable[[Array], float], point: Array, index: int, step: float = 1e-4) -> float:
    nudge = step * (np.arange(len(point)) == index)
    return (f(point + nudge) - f(point - nudge)) / (2 * step)


def _weighted(
    X: Array, Y: Array, errors: Array, ones: float, zeros: float = 1
) -> tuple[Array, Array]:
    return mean_gradient(X, errors * np.where(Y == 1, ones, zeros))


def _share(rows: Array, among: Array) -> float:
    return (rows * among).sum() / among.sum()


def _guard_bug(H: Array, Y: Array) -> float:
    H = H + 1e-7
    return -np.mean(Y * np.log(H) + (1 - Y) * np.log(1 - H))


def _slope_bug(f: Callable[[Array], float], point: Array, index: int) -> float:
    up, down = point.copy(), point.copy()
    up[index] += 1e-4
    down[index] -= 1e-4
    return (f(up) - f(down)) / 2e-4


def _sigmoid_bug(w: float, b: float, hours: Array) -> Array:
    z = w * hours + b
    return 1 / (1 + np.exp(z))


def _accuracy_bug(predicted: Array, Y: Array) -> float:
    right = (predicted == Y).astype(int)
    return right.mean(dtype=right.dtype)


EXERCISES = {
    "classify": Exercise(
        lambda Z: Z > 0,
        _logits,
        {
            N_(
                "The class changes at a logit of 0.5. Find the logit whose probability is 0.5."
            ): lambda Z: Z > 0.5,
            N_("These are probabilities. Turn them into 0 and 1."): sigmoid,
            N_("The classes are swapped. Give a positive logit class 1."): lambda Z: Z < 0,
            N_("Your classes are −1 and 1. Make them 0 and 1."): np.sign,
        },
        {
            N_(
                "It is right except at a logit of exactly 0. That is a probability of 0.5: give it "
                "class 0."
            ): lambda rng, n, d, K: {"logits": planted_among(rng, sample(rng, n, 1), [0])},
            N_(
                "It is right for small logits, but not for large ones. Let the sign alone decide."
            ): lambda rng, n, d, K: {"logits": planted_among(rng, sample(rng, n, 1), [80, -80])},
        },
        exact_shapes=True,
    ),
    "boundary_hours": Calculation(
        8,
        {
            N_("There the score is 0.5. Find where the score is 0."): 9,
            N_("That is 4 times w. Solve 0.5x − 4 = 0."): 2,
            N_("That is w divided by 4. Solve 0.5x − 4 = 0."): 0.125,
            N_("That is −b, and there the score is −2. Solve 0.5x − 4 = 0."): 4,
        },
    ),
    "wrong_and_sure": Calculation(
        np.log(10),
        {
            N_("That is about −log h, or 1 − h. This student failed, so take −log(1 − h)."): 0.105,
            N_("That is about log h. This student failed, so take −log(1 − h)."): -0.105,
            BASE_10: 1,
            BASE_2: np.log2(10),
            N_("That is the squared error. Use cross-entropy."): 0.81,
            N_("That is the error h − y. Use cross-entropy."): 0.9,
        },
    ),
    "guarded_log": Exercise(
        _guarded,
        _chances(),
        {
            SWAPPED: lambda H, Y: _guarded(H, 1 - Y),
            ONE_BRANCH: lambda H, Y: -(Y * np.log(H + 1e-7)).mean(),
        },
        {
            N_(
                "It is right between 0 and 1, but not at h = 1. There the second log must get "
                "exactly δ = 1e-7."
            ): _chances(1),
            N_(
                "It is right at h = 1, but not at h = 0. There the first log must get exactly δ = "
                "1e-7."
            ): _chances(0),
        },
        planted=_guard_bug,
    ),
    "binary_cross_entropy": Exercise(
        _log_loss,
        _logits_and_labels,
        {
            N_(
                "That is the loss for the opposite labels. Check the sign of z, and which label "
                "goes with which branch."
            ): lambda Z, Y: _log_loss(-Z, Y),
            ONE_BRANCH: lambda Z, Y: -(Y * log_sigmoid(Z)).mean(),
            N_(
                "Probabilities stand where the logits are due. Take out one sigmoid."
            ): lambda Z, Y: _log_loss(sigmoid(Z), Y),
            N_(
                "The logits are used as if they were probabilities. Use the formula for logits."
            ): _guarded,
            N_("The term yz is left out. Subtract it."): lambda Z, Y: _log_loss(Z, 0 * Y),
            N_("The term yz is added. Subtract it."): lambda Z, Y: _log_loss(Z, -Y),
            N_("The exponent is −z. Make it −|z|."): lambda Z, Y: (
                Z.clip(0) - Y * Z - log_sigmoid(Z)
            ).mean(),
            N_("The exponent is |z|. Make it −|z|."): lambda Z, Y: (
                Z.clip(0) - Y * Z - log_sigmoid(-abs(Z))
            ).mean(),
            N_(
                "Every row gets the largest logit, as from np.max. Use np.maximum(z, 0)."
            ): lambda Z, Y: (Z.max() - Y * Z - log_sigmoid(abs(Z))).mean(),
            N_("The term max(z, 0) is left out. Add it."): lambda Z, Y: (
                -Y * Z - log_sigmoid(abs(Z))
            ).mean(),
            BASE_10: lambda Z, Y: (Z.clip(0) - Y * Z - log_sigmoid(abs(Z)) / np.log(10)).mean(),
            BROADCAST: lambda Z, Y: _log_loss(Z.ravel(), Y),
        },
        {
            N_(
                "It is right for small logits, but not for large ones. Use the form whose exponent "
                "is never positive, which needs no sigmoid, guard or clipping."
            ): _large_logits
        },
    ),
    "integer_nudge": Exercise(
        _slope,
        _point,
        {
            N_(
                "The slope is always 0, as if up and down were equal. Make them two arrays of "
                "floats, nudged in opposite directions."
            ): lambda f, point, index: 0,
            N_(
                "The step is 1, which is too coarse for a curve. Keep 1e-4."
            ): lambda f, point, index: _slope(f, point, index, step=1),
            N_(
                "The point is held in float32, which is too coarse for so small a step. Use float."
            ): lambda f, point, index: _slope_bug(f, point.astype(np.float32), index),
        },
        {
            N_(
                "It is right for floats, but not for an array of integers. Make both up and down "
                "floats before you nudge them."
            ): _whole_point
        },
        planted=_slope_bug,
        tolerance=5e-4,  # admits a nudge to one side only
    ),
    "probability": Exercise(
        lambda w, b, x: sigmoid(w * x + b),
        _hours,
        {
            N_(
                "That is still 1 − h, the chance of class 0. Look at the exponent's sign."
            ): _sigmoid_bug,
            N_("The exponent is −wx + b. Let the minus sign cover b too."): lambda w, b, x: sigmoid(
                w * x - b
            ),
            N_("The exponent is wx − b. Let the minus sign cover wx too."): lambda w, b, x: sigmoid(
                b - w * x
            ),
            N_("These are the logits. Pass them through the sigmoid."): lambda w, b, x: w * x + b,
            N_(
                "You subtract exp(z) from 1. Put the minus sign in the exponent instead."
            ): lambda w, b, x: 1 / (1 - np.exp(w * x + b)),
            N_("You subtract exp(−z) from 1. Add it."): lambda w, b, x: (
                1 / (1 - np.exp(-w * x - b))
            ),
            N_("That is 1 + exp(−z). Divide 1 by all of it, in brackets."): lambda w, b, x: (
                1 + np.exp(-w * x - b)
            ),
            N_(
                "That is minus the chance of class 0. Put the minus sign in the exponent instead."
            ): lambda w, b, x: -sigmoid(-w * x - b),
        },
        planted=_sigmoid_bug,
        other_forms=[lambda case: case | {"hours": case["hours"][0].item()}],
    ),
    "weighted_gradient": Exercise(
        lambda W, b, X, Y, c: _weighted(X, Y, sigmoid(X @ W + b) - Y, c),
        _weighted_case,
        {
            N_(
                "Every row counts the same. Multiply the errors of those with label 1 by c."
            ): lambda W, b, X, Y, c: _weighted(X, Y, sigmoid(X @ W + b) - Y, 1),
            N_(
                "c multiplies every row. Give it only to those with label 1."
            ): lambda W, b, X, Y, c: _weighted(X, Y, sigmoid(X @ W + b) - Y, c, c),
            N_(
                "c multiplies the rows with label 0. Give it to those with label 1."
            ): lambda W, b, X, Y, c: _weighted(X, Y, sigmoid(X @ W + b) - Y, 1, c),
            N_(
                "The rows with label 0 are dropped. Give them a factor of 1."
            ): lambda W, b, X, Y, c: _weighted(X, Y, sigmoid(X @ W + b) - Y, c, 0),
            N_(
                "c multiplies y alone. Multiply the whole error, h − y, where the label is 1."
            ): lambda W, b, X, Y, c: _weighted(X, Y, sigmoid(X @ W + b) - c * Y, 1),
            N_("Your error is z − y. Apply the sigmoid, to make it h − y."): lambda W, b, X, Y, c: (
                _weighted(X, Y, X @ W + b - Y, c)
            ),
            N_(
                "You divided by the total of the rows' factors. Divide by n."
            ): lambda W, b, X, Y, c: _weighted(
                X, Y, (sigmoid(X @ W + b) - Y) / np.where(Y, c, 1).mean(), c
            ),
        },
        parts=("dW", "db"),
        exact_shapes=True,
    ),
    "accuracy": Exercise(
        lambda P, Y: (P == Y).mean(),
        _decisions,
        {
            N_(
                "It still gives 0 unless every row is right. Average in floats, to keep the "
                "fraction."
            ): _accuracy_bug,
            N_("That is the share that is wrong. Count the rows that are right."): lambda P, Y: (
                P != Y
            ).mean(),
            N_("Only the right 1s are counted. Count the right 0s too."): lambda P, Y: (
                P * Y
            ).mean(),
            BROADCAST: lambda P, Y: (P.ravel() == Y).mean(),
        },
        planted=_accuracy_bug,
        other_forms=[_all_as(int), _all_as(float)],
    ),
    "precision_and_recall": Exercise(
        lambda P, Y: (_share(Y, P), _share(P, Y)),
        _decisions,
        {
            N_(
                "You divided by the predicted 1s. For recall, divide by the actual 1s."
            ): lambda P, Y: [_share(Y, P)] * 2,
            N_(
                "You divided by the actual 1s. For precision, divide by the predicted 1s."
            ): lambda P, Y: [_share(P, Y)] * 2,
            N_(
                "You divided by all the rows. Divide by the predicted 1s for precision, and by the "
                "actual 1s for recall."
            ): lambda P, Y: [(P * Y).mean()] * 2,
            N_("You counted every right answer. Count only the right 1s."): lambda P, Y: (
                (P == Y).sum() / P.sum(),
                (P == Y).sum() / Y.sum(),
            ),
            N_("That is for class 0. Work it out for class 1."): lambda P, Y: (
                _share(1 - Y, 1 - P),
                _share(1 - P, 1 - Y),
            ),
            N_(
                "You divided by the mistakes alone. Add the right 1s to the denominator."
            ): lambda P, Y: ((P * Y).sum() / (P > Y).sum(), (P * Y).sum() / (P < Y).sum()),
            N_(
                "That is 1 plus the count of mistakes, as a / a + b gives. Put the denominator in "
                "brackets."
            ): lambda P, Y: [(P * Y).sum() / (P * Y).sum() + m.sum() for m in (P > Y, P < Y)],
            N_(
                "That is the accuracy. Count the right 1s, out of the predicted or the actual 1s."
            ): lambda P, Y: [(P == Y).mean()] * 2,
        },
        parts=("precision", "recall"),
        other_forms=[_all_as(int), _all_as(float)],
    ),
    "whole_logistic": WholeModel(
        activation=sigmoid,
        inverse=lambda H: np.log(H / (1 - H)),
        W=np.array([[1.6], [-1.1], [0.8], [0.6], [-0.8]]),
        b=np.array([-1.3]),
        classifies=True,
        tolerance=0.12,
    ),
}
