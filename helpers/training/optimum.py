"""`minimize`: the lowest point of a cost, with nothing to tune."""

from numbers import Real
from typing import Any

import numpy as np

from ..arrays import Array, class_numbers, examples, holds_classes
from ..printing import readable
from .bowl import Bowl, Point, make_bowl
from .graphs import Cost
from .run import Run
from .search import search

SEPARABLE = (
    "Classes can be separated here, so larger weights always cost less: there is no finite "
    "optimum without an L2 penalty."
)
SATURATED = 8  # a logit at which a row has all but stopped pulling on the weights


def minimize(cost: Cost, X: Any, Y: Any, *, l2: float = 0.0) -> Run:
    """Find the W and b at which `cost(W, b, X, Y) + l2/2 * sum(W**2)` is lowest.

    It runs L-BFGS from zero, in X's float type. X needs no scaling, and W comes back in X's units.
    The status is "converged", "no finite optimum" or "still falling".
    """
    X, Y = examples(X, Y)
    if not (isinstance(l2, Real) and 0 <= l2 < np.inf):
        raise ValueError(f"l2 must be a number that is 0 or more, not {l2!r}.")
    bowl = make_bowl(cost, X, Y, float(l2))
    start = bowl.at(np.zeros(bowl.dimensions))
    if not np.isfinite(start.cost + start.slope):
        raise ValueError(
            f"cost and its gradient must be finite at zero weights, but the cost is {start.cost}: "
            "look for a log of 0 or a division by 0."
        )
    costs, end, level = search(bowl, start, X, Y)
    W, b = bowl.parameters(end.position)

    if end.cost < -1e3 * abs(start.cost) < 0:
        status = "no finite optimum"
        message = "the cost falls without limit. Cross-entropy needs labels that are 0 or 1."
    elif not bowl.penalised and holds_classes(Y) and _is_endless(bowl, end, level, X, Y):
        status, message = "no finite optimum", f"this is only where the search stopped. {SEPARABLE}"
    elif level:
        what = "cost plus penalty" if l2 else "cost"
        status, message = "converged", f"the lowest {what} is {readable(end.cost)}."
    else:
        status = "still falling"
        message = (
            f"the search stopped at cost {readable(end.cost)} before the slope reached zero. "
            "Try float64 data, a larger l2, or a smooth cost that is computed from logits."
        )
    return Run(W, b, np.array(costs), status, message)


def separates(W: Array, b: Array, X: Array, Y: Array) -> bool:
    """Whether Y holds classes, and the scores put every row in its own."""
    if not holds_classes(Y):
        return False
    scores = X @ W + b
    if Y.shape[1] == 1:
        return bool((scores * (2 * Y - 1) > 0).all())
    own = scores[np.arange(len(Y)), class_numbers(Y)]
    return bool(((scores >= own[:, None]).sum(axis=1) == 1).all())


def _is_endless(bowl: Bowl, end: Point, level: bool, X: Array, Y: Array) -> bool:
    """Whether all or some of the rows can be separated, so that the weights could grow for ever."""
    W, b = bowl.parameters(end.position)
    if separates(W, b, X, Y):
        return not bowl.at(1e3 * end.position).cost > end.cost
    scores = X @ W + b
    if not level or abs(scores).max() < SATURATED:
        return False
    # Pushed outwards, a search comes back to a true minimum, but not up an endless slope.
    _, again, _ = search(bowl, bowl.at(1.2 * end.position), X, Y)
    W, b = bowl.parameters(again.position)
    moved = X @ W + b - scores
    return bool((np.ptp(moved, axis=1) if Y.shape[1] > 1 else abs(moved)).max() > 1)
