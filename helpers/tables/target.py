"""The column to be predicted: which rows have it, and whether it suits the task."""

from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Array
from ..errors import InputError
from ..language import N_, _
from .cells import is_number, label_key, tidy
from .columns import Column, read_column, read_labels
from .screening import refuse_group_labels
from .table import Table
from .wording import listed, refuse_cell

MAX_CLASSES = 100
MOST_LIKELY_CLASSES = 20
LESSONS = {
    "regression": N_("They look like measurements: use lesson 1 (task='regression')."),
    "binary": N_("They look like two classes: use lesson 2 (task='binary')."),
    "multiclass": N_("They look like classes: use lesson 3 (task='multiclass')."),
}


def read_target(
    table: Table, goal: int, in_use: Array, task: str, as_labels: bool
) -> tuple[Column, Array, list[str]]:
    """The target in the rows that have one, a mask of those rows, and a line for the others."""
    name, cells = table.titles[goal], table.cells[goal][in_use]
    if as_labels:
        column = read_labels(name, cells)
    else:
        refuse_group_labels(name, cells, may_be_sparse=False)
        column = read_column(name, cells, table.decimals[goal], codes=task == "regression")
    if column.unit and task != "regression":  # classes such as 1등급
        column = read_labels(name, cells)
    if column.gaps == len(cells):
        message = _("The target '{name}' has no values under the header.").format(name=name)
        raise InputError(" ".join([message, *table.notes]))
    known = ~np.isnan(column.values)
    if task == "regression" and len(column.labels) > MOST_LIKELY_CLASSES:
        words = known & ~cells.map(is_number).to_numpy(bool)
        refuse_cell(name, cells, words, _("'{cell}' is not a number."))
    labelled = in_use.copy()
    labelled[in_use] = known
    lines = []
    if column.gaps:
        line = _("Rows left out because {target} is missing: {count:,}")
        lines.append(line.format(target=name, count=column.gaps))
        if column.gap_label == "NA":
            lines.append(_("If NA is a class, and not a gap, give it another name in the file."))
    return column.among(known), labelled, lines


def encode_target(
    target: Column, cells: pd.Series, task: str, positive: Any
) -> tuple[Array, list[Any] | None]:
    """Y and the classes, or an error that says which lesson suits this target."""
    codes, distinct = pd.factorize(target.values, sort=True)
    count = len(distinct)
    classes: list[Any] = distinct[: MAX_CLASSES + 1].tolist()
    if target.labels:
        classes = [target.labels[int(place)] for place in classes]
    elif (distinct % 1 == 0).all():
        classes = [int(value) for value in classes]
    if count == 1:
        raise InputError(
            _(
                "The target '{name}' is '{value}' in every usable row, so no lesson fits: "
                "there is only one class, and nothing to learn."
            ).format(name=target.name, value=classes[0])
        )
    has = _("The target '{name}' has {count:,} different values ({values}).").format(
        name=target.name, count=count, values=listed(classes, 6, count)
    )
    if target.labels and count > MAX_CLASSES:
        limit = _("They are read as text, and the limit is {limit} classes.")
        raise InputError(f"{has} {limit.format(limit=MAX_CLASSES)}")
    if task not in (suited := _suited_tasks(distinct, len(codes), bool(target.labels))):
        raise InputError(f"{has} {_(LESSONS[suited[0]])}")

    if task == "regression":
        return target.values[:, None].copy(), None
    if positive is not None and label_key(positive) != label_key(classes[1]):
        if label_key(positive) != label_key(classes[0]):
            message = _("positive must be one of {classes}, not '{given}'.")
            raise InputError(message.format(classes=listed(classes), given=positive))
        codes, classes = 1 - codes, classes[::-1]
    written = [tidy(cell) for cell in cells.iloc[np.unique(codes, return_index=True)[1]]]
    if not target.labels and written != [str(value) for value in classes]:
        classes = written  # such as 01 or 1.0, which predictions must spell in the same way
    return np.eye(count)[codes] if task == "multiclass" else codes[:, None].astype(float), classes


def _suited_tasks(distinct: Array, rows: int, is_text: bool) -> list[str]:
    """The tasks that a target with these sorted values allows, likeliest first."""
    count, whole = len(distinct), bool((distinct % 1 == 0).all())
    numbered = whole and count <= MAX_CLASSES and distinct[-1] - distinct[0] < count
    scattered = not whole or count > MOST_LIKELY_CLASSES or count > max(3, rows / 2)
    if count == 2 and (is_text or rows > 3 or distinct.tolist() == [0, 1]):
        return ["binary", "multiclass"]
    if is_text:
        return ["multiclass"]
    if count == rows > 3 or (
        scattered and not (numbered and (count <= MOST_LIKELY_CLASSES or distinct[0] <= 1))
    ):
        return ["regression"]
    return ["multiclass", "regression"] + ["binary"] * (count == 2)
