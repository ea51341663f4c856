"""Weights as a reader wants them: in the file's units, in percent or as odds ratios."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator

from ..arrays import Array
from ..language import _
from ..plots import plot_intervals
from ..printing import aligned, compact, readable, wrapped
from .intervals import Weight, reference_class, weights_of
from .model import Fit, TableModel, require_model

MOST_SHOWN = 12
LARGEST_RATIO = 1e6  # beyond this, the digits of a ratio mean nothing


def report_weights(model: TableModel) -> Axes | None:
    """Print and draw the weights that matter most, with 95% intervals. Return the Axes."""
    require_model(model)
    fit, weights = model.fit, weights_of(model.fit)[0]
    largest = max((weight.size for weight in weights), default=0) or 1
    shown = sorted(weights, key=lambda weight: -round(weight.size / largest, 4))[:MOST_SHOWN]
    if len(shown) < len(weights):
        title = _("{table}: the {shown} strongest of {count:,} weights")
    else:
        title = _("{table}: the weights, strongest first")
    print(title.format(table=fit.table.name, shown=len(shown), count=len(weights)))
    if not shown:
        return None
    rows = [[_("feature"), _measure(fit), _("95% interval"), ""]]
    for weight in shown:
        value, low, high = (_text(number, fit) for number in _effects(weight, fit))
        ends = _("{low} to {high}").format(low=low, high=high)
        bounded = np.isfinite(weight.high)
        rows.append([_name(weight, fit), value, ends if bounded else _("any"), _doubt(weight)])
    print(f"\n{aligned(rows, '<>><')}\n\n{wrapped(*_key(fit, shown))}")
    return _draw(shown, fit)


def weights_table(fit: Fit) -> list[list[Any]]:
    """Every weight, under a row of headings, for a spreadsheet."""
    weights, biases = weights_of(fit)
    headings = [_("feature"), _("class"), _("weight"), _("step"), _measure(fit)]
    rows: list[list[Any]] = [[*headings, _("95% low"), _("95% high"), _("note")]]
    for weight in weights:
        name = _with_reference(weight.feature, fit)
        figures = [weight.value, weight.step, *_effects(weight, fit)]
        rows.append([name, weight.label, *figures, _doubt(weight)])
    rows += [[_("bias"), label, bias, *[None] * 5] for label, bias in biases.items()]
    return rows if fit.table.classes else [[row[0], *row[2:]] for row in rows]


def _effects(weight: Weight, fit: Fit) -> Array:
    """What one step does, with its interval."""
    change = weight.step * np.array([weight.value, weight.low, weight.high])
    with np.errstate(over="ignore"):
        if fit.table.classes:
            return np.exp(change)
        return 100 * np.expm1(change) if fit.recipe.log_target else change


def _measure(fit: Fit) -> str:
    if fit.table.classes:
        return _("odds ratio")
    sentence = _("% change in {target}") if fit.recipe.log_target else _("change in {target}")
    return sentence.format(target=fit.table.target)


def _text(number: float, fit: Fit) -> str:
    if (fit.table.classes or fit.recipe.log_target) and number > LARGEST_RATIO:
        return f">{LARGEST_RATIO:,.0f}"
    if fit.table.classes and number < 1 / LARGEST_RATIO:
        return f"<{1 / LARGEST_RATIO:f}"
    return f"{number:f}" if fit.table.classes and number < 1e-4 else readable(number, 3)


def _name(weight: Weight, fit: Fit) -> str:
    name = _with_reference(weight.feature, fit)
    if not any(f.name == weight.feature and f.kind != "number" for f in fit.table.features):
        name = _("{feature}, per {step:,.10g}").format(feature=name, step=weight.step)
    return f"{weight.label}: {name}" if fit.Y.shape[1] > 1 else name


def _with_reference(name: str, fit: Fit) -> str:
    for feature in fit.table.features:
        if feature.name == name and feature.reference is not None:
            return _("{feature} (against {label})").format(feature=name, label=feature.reference)
    return name


def _doubt(weight: Weight) -> str:
    if weight.overlaps:
        return _("uncertain: overlaps")
    if weight.few_rows:
        return _("uncertain: few rows")
    return _("uncertain") if weight.uncertain else ""


def _key(fit: Fit, shown: list[Weight]) -> list[str]:
    key = [_("Each line holds the other features fixed. It shows a link, and not a cause.")]
    if classes := fit.table.classes:
        reference = classes[reference_class(fit)]
        if fit.Y.shape[1] == 1:
            sentence = _("A ratio multiplies the odds of '{label}' against '{reference}'.")
        else:
            sentence = _("A ratio multiplies the odds of its line's class against '{reference}'.")
        key.append(sentence.format(label=classes[1], reference=reference))
    if any(weight.uncertain for weight in shown):
        key.append(
            _("Uncertain: the rows do not pin this weight down. The feature may still help.")
        )
    if any(weight.overlaps for weight in shown):
        key.append(_("Overlaps: the other features explain 99% or more of this one."))
    return key


def _draw(shown: list[Weight], fit: Fit) -> Axes:
    names = [_name(weight, fit) for weight in shown]
    effects = np.transpose([_effects(weight, fit) for weight in shown])
    if fit.table.classes:  # on a log scale, half the odds is as far from 1 as double
        effects = np.log10(effects.clip(1 / LARGEST_RATIO, LARGEST_RATIO))
        effects[1:][abs(effects[1:]) >= np.log10(LARGEST_RATIO)] *= np.inf
    if not all(weight.uncertain for weight in shown):
        # One vast interval would squeeze the rest to dots, so it leaves the frame as an arrow.
        certain = [not weight.uncertain for weight in shown]
        reach = 2 * max(abs(effects[0]).max(), abs(effects[:, certain]).max())
        effects[1:][abs(effects[1:]) > reach] *= np.inf
    for column, weight in zip(effects.T, shown, strict=True):
        if weight.uncertain and column[1] * column[2] > 0:
            column[1:] = -np.inf, np.inf  # so that it is drawn as the table marks it
    ax = plot_intervals(names, *effects, label=_measure(fit))
    if legend := ax.get_legend():
        legend.get_texts()[0].set_text(_("uncertain"))
    if fit.table.classes:
        _label_as_ratios(ax)
    ax.set_title(fit.table.name, parse_math=False, fontsize="medium")
    return ax


def _label_as_ratios(ax: Axes) -> None:
    low, high = 10 ** np.array(ax.get_xlim())
    locator = LogLocator(subs=(1, 2, 5) if high < 300 * low else (1,), numticks=6)
    ratios = [ratio for ratio in locator.tick_values(low, high) if low <= ratio <= high]
    ax.set_xticks(np.log10(ratios), [compact(ratio) for ratio in ratios])
