"""Exercises of lesson 1. Hints and solutions are in the notebook."""

import numpy as np

from ..arrays import Array
from .exercise import (
    BROADCAST,
    INTEGERS,
    NO_BIAS,
    Exercise,
    case,
    mean_gradient,
    model_cases,
    sample,
)

PAIRS = [
    case(predictions=[[1.5], [4.0], [2.0]], Y=[[2.0], [1.0], [3.5]]),
    case(predictions=sample(5, 1), Y=sample(5, 2)[:, :1]),
]
WHOLE_PAIR = case(predictions=[[1], [4], [2]], Y=[[2], [1], [3]])
MODELS = model_cases(lambda n, K: sample(n, K + 2)[:, :K], (3, 2, 1), (5, 3, 1), (4, 4, 1))


def _step(W: Array, b: Array, X: Array, Y: Array, rate: float) -> tuple[Array, Array]:
    dW, db = mean_gradient(X, 2 * (X @ W + b - Y))
    return W - rate * dW, b - rate * db


def _ridge(W: Array, b: Array, X: Array, Y: Array, on_W: Array, on_b: Array) -> tuple[Array, Array]:
    dW, db = mean_gradient(X, 2 * (X @ W + b - Y))
    return dW + on_W, db + on_b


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
        PAIRS,
        {
            "You took absolute values: square the errors.": lambda H, Y: abs(H - Y).mean(),
            "The errors are not squared, so they cancel.": lambda H, Y: (H - Y).mean(),
            "You squared the mean: square each error first.": lambda H, Y: (H - Y).mean() ** 2,
            "You squared the sum: square each error first.": lambda H, Y: (
                (H - Y).sum() ** 2 / len(Y)
            ),
            "Subtract first, then square the difference.": lambda H, Y: (H**2 - Y**2).mean(),
            "Only Y is squared: put the difference in brackets.": lambda H, Y: (H - Y**2).mean(),
            "An error is a difference, but you added.": lambda H, Y: ((H + Y) ** 2).mean(),
            "Only the first row is counted.": lambda H, Y: (H - Y)[0, 0] ** 2 / len(Y),
            "Only the last row is counted.": lambda H, Y: (H - Y)[-1, 0] ** 2 / len(Y),
            BROADCAST: lambda H, Y: ((H.ravel() - Y) ** 2).mean(),
        },
        {INTEGERS: WHOLE_PAIR},
    ),
    "dot_product": Exercise(
        2,
        mistakes={
            "Those are the three products: now add them up.": (6, 0, -4),
            "You lost the minus sign of −1 × 4.": 10,
            "You added all six numbers: multiply them in pairs first.": 13,
            "You multiplied the two sums: multiply in pairs, then add.": 12,
            "0 × 5 is 0, not 5.": 7,
        },
    ),
    "weight_shape": Exercise(
        (7, 3),
        mistakes={
            "That is W transposed, as textbooks write it: in XW the features come first.": (3, 7),
            "That is the shape of the result. W does not depend on the number of rows.": (200, 3),
            "That is the shape of X. W does not depend on the number of rows.": (200, 7),
            "The first size is right, but W does not depend on the number of rows.": (7, 200),
            "That gives one output: W needs a column for each.": (7, 1),
            "The bias is kept apart, in b, so W needs no row for it.": (8, 3),
            "That is how many weights there are: give the shape, (rows, columns).": 21,
        },
    ),
    "textbook_predict": Exercise(
        lambda W, b, X: X @ W.T + b,
        [
            case(W=sample(K, d) / 2, b=sample(K), X=sample(n, d)[::-1])
            for n, d, K in [(4, 3, 2), (3, 3, 3), (5, 2, 1)]
        ],
        {
            NO_BIAS: lambda W, b, X: X @ W.T,
            "W has a row for each output here, so it must be transposed.": lambda W, b, X: (
                X @ W + b
            ),
            "WX suits instances in columns, but X has them in rows.": lambda W, b, X: W @ X + b,
            "This has an instance in each column: transpose it.": lambda W, b, X: W @ X.T + b,
            "* multiplies entry by entry: the matrix product is @.": lambda W, b, X: X * W.T + b,
            "* multiplies entry by entry: use @ and W's transpose.": lambda W, b, X: X * W + b,
            "reshape reorders the numbers differently from a transpose: use W.T.": (
                lambda W, b, X: X @ W.reshape(W.T.shape) + b
            ),
            "The bias is subtracted: add it.": lambda W, b, X: X @ W.T - b,
        },
    ),
    "flat_targets": Exercise(
        lambda H, y: abs(H[:, 0] - y).mean(),
        [case(predictions=pair["predictions"], y=pair["Y"][:, 0]) for pair in PAIRS],
        {
            BROADCAST: _flat_targets_bug,
            "Keep the absolute value: do not square.": lambda H, y: ((H[:, 0] - y) ** 2).mean(),
            "Without the absolute value, errors cancel.": lambda H, y: (H[:, 0] - y).mean(),
            "Only the first prediction is used.": lambda H, y: abs(H[0] - y).mean(),
        },
        planted=_flat_targets_bug,
    ),
    "descent_step": Exercise(
        _step,
        [model | {"rate": 0.1} for model in MODELS],
        {
            "W is updated before b's gradient is taken: take both first.": _step_bug,
            "b is updated before W's gradient is taken: take both first.": lambda W, b, X, Y, a: (
                _step(W, _step(W, b, X, Y, a)[1], X, Y, a)[0],
                _step(W, b, X, Y, a)[1],
            ),
            "The sign is wrong: this steps uphill.": lambda W, b, X, Y, a: _step(W, b, X, Y, -a),
            "The gradient has lost its factor of 2.": lambda W, b, X, Y, a: _step(
                W, b, X, Y, a / 2
            ),
            "The gradient is a sum, where a mean is due.": (
                lambda W, b, X, Y, a: _step(W, b, X, Y, a * len(X))
            ),
            "The old value is returned, without its update.": lambda W, b, X, Y, a: (W, b),
            "The rate is not used.": lambda W, b, X, Y, a: _step(W, b, X, Y, 1),
            "The step is also multiplied by the cost.": lambda W, b, X, Y, a: _step(
                W, b, X, Y, a * ((X @ W + b - Y) ** 2).mean()
            ),
            NO_BIAS: lambda W, b, X, Y, a: _step(W, b, X, Y + b, a),
        },
        parts=("W", "b"),
        planted=_step_bug,
    ),
    "absolute_error_gradient": Exercise(
        lambda W, b, X, Y: mean_gradient(X, np.sign(X @ W + b - Y)),
        [*MODELS, MODELS[1] | {"b": np.array([4.0])}],
        {
            "That is the gradient of the squared error: an absolute value has slope ±1.": (
                lambda W, b, X, Y: mean_gradient(X, 2 * (X @ W + b - Y))
            ),
            "You used the errors themselves: an absolute value has slope ±1.": (
                lambda W, b, X, Y: mean_gradient(X, X @ W + b - Y)
            ),
            "You used the absolute value itself, not its slope, ±1.": (
                lambda W, b, X, Y: mean_gradient(X, abs(X @ W + b - Y))
            ),
            "A negative error has slope −1, not 0.": lambda W, b, X, Y: mean_gradient(
                X, X @ W + b > Y
            ),
            "Take the sign of each error, not of their total.": (
                lambda W, b, X, Y: tuple(map(np.sign, mean_gradient(X, X @ W + b - Y)))
            ),
            NO_BIAS: lambda W, b, X, Y: mean_gradient(X, np.sign(X @ W - Y)),
            "X must be transposed.": lambda W, b, X, Y: mean_gradient(X.T, np.sign(X @ W + b - Y)),
        },
        parts=("dW", "db"),
    ),
    "scale_test_rows": Exercise(
        lambda A, B: (B - A.mean(axis=0)) / A.std(axis=0),
        [case(X_train=sample(n, d), X_test=sample(m, d) + 1) for n, m, d in [(3, 2, 2), (5, 4, 3)]],
        {
            "The test rows still help to set the scale: use X_train alone.": _scaling_bug,
            "The test rows set their own scale: use X_train's mean and spread.": (
                lambda A, B: (B - B.mean(axis=0)) / B.std(axis=0)
            ),
            "The spread still comes from test rows.": lambda A, B: (B - A.mean(0)) / B.std(0),
            "The mean still comes from test rows.": lambda A, B: (B - B.mean(0)) / A.std(0),
            "The spread still comes from all the rows.": (
                lambda A, B: (B - A.mean(0)) / np.vstack([A, B]).std(0)
            ),
            "The mean still comes from all the rows.": (
                lambda A, B: (B - np.vstack([A, B]).mean(0)) / A.std(0)
            ),
            "Each column needs its own mean and spread: axis=0.": lambda A, B: (
                (B - A.mean()) / A.std()
            ),
            "These are the training rows: return X_test.": lambda A, B: (A - A.mean(0)) / A.std(0),
            "Divide by the standard deviation, not the variance.": (
                lambda A, B: (B - A.mean(0)) / A.var(0)
            ),
        },
        planted=_scaling_bug,
    ),
    "ridge_gradient": Exercise(
        lambda W, b, X, Y, l2: _ridge(W, b, X, Y, l2 * W, 0 * b),
        [model | {"l2": 0.3} for model in MODELS],
        {
            message: lambda W, b, X, Y, l2, terms=terms: _ridge(
                W, b, X, Y, *terms(W, b, len(X), l2)
            )
            for message, terms in {
                "The penalty's slope is missing.": lambda W, b, n, l2: (0, 0),
                "The ½ cancels the 2 of the square's slope.": lambda W, b, n, l2: (2 * l2 * W, 0),
                "The slope of w² is 2w, which cancels the ½.": lambda W, b, n, l2: (l2 * W / 2, 0),
                "The bias is not penalised.": lambda W, b, n, l2: (l2 * W, l2 * b),
                "The penalty is not divided by n.": lambda W, b, n, l2: (l2 * W / n, 0),
                "The penalty's sign is wrong: add it.": lambda W, b, n, l2: (-l2 * W, 0),
                "Each weight gets its own term: do not sum W.": lambda W, b, n, l2: (
                    l2 * W.sum(),
                    0,
                ),
                "That adds the penalty itself, not its slope.": (
                    lambda W, b, n, l2: (l2 / 2 * (W**2).sum(), 0)
                ),
                "The slope of w²/2 is w, not w².": lambda W, b, n, l2: (l2 * W**2, 0),
            }.items()
        }
        | {
            "The squared error's gradient has lost its factor of 2.": (
                lambda W, b, X, Y, l2: [g / 2 for g in _ridge(W, b, X, Y, 2 * l2 * W, 0 * b)]
            ),
            "The squared error's gradient is a sum, where a mean is due.": lambda W, b, X, Y, l2: [
                g * len(X) for g in _ridge(W, b, X, Y, l2 * W / len(X), 0 * b)
            ],
            NO_BIAS: lambda W, b, X, Y, l2: _ridge(W, 0 * b, X, Y, l2 * W, 0 * b),
        },
        parts=("dW", "db"),
    ),
}
