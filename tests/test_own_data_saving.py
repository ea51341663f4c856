import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import InputError
from helpers.own_data.saving import save_csv


def saved(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_formulas_stay_text_and_numbers_stay_numbers(tmp_path):
    formulas, plain = (
        ["=SUM(A1)", "+A1", "-1+2", "@x", "\t=1"],
        ["-3", "-1.5e-3", "-", "A+", "한글"],
    )
    save_csv([formulas, plain, [-2.5, 1234567.25, None]], tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    expected = [[f"'{text}" for text in formulas], plain, ["-2.5", "1234567.25", ""]]
    assert saved(tmp_path / "a.csv") == expected


@given(st.lists(st.text('a가,"\n =-1', min_size=1), min_size=1))
def test_any_text_comes_back(tmp_path_factory, row):
    path = tmp_path_factory.mktemp("saved") / "a.csv"
    save_csv([row], path)
    assert [[cell.removeprefix("'") for cell in line] for line in saved(path)] == [row]


def test_no_file_is_overwritten_or_saved_twice(tmp_path):
    (tmp_path / "a.csv").write_text("mine")
    assert "a_2.csv, as a.csv holds something else" in save_csv([[1]], tmp_path / "a.csv")
    assert "a_2.csv is already there" in save_csv([[1]], tmp_path / "a.csv")
    assert "a_3.csv" in save_csv([[2]], tmp_path / "a.csv")
    contents = {path.name: saved(path) for path in tmp_path.iterdir()}
    assert contents == {"a.csv": [["mine"]], "a_2.csv": [["1"]], "a_3.csv": [["2"]]}


def test_a_folder_that_cannot_be_written_to_gets_a_sentence(tmp_path):
    with pytest.raises(InputError, match="Could not save"):
        save_csv([[1]], tmp_path / "gone" / "a.csv")
