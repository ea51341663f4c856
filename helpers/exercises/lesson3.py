"""Exercises of lesson 3. Hints and solutions are in the notebook."""

import numpy as np
from scipy import special

from ..arrays import Array
from .exercise import INTEGERS, NO_BIAS, Exercise, case, mean_gradient, model_cases, sample


def _labels(n: int, K: int) -> Array:
    return np.eye(K)[(np.arange(n) ** 2 + 1) % K]


def softmax(Z: Array) -> Array:
    return special.softmax(Z, axis=1)


def _loss(log_H: Array, Y: Array) -> float:
    return -(Y * log_H).sum() / len(Y)


def _counts(predicted: Array, actual: Array, K: int) -> Array:
    return np.eye(K)[actual].T @ np.eye(K)[predicted]


def _twice_bug(W: Array, b: Array, X: Array, temperature: float) -> Array:
    scores = softmax(X @ W + b)
    return softmax(scores / temperature)


def _argmax_bug(H: Array) -> Array:
    return np.argmax(H, axis=0)


MODELS = model_cases(_labels, (4, 2, 3), (5, 3, 4), (3, 3, 3))
LOGITS = [sample(2, 3), sample(5, 4), sample(3, 3)]
WRONG_AXIS = "Softmax runs along the wrong axis: each row, not each column, must sum to 1."
NO_AXIS = "Softmax runs over the whole array: sum each row on its own, with axis=1."
NO_KEEPDIMS = "The row sums are broadcast across the columns: add keepdims=True."
TWICE = "Softmax is applied twice: probabilities are not logits."

EXERCISES = {
    "one_hot": Exercise(
        lambda labels, K: np.eye(K)[labels],
        [case(labels=[2, 0, 1, 2], K=3), case(labels=[1, 2, 0], K=3), case(labels=[1, 0, 0], K=2)],
        {
            "Each 1 is a column too far left: labels count from 0.": lambda y, K: np.eye(K)[y - 1],
            "Whole columns are filled: set one entry in each row.": (
                lambda y, K: np.tile(np.isin(range(K), y), (len(y), 1))
            ),
            "The label itself is stored: store a 1.": lambda y, K: np.eye(K)[y] * y[:, None],
            "The 0s and 1s are swapped.": lambda y, K: 1 - np.eye(K)[y],
            "No entry is set to 1.": lambda y, K: np.zeros((len(y), K)),
        },
        {"There must be K columns, even if a class does not occur.": case(labels=[0, 2], K=4)},
    ),
    "parameter_count": Exercise(
        650,
        mistakes={
            "Those are the weights: the biases are missing.": 640,
            "Each class has its own bias.": 641,
            "There is a bias for each class, not for each feature.": 704,
            "That is for one class: each of the ten has its own.": 65,
            "That is one class's weights: each of the ten has its own, and a bias.": 64,
            "W has a weight for every pair of feature and class: multiply.": 74,
        },
    ),
    "softmax": Exercise(
        softmax,
        [case(logits=Z) for Z in LOGITS],
        {
            WRONG_AXIS: lambda Z: special.softmax(Z, axis=0),
            NO_AXIS: special.softmax,
            NO_KEEPDIMS: lambda Z: np.exp(Z) / np.exp(Z).sum(axis=1),
            "The shifted rows' sums are broadcast across the columns: add keepdims=True.": (
                lambda Z: (E := np.exp(Z - Z.max(1, keepdims=True))) / E.sum(1)
            ),
            "The row maxima are broadcast across the columns: add keepdims=True.": (
                lambda Z: softmax(Z - Z.max(1))
            ),
            "The row maxima and sums are broadcast across the columns: both need keepdims=True.": (
                lambda Z: (E := np.exp(Z - Z.max(1))) / E.sum(1)
            ),
            "The maximum runs along the wrong axis: take each row's.": lambda Z: softmax(
                Z - Z.max(0)
            ),
            "The sum runs along the wrong axis: take each row's.": (
                lambda Z: (E := np.exp(Z - Z.max(1, keepdims=True))) / E.sum(0)
            ),
            "The sum runs over the whole array: take each row's, with axis=1.": (
                lambda Z: special.softmax(Z - Z.max(1, keepdims=True))
            ),
            "Only the numerator is shifted: the sum needs the same shift.": (
                lambda Z: softmax(Z) / np.exp(Z.max(1, keepdims=True))
            ),
            "The exponentials are not divided by their sum.": (
                lambda Z: np.exp(Z - Z.max(1, keepdims=True))
            ),
            "The exponential is missing.": lambda Z: Z / Z.sum(1, keepdims=True),
            "The exponential of the shifted logits is missing.": (
                lambda Z: (S := Z - Z.max(1, keepdims=True)) / S.sum(1, keepdims=True)
            ),
            "Subtract the maximum: do not divide by it.": lambda Z: softmax(Z / Z.max(1)[:, None]),
            "The exponent's sign is wrong: the largest logit must win.": lambda Z: softmax(-Z),
            "That is a sigmoid of each logit: the rows do not sum to 1.": special.expit,
            TWICE: lambda Z: softmax(softmax(Z)),
        },
        {
            "exp overflows on large logits: subtract each row's maximum first.": (
                case(logits=[[1000.0, 999.0, 0.0]])
            ),
            "One shift for the whole array makes other rows underflow to 0/0: shift each row by "
            "its own maximum.": case(logits=[[1000.0, 999.0], [1.0, 2.0], [-1000.0, -999.0]]),
            "exp still overflows: the shift must be the row's maximum.": (
                case(logits=[[3000.0, 0.0, -3000.0]])
            ),
            INTEGERS: case(logits=[[1, 2, 3], [0, 0, 1]]),
        },
    ),
    "softened": Exercise(
        lambda W, b, X, T: softmax((X @ W + b) / T),
        [case(W=m["W"], b=m["b"], X=m["X"], temperature=2.5) for m in MODELS],
        {
            TWICE: _twice_bug,
            "Softmax is still applied twice.": lambda W, b, X, T: softmax(softmax((X @ W + b) / T)),
            "The temperature is not used.": lambda W, b, X, T: softmax(X @ W + b),
            "Divide the logits, not the probabilities.": lambda W, b, X, T: softmax(X @ W + b) / T,
            "Only b is divided: bracket the scores.": lambda W, b, X, T: softmax(X @ W + b / T),
            "Divide by the temperature: do not multiply.": lambda W, b, X, T: softmax(
                (X @ W + b) * T
            ),
            "These are logits: apply softmax once.": lambda W, b, X, T: (X @ W + b) / T,
            NO_BIAS: lambda W, b, X, T: softmax(X @ W / T),
        },
        planted=_twice_bug,
    ),
    "starting_cost": Exercise(
        np.log(10),
        mistakes={
            "That is each class's probability: take minus its log.": 0.1,
            "That is the base-10 logarithm: use the natural one.": 1,
            "That is the base-2 logarithm: use the natural one.": np.log2(10),
            "Zero weights give equal probabilities, not zero cost.": 0,
            "That is for two classes: here there are ten.": np.log(2),
            "That is for three classes: here there are ten.": np.log(3),
            "Only the true class's term counts, not all ten.": 10 * np.log(10),
            "The classes are summed over, not averaged.": np.log(10) / 10,
            "That is the chance of a wrong guess, not cross-entropy.": 0.9,
        },
    ),
    "cross_entropy": Exercise(
        lambda Z, Y: _loss(special.log_softmax(Z, axis=1), Y),
        [case(logits=Z, Y=_labels(*Z.shape)) for Z in LOGITS],
        {
            WRONG_AXIS: lambda Z, Y: _loss(special.log_softmax(Z, axis=0), Y),
            NO_AXIS: lambda Z, Y: _loss(special.log_softmax(Z), Y),
            NO_KEEPDIMS: lambda Z, Y: _loss(Z - special.logsumexp(Z, axis=1), Y),
            TWICE: lambda Z, Y: _loss(np.log(softmax(softmax(Z))), Y),
            "The logits are used as if they were probabilities.": lambda Z, Y: _loss(np.log(Z), Y),
            "The log is missing.": lambda Z, Y: _loss(softmax(Z), Y),
            "The log of the row's sum of exponentials is missing.": _loss,
            "Y is not used: only the true class counts.": lambda Z, Y: _loss(
                np.log(softmax(Z)), Y**0
            ),
            "The logits are shifted inside the log but not outside it.": (
                lambda Z, Y: _loss(np.log(softmax(Z)) + Z.max(1, keepdims=True), Y)
            ),
            "The row's sum of exponentials needs its log.": lambda Z, Y: _loss(
                (S := Z - Z.max(1, keepdims=True)) - np.exp(S).sum(1, keepdims=True), Y
            ),
        },
        {
            "Large logits break it: exp overflows, a probability rounds to 0 and gives log 0, or a "
            "guard caps the loss. Work from each row's shifted logits.": (
                case(logits=[[1000.0, 0.0, -5.0], [1.0, 2.0, 3.0]], Y=[[0.0, 1, 0], [0, 0, 1]])
            )
        },
    ),
    "softmax_gradient": Exercise(
        lambda W, b, X, Y: mean_gradient(X, softmax(X @ W + b) - Y),
        MODELS,
        {
            message: lambda W, b, X, Y, H=H: mean_gradient(X, H(X @ W, b) - Y)
            for message, H in {
                "Softmax is missing: the error is H − Y, not Z − Y.": lambda XW, b: XW + b,
                NO_BIAS: lambda XW, b: softmax(XW),
                WRONG_AXIS: lambda XW, b: special.softmax(XW + b, axis=0),
                NO_AXIS: lambda XW, b: special.softmax(XW + b),
                TWICE: lambda XW, b: softmax(softmax(XW + b)),
                "That uses the sigmoid: this model's H is softmax.": lambda XW, b: special.expit(
                    XW + b
                ),
            }.items()
        }
        | {
            "Y is not subtracted.": lambda W, b, X, Y: mean_gradient(X, softmax(X @ W + b)),
            "X must be transposed.": lambda W, b, X, Y: mean_gradient(X.T, softmax(X @ W + b) - Y),
        },
        parts=("dW", "db"),
    ),
    "predicted_classes": Exercise(
        lambda H: H.argmax(axis=1),
        [case(H=softmax(Z).round(2)) for Z in LOGITS],
        {
            "That is the wrong axis: it finds each class's best row.": _argmax_bug,
            "Without an axis, argmax searches the whole array.": np.argmax,
            "That is the largest probability: argmax gives its place.": lambda H: H.max(axis=1),
            "That is the least likely class.": lambda H: H.argmin(axis=1),
            "Classes count from 0.": lambda H: H.argmax(axis=1) + 1,
        },
        planted=_argmax_bug,
    ),
    "confusion_matrix": Exercise(
        _counts,
        [
            case(predicted=[0, 1, 1, 2, 1, 0], actual=[0, 0, 0, 2, 1, 2], K=3),
            case(predicted=[1, 1, 0, 1, 1], actual=[0, 0, 0, 1, 0], K=2),
        ],
        {
            "It is transposed: rows are for the actual class.": lambda P, A, K: _counts(A, P, K),
            "Repeated pairs are counted only once: add 1 for each row, in a loop.": (
                lambda P, A, K: _counts(P, A, K) > 0
            ),
            "Only the first row is counted: is return inside the loop?": (
                lambda P, A, K: _counts(P[:1], A[:1], K)
            ),
            "Only the first K rows are counted.": lambda P, A, K: _counts(P[:K], A[:K], K),
            "Only right answers are counted.": lambda P, A, K: _counts(P, A, K) * np.eye(K),
            "These are shares of each row: give counts.": (
                lambda P, A, K: _counts(P, A, K) / np.bincount(A)[:, None]
            ),
            "Classes count from 0.": lambda P, A, K: _counts(P - 1, A - 1, K),
        },
        {
            "It must be K × K, even if a class does not occur.": (
                case(predicted=[0, 1], actual=[1, 1], K=3)
            )
        },
    ),
}
