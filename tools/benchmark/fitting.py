"""`descend`, `minimize` and `choose_l2`."""

import gzip
import io
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import numpy as np
import tensorflow as tf
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV, Ridge, RidgeCV

from helpers import choose_l2, descend, folds, load_table, minimize
from helpers.arrays import Array, class_numbers, scaling
from helpers.training.validation import STRENGTHS
from tests.models import binary_cross_entropy, cross_entropy, squared_error

from . import timing
from .timing import show

FASHION = Path("/usr/share/datasets/fashion-mnist")
DATA = Path(__file__).parents[2] / "data"
COSTS = {"regression": squared_error, "binary": binary_cross_entropy, "multiclass": cross_entropy}
COURSE_TABLES = (
    f"{DATA}/auto_mpg.csv:mpg:regression",
    f"{DATA}/breast_cancer.csv:diagnosis:binary",
    f"{DATA}/penguins.csv:species:multiclass",
    f"{DATA}/digits.csv:digit:multiclass",
)


def seconds(work: Callable[[], Any], repeats: int = 5) -> float:
    """The median time, with a long run's progress line kept out of the report."""
    with redirect_stdout(io.StringIO()):
        return timing.seconds(work, repeats)


def made_up(task: str, rows: int, columns: int) -> tuple[Array, Array]:
    """A seeded table with correlated columns and a noisy target."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, columns)) + rng.normal(size=(rows, 1))
    scores = X @ rng.normal(size=(columns, 3)) / columns**0.5 + rng.gumbel(size=(rows, 3))
    if task == "multiclass":
        return X, np.eye(3)[scores.argmax(axis=1)]
    return X, scores[:, :1] if task == "regression" else 1.0 * (scores[:, :1] > scores[:, 1:2])


def descend_speed() -> None:
    X, Y = made_up("multiclass", 8, 4)  # the size of lesson 3's first table
    W, b = np.zeros((4, 3)), np.zeros(3)

    def eager() -> None:
        variables, optimiser = [tf.Variable(W), tf.Variable(b)], tf.keras.optimizers.SGD(0.1)
        for _ in range(2000):
            with tf.GradientTape() as tape:
                value = cross_entropy(variables[0], variables[1], X, Y)
            optimiser.apply(tape.gradient(value, variables), variables)

    ours = seconds(lambda: descend(cross_entropy, W, b, X, Y, learning_rate=0.1, steps=2000))
    show("2,000 steps, tracing included", ours, seconds(eager, 3), "the eager loop")


def fashion(repeats: int = 3) -> None:
    if not FASHION.is_dir():
        print("  skipped: install Debian's dataset-fashion-mnist")
        return

    def read(name: str, header: int) -> Array:
        return np.frombuffer(gzip.decompress((FASHION / name).read_bytes()), np.uint8)[header:]

    X = read("train-images-idx3-ubyte.gz", 16).reshape(-1, 784) / np.float32(255)
    y = read("train-labels-idx1-ubyte.gz", 8)
    Y, runs, model = np.eye(10)[y], [], LogisticRegression(solver="newton-cg")
    ours = seconds(lambda: runs.append(minimize(cross_entropy, X, Y, l2=1 / len(X))), repeats)
    show("softmax, 60,000 x 784", ours, seconds(lambda: model.fit(X, y), repeats), "newton-cg")
    ends = (runs[0].status, runs[0].W, runs[0].b), ("newton-cg", model.coef_.T, model.intercept_)
    for name, W, b in ends:
        final = cross_entropy(*(np.float64(array) for array in (W, b, X, Y)))
        print(f"  final cost, {name}: {final + np.sum(np.float64(W) ** 2) / 2 / len(X):.5f}")


def minimize_speed() -> None:
    solvers = "lbfgs", "newton-cg", "newton-cholesky"
    rivals: dict[str, list[Any]] = {
        "regression": [Ridge(alpha=0.5, solver="cholesky")],
        "binary": [LogisticRegression(solver=solver) for solver in solvers],
    }
    for n in 100, 10_000, 1_000_000:
        for task, models in rivals.items():
            X, Y = made_up(task, n, 20)
            with warnings.catch_warnings(action="error"):  # a rival must converge to count
                best, name = min((seconds(partial(m.fit, X, Y[:, 0]), 3), m.solver) for m in models)
            ours = seconds(partial(minimize, COSTS[task], X, Y, l2=1 / n), 3)
            show(f"{task}, {n:,} x 20", ours, best, name)


def choose_l2_speed(files: Sequence[str] = ()) -> None:
    """The course's tables, then any `files` named as FILE:TARGET:TASK, then made-up tables."""
    real = [_race(*table) for table in _read_tables([*COURSE_TABLES, *files])]
    print(f"  geometric mean over real tables: {geometric_mean(real):.2f}x")
    seeded = [_race(f"made-up {task}", task, *made_up(task, 10_000, 50)) for task in COSTS]
    print(f"  geometric mean over made-up tables: {geometric_mean(seeded):.2f}x")


def _read_tables(files: Sequence[str]) -> Iterator[tuple[str, str, Array, Array]]:
    for file in files:
        path, target, task = file.rsplit(":", 2)
        table = load_table(path, target=target, task=task)
        yield table.name, task, table.X, table.Y


def _race(name: str, task: str, X: Array, Y: Array) -> float:
    """How many times as fast `choose_l2` is as scikit-learn, on the same strengths and folds."""
    pairs, (mean, spread) = folds(Y), scaling(X)
    penalties = np.array(STRENGTHS[::-1]) * len(pairs[0][0])  # it sums where the course averages
    if task == "regression":
        model, y = RidgeCV(penalties / 2, cv=pairs, scoring="neg_mean_squared_error"), Y
    else:
        model = LogisticRegressionCV(Cs=1 / penalties, cv=pairs, scoring="neg_log_loss")
        y = class_numbers(Y)
    with warnings.catch_warnings(action="ignore"):  # it may stop early, which only speeds it up
        theirs = seconds(lambda: model.fit((X - mean) / spread, y), 3)
    ours = seconds(lambda: choose_l2(COSTS[task], X, Y), 3)
    show(f"{name}, {len(X):,} x {X.shape[1]}", ours, theirs, type(model).__name__)
    return theirs / ours
