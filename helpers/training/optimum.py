"""`minimize`: the lowest point of a cost, with nothing to tune."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import tensorflow as tf

from ..arrays import Array, examples, holds_classes, scalar
from ..errors import InputError
from ..language import N_, _
from ..printing import readable
from .checks import require_repeatable
from .graphs import Cost, cost_and_gradients, fresh_code, trace
from .run import NEGATIVE, SEPARABLE, Run, Show, progress_line
from .search import Measure, bottomless, one_numpy_thread, penalised, search, starting_point
from .separation import SATURATED, margins, separable
from .whitening import plain_axes, typical, whitened_axes

NO_ROWS = N_("A class has no rows, so its bias falls for ever.")
PARTLY_SEPARABLE = N_(
    "Some rows can be separated from another class, so some weights can grow for ever: there is "
    "no finite optimum without an L2 penalty."
)


@dataclass(frozen=True)
class Bowl:
    """The caller's cost on the caller's data, and two sets of axes along which to search it."""

    measure: Measure
    start: Array
    whitened: Array
    plain: Any
    rounding: Array  # the slope that rounding causes, for each unit of each weight and of b
    precision: float  # the share of the cost that is too small to count
    least_gain: float  # as in `search`


@fresh_code()
@one_numpy_thread
@np.errstate(all="ignore")
def minimize(cost: Cost, X: Any, Y: Any, *, l2: float = 0.0) -> Run:
    """Find the W and b at which `cost(W, b, X, Y) + l2/2 * sum(W**2)` is lowest.

    It runs L-BFGS from zero, in X's float type. X needs no scaling, and W comes back in X's units.
    The status is "converged", "no finite optimum" or "still falling".
    """
    (X, Y), l2 = examples(X, Y), penalty_strength(l2)
    bowl = _make_bowl(cost, X, Y, l2)
    with progress_line() as show:
        end, costs, lowest = _settle(bowl, bowl.start, show)
        wholly = partly = False  # how far the classes can be separated
        no_rows = bool((Y.min(axis=0) == Y.max(axis=0)).any())
        if holds_classes(Y) and (no_rows or not l2):
            wholly = separable(lambda position: bowl.measure(position)[0], end, X, Y)
            if lowest and not wholly and (before := margins(end, X, Y)).max() > SATURATED:
                # Pushed outwards, a search comes back to a true minimum. If some of the rows
                # can be separated, it stays out: those have gained, and none has lost.
                again, _costs, level = _settle(bowl, 1.2 * end, show)
                moved = margins(again, X, Y) - before
                lowest = bool((abs(moved) < 1 + 0.01 * abs(before)).all())
                partly = level and not lowest and moved.min() > -0.1

    status = N_("no finite optimum")
    if costs[-1] < 0 and bottomless(bowl.measure, end):
        sentences = [_("the cost falls without limit."), _(NEGATIVE)]
    elif wholly or partly:
        why = _(NO_ROWS if no_rows else SEPARABLE if wholly else PARTLY_SEPARABLE)
        sentences = [_("this is only where the search stopped."), why]
    elif lowest:
        with_l2 = _("the lowest cost plus penalty is {cost}.")
        status, sentences = N_("converged"), [with_l2 if l2 else _("the lowest cost is {cost}.")]
    else:
        stopped = _("the search stopped at cost {cost}, which it could not confirm as the lowest.")
        why = _("A cost with corners, a log of 0 or an extreme value in X can cause this.")
        status, sentences = N_("still falling"), [stopped, _(NEGATIVE) if costs[-1] < 0 else why]
    message, end = " ".join(sentences).format(cost=readable(costs[-1])), end.astype(X.dtype)
    return Run(end[:-1], end[-1], np.array(costs), status, message)


def penalty_strength(l2: Any) -> float:
    """`l2`, checked."""
    if (l2 := scalar("l2", l2)) < 0:
        raise InputError(_("l2 must be 0 or more, not {l2:g}.").format(l2=l2))
    return l2


def _make_bowl(cost: Cost, X: Array, Y: Array, l2: float) -> Bowl:
    data = tf.constant(X), tf.constant(Y)
    W, b = np.zeros((X.shape[1], Y.shape[1]), X.dtype), np.ones(Y.shape[1], X.dtype)
    graph = trace(lambda W, b: cost_and_gradients(cost, W, b, *data), W, b)
    require_repeatable(cost, *data)
    start, bend = starting_point(graph, (len(W) + 1, len(b)))
    value, _dW, db = graph(W, b.cumsum())
    centred = bool(db.any() or graph(W, 0 * b)[2].any())  # centring X needs a cost that uses b
    middle, spread = typical(X)
    # Keras's losses compute in float32, whatever they are given.
    eps = float(max(np.finfo(X.dtype).eps, np.finfo(value.dtype).eps))
    return Bowl(
        measure=partial(penalised, graph, l2),
        start=start,
        whitened=whitened_axes(X, bend, l2, centred),
        plain=plain_axes(middle * centred, spread, bend, l2),
        rounding=10 * eps * bend**0.5 * np.append(abs(middle) + spread, 1),
        precision=eps**0.75,
        least_gain=1e-3 if eps > 1e-10 and X.size > 10**6 else 0,
    )


def _settle(bowl: Bowl, position: Array, show: Show) -> tuple[Array, list[float], bool]:
    """Search from `position`. Return the end, the costs on the way, and whether it is lowest."""
    costs = [bowl.measure(position)[0]]
    # An extreme row, or a cost that is not of XW + b, misleads the whitened axes.
    for axes in bowl.whitened, bowl.plain, bowl.whitened:
        for _pass in range(1 if bowl.least_gain else 2):  # the second finds the last digits
            position, more = search(
                bowl.measure, axes, position, show, bowl.precision, bowl.least_gain
            )
            costs += more
            if costs[-1] < 0 and bottomless(bowl.measure, position):
                return position, costs, False
        if _is_lowest(bowl, position):
            return position, costs, True
    return position, costs, False


def _is_lowest(bowl: Bowl, position: Array) -> bool:
    """Whether the ground is level along every axis, and no neighbour shows it to be a hilltop."""
    cost, gradient = bowl.measure(position)
    slack = max(bowl.precision, bowl.least_gain) * abs(cost)
    slack += (bowl.rounding @ abs(position)).max() ** 2
    slope = max(abs(gradient.T @ axes).max() for axes in (bowl.whitened, bowl.plain))
    nudge = bowl.plain @ np.full(position.shape, 0.01)
    nearby = (
        bowl.measure(other)[0] for other in (0.9 * position, 1.1 * position, position + nudge)
    )
    return slope**2 <= slack and not any(other < cost - slack for other in nearby)
