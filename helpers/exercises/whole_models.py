"""Judging `my_model(X, Y, X_new)`, which splits, scales, trains and predicts.

A sound answer is called twice, since it may be slow: on a table with a pattern, and on one with
none. A failing one is called again with one difficulty taken away, to find the stage at fault.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..arrays import Array
from ..language import N_, _
from .attempts import Attempt, attempt, uncallable
from .exercise import Case
from .model_tables import CHANCE_RMSE, Table, WholeModel, chance_table, patterned_table
from .verdict import Verdict, not_yet, right

PARTS = ("H_new", "score")
UNSHUFFLED = N_(
    "Split: your model works when the rows come shuffled, but not when they are sorted by "
    "target. Choose the held-out rows at random."
)
UNSCALED = N_(
    "Scale: your model works when the features come standardised, but not in their own units. "
    "Standardise the training rows, the held-out rows and X_new, all with the training rows' "
    "mean and standard deviation."
)
NEW_ROWS_UNSCALED = N_(
    "Scale: your score is sound, but your predictions are good only when the features come "
    "standardised. Standardise X_new just as you do the held-out rows."
)
OWN_SCALE = N_(
    "Scale: your prediction for a row changes with the other rows of X_new. Standardise X_new "
    "with the training rows' mean and standard deviation, not its own."
)


@dataclass(frozen=True)
class Outcome:
    """How far off the predictions and the score are. Up to 1 is near enough."""

    predictions: float
    score: float


def judge_whole_model(task: WholeModel, answer: Any) -> Verdict:
    if verdict := uncallable(answer, ["X", "Y", "X_new"]):
        return verdict
    table = patterned_table(task)
    mine = attempt(answer, table.case(), PARTS, aloud=True)
    if verdict := _unusable(mine, table.case()):
        return verdict
    H, score = mine.results[0].reshape(table.best.shape), mine.results[1].item()
    outcome = _outcome(table, mine)
    if finding := _not_probabilities(table, H):
        return not_yet(finding)
    if outcome.predictions <= 1 and outcome.score <= 1:
        return _judge_on_chance(task, answer, score) or right(
            _("Your predictions are close to the best ones, and your score is as it should be.")
        )
    finding = _stage_at_fault(table, answer, outcome)
    if outcome.predictions > 1:
        example = _("For one new row, a good prediction is {best} and yours is {mine}.")
        worst = np.nan_to_num(abs(H - table.best), nan=np.inf).sum(axis=1).argmax()
        example = example.format(best=_row(table.best[worst]), mine=_row(H[worst]))
        return not_yet(finding or _about_predictions(table, H), example, mine.warning)
    example = _(
        "Such predictions score about {best:.2g} on this table, and your score is {mine:.4g}."
    )
    example = example.format(best=table.score, mine=score)
    return not_yet(finding or _about_score(table, answer, score), example, mine.warning)


def _unusable(mine: Attempt, case: Case) -> Verdict | None:
    """What keeps the results from being read as predictions and a score."""
    shapes = ", ".join(f"{name} {value.shape}" for name, value in case.items())
    given = _("The check gave it these shapes: {shapes}").format(shapes=shapes)
    if mine.trouble and mine.error:
        return replace(mine.trouble, message=f"{mine.trouble.message}\n{given}")
    if mine.trouble:
        return mine.trouble
    (H, score), want = mine.results, (len(case["X_new"]), case["Y"].shape[1])
    if H.size == 1 and score.size == want[0] * want[1]:
        message = _("The two results are swapped. Return them in this order: {parts}.")
        return not_yet(message.format(parts=", ".join(PARTS)))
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


def _outcome(table: Table, mine: Attempt) -> Outcome:
    if _unusable(mine, table.case()):
        return Outcome(np.inf, np.inf)
    H, score = mine.results
    return Outcome(table.miss(H.reshape(table.best.shape)), table.score_miss(score.item()))


def _not_probabilities(table: Table, H: Array) -> str:
    if not table.task.classifies or not np.isfinite(H).all():
        return ""
    if H.min() < 0 or H.max() > 1 + 1e-4:
        if table.miss(table.task.activation(H)) <= 1:
            return _("Predict: H_new holds the logits. Turn them into probabilities.")
        return _("Predict: H_new has values below 0 or above 1. Return probabilities.")
    # Probabilities that are merely saturated are 0 and 1 too, but need not pick the right classes.
    classes = table.best > 0.5 if H.shape[1] == 1 else table.best == table.best.max(1)[:, None]
    if np.isin(H, [0, 1]).all() and np.mean((classes == H).all(axis=1)) > 0.9:
        return _("Predict: H_new holds only 0s and 1s, the classes. Return the probabilities.")
    if H.shape[1] > 1 and not np.allclose(H.sum(axis=1), 1, atol=0.02):
        return _("Predict: the rows of H_new do not sum to 1. Apply softmax along each row.")
    return ""


def _stage_at_fault(table: Table, answer: Callable[..., Any], before: Outcome) -> str:
    """The message for the one easier table on which the answer does far better, if any."""

    def cures(easier: Table) -> bool:
        after = _outcome(easier, attempt(answer, easier.case(), PARTS))
        # A narrow failure could turn into a narrow pass by luck, so that does not count.
        if before.predictions > 1:
            return after.predictions < min(1, before.predictions / 2)
        return after.score < min(1, before.score / 2)

    if cures(table.shuffled()) and cures(table.shuffled(seed=1)):
        return _(UNSHUFFLED)
    if cures(table.standardised()):
        return _(NEW_ROWS_UNSCALED if before.score <= 1 else UNSCALED)
    if before.predictions > 1 and cures(table.with_typical_new_rows()):
        return _(OWN_SCALE)
    return ""


def _about_predictions(table: Table, H: Array) -> str:
    if not np.isfinite(H).all() or abs(H).max() > 1e3 * abs(table.best).max():
        return _(
            "Your predictions are huge or not finite. Print the cost as you train: if it rises, "
            "check the update's sign, that the gradient is a mean, the rate and the scaling."
        )
    if np.ptp(H, axis=0).max() < 1e-9:
        return _(
            "Your prediction is the same for every row. Check that training changes W, and that "
            "X_new is standardised like the training rows."
        )
    if (mine := table.parameters_behind(H)) is not None:
        W, b, best_W, best_b = mine[:-1], mine[-1], table.parameters[:-1], table.parameters[-1]
        share = np.sum(W * best_W) / np.sum(best_W**2)
        in_line = np.linalg.norm(W - share * best_W) < 0.35 * np.linalg.norm(W)
        bias_share = np.linalg.norm(b) / np.linalg.norm(best_b)
        if in_line and 0.7 < share < 1.3 and bias_share < 0.2:
            return _(
                "Train: your predictions are those of good weights with a bias of 0. Update b as "
                "well as W, and add it when you predict."
            )
        if in_line and 0 < share < 0.9 and abs(bias_share - share) < 0.25 * share + 0.02:
            message = _(
                "Train: your weights point the right way, but have only {share:.0%} of the right "
                "size. Take more steps or larger ones, and keep any penalty mild."
            )
            return message.format(share=share)
        if in_line and share < 0:
            return _(
                "Your predictions fall where they should rise. Check the signs, in the update and "
                "in the prediction."
            )
    return _(
        "Your predictions are far from the best ones. Try your function on a table from the "
        "lesson, and look at what each stage gives: split, scale, train, predict."
    )


def _about_score(table: Table, answer: Callable[..., Any], score: float) -> str:
    if table.task.classifies and table.score_miss(score / 100) <= 1:
        return _("Score: it is a percentage. Give a fraction, from 0 to 1.")
    if not table.task.classifies and score > 0 and table.score_miss(score**0.5) <= 0.5:
        return _("Score: it is about the mean squared error. The RMSE is the square root of that.")
    other = attempt(answer, chance_table(table.task, 0), PARTS)
    if other.results and np.array_equal(other.results[1].ravel(), [score]):
        return _same_score(score)
    return _(
        "Score: your predictions are good, but the score does not fit them. Check that it compares "
        "each held-out row's prediction with its target, by the measure that the exercise names."
    )


def _judge_on_chance(task: WholeModel, answer: Callable[..., Any], score: float) -> Verdict | None:
    """Where the targets are random, an honest score is poor. Luck will not hold three times."""
    scores = []
    for seed in range(3):
        case = chance_table(task, seed)
        mine = attempt(answer, case, PARTS)
        # Some sound methods cannot solve so wide a table. These errors are about sizes instead.
        if mine.error and mine.error not in (ValueError, IndexError):
            return None
        if verdict := _unusable(mine, case):
            return verdict
        scores.append(mine.results[1].item())
        if not (
            scores[-1] > task.chance + 0.2 if task.classifies else scores[-1] < 0.75 * CHANCE_RMSE
        ):
            return None
    if scores == [score] * 3:
        return not_yet(_same_score(score))
    seen = _(
        "On a table with random targets your score is {mine:.2g}. Unseen rows would give about "
        "{best:.2g}."
    )
    seen = seen.format(mine=scores[0], best=task.chance)
    if task.classifies and np.mean(scores) < 0.75:
        return not_yet(
            _("Score: it is too high. Count the held-out rows whose class is right."), seen
        )
    message = _(
        "Score: it is too good to come from unseen rows. Measure it on the held-out rows alone, "
        "and keep those out of training."
    )
    return not_yet(message, seen)


def _same_score(score: float) -> str:
    message = _(
        "Score: it is {score:.4g} for quite different tables. Work it out from the held-out rows' "
        "predictions and targets."
    )
    return message.format(score=score)


def _row(values: Array) -> str:
    return ", ".join(f"{value:.3g}" for value in values)
