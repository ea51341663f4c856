import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from helpers import load_table
from helpers.tables import files

CLEAN = "size,rooms,price\n1200.5,3,10\n85,2,20.25\n2300,4,35\n"
X, Y = [[1200.5, 3], [85, 2], [2300, 4]], [[10], [20.25], [35]]


@pytest.fixture
def load(tmp_path):
    def load(text, saved_as="utf-8", **options):
        (tmp_path / "t.csv").write_bytes(text.encode(saved_as))
        return load_table(tmp_path / "t.csv", **{"target": "price", "task": "regression"} | options)

    return load


def summary(data):
    return " ".join(repr(data).split())


def table(**columns):
    return pd.DataFrame(columns).to_csv(index=False)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "|"),
        CLEAN.replace(",", ", "),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace("price", " PRICE "),
        CLEAN.replace("1200.5", '"1,200.5"').replace("2300", '"2,300"'),
        CLEAN.replace(",10", ",$10").replace(",20.25", ",$ 20.25"),
        CLEAN.replace(",3,", ",3%,").replace(",2,", ",2 %,").replace(",4,", ",4%,"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "House prices, 2026\n\nprice\n" + CLEAN,
        "price,,\nExported,2026-01-05,\n,,\n" + CLEAN,
        CLEAN + "Source: a survey\n",
        "town,price,by,Kim\n\n" + CLEAN,
        '"size","rooms","price"\n"a",1200.5,3,10\n"b",85,2,20.25\n"c",2300,4,35\n',
        "# size rooms price\n1200.5 3 10\n85 2 20.25\n2300 4 35\n",
        "size rooms price\n1200,5 3,0 10\n85,0 2,0 20,25\n2300 4,0 35\n",
        "size\trooms\tprice\nAl\t1200.5\t3\t10\nBo\t85\t2\t20.25\nCy\t2300\t4\t35\n",
        "Unnamed: 0,'size','rooms','price'\n0,1200.5,3,10\n1,85,2,20.25\n2,2300,4,35\n",
        "size,rooms,price\n1200.5㎡,3,CHF 10\n85㎡,2,CHF 20.25\n2300㎡,4,CHF 35\n",
        "size;rooms;price\n1.200,5;3;10 €\n85;2;20,25 €\n2.300;4;35 €\n",
        "size;rooms;price\n1\u202f200,5;3;10\n85;2;20,25\n2\xa0300;4;35\n",
        'size,rooms,price\n"1200,5",3,10\n85,2,"20,25"\n2300,4,35\n',
        ",size,rooms,price\n0,1200.5,3,10\n1,85,2,20.25\n2,2300,4,35\n",
        '"","size","rooms","price"\n"1","1200.5",3,10\n"2",85,2,20.25\n"3",2300,4,35\n',
        '"size" "rooms" "price"\n"a" 1200.5 3 10\n"b" 85 2 20.25\n"c" 2300 4 35\n',
        "who,size,rooms,price\nAl,1200.5,3,10\nBo,85,2,20.25\nCy,2300,4,35\nTotal,3585.5,9,65.25\n",
    ],
)
def test_files_as_people_save_them(load, text):
    data = load(text)
    assert (data.X.tolist(), data.Y.tolist(), data.feature_names) == (X, Y, ["size", "rooms"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize("separator", ",\t")
def test_korean_files(load, encoding, separator):
    text = "점수,합격\n50,불합격\n90,합격\n70, 합격\n".replace(",", separator)
    data = load(text, encoding, target="합격", task="binary")
    assert (data.feature_names, data.classes) == (["점수"], ["불합격", "합격"])
    assert (data.X.ravel().tolist(), data.Y.ravel().tolist()) == ([50, 90, 70], [0, 1, 1])


def test_western_encodings(load):
    assert load("Größe;price\n1,5;2 €\n2;3 €\n", "cp1252").feature_names == ["Größe"]
    assert load("вес,price\n1,2\n2,3\n", "cp1251", encoding="cp1251").feature_names == ["вес"]
    with pytest.raises(ValueError, match="encoding="):
        load("점수,price\n1,2\n", "cp949", encoding="utf-8")


def test_korean_that_first_appears_far_down(load):
    text = "kind,price\n" + "a,1\nb,2.5\n" * 20_000 + "가나다,3\n"
    assert load(text, "cp949").feature_names == ["kind = b", "kind = 가나다"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.integers(-(10**10), 10**10), min_size=3, max_size=8, unique=True),
    st.sampled_from(
        [("", ".", ","), (",", ".", ","), (".", ",", ";"), (" ", ",", "\t"), ("'", ".", ";")]
    ),
)
def test_numbers_survive_any_locale(load, cents, style):
    thousands, decimal, separator = style
    cells = [f"{c / 100:,.2f}".translate({44: thousands, 46: decimal}) for c in cents]
    data = load(pd.DataFrame({"x": cells, "price": cells}).to_csv(index=False, sep=separator))
    assert data.X.ravel().tolist() == pytest.approx([c / 100 for c in cents], rel=1e-14)


def test_an_ambiguous_mark_is_asked_about(load):
    text = "size;price\n1.200;1\n950;2\n3.450;4\n"
    with pytest.raises(ValueError, match=r"Row 2, column 'size': '1.200' could .* decimal="):
        load(text)
    assert load(text, decimal=",").X[0, 0] == 1200 and load(text, decimal=".").X[0, 0] == 1.2
    assert load('size,price\n"1,200",1\n950,2\n').X[0, 0] == 1200


def test_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me", "first"])
    sheet = book.create_sheet("Houses")
    for row in [
        ["Prices"],
        [],
        [None, "size", "rooms", "Price"],
        *([None, *x, *y] for x, y in zip(X, Y, strict=True)),
    ]:
        sheet.append(row)
    sheet["B4"] = "1,200.5"
    book.save(tmp_path / "t.xlsx")
    data = load_table(tmp_path / "t.xlsx", target="price", task="regression")
    assert (data.X.tolist(), data.Y.tolist()) == (X, Y) and "Sheet 'Houses'" in summary(data)
    sheet["C5"] = "2O"
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(ValueError, match="Row 5, column 'rooms': '2O'"):
        load_table(tmp_path / "t.xlsx", target="price", task="regression")
    sheet["XFD1000000"] = "stray"
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(ValueError, match="limit"):
        load_table(tmp_path / "t.xlsx", target="price", task="regression")


@pytest.mark.parametrize(
    "header", ["", "size,rooms,price\n", "0,1,2\n", "1차,2차,기말\n", "2019,2020,2021\n"]
)
def test_columns_by_position(load, header):
    data = load(header + CLEAN.partition("\n")[2], target=-1, features=[1, 0])
    assert (data.X[:, ::-1].tolist(), data.Y.tolist()) == (X, Y)


@pytest.mark.parametrize(
    "rows",
    [
        "5.1,a\n4.9,b\n6,a\n",
        "x,y\n5.1,a\n4.9,b\n6,a\n",
        "red,1,a\nred,2,b\nblue,4,a\n",
        "red,a\nred,b\nblue,a\n",
        "1,a,\n2,b,\n4,a,\n",
    ],
)
def test_text_in_a_first_row_is_not_taken_for_a_header(load, rows):
    assert load(rows, target=-1, task="binary").Y.ravel().tolist() == [0, 1, 0]


@pytest.mark.parametrize("gap", ["", "NA", "?", "-", "#DIV/0!", " "])
def test_rows_with_gaps_are_left_out_and_counted(load, gap):
    data = load(CLEAN + f"7,{gap},8\n9,9,{gap}\n")
    assert data.X.tolist() == X and "missing values: 2 (price: 1, rooms: 1)" in summary(data)


@pytest.mark.parametrize(
    "foot",
    [
        ",15,30\n",
        "합 계,15,30\n반평균,3,6\n",
        "Class average,3,6\n",
        "Total,15,30\nMin,1,2\nMax,5,10\n",
    ],
)
def test_summary_rows_are_left_out_and_named(load, foot):
    data = load(table(who=list("abcde"), x=[1, 2, 3, 4, 5], price=[2, 4, 6, 8, 10]) + foot)
    assert data.X.ravel().tolist() == [1, 2, 3, 4, 5] and "Row 7 was left out" in summary(data)


def test_people_called_min_and_max_are_not_summaries(load):
    data = load("who,x,price\nKim Min,3,5\nAl,1,2\nBo,5,9\nMax,2,4\n")
    assert data.X.ravel().tolist() == [3, 1, 5, 2]


def test_a_label_may_equal_the_targets_name(load):
    data = load(",2023,2024,pass\nKim,80,70,pass\nLee,30,20,fail\n", target="pass", task="binary")
    assert (data.feature_names, data.Y.tolist()) == (["2023", "2024"], [[1], [0]])


def test_features_that_only_sound_like_ids_or_dates(load):
    columns = {"NO": [3, 7, 1, 5], "UV index": [1, 2, 4, 9], "has_id": [0, 1, 1, 0]}
    data = load(
        table(
            **columns, due_date=[4, 9, 2, 1], shop=["Market 1", "Market 2"] * 2, price=[1, 5, 2, 9]
        )
    )
    assert data.feature_names == [*columns, "due_date", "shop = Market 2"]


def test_text_becomes_indicators(load):
    data = load(table(pain=["None", "mild", " Mild", "mild", "<b>$|", "None"], price=range(6)))
    assert data.feature_names == ["pain = mild", "pain = None"] and "0 for <b>$|" in summary(data)
    assert data.X.tolist() == [[0, 1], [1, 0], [1, 0], [1, 0], [0, 0], [0, 1]]
    assert load(CLEAN, categories=["rooms"]).feature_names == ["size", "rooms = 3", "rooms = 4"]


def test_columns_that_cannot_be_features(load):
    n = np.arange(40)
    text = table(
        Student=n + 1,
        name=[f"person {chr(97 + k % 26) * (1 + k // 26)}" for k in n],
        CustomerID=n * 7,
        when=["2026-01-05", "2026-02-06"] * 20,
        remark=["it was a very long day and nothing at all went well", "fine " * 12] * 20,
        fax=[5] + [None] * 39,
        country="KR",
        paid=n % 7,
        price=n * 1.5,
    )
    data = load(text)
    assert data.feature_names == ["paid"] and len(data.X) == 40
    assert (
        "Student, CustomerID (ids); name (names or free text); when (dates or times); "
        "remark (free text); fax (mostly empty); country (one label only)"
    ) in summary(data)
    assert load(text, features=["student"]).feature_names == ["Student"]


def test_classes_keep_their_names(load):
    data = load(table(x=range(6), price=[100, 1, 2] * 2), task="multiclass")
    assert data.classes == [1, 2, 100] and data.Y[:3].tolist() == [[0, 0, 1], [1, 0, 0], [0, 1, 0]]
    text = table(x=range(4), price=["yes", "No", "YES ", "yes"])
    assert "class 1 is yes (3 rows)" in summary(load(text, task="binary"))
    flipped = load(text, task="binary", positive="no")
    assert flipped.classes == ["yes", "No"] and flipped.Y.ravel().tolist() == [0, 1, 0, 0]
    assert load(table(x=[1, 2], price=[True, False]), task="binary").Y.tolist() == [[1], [0]]


@pytest.mark.parametrize(
    "text, options, message",
    [
        (CLEAN.replace("85", "7O"), {}, "Row 3, column 'size': '7O'"),
        ("title\n\n" + CLEAN.replace("35", "3..5"), {}, "Row 6, column 'price': '3..5'"),
        (CLEAN.replace("85", "inf"), {}, "Row 3, column 'size': 'inf'"),
        (CLEAN.replace("85", '"8,5"'), {}, "column 'size'.* decimal mark"),
        (CLEAN.replace("85", "85%"), {}, "Row 3, column 'size': '85%'"),
        (CLEAN.replace("2300", "2,300"), {}, "Row 4 has 4 cells"),
        (table(x=["$1", "$2", "€3"], price=[1, 2, 3]), {}, "Row 4, column 'x': '€3'"),
        (CLEAN, {"target": "prise"}, "Did you mean 'price'.*size, rooms, price"),
        (CLEAN, {"features": ["room"]}, "Did you mean 'rooms'"),
        (CLEAN, {"features": ["price"]}, "not the target"),
        (CLEAN, {"target": 3}, "position from 0 to 2"),
        (CLEAN, {"task": "cluster"}, "task must be"),
        (CLEAN.replace("size", "price"), {}, "Several columns"),
        (CLEAN, {"task": "multiclass"}, "measurements: use lesson 1"),
        (table(x=range(6), price=list("abcabc")), {"task": "binary"}, "lesson 3"),
        (table(x=range(6), price=[1, 2, 3] * 2), {"task": "binary"}, "lesson 3"),
        (table(x=range(6), price=[0, 1] * 3), {}, "lesson 2"),
        (table(x=range(6), price="a"), {"task": "binary"}, "only one class"),
        (table(x=[1, 2], price=["a", "b"]), {"task": "binary", "positive": "c"}, "one of a, b"),
        (
            table(x=range(202), price=[f"c{k}" for k in range(101)] * 2),
            {"task": "multiclass"},
            "limit is 100",
        ),
        (
            table(x=[f"c{k}" for k in range(1002)], price=np.arange(1002) / 2),
            {"features": ["x"]},
            "1,000 indicators",
        ),
        (table(x=[1, None], z=[None, 1], price=[1, 2]), {}, "Every row has a missing value"),
        ('x,price\n1,"1,20"\n2,"1,500"\n3,"2,400"\n', {"decimal": "."}, "decimal mark"),
        ("Nr.;x;price\n1.;1.200;4\n2.;950;5\n", {}, "decimal="),
        ("x,price\n50,120.000 €\n70,185.000 €\n", {}, "decimal="),
        ('name,x,price\n"Bo,1,2\nAl,2,4\n"Cy",3,7\nDi,4,9\n', {}, "quote in row 2"),
        (CLEAN.replace("price\n", "price\nm2,count,won\n"), {}, "Row 2 looks like a second header"),
        ("x,price\n1,1,200\n2,3,400\n", {}, "Row 2 has 3 cells"),
        ("", {}, "No table"),
        ("size,price\n", {}, "no values"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_errors_name_the_cause(load, text, options, message):
    with pytest.raises(ValueError, match=message):
        load(text, **options)


def test_a_typo_far_down_a_long_file(load):
    with pytest.raises(ValueError, match="Row 300002, column 'x': '7O'"):
        load("x,price\n" + "1.5,2\n2,3.5\n" * 150_000 + "7O,1\n")


def test_a_missing_file_says_where_it_looked(load, tmp_path):
    load(CLEAN)
    with pytest.raises(FileNotFoundError) as error:
        load_table(tmp_path / "tt.csv", target="price", task="regression")
    assert str(tmp_path.resolve()) in str(error.value) and "'t.csv'" in str(error.value)


def test_a_file_past_the_limit_is_refused(load, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 10)
    with pytest.raises(ValueError, match="bytes, and the limit is 10"):
        load(CLEAN)


def test_new_rows_in_the_files_own_terms(load):
    data = load("rent;kind;price\n1,5 €;a;1\n2 €;b;2\n3 €;c;3\n4 €;a;5\n")
    assert data.encode(data.rows(range(4))).tolist() == data.X.tolist()
    assert data.encode({"Kind": " C", "rent": "1.200,5 €"}).tolist() == [[1200.5, 0, 1]]
    assert data.encode(pd.DataFrame({"rent": [7], "kind": ["b"]})).tolist() == [[7, 1, 0]]
    for row, message in [
        ({"rent": 1, "kind": "z"}, "'z' is not one of a, b, c"),
        ({"rnet": 1, "kind": "a"}, "one value for 'rent'.*rnet"),
        ({"rent": "5%", "kind": "a"}, "own units"),
        ({"rent": np.nan, "kind": "a"}, "not a number"),
    ]:
        with pytest.raises(ValueError, match=message):
            data.encode([row])
