import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import folds, report_score, split_rows

class_sizes = st.lists(st.integers(1, 40), min_size=2, max_size=5).map(lambda sizes: [*sizes, 3])


@given(class_sizes)
def test_a_quarter_of_each_class_is_held_out(sizes):
    labels = np.repeat(range(len(sizes)), sizes)
    train, test = split_rows(np.eye(len(sizes))[labels])
    assert sorted([*train, *test]) == list(range(len(labels)))
    assert set(labels[train]) == set(labels)
    assert abs(np.bincount(labels[test], minlength=len(sizes)) - np.array(sizes) / 4).max() <= 0.5


@given(class_sizes)
def test_folds_validate_each_row_once_and_fit_every_class(sizes):
    labels = np.repeat(range(len(sizes)), sizes)
    pairs = folds(np.eye(len(sizes))[labels])
    for fit, held in pairs:
        assert sorted([*fit, *held]) == list(range(len(labels))) and len(held)
        assert set(labels[fit]) == set(labels)
    validated = sorted(row for _, held in pairs for row in held)
    assert validated == [row for row, label in enumerate(labels) if sizes[label] > 1]


def test_the_seed_decides_the_split():
    first, again, other = (split_rows(range(100), seed=seed)[1].tolist() for seed in (0, 0, 1))
    assert first == again != other and first != list(range(25))


def test_a_large_table_gets_one_fold():
    assert [(len(fit), len(held)) for fit, held in folds(range(5000))] == [(4000, 1000)]


def test_one_row_cannot_be_split():
    with pytest.raises(ValueError, match="too few rows"):
        split_rows([3.5])


def test_no_interval_is_claimed_from_a_few_rows(capsys):
    report_score("RMSE", 12345.6, (1, 2), 0.000012, [1, 2, 3])
    printed = capsys.readouterr().out
    assert "12,300" in printed and "1.20e-05" in printed
    assert "Too few rows" in printed and "interval" not in printed
