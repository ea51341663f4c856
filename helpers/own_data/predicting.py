"""Predictions for new rows, typed in or from a second file."""

from typing import Any

import numpy as np

from ..errors import InputError
from ..evaluation.scores import decisions, per_class
from ..language import _, ngettext
from ..printing import readable, wrapped
from .model import TableModel, fit_rows, require_model
from .saving import save_csv
from .verdict import threshold_notes
from .weights import weights_table

MOST_PRINTED = 20


def predict_rows(model: TableModel, rows: Any = None) -> None:
    """Print a prediction for each of `rows`: a {column: value} dict, or a list of them.

    With none, a test row is borrowed, and printed to show the form.
    """
    require_model(model)
    table = model.fit.table
    if rows is None:
        rows = table.rows(model.test_rows[:1])[0]
        print(_("A test row, in the form to copy into the settings cell:"))
        print(f"new_row = {rows}\n")
    new = table.read_new(rows)
    H = model.fit.predictions(new.X[:MOST_PRINTED])
    lines = [_("{table}: predicting {target}").format(table=table.name, target=table.target)]
    for number, answer in enumerate(_answers(model, H), 1):
        if table.classes is None:
            lines.append(_("Row {row}: {answer}").format(row=number, answer=readable(answer)))
            continue
        pairs = zip(table.classes, per_class(H)[number - 1], strict=True)
        chances = ", ".join(f"P({label}) {_percent(probability)}" for label, probability in pairs)
        lines.append(
            _("Row {row}: {answer}, with {chances}").format(
                row=number, answer=answer, chances=chances
            )
        )
    if len(new.X) > MOST_PRINTED:
        lines.append(
            _("Only {shown} of {count:,} rows are shown. predict_file saves them all.").format(
                shown=MOST_PRINTED, count=len(new.X)
            )
        )
    print(wrapped(*lines, *threshold_notes(model), *new.notes))


def predict_file(model: TableModel, predict_path: Any, *, probabilities: bool = False) -> None:
    """Refit on every labelled row, and save predictions and weights beside `predict_path`."""
    require_model(model)
    if predict_path is None:
        print(_("To predict every row of a second file, set predict_path in the settings cell."))
        return
    labelled = np.arange(len(model.fit.table.Y))
    fit = fit_rows(model.fit.recipe, model.fit.table, labelled)
    table, new = fit.table, fit.table.read_new(predict_path)
    if new.path is None:
        raise InputError(_("predict_path must name a file. For other rows, use predict_rows."))

    H = fit.predictions(new.X)
    columns = [] if new.ids is None else [[new.id_name, *new.ids]]
    columns.append([table.target, *_answers(model, H)])
    if probabilities and table.classes:
        pairs = zip(table.classes, per_class(H).T.round(6), strict=True)
        columns += [[f"P({label})", *column] for label, column in pairs]
    summary = ngettext(
        "{table}: refitted on all {labelled:,} rows, to predict the {count:,} row of {file}.",
        "{table}: refitted on all {labelled:,} rows, to predict the {count:,} rows of {file}.",
        len(H),
    ).format(table=table.name, labelled=len(labelled), count=len(H), file=new.name)
    print(wrapped(summary, *threshold_notes(model), *new.notes, *fit.warnings))
    for ending, rows in (
        ("predictions", zip(*columns, strict=True)),
        ("weights", weights_table(fit)),
    ):
        print(save_csv(rows, new.path.with_name(f"{new.path.stem}_{ending}.csv")))


def _answers(model: TableModel, H: Any) -> list[Any]:
    """The target for each row, as the training file would spell it."""
    if (classes := model.fit.table.classes) is None:
        return H[:, 0].tolist()
    return [classes[k] for k in decisions(H, model.threshold)]


def _percent(probability: float) -> str:
    """Never 0% or 100%, which the model does not claim."""
    if probability < 0.001:
        return "< 0.1%"
    return "> 99.9%" if probability > 0.999 else f"= {probability:.1%}"
