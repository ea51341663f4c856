"""Which of a table's first rows is its header."""

import re
from statistics import mode

from ..errors import InputError
from ..language import _
from .cells import is_gap, is_number, key

Rows = list[list[str]]
HEAD_ROWS = 100
MISTYPED_NUMBER = re.compile(r"\d+[A-Za-z]?\d*")
COMMENT = re.compile(r"#[ #]")


def find_header(rows: Rows, wanted: list[str], expected: bool) -> tuple[int | None, int]:
    """The header's place (None if there is none), and where the data start.

    It is likeliest to hold the `wanted` names. If none is `expected`, it takes more to be one.
    """
    rows = [[] if _is_comment(rows, i, wanted) else row for i, row in enumerate(rows)]
    filled = [i for i, row in enumerate(rows) if sum(map(bool, row)) > 1]
    filled = filled or [i for i, row in enumerate(rows) if any(row)]
    if not filled:
        raise InputError(_("No table was found: it is empty."))
    reach = {i: max(j for j, cell in enumerate(rows[i]) if cell) + 1 for i in filled}
    width = mode(reach[i] for i in reversed(filled))
    # Titles and export details are narrower than the table, or set off by an empty row.
    ranked = sorted(filled, key=lambda i: (reach[i] < width, i == filled[0] and _set_off(rows, i)))

    first = ranked[0]
    named = (i for i in ranked if mentions(rows[i], wanted) and (i <= first or _heads(rows, i)))
    if (header := next(named, None)) is None:
        if _heads(rows, first) if expected else _words_over_numbers(rows, first):
            header = first
        elif expected and reach.get(first - 1) == width - 1 and _heads(rows, first - 1, width):
            header = first - 1  # R writes no heading above its row names
        else:
            return None, min(i for i in filled if i == first or any(map(is_number, rows[i])))
    below = header + 1
    if (
        below in filled
        and _words_over_numbers(rows, below) > 1
        and not any(map(is_number, rows[below]))
    ):
        message = _("Row {row} looks like a second header: give each column one name, in one row.")
        raise InputError(message.format(row=below + 1))
    return header, below


def mentions(row: list[str], wanted: list[str]) -> bool:
    """Whether most of the wanted names are among the cells."""
    cells = {key(cell).strip("'").removeprefix("# ") for cell in row}
    return 2 * sum(key(name).removeprefix("# ") in cells for name in wanted) > len(wanted)


def _is_comment(rows: Rows, i: int, wanted: list[str]) -> bool:
    """Whether a row starts with "# ", and is not a header that was written as a comment."""
    if not rows[i] or not COMMENT.match(rows[i][0] + " " * (not any(rows[i][1:]))):
        return False
    following = rows[i + 1] if i + 1 < len(rows) else []
    as_wide = len(rows[i]) == len(following) and all(rows[i]) and following[0][:1] != "#"
    return not as_wide and not mentions(rows[i], wanted)


def _set_off(rows: Rows, i: int) -> bool:
    """Whether an empty row follows row i, and then another row that could be the header."""
    later = [k for k in range(i + 1, len(rows)) if any(rows[k])]
    return bool(later) and later[0] > i + 1 and not any(map(is_number, rows[later[0]]))


def _heads(rows: Rows, i: int, width: int = 0) -> bool:
    """Whether row i is unlike the rows below it, in the way that a header is."""
    row = [""] * (width - len(rows[i])) + rows[i]
    rows = [row, *rows[i + 1 :]]
    if _words_over_numbers(rows, 0):
        return True
    if any(
        cell and not is_number(cell) and cell in _below(rows, 0, j) for j, cell in enumerate(row)
    ):
        return False  # a label that comes again
    numbers = [cell for cell in row if is_number(cell)]
    if not numbers:
        return True
    start = int(numbers[0]) if numbers[0].isdigit() else -1
    counting = numbers == [str(start + k) for k in range(len(numbers))]
    # Years as names, or the 0, 1, 2, ... that pandas gives to unnamed columns.
    return counting and (
        (start == 0 and len(numbers) > 2) or (1900 < start < 2100 and len(numbers) > 1)
    )


def _words_over_numbers(rows: Rows, i: int) -> int:
    count = 0
    for j, cell in enumerate(rows[i]):
        if not (is_gap(cell) or is_number(cell) or MISTYPED_NUMBER.fullmatch(cell)):
            below = _below(rows, i, j)
            count += 2 * sum(map(is_number, below)) > len(below)
    return count


def _below(rows: Rows, i: int, j: int) -> list[str]:
    return [row[j] for row in rows[i + 1 : i + 21] if j < len(row) and not is_gap(row[j])]
