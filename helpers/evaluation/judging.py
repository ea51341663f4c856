"""A model against its baseline on the same test rows, with a verdict in words."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..arrays import Array, class_numbers, holds_classes, matrix, same_rows, scalar, vector
from ..errors import InputError
from ..language import _
from ..printing import readable
from .scores import (
    cross_entropies,
    decisions,
    middle_95,
    per_class,
    resampled_means,
    rmse,
    wilson_interval,
)

ROWS_TO_JUDGE = 20
ROWS_TO_JUDGE_A_CLASS = 5


def judge_regression(H: Any, Y: Any, Y_train: Any) -> None:
    """Print the RMSE of predictions H for test targets Y, and whether it beats the mean."""
    H, Y = vector("H", H).astype(float), vector("Y", Y).astype(float)
    same_rows(Y=Y, H=H)
    mean = vector("Y_train", Y_train).mean(dtype=float)
    score, baseline = rmse(H, Y), rmse(mean, Y)
    scores, baselines = np.sqrt(resampled_means((H - Y) ** 2, (mean - Y) ** 2))
    gains, enough = _gains(baselines, scores), len(Y) >= ROWS_TO_JUDGE

    text = _with_interval(score, middle_95(scores), enough)
    print(_("RMSE on {count:,} test rows: {score}").format(count=len(Y), score=text))
    print(_("Baseline, always the training mean: {score}").format(score=readable(baseline, 3)))
    text = _with_interval(baseline - score, gains, enough)
    print(_("Gain over the baseline: {gain}").format(gain=text))
    print(_("Verdict: {verdict}.").format(verdict=_verdict(gains)) if enough else _too_few())


def judge_classifier(H: Any, Y: Any, Y_train: Any, *, threshold: float = 0.5) -> None:
    """Print the accuracy and cross-entropy of probabilities H, and whether each beats a baseline.

    The baseline gives every row the classes' shares of the training rows.
    """
    H = _probabilities(H)
    classes = H.shape[1]
    actual, trained = _classes("Y", Y, classes), _classes("Y_train", Y_train, classes)
    same_rows(Y=actual, H=H)
    shares = np.broadcast_to(np.bincount(trained, minlength=classes) / len(trained), H.shape)
    right = decisions(H, checked_threshold(threshold, classes)) == actual
    measures = [right, decisions(shares) == actual]
    measures += [cross_entropies(H, actual), cross_entropies(shares, actual)]
    accuracy, base_accuracy, entropy, base_entropy = np.mean(measures, axis=1)
    accuracies, base_accuracies, entropies, base_entropies = resampled_means(*measures)
    accuracy_gains = _gains(accuracies, base_accuracies)
    entropy_gains = _gains(base_entropies, entropies)
    counts = np.bincount(actual, minlength=classes)
    enough = len(H) >= ROWS_TO_JUDGE and len(H) - counts.max() >= ROWS_TO_JUDGE_A_CLASS

    text = _with_interval(accuracy, wilson_interval(accuracy, len(H)), enough)
    print(_("Accuracy on {count:,} test rows: {score}").format(count=len(H), score=text))
    print(
        _("  Baseline, always the commonest class: {score}. Gain: {gain}").format(
            score=readable(base_accuracy, 3),
            gain=_with_interval(accuracy - base_accuracy, accuracy_gains, enough),
        )
    )
    text = _with_interval(entropy, middle_95(entropies), enough)
    print(_("Cross-entropy, where lower is better: {score}").format(score=text))
    print(
        _("  Baseline, always the class shares: {score}. Gain: {gain}").format(
            score=readable(base_entropy, 3),
            gain=_with_interval(base_entropy - entropy, entropy_gains, enough),
        )
    )
    if enough:
        print(_both_verdicts(_verdict(entropy_gains), _verdict(accuracy_gains)))
    _warn_of_few_rows(counts)


def report_score(
    name: str, score: float, interval: Sequence[float], baseline: float, Y_test: Any
) -> None:
    """Print a held-out score with its 95% interval and baseline, and whether rows are too few."""
    Y = matrix("Y_test", Y_test)
    score, baseline = scalar("score", score), scalar("baseline", baseline)
    if len(ends := vector("interval", np.ravel(interval))) != 2:
        raise InputError(_("interval must be two numbers, its low and high ends."))
    print(
        _("{name} on {count:,} held-out rows: {score}").format(
            name=name, count=len(Y), score=readable(score, 3)
        )
    )
    if len(Y) >= ROWS_TO_JUDGE:
        low, high = (readable(end, 3) for end in ends)
        print(_("95% interval: {low} to {high}").format(low=low, high=high))
    print(_("baseline: {score}").format(score=readable(baseline, 3)))
    if holds_classes(Y):
        _warn_of_few_rows(np.bincount(class_numbers(Y), minlength=max(2, Y.shape[1])))
    elif len(Y) < ROWS_TO_JUDGE:
        print(_too_few())


def checked_threshold(threshold: Any, classes: int) -> float:
    """A probability above which the second of two classes is predicted."""
    value = scalar("threshold", threshold)
    if not 0 < value < 1:
        raise InputError(_("threshold must be between 0 and 1, not {value:g}.").format(value=value))
    if classes != 2 and value != 0.5:
        raise InputError(_("A threshold applies only when there are exactly two classes."))
    return value


def _probabilities(H: Any) -> Array:
    H = per_class(matrix("H", H).astype(float))
    if H.min() < 0 or not np.allclose(H.sum(axis=1), 1, atol=0.02):
        raise InputError(
            _("H must hold probabilities: one column from 0 to 1, or rows that each add up to 1.")
        )
    return H


def _classes(name: str, Y: Any, count: int) -> Array:
    """Class numbers, from one column of them or from one-hot rows."""
    Y = matrix(name, Y)
    numbered = Y.shape[1] == 1 and np.isin(Y, range(count)).all()
    if not (numbered or (Y.shape[1] == count and holds_classes(Y))):
        raise InputError(
            _(
                "H has {count} classes, so {name} must hold class numbers from 0 to {last}, "
                "or one-hot rows of that length."
            ).format(count=count, name=name, last=count - 1)
        )
    return class_numbers(Y)


def _with_interval(value: float, interval: Array, enough_rows: bool) -> str:
    if not enough_rows:
        return readable(value, 3)
    value_text, low, high = (readable(number, 3) for number in (value, *interval))
    return _("{value} (95% interval {low} to {high})").format(value=value_text, low=low, high=high)


def _gains(larger: Array, smaller: Array) -> Array:
    """The interval of a paired difference. What is only rounding counts as no difference."""
    return middle_95(np.where(np.isclose(larger, smaller, 1e-9, 0), 0, larger - smaller))


def _verdict(gains: Array) -> str:
    low, high = gains
    if low > 0:
        return _("clearly better than the baseline")
    if high < 0:
        return _("clearly worse than the baseline")
    return _("cannot tell, as the gain's interval includes 0")


def _both_verdicts(by_entropy: str, by_accuracy: str) -> str:
    if by_entropy == by_accuracy:
        return _("Verdict by both measures: {verdict}.").format(verdict=by_entropy)
    return _("Verdict by cross-entropy: {first}.\nBy accuracy: {second}.").format(
        first=by_entropy, second=by_accuracy
    )


def _too_few() -> str:
    return _(
        "Too few rows to judge: with under {least} held out, this score is mostly luck. "
        "A table needs about {needed} rows."
    ).format(least=ROWS_TO_JUDGE, needed=4 * ROWS_TO_JUDGE)


def _warn_of_few_rows(class_counts: Array) -> None:
    if class_counts.sum() < ROWS_TO_JUDGE:
        print(_too_few())
    elif class_counts.min() < ROWS_TO_JUDGE_A_CLASS:
        print(
            _(
                "Too few rows to judge the rarest class: it has {count} among those held out."
            ).format(count=class_counts.min())
        )
