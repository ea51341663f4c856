import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn.metrics import log_loss

from helpers import InputError, folds, judge_classifier, judge_regression, report_score, split_rows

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


def test_a_large_table_gets_five_folds():
    assert [(len(fit), len(held)) for fit, held in folds(range(5000))] == [(4000, 1000)] * 5


@pytest.mark.parametrize("form", [list, np.array, pd.Series])
@pytest.mark.parametrize("names", [[0, 1, 2], [1.0, 2.0, 7.0], ["a", "b", "희귀"]])
def test_flat_labels_are_split_as_their_one_hot_rows_are(names, form):
    numbers = np.repeat([0, 1, 2], [40, 40, 4])
    test = split_rows(form([names[k] for k in numbers]))[1]
    assert np.bincount(numbers[test]).tolist() == [10, 10, 1]
    assert test.tolist() == split_rows(np.eye(3)[numbers])[1].tolist()


@pytest.mark.parametrize(
    "Y", [np.arange(120) // 3, np.arange(120) % 4 / 3, (np.arange(120) % 4)[:, None]]
)
def test_quantities_are_split_without_regard_to_their_values(Y):
    assert split_rows(Y)[1].tolist() == sorted(np.random.default_rng(0).permutation(120)[:30])


def test_one_row_cannot_be_split():
    with pytest.raises(ValueError, match="too few rows"):
        split_rows([3.5])


def test_no_interval_is_claimed_from_a_few_rows(capsys):
    report_score("RMSE", 12345.6, (1, 2), 0.000012, [1, 2, 3])
    printed = capsys.readouterr().out
    assert "12,300" in printed and "1.20e-05" in printed
    assert "Too few rows" in printed and "interval" not in printed


def test_a_score_may_be_a_one_by_one_array(capsys):
    report_score("RMSE", np.array([[3.0]]), np.array([[2.0, 4.0]]), np.array([[8.0]]), range(30))
    assert figures(capsys.readouterr().out) == [30, 3, 2, 4, 8]


def figures(text):
    return [float(n.replace(",", "")) for n in re.findall(r"-?\d[\d,.]*(?<!\.)(?![\d%])", text)]


def test_regression_is_judged_by_the_bootstrap_of_lesson_1(capsys):
    rng = np.random.default_rng(1)
    Y = rng.normal(20, 5, (80, 1))
    H = Y + rng.normal(0, 3, (80, 1))
    judge_regression(H, Y, [18, 20])

    def scores(rows):
        model, baseline = (np.sqrt(np.mean((P - Y[rows]) ** 2)) for P in (H[rows], 19))
        return model, baseline, baseline - model

    rng = np.random.default_rng(0)
    redrawn = [scores(rng.integers(80, size=80)) for _ in range(1000)]
    model_ends, _, gain_ends = np.percentile(redrawn, [2.5, 97.5], axis=0).T
    model, baseline, gain = scores(np.arange(80))
    expected = [80, model, *model_ends, baseline, gain, *gain_ends]
    assert figures(capsys.readouterr().out) == [float(f"{value:.3g}") for value in expected]


@pytest.mark.parametrize(
    ("slope", "rows", "verdict"),
    [(1, 60, "clearly better"), (-1, 60, "clearly worse"), (0, 60, "cannot tell"), (1, 19, "few")],
)
def test_the_verdict_is_in_words(slope, rows, verdict, capsys):
    Y = np.linspace(-1, 1, rows)
    judge_regression(slope * Y / 10, Y, [-1, 1])
    assert verdict in capsys.readouterr().out.splitlines()[-1]


@pytest.mark.parametrize("classes", [2, 4])
def test_a_classifiers_figures_match_scipy_and_scikit_learn(classes, capsys):
    rng = np.random.default_rng(2)
    H = rng.dirichlet(np.ones(classes), 200)
    y = np.array([rng.choice(classes, p=row) for row in H])
    trained = [0, *range(classes)]
    if classes == 2:
        judge_classifier(H[:, 1], y, trained, threshold=0.3)
    else:
        judge_classifier(H, np.eye(4)[y], np.eye(4)[trained])
    right = int(np.sum(y == (H[:, 1] > 0.3 if classes == 2 else H.argmax(axis=1))))
    wilson = binomtest(right, 200).proportion_ci(method="wilson")
    shares = [np.bincount(trained) / len(trained)] * 200
    lines = [figures(line) for line in capsys.readouterr().out.splitlines()]
    assert lines[0] == pytest.approx([200, right / 200, *wilson], abs=6e-4)
    assert lines[1][0] == pytest.approx(np.mean(y == 0))
    assert [lines[2][0], lines[3][0]] == pytest.approx([log_loss(y, H), log_loss(y, shares)], 5e-3)


def test_cross_entropy_sees_worth_that_accuracy_misses(capsys):
    y = np.arange(200) % 10 == 0
    judge_classifier(np.where(y, 0.4, 0.05), y, y)
    printed = capsys.readouterr().out
    assert "by cross-entropy: clearly better" in printed and "accuracy: cannot tell" in printed


def test_a_model_that_is_the_baseline_is_not_judged_on_rounding(capsys):
    y = np.arange(90) % 3 == 0
    judge_classifier(np.full(90, 1 / 3 + 1e-15), y, [0, 0, 0, 1, 1, 0])
    judge_regression(np.full(90, 1e-14), np.arange(90) + 1, [0])
    assert capsys.readouterr().out.count("cannot tell") == 2


def test_two_rows_of_a_class_give_no_verdict(capsys):
    judge_classifier(np.full(100, 0.001), np.arange(100) < 2, [0, 0, 0, 1])
    printed = capsys.readouterr().out
    assert "Too few rows" in printed and "clearly" not in printed


@pytest.mark.parametrize(
    ("H", "Y", "threshold", "message"),
    [
        ([-2, 3], [0, 1], 0.5, "probabilities"),
        ([[1, 1, 1]] * 2, [0, 1], 0.5, "probabilities"),
        ([0.2, 0.8], [1, 2], 0.5, "from 0 to 1"),
        ([0.2, 0.8], [0, 1, 1], 0.5, "one row for each"),
        ([0.2, 0.8], [0, 1], 30, "threshold must be"),
        (np.eye(3), np.eye(3), 0.3, "two classes"),
    ],
)
def test_what_cannot_be_judged_is_refused(H, Y, threshold, message):
    with pytest.raises(InputError, match=message):
        judge_classifier(H, Y, Y, threshold=threshold)
