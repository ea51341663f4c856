"""Each lesson's last section, on awkward tables, with only its three settings changed."""

import numpy as np
import pandas as pd
import pytest
from lessons import run_own_data

pytestmark = [pytest.mark.parametrize("number", [1, 2, 3]), pytest.mark.filterwarnings("error")]


def run_on(number, features, signal, folder, cuts=(0.35, 0.7)):
    """The target is `signal` itself, or classes cut from it at the given quantiles."""
    classes = np.digitize(signal, np.quantile(signal, cuts[3 - number :]))
    target = signal if number == 1 else np.array(["_low", "$a$", "<b>|"])[classes]
    pd.DataFrame(features).add_prefix("$x$").assign(y=target).to_csv(folder / "t.csv", index=False)
    names, printed = run_own_data(number, folder / "t.csv", "y")
    assert names["own_run"].status == "converged" and "nan" not in printed
    return names, printed


def test_ten_rows_and_one_feature(number, tmp_path):
    x = np.linspace(0.5, 5, 10)
    assert "Too few rows to judge" in run_on(number, x, 2 * x + 0.1, tmp_path)[1]


def test_more_features_than_rows_in_wild_units(number, tmp_path):
    X = np.random.default_rng(0).normal(size=(40, 120))
    run_on(number, np.c_[X * np.logspace(-9, 9, 120), np.full(40, 0.1)], X[:, 0], tmp_path)


def test_rare_and_separable_classes(number, tmp_path):
    X = np.random.default_rng(1).normal(size=(200, 2))
    names, printed = run_on(number, X, X.sum(axis=1), tmp_path, cuts=(0.5, 0.997))
    if number == 1:
        assert names["own_score"] < names["own_baseline"] / 1000
    else:
        assert "Too few rows to judge the rarest class" in printed
