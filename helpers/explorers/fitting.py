"""Explorers of how a model is fitted: its parameters, the rate, the steps and the penalty."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets as widgets
import numpy as np

from ..arrays import Array, matrix, same_rows, vector
from ..plots import boundary
from ..plots.costs import draw_costs, kept_path, plot_cost_curve, plot_cost_surface
from ..plots.curves import draw_fit, plot_curves
from ..plots.matrices import name_ticks
from ..plots.style import BLUE, GREY, RED, label_axes, names_for, padded_range, plain_log_ticks
from ..printing import readable
from .canvas import Explorer, chooser, explore, slider, two_panels

Model = Callable[[Any, Any, Array], Any]  # predict(W, b, X)
SPOT: dict[str, Any] = {"marker": "o", "color": RED, "mec": "white", "ms": 10, "clip_on": False}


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
    left, right = two_panels()

    def cost_at(w: float, b: float) -> Any:
        return cost(np.array([[w]]), np.array([b]), x[:, None], y[:, None])

    def draw(w: float, b: float) -> str:
        draw_fit(left, lambda X: predict(np.array([[w]]), np.array([b]), X), x, y)
        right.plot(w, b, **SPOT)
        return f"w = {w:.3g}, b = {b:.3g}: cost {readable(float(cost_at(w, b)))}"

    low, high = padded_range(y)
    left.set(xlim=padded_range(x), ylim=(low - (high - low) / 5, high + (high - low) / 5))
    label_axes(left, xlabel, ylabel)
    plot_cost_surface(cost_at, w, b, ax=right)
    sliders = {
        name: slider(f"{word} {name}", low, high, low + share * (high - low), (high - low) / 200)
        for word, name, (low, high), share in [("weight", "w", w, 0.3), ("bias", "b", b, 0.65)]
    }
    return explore(left, draw, sliders)


def explore_learning_rate(
    train: Callable[[Array, float], Any], features: Mapping[str, Any], rates: Sequence[float]
) -> Explorer:
    """Try a rate on two versions of X, given as {title: X}. `train(X, rate)` returns costs."""
    if len(features) != 2:
        raise ValueError(f"features must hold two versions of X, not {len(features)}.")
    axes, versions = two_panels(), [matrix("features", X) for X in features.values()]

    def costs_for(X: Array, rate: float) -> Array:
        with np.errstate(all="ignore"):  # overflow is one of the things to see
            return vector("train's result", train(X, rate), finite=False)

    by_rate = {rate: [costs_for(X, rate) for X in versions] for rate in rates}
    curves = [curve for pair in by_rate.values() for curve in pair]
    ceiling = 100 * curves[0][0]
    floor = max(min(np.nanmin(curve) for curve in curves) / 3, 1e-12 * ceiling)
    for ax, title in zip(axes, features, strict=True):
        ax.set(xlim=padded_range(np.arange(len(curves[0]))), yscale="log", ylim=(floor, ceiling))
        plain_log_ticks(ax.yaxis)
        ax.grid(alpha=0.25)
        label_axes(ax, "updates", "cost (log scale)", title)

    def draw(rate: float) -> str:
        endings = []
        for ax, costs in zip(axes, by_rate[rate], strict=True):
            draw_costs(ax, costs, ceiling, color=BLUE)
            endings.append(f"ends at {costs[-1]:.4g}" if costs[-1] <= costs[0] else "diverges")
        return f"At rate {rate:g}, the left {endings[0]} and the right {endings[1]}"

    return explore(axes[0], draw, {"rate": chooser("learning rate", rates, len(rates) * 3 // 4)})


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
    left, right = two_panels()
    boundary.draw_frame(left, scene)
    plot_cost_curve(run, ax=right)

    def draw(step: int) -> str:
        _draw_classifier(left, scene, predict, *path[step])
        right.plot(step, run.costs[step], **SPOT)
        return f"After {step:,} updates: cost {run.costs[step]:.4g}"

    # Most of the movement comes early, so the frames are closer together there.
    steps = np.unique(np.geomspace(1, len(path), 60).round().astype(int) - 1).tolist()
    scrubber = chooser("updates", steps, len(steps) // 2)
    player = widgets.Play(scrubber.index, max=len(steps) - 1, interval=150)
    widgets.link((scrubber, "index"), (player, "value"))
    return explore(left, draw, {"step": scrubber}, [player])


def explore_penalty(
    predict: Model,
    runs: Mapping[float, Any],
    X: Any,
    y: Any,
    *,
    feature_names: Sequence[str] | None = None,
    class_names: Sequence[Any] | None = None,
) -> Explorer:
    """Move through a classifier's {l2: Run}: its regions, beside the size of its W."""
    scene = boundary.make_scene(X, y, feature_names, class_names)
    left, right = two_panels()
    boundary.draw_frame(left, scene)
    sizes = {l2: float(np.linalg.norm(run.W)) for l2, run in runs.items()}
    return _along_penalties(
        right,
        sizes,
        "size of W",
        lambda l2: _draw_classifier(left, scene, predict, runs[l2].W, runs[l2].b),
    )


def explore_weights(
    runs: Mapping[float, Any],
    scores: Mapping[float, float],
    feature_names: Sequence[str],
    *,
    label: str,
) -> Explorer:
    """Move through a regression's {l2: Run}: its weights, beside {l2: score} named `label`."""
    left, right = two_panels()
    weakest = runs[min(runs)].W[:, 0]
    left.barh(range(len(weakest)), weakest, fill=False, edgecolor=GREY, linestyle=":", height=0.6)
    reach = 1.1 * max(abs(run.W).max() for run in runs.values())
    left.set(xlim=(-reach, reach), ylim=(len(weakest) - 0.5, -0.5))
    name_ticks(left.yaxis, names_for("feature_names", feature_names, list(weakest)))
    left.axvline(0, color=GREY, linewidth=1)
    label_axes(left, f"weight (dotted: at strength {min(runs):g})", "")

    def draw_weights(l2: float) -> None:
        weights = runs[l2].W[:, 0]
        colours = np.where(weights > 0, RED, BLUE).tolist()
        left.hlines(range(len(weights)), 0, weights, colors=colours, linewidth=16)

    return _along_penalties(right, scores, label, draw_weights)


def _along_penalties(
    ax: Any, values: Mapping[float, float], label: str, draw_model: Callable[[float], None]
) -> Explorer:
    strengths = sorted(values)
    if not strengths or strengths[0] <= 0:
        raise ValueError("runs must map penalties above 0 to Runs.")
    curve = {label: [values[l2] for l2 in strengths]}
    plot_curves(strengths, curve, xlabel="L2 strength", ylabel=label, log_x=True, ax=ax)

    def draw(l2: float) -> str:
        draw_model(l2)
        ax.plot(l2, values[l2], **SPOT)
        return f"L2 strength {l2:g}: {label} {values[l2]:.3g}"

    return explore(ax, draw, {"l2": chooser("L2 strength", strengths, len(strengths) * 3 // 5)})


def _draw_classifier(ax: Any, scene: boundary.Scene, predict: Model, W: Array, b: Array) -> None:
    reading = boundary.read_predictions(lambda grid: predict(W, b, grid), scene, 0.5)
    boundary.draw_model(ax, scene, *reading)
