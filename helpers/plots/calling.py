"""Calling a learner's model on points that a plot has made up."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Array
from ..errors import InputError
from ..language import _


def predictions_at(predict: Callable[[Any], Any], points: Array, X: Any) -> Any:
    """`predict(points)`, with the points in a form that the model takes. `X` is the caller's data.

    TensorFlow refuses to mix float types, and a model fitted on a DataFrame may need its names.
    """
    forms: list[Any] = [points, points.astype("f8" if points.dtype == np.float32 else "f4")]
    if isinstance(X, pd.DataFrame | pd.Series):
        named = pd.DataFrame(points, columns=pd.DataFrame(X).columns)
        # scikit-learn's models say that they were fitted with names, and only warn without them.
        needs_names = hasattr(getattr(predict, "__self__", None), "feature_names_in_")
        forms.insert(0 if needs_names else 1, named)
    errors = []
    for form in forms:
        try:
            return predict(form)
        except Exception as error:
            errors.append(error)
    raise InputError(
        _("predict failed on points of shape {shape}, with {kind}: {error}").format(
            shape=points.shape, kind=type(errors[0]).__name__, error=errors[0]
        )
    ) from None
