"""`descend` and `minimize`."""

import gzip
import warnings
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import tensorflow as tf
from sklearn.linear_model import LogisticRegression, Ridge
from threadpoolctl import threadpool_info

from helpers import descend, minimize
from helpers.arrays import Array
from tests.lessons import run_lesson
from tests.models import binary_cross_entropy, cross_entropy, squared_error

from .timing import extra_memory, in_new_process, seconds, show

FASHION = Path("/usr/share/datasets/fashion-mnist")
FIRST_CALL = """
from helpers import descend
from tests.models import cross_entropy
import time, numpy as np, tensorflow as tf
cross_entropy(np.ones((4, 3)), np.ones(3), np.ones((8, 4)), np.ones((8, 3)))  # starts TensorFlow
start = time.perf_counter()
descend(cross_entropy, *{arguments}, learning_rate=0.1, steps=2000)
print(time.perf_counter() - start)
"""


def descend_speed() -> None:
    lesson = run_lesson(3).names
    W_start, b_start, X, Y = arguments = [lesson[n] for n in ("W_start", "b_start", "X", "Y")]

    def eager() -> None:
        variables, optimiser = (
            [tf.Variable(W_start), tf.Variable(b_start)],
            tf.keras.optimizers.SGD(0.1),
        )
        for _ in range(2000):
            optimiser.apply(lesson["tape_gradients"](*variables, X, Y), variables)

    def keras_fit() -> None:
        model = tf.keras.Sequential([tf.keras.layers.Dense(3)])
        model.compile(tf.keras.optimizers.SGD(0.1), tf.keras.losses.CategoricalCrossentropy(True))
        model.fit(tf.data.Dataset.from_tensors((X, Y)).repeat(2000), shuffle=False, verbose=0)

    def plain_numpy() -> None:
        W, b = W_start, b_start
        for _ in range(2000):
            lesson["numpy_cost"](W, b, X, Y)
            dW, db = lesson["gradients"](W, b, X, Y)
            W, b = W - 0.1 * dW, b - 0.1 * db

    ours = seconds(
        lambda: descend(lesson["cost"], W_start, b_start, X, Y, learning_rate=0.1, steps=2000)
    )
    code = FIRST_CALL.format(arguments=[array.tolist() for array in arguments])
    usual = seconds(eager, 3)
    show("2,000 steps, tracing included", ours, usual, "the eager loop")
    show("", ours, seconds(keras_fit, 3), "Keras fit")
    show("", ours, seconds(plain_numpy), "plain NumPy")
    show(
        "as a process's first graph",
        median(in_new_process(code) for _ in range(3)),
        usual,
        "the eager loop",
    )


def fashion_mnist() -> tuple[Array, Array]:
    def read(name: str, offset: int) -> Array:
        return np.frombuffer(
            gzip.decompress((FASHION / name).read_bytes()), np.uint8, offset=offset
        )

    X = read("train-images-idx3-ubyte.gz", 16).reshape(-1, 784) / np.float32(255)
    return X, np.eye(10, dtype=np.float32)[read("train-labels-idx1-ubyte.gz", 8)]


def fashion() -> None:
    if not FASHION.is_dir():
        print("  skipped: install Debian's dataset-fashion-mnist")
        return
    X, Y = fashion_mnist()
    print("  BLAS kernels:", {pool.get("architecture") for pool in threadpool_info()} - {None})
    runs, model = [], LogisticRegression(solver="newton-cg")
    ours = seconds(lambda: runs.append(minimize(cross_entropy, X, Y, l2=1 / len(X))), 3)
    show(
        "softmax, 60,000 x 784",
        ours,
        seconds(lambda: model.fit(X, Y.argmax(axis=1)), 3),
        "newton-cg",
    )
    for name, W, b in (
        (runs[0].status, runs[0].W, runs[0].b),
        ("newton-cg", model.coef_.T, model.intercept_),
    ):
        exact = [np.asarray(array, float) for array in (W, b, X, Y)]
        final = cross_entropy(*exact) + np.sum(exact[0] ** 2) / 2 / len(X)
        print(f"  final cost, {name}: {final:.5f}")
    setup = (
        "from benchmark.fitting import *\n"
        "X, Y = fashion_mnist()\n"
        "minimize(cross_entropy, X[:99, :9], Y[:99], l2=1)"
    )
    peak = extra_memory(setup, "minimize(cross_entropy, X, Y, l2=1 / len(X))")
    print(f"  extra memory at the peak: {peak / X.nbytes:.2f} times X")


def minimize_speed() -> None:
    rng = np.random.default_rng(0)
    for n in 100, 10_000, 100_000, 1_000_000:
        X = rng.normal(size=(n, 20))
        y = X @ rng.normal(size=20) / 2 + rng.logistic(size=n)
        solvers = ("lbfgs", "newton-cg", "newton-cholesky")
        jobs: list[tuple[str, Any, Array, list[Any]]] = [
            ("regression", squared_error, y, [Ridge(alpha=0.5, solver="cholesky")]),
            (
                "binary",
                binary_cross_entropy,
                y > 0,
                [LogisticRegression(solver=s) for s in solvers],
            ),
        ]
        for name, cost, Y, rivals in jobs:
            with warnings.catch_warnings(action="error"):  # a rival must converge to count
                best, solver = min((seconds(partial(r.fit, X, Y), 3), r.solver) for r in rivals)
            show(
                f"{name}, {n:,} x 20",
                seconds(partial(minimize, cost, X, Y, l2=1 / n), 3),
                best,
                solver,
            )
