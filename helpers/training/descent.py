"""`descend`: the lessons' gradient descent loop, run as a graph."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import tensorflow as tf

from ..arrays import Array, examples, numbers, scalar
from ..errors import InputError
from ..language import _
from .checks import check_cost, cost_at
from .diagnosis import diagnose
from .graphs import Cost, cost_and_gradients, fresh_code, trace
from .run import BOTTOMLESS, Run, progress_line

MAX_STEPS = 10_000_000
MAX_PATH_NUMBERS = 10_000_000
BLOW_UP = 1e10  # a cost this many times its start is not coming back
TRIAL_STEPS = (20, 300)  # the fewest and most steps for which a rate is tried before it is advised
STRETCH_SECONDS = 0.2  # a running graph cannot be interrupted, so it runs in short stretches


@fresh_code()
@np.errstate(all="ignore")
def descend(
    cost: Cost,
    W: Any,
    b: Any,
    X: Any,
    Y: Any,
    *,
    learning_rate: float,
    steps: int,
    keep_path: bool = False,
) -> Run:
    """Take `steps` steps of plain gradient descent on `cost(W, b, X, Y)`, in X's float type.

    The status is "converged", "still falling", "oscillating" or "diverged"; a diverging run stops
    early. With `keep_path`, `run.path[k]` is (W, b) after k updates.
    """
    X, Y = examples(X, Y)
    W, b = _starting_parameters(W, b, X, Y)
    if (rate := scalar("learning_rate", learning_rate)) <= 0:
        raise InputError(_("learning_rate must be above 0, not {rate:g}.").format(rate=rate))
    most = min(MAX_STEPS, MAX_PATH_NUMBERS // (W.size + b.size)) if keep_path else MAX_STEPS
    if not 0 <= scalar("steps", steps) <= most or steps != int(steps):
        message = _("steps must be a whole number from 0 to {most:,}, not {steps!r}.")
        raise InputError(message.format(most=most, steps=steps))

    graph = trace(partial(_stretch, cost), W, b, X, Y, X.dtype.type(rate), np.int32(1))
    repeats = check_cost(cost, X, Y)
    data = tf.constant(X), tf.constant(Y)
    if not np.isfinite(first := cost_at(cost, W, b, *data)):
        message = _(
            "cost must be finite at the starting W and b, but it is {cost}: "
            "start from smaller weights, or look for a log of 0 or an overflowing exp."
        )
        raise InputError(message.format(cost=first))

    def stretch(W: Array, b: Array, rate: float, length: int) -> list[Array]:
        return graph(W, b, *data, tf.constant(rate, X.dtype), tf.constant(length))

    if not repeats and np.array_equal(stretch(W, b, rate, 20)[1], stretch(W, b, rate, 20)[1]):
        raise InputError(
            _(
                "cost changes from call to call, but descend runs its Python only once, so it "
                "would use one batch for ever. Draw the rows with tf.random, not np.random."
            )
        )
    ceiling = BLOW_UP * (abs(first) + 1)
    run = _loop(stretch, W, b, rate, int(steps), ceiling, keep_path)

    def costs_at(other_rate: float) -> Array:
        trial_steps = int(np.clip(steps, *TRIAL_STEPS))
        return _loop(stretch, W, b, other_rate, trial_steps, first + abs(first) / 100, False).costs

    blew_up = not BOTTOMLESS < float(run.costs[-1]) <= ceiling
    status, message = diagnose(cost, X, Y, run, rate, blew_up, costs_at if repeats else None)
    return replace(run, status=status, message=message)


def _stretch(cost: Cost, W: Any, b: Any, X: Any, Y: Any, rate: Any, length: Any) -> Any:
    """`length` updates. For each: the cost before it, and W and b after it."""

    def update(previous: Any, _step: Any) -> tuple[Any, Any, Any]:
        W, b = previous[1:]
        value, dW, db = cost_and_gradients(cost, W, b, X, Y)
        return tf.cast(value, W.dtype), W - rate * dW, b - rate * db

    return tf.scan(update, tf.range(length), (tf.zeros((), W.dtype), W, b))


def _loop(
    stretch: Callable[..., list[Array]],
    W: Array,
    b: Array,
    rate: float,
    steps: int,
    ceiling: float,
    keep_path: bool,
) -> Run:
    """Run stretches until the steps are done, or the cost passes `ceiling` or falls away."""
    costs: list[Array] = []
    path: list[tuple[Array, Array]] = []
    done, length = 0, 2
    with progress_line() as show:
        while True:
            began = time.monotonic()
            length = min(length, steps + 1 - done, 1 + MAX_PATH_NUMBERS // W.size)
            values, Ws, bs = stretch(W, b, rate, length)
            wild = np.flatnonzero(
                ~(np.isfinite(values) & (values > BOTTOMLESS) & (values <= ceiling))
            )
            count = wild[0] + 1 if len(wild) else length
            Ws, bs = np.concatenate([W[None], Ws]), np.concatenate([b[None], bs])
            costs.append(values[:count])
            if keep_path:
                path += zip(Ws[:count], bs[:count], strict=True)
            done += length
            if len(wild) or done > steps:
                W, b = Ws[count - 1].copy(), bs[count - 1].copy()
                return Run(W, b, np.concatenate(costs), path=path or None)
            W, b = Ws[-1], bs[-1]
            text = _("step {step:,} of {steps:,}: cost {cost:.6g}")
            show(text.format(step=done - 1, steps=steps, cost=values[-1]))
            length = 1 + int(length * STRETCH_SECONDS / max(time.monotonic() - began, 1e-3))


def _starting_parameters(W: Any, b: Any, X: Array, Y: Array) -> tuple[Array, Array]:
    W, b, d, K = numbers("W", W), numbers("b", b), X.shape[1], Y.shape[1]
    if W.shape != (d, K) and not (W.ndim < 2 and K == 1 and W.size == d):
        message = _(
            "W must have shape {due}, a row for each column of X and a column for each "
            "column of Y (one-hot, if there are several classes), not {shape}."
        )
        raise InputError(message.format(due=(d, K), shape=W.shape))
    if b.size != K and b.ndim > 0:
        message = _("b must have shape {due}, one for each column of Y, not {shape}.")
        raise InputError(message.format(due=(K,), shape=b.shape))
    return W.reshape(d, K).astype(X.dtype), np.resize(b, K).astype(X.dtype)
