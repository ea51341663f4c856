"""Judging `my_model(X, Y, X_new)`, which splits, scales, trains and predicts.

A sound answer may be slow, so it is called only three times: on a table with a pattern, on one with
none, and on one that shows a leak in the scaling. A failing one is called again with one difficulty
taken away, to find the stage at fault.
"""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..language import N_, _
from .attempts import Attempt, attempt, uncallable
from .diagnosis import SWAPPED
from .exercise import Case, Function
from .model_tables import (
    CHANCE_RMSE,
    Table,
    WholeModel,
    chance_table,
    patterned_table,
    spiked_table,
)
from .verdict import Verdict, not_yet, right

PARTS = ("H_new", "score")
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
FEW_ROWS = N_(
    "Split: your model learned only {learned} of a table's {rows} rows. Hold out about a quarter, "
    "and train on the rest."
)
OTHER_DECISION = N_(
    "Score: it is {score:.2g} on a table where your own probabilities, cut at 0.5, get {right:.0%} "
    "of the rows right. A probability of 0.5 is a logit of 0."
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
    if verdict := _unusable(mine, table.case()):
        return verdict
    H, score = mine.results[0].reshape(table.best.shape), mine.results[1].item()
    outcome = _outcome(table, mine)
    if finding := _not_probabilities(table, H):
        return not_yet(finding)
    if max(outcome) <= 1 or (max(outcome) < 2 and _was_unlucky(table, answer)):
        fault = _judge_on_chance(task, answer, score) or _judge_scaling(task, answer)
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


def _outcome(table: Table, mine: Attempt) -> Outcome:
    if _unusable(mine, table.case()):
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
    def score_on(case: Case) -> float:
        mine = attempt(answer, case, PARTS)
        return np.nan if _unusable(mine, case) else mine.results[1].item()

    if score_on(chance_table(table.task, 0)) == score:
        return _same_score(score)
    if table.task.classifies and score > 1:
        return _("Score: it is above 1. Give the fraction of held-out rows that are right.")
    # With targets ten times as large, a squared error is a hundred times as large.
    like_square = not table.task.classifies and table.score_miss(np.sqrt(score)) <= 1
    if like_square and score_on(table.case() | {"Y": 10 * table.Y}) > 50 * score:
        return _("Score: it behaves like the mean squared error. The RMSE is its square root.")
    return _(
        "Score: your predictions are good, but the score does not fit them. Check that it compares "
        "each held-out row's prediction with its target, by the measure that the exercise names."
    )


def _judge_on_chance(task: WholeModel, answer: Function, score: float) -> Verdict | None:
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
    if task.classifies and np.mean(scores) < 0.92:
        message = _(
            "Score: it is too high. Count the held-out rows alone, and among them only those "
            "whose class is right."
        )
        return not_yet(message, seen)
    message = _(
        "Score: it is too good to come from unseen rows. Measure it on the held-out rows alone, "
        "and keep those out of training."
    )
    return not_yet(message, seen)


def _judge_scaling(task: WholeModel, answer: Function) -> Verdict | None:
    """Whether the held-out rows helped to set a scale.

    If a held-out row's spike went into the spread, that feature is flat on the training rows, and
    all such features end with one weight. Had it not, the spike would give a huge logit. Had the
    row been trained on, the weight would follow its target.
    """
    case = spiked_table(task)
    mine = attempt(answer, case, PARTS)
    if _unusable(mine, case):
        return None
    Y = case["Y"]
    Z = task.inverse(mine.results[0].reshape(len(case["X_new"]), -1))
    spikes, plain, zeros = Z[: len(Y)], Z[len(Y) : -1], Z[-1]
    if not abs(spikes).max() < 15:  # some rows were kept out of the scale, as they should be
        if task.classifies or not abs(spikes).max() > 1e4 > 100 * mine.results[1].item():
            return None
        message = _(
            "Scale: the rows that you score are not standardised as X_new is. Use the training "
            "rows' mean and standard deviation for the held-out rows too."
        )
        return not_yet(message)
    standardises = abs(plain - zeros).max() > 1e-3  # or the spikes would drown the plain features
    for row in spikes:
        alike = abs(spikes - row).max(axis=1) < 1e-4
        if standardises and alike.sum() >= 5 and np.ptp(Y[alike], axis=0).any():
            message = _(
                "Scale: rows that you do not train on help to set the scale, which is a leak. "
                "Take the mean and standard deviation from the training rows alone."
            )
            return not_yet(message)
    return None


def _same_score(score: float) -> str:
    message = _(
        "Score: it is {score:.4g} for quite different tables. Work it out from the held-out rows' "
        "predictions and targets."
    )
    return message.format(score=score)


def _row(values: Array) -> str:
    return ", ".join(f"{value:.3g}" for value in values)
