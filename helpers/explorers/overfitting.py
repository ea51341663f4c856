"""Explorers of how closely a model may follow its rows: the degree, and the penalty."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np
from matplotlib.lines import Line2D

from ..arrays import Array, require_function, same_rows, vector
from ..errors import InputError
from ..evaluation.scores import rmse
from ..language import _
from ..plots import boundary
from ..plots.curves import plot_curves
from ..plots.figure import private_panels
from ..plots.style import (
    BLUE,
    GREY,
    INK,
    RED,
    add_legend,
    label_axes,
    names_for,
    padded_range,
    thinned,
)
from ..plots.ticks import RoomyTicks, name_ticks, plain_log_ticks
from ..printing import readable
from .canvas import SPOT, explore, in_default_style
from .controls import chooser
from .explorer import Explorer
from .fitting import Model, draw_classifier

TRAINING: dict[str, Any] = {"color": BLUE, "marker": "o", "ms": 5}
VALIDATION: dict[str, Any] = {"color": RED, "marker": "^", "ms": 5}


@in_default_style
def explore_degree(
    fit: Callable[[int, float], Callable[[Array], Any]],
    x: Any,
    y: Any,
    x_new: Any,
    y_new: Any,
    *,
    degrees: Sequence[int],
    strengths: Sequence[float],
    xlabel: str = "x",
    ylabel: str = "y",
) -> Explorer:
    """Go from underfitting to overfitting. `fit(degree, l2)` returns a function of x.

    That function is given a column if `x` is a column, and a flat array if it is flat.
    """
    require_function("fit", fit)
    degrees = sorted(int(degree) for degree in vector("degrees", degrees))
    strengths = vector("strengths", strengths).tolist()
    shape = (-1, 1) if np.ndim(x) == 2 else (-1,)
    x, y = vector("x", x), vector("y", y)
    x_new, y_new = vector("x_new", x_new), vector("y_new", y_new)
    same_rows(x=x, y=y)
    same_rows(x_new=x_new, y_new=y_new)
    grid = np.linspace(*padded_range(np.r_[x, x_new]), 400)

    def predicted(model: Callable[[Array], Any], points: Array) -> Array:
        predictions = vector("fit(degree, l2)(x)", model(points.reshape(shape).copy()))
        same_rows(x=points, **{"fit(degree, l2)(x)": predictions})
        return predictions

    curves, errors = {}, {}
    for degree, l2 in product(degrees, strengths):
        model = fit(degree, l2)
        require_function("fit(degree, l2)", model)
        curves[degree, l2] = predicted(model, grid)
        errors[degree, l2] = [rmse(predicted(model, x), y), rmse(predicted(model, x_new), y_new)]

    left, right = private_panels(2)
    left.plot(*thinned(np.c_[x_new, y_new]).T, **VALIDATION, linestyle="", alpha=0.3, mew=0)
    left.plot(*thinned(np.c_[x, y]).T, **TRAINING, linestyle="")
    low, high = padded_range(np.r_[y, y_new])
    left.set(xlim=grid[[0, -1]], ylim=(low - (high - low) / 8, high + (high - low) / 8))
    label_axes(left, xlabel, ylabel)
    # A curve through every point has an error near 0, which a log axis cannot reach.
    floor = max(np.min(list(errors.values())), (high - low) / 1e4)
    ceiling = max(np.max(list(errors.values())), floor)
    right.set(xlim=padded_range(np.array(degrees)), yscale="log", ylim=(floor / 1.4, ceiling * 1.4))
    plain_log_ticks(right.yaxis, fine=ceiling < 500 * floor)
    right.xaxis.set_major_locator(RoomyTicks(integer=True))
    right.grid(alpha=0.25)
    label_axes(right, _("degree"), _("RMSE (log scale)"))
    keys = [Line2D([], [], **TRAINING), Line2D([], [], **VALIDATION)]
    add_legend(right, keys, [_("training"), _("validation")])

    def draw(degree: int, l2: float) -> str:
        left.plot(grid, curves[degree, l2], color=INK)
        right.axvline(degree, color=GREY, linewidth=1)
        for k, look in enumerate([TRAINING, VALIDATION]):
            right.plot(degrees, [errors[d, l2][k] for d in degrees], **look)
            right.plot(degree, errors[degree, l2][k], **look | {"ms": 11, "mec": "white"})
        training, validation = (readable(error, 3) for error in errors[degree, l2])
        return _(
            "Degree {degree}, L2 strength {l2:,g}: "
            "training RMSE {training}, validation RMSE {validation}"
        ).format(degree=degree, l2=l2, training=training, validation=validation)

    sliders = {
        "degree": chooser(_("degree"), degrees, len(degrees) - 1),
        "l2": chooser(_("L2 strength"), strengths, 0),
    }
    return explore(left, draw, sliders)


@in_default_style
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
    left, right = private_panels(2)
    boundary.draw_frame(left, scene)
    return _along_penalties(
        right,
        {l2: float(np.linalg.norm(runs[l2].W)) for l2 in _strengths(runs)},
        _("size of W"),
        lambda l2: draw_classifier(left, scene, predict, runs[l2].W, runs[l2].b),
    )


@in_default_style
def explore_weights(
    runs: Mapping[float, Any],
    scores: Mapping[float, float],
    feature_names: Sequence[str],
    *,
    label: str,
) -> Explorer:
    """Move through a regression's {l2: Run}: its weights, beside {l2: score} named `label`."""
    strengths = _strengths(runs)
    if set(scores) != set(runs):
        raise InputError(_("scores must hold a score for each strength in runs, and no others."))
    left, right = private_panels(2)
    weakest = runs[strengths[0]].W[:, 0]
    places = range(len(weakest))
    reach = 1.1 * max(abs(run.W).max() for run in runs.values()) or 1
    left.set(xlim=(-reach, reach), ylim=(len(weakest) - 0.5, -0.5))
    name_ticks(left.yaxis, names_for("feature_names", feature_names, places))
    left.axvline(0, color=GREY, linewidth=1)
    left.barh(places, weakest, fill=False, edgecolor=GREY, linestyle=":", height=0.6)
    label_axes(left, _("weight (dotted: at strength {l2:,g})").format(l2=strengths[0]), "")

    def draw_weights(l2: float) -> None:
        weights = runs[l2].W[:, 0]
        left.barh(places, weights, color=np.where(weights > 0, RED, BLUE).tolist(), height=0.4)

    return _along_penalties(right, {l2: scores[l2] for l2 in strengths}, label, draw_weights)


def _strengths(runs: Mapping[float, Any]) -> list[float]:
    if not isinstance(runs, Mapping) or min(runs, default=0) <= 0:
        raise InputError(_("runs must map penalties above 0 to Runs."))
    return sorted(runs)


def _along_penalties(
    ax: Any, values: Mapping[float, float], label: str, draw_model: Callable[[float], None]
) -> Explorer:
    curve = {label: list(values.values())}
    plot_curves(list(values), curve, xlabel=_("L2 strength"), ylabel=label, log_x=True, ax=ax)

    def draw(l2: float) -> str:
        draw_model(l2)
        ax.plot(l2, values[l2], **SPOT)
        return _("L2 strength {l2:,g}: {label} {value}").format(
            l2=l2, label=label, value=readable(values[l2], 3)
        )

    return explore(ax, draw, {"l2": chooser(_("L2 strength"), values, len(values) * 3 // 5)})
