import math

import numpy as np
import pytest
import tensorflow as tf
from lessons import execute

from helpers import check, progress
from helpers.exercises import checker
from helpers.exercises.checker import EXERCISES

FUNCTIONS = [name for name, exercise in EXERCISES.items() if callable(exercise.expected)]


def naive_softmax(Z):
    return np.exp(Z) / np.exp(Z).sum(axis=1, keepdims=True)


def log_loss(H, Y, guard=0):
    return -np.mean(Y * np.log(H + guard) + (1 - Y) * np.log(1 - H + guard))


def shifts_in_place(Z):
    Z -= Z.max(axis=1, keepdims=True)
    return naive_softmax(Z)


def looped_softmax(Z):
    rows = [[math.exp(z - max(row)) for z in row] for row in Z]
    return [[power / sum(row) for power in row] for row in rows]


@pytest.mark.parametrize(
    "name, message", [(name, message) for name, e in EXERCISES.items() for message in e.mistakes]
)
def test_each_known_mistake_gets_its_own_message(name, message):
    wrong = EXERCISES[name].mistakes[message]
    verdict = check(name, (lambda *arguments: wrong(*arguments)) if callable(wrong) else wrong)
    assert (verdict.status, verdict.message.split("\n")[0]) == ("not yet", f"Not yet. {message}")


@pytest.mark.parametrize(
    "name, wrong, clue",
    [
        ("mean_squared_error", lambda H, Y: ((H - Y) ** 2).sum(), "summed over the rows"),
        ("mean_squared_error", lambda H, Y: ((H - Y) ** 2).mean() ** 0.5, "square root"),
        ("mean_squared_error", lambda H, Y: ((H - Y) ** 2).mean() / 2, "half"),
        ("mean_squared_error", lambda H, Y: ((H - Y) ** 2).sum() // len(Y), "integer"),
        ("mean_squared_error", lambda H, Y: ((H - Y) ** 2).mean(dtype=Y.dtype), "integer"),
        ("mean_squared_error", lambda H, Y: (H - Y) ** 2, "One number is due"),
        ("mean_squared_error", lambda H, Y: None, "return"),
        ("mean_squared_error", lambda H, Y: "low", "must return numbers"),
        ("mean_squared_error", lambda H: 0, "arguments"),
        ("mean_squared_error", 3.0, "the function itself"),
        ("textbook_predict", lambda W, b, X: (X @ W.T + b).T, "transposed"),
        ("textbook_predict", lambda W, b, X: (X @ W.T + b).mean(), "not one number"),
        ("classify", lambda Z: Z.ravel() > 0, "(n, 1)"),
        ("classify", lambda Z: Z >= 0, "exactly 0.5"),
        ("binary_cross_entropy", lambda Z, Y: -log_loss(1 / (1 + np.exp(-Z)), Y), "sign"),
        ("binary_cross_entropy", lambda Z, Y: log_loss(1 / (1 + np.exp(-Z)), Y), "log 0"),
        ("binary_cross_entropy", lambda Z, Y: log_loss(1 / (1 + np.exp(-Z)), Y, 1e-7), "guard"),
        ("guarded_log", lambda H, Y: log_loss(H + 1e-7, Y), "second log"),
        ("softmax", naive_softmax, "overflows"),
        ("softmax", lambda Z: naive_softmax(Z - Z.max()), "each row"),
        ("softmax", shifts_in_place, "changes its input logits"),
        ("dot_product", "two", "must be a number"),
        ("sofmax", None, "Did you mean 'softmax'"),
    ],
)
def test_common_slips_are_named(name, wrong, clue):
    verdict = check(name, wrong)
    assert verdict.status == "not yet" and clue in verdict.message.split("\n")[0]


def test_each_result_of_a_pair_is_diagnosed():
    def wrong(W, b, X, Y):
        errors = naive_softmax(X @ W + b) - Y
        return -X.T @ errors / len(X), errors.sum(axis=0)

    message = check("softmax_gradient", wrong).message
    assert "In dW: The sign is wrong." in message and "In db: It is n times too large" in message


@pytest.mark.parametrize(
    "name, right",
    [
        (
            "mean_squared_error",
            lambda H, Y: sum((h - y) ** 2 for h, y in zip(H, Y, strict=True)) / len(Y),
        ),
        ("mean_squared_error", lambda H, Y: tf.reduce_mean(tf.cast(H - Y, tf.float32) ** 2)),
        ("binary_cross_entropy", lambda Z, Y: tf.keras.losses.BinaryCrossentropy(True)(Y, Z)),
        ("softmax", looped_softmax),
        ("softmax", lambda Z: tf.nn.softmax(tf.cast(Z, tf.float32))),
        ("softmax", tf.nn.softmax),
        ("weight_shape", tf.zeros((7, 3)).shape),
        ("starting_cost", 2.3),
    ],
)
def test_right_answers_in_other_styles_pass(name, right):
    assert check(name, right).passed, check(name, right)


@pytest.mark.parametrize("name", FUNCTIONS)
@pytest.mark.parametrize("convert", [np.float32, lambda r: np.asarray(r).tolist(), tf.constant])
def test_results_may_be_float32_lists_or_tensors(name, convert):
    exercise = EXERCISES[name]

    def answer(*arguments):
        result = exercise.expected(*arguments)
        return [convert(part) for part in result] if exercise.parts else convert(result)

    assert check(name, answer).passed


def test_an_unrecognised_answer_gets_an_example():
    assert check("mean_squared_error", lambda H, Y: 7).message.split("\n")[1:] == [
        "predictions = [[1.5], [4], [2]]",
        "Y = [[2], [1], [3.5]]",
        "expected 3.8333",
        "yours    7",
    ]


def test_an_exception_is_shown_with_its_line_as_text():
    source = (
        "def f(H, Y):\n    errors = H - Y\n    return mean('<b>')\ncheck('mean_squared_error', f)"
    )
    verdict, _ = execute(source, {"check": check})
    assert (
        "NameError: name 'mean' is not defined\n  in line 3: return mean('<b>')" in verdict.message
    )
    assert "&lt;b&gt;" in verdict._repr_html_()


def test_progress_shows_the_latest_verdicts(monkeypatch, capsys):
    monkeypatch.setattr(checker, "_latest", {})
    for name, answer in ("dot_product", 5), ("dot_product", 2), ("weight_shape", (3, 7)):
        check(name, answer)
    progress(1)
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[0].startswith("Solved 1 of") and lines[1].endswith("not attempted")
    assert lines[2:4] == ["✓ 1.2 dot_product right", "✗ 1.3 weight_shape not yet"]
