"""Exercises of lesson 2. Hints and solutions are in the notebook."""

from collections.abc import Callable

import numpy as np
from scipy.special import expit, log_expit

from ..arrays import Array
from .exercise import BROADCAST, INTEGERS, NO_BIAS, Exercise, case, mean_gradient, model_cases

MODELS = model_cases(
    lambda n, K: 1.0 * (np.arange(n)[:, None] % 3 == 0), (3, 2, 1), (5, 3, 1), (4, 4, 1)
)
LOGITS = [
    case(logits=[[2.0], [-1.0], [0.5]], Y=[[1.0], [0.0], [0.0]]),
    case(logits=[[-3.0], [1.5], [0.2], [4.0], [-0.7]], Y=[[1.0], [1.0], [0.0], [1.0], [0.0]]),
]
CHANCES = [case(H=expit(one["logits"]).round(2), Y=one["Y"]) for one in LOGITS]
DECISIONS = [
    case(predicted=np.array(predicted)[:, None], Y=np.array(Y, float)[:, None])
    for predicted, Y in [
        ([1, 1, 1, 0, 0, 0, 0], [1, 1, 0, 1, 1, 1, 0]),
        ([1, 1, 1, 1, 1, 0, 0, 0, 0], [1, 0, 0, 1, 1, 0, 1, 0, 0]),
    ]
]
SWAPPED = "The two branches are swapped: label 1 goes with log h, and label 0 with log(1 − h)."
ONE_BRANCH = "The branch for label 0, (1 − y) log(1 − h), is missing."


def _log_loss(Z: Array, Y: Array) -> float:
    return -(Y * log_expit(Z) + (1 - Y) * log_expit(-Z)).mean()


def _guarded(H: Array, Y: Array) -> float:
    return -(Y * np.log(H + 1e-7) + (1 - Y) * np.log(1 - H + 1e-7)).mean()


def _weighted(
    X: Array, Y: Array, errors: Array, weight: float, rest: float = 1
) -> tuple[Array, Array]:
    return mean_gradient(X, errors * np.where(Y == 1, weight, rest))


def _share(rows: Array, among: Array) -> float:
    return (rows * among).sum() / among.sum()


def sum_of_cubes(point: Array) -> float:
    return (point**3).sum()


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
        [case(logits=[[-2.0], [0.3], [1.5]]), case(logits=[[0.6], [-0.2], [0.1], [-4.0], [3.0]])],
        {
            "0.5 is the threshold for probabilities. Which logit gives 0.5?": lambda Z: Z > 0.5,
            "These are probabilities: turn them into 0 and 1.": expit,
            "The classes are swapped: a positive logit means 1.": lambda Z: Z < 0,
            "The classes are 0 and 1, not −1 and 1.": np.sign,
            "Every probability is above 0: compare it with 0.5.": lambda Z: expit(Z) > 0,
        },
        {"A probability of exactly 0.5 is class 0: use >, not >=.": case(logits=[[0.0], [1.0]])},
    ),
    "boundary_hours": Exercise(
        8,
        mistakes={
            "There the score is 0.5. The boundary is where the score is 0.": 9,
            "You multiplied 4 by w: divide by it.": 2,
            "That is upside down: the boundary is −b / w.": 0.125,
            "That is −b: divide it by w.": 4,
        },
    ),
    "wrong_and_sure": Exercise(
        np.log(10),
        mistakes={
            "That is −log h, or just 1 − h. This student failed, so take −log(1 − h).": -np.log(
                0.9
            ),
            "That is log h: use −log(1 − h).": np.log(0.9),
            "That is the base-10 logarithm: use the natural one.": 1,
            "That is the base-2 logarithm: use the natural one.": np.log2(10),
            "That is the squared error, not cross-entropy.": 0.81,
            "That is the error h − y, not cross-entropy.": 0.9,
        },
    ),
    "guarded_log": Exercise(
        _guarded,
        CHANCES,
        {
            SWAPPED: lambda H, Y: _guarded(H, 1 - Y),
            ONE_BRANCH: lambda H, Y: -(Y * np.log(H)).mean(),
        },
        {
            "At h = 1 the second log needs 1 − h + 1e-7: as it stands it meets 0 or less, or a "
            "guard of another size.": case(H=[[1.0], [1.0]], Y=[[1.0], [0.0]]),
            "At h = 0 the first log needs its guard too: h + 1e-7.": (
                case(H=[[0.0], [0.0]], Y=[[1.0], [0.0]])
            ),
        },
        planted=_guard_bug,
    ),
    "binary_cross_entropy": Exercise(
        _log_loss,
        LOGITS,
        {
            SWAPPED + " A sigmoid without its minus sign does the same.": (
                lambda Z, Y: _log_loss(-Z, Y)
            ),
            ONE_BRANCH: lambda Z, Y: -(Y * log_expit(Z)).mean(),
            "The sigmoid is applied twice.": lambda Z, Y: _log_loss(expit(Z), Y),
            "The logits are used as if they were probabilities.": _guarded,
            "That is the squared error.": lambda Z, Y: ((expit(Z) - Y) ** 2).mean(),
            "The term −yz is missing.": lambda Z, Y: _log_loss(Z, 0 * Y),
            "The term yz is added: subtract it.": lambda Z, Y: _log_loss(Z, -Y),
            "The exponent has lost its absolute value: it is −|z|.": (
                lambda Z, Y: (Z.clip(0) - Y * Z - log_expit(Z)).mean()
            ),
            "The exponent has lost its minus sign: it is −|z|.": (
                lambda Z, Y: (Z.clip(0) - Y * Z - log_expit(-abs(Z))).mean()
            ),
            "np.max(z, 0) is the largest along axis 0: use np.maximum(z, 0).": (
                lambda Z, Y: (Z.max() - Y * Z - log_expit(abs(Z))).mean()
            ),
            "The term max(z, 0) is missing.": lambda Z, Y: (-Y * Z - log_expit(abs(Z))).mean(),
            BROADCAST: lambda Z, Y: _log_loss(Z.ravel(), Y),
        },
        {
            "Large logits break it: exp overflows, the sigmoid rounds to 1 and gives log 0, or a "
            "guard caps the loss. Work from the logits.": (
                case(logits=[[1000.0], [-1000.0], [40.0]], Y=[[0.0], [1.0], [1.0]])
            ),
            INTEGERS: case(logits=[[2], [-1], [3]], Y=[[1], [0], [0]]),
        },
    ),
    "integer_nudge": Exercise(
        lambda f, point, index: 3 * point[index] ** 2,
        [
            case(f=sum_of_cubes, point=[1.5, -2.0], index=1),
            case(f=sum_of_cubes, point=[0.2, 1.2, 3.0], index=0),
        ],
        {
            "float32 is too coarse for so small a step: use float64.": (
                lambda f, point, index: _slope_bug(f, point.astype(np.float32), index)
            ),
            "The slope is 0, as when up and down are one array: make two copies.": lambda *_: 0,
            "A step of 1 is too coarse: keep 1e-4.": lambda f, point, index: (
                3 * point[index] ** 2 + 1
            ),
        },
        {
            "An integer array cannot hold 2.0001: convert it to float before you nudge.": (
                case(f=sum_of_cubes, point=[2, 3], index=0)
            )
        },
        planted=_slope_bug,
    ),
    "probability": Exercise(
        lambda w, b, x: expit(w * x + b),
        [case(w=0.5, b=-4.0, hours=[2.0, 9.0, 15.0]), case(w=-0.3, b=1.0, hours=[1.0, 6.0])],
        {
            "The sigmoid lacks its minus sign, so this is the chance of class 0.": _sigmoid_bug,
            NO_BIAS: lambda w, b, x: expit(w * x),
            "The minus sign must cover b too: −(wx + b).": lambda w, b, x: expit(w * x - b),
            "The minus sign must cover wx too: −(wx + b).": lambda w, b, x: expit(b - w * x),
            "These are the logits: pass them through the sigmoid.": lambda w, b, x: w * x + b,
            "The minus sign belongs in the exponent.": lambda w, b, x: 1 / (1 - np.exp(w * x + b)),
            "The denominator is 1 plus exp(−z).": lambda w, b, x: 1 / (1 - np.exp(-w * x - b)),
            "The denominator needs brackets.": lambda w, b, x: 1 + np.exp(-w * x - b),
        },
        planted=_sigmoid_bug,
    ),
    "weighted_gradient": Exercise(
        lambda W, b, X, Y, c: _weighted(X, Y, expit(X @ W + b) - Y, c),
        [model | {"c": 2.5} for model in MODELS],
        {
            "The factor c is not used.": lambda W, b, X, Y, c: _weighted(
                X, Y, expit(X @ W + b) - Y, 1
            ),
            "c multiplies every row: only those with label 1 should get it.": (
                lambda W, b, X, Y, c: _weighted(X, Y, expit(X @ W + b) - Y, c, c)
            ),
            "c multiplies the rows with label 0, not label 1.": (
                lambda W, b, X, Y, c: _weighted(X, Y, expit(X @ W + b) - Y, 1, c)
            ),
            "The rows with label 0 are dropped: their factor is 1.": (
                lambda W, b, X, Y, c: _weighted(X, Y, expit(X @ W + b) - Y, c, 0)
            ),
            "c multiplies the whole error h − y, not y alone.": (
                lambda W, b, X, Y, c: _weighted(X, Y, expit(X @ W + b) - c * Y, 1)
            ),
            "The sigmoid is missing: the error is h − y, not z − y.": (
                lambda W, b, X, Y, c: _weighted(X, Y, X @ W + b - Y, c)
            ),
            "The sigmoid lacks its minus sign.": (
                lambda W, b, X, Y, c: _weighted(X, Y, expit(-X @ W - b) - Y, c)
            ),
            NO_BIAS: lambda W, b, X, Y, c: _weighted(X, Y, expit(X @ W) - Y, c),
        },
        parts=("dW", "db"),
    ),
    "accuracy": Exercise(
        lambda predicted, Y: (predicted == Y).mean(),
        DECISIONS,
        {
            "Integer arithmetic rounds the mean down to 0: average in floats.": _accuracy_bug,
            "The mean is still forced into a type with no fractions: drop dtype.": lambda *_: 1,
            "That is the share that is wrong.": lambda predicted, Y: (predicted != Y).mean(),
            BROADCAST: lambda predicted, Y: (predicted.ravel() == Y).mean(),
        },
        planted=_accuracy_bug,
    ),
    "precision_and_recall": Exercise(
        lambda P, Y: (_share(Y, P), _share(P, Y)),
        DECISIONS,
        {
            "They are swapped: precision is out of the predicted 1s, recall of the actual 1s.": (
                lambda P, Y: (_share(P, Y), _share(Y, P))
            ),
            "You divided by all the rows, not by the predicted or the actual 1s.": (
                lambda P, Y: [(P * Y).mean()] * 2
            ),
            "You counted every right answer: count only the right 1s.": (
                lambda P, Y: ((P == Y).sum() / P.sum(), (P == Y).sum() / Y.sum())
            ),
            "These are for class 0: class 1 is the one being looked for.": (
                lambda P, Y: (_share(1 - Y, 1 - P), _share(1 - P, 1 - Y))
            ),
            "The denominator must include the true positives as well.": lambda P, Y: (
                (P * Y).sum() / (P > Y).sum(),
                (P * Y).sum() / (P < Y).sum(),
            ),
            "That is accuracy.": lambda P, Y: [(P == Y).mean()] * 2,
        },
        parts=("precision", "recall"),
    ),
}
