"""`descend`: the lessons' gradient descent loop, run as a graph."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import tensorflow as tf

from ..arrays import Array, examples, numbers, scalar
from ..errors import InputError
from ..language import _
from .checks import check_cost, cost_at
from .diagnosis import ceiling, diagnose
from .graphs import Cost, Graph, cost_and_gradients, fresh_code, trace
from .run import BOTTOMLESS, Run, progress_line

MAX_STEPS = 10_000_000
MAX_PATH_NUMBERS = 10_000_000
TRIAL_STEPS = (20, 300)  # the fewest and most steps for which a rate is tried before it is advised
STRETCH_WORK = 10**7  # a graph cannot be interrupted, so one stretch multiplies this many numbers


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

    data = tf.constant(X), tf.constant(Y)
    graph = trace(partial(_stretch, cost, *data), W, b, X.dtype.type(rate), np.int32(1))
    repeats = check_cost(cost, *data)
    if not np.isfinite(first := cost_at(cost, W, b, *data)):
        message = _(
            "cost must be finite at the starting W and b, but it is {cost}: "
            "start from smaller weights, or look for a log of 0 or an overflowing exp."
        )
        raise InputError(message.format(cost=first))
    if not repeats and np.array_equal(graph(W, b, rate, 20)[0], graph(W, b, rate, 20)[0]):
        raise InputError(
            _(
                "cost changes from call to call, but descend runs its Python only once, so it "
                "would use one batch for ever. Draw the rows with tf.random, not np.random."
            )
        )
    longest = int(np.clip(STRETCH_WORK // (len(X) * W.size), 1, 1000))
    walk = partial(_walk, lambda W, b, rate, left: graph(W, b, rate, min(left, longest)), W, b)
    run = walk(rate, int(steps), ceiling(first), keep_path)

    def costs_at(other_rate: float) -> Array:
        trial_steps = int(np.clip(steps, *TRIAL_STEPS))
        return walk(other_rate, trial_steps, first + abs(first) / 100, False).costs

    status, message = diagnose(cost, X, Y, run, rate, costs_at if repeats else None)
    return replace(run, status=status, message=message)


def _stretch(cost: Cost, X: Any, Y: Any, W: Any, b: Any, rate: Any, length: Any) -> Any:
    """`length` updates. For each: the cost before it, and W and b after it."""

    def update(previous: Any, _step: Any) -> tuple[Any, Any, Any]:
        W, b = previous[1:]
        value, dW, db = cost_and_gradients(cost, W, b, X, Y)
        return tf.cast(value, W.dtype), W - rate * dW, b - rate * db

    return tf.scan(update, tf.range(length), (tf.zeros((), W.dtype), W, b))


def _walk(
    stretch: Graph, W: Array, b: Array, rate: float, steps: int, highest: float, keep_path: bool
) -> Run:
    """Run stretches until the steps are done, or the cost passes `highest` or falls away."""
    costs, path, step = np.empty(steps + 1, W.dtype), [], 0
    text = _("step {step:,} of {steps:,}: cost {cost:.6g}")
    with progress_line() as show:
        while True:
            for value, next_W, next_b in zip(*stretch(W, b, rate, steps + 1 - step), strict=True):
                costs[step] = value
                if keep_path:
                    path.append((W, b))
                if step == steps or not BOTTOMLESS < float(value) <= highest:
                    return Run(W.copy(), b.copy(), costs[: step + 1], path=path or None)
                W, b, step = next_W, next_b, step + 1
            show(text.format(step=step - 1, steps=steps, cost=value))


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
