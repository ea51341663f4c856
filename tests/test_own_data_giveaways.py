import numpy as np
import pandas as pd
import pytest

from helpers import load_table
from helpers.own_data.giveaways import giveaways

ROWS = 240
rng = np.random.default_rng(0)
A, B, C = rng.integers(0, 100, (3, ROWS))
NOISE, KG = rng.normal(size=ROWS), rng.normal(70, 15, ROWS).round(1)
PASSED, GRADE = rng.integers(2, size=ROWS), rng.integers(3, size=ROWS)


def warnings(y, task, rows=ROWS, **columns):
    table = load_table(
        pd.DataFrame({"a": A, "b": B, "c": C, **columns, "y": y}), target="y", task=task
    )
    return " ".join(giveaways(table, np.arange(rows)))


@pytest.mark.parametrize(
    ("y", "task", "leak"),
    [
        (KG, "regression", (KG * 2.2046).round()),
        (KG, "regression", (2350 / KG).round(1)),
        (KG, "regression", np.where(A < 20, np.nan, np.log(KG))),
        (PASSED, "binary", np.where(PASSED, KG, np.nan)),
        (PASSED, "binary", np.where(PASSED & (A < 75), KG, np.nan)),
        (PASSED, "binary", np.where(PASSED, None, np.where(A < 50, "late", "absent"))),
        (PASSED, "binary", np.where(PASSED, "welcome", "sorry")),
        (PASSED, "binary", PASSED * KG),
        (GRADE, "multiclass", np.where(GRADE == 1, np.nan, KG)),
        (GRADE, "multiclass", np.array([7, 2, 5])[GRADE]),
        (np.digitize(KG, [60, 80]), "multiclass", KG),
    ],
)
def test_one_column_that_gives_the_answer_away_is_named(y, task, leak):
    assert warnings(y, task, 답=leak).endswith('exclude = ["답"]')


@pytest.mark.parametrize(
    ("y", "task"),
    [(A + C, "regression"), ((0.4 * A - 0.6 * C).round(), "regression"), (A + C > 99, "binary")],
)
def test_a_sum_is_named_without_its_bystanders(y, task):
    assert warnings(y, task, near=y + 20 * NOISE).endswith('exclude = ["a", "c"]')


@pytest.mark.parametrize(
    ("y", "task", "honest"),
    [
        (KG, "regression", KG + 0.15 * NOISE),
        (3 * A + 2 * B + NOISE, "regression", KG),
        (KG, "regression", KG > 70),
        (PASSED, "binary", 3.5 * PASSED + NOISE),
        (PASSED, "binary", np.where(PASSED ^ (A < 4), "yes", "no")),
        (PASSED, "binary", np.where(A < 20 + 50 * PASSED, KG, np.nan)),
        (NOISE > 2, "binary", np.where(A < 2, KG, np.nan)),
        (GRADE, "multiclass", GRADE == 1),
    ],
)
def test_a_strong_honest_predictor_is_not_accused(y, task, honest):
    assert warnings(y, task, honest=honest) == ""


def test_a_few_rows_in_order_are_put_down_to_luck():
    assert warnings(PASSED, "binary", rows=40, length=9 * PASSED + NOISE) == ""
    assert warnings(3 * np.arange(ROWS) + NOISE / 2, "regression", x=np.arange(ROWS) / 2) == ""


def test_only_the_given_rows_are_looked_at():
    assert "copy" in warnings(KG, "regression", rows=100, copy=np.r_[KG[:100], NOISE[100:]])
