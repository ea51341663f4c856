"""Judging `my_model(X, Y, X_new)`, which splits, scales, trains and predicts.

It is tried on a table with a pattern. If it fails, it is called again with one difficulty taken
away, to find the stage at fault. If not, held_out.py looks at how it used its rows.
"""

from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..language import N_, _
from .attempts import Attempt, attempt, uncallable
from .exercise import Function
from .held_out import judge_held_out, same_score
from .model_calls import PARTS, results, unusable
from .model_tables import (
    Table,
    WholeModel,
    chance_table,
    patterned_table,
)
from .verdict import Verdict, not_yet, right

UNSHUFFLED = N_(
    "Split: your model works when the rows come shuffled, but not when they are sorted by "
    "target. Choose the held-out rows at random."
)
UNSCALED = N_(
    "Scale: your model works when the features come standardised, but not in their own units. "
    "Standardise the training rows, the held-out rows and X_new, giving each column its own mean "
    "and standard deviation from the training rows."
)
NEW_ROWS_UNSCALED = N_(
    "Scale: your score is sound, but your predictions are good only when the features come "
    "standardised. Standardise X_new just as you do the held-out rows."
)
OWN_SCALE = N_(
    "Scale: your predictions are good only when X_new is spread just as X is. Standardise X_new "
    "with the training rows' mean and standard deviation, not its own."
)


class Outcome(NamedTuple):
    """How far off the predictions and the score are. Up to 1 is near enough."""

    predictions: float
    score: float


def judge_whole_model(task: WholeModel, answer: Any) -> Verdict:
    if verdict := uncallable(answer, ["X", "Y", "X_new"]):
        return verdict
    table = patterned_table(task)
    mine = attempt(answer, table.case(), PARTS, aloud=True)
    if verdict := unusable(mine, table.case()):
        return verdict
    H, score = mine.results[0].reshape(table.best.shape), mine.results[1].item()
    outcome = _outcome(table, mine)
    if finding := _not_probabilities(table, H):
        return not_yet(finding)
    if max(outcome) <= 1 or (max(outcome) < 2 and _was_unlucky(table, answer)):
        fault = judge_held_out(task, answer, score)
        return fault or right(
            _("Your predictions and your score are both close to those of the best fit.")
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


def _outcome(table: Table, mine: Attempt) -> Outcome:
    if unusable(mine, table.case()):
        return Outcome(np.inf, np.inf)
    H, score = mine.results
    return Outcome(table.miss(H.reshape(table.best.shape)), table.score_miss(score.item()))


def _try(table: Table, answer: Function) -> Outcome:
    return _outcome(table, attempt(answer, table.case(), PARTS))


def _was_unlucky(table: Table, answer: Function) -> bool:
    """A random split, or random batches, can miss narrowly once, but not on average."""
    outcomes = [_try(table.shuffled(seed), answer) for seed in range(3)]
    return bool(np.mean(outcomes, axis=0).max() < 0.85)


def _not_probabilities(table: Table, H: Array) -> str:
    if not table.task.classifies or not np.isfinite(H).all():
        return ""
    if H.min() < 0 or H.max() > 1 + 1e-4:
        if table.miss(table.task.activation(H)) <= 1:
            return _("Predict: H_new holds the logits. Turn them into probabilities.")
        return _("Predict: H_new has values below 0 or above 1. Return probabilities.")
    if H.shape[1] > 1 and not np.allclose(H.sum(axis=1), 1, atol=0.02):
        return _("Predict: the rows of H_new do not sum to 1. Apply softmax along each row.")
    return ""


def _stage_at_fault(table: Table, answer: Function, before: Outcome) -> str:
    """The message for the one easier table on which the answer does far better, if any."""

    def cures(easier: Table) -> bool:
        after = _try(easier, answer)
        # A narrow failure could turn into a narrow pass by luck, so that does not count.
        worse = int(np.argmax(before))
        return after[worse] < min(1, before[worse] / 2)

    if all(cures(table.shuffled(seed)) for seed in range(3)):
        return _(UNSHUFFLED)
    if cures(table.standardised()):
        return _(NEW_ROWS_UNSCALED if before.score < 0.75 else UNSCALED)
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
    if table.task.classifies and np.isin(H, [0, 1]).all() and abs(H - table.best).mean() < 0.35:
        return _("Predict: H_new holds only 0s and 1s, like classes. Return the probabilities.")
    rises = table.best - table.best.mean(axis=0)
    if np.sum(H * rises) < -0.3 * np.sum(rises**2):
        return _(
            "Your predictions fall where they should rise. Check the signs, in the update and "
            "in the prediction."
        )
    parameters = table.parameters_behind(H)
    if parameters is not None and (finding := _about_parameters(parameters, table.parameters)):
        return finding
    if parameters is None and abs(H - table.task.activation(table.best)).mean() < 0.01:
        return _("Predict: the activation is applied twice. Apply it once, to the logits.")
    return _(
        "Your predictions are far from the best ones. Try your function on a table from the "
        "lesson, and look at what each stage gives: split, scale, train, predict."
    )


def _about_parameters(mine: Array, best: Array) -> str:
    """Each holds W, with b as a last row."""
    size = np.linalg.norm(mine[:-1]) / np.linalg.norm(best[:-1])
    bias_size = np.linalg.norm(mine[-1]) / np.linalg.norm(best[-1])
    cosine = np.sum(mine[:-1] * best[:-1]) / np.sum(best[:-1] ** 2) / size
    if cosine > 0.85 and 0.6 < size < 1.4 and bias_size < 0.15:
        return _(
            "Train: your predictions are those of good weights with a bias of 0. Update b as well "
            "as W, and add it when you predict."
        )
    if cosine > 0.85 and size < 0.95 and size / 2 < bias_size < min(2 * size, 0.95):
        message = _(
            "Train: your weights point the right way, but the best ones are {times:,.1f} times as "
            "large. Their size depends on how many updates really run, the rate, the gradient and "
            "any penalty."
        )
        return message.format(times=1 / size)
    if size < 0.3 and 0.4 < bias_size < 1.5:
        return _(
            "Your predictions hardly follow the features. Check that each row of X stays with its "
            "row of Y, that W is trained, and that you divide by the standard deviation."
        )
    return ""


def _about_score(table: Table, answer: Function, score: float) -> str:
    if results(answer, chance_table(table.task, 0))[1] == score:
        return same_score(score)
    if table.task.classifies and score > 1:
        return _("Score: it is above 1. Give the fraction of held-out rows that are right.")
    # With targets ten times as large, a squared error is a hundred times as large.
    like_square = not table.task.classifies and table.score_miss(np.sqrt(score)) <= 1
    if like_square and results(answer, table.case() | {"Y": 10 * table.Y})[1] > 50 * score:
        return _("Score: it behaves like the mean squared error. The RMSE is its square root.")
    return _(
        "Score: your predictions are good, but the score does not fit them. Check that it compares "
        "each held-out row's prediction with its target, by the measure that the exercise names."
    )


def _row(values: Array) -> str:
    return ", ".join(f"{value:.3g}" for value in values)
