"""How the model does on the test rows, in words and in pictures."""

from typing import Any

import numpy as np

from ..arrays import Array, class_numbers
from ..evaluation import judge_classifier, judge_regression
from ..evaluation.judging import ROWS_TO_JUDGE_A_CLASS
from ..evaluation.scores import decisions, per_class
from ..language import _
from ..plots import panels, plot_confusion_matrix, plot_fit, plot_residuals, plot_scores
from ..printing import aligned, wrapped
from .model import TableModel, require_model
from .rare import rare_class, roc_area, threshold_advice


def judge_model(model: TableModel) -> None:
    """Print the score on the test rows beside the baseline's, with a verdict."""
    require_model(model)
    table = model.fit.table
    H, Y = _test_predictions(model)
    print(_("{table}: predicting {target}").format(table=table.name, target=table.target))
    if table.classes is None:
        judge_regression(H, Y, model.fit.Y)
        notes = []
    else:
        judge_classifier(H, Y, model.fit.Y, threshold=model.threshold)
        print(f"\n{_found(_confusion(model), table.classes)}")
        notes = _about_rare_class(model, table.classes)
    if notes := [*notes, *model.fit.warnings, *model.giveaways]:
        print(f"\n{wrapped(*notes)}")


def plot_model_checks(model: TableModel) -> Any:
    """Draw what the model gets wrong, on two Axes, and return them."""
    require_model(model)
    fit, table, axes = model.fit, model.fit.table, panels(2)
    if table.classes is None:
        # Residuals suggest changes to the model, so they must not come from test rows.
        seen = ~np.isnan(model.validation[:, 0])
        H, Y = model.validation[seen], fit.Y[seen]
        plot_residuals(H, Y, target=table.target, ax=axes[0])
        xlabel = _("predicted {target}").format(target=table.target)
        ylabel = _("actual {target}").format(target=table.target)
        plot_fit(lambda x: x, H, Y, xlabel=xlabel, ylabel=ylabel, ax=axes[1])
        title = _("{table}: validation rows").format(table=table.name)
    else:
        Z = fit.standardised(table.X[model.test_rows]) @ fit.run.W + fit.run.b
        Y = table.Y[model.test_rows]
        plot_scores(Z, Y, class_names=table.classes, threshold=model.threshold, ax=axes[0])
        plot_confusion_matrix(_confusion(model), table.classes, ax=axes[1])
        title = _("{table}: test rows").format(table=table.name)
    axes[0].figure.suptitle(title, parse_math=False)
    return axes


def _test_predictions(model: TableModel) -> tuple[Array, Array]:
    table = model.fit.table
    return model.fit.predictions(table.X[model.test_rows]), table.Y[model.test_rows]


def _confusion(model: TableModel) -> Array:
    H, Y = _test_predictions(model)
    one_hot = np.eye(per_class(Y).shape[1], dtype=int)
    return one_hot[class_numbers(Y)].T @ one_hot[decisions(H, model.threshold)]


def _found(counts: Array, classes: list[Any]) -> str:
    found = counts.diagonal()
    figures = np.column_stack([counts.sum(axis=1), found, counts.sum(axis=0) - found])
    rows = [[_("class"), _("test rows"), _("found"), _("falsely flagged")]]
    for label, row in zip(classes, figures, strict=True):
        rows.append([str(label), *(f"{count:,}" for count in row)])
    return aligned(rows, "<>>>")


def _about_rare_class(model: TableModel, classes: list[Any]) -> list[str]:
    notes = threshold_notes(model)
    notes += threshold_advice(model.validation, model.fit.Y, classes, model.threshold)
    H, Y = _test_predictions(model)
    rare = rare_class(model.fit.Y)
    if rare is not None and (belongs := class_numbers(Y) == rare).sum() >= ROWS_TO_JUDGE_A_CLASS:
        notes.append(
            _(
                "Of two test rows, one '{label}' and one not, the model gives the first the higher "
                "probability of '{label}' {area:.0%} of the time (the ROC area). Chance is 50%."
            ).format(label=classes[rare], area=roc_area(per_class(H)[:, rare], belongs))
        )
    return notes


def threshold_notes(model: TableModel) -> list[str]:
    """A reminder of the threshold, unless it is the usual one."""
    if not (classes := model.fit.table.classes) or model.threshold == 0.5:
        return []
    note = _("'{label}' is predicted when its probability is above {threshold:g}.")
    return [note.format(label=classes[1], threshold=model.threshold)]
