"""Exercises of lesson 1. Hints and solutions are in the notebook."""

from typing import Any

import numpy as np
from numpy.random import Generator

from ..arrays import Array
from ..language import N_
from .exercise import Calculation, Case, Exercise, mean_gradient, model, sample
from .model_tables import WholeModel

BROADCAST = N_(
    "A row of n numbers met a column of n, so every prediction was compared with every target. "
    "Give both the same shape."
)
UNTRANSPOSED = N_("X is multiplied as it stands. Use X.T, so that the sum runs over the rows.")


def _pair(rng: Generator, n: int, d: int, K: int) -> Case:
    limit = 3 if n < 6 else 100
    return {"predictions": sample(rng, n, 1, limit=limit), "Y": sample(rng, n, 1, limit=limit)}


def _flat_pair(rng: Generator, n: int, d: int, K: int) -> Case:
    predictions, Y = _pair(rng, n, d, K).values()
    return {"predictions": predictions, "y": Y.ravel()}


def _textbook(rng: Generator, n: int, d: int, K: int) -> Case:
    K = 1 if n == 6 else K
    return {"W": sample(rng, K, d), "b": sample(rng, K), "X": sample(rng, n, d)}


def _regression(rng: Generator, n: int, d: int, K: int) -> Case:
    return model(rng, n, d, 1) | {"Y": sample(rng, n, 1)}


def _train_and_test(rng: Generator, n: int, d: int, K: int) -> Case:
    rows = rng.permuted(np.tile(np.arange(n + 1.0), (d, 1)), axis=1).T  # no column is constant
    X_train = (rows + sample(rng, n + 1, d, limit=0.3)) * rng.integers(1, 9, d) + sample(rng, d)
    return {"X_train": X_train, "X_test": sample(rng, K, d, limit=9)}


def _gradient(W: Array, b: Array, X: Array, Y: Array) -> tuple[Array, Array]:
    return mean_gradient(X, 2 * (X @ W + b - Y))


def _step(W: Array, b: Array, X: Array, Y: Array, rate: float) -> tuple[Array, Array]:
    dW, db = _gradient(W, b, X, Y)
    return W - rate * dW, b - rate * db


def _ridge(
    W: Array, b: Array, X: Array, Y: Array, on_W: Any, on_b: Any = 0, factor: float = 1
) -> tuple[Array, Array]:
    """The squared error's gradient times `factor`, plus a term for each parameter."""
    dW, db = _gradient(W, b, X, Y)
    return factor * dW + on_W, factor * db + on_b


def _flat_targets_bug(predictions: Array, y: Array) -> float:
    errors = predictions - y
    return np.mean(np.abs(errors))


def _step_bug(W: Array, b: Array, X: Array, Y: Array, rate: float) -> tuple[Array, Array]:
    W = W - rate * 2 * X.T @ (X @ W + b - Y) / len(X)
    b = b - rate * 2 * np.mean(X @ W + b - Y, axis=0)
    return W, b


def _scaling_bug(X_train: Array, X_test: Array) -> Array:
    rows = np.vstack([X_train, X_test])
    return (X_test - rows.mean(axis=0)) / rows.std(axis=0)


EXERCISES = {
    "mean_squared_error": Exercise(
        lambda H, Y: ((H - Y) ** 2).mean(),
        _pair,
        {
            N_("You averaged the errors' sizes. Average their squares."): lambda H, Y: abs(
                H - Y
            ).mean(),
            N_("The errors are not squared, so they cancel. Square each one."): lambda H, Y: (
                H - Y
            ).mean(),
            N_("The errors are doubled, not squared. Write ** 2, not * 2."): lambda H, Y: (
                2 * (H - Y)
            ).mean(),
            N_("You squared the mean. Square each error first."): lambda H, Y: (H - Y).mean() ** 2,
            N_("You squared the sum. Square each error first."): lambda H, Y: (
                (H - Y).sum() ** 2 / len(Y)
            ),
            N_("You subtracted the squares. Subtract first, then square."): lambda H, Y: (
                H**2 - Y**2
            ).mean(),
            N_("Only Y is squared. Put the difference in brackets."): lambda H, Y: (
                H - Y**2
            ).mean(),
            N_("You added Y to the predictions. Subtract it."): lambda H, Y: ((H + Y) ** 2).mean(),
            N_("Only the first row is counted. Add up every row before you return."): lambda H, Y: (
                (H - Y)[0] ** 2 / len(Y)
            ),
            N_("Only the last row is counted. Add each row to the total."): lambda H, Y: (
                (H - Y)[-1] ** 2 / len(Y)
            ),
            BROADCAST: lambda H, Y: ((H.ravel() - Y) ** 2).mean(),
        },
    ),
    "dot_product": Calculation(
        2,
        {
            N_("Those are the three products. Now add them up."): (6, 0, -4),
            N_("That is 6 + 0 + 4. Check the sign of −1 × 4."): 10,
            N_("That is the sum of all six numbers. Multiply them in pairs first."): 13,
            N_("That is the product of the two sums. Multiply in pairs, then add."): 12,
            N_("That is 6 + 5 − 4. Check 0 × 5."): 7,
        },
    ),
    "weight_shape": Calculation(
        (7, 3),
        {
            N_("That is W as textbooks write it. For XW, put the features first."): (3, 7),
            N_("That is the shape of the result. Find what X must be multiplied by to give it."): (
                200,
                3,
            ),
            N_("That is the shape of X. Find what it must be multiplied by."): (200, 7),
            N_("That gives 200 outputs for each house. Give W a column for each output."): (7, 200),
            N_("That gives one output. Give W a column for each."): (7, 1),
            N_("That is one row too many. Leave out the bias, which is kept in b."): (8, 3),
            N_("That is how many weights there are. Give the shape, (rows, columns)."): 21,
        },
    ),
    "textbook_predict": Exercise(
        lambda W, b, X: X @ W.T + b,
        _textbook,
        {
            N_("The bias is left out. Add b."): lambda W, b, X: X @ W.T,
            N_("The bias is subtracted. Add it."): lambda W, b, X: X @ W.T - b,
            N_(
                "W is used as it stands, with a row for each output. Transpose it."
            ): lambda W, b, X: X @ W + b,
            N_(
                "You took WX, which suits instances in columns. Put X first, and make W fit."
            ): lambda W, b, X: W @ X + b,
            N_(
                "Your product has an instance in each column. Put X first, and make W fit."
            ): lambda W, b, X: W @ X.T + b,
            N_("You multiplied entry by entry. For the matrix product, write @."): lambda W, b, X: (
                X * W.T + b
            ),
            N_(
                "W is reshaped, which puts its numbers in the wrong places. Transpose it."
            ): lambda W, b, X: X @ W.reshape(W.T.shape) + b,
            N_(
                "b is added as a column, one bias to each row. Add it as it is, one to each output."
            ): lambda W, b, X: X @ W.T + b[:, None],
        },
        exact_shapes=True,
    ),
    "flat_targets": Exercise(
        lambda H, y: abs(H[:, 0] - y).mean(),
        _flat_pair,
        {
            BROADCAST: _flat_targets_bug,
            N_("The errors are squared. Keep the absolute value."): lambda H, y: (
                (H[:, 0] - y) ** 2
            ).mean(),
            N_(
                "The errors keep their signs, so they cancel. Keep the absolute value."
            ): lambda H, y: (H[:, 0] - y).mean(),
            N_("You took the absolute value of the mean. Take it of each error."): lambda H, y: abs(
                (H[:, 0] - y).mean()
            ),
            N_(
                "Only the first prediction is used. Compare each with its own target."
            ): lambda H, y: abs(H[0] - y).mean(),
        },
        planted=_flat_targets_bug,
    ),
    "descent_step": Exercise(
        _step,
        lambda rng, *sizes: _regression(rng, *sizes) | {"rate": int(rng.integers(2, 60)) / 100},
        {
            N_("W is updated before b's slope is taken. Take both slopes first."): _step_bug,
            N_(
                "b is updated before W's slope is taken. Take both slopes first."
            ): lambda W, b, X, Y, a: (
                _step(W, _step(W, b, X, Y, a)[1], X, Y, a)[0],
                _step(W, b, X, Y, a)[1],
            ),
            N_(
                "The step goes uphill. Subtract the slope of the cost, with errors h − y."
            ): lambda W, b, X, Y, a: _step(W, b, X, Y, -a),
            N_(
                "The step is half as long as it should be. Keep the factor of 2."
            ): lambda W, b, X, Y, a: _step(W, b, X, Y, a / 2),
            N_("The slope is a sum over the rows. Take their mean."): lambda W, b, X, Y, a: _step(
                W, b, X, Y, a * len(X)
            ),
            N_(
                "The old value comes back unchanged. Return the updated one."
            ): lambda W, b, X, Y, a: (W, b),
            N_("The slope itself comes back. Use it to take a step."): lambda W, b, X, Y, a: (
                _gradient(W, b, X, Y)
            ),
        },
        parts=("W", "b"),
        planted=_step_bug,
        keeps_arguments=True,
    ),
    "absolute_error_gradient": Exercise(
        lambda W, b, X, Y: mean_gradient(X, np.sign(X @ W + b - Y)),
        _regression,
        {
            N_(
                "That is the gradient of the squared error. Use the absolute value's slope, ±1."
            ): _gradient,
            N_(
                "You used the errors themselves. Use the absolute value's slope, ±1."
            ): lambda W, b, X, Y: mean_gradient(X, X @ W + b - Y),
            N_("You used the absolute value itself. Use its slope, ±1."): lambda W, b, X, Y: (
                mean_gradient(X, abs(X @ W + b - Y))
            ),
            N_("A negative error gets slope 0. Give it −1."): lambda W, b, X, Y: mean_gradient(
                X, X @ W + b > Y
            ),
            N_(
                "You took the sign after adding up the rows. Take the sign of each error."
            ): lambda W, b, X, Y: map(np.sign, _gradient(W, b, X, Y)),
            UNTRANSPOSED: lambda W, b, X, Y: mean_gradient(X.T, np.sign(X @ W + b - Y)),
        },
        parts=("dW", "db"),
        exact_shapes=True,
    ),
    "scale_test_rows": Exercise(
        lambda A, B: (B - A.mean(axis=0)) / A.std(axis=0),
        _train_and_test,
        {
            N_("The test rows still help to set the scale. Use X_train alone."): _scaling_bug,
            N_("The test rows set their own scale. Use X_train's mean and spread."): lambda A, B: (
                (B - B.mean(0)) / B.std(0)
            ),
            N_("The spread comes from the test rows. Use X_train's."): lambda A, B: (
                (B - A.mean(0)) / B.std(0)
            ),
            N_("The mean comes from the test rows. Use X_train's."): lambda A, B: (
                (B - B.mean(0)) / A.std(0)
            ),
            N_("The spread still comes from all the rows. Use X_train's."): lambda A, B: (
                (B - A.mean(0)) / np.vstack([A, B]).std(0)
            ),
            N_("The mean still comes from all the rows. Use X_train's."): lambda A, B: (
                (B - np.vstack([A, B]).mean(0)) / A.std(0)
            ),
            N_(
                "All the columns share one mean and spread. Give each its own, with axis=0."
            ): lambda A, B: (B - A.mean()) / A.std(),
            N_("These are the training rows. Return the test rows."): lambda A, B: (
                (A - A.mean(0)) / A.std(0)
            ),
            N_("You divided by the variance. Divide by the standard deviation."): lambda A, B: (
                (B - A.mean(0)) / A.var(0)
            ),
            N_(
                "Only the mean is divided by the spread. Put the difference in brackets."
            ): lambda A, B: B - A.mean(0) / A.std(0),
            N_("The rows are only centred. Divide by the standard deviation too."): lambda A, B: (
                B - A.mean(0)
            ),
        },
        planted=_scaling_bug,
        also_right=[lambda A, B: (B - A.mean(axis=0)) / A.std(axis=0, ddof=1)],
    ),
    "ridge_gradient": Exercise(
        lambda W, b, X, Y, l2: _ridge(W, b, X, Y, l2 * W),
        lambda rng, *sizes: _regression(rng, *sizes) | {"l2": int(rng.integers(1, 30)) / 10},
        {
            N_("The penalty's slope is left out. Add it to dW."): lambda W, b, X, Y, l2: _ridge(
                W, b, X, Y, 0
            ),
            N_(
                "The penalty's slope is twice too large. Let the ½ cancel the square's 2."
            ): lambda W, b, X, Y, l2: _ridge(W, b, X, Y, 2 * l2 * W),
            N_(
                "The penalty's slope is half its size. Let the square's 2 cancel the ½."
            ): lambda W, b, X, Y, l2: _ridge(W, b, X, Y, l2 * W / 2),
            N_("You penalised the bias. Leave the penalty out of db."): lambda W, b, X, Y, l2: (
                _ridge(W, b, X, Y, l2 * W, l2 * b)
            ),
            N_(
                "You divided the penalty's slope by n. Divide only the squared error's."
            ): lambda W, b, X, Y, l2: _ridge(W, b, X, Y, l2 * W / len(X)),
            N_("You subtracted the penalty's slope. Add it."): lambda W, b, X, Y, l2: _ridge(
                W, b, X, Y, -l2 * W
            ),
            N_("You summed the weights. Give each weight its own term."): lambda W, b, X, Y, l2: (
                _ridge(W, b, X, Y, l2 * W.sum())
            ),
            N_("You added the penalty itself. Add its slope."): lambda W, b, X, Y, l2: _ridge(
                W, b, X, Y, l2 / 2 * (W**2).sum()
            ),
            N_("The penalty's term holds w². Use the slope of w²/2."): lambda W, b, X, Y, l2: (
                _ridge(W, b, X, Y, l2 * W**2)
            ),
            N_(
                "The squared error's slope has lost its factor of 2. Put it back."
            ): lambda W, b, X, Y, l2: _ridge(W, b, X, Y, l2 * W, factor=0.5),
            N_(
                "The squared error's slope is a sum over the rows. Take their mean."
            ): lambda W, b, X, Y, l2: _ridge(W, b, X, Y, l2 * W, factor=len(X)),
        },
        parts=("dW", "db"),
    ),
    "whole_regression": WholeModel(
        activation=lambda Z: Z,
        inverse=lambda H: H,
        W=np.array([[1.8], [-1.4], [1.0], [0.8], [-1.0]]),
        b=np.array([2.3]),
        classifies=False,
        tolerance=0.6,
    ),
}
