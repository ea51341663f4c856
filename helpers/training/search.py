"""L-BFGS: descent that learns the shape of the bowl from its last few steps.

Near the bottom, rounding hides a change in the cost long before it hides the slope. So steps are
judged by their slope, and go on where a search that compares costs would stall.
"""

from collections import deque
from collections.abc import Callable

import numpy as np
from threadpoolctl import ThreadpoolController

from ..arrays import Array
from ..language import _
from .bowl import Point
from .compass import Compass
from .run import BOTTOMLESS

MAX_UPDATES = 10_000
Measure = Callable[[Array], Point]
# NumPy's idle threads spin, and would take the cores that TensorFlow needs.
one_numpy_thread = ThreadpoolController().wrap(limits=1, user_api="blas")


def slope(point: Point, compass: Compass) -> float:
    """The steepness in the round bowl. About `slope**2 / 2` of the cost is left to lose."""
    return float(abs(np.vdot(point.gradient, compass(point.gradient))) ** 0.5)


def search(
    measure: Measure, compass: Compass, here: Point, show: Callable[[str], None], aim: float = 1e-12
) -> tuple[Point, list[float]]:
    """Go down until the slope is `aim` times the root of the cost, or progress ends.

    Return the last point, and the cost after each update.
    """
    costs, slopes, rate = [here.cost], [slope(here, compass)], 1.0
    memory: deque[tuple[Array, Array, float]] = deque(maxlen=30)
    while slopes[-1] > aim * abs(here.cost) ** 0.5 + here.blur / 2 and here.cost > BOTTOMLESS:
        direction, shares = -here.gradient, []
        for step, change, bend in reversed(memory):
            shares.append(np.vdot(step, direction) / bend)
            direction -= shares[-1] * change
        direction = rate * compass(direction)
        for step, change, bend in memory:
            direction += (shares.pop() - np.vdot(change, direction) / bend) * step

        if (there := _step_along(measure, here, direction)) is None:
            break
        step, change = there.position - here.position, there.gradient - here.gradient
        if (bend := float(np.vdot(step, change))) > 0:
            memory.append((step, change, bend))
            rate = bend / np.vdot(change, compass(change))
        here = there
        costs.append(here.cost)
        slopes.append(slope(here, compass))
        show(_("step {step:,}: cost {cost:.6g}").format(step=len(costs) - 1, cost=here.cost))

        if len(costs) > (recent := max(10, len(costs) // 4)):
            gaining = costs[-recent - 1] - here.cost > here.noise
            precise = here.noise < 1e-4 * abs(here.cost)
            flattening = precise and min(slopes[-recent:]) < min(slopes[:-recent]) / 2
            if not (gaining or flattening):
                break
        if len(costs) > MAX_UPDATES:
            break
    return here, costs[1:]


def _step_along(measure: Measure, here: Point, direction: Array) -> Point | None:
    """A point along `direction` that is no higher and less steep; failing that, any lower one."""
    downhill = np.vdot(here.gradient, direction)
    too_short, too_long, length, best = 0.0, np.inf, 1.0, None
    for _trial in range(30 if downhill < 0 else 0):
        there = measure(here.position + length * direction)
        steepness = np.vdot(there.gradient, direction) / downhill  # 1 here, 0 at the bottom
        if not (-np.inf < there.cost <= here.cost + here.noise and steepness > -0.9):
            too_long = length
        elif steepness > 0.9:
            too_short, best = length, there if there.cost < here.cost else best
        else:
            return there
        length = min(10 * too_short, (too_short + too_long) / 2) if too_short else too_long / 10
    return best
