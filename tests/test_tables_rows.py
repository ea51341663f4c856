"""Totals and statistics are left out because of their numbers, and ordinary rows stay."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from small_tables import load, summary, table

from helpers.tables.totals import ODD_ROW, find_summaries

rng = np.random.default_rng(0)
SHOPS = pd.DataFrame(
    {
        "year": 2023,
        "shop": [f"shop {letter}" for letter in "abcdefghijkl"],
        "staff": rng.integers(20, 400, 12),
        "rate": rng.uniform(1, 9, 12).round(1),
        "price": rng.integers(200, 900, 12),
    }
)


def row_of(statistic, rows=SHOPS, label="", **cells):
    numbers = rows[["staff", "price"]].agg(statistic).round(1).to_dict()
    return pd.DataFrame([{"shop": label} | numbers | cells], columns=SHOPS.columns)


def assert_only_shops_remain(*parts, foot="", named):
    data = load(pd.concat(parts).to_csv(index=False) + foot)
    assert data.Y.ravel().tolist() == SHOPS.price.tolist()
    assert f"because they sum up other rows: {named}" in summary(data)


@pytest.mark.parametrize("label", ["전국", "Total sales", "Gesamt"])
def test_a_total_by_any_name_at_either_end(label):
    total = row_of("sum", label=label, year=2023, rate=4.4)
    assert_only_shops_remain(SHOPS, total, named=f"14 '{label}' (total)")
    assert_only_shops_remain(total, SHOPS, named=f"2 '{label}' (total)")


def test_a_total_with_no_label_with_separators_or_above_a_note():
    assert_only_shops_remain(SHOPS, row_of("sum"), foot="*provisional\n", named="14 (total)")
    total = row_of("sum", year="Total", price=f"{SHOPS.price.sum():,}")
    assert_only_shops_remain(SHOPS, total, named="14 'Total' (total)")
    assert_only_shops_remain(SHOPS, row_of("sum", staff=None), named="14 (total)")


def test_a_total_of_rounded_numbers():
    total = row_of("sum", staff=SHOPS.staff.sum() + 1, price=SHOPS.price.sum() - 1)
    assert_only_shops_remain(SHOPS, total, named="14 (total)")


def test_subtotals_below_or_above_their_groups():
    groups = [SHOPS[:2], SHOPS[2:7], SHOPS[7:8], SHOPS[8:]]
    below = [part for group in groups for part in (group, row_of("sum", group))]
    assert_only_shops_remain(*below, row_of("sum"), named="4 (total), 10 (total), 12 (total)")
    above = [part for group in groups for part in (row_of("sum", group), group)]
    assert_only_shops_remain(row_of("sum"), *above, named="2 (total), 3 (total), 6 (total)")
    assert_only_shops_remain(SHOPS[:6], row_of("sum", SHOPS[:6]), SHOPS[6:], named="8 (total)")


@pytest.mark.parametrize(
    "statistics, named",
    [
        (["mean"], "14 (mean)"),
        (["mean", "std"], "14 (mean), 15 (standard deviation)"),
        (["mean", "std", "sem", "max"], "14 (mean), 15 (standard deviation), 16 (statistic), 17"),
        (["min", "max", "sum"], "14 (minimum), 15 (maximum), 16 (total)"),
    ],
)
def test_statistics_at_the_foot(statistics, named):
    assert_only_shops_remain(SHOPS, *map(row_of, statistics), named=named)


@pytest.mark.parametrize("label", ["Total", "합계", "Mean", "Max"])
def test_a_label_alone_leaves_no_row_out(label):
    station = row_of("sum", label=label, year=2023, staff=77, rate=3.1, price=432)
    assert len(load(pd.concat([SHOPS, station]).to_csv(index=False)).X) == 13


@pytest.mark.parametrize(
    "x", [[10, 20, 30, 40, 50], [10, 20, 30, 60], 2 ** np.arange(16), [11, 52, 73, 94, 35, 94]]
)
def test_patterns_that_are_not_totals(x):
    assert len(load(table(x=x, price=np.multiply(x, 2.5))).X) == len(x)


def test_a_doubtful_row_is_kept_and_pointed_out():
    data = load(table(x=[1.5, 2.25, 7, 3, 4.5, 0.5], price=[41, 62, 74, 55, 68, 300]))
    assert len(data.X) == 6 and "may sum up other rows, but were kept" in summary(data)


def left_out(values, odd=False):
    found = find_summaries(np.array(values, float), np.full(len(values), ODD_ROW if odd else 1))
    return [summary.row for summary in found if summary.certain]


@settings(max_examples=40)
@given(
    arrays(int, st.tuples(st.integers(2, 12), st.integers(1, 6)), elements=st.integers(0, 3)),
    st.sampled_from([np.sum, np.mean, np.median, np.min, np.max]),
    st.sampled_from([1, 5, 1000]),
    st.booleans(),
)
def test_small_numbers_that_equal_a_statistic_by_luck_are_kept(body, statistic, unit, odd):
    lucky = np.minimum(statistic(body, axis=0).round(), 9)
    assert left_out(np.vstack([body, lucky]) * unit, odd) == []


@given(st.integers(0, 10**6), st.integers(6, 40), st.integers(2, 5))
def test_a_total_is_found_among_related_columns_and_nothing_else_is(seed, rows, columns):
    rng = np.random.default_rng(seed)
    scores = (rng.normal(70, 10, (rows, 1)) + rng.normal(0, 4, (rows, columns))).round()
    assert left_out(scores) == []
    assert left_out([*scores, scores.sum(axis=0)]) == [rows]


def test_a_total_under_a_long_table():
    values = rng.integers(0, 100, (25_000, 2))
    assert left_out([*values, values.sum(axis=0)]) == [25_000]


def test_a_repeated_header_is_no_class():
    data = load("colour,label\nred,a\nblue,b\ncolour,label\nred,b\n", target="label", task="binary")
    assert data.classes == ["a", "b"] and "repeat the header: 4" in summary(data)


def test_a_header_repeated_in_other_capitals_after_a_byte_order_mark():
    data = load("colour;price\nred;a\nblue;b\n\ufeffColour;PRICE\nred;b\n", task="binary")
    assert data.classes == ["a", "b"] and len(data.X) == 3


@pytest.mark.parametrize("sizes", [(1, 4, 3), (2, 1, 1, 5), (6, 2, 3)])
def test_a_chain_of_subtotals_beside_a_rate_whatever_its_first_group(sizes):
    rng, rows, subtotals = np.random.default_rng(0), [], []
    for size in sizes:
        group = rng.integers(1, 60, (size, 3)).tolist()
        rows += [*group, np.sum(group, axis=0)]
        subtotals.append(len(rows) - 1)
    rows += [[17, 40, 33], [17, 8, 52]]  # the 17 that comes again is no subtotal
    assert left_out(np.c_[rows, rng.uniform(1, 9, len(rows)).round(1)]) == subtotals


def test_a_number_or_a_row_that_comes_again_is_no_total():
    assert left_out([[0.01], [99_999_999.59], [99_999_999.8]]) == []
    assert left_out(np.repeat(SHOPS[["staff", "price"]].to_numpy(), 2, axis=0)) == []


@pytest.mark.parametrize("foot", ["Class average,3,4", "합계,15,20"])
def test_a_label_backs_up_a_match_of_small_numbers(foot):
    text = table(who=list("abcde"), x=[1, 2, 3, 4, 5], price=[2, 6, 1, 8, 3])
    assert len(load(text + foot).X) == 5


def test_one_vast_value_does_not_make_a_near_miss_a_maximum():
    assert left_out([[x, x] for x in (0, 0.01, -0.01, 0.62, -799.85, 0.64)]) == []


def test_a_rating_called_average_is_no_mean():
    text = table(rating=["Average", "Good"] * 3, x=[3, 5, 1, 4, 2, 3], price=[2, 6, 1, 8, 3, 4])
    assert len(load(text + "Average,3,4").X) == 7
