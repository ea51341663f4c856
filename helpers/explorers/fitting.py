"""Explorers of how a model is fitted: its parameters, the rate and the steps."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.patches import FancyArrowPatch

from ..arrays import Array, matrix, require_function, same_rows, scalar, vector
from ..errors import InputError
from ..language import _
from ..plots import boundary
from ..plots.costs import draw_costs, kept_path, plot_cost_curve, plot_cost_surface
from ..plots.curves import draw_fit
from ..plots.figure import private_panels
from ..plots.style import BLUE, GREY, INK, RED, label_axes, padded_range
from ..plots.ticks import RoomyTicks, plain_log_ticks
from ..printing import readable
from .canvas import SPOT, explore, in_default_style
from .controls import chooser, player, reading, slider
from .explorer import Explorer

Model = Callable[[Any, Any, Array], Any]  # predict(W, b, X)


@in_default_style
def explore_fit(
    predict: Model,
    cost: Callable[[Array, Array, Array, Array], Any],
    x: Any,
    y: Any,
    *,
    w: tuple[float, float],
    b: tuple[float, float],
    xlabel: str = "x",
    ylabel: str = "y",
) -> Explorer:
    """Set a one-feature model's w and b by hand, within the given ranges."""
    x, y = vector("x", x), vector("y", y)
    same_rows(x=x, y=y)
    w, b = _limits("w", w), _limits("b", b)
    left, right = private_panels(2)

    def cost_at(w: float, b: float) -> Any:
        return cost(np.array([[w]]), np.array([b]), x[:, None], y[:, None])

    def draw(w: float, b: float) -> str:
        draw_fit(left, lambda X: predict(np.array([[w]]), np.array([b]), X), x, y)
        right.plot(w, b, **SPOT)
        return _("w = {w}, b = {b}: cost {cost}").format(
            w=reading(sliders["w"]), b=reading(sliders["b"]), cost=readable(float(cost_at(w, b)))
        )

    low, high = padded_range(y)
    left.set(xlim=padded_range(x), ylim=(low - (high - low) / 5, high + (high - low) / 5))
    label_axes(left, xlabel, ylabel)
    plot_cost_surface(cost_at, w, b, ax=right)
    sliders = {
        "w": slider(_("weight w"), *w, 0.7 * w[0] + 0.3 * w[1]),
        "b": slider(_("bias b"), *b, 0.35 * b[0] + 0.65 * b[1]),
    }
    return explore(left, draw, sliders)


@in_default_style
def explore_descent(
    cost: Callable[[float], Any],
    slope: Callable[[float], Any],
    walk: Callable[[float], Any],
    rates: Sequence[float],
    *,
    w: tuple[float, float],
) -> Explorer:
    """Follow gradient descent on one weight. `walk(rate)` returns each w visited, first to last."""
    for name, function in {"cost": cost, "slope": slope, "walk": walk}.items():
        require_function(name, function)
    low, high = _limits("w", w)
    walks = {rate: vector("walk(rate)", walk(rate)) for rate in vector("rates", rates).tolist()}
    costs = {rate: vector("cost(w)", [cost(w) for w in ws]) for rate, ws in walks.items()}
    last = max(map(len, walks.values())) - 1

    left, right = private_panels(2)
    grid = np.linspace(low, high, 200)
    heights = vector("cost(w)", [cost(w) for w in grid])
    left.plot(grid, heights, color=BLUE)
    left.set(xlim=(low, high), ylim=padded_range(heights))
    right.set(xlim=padded_range(np.arange(last + 1)), ylim=padded_range(heights))
    right.xaxis.set_major_locator(RoomyTicks(integer=True))
    label_axes(left, _("weight w"), _("cost"))
    label_axes(right, _("updates"), _("cost"))

    def draw(rate: float, step: int) -> str:
        step = min(step, len(walks[rate]) - 1)  # a walk may stop early
        visited = list(zip(walks[rate], costs[rate], strict=True))[: step + 1]
        w, height = visited[-1]
        tilt = scalar("slope(w)", slope(w))
        reach = np.array([-1, 1]) * (high - low) / 6
        left.plot(w + reach, height + tilt * reach, color=INK, linestyle="--", linewidth=1.2)
        for start, end in pairwise(visited):
            arrow = FancyArrowPatch(start, end, arrowstyle="-|>", mutation_scale=14, color=RED)
            left.add_patch(arrow)
        right.plot(costs[rate], ".:", color=GREY)
        right.plot(costs[rate][: step + 1], ".-", color=RED)
        left.plot(w, height, **SPOT | {"clip_on": True})
        right.plot(step, height, **SPOT | {"clip_on": True})
        if low <= w <= high:
            words = _("At w = {w} the slope (dashed) is {slope}, so w − rate × slope = {update}")
        else:
            words = _(
                "At w = {w} (off the picture) the slope is {slope}, so w − rate × slope = {update}"
            )
        factor = f"({tilt:.4g})" if tilt < 0 else f"{tilt:.4g}"
        update = f"{w:.4g} − {rate:,g} × {factor} = {w - rate * tilt:.4g}"
        return words.format(w=f"{w:.4g}", slope=f"{tilt:.4g}", update=update)

    # Open on the largest rate that still goes downhill: if any overshoots, this one does.
    downhill = [rate for rate in walks if costs[rate][-1] < costs[rate][0]]
    opening = list(walks).index(max(downhill, default=min(walks)))
    sliders = {
        "rate": chooser(_("learning rate"), walks, opening),
        "step": chooser(_("updates"), range(last + 1), min(3, last)),
    }
    return explore(left, draw, sliders)


@in_default_style
def explore_learning_rate(
    train: Callable[[Array, float], Any], features: Mapping[str, Any], rates: Sequence[float]
) -> Explorer:
    """Try a rate on two versions of X, given as {title: X}. `train(X, rate)` returns costs."""
    if len(features) != 2:
        raise InputError(
            _("features must hold two versions of X, not {count}.").format(count=len(features))
        )
    axes, versions = private_panels(2), [matrix("features", X) for X in features.values()]

    def costs_for(X: Array, rate: float) -> Array:
        with np.errstate(all="ignore"):  # overflow is one of the things to see
            return vector("train(X, rate)", train(X, rate), finite=False)

    by_rate = {r: [costs_for(X, r) for X in versions] for r in vector("rates", rates).tolist()}
    curves = [curve for pair in by_rate.values() for curve in pair]
    ceiling = 100 * curves[0][0]
    floor = max(min(np.nanmin(curve) for curve in curves) / 3, 1e-12 * ceiling)
    for ax, title in zip(axes, features, strict=True):
        ax.set(xlim=padded_range(np.arange(len(curves[0]))), yscale="log", ylim=(floor, ceiling))
        plain_log_ticks(ax.yaxis)
        ax.grid(alpha=0.25)
        label_axes(ax, _("updates"), _("cost (log scale)"), title)

    def draw(rate: float) -> str:
        endings = []
        for ax, costs in zip(axes, by_rate[rate], strict=True):
            draw_costs(ax, costs, ceiling, color=BLUE)
            endings.append(readable(costs[-1]) if costs[-1] <= ceiling else _("diverged"))
        return _(
            "Learning rate {rate:,g}. Final cost on the left: {left}; on the right: {right}"
        ).format(rate=rate, left=endings[0], right=endings[1])

    rate = chooser(_("learning rate"), by_rate, len(by_rate) * 3 // 4)
    return explore(axes[0], draw, {"rate": rate})


@in_default_style
def explore_training(
    predict: Model,
    run: Any,
    X: Any,
    y: Any,
    *,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[Any] | None = None,
) -> Explorer:
    """Play or scrub through a Run made with `keep_path=True`: the boundary beside the cost."""
    path, scene = kept_path(run), boundary.make_scene(X, y, feature_names, class_names)
    left, right = private_panels(2)
    boundary.draw_frame(left, scene)
    plot_cost_curve(run, ax=right)

    def draw(step: int) -> str:
        draw_classifier(left, scene, predict, *path[step])
        right.plot(step, run.costs[step], **SPOT)
        return _("Updates made: {step:,}. Cost: {cost}").format(
            step=step, cost=readable(run.costs[step])
        )

    # Most of the movement comes early, so the frames are closer together there.
    steps = np.unique(np.geomspace(1, len(path), 60).round().astype(int) - 1).tolist()
    scrubber = chooser(_("updates"), steps, len(steps) // 2)
    return explore(left, draw, {"step": scrubber}, player(scrubber))


def draw_classifier(ax: Any, scene: boundary.Scene, predict: Model, W: Any, b: Any) -> None:
    """The regions that these weights give to each class, under the points."""
    predictions = boundary.read_predictions(lambda grid: predict(W, b, grid), scene, 0.5)
    boundary.draw_model(ax, scene, *predictions)


def _limits(name: str, given: Any) -> tuple[float, float]:
    ends = vector(name, given).tolist()
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise InputError(
            _("{name} must be (low, high) with low below high, not {limits!r}.").format(
                name=name, limits=given
            )
        )
    return ends[0], ends[1]
