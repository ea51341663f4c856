"""Exercises of lesson 3. Hints and solutions are in the notebook."""

import numpy as np
from numpy.random import Generator

from ..arrays import Array
from ..language import N_
from .exercise import (
    Calculation,
    Case,
    Draw,
    Exercise,
    every_class,
    log_softmax,
    mean_gradient,
    model,
    planted_among,
    sample,
    sigmoid,
    softmax,
)
from .lesson1 import UNTRANSPOSED
from .lesson2 import BASE_2, BASE_10
from .model_tables import WholeModel

WRONG_AXIS = N_("Softmax runs down each column. Run it along each row, with axis=1.")
NO_AXIS = N_("Softmax runs over the whole array. Run it along each row, with axis=1.")
NO_KEEPDIMS = N_(
    "The rows' sums are spread across the columns. Keep them in a column: keepdims=True."
)
TWICE = N_("Softmax is applied twice. Apply it once, to the logits.")
SIGMOID = N_("You took the sigmoid of each logit. Use softmax, so that each row sums to 1.")
THREE_CLASSES = N_("The result is always made for 3 classes. Use K.")
ABSENT_CLASS = N_(
    "It is right when every class occurs, but not when one is absent. Take the classes from K."
)


def _one_hot(rng: Generator, n: int, K: int) -> Array:
    return np.eye(K)[rng.integers(K, size=n)]


def _all_but_one_class(rng: Generator, n: int, K: int) -> Array:
    return rng.permutation(K)[every_class(rng, n, K - 1)]


def _logits(rng: Generator, n: int, d: int, K: int) -> Case:
    # Above 0, logits that are taken for probabilities give numbers and not NaN.
    return {"logits": abs(sample(rng, n, K)) if d == 4 else sample(rng, n, K)}


def _one_large_row(rng: Generator, n: int, d: int, K: int) -> Case:
    row = sample(rng, 1, K) + rng.choice([1000, -1000, 0])
    return {"logits": planted_among(rng, row, [1000, -1000, 3000, -3000]) if n > 2 else row}


def _rows_far_apart(rng: Generator, n: int, d: int, K: int) -> Case:
    rows = sample(rng, n, K) + rng.choice([1000, -1000, 0], (n, 1))
    return {"logits": planted_among(rng, rows, [1000, -1000])}


def _with_labels(draw: Draw) -> Draw:
    def labelled(rng: Generator, n: int, d: int, K: int) -> Case:
        logits = draw(rng, n, d, K)["logits"]
        return {"logits": logits, "Y": _one_hot(rng, *logits.shape)}

    return labelled


def _loss(log_H: Array, Y: Array) -> float:
    return -(Y * log_H).sum() / len(Y)


def _shifted(Z: Array) -> Array:
    return Z - Z.max(axis=1, keepdims=True)


def _counts(predicted: Array, actual: Array, K: int) -> Array:
    return np.eye(K)[actual].T @ np.eye(K)[predicted]


def _twice_bug(W: Array, b: Array, X: Array, temperature: float) -> Array:
    scores = softmax(X @ W + b)
    return softmax(scores / temperature)


def _argmax_bug(H: Array) -> Array:
    return np.argmax(H, axis=0)


EXERCISES = {
    "one_hot": Exercise(
        lambda labels, K: np.eye(K)[labels],
        lambda rng, n, d, K: {"labels": every_class(rng, n - 2, K), "K": K},
        {
            THREE_CLASSES: lambda y, K: np.eye(3)[y],
            N_(
                "Label k gets its 1 in column k − 1, and label 0 in the last. Both count from 0."
            ): lambda y, K: np.eye(K)[y - 1],
            N_("Whole columns are filled with 1s. Set one entry in each row."): lambda y, K: (
                np.tile(np.isin(range(K), y), (len(y), 1))
            ),
            N_("The label itself is stored. Store a 1."): lambda y, K: np.eye(K)[y] * y[:, None],
            N_("The 0s and 1s are swapped. Put the 1 in the label's column."): lambda y, K: (
                1 - np.eye(K)[y]
            ),
            N_("Only the first row gets its 1. Fill every row before you return."): lambda y, K: (
                np.eye(K)[y] * np.eye(len(y), 1)
            ),
        },
        {ABSENT_CLASS: lambda rng, n, d, K: {"labels": _all_but_one_class(rng, n, K), "K": K}},
        exact_shapes=True,
    ),
    "parameter_count": Calculation(
        650,
        {
            N_("That is the number of weights. Add the biases."): 640,
            N_("That is the weights and one bias. Give each class its own."): 641,
            N_(
                "That is the weights and a bias for each pixel. Give one to each class instead."
            ): 704,
            N_("That is for one class. Count all ten."): 65,
            N_("That is one class's weights. Count all ten classes, and their biases."): 64,
            N_("That is 64 + 10. Count a weight for every pair of pixel and class."): 74,
        },
    ),
    "softmax": Exercise(
        softmax,
        _logits,
        {
            WRONG_AXIS: lambda Z: softmax(Z, axis=0),
            NO_AXIS: lambda Z: softmax(Z, axis=None),
            NO_KEEPDIMS: lambda Z: (E := np.exp(_shifted(Z))) / E.sum(1),
            N_(
                "The rows' maxima are spread across the columns. Keep them in a column: "
                "keepdims=True."
            ): lambda Z: softmax(Z - Z.max(1)),
            N_(
                "The rows' maxima and sums are spread across the columns. Give both keepdims=True."
            ): lambda Z: (E := np.exp(Z - Z.max(1))) / E.sum(1),
            N_("You subtracted each column's maximum. Subtract each row's."): lambda Z: softmax(
                Z - Z.max(0)
            ),
            N_("You divided by each column's sum. Divide by each row's."): lambda Z: softmax(
                _shifted(Z), axis=0
            ),
            N_("You divided by the sum of the whole array. Divide by each row's."): lambda Z: (
                softmax(_shifted(Z), axis=None)
            ),
            N_("Only the numerator is shifted. Give the sum the same shift."): lambda Z: (
                softmax(Z) / np.exp(Z.max(1, keepdims=True))
            ),
            N_("These are the exponentials alone. Divide them by each row's sum."): lambda Z: (
                np.exp(_shifted(Z))
            ),
            N_("You divided the logits by their sum. Take exponentials first."): lambda Z: (
                Z / Z.sum(1, keepdims=True)
            ),
            N_("You divided the shifted logits by their sum. Take exponentials first."): lambda Z: (
                _shifted(Z) / _shifted(Z).sum(1, keepdims=True)
            ),
            N_("You divided by the maximum. Subtract it."): lambda Z: softmax(
                Z / Z.max(1)[:, None]
            ),
            N_("The smallest logit gets the most. Turn the exponent's sign round."): lambda Z: (
                softmax(-Z)
            ),
            SIGMOID: sigmoid,
            TWICE: lambda Z: softmax(softmax(Z)),
        },
        {
            N_(
                "It is right for small logits, but not for large ones. Before exp, shift each row "
                "so that its largest logit is 0."
            ): _one_large_row,
            N_(
                "It is right for one row of large logits, but not for rows that are far apart. "
                "Shift each row by its own maximum."
            ): _rows_far_apart,
        },
        exact_shapes=True,
    ),
    "softened": Exercise(
        lambda W, b, X, T: softmax((X @ W + b) / T),
        lambda rng, *sizes: (
            model(rng, *sizes) | {"temperature": rng.choice([0.5, 0.8, 2, 3.5, 5]).item()}
        ),
        {
            TWICE: _twice_bug,
            N_("Softmax is applied twice, after the division. Apply it once."): lambda W, b, X, T: (
                softmax(softmax((X @ W + b) / T))
            ),
            N_("The temperature has no effect. Divide the logits by it."): lambda W, b, X, T: (
                softmax(X @ W + b)
            ),
            N_(
                "You divided the probabilities by the temperature. Divide the logits."
            ): lambda W, b, X, T: softmax(X @ W + b) / T,
            N_(
                "Only b is divided by the temperature. Put the scores in brackets."
            ): lambda W, b, X, T: softmax(X @ W + b / T),
            N_("You multiplied by the temperature. Divide by it."): lambda W, b, X, T: softmax(
                (X @ W + b) * T
            ),
            N_("These are the divided logits. Apply softmax to them."): lambda W, b, X, T: (
                (X @ W + b) / T
            ),
        },
        planted=_twice_bug,
    ),
    "starting_cost": Calculation(
        np.log(10),
        {
            N_("That is each class's probability. Take minus its log."): 0.1,
            BASE_10: 1,
            BASE_2: np.log2(10),
            N_("A cost of 0 means being sure and right. Find the true class's probability."): 0,
            N_("That is the cost for two classes. Work it out for ten."): np.log(2),
            N_("That is the cost for three classes. Work it out for ten."): np.log(3),
            N_("That is ten times too much. Count only the true class's term."): 10 * np.log(10),
            N_(
                "That is ten times too little. Take the true class's term, and do not divide it."
            ): np.log(10) / 10,
            N_("That is the chance of a wrong guess. Use cross-entropy."): 0.9,
        },
    ),
    "cross_entropy": Exercise(
        lambda Z, Y: _loss(log_softmax(Z), Y),
        _with_labels(_logits),
        {
            WRONG_AXIS: lambda Z, Y: _loss(log_softmax(Z, axis=0), Y),
            NO_AXIS: lambda Z, Y: _loss(log_softmax(Z, axis=None), Y),
            NO_KEEPDIMS: lambda Z, Y: _loss(_shifted(Z) - np.log(np.exp(_shifted(Z)).sum(1)), Y),
            TWICE: lambda Z, Y: _loss(log_softmax(softmax(Z)), Y),
            BASE_10: lambda Z, Y: _loss(log_softmax(Z), Y) / np.log(10),
            BASE_2: lambda Z, Y: _loss(log_softmax(Z), Y) / np.log(2),
            N_(
                "The result is K times too small, as a mean over the whole array is. Sum over the "
                "classes, then average the rows."
            ): lambda Z, Y: -(Y * log_softmax(Z)).mean(),
            N_(
                "You summed over the rows and divided by K. Sum over the classes, with axis=1, "
                "then average the rows."
            ): lambda Z, Y: -(Y * log_softmax(Z)).sum(0).mean(),
            N_(
                "You took the log of the logits themselves. Use the formula for log h."
            ): lambda Z, Y: _loss(np.log(Z), Y),
            N_("You used the probabilities. Use their logs."): lambda Z, Y: _loss(softmax(Z), Y),
            N_(
                "You used the shifted logits as log h. Subtract the log of the row's sum of "
                "exponentials."
            ): lambda Z, Y: _loss(_shifted(Z), Y),
            N_(
                "The logits are shifted inside the log but not outside it. Shift both."
            ): lambda Z, Y: _loss(log_softmax(Z) + Z.max(1, keepdims=True), Y),
            N_("You subtracted the row's sum of exponentials. Subtract its log."): lambda Z, Y: (
                _loss(_shifted(Z) - np.exp(_shifted(Z)).sum(1, keepdims=True), Y)
            ),
        },
        {
            N_(
                "It is right for small logits, but not for large ones. Get log h straight from "
                "each row's logits less their maximum, with no softmax, guard or clipping."
            ): _with_labels(_rows_far_apart),
        },
    ),
    "softmax_gradient": Exercise(
        lambda W, b, X, Y: mean_gradient(X, softmax(X @ W + b) - Y),
        lambda rng, n, d, K: model(rng, n, d, K) | {"Y": _one_hot(rng, n, K)},
        {
            N_("Your error is Z − Y. Apply softmax, to make it H − Y."): lambda W, b, X, Y: (
                mean_gradient(X, X @ W + b - Y)
            ),
            N_("You used H alone. Subtract Y from it."): lambda W, b, X, Y: mean_gradient(
                X, softmax(X @ W + b)
            ),
            N_("You divided by K. Divide by the number of rows, n."): lambda W, b, X, Y: (
                mean_gradient(X, (softmax(X @ W + b) - Y) * len(X) / len(b))
            ),
            WRONG_AXIS: lambda W, b, X, Y: mean_gradient(X, softmax(X @ W + b, axis=0) - Y),
            NO_AXIS: lambda W, b, X, Y: mean_gradient(X, softmax(X @ W + b, axis=None) - Y),
            TWICE: lambda W, b, X, Y: mean_gradient(X, softmax(softmax(X @ W + b)) - Y),
            SIGMOID: lambda W, b, X, Y: mean_gradient(X, sigmoid(X @ W + b) - Y),
            UNTRANSPOSED: lambda W, b, X, Y: mean_gradient(X.T, softmax(X @ W + b) - Y),
        },
        parts=("dW", "db"),
        exact_shapes=True,
    ),
    "predicted_classes": Exercise(
        lambda H: H.argmax(axis=1),
        lambda rng, n, d, K: {"H": rng.dirichlet(np.full(K, 3), n)},
        {
            N_("That finds each class's best row. Search along each row instead."): _argmax_bug,
            N_("That searches the whole array. Name the axis that runs along a row."): lambda H: (
                H.argmax()
            ),
            N_("That is the largest probability. Use argmax, which gives its place."): lambda H: (
                H.max(axis=1)
            ),
            N_("That is the least likely class. Take the most likely."): lambda H: H.argmin(axis=1),
            N_("Each class is 1 too high. Count the classes from 0."): lambda H: (
                H.argmax(axis=1) + 1
            ),
        },
        planted=_argmax_bug,
    ),
    "confusion_matrix": Exercise(
        _counts,
        lambda rng, n, d, K: {
            "predicted": every_class(rng, n, K),
            "actual": every_class(rng, n, K),
            "K": K,
        },
        {
            THREE_CLASSES: lambda P, A, K: _counts(P, A, 3),
            N_("Your rows are the predicted classes. Make them the actual ones."): lambda P, A, K: (
                _counts(A, P, K)
            ),
            N_(
                "No count goes above 1, even for a pair that occurs again. Each time must count."
            ): lambda P, A, K: _counts(P, A, K) > 0,
            N_(
                "Only the first row is counted. Add up every row before you return."
            ): lambda P, A, K: _counts(P[:1], A[:1], K),
            N_("Only the first K rows are counted. Count them all."): lambda P, A, K: _counts(
                P[:K], A[:K], K
            ),
            N_("Only the right answers are counted. Count the wrong ones too."): lambda P, A, K: (
                _counts(P, A, K) * np.eye(K)
            ),
            N_("These are shares of each row. Give counts."): lambda P, A, K: (
                _counts(P, A, K) / np.bincount(A)[:, None]
            ),
            N_("These are shares of the total. Give counts."): lambda P, A, K: (
                _counts(P, A, K) / len(A)
            ),
            N_(
                "Each count is one row and one column too early. Count the classes from 0."
            ): lambda P, A, K: _counts(P - 1, A - 1, K),
        },
        {
            ABSENT_CLASS: lambda rng, n, d, K: dict(
                zip(
                    ["predicted", "actual"],
                    _all_but_one_class(rng, 2 * n + K + 1, K).reshape(2, -1),
                    strict=True,
                ),
                K=K,
            )
        },
        exact_shapes=True,
    ),
    "whole_softmax": WholeModel(
        activation=softmax,
        inverse=lambda H: np.log(H) - np.log(H).mean(axis=1, keepdims=True),
        W=np.array(
            [
                [-1.4, 0.9, -0.7, 1.2],
                [1.0, -1.0, 0.5, -0.5],
                [0.5, 1.0, -1.0, -0.5],
                [-0.5, 0.5, 1.0, -1.0],
                [0.5, -0.5, -0.5, 0.5],
            ]
        ),
        b=np.array([0.3, 1.3, -0.2, -1.4]),
        classifies=True,
        tolerance=0.1,
    ),
}
