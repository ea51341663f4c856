"""`minimize`: the lowest point of a cost, with nothing to tune."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..arrays import Array, class_numbers, examples, holds_classes, scalar
from ..printing import readable
from .bowl import Bowl, Point, make_bowl
from .graphs import Cost, lean_graphs
from .run import Run
from .search import search

SEPARABLE = (
    "Classes can be separated here, so larger weights always cost less: there is no finite "
    "optimum without an L2 penalty."
)
NEGATIVE = "A negative cost often means a lost minus sign, or labels that are not 0 or 1."
SATURATED = 8  # a logit at which a row has all but stopped pulling on the weights


@lean_graphs()
def minimize(cost: Cost, X: Any, Y: Any, *, l2: float = 0.0) -> Run:
    """Find the W and b at which `cost(W, b, X, Y) + l2/2 * sum(W**2)` is lowest.

    It runs L-BFGS from zero, in X's float type. X needs no scaling, and W comes back in X's units.
    The status is "converged", "no finite optimum" or "still falling".
    """
    X, Y = examples(X, Y)
    if (l2 := scalar("l2", l2)) < 0:
        raise ValueError(f"l2 must be 0 or more, not {l2:g}.")
    bowl = make_bowl(cost, X, Y, l2)
    # A hair off zero, where the tape gets the slope of a hand-written max(z, 0) or abs(z) wrong.
    start = bowl.at(np.r_[np.zeros(bowl.dimensions - Y.shape[1]), np.full(Y.shape[1], 1e-30)])
    if not np.isfinite(start.cost + start.slope):
        raise ValueError(
            f"cost and its gradient must be finite at zero weights, but the cost is {start.cost}: "
            "look for a log of 0 or a division by 0."
        )
    costs, end, level = search(bowl, start, X, Y)
    W, b = bowl.parameters(end.position)

    class_missing = (Y.min(axis=0) == Y.max(axis=0)).any()
    endless = False
    if holds_classes(Y) and (class_missing or not bowl.penalised):
        endless, level = _look_beyond(bowl, end, level, X, Y)
    if end.cost < -1e3 * abs(start.cost) < 0:
        status, message = "no finite optimum", f"the cost falls without limit. {NEGATIVE}"
    elif endless:
        why = "A class has no rows, so its bias falls for ever." if class_missing else SEPARABLE
        status, message = "no finite optimum", f"this is only where the search stopped. {why}"
    elif level:
        what = "cost plus penalty" if l2 else "cost"
        status, message = "converged", f"the lowest {what} is {readable(end.cost)}."
    else:
        status = "still falling"
        message = (
            f"the search stopped at cost {readable(end.cost)} before the slope reached zero. "
            "Look for extreme values in X, or try float64, a larger l2 or a cost from logits."
        )
    return Run(W, b, np.array(costs), status, message)


def keeps_falling(cost_at: Callable[[float], float]) -> bool:
    """Whether the cost never rises as W and b are stretched. A NaN, from log 0, says nothing."""
    costs = np.array([cost_at(stretch) for stretch in (1, 1.5, 2, 4, 8, 32, 1000)])
    return not (np.diff(costs[np.isfinite(costs)]) > 1e-6 * abs(costs[0]) + 1e-12).any()


def separates(W: Array, b: Array, X: Array, Y: Array) -> bool:
    """Whether Y holds classes, and the scores put every row in its own."""
    if not holds_classes(Y):
        return False
    scores = X @ W + b
    if Y.shape[1] == 1:
        return bool((scores * (2 * Y - 1) > 0).all())
    own = scores[np.arange(len(Y)), class_numbers(Y)]
    return bool(((scores >= own[:, None]).sum(axis=1) == 1).all())


def _look_beyond(bowl: Bowl, end: Point, level: bool, X: Array, Y: Array) -> tuple[bool, bool]:
    """Whether some weights could grow for ever, and whether `end` is still to be trusted."""
    W, b = bowl.parameters(end.position)
    if separates(W, b, X, Y):
        return keeps_falling(lambda stretch: bowl.at(stretch * end.position).cost), level
    scores = X @ W + b
    if not level or abs(scores).max() < SATURATED:
        return False, level
    # Pushed outwards, a search comes back to a true minimum, but not up an endless slope.
    _, again, _ = search(bowl, bowl.at(1.2 * end.position), X, Y)
    W, b = bowl.parameters(again.position)
    moved = X @ W + b - scores
    if Y.shape[1] > 1:  # only the differences between a row's scores matter
        moved, scores = np.ptp(moved, axis=1), np.ptp(scores, axis=1)
    came_back = bool((abs(moved) < 1 + 0.01 * abs(scores)).all())
    return not came_back and abs(again.cost - end.cost) < 1e-5 * end.cost, came_back
