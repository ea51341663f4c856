"""Getting the cells out of a text file or a workbook."""

import csv
import io
import re
import warnings
import zipfile
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

import chardet
import numpy as np
import pandas as pd
from python_calamine import CalamineError, SheetVisibleEnum

from ..errors import InputError
from .cells import MISSING, decimal_marks, is_number, tidy
from .header import Rows, find_header, mentions
from .paths import find_file
from .table import Table, from_frame

MAX_BYTES = 1_000_000_000  # of a text file, or of a workbook once unpacked
MAX_COLUMNS = 5_000
MAX_CELLS = 200_000_000
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp949", "cp1252"]
SEPARATORS = "\t;|, "  # rarest first: commas and spaces also turn up inside cells
HEAD_ROWS, HEAD_BYTES = 100, 2**20


@dataclass(frozen=True)
class Options:
    """What the caller has settled about a file."""

    decimal: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    as_text: bool = False  # keep every cell as it is written


def read_table(source: Any, target: list[str], options: Options) -> Table:
    """Read a text table, a workbook or a DataFrame. The target's name helps to find the header."""
    if isinstance(source, pd.DataFrame):
        return from_frame(source, options.decimal)
    path = find_file(source)
    return replace(_read_file(path, target, options), name=path.name, path=path)


def _read_file(path: Path, target: list[str], options: Options) -> Table:
    decimal, encoding, sheet = options.decimal, options.encoding, options.sheet
    _refuse_above(MAX_BYTES, path.stat().st_size, "bytes")
    try:
        if path.suffix.lower() in (".xlsx", ".xlsm"):
            return _read_workbook(path, target, decimal, sheet)
        if path.suffix.lower() in (".xls", ".ods", ".numbers", ".zip", ".gz", ".pdf"):
            raise InputError(f"{path.suffix} files cannot be read: save the table as CSV or xlsx.")
        return _read_text(path, target, encoding or _encoding_of(path), decimal, options.as_text)
    except (UnicodeError, LookupError) as error:
        raise InputError(f"{path.name} cannot be decoded ({error}): pass its encoding=.") from None
    except (csv.Error, pd.errors.ParserError, zipfile.BadZipFile, CalamineError) as error:
        raise InputError(f"{path.name} is not a well-formed table: {str(error).strip()}") from None


def _refuse_above(limit: int, count: int, what: str) -> None:
    if count > limit:
        raise InputError(f"The file has {count:,} {what}, and the limit is {limit:,}.")


def _encoding_of(path: Path) -> str:
    with path.open("rb") as file:
        blocks = iter(lambda: file.read(2**16) + file.readline(), b"")
        sample = next((block for block in blocks if not block.isascii()), b"")
    return chardet.detect(sample, include_encodings=ENCODINGS)["encoding"] or "utf-8"


def _count_lines(path: Path) -> int:
    with path.open("rb") as file:
        blocks = iter(lambda: file.read(2**18), b"")
        return sum(int(np.count_nonzero(np.frombuffer(b, np.uint8) == 10)) for b in blocks)


def _read_text(
    path: Path, target: list[str], encoding: str, decimal: str | None, as_text: bool
) -> Table:
    with path.open(encoding=encoding) as file:
        head = file.read(HEAD_BYTES).removeprefix("\ufeff")
        head += file.readline()
    separator, rows = _split(head, target)
    header, first = find_header(rows, target)
    body = rows[first:]
    quoted = "".join(head.split("\n")[first : first + 1]).startswith('"')
    names = [] if header is None else _line_up(rows[header], body, first, separator, quoted)
    width = max(map(len, [names, *body]))
    _refuse_above(MAX_COLUMNS, width, "columns")
    _refuse_above(MAX_CELLS, width * _count_lines(path), "cells")

    decimal = decimal or _decimal_mark(body, separator)
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        cells = pd.read_csv(
            path,
            sep=separator,
            encoding=encoding,
            names=range(width),
            skiprows=first,
            skip_blank_lines=False,
            skipinitialspace=True,
            keep_default_na=False,
            na_values=[""] if as_text else MISSING,
            dtype=object if as_text else None,
            decimal=decimal or "\x01",  # with no known mark, fractions stay text for a closer look
        )
    notes = [] if encoding.lower().startswith("utf") else [f"The text was decoded as {encoding}."]
    return _table(cells, names, header, first, decimal, notes)


def _decimal_mark(body: Rows, separator: str) -> str | None:
    """The mark that the first rows prove, or that the separator implies; None if in doubt."""
    cells = {cell for row in body for cell in row[:50]}
    marks = decimal_marks(cells)
    if separator == ",":  # here "1,3" may as well be two answers to a survey
        return None if "," in marks or (not marks and "€" in "".join(cells)) else "."
    if not marks and separator in "| ":
        return "."
    return marks.pop() if len(marks) == 1 else None


def _line_up(names: list[str], body: Rows, first: int, separator: str, quoted: bool) -> list[str]:
    """A name for each column of `body`, or an error if the rows do not fit the header."""
    body_rows = [row for row in body if row]
    lengths, leading = set(map(len, body_rows)), [row[0] for row in body_rows]
    if names[0] == "#" and lengths == {len(names) - 1}:
        return names[1:]  # NumPy writes its header as a comment
    # With commas, an unquoted 1,200 or 1,5 in every row would also add a cell.
    split_number = separator == "," and not quoted
    if (
        lengths == {len(names) + 1}
        and any(row[-1] for row in body_rows)
        and len(set(leading)) == len(leading)
        and not split_number
    ):
        return ["", *names]  # R writes no heading above its row names
    named = max(j + 1 for j, name in enumerate(names) if name)
    for number, row in enumerate(body, first + 1):
        if len(row) > len(names) and any(row[named:]):
            raise InputError(
                f"Row {number} has {len(row)} cells, but the header has {len(names)}: "
                f"a cell that contains {separator!r} must be in quotes."
            )
    return names


def _split(head: str, target: list[str]) -> tuple[str, Rows]:
    """The separator, and the first rows as it divides them."""
    declared = re.match(r'"?sep=(.)', head, re.IGNORECASE)
    options = {}
    for separator in declared[1] if declared else SEPARATORS:
        reader = csv.reader(io.StringIO(head), delimiter=separator, skipinitialspace=True)
        try:
            rows = list(islice(reader, HEAD_ROWS))
        except csv.Error:  # with the wrong separator, a wide row is one overlong cell
            continue
        options[separator] = [[], *rows[1:]] if declared else rows

    def merit(separator: str) -> tuple[bool, bool, bool]:
        rows = [row for row in options[separator] if any(row)]
        divides = 2 * sum(len(row) > 1 for row in rows) > len(rows)
        names_target = any(len(row) > 1 and mentions(row, target) for row in rows)
        return divides and names_target, divides and separator != " ", divides or names_target

    if not options:
        raise csv.Error("a quote is never closed, or a cell is far too long.")
    best = max(options, key=merit)
    for number, row in enumerate(options[best], 1):
        if best != " " and any(re.search(rf"{re.escape(best)}[\d.]+\n", cell) for cell in row):
            raise csv.Error(f"a quote in row {number} is not closed, and takes in the next row.")
    return best, [[tidy(cell) for cell in row] for row in options[best]]


def _read_workbook(path: Path, target: list[str], decimal: str | None, sheet: str | None) -> Table:
    with zipfile.ZipFile(path) as archive:
        _refuse_above(
            MAX_BYTES, sum(part.file_size for part in archive.infolist()), "bytes unpacked"
        )
        for part in archive.namelist():
            # A stray cell far away makes the reader lay out everything in between.
            with archive.open(part) as file:
                corner = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', file.read(4096))
            if corner:
                columns = sum((c - 64) * 26**k for k, c in enumerate(reversed(corner[1])))
                _refuse_above(MAX_CELLS // 4, columns * int(corner[2]), "cells in a sheet's range")
    with pd.ExcelFile(path, engine="calamine") as book:
        titles = [str(title) for title in book.sheet_names]
        if sheet is not None and sheet not in titles:
            raise InputError(f"There is no sheet '{sheet}'. The sheets are: {', '.join(titles)}.")
        shown = [s.name for s in book.book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = []
        for title in shown if sheet is None else [sheet]:
            cells = pd.read_excel(
                book, title, header=None, dtype=object, keep_default_na=False, na_values=MISSING
            )
            rows = [[tidy(cell) for cell in row] for row in cells.head(HEAD_ROWS).to_numpy()]
            named = not target or any(mentions(row, target) for row in rows)
            merit = named, any(is_number(cell) for row in rows for cell in row)
            sheets.append((merit, title, cells, rows))
            if all(merit):
                break
    _, title, cells, rows = max(sheets, key=lambda found: found[0])
    _refuse_above(MAX_COLUMNS, cells.shape[1], "columns")
    header, first = find_header(rows, target)
    notes = (
        [f"Sheet '{title}' was read, of {len(titles)}; sheet= chooses another."]
        if len(titles) > 1
        else []
    )
    names = [] if header is None else rows[header]
    return _table(cells.iloc[first:].infer_objects(), names, header, first, decimal, notes)


def _table(
    cells: pd.DataFrame,
    names: list[str],
    header: int | None,
    first: int,
    decimal: str | None,
    notes: list[str],
) -> Table:
    cells.index = pd.RangeIndex(first + 1, first + 1 + len(cells))
    names = [re.sub(r"^'(.*)'$|^Unnamed: \d+$", r"\1", name) for name in names]
    while (last := cells.shape[1] - 1) > 0 and not any(names[last:]) and cells[last].isna().all():
        del cells[last]  # so that position -1 is the last real column
    names = names[: cells.shape[1]]
    if header is None:
        names = [f"column {j}" for j in range(cells.shape[1])]
        notes = [*notes, "There is no header, so the columns are numbered from 0."]
    elif header == 0 and any(map(is_number, names)):
        notes = [*notes, "Row 1 was read as the header."]
    elif header > 0:
        notes = [*notes, f"The header is in row {header + 1}; the rows above it were skipped."]
    return Table(
        cells,
        names + [""] * (cells.shape[1] - len(names)),
        "",
        None,
        header is not None,
        decimal,
        notes,
    )
