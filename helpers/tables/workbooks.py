"""Getting the cells out of an Excel workbook."""

import re
import zipfile
from dataclasses import replace
from pathlib import Path

import pandas as pd
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ..errors import InputError
from ..language import _
from .cells import is_number, tidy
from .header import HEAD_ROWS, Rows, find_header, mentions
from .table import MAX_BYTES, MAX_COLUMNS, Options, Table, from_file
from .wording import listed, refuse_above

MAX_SHEET_CELLS = 50_000_000
FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>]*><[vif]')
# A formula with no result. One whose result is empty text is marked t="str".
UNCALCULATED = re.compile(rb'<c r="([A-Z]+)(\d+)"(?: s="\d+")?><f[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def read_workbook(path: Path, options: Options) -> Table:
    formulas = _inspect(path)
    with CalamineWorkbook.from_path(path) as book:
        sheet, head = _choose_sheet(book, options)
        sheet_count = len(book.sheet_names)
    refuse_above(MAX_COLUMNS, max(map(len, head), default=0), _("columns"))
    header, first = find_header(head, options.wanted, options.expect_header)
    rows = sheet.to_python(skip_empty_area=False)
    for row, column in formulas:
        in_table = first <= row < len(rows) and any(map(is_number, rows[row]))
        if in_table and rows[row][column : column + 1] in ([], [""]):
            message = _(
                "Row {row} has a formula that was never calculated: "
                "open {name} in a spreadsheet program, and save it again."
            )
            raise InputError(message.format(row=row + 1, name=path.name))
    for (top, left), (bottom, _right) in sheet.merged_cell_ranges or []:
        if top >= first and left < len(rows[0]):
            for line in rows[top + 1 : bottom + 1]:
                line[left] = rows[top][left]

    filled = [[None if cell == "" else cell for cell in line] for line in rows[first:]]
    cells = pd.DataFrame(filled, range(first + 1, len(rows) + 1), range(len(rows[0])))
    table = from_file(path, cells, [] if header is None else head[header], header, options)
    if sheet_count == 1:
        return table
    note = _("Sheet '{name}' was read, of {count}; sheet= chooses another.")
    return replace(table, notes=[note.format(name=sheet.name, count=sheet_count), *table.notes])


def _choose_sheet(book: CalamineWorkbook, options: Options) -> tuple[CalamineSheet, Rows]:
    """The first visible sheet with the wanted names and some numbers, and its first rows."""
    grids = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if options.sheet is None:
        titles = [sheet.name for sheet in grids if sheet.visible == SheetVisibleEnum.Visible]
    else:
        titles = [sheet.name for sheet in grids if sheet.name == options.sheet]
    if not titles:
        message = _("There is no sheet '{name}'. The sheets are: {names}.")
        raise InputError(message.format(name=options.sheet, names=listed(s.name for s in grids)))
    found = []
    for title in titles:
        sheet = book.get_sheet_by_name(title, load_merged_cells=True)
        rows = sheet.to_python(skip_empty_area=False, nrows=HEAD_ROWS)
        head = [[tidy(cell) for cell in row] for row in rows]
        named = not options.wanted or any(mentions(row, options.wanted) for row in head)
        merit = named, any(is_number(cell) for row in head for cell in row), bool(head)
        found.append((merit, sheet, head))
        if all(merit):
            break
    return max(found, key=lambda entry: entry[0])[1:]


def _inspect(path: Path) -> list[tuple[int, int]]:
    """Refuse a workbook that is too large to lay out, and find the formulas that have no result."""
    formulas = []
    with zipfile.ZipFile(path) as archive:
        unpacked = sum(part.file_size for part in archive.infolist())
        refuse_above(MAX_BYTES, unpacked, _("bytes"))
        for xml in (archive.read(part) for part in archive.namelist() if "worksheets/" in part):
            # The declared range counts cells that are only formatted, so it is an upper bound.
            corner = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', xml[:4096])
            if not corner or _column(corner[1]) * int(corner[2]) > MAX_SHEET_CELLS:
                height = width = 0
                for cell in FILLED_CELL.finditer(xml):
                    height, width = max(height, int(cell[2])), max(width, _column(cell[1]))
                refuse_above(MAX_SHEET_CELLS, height * width, _("cells in a sheet's range"))
            formulas += [
                (int(row) - 1, _column(name) - 1) for name, row in UNCALCULATED.findall(xml)
            ]
    return formulas


def _column(letters: bytes) -> int:
    """1 for A, and 27 for AA."""
    return sum((letter - 64) * 26**k for k, letter in enumerate(reversed(letters)))
