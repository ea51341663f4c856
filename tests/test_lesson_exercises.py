"""The stubs and solutions in the notebooks, run as they stand there."""

import re

import pytest
from lessons import PATHS, cells_of, definitions, execute, exercises, tagged

import helpers

EXERCISES = {number: exercises(cells_of(number)) for number in PATHS}
every_exercise = pytest.mark.parametrize(
    "number, name", [(number, name) for number in PATHS for name in EXERCISES[number]]
)
# Code in a lesson that would give an exercise's answer away.
TELLTALES = {
    "mean_squared_error": r"mean\(\(.*\*\* 2",
    "flat_targets": r"reshape\(-1, 1\)",
    "scale_test_rows": r"\.std\(|/ spread",
    "binary_cross_entropy": r"logaddexp|with_logits",
    "probability": r"np\.exp\(-",
    "accuracy": r"mean\(.*==",
    "precision_and_recall": r"found /",
    "one_hot": r"one_hot|np\.eye",
    "softmax": r"\.max\(axis=1|tf\.nn\.softmax",
    "starting_cost": r"np\.log\(\d",
    "cross_entropy": r"logaddexp|with_logits|np\.log\(H",
    "softmax_gradient": r"\.T @ errors",
    "predicted_classes": r"argmax\(axis=1",
    "confusion_matrix": r"confusion_matrix\(actual",
    **dict.fromkeys(["whole_regression", "whole_logistic", "whole_softmax"], r"\.T @ errors"),
}
LINES_ON_A_SCREEN = 28  # of a notebook, in a window 720 pixels high


def run(number, name, part):
    exercise = EXERCISES[number][name]
    names = definitions(cells_of(number)[: exercise.place])
    above = dict(names)
    verdict, _ = execute(getattr(exercise, part), names)
    assert all(new.startswith(("my_", "__")) for new in names if names[new] is not above.get(new))
    return verdict


@every_exercise
def test_the_solution_passes(number, name):
    verdict = run(number, name, "solution")
    assert verdict.passed, verdict


@every_exercise
def test_the_stub_is_not_attempted(number, name):
    # A find-the-bug cell that has drifted from the checker's planted code gets another verdict.
    assert run(number, name, "stub").status == "not attempted"


@pytest.mark.parametrize("number", PATHS)
def test_the_summary_numbers_the_exercises_as_the_lesson_does(number, capsys):
    for name in EXERCISES[number]:
        helpers.check(name, ...)
    helpers.progress(number)
    listed = re.findall(r"(\d\.\d+) +(\w+)", capsys.readouterr().out)
    text = "".join(cell.source for cell in cells_of(number))
    headed = re.findall(r"### Exercise (\d\.\d+)", text)
    assert listed == list(zip(headed, EXERCISES[number], strict=True))


@every_exercise
def test_the_solution_is_folded_in_a_cell_of_its_own(number, name):
    # Double-clicking a hint shows its whole cell.
    place, cells = EXERCISES[number][name].place, cells_of(number)
    solution = next(cell.source for cell in cells[place + 1 :] if "```python" in cell.source)
    assert solution.startswith("<details><summary>Solution") and solution.count("<summary>") == 1
    assert tagged(cells[place], "nbval-ignore-output")


def height(cell):
    """Roughly how many lines a cell takes up, with its folds shut and a line for its margins."""
    source = re.sub(r"</summary>.*?</details>", "", cell.source, flags=re.DOTALL)
    lines = sum(1 + len(line) // 120 for line in source.splitlines())
    for output in cell.get("outputs", []):
        pictured = "image/png" in output.get("data", {})
        lines += 14 if pictured else 1 + output.get("text", "").count("\n")
    return lines + 1


@pytest.mark.parametrize("name", TELLTALES)
def test_no_answer_is_on_screen_with_its_exercise(name):
    number = next(number for number in PATHS if name in EXERCISES[number])
    place, cells = EXERCISES[number][name].place, cells_of(number)
    for side in reversed(cells[:place]), cells[place + 1 :]:
        distance = height(cells[place])
        for cell in side:
            if cell.cell_type == "code" and not tagged(cell, "exercise"):
                hidden = distance >= LINES_ON_A_SCREEN or not re.search(
                    TELLTALES[name], cell.source
                )
                assert hidden, cell.source
            distance += height(cell)
