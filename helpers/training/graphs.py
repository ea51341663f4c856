"""Recording the caller's cost and its gradients as a graph, which runs without Python."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import tensorflow as tf

from ..arrays import Array, require_function
from ..errors import InputError
from ..language import _

Cost = Callable[[Any, Any, Any, Any], Any]
Graph = Callable[..., list[Array]]


@contextmanager
def fresh_code() -> Iterator[None]:
    """Look inside any @tf.function, whose stored graph may be of code that was since edited."""
    before = tf.config.functions_run_eagerly()
    tf.config.run_functions_eagerly(True)
    try:
        yield
    finally:
        tf.config.run_functions_eagerly(before)


def trace(function: Callable[..., Any], *examples: Any) -> Graph:
    """`function` as a new graph, for arguments with the shapes and types of `examples`."""
    specs = [tf.TensorSpec(example.shape, example.dtype) for example in examples]
    graph = tf.function(function, autograph=False).get_concrete_function(*specs)
    return lambda *arguments: [result.numpy() for result in graph(*arguments)]


def cost_and_gradients(cost: Cost, W: Any, b: Any, X: Any, Y: Any) -> tuple[Any, Any, Any]:
    """The cost with its gradients for W and b, inside a graph."""
    require_function("cost", cost)
    with tf.GradientTape() as tape:
        tape.watch([W, b])
        try:
            value = _call_in_graph(cost, W, b, X, Y)
        except Exception as error:
            raise explained(error, W, b, X, Y) from None
    if not tf.is_tensor(value):
        message = _("cost must return a tensor computed from W, but it returned {value!r:.40}.")
        raise InputError(message.format(value=value))
    if value.shape.num_elements() not in (1, None):
        message = _(
            "cost must return one number, not shape {shape}: "
            "average over the rows with tf.reduce_mean."
        )
        raise InputError(message.format(shape=value.shape))
    dW, db = tape.gradient(value, [W, b]) if value.dtype.is_floating else (None, None)
    if dW is None:
        raise InputError(
            _(
                "cost has no gradient for W: compute it from its own arguments (W, b, X, Y), "
                "without rounding, comparing or argmax."
            )
        )
    db = tf.zeros_like(b) if db is None else db
    return tf.reshape(value, ()), tf.convert_to_tensor(dW), tf.convert_to_tensor(db)


def _call_in_graph(cost: Cost, *arguments: Any) -> Any:
    try:
        return cost(*arguments)
    except TypeError as error:
        if "len is not well defined" not in str(error):
            raise
    # AutoGraph lets a graph use `len`. It is slow to start, so other costs go without it.
    return tf.autograph.to_graph(lambda cost, arguments: cost(*arguments))(cost, arguments)


def explained(error: Exception, *arguments: Any) -> InputError:
    """One sentence on an error that `cost(*arguments)` raised."""
    if "symbolic" in str(error).lower() or "'Tensor' object" in str(error):
        return InputError(
            _(
                "cost must use only TensorFlow operations, which can be differentiated: write "
                "tf.reduce_mean for np.mean or .mean(), tf.exp for np.exp and tf.where for if."
            )
        )
    reason = str(error).strip().partition("\n")[0].rpartition("}} ")[2]
    return InputError(
        _(
            "cost(W, b, X, Y) must accept {dtype} tensors of shapes {shapes}, "
            "but it raised {error}: {reason:.200}"
        ).format(
            dtype=arguments[0].dtype.name,
            shapes=", ".join(str(argument.shape) for argument in arguments),
            error=type(error).__name__,
            reason=reason,
        )
    )
