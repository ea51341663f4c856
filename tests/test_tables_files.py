"""Finding a file, and reading a workbook."""

import unicodedata

import openpyxl
import pytest
from openpyxl.chart import BarChart
from small_tables import CLEAN, DEFAULTS, X, Y, summary

from helpers import InputError, load_table


@pytest.fixture
def course(tmp_path):
    for folder in "notebooks/ko", "data":
        (tmp_path / folder).mkdir(parents=True)
    return tmp_path.resolve()


@pytest.mark.parametrize("notebook", ["notebooks", "notebooks/ko"])
@pytest.mark.parametrize("folder", ["", "notebooks", "data"])
def test_a_file_is_found_by_its_bare_name(course, monkeypatch, notebook, folder):
    monkeypatch.chdir(course / notebook)
    path = course / folder / "mine.csv"
    path.write_text(CLEAN)
    data = load_table("mine.csv", **DEFAULTS)
    assert data.path == path == data.read_new(str(path.relative_to(course))).path


def test_two_files_of_one_name(course, monkeypatch):
    monkeypatch.chdir(course / "notebooks")
    for folder in "", "data":
        (course / folder / "mine.csv").write_text(CLEAN)
    assert load_table("mine.csv", **DEFAULTS).X.tolist() == X
    (course / "mine.csv").write_text(CLEAN + "1,2,3\n")
    with pytest.raises(InputError, match="Two different files"):
        load_table("mine.csv", **DEFAULTS)
    assert load_table("../data/mine.csv", **DEFAULTS).X.tolist() == X


def test_a_missing_file_says_where_it_looked(course, monkeypatch):
    monkeypatch.chdir(course / "notebooks")
    (course / "data" / "penguins.csv").write_text(CLEAN)
    with pytest.raises(FileNotFoundError, match="Did you mean 'penguins.csv'"):
        load_table("pengiuns.csv", **DEFAULTS)
    with pytest.raises(InputError) as error:
        load_table("mine.csv", **DEFAULTS)
    assert str(error.value).endswith(f"{course / 'data'}.")


def test_a_korean_name_saved_on_a_mac(course):
    saved = course / unicodedata.normalize("NFD", "자료/성적.csv")
    saved.parent.mkdir()
    saved.write_text(CLEAN)
    assert load_table(course / "자료/성적.csv", **DEFAULTS).X.tolist() == X


@pytest.fixture
def sheet():
    book = openpyxl.Workbook()
    book.active.append(["Read me", "first"])
    sheet = book.create_sheet("Houses")
    body = [[None, *x, *y] for x, y in zip(X, Y, strict=True)]
    for row in [["Prices"], [], [None, "size", "rooms", "Price"], *body]:
        sheet.append(row)
    return sheet


@pytest.fixture
def load(sheet, tmp_path):
    def load(**options):
        sheet.parent.save(tmp_path / "t.xlsx")
        return load_table(tmp_path / "t.xlsx", **DEFAULTS | options)

    return load


def test_a_workbook_with_a_chart_sheet_and_formats_far_down(sheet, load):
    sheet["B4"] = "1,200.5"
    sheet["BZ1048576"].number_format = "0.00"
    sheet["A7"], sheet["B7"], sheet["D7"] = "Total", "=SUM(B4:B6)", "=SUM(D4:D6)"
    sheet.parent.create_chartsheet("Chart", 0).add_chart(BarChart())
    data = load()
    assert (data.X.tolist(), data.Y.tolist()) == (X, Y) and "Sheet 'Houses'" in summary(data)


def test_merged_cells_are_filled(sheet, load):
    sheet["A3"], sheet["A4"], sheet["A6"] = "town", "Busan", "Seoul"
    sheet.merge_cells("A4:A5")
    assert [row["town"] for row in load().rows(range(3))] == ["Busan", "Busan", "Seoul"]


@pytest.mark.parametrize(
    "cell, value, options, message",
    [
        ("C5", "2O", {}, "Row 5, column 'rooms': '2O'"),
        ("D5", "=B5*2", {}, "Row 5 has a formula that was never calculated"),
        ("XFD1000000", "stray", {}, "limit"),
        ("A1", "Prices", {"sheet": "Homes"}, "The sheets are: Sheet, Houses"),
    ],
)
def test_errors_in_a_workbook(sheet, load, cell, value, options, message):
    sheet[cell] = value
    with pytest.raises(InputError, match=message):
        load(**options)
