"""Checking that the rows of a text file fit its header, before pandas reads them."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from ..errors import InputError
from ..language import _
from .cells import MISSING, is_number
from .header import COMMENT, Rows

Lines = Callable[[], Iterable[str]]
SPLIT_NUMBER = re.compile(r"(?:^|,)[-$£€₩]?([1-9]\d{0,2},\d{3})(?:\.\d+)?(?:,|$)")


def records(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    """Each row's cells. A space stands for any run of spaces and tabs."""
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def line_up(names: list[str], body: Rows, separator: str, lines: list[str]) -> list[str]:
    """The header, shifted if it is one cell longer or shorter than every row for a known reason."""
    lengths, leading = set(map(len, body)), [row[0] for row in body]
    if names[0] == "#" and lengths == {len(names) - 1}:
        return names[1:]  # NumPy writes its header as a comment
    # With commas, an unquoted 1,200 or 1,5 in every row would also add a cell.
    split_number = separator == "," and not "".join(lines[:1]).startswith('"')
    one_more = lengths == {len(names) + 1} and any(row[-1] for row in body)
    if one_more and len(set(leading)) == len(leading) and not split_number:
        return ["", *names]  # R writes no heading above its row names
    return names


def check_records(
    lines: Lines, separator: str, first: int, names: list[str], head: Rows
) -> tuple[list[int], int]:
    """The places of the comment lines, and the longest row's length. A broken row is refused."""
    width = len(names) or max(map(len, head), default=1)
    named = max((j + 1 for j, name in enumerate(names) if name), default=width)
    hashes_are_data = 2 * sum(row[0].startswith("#") for row in head) > len(head)
    numbered = 2 * sum(is_number(row[0]) for row in head) > len(head)
    comments, lengths, at = [], {width}, first - 1
    try:
        # An empty line is added, which only a quote that is still open would take in.
        for at, row in islice(enumerate(records(chain(lines(), "\n"), separator)), first, None):
            if not row:
                continue
            hashed = row[0].startswith("#") and row[0] not in MISSING and not hashes_are_data
            if hashed and (numbered or COMMENT.match(row[0]) or not any(row[1:])):
                comments.append(at)
                continue
            if "\n" in "".join(row) and any(_holds_rows(cell, separator, width) for cell in row):
                raise csv.Error
            if len(row) > width and any(row[named:]):
                message = _(
                    "Row {row} has {count} cells, but the table has {width} columns: "
                    "a cell that contains {separator!r} must be in quotes."
                )
                raise InputError(
                    message.format(row=at + 1, count=len(row), width=width, separator=separator)
                )
            lengths.add(len(row))
        if row:
            raise csv.Error
    except csv.Error as error:
        row_number = at + 1 + bool(error.args)  # the reader fails before it hands over the row
        message = _("A quote in row {row} is not closed, so its cell takes in the rows below.")
        raise InputError(message.format(row=row_number)) from None
    if separator == "," and len(lengths) > 1:
        _refuse_split_numbers(lines, first, set(comments))
    return comments, max(lengths)


def _holds_rows(cell: str, separator: str, width: int) -> bool:
    """Whether a cell has a whole row's separators for each line break, as prose seldom does."""
    breaks = cell.count("\n")
    tight = cell.count(separator) - cell.count(separator + " ")  # prose has a space after a comma
    ends_in_number = re.search(rf"{re.escape(separator)} ?[-\d.]+\n", cell)
    count = cell.count(separator) if ends_in_number else tight
    return breaks > 0 and width > 1 and count >= max(1, breaks - 1) * (width - 1)


def _refuse_split_numbers(lines: Lines, first: int, comments: set[int]) -> None:
    """Where rows differ in length, an unquoted 1,200 can push a number into the next column."""
    suspects: dict[int, list[tuple[int, str]]] = {}  # by the row's length
    numeric, lengths = set(), []
    for at, row in islice(enumerate(records(lines(), ",")), first, None):
        if at in comments or sum(map(bool, row)) < 2:
            continue
        lengths.append(len(row))
        ends_in_number = is_number(row[-1]) or not row[-1]
        found = SPLIT_NUMBER.search(",".join(cell.replace(",", " ") for cell in row))
        if found and ends_in_number:
            suspects.setdefault(len(row), []).append((at, found[1]))
        elif ends_in_number:
            numeric.add(len(row))
    for length, rows in suspects.items():
        if length > min(lengths) and length not in numeric and 2 * len(rows) < len(lengths):
            message = _(
                "Row {row} is longer than other rows, so '{number}' may be one number. If it is, "
                "remove its comma; if not, give every row as many commas as the header."
            )
            raise InputError(message.format(row=rows[0][0] + 1, number=rows[0][1]))
