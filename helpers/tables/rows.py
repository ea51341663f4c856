"""Which rows under the header are data."""

import re

import numpy as np
import pandas as pd

from ..arrays import Array
from ..errors import InputError
from ..language import _
from .cells import is_gap, is_number, key, tidy
from .numbers import numeric_share, rough_numbers
from .table import Table
from .totals import MOST_ROWS_SEARCHED, NAMED_ROW, ODD_ROW, find_summaries
from .wording import listed

MOST_NOTES = 20
MOST_COLUMNS_COMPARED = 30
SAYS_SUMMARY = re.compile(
    r"(?i)\b((sub)?totals?|sum|mean|average|avg)\b|(^|[합소총]) ?계$|평균|전체"
)


def written_rows(table: Table) -> tuple[Array, list[str]]:
    """A mask of the rows that are not empty, a note or the header again; and a line for those."""
    cells, lines = table.cells, []
    filled = cells.notna().to_numpy().any(axis=1)
    for found, line in [
        (_footnotes(cells, filled), _("Rows left out as notes: {rows}")),
        (_headers(table), _("Rows left out because they repeat the header: {rows}")),
    ]:
        if found:
            filled[found] = False
            lines.append(line.format(rows=listed(cells.index[sorted(found)], 8)))
    return filled, lines


def data_rows(table: Table) -> tuple[Array, list[str]]:
    """As `written_rows`, and also without the rows whose numbers sum up other rows."""
    in_use, lines = written_rows(table)
    cells = table.cells if in_use.all() else table.cells[in_use]
    numbers, odd, named = [], np.zeros(len(cells), bool), np.zeros(len(cells), bool)
    for j in range(min(cells.shape[1], MOST_COLUMNS_COMPARED)):
        if numeric_share(cells[j]) >= 0.5:
            numbers.append(rough_numbers(cells[j], table.decimals[j]))
            odd |= _rare(np.isnan(numbers[-1]).astype(int))
        else:
            labels = pd.factorize(cells[j], use_na_sentinel=False)[0]
            repeats = 3 * labels.max(initial=0) < len(labels)
            odd |= _rare(labels if repeats else cells[j].isna().to_numpy(int))
        if cells[j].dtype.kind == "O" and len(cells) <= MOST_ROWS_SEARCHED:
            once = cells[j].drop_duplicates(keep=False)  # "Average" may also be a rating
            named |= cells[j].isin([t for t in once if SAYS_SUMMARY.search(str(t))]).to_numpy()
    if not numbers:
        return in_use, lines
    summaries = find_summaries(
        np.column_stack(numbers), np.select([named, odd], [NAMED_ROW, ODD_ROW], 1)
    )
    for certain, line in [
        (True, _("Rows left out because they sum up other rows: {rows}")),
        (False, _("Rows that may sum up other rows, but were kept (delete them if so): {rows}")),
    ]:
        if own := [summary for summary in summaries if summary.certain == certain]:
            each = (_describe(cells.iloc[summary.row], summary.statistic) for summary in own)
            lines.append(line.format(rows=listed(each, 12)))
    in_use[np.flatnonzero(in_use)[[s.row for s in summaries if s.certain]]] = False
    return in_use, lines


def _describe(row: pd.Series, statistic: str) -> str:
    words = [f" '{tidy(cell)[:20]}'" for cell in row if not is_gap(cell) and not is_number(cell)]
    return f"{row.name}{''.join(words[:1])} ({_(statistic)})"


def _rare(kinds: Array) -> Array:
    """Which cells are of a kind that hardly any other cell of their column is."""
    return np.bincount(kinds)[kinds] <= min(3, len(kinds) / 4)


def _footnotes(cells: pd.DataFrame, filled: Array) -> list[int]:
    """The last rows, for as long as each holds a remark and nothing else."""
    found = []
    for at in np.flatnonzero(filled)[::-1][: MOST_NOTES if cells.shape[1] > 1 else 0]:
        row = cells.iloc[at].dropna()
        text, column = row.iloc[0], cells[row.index[0]]
        if len(row) > 1 or not isinstance(text, str) or is_number(text) or is_gap(text):
            break
        remark = " " in text.strip() or not text[0].isalnum() or numeric_share(column) >= 0.5
        if not remark or (column == text).sum() > 1:
            break
        found.append(int(at))
    return found


def _headers(table: Table) -> list[int]:
    """Where the header comes again, as it does when files are joined."""
    named = [j for j, name in enumerate(table.names) if name]
    if len(named) < 2 or all(is_number(table.names[j]) for j in named):
        return []
    header, found = [key(table.names[j]) for j in named], []
    last = table.cells[named[-1]]
    texts = [] if last.dtype.kind in "iufb" else last.dropna().unique()
    headings = [text for text in texts if str(text).strip().casefold() in header]
    for at in np.flatnonzero(last.isin(headings)):
        row = [key(cell) for cell in table.cells.iloc[at, named]]
        if row == header:
            found.append(int(at))
        elif sorted(row) == sorted(header):
            message = _("Row {row} repeats the header in another order: line the columns up.")
            raise InputError(message.format(row=table.cells.index[at]))
    return found
