"""Reading what a whole model returns as predictions and a score."""

from dataclasses import replace

import numpy as np

from ..arrays import Array
from ..language import _
from .attempts import Attempt, attempt
from .diagnosis import SWAPPED
from .exercise import Case, Function
from .verdict import Verdict, not_yet

PARTS = ("H_new", "score")


def results(answer: Function, case: Case) -> tuple[Array, float]:
    """The predictions and the score. If there are none they are NaN, which proves nothing."""
    mine, shape = attempt(answer, case, PARTS), (len(case["X_new"]), case["Y"].shape[1])
    if unusable(mine, case):
        return np.full(shape, np.nan), np.nan
    return mine.results[0].reshape(shape), mine.results[1].item()


def unusable(mine: Attempt, case: Case) -> Verdict | None:
    """What keeps the results from being read as predictions and a score."""
    shapes = ", ".join(f"{name} {value.shape}" for name, value in case.items())
    given = _("The check gave it these shapes: {shapes}").format(shapes=shapes)
    if mine.trouble and mine.error:
        return replace(mine.trouble, message=f"{mine.trouble.message}\n{given}")
    if mine.trouble:
        return mine.trouble
    (H, score), want = mine.results, (len(case["X_new"]), case["Y"].shape[1])
    if H.size == 1 and score.size == want[0] * want[1]:
        return not_yet(_(SWAPPED).format(parts=", ".join(PARTS)))
    if H.ndim == 0:
        return not_yet(
            _("Predict: H_new is one number. Give it a row for each row of X_new."), given
        )
    if want not in (H.shape, (*H.shape, 1)):
        message = _(
            "Predict: H_new has shape {got}. It must be {want}, with a row for each row of X_new "
            "and a column for each column of Y."
        )
        return not_yet(message.format(got=H.shape, want=want), given)
    if score.size != 1:
        message = _("Score: it has shape {got}. Return one number for all the held-out rows.")
        return not_yet(message.format(got=score.shape))
    return None
