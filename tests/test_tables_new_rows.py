"""A second file, and rows that are typed in."""

import numpy as np
import pandas as pd
import pytest
from small_tables import DEFAULTS, load, table

from helpers import InputError, load_table

FIRST = "Id,rent,kind,price\n1,10,a,1.5\n2,20,b,2\n3,20,b,3\n4,30,NA,5\n"


@pytest.fixture
def read(tmp_path):
    def read(data, text):
        (tmp_path / "new.csv").write_text(text, encoding="utf-8")
        return data.read_new(tmp_path / "new.csv")

    return read


def test_every_row_is_kept_in_order_and_the_unusual_is_counted(read):
    data = load(FIRST).learned_from([0, 1, 2, 3])
    new = read(
        data, "KIND,Id,rent,price\nz,007,15,oops\n\na,1.10,,\n,x,980,\n,9,,\nFrom a survey\n"
    )
    assert data.feature_names == ["rent", "kind = a", "kind = NA"]
    assert new.X.tolist() == [[15, 0, 0], [20, 1, 0], [980, 0, 1], [20, 0, 1]]
    assert (new.name, new.id_name, new.ids) == ("new.csv", "Id", ["007", "1.10", "x", "9"])
    assert [note.partition(": ")[2] for note in new.notes] == [
        "7",
        "rent (2)",
        "kind (2)",
        "kind = z (1)",
        "1, such as 980 in row 5. Their predictions may be far off.",
    ]


def test_ids_are_found_when_they_are_unused_or_only_count_rows(read):
    assert read(load(FIRST, features="rent"), "Id,rent\n5,1\n").ids == ["5"]
    assert read(load(FIRST), "rent,kind\n5,a\n6,b\n").ids is None
    data = load(table(번호=range(1, 13), x=[1, 2, 4] * 4, price=np.arange(12) % 5 / 2))
    assert read(data, "번호,x\n13,1\n14,2\n").ids == ["13", "14"]


def test_the_first_files_number_formats_hold(read):
    data = load("rent;code;price\n1,5;01;1\n2000;02;2,5\n3000;01;3\n", categories="code")
    assert read(data, "rent;code\n1,200;2\n").X.tolist() == [[1.2, 1]]
    assert read(data, "rent,code\n1.200,01\n").X.tolist() == [[1.2, 0]]


@pytest.mark.parametrize("name", ["rent", "monthly rent"])
def test_a_second_file_of_one_column(read, name):
    data = load(FIRST.replace("rent", name), features=name).learned_from([0, 1, 2])
    assert read(data, f"{name}\n5\n\n7.5\n\n").X.tolist() == [[5], [20], [7.5]]


@pytest.mark.parametrize("names", [None, ["a", "b", "c"]])
def test_files_without_headers(read, names):
    data = load("1,2,3.5\n4,5,6\n7,9,8\n", names=names, target=-1)
    assert read(data, "3,4\n5,6\n").X.tolist() == [[3, 4], [5, 6]]
    assert read(data, "3,4,1\n5,6,1\n").X.tolist() == [[3, 4], [5, 6]]


def test_a_second_file_that_does_not_fit(read):
    for text, message in [
        ("Id,rnet,kind\n1,2,a\n", "no column 'rent' in new.csv. Did you mean 'rnet'"),
        ("Id,rent,kind\n1,2O,a\n2,3,a\n", "Row 2, column 'rent': '2O'"),
        ("Id,rent,kind\n", "no rows in new.csv"),
    ]:
        with pytest.raises(InputError, match=message):
            read(load(FIRST), text)


def test_new_rows_in_the_files_own_terms():
    data = load("rent;kind;price\n1,5 €;a;1\n2 €;b;2\n;c;3\n4 €;;5\n", features=["rent", "kind"])
    assert data.encode(data.rows(range(4))).tolist() == data.X.tolist()
    assert data.encode({"Kind": " C", "rent": "1.200,5 €"}).tolist() == [[1200.5, 0, 0, 1, 0]]
    assert data.encode(pd.DataFrame({"rent": [7], "kind": ["z"]})).tolist() == [[7, 0, 0, 0, 0]]
    assert "kind = z" in data.read_new({"rent": 2, "kind": "z"}).notes[0]
    for row, message in [
        ({"rent": 1, "kind": "z"}, "'z' is not one of a, b, c"),
        ({"rnet": 1, "kind": "a"}, "one value for 'rent'.*rnet"),
        ({"rent": "5%", "kind": "a"}, "own units"),
        (3, "list of dicts"),
    ]:
        with pytest.raises(InputError, match=message):
            data.encode([row])


@pytest.mark.parametrize("sizes, value", [([850, 1900, 3100], 2400), ([0.85, 1.9, 3.1], 2.4)])
def test_a_typed_number_in_doubt_takes_the_size_of_its_column(sizes, value):
    data = load_table(pd.DataFrame({"size": sizes, "price": [1, 2.5, 4]}), **DEFAULTS)
    assert data.encode({"size": "2,400"}).tolist() == [[value]]
