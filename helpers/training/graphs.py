"""Running the caller's cost as a TensorFlow graph, and explaining it when that fails."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any
from unittest import mock

import numpy as np
import tensorflow as tf

from ..arrays import Array

Cost = Callable[[Any, Any, Any, Any], Any]
ALIGNMENT = 64  # bytes; TensorFlow can share only memory that starts on such a boundary


def aligned_copy(array: Array) -> Array:
    """A copy that `shared_tensor` can hand to TensorFlow."""
    memory = np.empty(array.nbytes + ALIGNMENT, np.uint8)
    start = -memory.ctypes.data % ALIGNMENT
    copy = memory[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy


def shared_tensor(aligned: Array) -> tf.Tensor:
    """A tensor on the same memory. `tf.constant` would copy it twice."""
    return tf.experimental.dlpack.from_dlpack(aligned.__dlpack__())


def trace(function: Callable[..., Any], *examples: Any) -> Callable[..., Any]:
    """Trace `function` afresh: a cached graph would go on running code that has been edited."""
    graph = tf.function(function, autograph=False).get_concrete_function(*examples)

    def run(*arguments: Any) -> Any:
        try:
            return graph(*arguments)
        except tf.errors.OpError as error:
            reason = [line for line in error.message.splitlines() if line[:1].isalpha()][-1]
            raise ValueError(
                f"cost failed on these data (Y must be a column, or one-hot rows): {reason:.200}"
            ) from None

    return run


@contextmanager
def lean_graphs() -> Iterator[None]:
    """Trace and run graphs without the overheads that only large networks repay.

    Small operations finish sooner than they can be handed to another thread (large ones still use
    every core). The graph optimiser takes longer than it saves, and on large data it writes
    operations that the one-thread executor rejects.
    """
    settings, option = tf.config.optimizer, "disable_meta_optimizer"
    before = settings.get_experimental_options().get(option, False)
    settings.set_experimental_options({option: True})
    try:
        with tf.experimental.function_executor_type("SINGLE_THREADED_EXECUTOR"):
            yield
    finally:
        settings.set_experimental_options({option: before})


def cost_and_gradients(cost: Cost, W: Any, b: Any, X: Any, Y: Any) -> tuple[Any, Any, Any]:
    """The cost with its gradients for W and b, inside a graph."""
    with tf.GradientTape() as tape:
        tape.watch([W, b])
        try:
            with _as_in_an_eager_loop(type(X)):
                value = cost(W, b, X, Y)
        except Exception as error:
            raise ValueError(_explain(error, W, b, X, Y)) from None
        if not tf.is_tensor(value):
            raise ValueError(
                f"cost must return a tensor computed from W, but it returned {value!r:.40}."
            )
        if value.shape.num_elements() not in (1, None):
            raise ValueError(
                f"cost must return one number, not shape {value.shape}: "
                "average over the rows with tf.reduce_mean."
            )
    _refuse_flat_against_column(X.shape[0])
    dW, db = tape.gradient(value, [W, b]) if value.dtype.is_floating else (None, None)
    if dW is None:
        raise ValueError(
            "cost has no gradient for W: compute it from its own arguments (W, b, X, Y), "
            "without rounding, comparing or argmax."
        )
    db = tf.zeros_like(b) if db is None else db
    value = value if value.shape.rank == 0 else tf.reshape(value, ())
    return value, tf.convert_to_tensor(dW), tf.convert_to_tensor(db)


@contextmanager
def _as_in_an_eager_loop(tensor_type: type) -> Iterator[None]:
    """Let `len(X)` work, and bypass any @tf.function, which keeps graphs of edited code."""
    was_eager = tf.config.functions_run_eagerly()
    tf.config.run_functions_eagerly(True)
    try:
        with mock.patch.object(tensor_type, "__len__", lambda tensor: tensor.shape[0]):
            yield
    finally:
        tf.config.run_functions_eagerly(was_eager)


def _refuse_flat_against_column(n: int) -> None:
    for operation in tf.compat.v1.get_default_graph().get_operations():
        if operation.type in ("Sub", "AddV2", "Mul", "SquaredDifference") and n > 1:
            shapes = {str(tensor.shape) for tensor in operation.inputs}
            if shapes == {f"({n},)", f"({n}, 1)"}:
                raise ValueError(
                    f"cost combines shapes ({n},) and ({n}, 1), which compares every row with "
                    "every other: Y arrives as a column, so keep the predictions a column too."
                )


def _explain(error: Exception, W: Any, b: Any, X: Any, Y: Any) -> str:
    reason = str(error).strip().partition("\n")[0]
    if "symbolic" in reason.lower() or "'Tensor' object" in reason:
        return (
            "cost must use only TensorFlow operations, which can be differentiated: write "
            "tf.reduce_mean for np.mean or .mean(), tf.exp for np.exp and tf.where for if."
        )
    return (
        f"cost(W, b, X, Y) must accept {W.dtype.name} tensors of shapes {W.shape}, {b.shape}, "
        f"{X.shape} and {Y.shape}, but it raised {type(error).__name__}: {reason:.200}"
    )
