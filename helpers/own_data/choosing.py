"""`fit_table`: hold out the test rows, then make every choice on validation rows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..arrays import Array, class_numbers, require_function
from ..errors import InputError
from ..evaluation import split_rows
from ..evaluation.judging import checked_threshold
from ..evaluation.scores import cross_entropies, rmse
from ..language import _
from ..printing import readable
from ..tables import Dataset
from ..training import choose_l2, validation_predictions
from .giveaways import giveaways
from .model import Recipe, TableModel, fit_rows, from_logs
from .rare import threshold_advice
from .terms import Pair, requested_pairs, terms_for, with_terms

FEWEST_ROWS = 3  # one to test, one to validate and one to fit


@dataclass(frozen=True, eq=False)
class Trial:
    """A recipe with its best penalty, its validation predictions and their error."""

    recipe: Recipe
    H: Array
    error: float


def fit_table(
    cost: Callable[..., Any],
    predict: Callable[..., Any],
    table: Dataset | None,
    *,
    squares: Any = (),
    products: Any = (),
    log_target: bool = False,
    threshold: float | None = None,
) -> TableModel:
    """Fit `cost` to three quarters of the table, with the penalty that five folds choose.

    Each square, each product and the log are used only if they help on validation rows.
    """
    if not isinstance(table, Dataset):
        raise InputError(
            _("There is no table yet: run the cell with load_table, and mend any error it shows.")
        )
    require_function("cost", cost)
    require_function("predict", predict)
    _check_table(table, log_target)
    threshold = checked_threshold(0.5 if threshold is None else threshold, len(table.classes or ()))
    train, test = split_rows(table.Y)
    table = table.learned_from(train)
    pairs = requested_pairs(table, squares, products)

    best, notes = _try_pairs(Recipe(cost, predict, []), pairs, table, train)
    if log_target:  # a product may help on one scale alone, so each scale gets its own best
        logged, log_notes = _try_pairs(
            Recipe(cost, predict, [], log_target=True), pairs, table, train
        )
        best, note = _better(best, logged, f"log({table.target})", table)
        notes = [*(log_notes if best is logged else notes), note]

    summary = [
        _("{table}: {target} fitted on {train:,} training rows, with {test:,} held out.").format(
            table=table.name, target=table.target, train=len(train), test=len(test)
        ),
        _("Cross-validation chose an L2 strength of {l2:g}.").format(l2=best.recipe.l2),
    ]
    notes += threshold_advice(best.H, table.Y[train], table.classes, threshold)
    fit = fit_rows(best.recipe, table, train)
    return TableModel(fit, test, best.H, threshold, summary + notes, giveaways(table, train))


def _check_table(table: Dataset, log_target: bool) -> None:
    if (np.bincount(class_numbers(table.Y)).max() if table.classes else len(table.Y)) < FEWEST_ROWS:
        raise InputError(
            _(
                "{table} is too small to fit, validate and test a model: it needs {least} rows, "
                "of one class if it has classes."
            ).format(table=table.name, least=FEWEST_ROWS)
        )
    if log_target and table.Y.min() <= 0:
        raise InputError(
            _(
                "Only numbers above 0 have a log, and {target} goes down to {lowest:g}. "
                "Set log_target to False."
            ).format(target=table.target, lowest=table.Y.min())
        )


def _try_pairs(
    recipe: Recipe, pairs: list[Pair], table: Dataset, rows: Array
) -> tuple[Trial, list[str]]:
    """Add each square or product in turn, and keep it if it helps."""
    best, notes = _validate(recipe, table, rows), []
    for first, second in pairs:
        recipe = replace(best.recipe, pairs=[*best.recipe.pairs, (first, second)])
        name = f"{first}²" if first == second else f"{first} × {second}"
        best, note = _better(best, _validate(recipe, table, rows), name, table)
        notes.append(note)
    return best, notes


def _validate(recipe: Recipe, table: Dataset, rows: Array) -> Trial:
    X, Y = with_terms(table.X[rows], terms_for(table, rows, recipe.pairs)), table.Y[rows]
    l2 = choose_l2(recipe.cost, X, recipe.targets(Y))
    H = validation_predictions(recipe.cost, recipe.predict, X, recipe.targets(Y), l2=l2)
    if recipe.log_target:
        H = from_logs(H, H, Y)
    seen = ~np.isnan(H[:, 0])  # a class's only row is never validated
    if table.classes:
        error = cross_entropies(H[seen], class_numbers(Y[seen])).mean()
    else:
        error = rmse(H[seen], Y[seen])
    return Trial(replace(recipe, l2=l2), H, error)


def _better(without: Trial, trial: Trial, name: str, table: Dataset) -> tuple[Trial, str]:
    """The trial to go on with, and why. A gain too small to show in print does not count."""
    before, after = readable(without.error, 3), readable(trial.error, 3)
    helps = trial.error < without.error and before != after
    if helps:
        sentence = _("Used {name}: the validation {measure} is {after} with it, {before} without.")
    else:
        sentence = _(
            "Left out {name}: the validation {measure} is {after} with it, {before} without."
        )
    measure = _("cross-entropy") if table.classes else "RMSE"
    note = sentence.format(name=name, measure=measure, before=before, after=after)
    return trial if helps else without, note
