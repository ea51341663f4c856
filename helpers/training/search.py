"""Walking to the bottom of a bowl with SciPy's L-BFGS, and knowing when it has been reached."""

from collections.abc import Callable
from typing import Any

import numpy as np
import scipy.optimize
from threadpoolctl import ThreadpoolController

from ..arrays import Array
from .bowl import Bowl, Point
from .run import progress_line

MAX_UPDATES = 10_000
RESTARTS = 4
# Slopes, relative to the root of the cost: the search has converged at the first, and goes on
# towards the second while that is cheap.
SLOPES = {np.float64: (1e-8, 1e-12), np.float32: (3e-4, 1e-7)}
# In float32 a long search has also converged once its last quarter gains under this share.
FLOAT32_GAIN = 1e-3
_THREADS = ThreadpoolController()


def rounding_error(Y: Array, precision: Any) -> Callable[[float], float]:
    """Give a function that says how far rounding alone may move a cost on these targets."""
    eps = 8 * float(np.finfo(precision).eps)
    in_a_score = eps * float(abs(Y).max())
    return lambda cost: eps * abs(cost) + in_a_score * abs(cost) ** 0.5 + in_a_score**2


def search(bowl: Bowl, start: Point, X: Array, Y: Array) -> tuple[list[float], Point, bool]:
    """Return the cost after each update, the last point, and whether that is the bottom."""
    enough, aim = SLOPES[bowl.precision]
    costs, here = [start.cost], start
    coarse, noise = bowl.precision == np.float32, rounding_error(Y, bowl.precision)
    spare_updates = min(500, 3 + 10**8 // X.size) if coarse else 500

    def slope_below(tolerance: float, blurs: float) -> bool:
        return here.slope <= tolerance * abs(here.cost) ** 0.5 + blurs * here.blur

    def converged() -> bool:
        gain = costs[len(costs) * 3 // 4] - here.cost
        settled = coarse and len(costs) > 40 and gain < FLOAT32_GAIN * here.cost
        return slope_below(30 * enough if settled else enough, 30)

    def finished() -> bool:
        spent = spare_updates <= 0 and converged()
        return spent or len(costs) > MAX_UPDATES or slope_below(aim, 0.5)

    def on_update(point: Point) -> bool:
        nonlocal here, spare_updates
        here = point
        costs.append(point.cost)
        spare_updates -= converged()
        show(f"update {len(costs) - 1:,}: cost {point.cost:.6g}")
        return finished()

    # Idle BLAS threads spin, and would take the cores that TensorFlow needs.
    with _THREADS.limit(limits=1, user_api="blas"), progress_line() as show:
        for _ in range(RESTARTS):
            if not finished():
                _lbfgs(bowl, here, noise, on_update)
    # The slope can mislead where the ground is far flatter than the bowl assumed, so look around.
    nearby = (bowl.at(stretch * here.position).cost for stretch in (0.9, 1.1))
    lowest = here.cost - 1e-6 * abs(here.cost) - 10 * noise(here.cost)
    return costs, here, converged() and not any(cost < lowest for cost in nearby)


def _lbfgs(
    bowl: Bowl, start: Point, noise: Callable[[float], float], on_update: Callable[[Point], bool]
) -> None:
    """Run L-BFGS until it stalls or `on_update` returns True.

    It is shown the change in cost since `start`, scaled so that its first step is Newton's.
    """
    unit, here, trial, height, trial_height = start.slope, start, start, 0.0, 0.0

    def objective(offset: Array) -> tuple[float, Array]:
        nonlocal trial, trial_height
        trial = bowl.at(start.position + unit * offset) if offset.any() else start
        if not np.isfinite(trial.cost + trial.slope):
            trial, trial_height = here, height
            return height + 1, -here.gradient / unit
        change = trial.cost - here.cost
        if abs(change) < 10 * (noise(here.cost) + here.blur * abs(here.cost) ** 0.5):
            # Rounding hides so small a change, but slope times distance still measures it.
            change = (trial.gradient + here.gradient) @ (trial.position - here.position) / 2
        trial_height = height + change / unit / unit
        return trial_height, trial.gradient / unit

    def accept(_: Array) -> None:
        nonlocal here, height
        here, height = trial, trial_height
        if on_update(here):
            raise StopIteration

    scipy.optimize.minimize(
        objective,
        np.zeros(bowl.dimensions),
        jac=True,
        method="L-BFGS-B",
        callback=accept,
        options={"maxcor": 30, "ftol": 0, "gtol": 0, "maxiter": MAX_UPDATES},
    )
