"""Saying how a run of `descend` ended, with advice that has been tried first."""

from collections.abc import Callable, Iterable

import numpy as np

from ..arrays import Array, scaling
from ..errors import InputError
from ..language import N_, _
from ..printing import readable
from .checks import cost_at
from .graphs import Cost
from .optimum import minimize
from .run import BOTTOMLESS, NEGATIVE, SEPARABLE, Run
from .separation import separable

SMALLER = 0.1 ** np.arange(1, 30)
LARGER = [*10.0 ** np.arange(9, 0, -1), 3]


def ceiling(first: float) -> float:
    """A cost that is so far above its start that it is not coming back."""
    return 1e10 * (abs(first) + 1)


def diagnose(
    cost: Cost, X: Array, Y: Array, run: Run, rate: float, costs_at: Callable[[float], Array] | None
) -> tuple[str, str]:
    """The status and message. `costs_at` tries another rate; a random cost has none."""
    costs, steps, last = run.costs, len(run.costs) - 1, float(run.costs[-1])
    # Keras's losses compute in float32, whatever they are given.
    eps = np.finfo(np.float32 if np.array_equal(costs, np.float32(costs)) else np.float64).eps
    blur = 8 * float(eps) * float(abs(Y).max())

    def slack(value: float) -> float:
        """A change in the cost too small to count."""
        return 1e-5 * abs(value) + 1e-10 * float(Y.var()) + blur * (abs(value) ** 0.5 + blur)

    def works(other_rate: float) -> bool:
        """Whether the cost only falls at that rate, and gets lower than this run had by then."""
        trial = costs_at(other_rate) if costs_at else costs[:1]
        beaten = min(costs[0], costs[: len(trial)][-1]) if other_rate > rate else costs[0]
        return bool(trial[-1] < beaten and (np.diff(trial) <= slack(trial[-1])).all())

    def advice(factors: Iterable[float], more_steps: bool = False) -> list[str]:
        better = next(filter(works, (float(f"{rate * factor:.2g}") for factor in factors)), None)
        if better and more_steps:
            sentences = [_("Take more steps, or try learning_rate={rate:g}.").format(rate=better)]
        elif better:
            sentences = [_("Try learning_rate={rate:g}.").format(rate=better)]
        else:
            sentences = [_("Take more steps.")] if more_steps else []
        if not _is_standardised(X):
            sentences.append(_("X is not standardised, which can make a good rate hard to find."))
        return sentences

    tail = costs[-max(4, len(costs) // 10) :]
    rises, falling = np.diff(tail) > slack(last), tail[0] - last > 10 * slack(last)
    above_start = last > costs[0] + slack(last) and (rises.any() or not falling)
    where = _("cost {cost} after {steps:,} steps.").format(cost=readable(last), steps=steps)
    blew_up = not BOTTOMLESS < last <= ceiling(float(costs[0]))
    if blew_up and last < 0:
        status, sentences = N_("diverged"), [where, _(NEGATIVE)]
    elif blew_up or above_start or (rises.any() and rises.all()):
        status, sentences = "diverged", [_how_it_rose(costs), *advice(SMALLER)]
    elif separable(lambda P: cost_at(cost, P[:-1], P[-1], X, Y), np.vstack([run.W, run.b]), X, Y):
        status, sentences = "still falling", [where, _(SEPARABLE)]
    elif rises.any():
        status = N_("oscillating")
        sentences = [where, _("It jumps up and down."), *advice([1 / 3, *SMALLER])]
    elif falling:
        more = [_(NEGATIVE)] if last < -1e-3 else advice(LARGER, more_steps=True)
        status, sentences = "still falling", [where, *more]
    else:  # A flat curve proves nothing: a tiny rate or a long trench gives one too.
        unconfirmed = where + " " + _("The curve is flat, but minimize reports: {report}")
        try:
            best = minimize(cost, X, Y)
        except InputError as error:
            return "still falling", unconfirmed.format(report=error)
        if best.status != "converged":
            return "still falling", unconfirmed.format(report=best)
        if last - best.costs[-1] <= slack(last):
            return "converged", where
        text = _("The curve looks flat, but the cost can reach {cost}.")
        lower = text.format(cost=readable(best.costs[-1], 6))
        status, sentences = "still falling", [where, lower, *advice(LARGER)]
    return status, " ".join(sentences)


def _is_standardised(X: Array) -> bool:
    """Whether each column that varies has, roughly, mean 0 and spread 1."""
    mean, spread = scaling(X)
    near = (abs(mean) < 0.5) & (spread > 0.5) & (spread < 2)
    return bool(near[np.ptp(X, axis=0) > 0].all())


def _how_it_rose(costs: Array) -> str:
    step = len(costs) - 1
    rises = np.flatnonzero(costs[1:] > costs[:-1]) + 1
    first = rises[0] if len(rises) else step
    if np.isfinite(costs[-1]) or first < step:
        text = _("the cost first rose at step {first:,} and was {cost} at step {step:,}.")
    else:
        text = _(
            "the cost became {cost} at step {step:,}. "
            "If it takes a log or an exp, compute it from the logits."
        )
    return text.format(first=first, cost=readable(costs[-1], 2), step=step)
