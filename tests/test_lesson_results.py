"""What the lessons print, against reference figures and other libraries.

nbval holds a run to the saved outputs, and these tests hold the saved outputs to the truth.
"""

import re
from functools import cache
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from lessons import ROOT, cells_of, definitions, execute, saved_text
from numpy.testing import assert_allclose
from scipy import special, stats
from sklearn import metrics
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import cross_val_predict, cross_val_score
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers import folds, load_table, split_rows

REFERENCE_FIGURES = {
    1: [
        "\n58\n",
        "gives (5, 2)",
        "W = [0.7955 0.4084 0.7546]  b = [4.4021]\nleast squares: cost 0.1043",
        "descent:       cost 1.4976",
        "Converged: cost 0.1043",
        "same as our loop: True",
    ],
    2: ["summed cost 0.690\nW = 1.06, b = -13.68\nboundary at 12.88 hours", "0.000, so fail"],
    3: [
        "by hand:       [[0.930220 0.062005 0.007774]]",
        "by hand:    6.07932",
        "TensorFlow: 6.07932",
        "[-0.152129 -0.342192  0.494321]",
        "[ 0.069146 -0.650978  0.581832]",
        "numerical equals tape: True",
        "derived equals tape: True",
        "    1 updates: cost 2.849417",
        "  100 updates: cost 0.684151",
        "  500 updates: cost 0.461059",
        "1,000 updates: cost 0.246752",
        "2,000 updates: cost 0.159483",
        "descend ends at cost 0.159483; same weights: True",
        "predicted: [2 2 2 1 1 1 0 0]",
        "[0.921976 0.078024 0.000001]",
    ],
}
CAR_FEATURES, BILL = ["weight_lb", "horsepower", "year"], ["bill_length_mm", "bill_depth_mm"]


@cache
def functions(number):
    return SimpleNamespace(**definitions(cells_of(number)))


def assert_printed(number, *texts):
    assert [text for text in texts if text not in saved_text(number)] == []


def printed_numbers(number, pattern):
    return np.array(re.findall(pattern, saved_text(number)), float)


@cache
def data(name, target, features=None):
    """X, y, and the training and test rows of the course's split."""
    table = pd.read_csv(ROOT / f"data/{name}.csv").dropna(subset=features and list(features))
    X = table[list(features)] if features else table.drop(columns=target)
    y = table[target].to_numpy() if target == "mpg" else pd.factorize(table[target], sort=True)[0]
    Y = y[:, None] if target in ("mpg", "diagnosis") else np.eye(y.max() + 1)[y]
    return X.to_numpy(float), y, *split_rows(Y)


def cars():
    return data("auto_mpg", "mpg", tuple(CAR_FEATURES))


def tumours():
    return data("breast_cancer", "diagnosis")


def penguins():
    return data("penguins", "species", tuple(BILL))


def ridge(l2, rows):
    return make_pipeline(StandardScaler(), Ridge(l2 * rows / 2))


def logistic(l2, rows):
    model = LogisticRegression(C=1 / (l2 * rows), solver="newton-cholesky", tol=1e-12)
    return make_pipeline(StandardScaler(), model)


def held_out_probabilities(X, y, train, test):
    return logistic(0.01, len(train)).fit(X[train], y[train]).predict_proba(X[test])


def assert_judged(number, y, train, test, H, predicted):
    right, n = int((y[test] == predicted).sum()), len(test)
    low, high = stats.binomtest(right, n).proportion_ci(method="wilson")
    baseline = DummyClassifier().fit(y[train], y[train]).score(y[test], y[test])
    assert_printed(
        number,
        f"on {n:,} test rows: {right / n:.3f} (95% interval {low:.3f} to {high:.3f})",
        f"commonest class: {baseline:.3f}",
        f"lower is better: {metrics.log_loss(y[test], H):.3g}",
    )


@pytest.mark.parametrize("number", [1, 2, 3])
def test_reference_figures(number):
    assert_printed(number, *REFERENCE_FIGURES[number])


@pytest.mark.parametrize("number", [1, 2, 3])
def test_derived_gradient_equals_the_tape(number):
    it, rng = functions(number), np.random.default_rng(0)
    Y = np.eye(3)[[0, 1, 2, 1, 0]][:, : 3 if number == 3 else 1]
    W, b, X = rng.normal(size=(4, Y.shape[1])), rng.normal(size=Y.shape[1]), rng.normal(size=(5, 4))
    tape = it.tape_gradients(it.tf.Variable(W), it.tf.Variable(b), X, Y)
    for derived, taped in zip(it.gradients(W, b, X, Y), tape, strict=True):
        assert_allclose(derived, taped)


def test_scalar_and_matrix_loops_agree():
    matrix, scalar = re.findall(r"weights after 1,000 updates: (.*)", saved_text(1))
    assert matrix == scalar


def test_the_largest_safe_rate_is_two_over_the_sharpest_bend():
    X = np.c_[[73, 93, 89, 96, 73], [80, 88, 91, 98, 66], [75, 93, 90, 100, 70], np.ones(5)]
    assert f"{2 / np.linalg.eigvalsh(2 * X.T @ X / 5).max():.3g}" == "4.54e-05"
    below, above = printed_numbers(1, r"goes from (\S+) to (\S+)")
    assert below[1] < below[0] < above[1]


def test_cars_agree_with_scikit_learn():
    X, y, train, test = cars()
    line, flat = (model.fit(X[train], y[train]) for model in (LinearRegression(), DummyRegressor()))
    squares = [(model.predict(X[test]) - y[test]) ** 2 for model in (line, flat)]
    ours, baseline = np.sqrt(np.mean(squares, axis=1))
    assert_printed(1, f"model {ours:.2f}, baseline {baseline:.2f}", f"test RMSE: {ours:.2f}")
    assert_printed(1, *(f"{effect:+.2f} mpg" for effect in line.coef_ * [1000, 10, 1]))

    def gain(ours, baseline, axis):
        return np.sqrt(baseline.mean(axis)) - np.sqrt(ours.mean(axis))

    interval = stats.bootstrap(squares, gain, paired=True, method="percentile", rng=1)
    ((low, high),) = printed_numbers(1, r"of the gain: \[(\S+) +([\d.]+)")
    assert_allclose([low, high], interval.confidence_interval, rtol=0.03)
    assert_printed(1, f"(95% interval {low:.2f} to {high:.2f})")


def test_polynomials_agree_with_numpy():
    X, y, train, _ = cars()
    parts = np.split(np.random.default_rng(0).permutation(train), [15])
    errors = []
    for degree in range(9):
        curve = np.polynomial.Polynomial.fit(X[parts[0], 0], y[parts[0]], degree)
        errors.append([metrics.root_mean_squared_error(y[i], curve(X[i, 0])) for i in parts])
    for degree in 0, 2, 8:
        seen, unseen = errors[degree]
        assert_printed(1, f"{degree}: training RMSE {seen:.1f}, validation RMSE {unseen:.1f}")
    assert np.argmin(errors, axis=0).tolist() == [8, 2]


def test_cross_validation_agrees_with_scikit_learn():
    X, y, train, test = cars()
    curved = np.c_[X, X[:, 0] ** 2]
    options = {"cv": folds(y[train, None]), "scoring": "neg_mean_squared_error"}
    expected = [
        [
            -cross_val_score(ridge(l2, 0.8 * len(train)), X[train], y[train], **options).mean()
            for X in (X, curved)
        ]
        for l2 in (0.0001, 0.01, 1)
    ]
    printed = printed_numbers(1, r"straight (\S+), with the square (\S+)")
    assert_allclose(printed, expected, atol=0.01)
    predicted = ridge(0.0001, len(train)).fit(curved[train], y[train]).predict(curved[test])
    error = metrics.root_mean_squared_error(y[test], predicted)
    assert_printed(1, "choose_l2 picks 0.0001", f"with the square: {error:.2f}")


def test_activations_and_costs_agree_with_scipy():
    two, three, Z = functions(2), functions(3), np.array([[-1000.0, 3, 1000], [0.5, -2, 17]])
    assert_allclose(two.sigmoid(Z), special.expit(Z))
    assert_allclose(three.softmax(Z), special.softmax(Z, axis=1))
    Y, same = np.eye(3)[[0, 1]], (np.eye(3), np.zeros(3), Z)
    for cost in two.cost, two.numpy_cost:
        assert_allclose(cost(*same, Y), -special.log_expit(Z * (2 * Y - 1)).mean())
    assert_allclose(three.cost(*same, Y), -special.log_softmax(Z, axis=1)[Y == 1].mean())


def test_cancer_agrees_with_scikit_learn():
    X, y, train, test = tumours()
    H = held_out_probabilities(*tumours())[:, 1]
    assert_judged(2, y, train, test, H, H > 0.3)
    (_, false_alarms), (misses, found) = metrics.confusion_matrix(y[test], H > 0.3)
    assert_printed(2, f"found: {found}, missed: {misses}; false alarms: {false_alarms}")
    model, cuts = logistic(0.01, 0.8 * len(train)), folds(y[train])
    unseen = cross_val_predict(model, X[train], y[train], cv=cuts, method="predict_proba")[:, 1]
    assert_printed(2, f"under the curve: {metrics.roc_auc_score(y[train], unseen):.3f}")
    for cut in 0.1, 0.3, 0.5, 0.7, 0.9:
        scores = metrics.precision_recall_fscore_support(y[train], unseen > cut, average="binary")
        assert_printed(2, f"{cut}: precision {scores[0]:.3f}, recall {scores[1]:.3f}")
    plain = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
    ratios = np.exp(plain.fit(X[train, :2], y[train]).coef_[0])
    assert_printed(2, *(f"odds × {ratio:.2f}" for ratio in ratios))


@pytest.mark.parametrize("number, table", [(2, tumours), (3, penguins)])
def test_the_recaps_whole_model_agrees_with_scikit_learn(number, table):
    X, y, _, _ = table()
    test, train = np.split(np.random.default_rng(0).permutation(len(X)), [len(X) // 4])
    predicted = held_out_probabilities(X, y, train, test).argmax(axis=1)
    assert_printed(number, f"test accuracy: {np.mean(predicted == y[test]):.3f}")


def test_penguins_agree_with_scikit_learn():
    _, y, train, test = penguins()
    H = held_out_probabilities(*penguins())
    assert_judged(3, y, train, test, H, H.argmax(axis=1))
    assert set(y[test][H.argmax(axis=1) != y[test]]) == {1}  # the prose says all are Chinstraps


def test_digits_agree_with_scikit_learn():
    X, y, rest, test = data("digits", "digit")
    train = rest[split_rows(np.eye(10)[y[rest]])[0]]
    # Stopping after some epochs is not the same penalty as L2, so the two agree only closely.
    model = LogisticRegression(C=10, solver="newton-cg").fit(X[train] / 16, y[train])
    ours = printed_numbers(3, rf"on {len(test)} test rows: (\S+)")
    assert_allclose(ours, [model.score(X[test] / 16, y[test])], atol=0.01)


def test_the_network_does_as_well_as_scikit_learns_and_zeros_would_not():
    it = functions(3)
    X, Y = it.circle_rows(150, seed=0)
    fresh_X, fresh_Y = it.circle_rows(1000, seed=1)
    rival = MLPClassifier([8], solver="lbfgs", max_iter=2000, random_state=0).fit(X, Y[:, 1])
    ours = printed_numbers(3, r"on 1,000 test rows: (\S+)")
    assert_allclose(ours, [rival.score(fresh_X, fresh_Y[:, 1])], atol=0.02)
    W1, b1, W2, b2 = (it.tf.Variable(np.zeros(shape)) for shape in ((2, 8), 8, (8, 2), 2))
    it.train_network([W1, b1, W2, b2], X, Y, steps=5)
    assert not np.any(W1) and not np.any(W2)


def test_keras_and_scikit_learn_reach_our_numbers():
    ours = [
        printed_numbers(1, r"RMSE: model ([\d.]+)")[0],
        *(printed_numbers(number, r"lower is better: (\S+)")[0] for number in (2, 3)),
    ]
    keras = printed_numbers(3, r"test cost ([\d.]+)")
    assert_allclose([keras[0] ** 0.5, *keras[1:]], ours, atol=0.006)

    def table(name, target, task, features=None):
        return load_table(ROOT / f"data/{name}.csv", target=target, task=task, features=features)

    names = vars(functions(3)) | {
        "cars": table("auto_mpg", "mpg", "regression", CAR_FEATURES),
        "cancer": table("breast_cancer", "diagnosis", "binary"),
        "penguins": table("penguins", "species", "multiclass", BILL),
    }
    text = next(cell.source for cell in cells_of(3) if "from sklearn" in cell.source)
    code = re.search(r"```python\n(.*?)```", text, re.DOTALL)[1]
    printed = execute(code, names)[1].split()
    assert printed == re.findall(r"# ([\d.]+)", code) == [f"{figure:.2f}" for figure in ours]


def test_the_own_data_examples_agree_with_scikit_learn():
    table = pd.read_csv(ROOT / "data/auto_mpg.csv").drop(columns="name")
    X, y, train, test = data("auto_mpg", "origin", tuple(table.columns.drop("origin")))
    l2 = printed_numbers(3, r"L2 strength of ([\d.]+)\.")[0]
    H = logistic(l2, len(train)).fit(X[train], y[train]).predict_proba(X[test])
    assert_judged(3, y, train, test, H, H.argmax(axis=1))
    for number in 1, 2, 3:
        assert "clearly better" in saved_text(number).rpartition("Verdict")[2].splitlines()[0]
