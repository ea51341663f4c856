"""Turning lists, tensors and pandas objects into checked NumPy arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import InputError
from .language import _

Array = NDArray[Any]


def numbers(name: str, values: Any, *, finite: bool = True) -> Array:
    """`values` as floats: float32 stays, all else becomes float64. May share memory."""
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cmM" or values is None:
            raise TypeError
        if array.dtype != np.float32:
            array = array.astype(np.float64, copy=False)
    except (TypeError, ValueError):
        raise InputError(
            _("{name} must hold only numbers, in rows of equal length.").format(name=name)
        ) from None
    if array.size == 0:
        raise InputError(
            _("{name} is empty, but at least one value was expected.").format(name=name)
        )
    # min and max pass NaN on, and need no second array.
    if finite and not (np.isfinite(array.min()) and np.isfinite(array.max())):
        where = tuple(int(i) for i in np.argwhere(~np.isfinite(array))[0])
        raise InputError(
            _("{name} must be finite, but holds {value} at index {index}.").format(
                name=name, value=array[where], index=list(where)
            )
        )
    return array


def scalar(name: str, value: Any) -> float:
    """One finite number."""
    if isinstance(value, str) or (array := numbers(name, value)).size != 1:
        raise InputError(
            _("{name} must be one number, not {value!r:.40}.").format(name=name, value=value)
        )
    return float(array.item())


def matrix(name: str, values: Any) -> Array:
    """A 2-D array with a row per instance. A flat sequence becomes a column."""
    array = numbers(name, values)
    if array.ndim not in (1, 2):
        raise InputError(
            _("{name} must have shape (rows, columns), not {shape}.").format(
                name=name, shape=array.shape
            )
        )
    return array.reshape(len(array), -1)


def vector(name: str, values: Any, *, finite: bool = True) -> Array:
    """A flat array, from a flat sequence or a column."""
    array = numbers(name, values, finite=finite)
    if array.ndim == 0 or array.size != len(array):
        raise InputError(
            _("{name} must be one column of numbers, not shape {shape}.").format(
                name=name, shape=array.shape
            )
        )
    return array.ravel()


def same_rows(**arrays: Any) -> None:
    """Refuse arguments that differ in their number of rows."""
    (first, reference), *others = arrays.items()
    for name, array in others:
        if len(array) != len(reference):
            raise InputError(
                _(
                    "{name} must have one row for each row of {first}, "
                    "but has {rows:,} against {expected:,}."
                ).format(name=name, first=first, rows=len(array), expected=len(reference))
            )


def require_function(name: str, value: Any) -> None:
    """Refuse a function's results, given where the function itself is due."""
    if not callable(value):
        raise InputError(
            _("{name} must be a function, not {kind}.").format(name=name, kind=type(value).__name__)
        )


def examples(X: Any, Y: Any) -> tuple[Array, Array]:
    """Features and targets as matrices of X's float type."""
    X, Y = matrix("X", X), matrix("Y", Y)
    same_rows(X=X, Y=Y)
    return X, Y.astype(X.dtype, copy=False)


def class_numbers(Y: Array) -> Array:
    """Each row's class, from a 0/1 column or from one-hot rows."""
    return Y[:, 0].astype(int) if Y.shape[1] == 1 else Y.argmax(axis=1)


def holds_classes(Y: Array) -> bool:
    """Whether Y is a 0/1 column or one-hot rows."""
    return bool(((Y == 0) | (Y == 1)).all() and (Y.shape[1] == 1 or (Y.sum(axis=1) == 1).all()))


def scaling(reference: Array) -> tuple[Array, Array]:
    """The mean and spread that standardise each column: `(X - mean) / spread`.

    A constant column has spread 1 and its own value as its mean, so it becomes exactly 0.
    """
    constant = reference.min(axis=0) == reference.max(axis=0)
    mean = np.where(constant, reference[0], reference.mean(axis=0))
    return mean, np.where(constant, 1, reference.std(axis=0))
