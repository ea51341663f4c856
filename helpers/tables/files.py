"""Finding the table in a file: its separator, its header and its rows."""

import csv
import difflib
import io
import re
import warnings
import zipfile
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import mode

import charset_normalizer
import pandas as pd
from python_calamine import CalamineError

from .cells import MISSING, TableError, decimal_marks, key, tidy

MAX_BYTES = 1_000_000_000  # of a text file, or of a workbook once unpacked
MAX_COLUMNS = 5_000
MAX_CELLS = 200_000_000
ENCODINGS = ["utf_8", "utf_16", "cp949", "cp1252"]
SEPARATORS = "\t;|, "  # rarest first: commas and spaces also turn up inside cells
HEAD_ROWS, HEAD_BYTES = 100, 2**20
Rows = list[list[str]]


@dataclass(frozen=True)
class Table:
    """The cells under the header, by column position, indexed by the file's row numbers."""

    cells: pd.DataFrame
    names: list[str]  # "" where a column has no name
    decimal: str | None  # None if the file does not show it
    notes: list[str]


def read_table(
    path: Path, target: str | int, encoding: str | None, decimal: str | None, sheet: str | None
) -> Table:
    """Read a text table or a workbook. The target's name helps to find the header."""
    if not path.is_file():
        near = [p.name for p in path.parent.iterdir()] if path.parent.is_dir() else []
        raise FileNotFoundError(f"There is no file at {path.resolve()}.{nearest(path.name, near)}")
    _refuse_above(MAX_BYTES, path.stat().st_size, "bytes")
    try:
        if path.suffix.lower() in (".xlsx", ".xlsm"):
            return _read_workbook(path, target, decimal, sheet)
        if path.suffix.lower() in (".xls", ".ods", ".numbers", ".zip", ".gz", ".pdf"):
            raise TableError(f"{path.suffix} files cannot be read: save the table as CSV or xlsx.")
        return _read_text(path, target, encoding or _encoding_of(path), decimal)
    except (UnicodeError, LookupError) as error:
        raise TableError(f"{path.name} cannot be decoded ({error}): pass its encoding=.") from None
    except (csv.Error, pd.errors.ParserError, zipfile.BadZipFile, CalamineError) as error:
        raise TableError(f"{path.name} is not a well-formed table: {str(error).strip()}") from None


def nearest(wanted: str, names: list[str]) -> str:
    """A sentence that offers the most similar name, if there is one."""
    by_key = {key(name): name for name in names}
    close = difflib.get_close_matches(key(wanted), by_key, n=1, cutoff=0.5)
    return f" Did you mean '{by_key[close[0]]}'?" if close else ""


def _refuse_above(limit: int, count: int, what: str) -> None:
    if count > limit:
        raise TableError(f"The file has {count:,} {what}, and the limit is {limit:,}.")


def _encoding_of(path: Path) -> str:
    with path.open("rb") as file:
        blocks = iter(lambda: file.read(2**16) + file.readline(), b"")
        sample = next((block for block in blocks if not block.isascii()), b"")
    sample += b"\0" * (len(sample) % 2)  # completes a UTF-16 line end
    matches = charset_normalizer.from_bytes(sample, cp_isolation=ENCODINGS, threshold=1)
    if not matches:
        raise UnicodeError("it is not UTF-8, UTF-16, cp949 or cp1252")
    # The ranking is by how much the text looks like prose, which a table of prices does not.
    return min(matches, key=lambda match: match.encoding != "utf_8").encoding


def _read_text(path: Path, target: str | int, encoding: str, decimal: str | None) -> Table:
    with path.open(encoding=encoding) as file:
        head = file.read(HEAD_BYTES).removeprefix("\ufeff")
        head += file.readline()
    separator, rows = _split(head, target)
    header, first = _find_header(rows, target)
    names, body = ([] if header is None else rows[header]), rows[first:]
    if names and all(len(row) == len(names) + 1 for row in body if row):
        lines = head.split("\n")[first:]
        if lines[0].startswith('"') or [row[0] for row in body[:2] if row] == ["1", "2"]:
            names = ["", *names]  # R writes no heading above its row names
    named = max((j + 1 for j, name in enumerate(names) if name), default=0)
    for number, row in enumerate(body, first + 1):
        if names and len(row) > len(names) and any(row[named:]):
            raise TableError(
                f"Row {number} has {len(row)} cells, but the header has {len(names)}: "
                f"a cell that contains {separator!r} must be in quotes."
            )
    width = max(map(len, [names, *body]))
    _refuse_above(MAX_COLUMNS, width, "columns")

    marks = decimal_marks({cell for row in body for cell in row[:50]})
    if decimal is None and len(marks) == 1:
        decimal = marks.pop()
    elif decimal is None and separator in ",| ":
        decimal = "."
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        cells = pd.read_csv(
            path,
            sep=separator,
            encoding=encoding,
            names=range(width),
            skiprows=first,
            nrows=MAX_CELLS // width + 1,
            skip_blank_lines=False,
            skipinitialspace=True,
            keep_default_na=False,
            na_values=MISSING,
            decimal=decimal or "\x01",  # with no known mark, fractions stay text for a closer look
        )
    _refuse_above(MAX_CELLS, cells.size, "cells or more")
    notes = [] if encoding in ("utf_8", "utf_16") else [f"The text was decoded as {encoding}."]
    return _table(cells, names, header, first, decimal, notes)


def _split(head: str, target: str | int) -> tuple[str, Rows]:
    """The separator, and the first rows as it divides them."""
    declared = re.match(r'"?sep=(.)', head, re.IGNORECASE)
    options = {}
    for separator in declared[1] if declared else SEPARATORS:
        reader = csv.reader(io.StringIO(head), delimiter=separator, skipinitialspace=True)
        try:
            rows = [[tidy(cell) for cell in row] for row in islice(reader, HEAD_ROWS)]
        except csv.Error:  # with the wrong separator, a wide row is one overlong cell
            continue
        options[separator] = [[], *rows[1:]] if declared else rows

    def merit(separator: str) -> tuple[bool, bool, bool]:
        rows = [row for row in options[separator] if any(row)]
        divides = 2 * sum(len(row) > 1 for row in rows) > len(rows)
        names_target = any(len(row) > 1 and _mentions(row, target) for row in rows)
        return divides and separator != " ", names_target, divides

    if not options:
        raise csv.Error("a quote is never closed, or a cell is far too long.")
    best = max(options, key=merit)
    return best, options[best]


def _read_workbook(path: Path, target: str | int, decimal: str | None, sheet: str | None) -> Table:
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
            raise TableError(f"There is no sheet '{sheet}'. The sheets are: {', '.join(titles)}.")
        fallback = None
        for title in titles if sheet is None else [sheet]:
            cells = pd.read_excel(
                book, title, header=None, dtype=object, keep_default_na=False, na_values=MISSING
            )
            rows = [[tidy(cell) for cell in row] for row in cells.head(HEAD_ROWS).to_numpy()]
            if cells.shape[1] > 1:
                fallback = fallback or (title, cells, rows)
                if isinstance(target, int) or any(_mentions(row, target) for row in rows):
                    break
        else:
            title, cells, rows = fallback or (title, cells, rows)
    _refuse_above(MAX_COLUMNS, cells.shape[1], "columns")
    header, first = _find_header(rows, target)
    notes = [f"Sheet '{title}' was read, of {len(titles)}."] if len(titles) > 1 else []
    names = [] if header is None else rows[header]
    return _table(cells.iloc[first:].infer_objects(), names, header, first, decimal, notes)


def _find_header(rows: Rows, target: str | int) -> tuple[int | None, int]:
    """Where the header is (None if there is none), and where the data start."""
    filled = [sum(map(bool, row)) for row in rows]
    if max(filled, default=0) < 2:
        raise TableError("No table was found: it needs a target column and at least one more.")
    usual = mode(count for count in reversed(filled) if count > 1)
    numeric = [sum(bool(re.match(r"[-+$€£₩.]?\d", cell)) for cell in row) for row in rows]
    words = [
        sum(cell not in MISSING for cell in row) - n for row, n in zip(rows, numeric, strict=True)
    ]
    top = next(
        (i for i in range(len(rows)) if filled[i] >= usual and numeric[i] > words[i] // 9), None
    )
    # Details above a narrow table can look like data, so a wordier row further down still counts.
    reach = len(rows) if top is None else top + 1
    candidates = [i for i in range(len(rows)) if filled[i] > 1 and (i < reach or not numeric[i])]

    named = [i for i in candidates if _mentions(rows[i], target)]
    wordy = [
        i for i in candidates if i < reach and words[i] > numeric[i] and filled[i] >= usual - 1
    ]
    header = max(named or wordy, key=lambda i: words[i], default=None)
    if not named and header is not None and header == top and words[top] <= mode(words[top:]):
        header = None  # as wordy as the rows below it
    start = next(i for i in range(len(rows)) if filled[i] > 1)
    numbered = [cell for cell in rows[start] if cell] == [str(j) for j in range(filled[start])]
    if header is None and numbered and any("." in cell for row in rows for cell in row):
        header = start  # pandas heads unnamed columns 0, 1, 2, ...
    return header, start if header is None else header + 1


def _mentions(row: list[str], target: str | int) -> bool:
    return isinstance(target, str) and key(target) in map(key, row)


def _table(
    cells: pd.DataFrame,
    names: list[str],
    header: int | None,
    first: int,
    decimal: str | None,
    notes: list[str],
) -> Table:
    cells.index = pd.RangeIndex(first + 1, first + 1 + len(cells))
    if header is None:
        names = [f"column {j}" for j in range(cells.shape[1])]
        notes = [*notes, "There is no header, so the columns are numbered from 0."]
    elif header > 0:
        notes = [*notes, f"The header is in row {header + 1}; the rows above it were skipped."]
    return Table(cells, names + [""] * (cells.shape[1] - len(names)), decimal, notes)
