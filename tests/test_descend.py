import _thread
import re
import signal
import threading
from functools import partial

import numpy as np
import pandas as pd
import pytest
import tensorflow as tf
from hypothesis import given, settings
from hypothesis import strategies as st
from models import binary_cross_entropy, cross_entropy, squared_error
from numpy.testing import assert_allclose, assert_array_equal

from helpers import descend, minimize
from helpers.training import descent
from helpers.training import run as run_module

HOURS, PASSED = np.arange(2.0, 21, 2), [0] * 6 + [1] * 4


def line(cost=squared_error, X=(1, 2, 3), Y=(2, 4, 6), W=0, b=0, rate=0.1, steps=2000):
    return descend(cost, W, b, X, Y, learning_rate=rate, steps=steps)


@settings(max_examples=6)
@given(st.integers(0, 10**6), st.integers(0, 60))
def test_every_step_equals_the_derived_update(seed, steps):
    rng = np.random.default_rng(seed)
    X, Y, W, b = (rng.normal(size=shape) for shape in [(7, 3), (7, 2), (3, 2), 2])
    run = descend(squared_error, W, b, X, Y, learning_rate=0.05, steps=steps, keep_path=True)
    assert len(run.costs) == len(run.path) == steps + 1
    assert_array_equal(run.W, run.path[-1][0])
    for cost, (kept_W, kept_b) in zip(run.costs, run.path, strict=True):
        error = X @ W + b - Y
        assert_allclose(np.r_[cost, kept_W.ravel(), kept_b], np.r_[(error**2).mean(), W.ravel(), b])
        W, b = W - 0.1 * X.T @ error / Y.size, b - 0.1 * error.sum(axis=0) / Y.size


@pytest.mark.parametrize(
    "X_kind, Y_kind", [(np.float32, list), (tf.constant, pd.Series), (pd.DataFrame, tf.constant)]
)
def test_flat_and_integer_data_give_slope_two(X_kind, Y_kind):
    run = line(X=X_kind([1, 2, 3]), Y=Y_kind([2, 4, 6]), W=tf.Variable([[0.0]]), b=[0])
    assert run.status == "converged"
    assert_allclose([run.W.item(), run.b.item()], [2, 0], atol=1e-4)


def test_arguments_are_left_unchanged():
    W, X = tf.Variable([[1.0]]), np.array([[1.0], [2], [3]])
    line(W=W, X=X)
    minimize(squared_error, X, [1, 2, 4])
    assert (W.numpy().item(), X.ravel().tolist()) == (1, [1, 2, 3])


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_divergence_stops_and_names_the_step(dtype):
    run = line(X=np.array([100, 200, 300], dtype), Y=[1, 2, 3], rate=0.01)
    assert run.status == "diverged" and len(run.costs) < 10
    assert "rose at step 1 " in run.message
    assert np.isfinite(run.W).all()


def advised_rate(run):
    return float(re.search(r"learning_rate=(\S+)\.", run.message)[1])


@pytest.mark.parametrize(
    "centre, spread, rate, status",
    [(80, 10, 0.01, "diverged"), (0, 1, 500, "diverged"), (0, 1, 1e-15, "still falling")],
)
def test_advice_works_the_first_time(centre, spread, rate, status):
    X = centre + spread * np.random.default_rng(0).normal(size=(40, 3))
    train = partial(line, X=X, Y=X.sum(axis=1), W=[0, 0, 0], steps=100)
    run = train(rate=rate)
    assert run.status == status
    assert ("not standardised" in run.message) == (centre != 0)
    again = train(rate=advised_rate(run))
    assert (np.diff(again.costs) <= 0).all() and again.costs[-1] < run.costs[-1]


def test_no_larger_rate_is_advised_when_it_would_diverge():
    run = line(rate=0.15, steps=20)  # rates above 0.18 diverge
    assert run.status == "still falling" and "learning_rate" not in run.message


def test_more_steps_and_a_larger_rate_are_alternatives():
    assert "Take more steps, or try learning_rate=0.1." in line(rate=0.001, steps=20).message


def test_stretches_join_without_a_seam(monkeypatch):
    whole = line(steps=10)
    monkeypatch.setattr(descent, "STRETCH_WORK", 9)  # three updates at a time
    joined = line(steps=10)
    assert_array_equal(np.r_[joined.costs, joined.W[0]], np.r_[whole.costs, whole.W[0]])
    assert line(steps=1).b.item() == pytest.approx(0.1 * 2 * 4, rel=1e-14)


def test_slow_divergence():
    limit = 1 / np.linalg.eigvalsh([[14 / 3, 2], [2, 1]]).max()
    assert line(rate=1.001 * limit, steps=500).status == "diverged"
    assert line(rate=0.99 * limit, steps=2000).status == "converged"


def naive(W, b, X, Y, guard=0.0):
    H = tf.sigmoid(X @ W + b)
    return -tf.reduce_mean(Y * tf.math.log(H + guard) + (1 - Y) * tf.math.log(1 - H + guard))


def test_a_penalised_cost_converges_on_separable_classes():
    def cost(W, b, X, Y):
        return naive(W, b, X, Y) + 0.01 * tf.reduce_sum(W**2)

    assert line(cost, [-2, -1, 1, 2], [0, 0, 1, 1], rate=1).status == "converged"


def test_a_jump_onto_a_plateau_is_divergence():
    run = line(partial(naive, guard=1e-7), 100 * np.arange(1, 7), [0, 0, 1, 0, 1, 1], steps=500)
    assert run.status == "diverged"


def test_a_cost_that_falls_below_zero_is_questioned():
    assert "minus sign" in line(binary_cross_entropy, Y=[1, 2, 2]).message
    run = line(lambda *arguments: -squared_error(*arguments))
    assert run.status == "diverged" and len(run.costs) < 200
    assert "minus sign" in run.message and "learning_rate" not in run.message


def test_tiny_weights_that_separate_prove_nothing():
    run = line(X=[-1, 1], Y=np.eye(2), W=[[0, 0]], rate=1e-12, steps=3)  # squared error
    assert run.status == "still falling" and "separated" not in run.message


def on_a_batch(draw):
    def cost(W, b, X, Y):
        rows = draw(len(X))
        return squared_error(W, b, tf.gather(X, rows), tf.gather(Y, rows))

    return cost


def test_batches_are_drawn_afresh_or_refused():
    rng, data = np.random.default_rng(0), {"X": HOURS / 10, "Y": HOURS / 5}
    frozen = on_a_batch(lambda n: rng.integers(n, size=1))
    with pytest.raises(ValueError, match="one batch for ever"):
        line(frozen, **data)
    with pytest.raises(ValueError, match="nothing random"):
        minimize(frozen, **data)
    generator = tf.random.Generator.from_seed(0)
    run = line(on_a_batch(lambda n: generator.uniform([1], 0, n, tf.int32)), **data)
    assert run.W.item() == pytest.approx(2, abs=1e-3)  # no single row determines this


def test_a_keras_loss_converges_in_its_own_precision():
    loss = tf.keras.losses.MeanSquaredError()
    assert line(lambda W, b, X, Y: loss(Y, X @ W + b), Y=[2, 4.5, 6]).status == "converged"


def test_log_of_zero_is_named():
    run = line(naive, np.float32([-1, 0.01, 50]), [0, 1, 1], rate=0.1)
    assert run.status == "diverged" and "logits" in run.message


@pytest.mark.parametrize(
    "changes",
    [{"steps": 0}, {"steps": 5}, {"rate": 1e-18}, {"X": [2001, 2002, 2003], "rate": 1e-7}],
)
def test_unfinished_runs_are_still_falling_even_when_flat(changes):
    assert line(**changes).status == "still falling"


def test_bouncing_is_not_convergence():
    run = line(binary_cross_entropy, HOURS, [0, 0, 1, 0, 0, 1, 0, 1, 1, 1], W=9, rate=1.0)
    assert run.status == "oscillating" and advised_rate(run) < 1


@pytest.mark.parametrize("start", [0, 500])
def test_separable_classes_never_converge(start):
    run = line(binary_cross_entropy, HOURS - 13, PASSED, W=start)
    assert run.status == "still falling" and "no finite optimum" in run.message


def test_large_float32_logits_stay_finite():
    X = np.float32([[1, 0], [0, 1]])
    run = line(cross_entropy, X, [[0, 1], [1, 0]], W=[[1000, 999], [1, 2]], steps=1)
    assert run.costs[0] == pytest.approx(np.log(1 + np.e))


@pytest.mark.parametrize("wrap", [lambda f: f, lambda f: partial(tf.function(f))])
def test_edited_code_is_what_runs(wrap):
    factor = 1
    cost = wrap(lambda W, b, X, Y: squared_error(W, b, X, factor * Y))
    line(cost, steps=1)
    factor = 3
    assert line(cost).W.item() == pytest.approx(6)


def test_tensorflows_settings_are_put_back():
    before = tf.config.optimizer.get_experimental_options()
    with pytest.raises(ValueError):
        line(lambda W, b, X, Y: 1 / 0)
    assert tf.config.optimizer.get_experimental_options() == before
    assert not tf.config.functions_run_eagerly()


def test_many_short_runs_are_silent(capfd, caplog):
    for _ in range(6):
        line(steps=3)
    assert capfd.readouterr() == ("", "") and not caplog.records


def test_long_runs_show_progress_and_can_be_interrupted(monkeypatch, capsys):
    monkeypatch.setattr(run_module, "QUIET_SECONDS", 0)
    alarm = threading.Timer(0.5, _thread.interrupt_main)
    # A process started in the background ignores interrupts unless told otherwise.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    alarm.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            line(X=np.ones(10_000), Y=np.ones(10_000), steps=10**7)
    finally:
        alarm.cancel()
        signal.signal(signal.SIGINT, handler)
    assert "of 10,000,000" in capsys.readouterr().out


@pytest.mark.parametrize("train", [line, lambda cost: minimize(cost, [1, 2, 3], [2, 4, 6])])
@pytest.mark.parametrize(
    "cost, advice",
    [
        (lambda W, b, X, Y: np.mean((X @ W + b - Y) ** 2), "only TensorFlow"),
        (lambda W, b, X, Y: ((X @ W + b - Y) ** 2).mean(), "only TensorFlow"),
        (lambda W, b, X, Y: float(squared_error(W, b, X, Y)), "only TensorFlow"),
        (lambda W, b, X, Y: tf.reduce_mean(Y - b), "no gradient for W"),
        (lambda W, b, X, Y: X @ W + b - Y, "one number"),
        (lambda W, b, X, Y: tf.reduce_mean((tf.squeeze(X @ W) - Y) ** 2), "every row with every"),
        (lambda W, b, X, Y: tf.reduce_mean(abs(X @ W + b - Y[:, 0])), "every row with every"),
        (lambda W, b, X, Y: tf.reduce_mean(tf.gather(X @ W, tf.cast(Y, "int32"))), "is not in"),
        ("cost", "cost must be a function"),
        (lambda W, b, X, Y: None, "returned None"),
        (lambda W, b: W, r"cost\(W, b, X, Y\) must accept"),
        (lambda W, b, X, Y: tf.math.log(tf.reduce_sum(W**2)), "must be finite"),
    ],
)
def test_unusable_costs_get_a_sentence(train, cost, advice):
    with pytest.raises(ValueError, match=advice) as error:
        train(cost)
    assert "\n" not in str(error.value)


@pytest.mark.parametrize(
    "changes, message",
    [
        ({"X": []}, "X is empty"),
        ({"X": [1, np.nan, 3]}, r"X must be finite, but holds nan at index \[1\]"),
        ({"X": [[1], [2, 3], [4]]}, "X must hold only numbers"),
        ({"X": np.ones((3, 1, 1))}, r"X must have shape \(rows, columns\)"),
        ({"Y": ["a", "b", "c"]}, "Y must hold only numbers"),
        ({"Y": [1, 2]}, "Y must have one row for each row of X"),
        ({"W": [1, 2]}, r"W must have shape \(1, 1\)"),
        ({"W": np.inf}, "W must be finite"),
        ({"b": [1, 2]}, r"b must have shape \(1,\)"),
        ({"rate": 0}, "learning_rate must"),
        ({"steps": 10**9}, "steps must be a whole number from 0 to 10,000,000"),
        ({"steps": 2.5}, "steps must"),
    ],
)
def test_bad_arguments_are_named(changes, message):
    with pytest.raises(ValueError, match=f"^{message}"):
        line(**changes)
