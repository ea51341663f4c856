"""`descend`: the lessons' gradient descent loop, run as one graph."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow as tf

from ..arrays import Array, examples, numbers, scalar
from ..printing import readable
from .graphs import Cost, aligned_copy, cost_and_gradients, lean_graphs, shared_tensor, trace
from .optimum import NEGATIVE, SEPARABLE, keeps_falling, minimize, separates
from .run import Run, progress_line
from .search import rounding_error

MAX_STEPS = 10_000_000
MAX_PATH_NUMBERS = 10_000_000
BLOW_UP = 1e10  # a cost this many times its start is not coming back
STRETCH_SECONDS = 0.2  # a running graph cannot be interrupted, so it runs in short stretches


@lean_graphs()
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
    if (learning_rate := scalar("learning_rate", learning_rate)) <= 0:
        raise ValueError(f"learning_rate must be above 0, not {learning_rate:g}.")
    most = min(MAX_STEPS, MAX_PATH_NUMBERS // (W.size + b.size)) if keep_path else MAX_STEPS
    if not 0 <= scalar("steps", steps) <= most or steps != int(steps):
        raise ValueError(f"steps must be a whole number from 0 to {most:,}, not {steps!r}.")
    steps = int(steps)

    advance = _stepper(cost, W, b, X, Y, learning_rate, keep_path)

    def cost_at(W: Array, b: Array) -> float:
        _, _, _, _, costs, *_ = advance(W, b, 1, np.inf)
        return float(costs[0])

    first = cost_at(W, b)
    if not np.isfinite(first):
        raise ValueError(
            f"cost must be finite at the starting W and b, but it is {first}: "
            "start from smaller weights, or look for a log of 0 or an overflowing exp."
        )
    ceiling = min(BLOW_UP * (abs(first) + 1), float(np.finfo(X.dtype).max))

    stretches, done, length = [], 0, 16
    next_W, next_b = W, b
    with progress_line() as show:
        while done <= steps:
            began = time.monotonic()
            length = min(length, steps + 1 - done)
            W, b, next_W, next_b, *records = advance(next_W, next_b, length, ceiling)
            stretches.append(records)
            done += len(records[0])
            if not abs(records[0][-1]) < ceiling:
                break
            show(f"step {done - 1:,} of {steps:,}: cost {records[0][-1]:.6g}")
            length = 1 + int(length * STRETCH_SECONDS / max(time.monotonic() - began, 1e-3))
    costs, *path = (np.concatenate(record) for record in zip(*stretches, strict=True))

    if abs(costs[-1]) < ceiling:
        endless = separates(W, b, X, Y) and keeps_falling(
            lambda scale: cost_at(scale * W, scale * b)
        )
        status, message = _judge(cost, costs, X, Y, learning_rate, endless)
    else:
        status, message = "diverged", _why_diverged(costs, learning_rate)
    return Run(W, b, costs, status, message, list(zip(*path, strict=True)) if keep_path else None)


def _starting_parameters(W: Any, b: Any, X: Array, Y: Array) -> tuple[Array, Array]:
    W, b, d, K = numbers("W", W), numbers("b", b), X.shape[1], Y.shape[1]
    if W.shape != (d, K) and not (W.ndim < 2 and K == 1 and W.size == d):
        raise ValueError(
            f"W must have shape {(d, K)}, a row for each column of X and a column for each "
            f"column of Y (one-hot, if there are several classes), not {W.shape}."
        )
    if b.size != K and b.ndim > 0:
        raise ValueError(f"b must have shape {(K,)}, one for each column of Y, not {b.shape}.")
    return W.reshape(d, K).astype(X.dtype), np.resize(b, K).astype(X.dtype)


def _stepper(
    cost: Cost, W: Array, b: Array, X: Array, Y: Array, rate: float, keep_path: bool
) -> Callable[[Array, Array, int, float], list[Array]]:
    """Give a function that measures the cost and then updates, up to `length` times.

    It returns the last W and b measured, the next W and b, the costs and, if kept, the path.
    """

    def stretch(W: Any, b: Any, X: Any, Y: Any, length: Any, ceiling: Any) -> list[Any]:
        def step(k: Any, _: Any, _measured: Any, current: Any, records: Any) -> Any:
            W, b = current
            value, dW, db = cost_and_gradients(cost, W, b, X, Y)
            value = tf.cast(value, W.dtype)
            records = [r.write(k, v) for r, v in zip(records, (value, W, b), strict=False)]
            return k + 1, value, current, (W - rate * dW, b - rate * db), records

        shapes = [(), W.shape, b.shape] if keep_path else [()]
        records = [tf.TensorArray(W.dtype, length, element_shape=shape) for shape in shapes]
        count, _, measured, upcoming, records = tf.while_loop(
            lambda k, value, *_: (k < length) & (abs(value) < ceiling),
            step,
            (0, tf.zeros((), W.dtype), (W, b), (W, b), records),
        )
        return [count, *measured, *upcoming, *(record.stack() for record in records)]

    data = shared_tensor(aligned_copy(X)), tf.constant(Y)

    def arguments(W: Array, b: Array, length: int, ceiling: float) -> tuple[Any, ...]:
        return (
            tf.constant(W),
            tf.constant(b),
            *data,
            tf.constant(length),
            tf.constant(ceiling, X.dtype),
        )

    graph = trace(stretch, *arguments(W, b, 1, np.inf))

    def advance(W: Array, b: Array, length: int, ceiling: float) -> list[Array]:
        count, *results = (result.numpy() for result in graph(*arguments(W, b, length, ceiling)))
        return results[:4] + [record[:count] for record in results[4:]]

    return advance


def _judge(
    cost: Cost, costs: Array, X: Array, Y: Array, rate: float, endless: bool
) -> tuple[str, str]:
    """The status and message of a run that took all its steps."""
    last, tail = float(costs[-1]), costs[-max(4, len(costs) // 10) :]
    # Keras's losses compute in float32 whatever they are given.
    precision = np.float32 if _fits_float32(costs) else np.float64
    slack = 1e-5 * abs(last) + 1e-10 * float(Y.var()) + rounding_error(Y, precision)(last)
    rises = np.diff(tail) > slack
    where = f"cost {readable(last)} after {len(costs) - 1:,} steps."
    falling = tail[0] - last > 10 * slack
    if (rises.any() and rises.all()) or (last > costs[0] + slack and (rises.any() or not falling)):
        return "diverged", _why_diverged(costs, rate)
    if endless:
        return "still falling", f"{where} {SEPARABLE}"
    if rises.any():
        return "oscillating", f"{where} It jumps up and down: try learning_rate={rate / 3:.2g}."
    if falling:
        advice = "Take more steps, raise the rate or standardise X."
        return "still falling", f"{where} {NEGATIVE if last < -1e-3 else advice}"
    # A flat curve proves nothing: a tiny rate or a long trench gives one too.
    best = minimize(cost, X, Y)
    if best.status == "converged" and last - best.costs[-1] <= slack:
        return "converged", where
    if best.status != "converged":
        return "still falling", f"{where} The curve is flat, but minimize reports: {best}"
    return "still falling", (
        f"{where} The curve looks flat, but the cost can reach {readable(best.costs[-1], 6)}: "
        "change the rate or standardise X."
    )


def _fits_float32(costs: Array) -> bool:
    with np.errstate(over="ignore"):
        return bool(np.array_equal(costs, costs.astype(np.float32)))


def _why_diverged(costs: Array, rate: float) -> str:
    step, advice = len(costs) - 1, f"Try learning_rate={rate / 10:.2g}, or standardise X."
    rises = np.flatnonzero(costs[1:] > costs[:-1]) + 1
    if np.isfinite(costs[-1]) or (len(rises) and rises[0] < step):
        first = rises[0] if len(rises) else step
        return (
            f"the cost first rose at step {first:,} and was {readable(costs[-1], 2)} "
            f"at step {step:,}. {advice}"
        )
    return (
        f"the cost became {costs[-1]} at step {step:,}. If it takes a log or an exp, "
        f"compute it from the logits. {advice}"
    )
