"""A model fitted to a table, and the record of how it was chosen."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, scaling
from ..errors import InputError
from ..language import _
from ..printing import wrapped
from ..tables import Dataset
from ..training import Run, minimize
from .terms import Pair, Term, terms_for, with_terms


@dataclass(frozen=True)
class Recipe:
    """The learner's two functions, and the choices made on validation rows."""

    cost: Callable[..., Array]
    predict: Callable[..., Array]
    pairs: list[Pair]
    log_target: bool = False
    l2: float = 0.0

    def targets(self, Y: Array) -> Array:
        """What the weights are fitted to."""
        return np.log(Y) if self.log_target else Y


@dataclass(frozen=True, eq=False)
class Fit:
    """A recipe carried out on some rows. `run.W` and `run.b` apply to `standardised(X)`."""

    recipe: Recipe
    table: Dataset
    rows: Array
    terms: list[Term]
    mean: Array
    spread: Array
    run: Run

    def standardised(self, X: Array) -> Array:
        return (with_terms(X, self.terms) - self.mean) / self.spread

    def outputs(self, X: Array) -> Array:
        """The learner's `predict`, which gives logs if the target was logged."""
        return np.asarray(self.recipe.predict(self.run.W, self.run.b, self.standardised(X)))

    def predictions(self, X: Array) -> Array:
        """Probabilities, or the target in its own units."""
        if not self.recipe.log_target:
            return self.outputs(X)
        return from_logs(self.outputs(X), self.outputs(self.table.X[self.rows]), self.Y)

    @property
    def Y(self) -> Array:
        return self.table.Y[self.rows]

    @property
    def warnings(self) -> list[str]:
        if self.run.status == "converged":
            return []
        return [_("The fit did not converge. {run}").format(run=self.run)]


@dataclass(frozen=True, repr=False, eq=False)
class TableModel:
    """What `fit_table` returns. `validation` predicts each training row from the other folds."""

    fit: Fit
    test_rows: Array
    validation: Array
    threshold: float
    notes: list[str]
    giveaways: list[str]

    def __repr__(self) -> str:
        return wrapped(*self.notes, *self.fit.warnings, *self.giveaways)


def fit_rows(recipe: Recipe, table: Dataset, rows: Array) -> Fit:
    """Standardise and minimize, learning from `rows` alone."""
    table = table.learned_from(rows)
    terms = terms_for(table, rows, recipe.pairs)
    X = with_terms(table.X[rows], terms)
    mean, spread = scaling(X)
    run = minimize(recipe.cost, (X - mean) / spread, recipe.targets(table.Y[rows]), l2=recipe.l2)
    return Fit(recipe, table, rows, terms, mean, spread, run)


def from_logs(logs: Array, known_logs: Array, known_Y: Array) -> Array:
    """Undo the log. That alone predicts too little, so scale up to the mean of the known rows."""
    with np.errstate(over="ignore"):
        return np.exp(logs) * known_Y.mean() / np.exp(known_logs).mean()


def require_model(model: object) -> None:
    if not isinstance(model, TableModel):
        raise InputError(
            _("There is no model yet: run the cell with fit_table, and mend any error it shows.")
        )
