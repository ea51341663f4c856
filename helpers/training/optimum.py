"""`minimize`: the lowest point of a cost, with nothing to tune."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ..arrays import Array, examples, holds_classes, scalar
from ..errors import InputError
from ..language import N_, _
from ..printing import readable
from .bowl import Point, make_bowl
from .checks import require_repeatable
from .compass import Compass, make_compass, typical, whitened_compass
from .graphs import Cost, fresh_code, gradient_graph
from .run import BOTTOMLESS, NEGATIVE, SEPARABLE, Run, progress_line
from .search import Measure, one_numpy_thread, search, slope

SATURATED = 8  # a margin at which a row has all but stopped pulling on the weights


@fresh_code()
@one_numpy_thread
@np.errstate(all="ignore")
def minimize(cost: Cost, X: Any, Y: Any, *, l2: float = 0.0) -> Run:
    """Find the W and b at which `cost(W, b, X, Y) + l2/2 * sum(W**2)` is lowest.

    It runs L-BFGS from zero, in X's float type. X needs no scaling, and W comes back in X's units.
    The status is "converged", "no finite optimum" or "still falling".
    """
    X, Y = examples(X, Y)
    l2, graph = penalty_strength(l2), gradient_graph(cost, X, Y)
    require_repeatable(cost, X, Y)
    middle, spread = typical(X)
    bowl = make_bowl(graph, X, Y, abs(middle) + spread)
    measure, stiffness = partial(bowl.measure, l2), (bowl.bend * spread**2 + l2)[:, None]
    whitened = whitened_compass(X, bowl.bend, l2, centred=bowl.uses_b)
    plain = make_compass(middle * bowl.uses_b, bowl.bend, lambda dW: dW / stiffness)

    end, costs, level = _settle(measure, whitened, plain, bowl.start)
    no_rows, endless = bool((Y.min(axis=0) == Y.max(axis=0)).any()), False
    if holds_classes(Y) and (no_rows or not l2):
        endless = separable(lambda position: measure(position).cost, end.position, X, Y)
        before = _margins(end.position, X, Y)
        if level and not endless and before.max() > SATURATED:
            # Pushed outwards, a search comes back to a true minimum. On an endless slope it
            # stays out: some rows have gained, none has lost, and none pulls back.
            again = _settle(measure, whitened, plain, 1.2 * end.position)[0]
            moved = _margins(again.position, X, Y) - before
            level = bool((abs(moved) < 1 + 0.01 * abs(before)).all())
            endless = not level and moved.min() > -0.1 and _is_level(again, plain)
    # Level ground may be a hilltop or a shelf, so compare the cost itself at a few neighbours.
    nudge = np.append(0.01 / spread, 0)[:, None]
    nearby = map(measure, (0.9 * end.position, 1.1 * end.position, end.position + nudge))

    status = N_("no finite optimum")
    if end.cost < BOTTOMLESS:
        sentences = [_("the cost falls without limit."), _(NEGATIVE)]
    elif endless:
        why = _("A class has no rows, so its bias falls for ever.") if no_rows else _(SEPARABLE)
        sentences = [_("this is only where the search stopped."), why]
    elif level and not any(_is_lower(point, end) for point in nearby):
        penalised = _("the lowest cost plus penalty is {cost}.")
        status, sentences = N_("converged"), [penalised if l2 else _("the lowest cost is {cost}.")]
    else:
        stopped = _("the search stopped at cost {cost}, which it could not confirm as the lowest.")
        why = _("A cost with corners, a log of 0 or an extreme value in X can cause this.")
        status, sentences = N_("still falling"), [stopped, _(NEGATIVE) if end.cost < 0 else why]
    message, found = " ".join(sentences).format(cost=readable(end.cost)), end.position
    return Run(found[:-1].astype(X.dtype), found[-1].astype(X.dtype), costs, status, message)


def _settle(
    measure: Measure, whitened: Compass, plain: Compass, position: Array
) -> tuple[Point, Array, bool]:
    """Search from `position`. Return the end, the costs on the way, and whether it is level.

    An extreme row, or a cost that is not of XW + b, misleads `whitened`. So `plain` checks it.
    """
    here = measure(position)
    costs = [here.cost]
    with progress_line() as show:
        for _round in range(4):
            here, first = search(measure, whitened, here, show)
            costs += first
            if not _is_level(here, plain):
                there, second = search(measure, plain, here, show)
                if _is_lower(there, here):
                    here, costs = there, costs + second
                    continue
            return here, np.array(costs), _is_level(here, whitened)
    return here, np.array(costs), False


def _is_level(point: Point, compass: Compass) -> bool:
    return slope(point, compass) ** 2 <= point.noise


def _is_lower(point: Point, other: Point) -> bool:
    return point.cost < other.cost - point.noise


def penalty_strength(l2: Any) -> float:
    """`l2`, checked."""
    if (l2 := scalar("l2", l2)) < 0:
        raise InputError(_("l2 must be 0 or more, not {l2:g}.").format(l2=l2))
    return l2


def separable(cost_of: Callable[[Array], float], position: Array, X: Array, Y: Array) -> bool:
    """Whether `position` puts every row in its class, and multiplying it never raises the cost."""
    if not (holds_classes(Y) and (least := _margins(position, X, Y).min()) > 0):
        return False
    doublings = 2.0 ** np.arange(1, 11 - np.log2(min(least, 1)))  # until each margin is 1,000
    costs = np.array([cost_of(factor * position) for factor in (1, 1.1, *doublings.tolist())])
    rises = np.diff(costs[np.isfinite(costs)])  # a NaN, from a log of 0, says nothing
    return not (rises > 1e-6 * abs(costs[0]) + 1e-12).any()


def _margins(position: Array, X: Array, Y: Array) -> Array:
    """How far each row's own class scores above each of the others."""
    scores = X @ position[:-1].astype(X.dtype) + position[-1]
    if Y.shape[1] == 1:
        return (scores * (2 * Y - 1)).ravel()
    return (scores[Y == 1][:, None] - scores)[Y == 0]
