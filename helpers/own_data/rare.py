"""When a class is rare, accuracy hides what a model is worth, and 0.5 is a poor threshold."""

from typing import Any

import numpy as np

from ..arrays import Array, class_numbers
from ..evaluation.judging import ROWS_TO_JUDGE_A_CLASS
from ..evaluation.scores import decisions, per_class
from ..language import _

LEAST_USEFUL_AREA = 0.6  # nearer to chance than this, a threshold only flags rows at random
LOW_THRESHOLDS = (0.5, 0.45, 0.4, 0.35, 0.3, 0.25, 0.2, 0.15, 0.1, 0.07, 0.05, 0.03, 0.02, 0.01)


def rare_class(Y: Array) -> int | None:
    """The rarest class with enough rows to judge, if it has under half of an even share."""
    counts = per_class(Y).sum(axis=0)
    rare = np.flatnonzero((counts >= ROWS_TO_JUDGE_A_CLASS) & (counts < counts.mean() / 2))
    return int(rare[counts[rare].argmin()]) if len(rare) else None


def threshold_advice(H: Array, Y: Array, classes: list[Any] | None, threshold: float) -> list[str]:
    """What the threshold does to a rare class on validation rows, and one that may do better."""
    if classes is None or len(classes) != 2 or (rare := rare_class(Y)) is None:
        return []
    is_rare = class_numbers(Y) == rare

    def outcome(value: float) -> dict[str, Any]:
        flagged = decisions(H, value) == rare
        return {"value": value, "found": flagged[is_rare].sum(), "false": flagged[~is_rare].sum()}

    def f1(result: dict[str, Any]) -> float:
        """It is high only if both the misses and the false alarms are few."""
        return 2 * result["found"] / (is_rare.sum() + result["found"] + result["false"])

    now = outcome(threshold)
    best = max([now, *(outcome(low if rare else 1 - low) for low in LOW_THRESHOLDS)], key=f1)
    advice = [
        _(
            "'{label}' is rare. On validation rows, the threshold of {value:g} finds {found:,} of "
            "its {rare:,} rows, and falsely flags {false:,} of the other {others:,}."
        ).format(label=classes[rare], rare=is_rare.sum(), others=(~is_rare).sum(), **now)
    ]
    if best is not now and roc_area(per_class(H)[:, rare], is_rare) >= LEAST_USEFUL_AREA:
        advice.append(
            _(
                "Consider threshold = {value:g}, which finds {found:,} and falsely flags "
                "{false:,}. The right one depends on which mistake costs you more."
            ).format(**best)
        )
    return advice


def roc_area(probabilities: Array, belongs: Array) -> float:
    """How often a row of the class has a higher probability than another row. A tie is half."""
    others = np.sort(probabilities[~belongs])
    below = [np.searchsorted(others, probabilities[belongs], side) for side in ("left", "right")]
    return float(np.mean(below) / len(others))
