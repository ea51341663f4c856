"""Which rows under the header are data, and which are totals or footnotes."""

import re

import numpy as np
import pandas as pd

from ..arrays import Array
from .cells import is_number, key
from .files import Table

SUMMARY = re.compile(
    r"(\w+ )?(totals?|sum|mean|average|avg|median|min|max|stdev|summe|gesamt|ergebnis|mittelwert"
    r"|durchschnitt|moyenne)|총? ?합? ?계|\w* ?평 ?균|총점|요약|최[고저대소]\w?|표준편차"
)
MOST_FOOT_ROWS = 10


def note_rows(cells: pd.DataFrame) -> list[int]:
    """The numbers of the rows at the foot that hold only a remark."""
    foot = cells.dropna(how="all").tail(MOST_FOOT_ROWS)
    lone = foot[foot.notna().sum(axis=1) == 1] if cells.shape[1] > 1 else foot[:0]
    return [n for n, cell in lone[0].items() if " " in str(cell)]


def data_rows(table: Table) -> tuple[Array, list[str]]:
    """A mask of the rows that hold data, and a note for each other row that is not empty."""
    cells = table.cells
    in_use, notes = np.zeros(len(cells), bool), []
    for j in cells:
        if not in_use.all():  # usually the first column settles it
            in_use |= cells[j].notna().to_numpy()
    filled = np.flatnonzero(in_use)
    for edge in filled[::-1][:MOST_FOOT_ROWS], filled[:1]:
        for at in edge:
            reason = in_use[at] and _why_not_data(cells, at, in_use)
            if not reason:
                break
            in_use[at] = False
            notes.append(f"Row {cells.index[at]} was left out: {reason}.")
    return in_use, notes


def _why_not_data(cells: pd.DataFrame, at: int, in_use: Array) -> str | None:
    row = cells.iloc[at].dropna()
    label = row.iloc[0]
    numeric = [j for j in row.index if cells[j].dtype.kind in "iuf"]
    if isinstance(label, str) and not is_number(label):
        if len(row) == 1 and " " in label.strip():
            return "it is a note"
        # "Average" is a label like any other if more rows have it.
        word = key(label).rstrip(":")
        alone = SUMMARY.fullmatch(word) and (cells[row.index[0]] == label).sum() == 1
        # Max and Min are people's names too, so their numbers must bear them out.
        if alone and all(_could_be(word, row[j], cells[j].to_numpy()[in_use]) for j in numeric):
            return f"it is a summary ('{label.strip()}')"
    numeric = [j for j in numeric if row[j] != 0]
    totals = (np.isclose(2 * row[j], np.nansum(cells[j].to_numpy()[in_use])) for j in numeric)
    if len(numeric) > 1 and in_use.sum() > 4 and all(totals):
        return "it is the total of the others"
    return None


def _could_be(word: str, value: float, column: Array) -> bool:
    """False if `word` claims an extreme that `value` is not. Other summaries may lie beyond it."""
    extreme = word.split()[-1]
    if extreme not in ("min", "max"):
        return True
    beyond = column < value if extreme == "min" else column > value
    return bool((column == value).sum() > 1 and beyond.sum() <= 2)
