"""What the lessons compute, against reference figures and other libraries, not saved outputs."""

import re
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from boxes import assert_legible
from lessons import ROOT, cells_of, execute, run_lesson
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special, stats
from sklearn import metrics
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers import folds, split_rows

every_lesson = pytest.mark.parametrize("number", [1, 2, 3])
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
CARS = pd.read_csv(ROOT / "data/auto_mpg.csv")


def lesson(number):
    return SimpleNamespace(**run_lesson(number).names)


def assert_printed(number, *texts):
    assert [text for text in texts if text not in run_lesson(number).printed] == []


def logistic(l2, rows):
    model = LogisticRegression(C=1 / (l2 * rows), solver="newton-cholesky", tol=1e-12)
    return make_pipeline(StandardScaler(), model)


def assert_accuracy_reported(number, actual, predicted, training_labels):
    right, n = int((actual == predicted).sum()), len(actual)
    low, high = stats.binomtest(right, n).proportion_ci(method="wilson")
    baseline = DummyClassifier().fit(training_labels, training_labels).score(actual, actual)
    assert_printed(
        number,
        f"on {n:,} test rows: {right / n:.3f} (95% interval {low:.3f} to {high:.3f})",
        f"commonest class: {baseline:.3f}",
    )


@every_lesson
def test_reference_figures(number):
    assert_printed(number, *REFERENCE_FIGURES[number])


@every_lesson
def test_figures_are_legible(number):
    for figure in run_lesson(number).figures:
        assert_legible(figure)


@every_lesson
def test_both_ends_of_every_slider_are_legible(number):
    for explorer in run_lesson(number).explorers:
        for slider in explorer.sliders.values():
            options = [value for _, value in getattr(slider, "options", [])]
            for value in (options[0], options[-1]) if options else (slider.min, slider.max):
                slider.value = value
                assert_legible(explorer.figure)


@pytest.mark.parametrize("number, rows", [(1, "exam"), (2, "study"), (3, "small")])
def test_derived_gradient_equals_the_tape(number, rows):
    it = lesson(number)
    X, Y = getattr(it, f"X_{rows}"), getattr(it, f"Y_{rows}")
    tape = it.tape_gradients(it.tf.Variable(it.W_start), it.tf.Variable(it.b_start), X, Y)
    for derived, taped in zip(it.gradients(it.W_start, it.b_start, X, Y), tape, strict=True):
        assert_allclose(derived, taped)


def test_scalar_and_matrix_loops_agree():
    matrix, scalar = re.findall(r"weights after 1,000 updates: (.*)", run_lesson(1).printed)
    assert matrix == scalar


def test_the_largest_safe_rate_is_two_over_the_sharpest_bend():
    X = np.c_[lesson(1).X_exam, np.ones(5)]
    assert f"{2 / np.linalg.eigvalsh(2 * X.T @ X / 5).max():.3g}" == "4.54e-05"
    below, above = re.findall(r"goes from (\S+) to (\S+)", run_lesson(1).printed)
    assert float(below[1]) < float(below[0]) < float(above[1])


def test_cars_agree_with_scikit_learn():
    it = lesson(1)
    X, y = CARS[["weight_lb", "horsepower", "year"]].to_numpy(float), CARS.mpg.to_numpy()
    train, test = it.train_rows, it.test_rows
    assert sorted([*train, *test]) == list(range(len(CARS)))
    line, flat = (model.fit(X[train], y[train]) for model in (LinearRegression(), DummyRegressor()))
    squares = [(model.predict(X[test]) - y[test]) ** 2 for model in (line, flat)]
    ours, baseline = np.sqrt(np.mean(squares, axis=1))
    assert_printed(1, f"model {ours:.2f}, baseline {baseline:.2f}", f"test RMSE: {ours:.2f}")
    assert_array_equal(test, split_rows(it.cars.Y)[1])
    assert_allclose(it.per_unit, line.coef_, rtol=1e-6)

    def gain(ours, baseline, axis):
        return np.sqrt(baseline.mean(axis)) - np.sqrt(ours.mean(axis))

    interval = stats.bootstrap(squares, gain, paired=True, method="percentile", rng=1)
    low, high = np.percentile(it.gains, [2.5, 97.5])
    assert_allclose([low, high], interval.confidence_interval, rtol=0.03)
    assert_printed(1, f"(95% interval {low:.2f} to {high:.2f})")


def test_polynomials_agree_with_numpy():
    it = lesson(1)
    assert not set(it.shuffled) & set(it.test_rows)
    few, others = CARS.iloc[it.shuffled[:15]], CARS.iloc[it.shuffled[15:]]
    errors = []
    for degree in range(9):
        curve = np.polynomial.Polynomial.fit(few.weight_lb, few.mpg, degree)
        errors.append([it.rmse(curve(cars.weight_lb), cars.mpg) for cars in (few, others)])
    for degree in 0, 2, 8:
        seen, unseen = errors[degree]
        assert_printed(1, f"{degree}: training RMSE {seen:.1f}, validation RMSE {unseen:.1f}")
    assert np.argmin(errors, axis=0).tolist() == [8, 2]


def test_cross_validation_agrees_with_scikit_learn():
    it = lesson(1)
    for l2 in it.strengths:
        model = make_pipeline(StandardScaler(), Ridge(l2 * 0.8 * len(it.Y_cars) / 2))
        options = {"cv": folds(it.Y_cars), "scoring": "neg_mean_squared_error"}
        expected = -cross_val_score(model, it.X_curved, it.Y_cars, **options).mean()
        assert_allclose(it.validation_cost(it.X_curved, it.Y_cars, l2), expected, rtol=1e-3)
    model = make_pipeline(StandardScaler(), Ridge(0.0001 * len(it.Y_cars) / 2))
    predicted = model.fit(it.X_curved, it.Y_cars).predict(it.X_test_curved)
    error = metrics.root_mean_squared_error(CARS.mpg[it.test_rows], predicted)
    assert_printed(1, "choose_l2 picks 0.0001", f"with the square: {error:.2f}")


def test_activations_and_costs_agree_with_scipy():
    two, three, Z = lesson(2), lesson(3), np.array([[-1000.0, 3, 1000], [0.5, -2, 17]])
    assert_allclose(two.sigmoid(Z), special.expit(Z))
    assert_allclose(three.softmax(Z), special.softmax(Z, axis=1))
    Y, same = np.eye(3)[[0, 1]], (np.eye(3), np.zeros(3), Z)
    for cost in two.cost, two.numpy_cost:
        assert_allclose(cost(*same, Y), -special.log_expit(Z * (2 * Y - 1)).mean())
    assert_allclose(three.cost(*same, Y), -special.log_softmax(Z, axis=1)[Y == 1].mean())


def test_cancer_agrees_with_scikit_learn():
    it, table = lesson(2), pd.read_csv(ROOT / "data/breast_cancer.csv")
    X, y = table.iloc[:, :-1].to_numpy(), (table.diagnosis == "malignant").to_numpy(int)
    train, test = it.train_rows, it.test_rows
    H = logistic(0.01, len(train)).fit(X[train], y[train]).predict_proba(X[test])[:, 1]
    assert_allclose(it.H_test[:, 0], H, atol=1e-6)
    assert_accuracy_reported(2, y[test], H > 0.3, y[train])
    counts = metrics.confusion_matrix(y[test], H > 0.3)
    assert_array_equal(it.confusion(it.H_test > 0.3, it.Y_test), counts)
    model, cuts = logistic(0.01, 0.8 * len(train)), folds(y[train])
    unseen = cross_val_predict(model, X[train], y[train], cv=cuts, method="predict_proba")[:, 1]
    assert_allclose(it.H_folds[:, 0], unseen, atol=2e-3)
    assert_allclose(it.roc_area, metrics.roc_auc_score(y[train], it.H_folds))
    scores = metrics.precision_recall_fscore_support(y[train], unseen > 0.3, average="binary")
    assert_printed(2, f"0.3: precision {scores[0]:.3f}, recall {scores[1]:.3f}")
    plain = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
    assert_allclose(it.pair.W.T, plain.fit(X[train, :2], y[train]).coef_, rtol=1e-6)


@pytest.mark.parametrize("number, name", [(2, "cancer"), (3, "penguins")])
def test_the_recaps_whole_model_agrees_with_scikit_learn(number, name):
    it = lesson(number)
    table = getattr(it, name)
    y = table.Y[:, 0] if number == 2 else table.Y.argmax(axis=1)
    model = logistic(0.01, len(it.train)).fit(table.X[it.train], y[it.train])
    assert_allclose(it.W.T, model[-1].coef_, atol=0.02)
    assert_printed(number, f"test accuracy: {model.score(table.X[it.test], y[it.test]):.3f}")


def test_penguins_agree_with_scikit_learn():
    it = lesson(3)
    table = pd.read_csv(ROOT / "data/penguins.csv").dropna(subset=it.bill)
    X, y = table[it.bill].to_numpy(), table.species.to_numpy()
    train, test = split_rows(it.penguins.Y)
    model = logistic(0.01, len(train)).fit(X[train], y[train])
    assert_allclose(it.predict_species(it.X_test), model.predict_proba(X[test]), atol=1e-6)
    assert_accuracy_reported(3, y[test], model.predict(X[test]), y[train])
    assert set(y[test][model.predict(X[test]) != y[test]]) == {"Chinstrap"}


def test_digits_agree_with_scikit_learn():
    it, table = lesson(3), pd.read_csv(ROOT / "data/digits.csv")
    X, y = table.iloc[:, :-1].to_numpy() / 16, table.digit
    train, test, guessed = it.digit_train, it.digit_test, it.H_digits.argmax(axis=1)
    assert sorted([*train, *it.digit_valid, *test]) == list(range(len(X)))
    assert_accuracy_reported(3, y[test], guessed, y[train])
    assert_array_equal(it.digit_counts, metrics.confusion_matrix(y[test], guessed))
    # Stopping after some epochs is not the same penalty as L2, so the two agree only closely.
    model = LogisticRegression(C=10, solver="newton-cg").fit(X[train], y[train])
    assert np.mean(model.predict(X[test]) == guessed) > 0.98
    assert_allclose(np.mean(guessed == y[test]), model.score(X[test], y[test]), atol=0.01)


def test_the_network_finds_the_circle_and_zeros_would_not():
    it = lesson(3)
    points = np.random.default_rng(5).uniform(-1.4, 1.4, size=(2000, 2))
    assert np.mean(it.predict_circle(points).argmax(axis=1) == (np.hypot(*points.T) > 1)) > 0.94
    assert_array_equal(it.X_circle, lesson(2).X_plane)
    W1, b1, W2, b2 = (it.tf.Variable(0 * each) for each in (it.W1, it.b1, it.W2, it.b2))
    it.train_network([W1, b1, W2, b2], it.X_circle, it.Y_circle, steps=5)
    assert not np.any(W1) and not np.any(W2)


def test_keras_and_scikit_learn_reach_our_numbers():
    one, two, three = lesson(1), lesson(2), lesson(3)
    ours = [
        float(re.search(r"RMSE: model ([\d.]+)", run_lesson(1).printed)[1]),
        metrics.log_loss(two.Y_test, two.H_test),
        metrics.log_loss(three.Y_test, three.predict_species(three.X_test)),
    ]
    keras = [float(cost) for cost in re.findall(r"test cost ([\d.]+)", run_lesson(3).printed)]
    assert_allclose([keras[0] ** 0.5, *keras[1:]], ours, atol=0.006)
    assert_allclose(three.car_model.get_weights()[0], one.car_run.W, atol=0.2)

    text = next(cell.source for cell in cells_of(3) if "from sklearn" in cell.source)
    code = re.search(r"```python\n(.*?)```", text, re.DOTALL)[1]
    printed = execute(code, dict(run_lesson(3).names))[1].split()
    assert printed == re.findall(r"# ([\d.]+)", code) == [f"{figure:.2f}" for figure in ours]
