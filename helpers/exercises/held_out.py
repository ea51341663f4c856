"""Whether a whole model that predicts well also treats its held-out rows as it should.

Each table here is made so that one fault, which hardly shows on ordinary data, is plain to see. A
sound answer may be slow, so it meets each only once. What luck could cause must show on several.
"""

import numpy as np

from ..arrays import Array
from ..language import N_, _
from .attempts import attempt
from .exercise import Case, Function
from .model_calls import PARTS, results, unusable
from .model_tables import CHANCE_RMSE, WholeModel, chance_table, close_call_table, spiked_table
from .verdict import Verdict, not_yet

FEW_ROWS = N_(
    "Split: your model learned only {learned} of a table's {rows} rows. Hold out about a quarter, "
    "and train on the rest."
)
OTHER_DECISION = N_(
    "Score: it is {score:.2g} on a table where your own probabilities, cut at 0.5, get {right:.0%} "
    "of the rows right. A probability of 0.5 is a logit of 0."
)
LEAK = N_(
    "Scale: rows that you do not train on help to set the scale, which is a leak. "
    "Take the mean and standard deviation from the training rows alone."
)
SCORED_OTHERWISE = N_(
    "Scale: the rows that you score are not standardised as X_new is. Use the training "
    "rows' mean and standard deviation for the held-out rows too."
)


def judge_held_out(task: WholeModel, answer: Function, score: float) -> Verdict | None:
    """The first fault that shows, if any. `score` is the answer's on the patterned table."""
    return (
        _judge_on_chance(task, answer, score)
        or _judge_on_spikes(task, answer)
        or _judge_decision(task, answer)
    )


def same_score(score: float) -> str:
    message = _(
        "Score: it is {score:.4g} for quite different tables. Work it out from the held-out rows' "
        "predictions and targets."
    )
    return message.format(score=score)


def _judge_on_chance(task: WholeModel, answer: Function, score: float) -> Verdict | None:
    """Where the targets are random, an honest score is poor, and only training rows are learned."""
    scores, faults = [], []
    for seed in range(3):
        case = chance_table(task, seed)
        mine = attempt(answer, case, PARTS)
        # Some sound methods cannot solve so wide a table. These errors are about sizes instead.
        if mine.error and mine.error not in (ValueError, IndexError):
            return None
        if verdict := unusable(mine, case):
            return verdict
        H, Y = mine.results[0].reshape(case["Y"].shape), case["Y"]
        scores.append(mine.results[1].item())
        # For each row, how much of the way from the mean target to its own the prediction went.
        way = Y - Y.mean(axis=0)
        learned = ((H - Y.mean(axis=0)) * way).sum(axis=1) / (way**2).sum(axis=1)
        most = np.percentile(learned, 95)
        count = np.sum(learned > 0.85 * most)
        if scores[-1] > task.chance + 0.2 if task.classifies else scores[-1] < 0.75 * CHANCE_RMSE:
            faults.append(_too_good(task, scores, score))
        # Half of the rows that are not trained on go the wrong way, which confirms the count.
        elif 0.5 < most < 1.1 and count < len(Y) / 3 and np.mean(learned < 0) > 0.28:
            faults.append(not_yet(_(FEW_ROWS).format(learned=count, rows=len(Y))))
        elif _leaks(answer, case, H, learned < 0.3):
            faults.append(not_yet(_(LEAK)))
        else:
            return None
    return faults[-1]


def _too_good(task: WholeModel, scores: list[float], score: float) -> Verdict:
    if scores == [score] * 3:
        return not_yet(same_score(score))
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


def _leaks(answer: Function, case: Case, H: Array, unlearned: Array) -> bool:
    """Whether the predictions H depend on the `unlearned` rows, through their mean or spread alone.

    Nudging those rows changes their mean. Mirroring them changes all but their mean and spread, so
    it would move an answer that trains or tunes on them, or that is random.
    """

    def change(rows: Array) -> float:
        X = case["X"].copy()
        X[unlearned] = rows
        return abs(results(answer, case | {"X": X})[0] - H).max()

    rows = case["X"][unlearned]
    if len(rows) < 5:
        return False
    nudged = change(rows + 0.01)
    return nudged > 1e-5 and change(2 * rows.mean(axis=0) - rows) < nudged / 100


def _judge_on_spikes(task: WholeModel, answer: Function) -> Verdict | None:
    """A spike that was kept out of the scale gives a huge logit, which spoils its row's score.

    If a held-out row's spike went into the spread, that feature is flat on the training rows, and
    all such features end with one weight. Had the row been trained on, it would follow its target.
    """
    for seed in range(4):
        case = spiked_table(task, seed)
        (H, score), Y = results(answer, case), case["Y"]
        Z = task.inverse(H)
        spikes, plain, zeros = Z[: len(Y)], Z[len(Y) : -1], Z[-1]
        if abs(spikes).max() < 15:
            standardises = abs(plain - zeros).max() > 1e-3  # or the spikes would drown the rest
            groups = (abs(spikes - row).max(axis=1) < 1e-4 for row in spikes)
            flat = any(alike.sum() >= 5 and np.ptp(Y[alike], axis=0).any() for alike in groups)
            return not_yet(_(LEAK)) if standardises and flat else None
        if task.classifies:
            unspoilt = score > 0.8 and (H[: len(Y)] == 0).any()
        else:
            unspoilt = abs(spikes).max() > 1e4 > 100 * score
        if not unspoilt:
            return None
    return not_yet(_(SCORED_OTHERWISE))


def _judge_decision(task: WholeModel, answer: Function) -> Verdict | None:
    """Whether a logistic model's accuracy is that of its own probabilities, where all are close."""
    if not task.classifies or len(task.b) > 1:
        return None
    for seed in range(5):
        case = close_call_table(seed)
        H, score = results(answer, case)
        right = np.mean((H > 0.5) == case["Y"])
        if not score < right - 0.25:
            return None
    return not_yet(_(OTHER_DECISION).format(score=score, right=right))
