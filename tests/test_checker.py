import json
import subprocess
import sys

import numpy as np
import pytest
import tensorflow as tf
from exercises import headline, verdict_on
from hypothesis import given
from hypothesis import strategies as st

from helpers import InputError, check, progress
from helpers.exercises import checker
from helpers.exercises.checker import EXERCISES, LESSONS
from helpers.exercises.exercise import Calculation, Exercise
from helpers.exercises.questions import QUESTIONS

FUNCTIONS = {name: e for name, e in EXERCISES.items() if isinstance(e, Exercise)}
LISTED = {
    name: e.mistakes for name, e in EXERCISES.items() if isinstance(e, Calculation | Exercise)
}
ARGUMENTS = {name: list(e.draw(np.random.default_rng(0), 4, 3, 2)) for name, e in FUNCTIONS.items()}
WHOLE = ["whole_regression", "whole_logistic", "whole_softmax"]
PLAIN = "The result is wrong for the input below"
NORMALISE = "; return E / E.sum(1, keepdims=True)"
LOG_SOFTMAX = "; return -(Y * (S - np.log(np.exp(S).sum(1, keepdims=True)))).sum(1).mean()"
STEP = "E = X @ W + b - Y; return W - {0} * 2 * X.T @ E / len(X), b - {0} * 2 * E.mean(0)"
RIDGE = "E = X @ W + b - Y; return 2 * X.T @ E / len(X) + l2 * W, "
SOFTMAX_SLOPES = "E = softmax(X @ W + b) - Y; dW, db = X.T @ E / len(X), E.mean(0); "
COUNTS = "tp, fp, fn = (predicted * Y).sum(), (predicted > Y).sum(), (predicted < Y).sum(); "


def try_body(name, body):
    """The verdict on a function with the exercise's arguments, and these lines."""
    lines = "\n    ".join(body.split("; "))
    return verdict_on(name, f"def my_answer({', '.join(ARGUMENTS[name])}):\n    {lines}\n")


@pytest.mark.parametrize("name", LISTED)
def test_each_listed_mistake_gets_its_own_message(name):
    for message, wrong in LISTED[name].items():
        verdict = check(name, (lambda *a, wrong=wrong: wrong(*a)) if callable(wrong) else wrong)
        assert verdict.status == "not yet" and headline(verdict).endswith(message)


@pytest.mark.parametrize(
    "name, body",
    [
        ("mean_squared_error", "return tf.reduce_mean((predictions - Y) ** 2)"),
        ("mean_squared_error", "return tf.reduce_mean(tf.cast(predictions - Y, 'float32') ** 2)"),
        ("mean_squared_error", "predictions -= Y; return predictions.T @ predictions / len(Y)"),
        ("descent_step", STEP.format("rate").replace("mean(0)", "mean()")),
        ("scale_test_rows", "return (X_test - X_train.mean(0)) / X_train.std(0, ddof=1)"),
        ("scale_test_rows", "return (X_test - X_train.mean(0)) / (X_train.std(0) + 1e-8)"),
        ("ridge_gradient", RIDGE + "2 * E.mean()"),
        ("guarded_log", "return -np.mean(np.log(np.where(Y, H, 1 - H).clip(1e-7)))"),
        ("binary_cross_entropy", "return tf.keras.losses.BinaryCrossentropy(True)(Y, logits)"),
        ("integer_nudge", "p = point * 1.0; p[index] += 1e-4; return (f(p) - f(point)) / 1e-4"),
        ("probability", "return 1 / (1 + math.exp(-w * hours - b))"),
        ("probability", "return [1 / (1 + math.exp(-w * x - b)) for x in hours]"),
        (
            "precision_and_recall",
            "n = np.sum(predicted & Y); return n / sum(predicted), n / sum(Y)",
        ),
        (
            "precision_and_recall",
            "return tf.reduce_mean(Y[predicted > 0]), predicted[Y > 0].mean()",
        ),
        ("softmax", "logits -= logits.max(1, keepdims=True); E = np.exp(logits)" + NORMALISE),
        ("softmax", "return tf.nn.softmax(tf.cast(logits, tf.float32))"),
        ("predicted_classes", "return H.argmax(axis=1, keepdims=True)"),
    ],
)
def test_what_a_statement_does_not_forbid_passes(name, body):
    assert (verdict := try_body(name, body)).passed, verdict


@pytest.mark.parametrize(
    "shift", ["0", "logits[:, :1]", "logits[:, -1:]", "logits.mean(1)[:, None]", "logits.max()"]
)
def test_only_a_shift_by_each_rows_maximum_passes(shift):
    for name, body in [
        ("softmax", f"E = np.exp(logits - {shift})" + NORMALISE),
        ("cross_entropy", f"S = logits - {shift}" + LOG_SOFTMAX),
    ]:
        verdict = try_body(name, body)
        assert not verdict.passed and headline(verdict).startswith("It is right for")
        assert "RuntimeWarning" in verdict.message and "in line" in verdict.message


@pytest.mark.parametrize(
    "name, body, said",
    [
        ("mean_squared_error", "return np.mean((predictions - Y) * 2)", "doubled, not squared"),
        ("mean_squared_error", "return np.mean((predictions - Y) ^ 2)", "not a power"),
        ("mean_squared_error", "np.mean(predictions - Y)", "gave back None"),
        ("mean_squared_error", "return 'low'", "gave 'low' as the result"),
        ("mean_squared_error", "return np.mean(...)", "a ... that is not filled in"),
        ("mean_squared_error", "return Y[0.5]", "raised the error below"),
        # Two mistakes at once: neither alone gives this.
        ("mean_squared_error", "return np.sum(abs(predictions - Y))", PLAIN),
        ("textbook_predict", "return X @ W.T + b.reshape(-1, 1)", "b is added as a column"),
        ("descent_step", STEP.format(0.1), "stayed the same when the check changed rate."),
        ("descent_step", "E = X @ W + b - Y; W -= rate * X.T @ E; return W, b", "its argument W"),
        (
            "absolute_error_gradient",
            "return X.T @ np.sign(X @ W + b - Y) / len(X), 1",
            "dW is right. In db: The result is 1 for every input",
        ),
        ("ridge_gradient", RIDGE + "2 * E.mean(0) + l2 * b", "You penalised the bias. Leave"),
        ("classify", "return logits > 3", PLAIN),
        ("classify", "for z in logits: return int(z[0] > 0)", "right for the first row, but stops"),
        ("classify", "return logits.ravel() > 0", "values are right, but their shape is (4,)"),
        ("classify", "return 1 if logits > 0 else 0", "needs one True or False"),
        ("binary_cross_entropy", "return np.mean(np.log(-1 - abs(logits)))", "is not finite"),
        ("binary_cross_entropy", "return np.maximum(logits)", "raised the error below"),
        ("precision_and_recall", COUNTS + "return tp / tp + fp, tp / tp + fn", "in brackets"),
        ("precision_and_recall", "return np.sum(predicted & Y) / count, 0", "raised the error"),
        ("one_hot", "return np.eye(3)[labels]", "Use K."),
        ("softmax_gradient", SOFTMAX_SLOPES + "return db, dW", "swapped"),
        ("softmax_gradient", SOFTMAX_SLOPES + "return dW, ...", "half finished: db"),
        ("softmax_gradient", SOFTMAX_SLOPES + "return dW", "does not return two results"),
        (
            "softmax_gradient",
            SOFTMAX_SLOPES + "return -dW, E.sum(0)",
            "In dW: The result has the right size but the opposite sign. Look at each minus. "
            "In db: The result is n times too large",
        ),
    ],
)
def test_a_wrong_answer_is_told_only_what_is_so(name, body, said):
    verdict = try_body(name, body)
    assert verdict.status == "not yet" and said in headline(verdict)


@pytest.mark.parametrize("name", [n for n in FUNCTIONS if n.endswith(("_gradient", "_step"))])
def test_no_gradient_is_tried_at_a_kink(name):
    def answer(W, b, X, Y, *rest):
        assert abs(X @ W + b).min() > 1e-3 and abs(X @ W + b - Y).min() > 1e-3
        return FUNCTIONS[name].expected(W, b, X, Y, *rest)

    assert check(name, answer).passed


def test_the_failing_input_is_shown_with_both_results():
    lines = check("mean_squared_error", lambda H, Y: 7).message.split("\n")[1:]
    H, Y = (np.array(json.loads(line.partition(" = ")[2])) for line in lines[:2])
    assert lines[2:] == [f"expected: {np.mean((H - Y) ** 2):.5g}", "yours:    7"]


def test_an_error_is_shown_with_its_line_as_text():
    verdict = try_body("mean_squared_error", "errors = ...; return mean('<b>')")
    assert verdict.message.split("\n")[1:4] == [
        "NameError: name 'mean' is not defined",
        "  in line 3: return mean('<b>')",
        "Still to be filled in: errors",
    ]
    assert "&lt;b&gt;" in verdict._repr_html_()


def test_the_error_shown_is_not_one_that_the_arguments_types_caused():
    verdict = try_body("probability", "power = math.exp(-w * hours - b); return 1 / (1 + powr)")
    assert "NameError" in verdict.message


def test_a_learners_print_shows_once(capsys):
    try_body("flat_targets", "print((predictions - y).shape); return 0")
    assert capsys.readouterr().out == "(4, 4)\n"


def test_a_bug_is_not_attempted_until_its_code_is_changed():
    given = "z = w * hours + b  # 점수; return 1 / (1 + np.exp({}))"
    assert try_body("probability", given.format("z")).status == "not attempted"
    assert "still 1 − h" in try_body("probability", given.format("-(-z)")).message


@pytest.mark.parametrize("name", FUNCTIONS)
def test_results_may_be_float32_lists_or_tensors(name):
    exercise = FUNCTIONS[name]
    for convert in np.float32, lambda result: np.asarray(result).tolist(), tf.constant:

        def answer(*arguments, convert=convert):
            result = exercise.expected(*arguments)
            return map(convert, result) if exercise.parts else convert(result)

        assert check(name, answer).passed


@pytest.mark.parametrize(
    "name, answer, said",
    [
        ("weight_shape", tf.TensorShape((7, 3)), "Right."),
        ("starting_cost", 2.3, "Right."),
        ("dot_product", "2", "Right."),
        ("starting_cost", 2.31, "It is not 2.31."),
        ("dot_product", "two", "is 'two'. Give one number."),
        ("parameter_count", ((64, 10), (10,)), "is ((64, 10), (10,)). Give one number."),
        ("boundary_hours", lambda x: x, "is a function."),
        ("weight_shape", (7, ...), "still holds a ..."),
        ("weight_shape", 7.3, "is 7.3. Give 2 numbers, with commas"),
        ("mean_squared_error", 3.0, "not a function"),
        ("mean_squared_error", lambda H: 0, "Give it these: predictions, Y."),
        ("sofmax", None, "Did you mean 'softmax'"),
    ],
)
def test_values_and_slips_in_calling_check(name, answer, said):
    assert said in check(name, answer).message


odd_things = st.recursive(
    st.none() | st.just(...) | st.floats() | st.complex_numbers() | st.text(max_size=2),
    lambda things: st.lists(things, max_size=3) | st.tuples(things, things),
    max_leaves=5,
)


@given(st.sampled_from(list(EXERCISES)), odd_things)
def test_nothing_that_a_function_returns_gives_a_traceback_or_passes(name, thing):
    assert not check(name, lambda *arguments: thing).passed


def test_each_choice_gets_its_own_reason():
    for name, question in (QUESTIONS[1] | QUESTIONS[2] | QUESTIONS[3]).items():
        assert check(name, ...).status == "not attempted"
        for letter, reason in question.reasons.items():
            for typed in letter, f" ({letter.upper()}) ", f"{letter}.", [letter]:
                verdict = check(name, typed)
                assert verdict.passed == (letter == question.right) and reason in verdict.message
        for typed in "", "z", "abcd", "a, b", 1, None:
            assert "not one of the choices" in check(name, typed).message


def test_whole_models_follow_the_first_exercises():
    places = [list(LESSONS[n]).index(name) + 1 for n, name in enumerate(WHOLE, 1)]
    assert places == [10, 11, 10]


@pytest.fixture
def summary(monkeypatch, capsys):
    monkeypatch.setattr(checker, "_latest", {})

    def lines():
        progress(1)
        return [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]

    return lines


def test_progress_in_a_new_kernel_says_how_to_get_the_verdicts_back(summary):
    check("parameter_count", 650)
    text = " ".join(summary())
    assert "since the kernel started" in text and "Run All Cells" in text
    assert "Solved" not in text and "not attempted" not in text


def test_progress_counts_only_what_was_checked(summary):
    for name, answer in ("dot_product", 5), ("dot_product", 2), ("weight_shape", (3, 7)):
        check(name, answer)
    assert summary()[:4] == [
        "Solved 1 of 2 checked since the kernel started",
        "· 1.1 mean_squared_error not checked",
        "✓ 1.2 dot_product right",
        "✗ 1.3 weight_shape not yet",
    ]


def test_progress_after_running_every_cell(summary):
    for name in LESSONS[1]:
        check(name, ...)
    first, *rest = summary()
    assert first == f"Solved 0 of {len(rest)}" and all("not attempted" in line for line in rest)
    with pytest.raises(InputError, match="1, 2 or 3"):
        progress("1")


def test_checking_needs_only_numpy():
    code = (
        "import sys, helpers; helpers.check('softmax', lambda Z: Z);"
        "print({'scipy', 'tensorflow', 'pandas', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
