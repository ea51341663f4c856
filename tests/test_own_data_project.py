"""The whole section, on a few small tables that are each fitted once."""

import csv
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import tensorflow as tf
from models import binary_cross_entropy, cross_entropy, squared_error
from scipy.stats import linregress
from sklearn.linear_model import Ridge
from sklearn.metrics import confusion_matrix, roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import helpers
from helpers import InputError

FUNCTIONS = {
    "regression": (squared_error, lambda W, b, X: X @ W + b),
    "binary": (binary_cross_entropy, lambda W, b, X: tf.sigmoid(X @ W + b)),
    "multiclass": (cross_entropy, lambda W, b, X: tf.nn.softmax(X @ W + b)),
}


def fitted(source, task, **settings):
    table = helpers.load_table(source, target="y", task=task)
    return helpers.fit_table(*FUNCTIONS[task], table, **settings)


def printed(capsys):
    return " ".join(capsys.readouterr().out.split())


def read(path):
    return list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))


def patients():
    """Smoking triples the slope of bmi. Some ages are missing."""
    rng = np.random.default_rng(0)
    bmi, age, smoker = rng.normal(30, 5, 160), rng.normal(40, 9, 160), rng.random(160) < 0.4
    y = 500 + (bmi - 30) * np.where(smoker, 30, 10) + rng.normal(0, 10, 160)
    age[::9] = np.nan
    return pd.DataFrame({"bmi": bmi, "age": age, "smoker": np.where(smoker, "yes", "no"), "y": y})


@pytest.fixture(scope="module")
def charges(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "charges.csv"
    patients().to_csv(path, index=False)
    return fitted(path, "regression", products=("BMI", "smoker"), log_target=True)


@pytest.fixture(scope="module")
def rare():
    rng = np.random.default_rng(0)
    x = rng.normal(size=600)
    y = (1.5 * x - 3 + rng.logistic(size=600) > 0).astype(int)
    return fitted(pd.DataFrame({"x": x, "y": y}), "binary", threshold=0.7)


@pytest.fixture(scope="module")
def grades():
    """Separable classes, one of them with a single row, and labels that trouble a spreadsheet."""
    x = np.r_[np.linspace(0, 1, 8), np.linspace(5, 6, 9), 20]
    labels = ["=SUM(A1)"] * 8 + ["합격"] * 9 + ["$x_$"]
    return fitted(pd.DataFrame({"점수": x, "y": labels}), "multiclass")


def test_a_remedy_is_used_only_if_it_helps(charges):
    notes = " ".join(repr(charges).split())
    assert "charges.csv: y fitted on 120 training rows, with 40 held out" in notes
    for verdict, after, before in re.findall(r"(Used|Left out) .*? is (\S+) with it, (\S+)", notes):
        assert (float(after) < float(before)) == (verdict == "Used")
    assert "Left out log(y)" in notes and "Used bmi × smoker" in notes
    assert np.std(charges.validation - charges.fit.Y) == pytest.approx(10, rel=0.15)  # the noise


def test_test_rows_influence_nothing(charges):
    altered = patients()
    altered.loc[charges.test_rows, ["bmi", "age", "smoker", "y"]] = [99.0, 1e3, "pipe", 3.0]
    altered.loc[charges.test_rows[:9], "bmi"] = np.nan
    other = fitted(altered, "regression", products=[("bmi", "smoker")], log_target=True)
    assert other.notes[1:] == charges.notes[1:]
    rows = [{"bmi": 33, "age": None, "smoker": "yes"}, {"bmi": None, "age": 1, "smoker": "pipe"}]
    first, second = (m.fit.predictions(m.fit.table.read_new(rows).X) for m in (charges, other))
    assert first == pytest.approx(second, rel=1e-9)


def test_a_log_target_is_read_in_percent_and_predicted_in_its_own_units(capsys):
    rng = np.random.default_rng(0)
    x = rng.normal(size=400)
    y = 100 * 2**x * np.exp(rng.normal(0, 0.3, 400))
    model = fitted(pd.DataFrame({"x": x, "y": y}), "regression", log_target=True)
    helpers.report_weights(model)
    found = re.search(r"% change in y.*x, per 1 (\S+) (\S+) to (\S+)", printed(capsys))
    line = linregress(x[model.fit.rows], np.log(y[model.fit.rows]))
    slopes = line.slope + line.stderr * np.array([0, -1.97, 1.97])
    assert list(map(float, found.groups())) == pytest.approx(100 * np.expm1(slopes), abs=1.5)
    assert model.fit.predictions(np.zeros((1, 1))) == pytest.approx(100 * np.exp(0.045), rel=0.03)


def test_every_output_names_its_table(charges, capsys):
    helpers.judge_model(charges)
    assert re.match("charges.csv.* clearly better", printed(capsys))
    assert "charges.csv" in helpers.plot_model_checks(charges)[0].figure.get_suptitle()
    assert helpers.report_weights(charges).get_title() == "charges.csv"
    assert printed(capsys).startswith("charges.csv")
    helpers.predict_rows(charges, {"bmi": 300, "age": 40, "smoker": "no"})
    assert re.match(r"charges.csv.* Row 1: 3,\d{3} .*far outside", printed(capsys))


def test_doubts_are_repeated_beside_the_verdict(charges, capsys):
    run = replace(charges.fit.run, status="still falling")
    model = replace(charges, fit=replace(charges.fit, run=run), giveaways=["A leak."])
    helpers.judge_model(model)
    for text in repr(model), printed(capsys):
        assert "did not converge" in text and text.endswith("A leak.")
    assert "converge" not in repr(charges)


def test_residuals_come_from_validation_rows(charges):
    points = helpers.plot_model_checks(charges)[0].lines[-1].get_xydata()
    assert sorted(points.sum(axis=1)) == pytest.approx(sorted(charges.fit.Y[:, 0]))


def test_a_threshold_is_suggested_with_its_true_counts(rare):
    pattern = r"threshold = (\S+), which finds (\d+) and falsely flags (\d+)"
    threshold, found, false = map(float, re.search(pattern, " ".join(rare.notes)).groups())
    counts = confusion_matrix(rare.fit.Y, rare.validation > threshold)
    assert threshold < 0.5 and (found, false) == (counts[1, 1], counts[0, 1])


def test_the_chosen_threshold_is_used_everywhere(rare, tmp_path, capsys):
    table = rare.fit.table
    H, Y = rare.fit.predictions(table.X[rare.test_rows]), table.Y[rare.test_rows]
    counts = confusion_matrix(Y, H > 0.7)
    helpers.judge_model(rare)
    text = printed(capsys)
    assert f"1 {counts[1].sum()} {counts[1, 1]} {counts[0, 1]} " in text
    assert f"{roc_auc_score(Y, H):.0%} of the time" in text
    drawn = helpers.plot_model_checks(rare)[1].texts
    assert sorted(int(number.get_text()) for number in drawn) == sorted(counts.flat)

    pd.DataFrame({"x": np.linspace(0, 4, 41)}).to_csv(tmp_path / "new.csv", index=False)
    helpers.predict_file(rare, tmp_path / "new.csv", probabilities=True)
    header, *rows = read(tmp_path / "new_predictions.csv")
    assert header == ["y", "P(0)", "P(1)"] and any(0.5 < float(row[2]) < 0.7 for row in rows)
    assert [row[0] for row in rows] == [str(int(float(row[2]) > 0.7)) for row in rows]
    helpers.predict_rows(rare, [{"x": x} for x in np.linspace(1.5, 3, 16)])
    shown = re.findall(r"Row \d+: (\d), .*?P\(1\) = (\S+)%", printed(capsys))
    assert len(shown) == 16 and all(label == str(int(float(p) > 70)) for label, p in shown)


def test_a_second_file_is_predicted_from_all_labelled_rows(charges, tmp_path, capsys):
    path = tmp_path / "new.csv"
    path.write_text("Id,bmi,age,smoker\n007,35,50,yes\n008,,,no\n009,25,30,pipe\n")
    helpers.predict_file(charges, path)
    assert re.search(r"all 160 rows.* 3 rows.*bmi \(1\).*smoker = pipe \(1\)", printed(capsys))
    header, *rows = read(tmp_path / "new_predictions.csv")
    assert header == ["Id", "y"] and [row[0] for row in rows] == ["007", "008", "009"]

    known = patients()
    both = pd.concat([known, pd.read_csv(path)])
    bmi, age = (both[name].fillna(known[name].median()) for name in ("bmi", "age"))
    smokes = both.smoker == "yes"
    X = np.c_[bmi, age, both.age.isna(), smokes, (bmi - 30) * smokes]
    ridge = make_pipeline(StandardScaler(), Ridge(160 * charges.fit.recipe.l2 / 2))
    expected = ridge.fit(X[:160], known.y).predict(X[160:])
    assert [float(row[1]) for row in rows] == pytest.approx(expected, rel=1e-5)
    weights = [float(row[1]) for row in read(tmp_path / "new_weights.csv")[1:]]
    assert X[160:] @ weights[:-1] + weights[-1] == pytest.approx(expected, rel=1e-5)


def test_awkward_classes_go_through_the_whole_section(grades, tmp_path, capsys):
    helpers.judge_model(grades)
    assert "Too few rows to judge" in printed(capsys)
    helpers.plot_model_checks(grades)[0].figure.canvas.draw()
    helpers.report_weights(grades).figure.canvas.draw()
    assert "against '합격'" in printed(capsys)
    helpers.predict_rows(grades, {"점수": 5.5})
    assert re.search(r"Row 1: 합격.*P\(\$x_\$\).*P\(=SUM\(A1\)\).*P\(합격\)", printed(capsys))
    (tmp_path / "새.csv").write_text("점수\n0.5\n5.5\n", encoding="utf-8")
    helpers.predict_file(grades, tmp_path / "새.csv")
    assert read(tmp_path / "새_predictions.csv") == [["y"], ["'=SUM(A1)"], ["합격"]]


def test_without_a_second_file_nothing_is_written(charges, capsys):
    helpers.predict_file(charges, None)
    assert "set predict_path" in printed(capsys)
    assert [path.name for path in charges.fit.table.path.parent.iterdir()] == ["charges.csv"]


@pytest.mark.parametrize(
    ("step", "arguments", "cell"),
    [
        ("fit_table", (*FUNCTIONS["regression"], None), "load_table"),
        ("judge_model", (None,), "fit_table"),
        ("plot_model_checks", (None,), "fit_table"),
        ("report_weights", (None,), "fit_table"),
        ("predict_rows", (None, {}), "fit_table"),
        ("predict_file", (None, None), "fit_table"),
    ],
)
def test_after_a_failed_cell_each_step_says_which_to_mend(step, arguments, cell):
    with pytest.raises(InputError, match=f"the cell with {cell}"):
        getattr(helpers, step)(*arguments)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"squares": ["agee"]}, "Did you mean 'age'"),
        ({"squares": "smoker"}, "no square"),
        ({"products": ["bmi", "age", "smoker"]}, "pairs of names"),
        ({"log_target": True}, "above 0"),
        ({"threshold": 0.2}, "two classes"),
    ],
)
def test_a_setting_that_cannot_work_is_refused(settings, message):
    with pytest.raises(InputError, match=message):
        fitted(patients().assign(y=lambda rows: rows.y - 500), "regression", **settings)
