"""One sound model, with a line or two changed to make each other answer."""

import numpy as np
import pytest
from exercises import answer_in, headline, verdict_on
from threadpoolctl import threadpool_limits

from helpers import check

MODEL = """
def my_model(X, Y, X_new):
    order = np.random.default_rng(0).permutation(len(X))
    test, train = order[: len(X) // 4], order[len(X) // 4 :]
    mean, spread = X[train].mean(axis=0), X[train].std(axis=0)
    A, B = (X[train] - mean) / spread, Y[train]
    W, b = np.zeros((X.shape[1], Y.shape[1])), np.zeros(Y.shape[1])
    for step in range(100):
        errors = {activation}(A @ W + b) - B
        W = W - 0.4 * A.T @ errors / len(A)
        b = b - 0.4 * errors.mean(axis=0)
    H, T = {activation}((X[test] - mean) / spread @ W + b), Y[test]
    H_new = {activation}((X_new - mean) / spread @ W + b)
    score = {score}
    return H_new, score
"""
REGRESSION, LOGISTIC, SOFTMAX = "whole_regression", "whole_logistic", "whole_softmax"
MODELS = {
    REGRESSION: MODEL.format(activation="", score="np.sqrt(np.mean((H - T) ** 2))"),
    LOGISTIC: MODEL.format(activation="sigmoid", score="np.mean((H > 0.5) == T)"),
    SOFTMAX: MODEL.format(activation="softmax", score="np.mean(H.argmax(1) == T.argmax(1))"),
}
SHUFFLE = "np.random.default_rng(0).permutation(len(X))"
TAPE = """
def my_model(X, Y, X_new):
    train, test = helpers.split_rows(Y)
    A = standardise(X, X[train]).astype("float32")
    W, b = tf.Variable(tf.zeros((X.shape[1], 1))), tf.Variable([0.0])
    for step in range(30):
        with tf.GradientTape() as tape:
            J = tf.reduce_mean((A[train] @ W + b - Y[train]) ** 2)
        for parameter, slope in zip([W, b], tape.gradient(J, [W, b])):
            parameter.assign_sub(0.2 * slope)
    score = tf.sqrt(tf.reduce_mean((A[test] @ W + b - Y[test]) ** 2))
    return standardise(X_new, X[train]) @ W + b, score
"""
UNSCALED_NORMAL_EQUATIONS = """
def my_model(X, Y, X_new):
    train, test = helpers.split_rows(Y)
    A, A_new = (np.column_stack([rows, np.ones(len(rows))]) for rows in (X, X_new))
    W = np.linalg.solve(A[train].T @ A[train], A[train].T @ Y[train])
    return (A_new @ W).ravel(), np.sqrt(np.mean((A[test] @ W - Y[test]) ** 2))
"""


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    """On tables this small, more threads only spin."""
    with threadpool_limits(1):
        yield


def changed(name, old, new):
    assert old in MODELS[name]
    return verdict_on(name, MODELS[name].replace(old, new))


def complaint(name, old, new):
    verdict = changed(name, old, new)
    assert verdict.status == "not yet"
    return headline(verdict)


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize(
    "old, new",
    [
        *[("rng(0)", f"rng({seed})") for seed in range(4)],
        ("// 4", "// 10"),
        ("// 4", "// 2"),
        ("    A, B =", "    train = train[len(X) // 8 :]; A, B ="),  # some kept for validation
        ("W = W - ", "W = (1 - 0.4 * 0.01) * W - "),
        ("std(axis=0)", "std(axis=0, ddof=1) + 1e-8"),
        ("        errors =", "        rows = np.roll(train, 32 * step)[:32]; "
         "A, B = (X[rows] - mean) / spread, Y[rows]; errors ="),
    ],
)  # fmt: skip
def test_sound_variations_pass(name, old, new):
    assert (verdict := changed(name, old, new)).passed, verdict


@pytest.mark.parametrize("code", [TAPE, UNSCALED_NORMAL_EQUATIONS], ids=["tape", "solve"])
def test_other_methods_pass(code):
    assert (verdict := verdict_on(REGRESSION, code)).passed, verdict


@pytest.mark.parametrize("name", MODELS)
def test_a_model_may_be_fitted_again_to_all_the_rows(name):
    scored = answer_in(MODELS[name])
    refitted = answer_in(MODELS[name].replace("order[len(X) // 4 :]", "order"))
    assert check(name, lambda *tables: (refitted(*tables)[0], scored(*tables)[1])).passed


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("kept", [slice(3, 4), slice(4)], ids=["last fold", "all folds"])
def test_cross_validation_passes(name, kept):
    turns = (f"np.roll({SHUFFLE}, {k} * len(X) // 4)" for k in range(4))
    folds = [answer_in(MODELS[name].replace(SHUFFLE, turn)) for turn in turns]

    def answer(*tables):
        predictions, scores = zip(*(fold(*tables) for fold in folds), strict=True)
        return np.mean(predictions[kept], axis=0), np.mean(scores)

    assert (verdict := check(name, answer)).passed, verdict


def test_tuning_on_validation_rows_is_no_leak():
    tuned = """
    test, validation = np.array_split(test, 2)
    fitted = (X[validation] - mean) / spread @ W
    b = (b + np.mean(Y[validation] - fitted)) / 2
    H, T ="""
    assert (verdict := changed(REGRESSION, "\n    H, T =", tuned)).passed, verdict


@pytest.mark.parametrize("name", MODELS)
def test_a_sound_model_meets_each_table_only_once(name):
    model, calls = answer_in(MODELS[name]), []
    assert check(name, lambda *tables: calls.append(1) or model(*tables)).passed
    assert len(calls) == (5 if name == LOGISTIC else 4)


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize(
    "old, new, said",
    [
        (SHUFFLE, "np.arange(len(X))", "Split:"),
        (SHUFFLE, "np.arange(len(X))[::-1]", "Split:"),
        ("X[train].mean(axis=0), X[train].std(axis=0)", "0, 1", "the features come standardised"),
        ("(X[test] - mean) / spread", "X[test]", "the features come standardised"),
        ("(X_new - mean) / spread", "X_new", "Standardise X_new just as"),
        ("X_new - mean", "X_new - X_new.mean(axis=0)", "not its own"),
        ("(X_new - mean) / spread", "(X_new - mean) / X_new.std(axis=0)", "not its own"),
        ("X[train].mean(axis=0), X[train].std(axis=0)", "X.mean(0), X.std(0)", "a leak"),
        ("X[train].mean", "X.mean", "a leak"),
        ("(X[test] - mean) / spread", "standardise(X[test], X[test])", "held-out rows too"),
        ("test, train =", "train, test =", "learned only 45 of a table's 180 rows"),
        ("b = b - 0.4", "b = b - 0", "a bias of 0"),
        ("range(100)", "range(2)", "times as large"),
        ("range(100)", "range(0)", "the same for every row"),
        ("spread, Y[train]", "spread, Y[train][::-1]", "hardly follow the features"),
        ("[test]", "[train]", "too good to come from unseen rows"),
        ("order[len(X) // 4 :]", "order", "too good to come from unseen rows"),
        ("[test]", "", "held-out rows alone"),
        ("H_new, score", "H_new, 0.75", "0.75 for quite different tables"),
        ("H_new, score", "H_new, 1 - score", "the score does not fit"),
        ("H_new, score", "H, score", "a row for each row of X_new"),
        ("H_new, score", "score, H_new", "swapped"),
        ("H_new, score", "H_new, ...", "half finished: score"),
        ("errors = ", "errors = ...  # ", "a ... that is not filled in"),
        ("X.shape[1], Y", "5, Y", "matrix product do not fit"),
    ],
)
def test_the_stage_at_fault_is_named(name, old, new, said):
    assert said in complaint(name, old, new)


@pytest.mark.parametrize(
    "name, old, new, said",
    [
        (REGRESSION, "0.4", "4", "huge or not finite"),
        (REGRESSION, "np.sqrt", "", "the mean squared error"),
        (REGRESSION, "np.sqrt(np.mean((H - T) ** 2))", "abs(H - T).mean()", "does not fit"),
        # Broadcasting makes this RMSE about as large as the squared error.
        (REGRESSION, "H - T", "H - T.ravel()", "does not fit"),
        (LOGISTIC, "H_new = sigmoid", "H_new = ", "holds the logits"),
        (SOFTMAX, "H_new = softmax", "H_new = ", "holds the logits"),
        (LOGISTIC, "return H_new", "return H_new > 0.5", "only 0s and 1s"),
        (SOFTMAX, "return H_new", "return H_new.argmax(1)", "It must be (90, 4)"),
        (SOFTMAX, "H_new = softmax", "H_new = sigmoid", "do not sum to 1"),
        (SOFTMAX, "return H_new", "return softmax(H_new)", "applied twice"),
        (LOGISTIC, "H, T = sigmoid", "H, T = ", "A probability of 0.5 is a logit of 0"),
        (LOGISTIC, "- 0.4", "+ 0.4", "fall where they should rise"),
        (LOGISTIC, "H_new, score", "H_new, 100 * score", "above 1"),
    ],
)
def test_mistakes_of_one_kind_of_model(name, old, new, said):
    assert said in complaint(name, old, new)


@pytest.mark.parametrize("name", MODELS)
def test_a_skeleton_gets_a_verdict_however_far_it_is_filled_in(name):
    lines = MODELS[name].splitlines()
    blanks = [k for k, line in enumerate(lines) if " = " in line]

    def verdict_with(blank):
        def empty(line):
            names = line.partition(" = ")[0]
            return f"{names} = " + ", ".join(["..."] * len(names.split(",")))

        code = (empty(line) if k in blank else line for k, line in enumerate(lines))
        return verdict_on(name, "\n".join(code))

    assert verdict_with(blanks).status == "not attempted"
    for k in blanks:
        for verdict in verdict_with([k]), verdict_with([j for j in blanks if j >= k]):
            assert not verdict.passed
