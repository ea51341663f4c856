"""Handing a cost to SciPy's L-BFGS: descent that learns the bowl's shape from its last steps.

A position is W with b as a last row, or a stack of those.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import scipy.optimize
from threadpoolctl import ThreadpoolController

from ..arrays import Array
from ..errors import InputError
from ..language import _
from .graphs import Graph
from .run import BOTTOMLESS, Show

MAX_UPDATES = 10_000
Measure = Callable[[Array], tuple[float, Array]]  # from a position to its cost and gradient
# NumPy's idle threads spin, and would take the cores that TensorFlow needs.
one_numpy_thread = ThreadpoolController().wrap(limits=1, user_api="blas")


def penalised(graph: Graph, l2: float, position: Array) -> tuple[float, Array]:
    """The cost plus penalty, and its gradient."""
    W, b = position[..., :-1, :], position[..., -1, :]
    cost, dW, db = graph(W, b)
    gradient = np.concatenate([dW + l2 * W, db[..., None, :]], axis=-2)
    return float(cost) + float(np.vdot(l2 / 2 * W, W)), gradient


def starting_point(graph: Graph, shape: tuple[int, ...]) -> tuple[Array, float]:
    """Zero weights, and the cost's second derivative along b there."""
    start, further = np.zeros(shape), np.zeros(shape)
    # A hair off zero, where the tape gets the slope of a hand-written max(z, 0) or abs(z) wrong.
    start[..., -1, :], further[..., -1, 0] = 1e-30, 0.5
    cost, gradient = penalised(graph, 0, start)
    if not np.isfinite(cost + gradient.sum()):
        message = _(
            "cost and its gradient must be finite at zero weights, but the cost is {cost}: "
            "look for a log of 0 or a division by 0."
        )
        raise InputError(message.format(cost=cost))
    bend = abs(penalised(graph, 0, further)[1] - gradient)[..., -1, 0].mean() / 0.5
    return start, float(bend) if 0 < bend < np.inf else 1.0


def search(
    measure: Measure, axes: Any, start: Array, show: Show, aim: float, least_gain: float = 0
) -> tuple[Array, list[float]]:
    """Go down along `axes`. Return the last position, and the cost after each update.

    Stop at a slope of `aim` times the root of the cost, when progress ends, or when the last
    quarter of the updates gains less than the share `least_gain` of the cost.
    """
    first, gradient = measure(start)
    first_slope, latest = gradient.mT @ axes, first
    costs: list[float] = []
    # SciPy's first step has length 1. In these units, that is the bottom of a round bowl.
    unit, level = np.linalg.norm(first_slope), aim * abs(first) ** 0.5
    if not unit > level:
        return start, costs

    def position(steps: Array) -> Array:
        return start + axes @ (unit * steps.reshape(first_slope.shape).mT)

    def height_and_slope(steps: Array) -> tuple[float, Array]:
        nonlocal latest
        latest, gradient = measure(position(steps))
        slope = (gradient.mT @ axes).ravel() / unit
        if not np.isfinite(latest + slope.sum()):
            return 1.0, 0 * steps  # higher than the start, so SciPy steps back
        if abs(latest - first) < 1e-5 * abs(first):
            # Rounding blurs so small a change, but the average slope times the distance gives it.
            return (first_slope.ravel() / unit + slope) / 2 @ steps, slope
        return (latest - first) / unit**2, slope

    def record(_steps: Array) -> None:
        costs.append(latest)
        show(_("step {step:,}: cost {cost:.6g}").format(step=len(costs), cost=latest))
        gain = abs(costs[len(costs) * 3 // 4] - latest) if len(costs) > 20 else np.inf
        if gain < least_gain * abs(latest) or first - latest > 1e9 * unit**2:
            raise StopIteration  # it has all but stopped, or has fallen off a cliff

    found = scipy.optimize.minimize(
        height_and_slope,
        np.zeros(first_slope.size),
        jac=True,
        method="L-BFGS-B",
        callback=record,
        options={"gtol": level / unit, "ftol": 1e-15, "maxiter": MAX_UPDATES, "maxcor": 30},
    )
    return position(found.x), costs


def bottomless(measure: Measure, position: Array) -> bool:
    """Whether multiplying W and b, or b alone, takes the cost below any sensible value."""
    b_alone = np.zeros_like(position)
    b_alone[..., -1, :] = position[..., -1, :]
    trials = (10.0**power * way for way in (position, b_alone) for power in range(0, 30, 3))
    return any(measure(trial)[0] < BOTTOMLESS for trial in trials)
