import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from scipy.stats import linregress, t
from sklearn.linear_model import LogisticRegression, Ridge

from helpers import Run, TableModel, load_table, report_weights
from helpers.own_data.intervals import weights_of
from helpers.own_data.model import Fit, Recipe
from helpers.printing import aligned


def penalised_fit(X, y, task, l2):
    """A Fit with scikit-learn's weights, which are quick enough to simulate with."""
    table = load_table(pd.DataFrame(X).add_prefix("x").assign(y=y), target="y", task=task)
    mean, spread, n = table.X.mean(axis=0), table.X.std(axis=0), len(y)
    model = Ridge(n * l2 / 2) if task == "regression" else LogisticRegression(C=1 / (n * l2))
    model.fit((table.X - mean) / spread, y)
    W, b = np.atleast_2d(model.coef_).T, np.atleast_1d(model.intercept_)
    run = Run(W, b, np.zeros(1), "converged", "")
    return Fit(Recipe(None, None, [], l2=l2), table, np.arange(n), [], mean, spread, run)


def report(fit):
    return report_weights(TableModel(fit, None, None, 0.5, [], []))


def test_a_slopes_interval_is_students():
    x = np.linspace(100, 200, 30)
    y = 0.5 * x + np.resize([3, -3], 30) * (abs(x - 150) < 40)
    (weight,), biases = weights_of(penalised_fit(x, y, "regression", 1e-9))
    line = linregress(x, y)
    expected = t.interval(0.95, 28, line.slope, line.stderr)
    assert (weight.low, weight.high) == pytest.approx(expected)
    assert biases[None] == pytest.approx(line.intercept, abs=1e-5)


def test_an_odds_ratios_interval_is_woolfs(capsys):
    counts = np.array([40, 20, 15, 30])
    x, y = np.repeat([0, 0, 1, 1], counts), np.repeat([0, 1, 0, 1], counts)
    report(penalised_fit(x, y, "binary", 0.01))
    low, high = 40 * 30 / (20 * 15) * np.exp(np.array([-1.96, 1.96]) * np.sqrt(sum(1 / counts)))
    assert f"{low:.3g} to {high:.3g}" in capsys.readouterr().out


@pytest.mark.parametrize("task", ["regression", "binary", "multiclass"])
def test_intervals_hold_the_truth_despite_a_strong_penalty(task):
    rng, w, held = np.random.default_rng(0), np.array([1.5, -0.7, 0.3, 0]), []
    W = np.c_[0 * w, w, w[::-1]]
    for _ in range(30):
        X = rng.normal(size=(300, 4)) + 0.7 * rng.normal(size=(300, 1))
        if task == "regression":
            y, truth = X @ w + rng.normal(size=300) * X[:, 1], w
        elif task == "binary":
            y, truth = (rng.random(300) < expit(X @ w)).astype(int), w
        else:
            y = (X @ W + rng.gumbel(size=(300, 3))).argmax(axis=1)
            commonest = np.bincount(y).argmax()
            truth = np.delete(W - W[:, [commonest]], commonest, axis=1).T.ravel()
        weights = weights_of(penalised_fit(X, y, task, 0.1))[0]
        held += [a.low <= true <= a.high for a, true in zip(weights, truth, strict=True)]
        assert not weights[0].uncertain or task == "multiclass"
    assert np.mean(held) >= 0.9


def test_what_the_rows_cannot_say_is_marked_in_the_table_and_the_picture(capsys):
    rng = np.random.default_rng(0)
    a, b, c, noise = rng.normal(size=(4, 500))
    X = np.c_[a, b, a + b + 0.045 * noise, c, np.arange(500) < 2]
    ax = report(penalised_fit(X, X @ [1, 1, 5, 2, 9] + rng.normal(0, 0.1, 500), "regression", 0.01))
    lines = {line[:2]: line for line in capsys.readouterr().out.splitlines()}
    assert all(lines[name].endswith("uncertain: overlaps") for name in ("x0", "x1", "x2"))
    assert "uncertain" not in lines["x3"] and lines["x4"].endswith("uncertain: few rows")
    dots = [line for line in ax.lines if line.get_marker() == "o"]
    assert sum(dot.get_markerfacecolor() == dot.get_color() for dot in dots) == 1


def test_with_more_features_than_rows_no_weight_is_pinned_down(capsys):
    rng = np.random.default_rng(0)
    report(penalised_fit(rng.normal(size=(10, 30)), rng.normal(size=10), "regression", 1))
    text = capsys.readouterr().out
    assert "12 strongest of 30" in text and text.count(" any  uncertain") == 12


def test_columns_line_up_around_hangul():
    assert aligned([["나이", "1"], ["age", "22"]], "<>") == "나이   1\nage   22"
