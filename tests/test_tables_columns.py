"""Gaps, and which columns become features."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from small_tables import CLEAN, DEFAULTS, X, load, summary, table

from helpers import InputError, load_table, split_rows
from helpers.printing import width, wrapped

N = np.arange(40)
PRICE = (N * 7 % 40) * 1.5


@pytest.mark.parametrize("gap", ["", "NA", "?", "-", "*", "#DIV/0!", " "])
def test_a_gap_in_numbers_gets_the_training_median_and_an_indicator(gap):
    data = load(table(x=[*N[:-1] ** 2, gap, 5], price=[*PRICE, gap]))
    train = split_rows(data.Y)[0]
    assert data.feature_names == ["x", "x is missing"]
    assert data.X[:-1].tolist() == [[k**2, 0] for k in N[:-1]]
    assert data.X[-1].tolist() == [np.median(train[train < 39] ** 2), 1]
    assert "kept: x (1) Rows left out because price is missing: 1" in summary(data)


def test_a_gap_in_text_is_a_label():
    data = load(table(pool=["NA", "Gd", "Ex", "NA"], paid=["Yes", "", "", ""], price=PRICE[:4]))
    assert [(f.column, f.kind, f.label, f.reference) for f in data.features] == [
        ("pool", "label", "Gd", "Ex"),
        ("pool", "label", "NA", "Ex"),
        ("paid", "label", "Yes", "(blank)"),
    ]
    assert data.X.tolist() == [[0, 1, 1], [1, 0, 0], [0, 0, 0], [0, 1, 0]]


def test_no_class_vanishes_with_its_gaps():
    failed = N * N % 11 < 2
    reasons = [f"reason {k}" if failed[k] else "" for k in N]
    text = table(age=np.where(failed, np.nan, N + 0.5), why=reasons, price=failed)
    data = load(text, task="binary")
    assert data.feature_names == ["age", "age is missing", "why is missing"]
    assert data.Y.ravel().tolist() == failed.tolist() == (data.X[:, 2] == 0).tolist()


def test_rare_unfilled_records_are_left_out_and_named():
    text = "a,b,price\n" + "1,2,3.5\n2,1,4\n3,3,1\n5,4,2\n" * 25
    data = load(text + ",,5\n")
    assert len(data.X) == 100 and "every feature is missing: 1 (at 102)" in summary(data)
    assert len(load(text + ",,5\n,,6\n").X) == 102
    assert len(load(text + ",,5\n", features="a").X) == 101


def test_na_is_a_class_only_among_two_letter_codes():
    classes = load(table(x=N, price=["EU", "AS", "NA", "AF"] * 10), task="multiclass").classes
    assert classes == ["AF", "AS", "EU", "NA"]
    assert len(load(table(x=N, price=["m", "f", "NA", "f"] * 10), task="binary").Y) == 30


def test_codes_for_a_missing_reading():
    data = load(table(x=[-999, *N[1:] / 4], price=PRICE))
    assert data.X[:, 1].tolist() == [1] + [0] * 39 and "x = -999" in summary(data)
    assert data.encode({"x": -999}).tolist() == data.X[:1].tolist()
    assert load(table(x=[999, *N[1:] * 20], price=PRICE)).X[0].tolist() == [999]
    assert load(table(x=[-99, *N[1:] * 5 - 90], price=PRICE)).X[0].tolist() == [-99]


def test_two_codes_in_one_column():
    data = load(table(x=[-999, -99, *N[2:] / 4], price=PRICE))
    assert data.X[:, 1].tolist() == [1, 1] + [0] * 38


@pytest.mark.parametrize("first", [[-888], [-1, -1], [980]])
def test_other_values_that_lie_apart_are_kept_and_named(first):
    data = load(table(x=[*first, *N[len(first) :] + 50], price=PRICE))
    assert data.X[0].tolist() == first[:1] and f"'unknown'): x = {first[0]}" in summary(data)
    assert "apart" not in summary(load(table(x=[-1, *N[1:]], price=PRICE)))


def test_na_that_may_be_a_class_is_pointed_out():
    assert load(table(x=N, price=["EU", "NA"] * 20), task="binary").classes == ["EU", "NA"]
    data = load(table(x=N, price=["EMEA", "APAC", "NA", "APAC"] * 10), task="binary")
    assert "is missing: 10 If NA is a class" in summary(data)


@pytest.mark.parametrize("labels", [["2020", "2021", "2022", "2023"], ["a", "b", "a", "b"]])
def test_years_or_repeated_labels_written_once_for_each_group(labels):
    cells = [cell for label in labels for cell in [label] + [""] * 9]
    with pytest.raises(InputError, match="Fill the labels down"):
        load(table(group=cells, x=N % 7, price=PRICE))


@pytest.mark.parametrize("labels", [["01", "02"], ["0.0", "1.0"], ["-1", "+1"]])
def test_classes_that_are_numbers_keep_their_spelling(labels):
    text = table(x=N, price=labels * 20)
    assert load(text, task="binary").classes == labels
    data = load(text, target=-1, task="binary", positive=int(float(labels[0])))
    assert data.classes == labels[::-1] and data.Y[:2].tolist() == [[1], [0]]


def test_excels_dash_for_no_money():
    data = load(table(x=["$1,200.00", " $-   ", "$ 5.50"], price=[1, 2.5, 3]))
    assert data.X.ravel().tolist() == [1200, 0, 5.5]


cells = st.tuples(st.sampled_from([1.5, 2.0, 7.0, np.nan]), st.sampled_from(["a", "b", "z", None]))


@given(st.lists(cells, min_size=4, max_size=4))
def test_other_rows_cannot_change_what_is_learned(others):
    rows = [(1.0, "b"), (2.0, "c"), (9.0, "c"), (4.0, "c"), *others]
    frame = pd.DataFrame(rows, columns=["x", "kind"]).assign(price=PRICE[:8])
    frame.loc[frame.x.isna() & frame.kind.isna(), "x"] = 3
    data = load_table(frame, features=["x", "kind"], **DEFAULTS).learned_from(range(4))
    assert [(f.name, f.reference, f.stand_in) for f in data.features] == [
        ("x", None, 3),
        ("kind = b", "c", None),
    ]
    assert data.X.tolist() == np.c_[frame.x.fillna(3), frame.kind == "b"].tolist()


def test_columns_that_cannot_be_features():
    text = table(
        CustomerID=N * 7,
        code=[f"{k:04}" for k in N * 3],
        name=[f"person {chr(97 + k % 26) * (1 + k // 26)}" for k in N],
        when=["2026-01-05", "2026-02-06"] * 20,
        계약일=20230101 + N % 28,
        month=["09.2023", "10.2023"] * 20,
        fax="",
        country="KR",
        paid=N % 7,
        price=PRICE,
    )
    data = load(text)
    assert data.feature_names == ["paid"] and len(data.X) == 40
    assert (
        "CustomerID, code (ids); name (names or free text); when, 계약일, month (dates or times); "
        "fax (empty); country (one label only)"
    ) in summary(data)
    assert load(text, features=["customerid"]).feature_names == ["CustomerID"]


def test_no_column_is_left_out_on_its_name_alone():
    columns = {"day": N + 1, "hours_on_phone": N % 9, "atomic number": N * 2 + 1, "id": N / 3}
    columns |= {"자치구코드": 11110 + 30 * (N % 5), "date": 45000 + N * 11 % 40}
    data = load(table(**columns, price=PRICE))
    assert data.feature_names == list(columns)
    assert "exclude=[...] if they are ids: day Used" in summary(data)
    assert summary(data).endswith("categories=[...] if they are codes: 자치구코드")


def test_a_count_of_rows_that_are_sorted_by_class_is_left_out():
    assert load(table(No=N, x=PRICE, price=N // 20), task="binary").feature_names == ["x"]
    assert load(table(No=N, x=PRICE, price=N % 2), task="binary").feature_names == ["No", "x"]


def test_an_id_in_capitals_and_labels_typed_carelessly():
    data = load(table(USERID=N + 1, sex=["male", "Male.", "ｍａｌｅ", "female"] * 10, price=PRICE))
    assert data.feature_names == ["sex = male"]


def test_ordinals_are_labels():
    grades = ["1st", "2nd", "3rd", *(f"{k}th" for k in range(4, 11))] * 4
    assert len(load(table(grade=grades, price=PRICE)).features) == 9


def test_choosing_columns():
    nothing = {"features": [], "exclude": [], "categories": [], "names": None, "positive": None}
    assert load(CLEAN, **nothing).X.tolist() == X
    assert load(CLEAN, exclude="SIZE").feature_names == ["rooms"]
    assert load(CLEAN, features="rooms", categories="rooms").X.tolist() == [[1, 0], [0, 0], [0, 1]]
    with pytest.raises(InputError, match="No column can be a feature"):
        load(CLEAN, exclude=["size", "rooms"])


def test_a_dataframe_reads_as_its_file_and_is_unchanged():
    frame = pd.DataFrame(
        {
            "count": pd.array([1, None, 3, 4], "Int64"),
            "kind": pd.Categorical(["a", "b", None, "a"]),
            "new": [True, False, True, True],
            "when": pd.date_range("2026-01-01", periods=4),
            "price": PRICE[:4],
        },
        index=[9, 9, 2, 1],
    )
    before = frame.copy()
    data, saved = load_table(frame, **DEFAULTS), load(frame.to_csv(index=False))
    assert (data.X.tolist(), data.features) == (saved.X.tolist(), saved.features)
    assert (data.name, data.path, saved.name) == ("the DataFrame", None, "t.csv")
    assert frame.equals(before)


def test_the_summary_shows_every_range_in_few_lines():
    numbers = {f"x{j}": PRICE * 1000 + j for j in range(40)}
    texts = {f"t{j}": ["가", "나"] * 20 for j in range(40)}
    data = load(table(**numbers, **texts, price=PRICE))
    assert all(f"x{j} ({j} to {58_500 + j:,})" in summary(data) for j in range(40))
    assert repr(data).startswith("t.csv: 40 rows and 80 features") and repr(data).count("\n") < 22
    lines = repr(data).splitlines()
    assert max(map(len, lines)) <= 96 and lines[3].index("x1 ") == lines[4].index("x5 ")


def test_no_line_breaks_in_a_bracket():
    for padding in range(1, 20):
        lines = wrapped("가" * padding + " 나이 (18 to 64)," * 12).splitlines()
        assert all(line.endswith("64),") and width(line) <= 96 for line in lines)


def test_a_heading_that_only_ends_like_id_needs_values_that_count_the_rows():
    shuffled = np.random.default_rng(0).permutation(40)
    text = table(userid=range(40), humid=50 + shuffled, price=np.sqrt(shuffled).round(2))
    assert load(text).feature_names == ["humid"]


def test_long_numbers_are_ids_if_they_begin_alike():
    data = load(
        table(학번=20230001 + 7 * N, people=10_000_001 + 999_983 * (N * 7 % 40), price=PRICE)
    )
    assert data.feature_names == ["people"]
    assert len(data.X) == 40  # one row is the others' median, as evenly spaced values allow
    assert data.read_new(pd.DataFrame({"학번": [20240001], "people": [5]})).ids == ["20240001"]
