"""The stubs and solutions in the notebooks, run as they stand there."""

from types import FunctionType

import pytest
from lessons import cells_of, execute, run_lesson, tagged

from helpers import check
from helpers.exercises.checker import LESSONS

every_exercise = pytest.mark.parametrize(
    "number, name", [(number, name) for number in LESSONS for name in LESSONS[number]]
)


@pytest.mark.parametrize("number", LESSONS)
def test_the_notebook_holds_the_lessons_exercises_in_order(number):
    assert list(run_lesson(number).exercises) == list(LESSONS[number])
    assert len(LESSONS[number]) >= 8
    assert sum(exercise.planted is not None for exercise in LESSONS[number].values()) >= 2
    cells = cells_of(number)
    places = [k for k, cell in enumerate(cells) if tagged(cell, "exercise")]
    for count, k in enumerate(places, 1):
        assert f"### Exercise {number}.{count}" in cells[k - 1].source
        assert tagged(cells[k], "nbval-ignore-output")
        assert "<summary>Hint" in cells[k + 1].source and "<summary>Solution" in cells[k + 1].source


@every_exercise
def test_the_solution_passes_and_overwrites_nothing(number, name):
    _, solution, above = run_lesson(number).exercises[name]
    names = dict(above)
    verdict, _ = execute(solution, names)
    assert verdict.passed, verdict
    assert all(new.startswith("my_") for new in names if names[new] is not above.get(new))


@every_exercise
def test_the_stub_is_not_attempted(number, name):
    stub, solution, above = run_lesson(number).exercises[name]
    verdict, _ = execute(stub, dict(above))
    if verdict.status != "not attempted" and "return ..." not in stub and "= ..." not in stub:
        pytest.skip("a learner has worked on this cell")
    assert verdict.status == "not attempted"


@every_exercise
def test_no_function_from_the_cells_above_is_the_answer(number, name):
    above = run_lesson(number).exercises[name][2]
    functions = [f for f in above.values() if isinstance(f, FunctionType) and f.__module__ is None]
    assert not [f.__name__ for f in functions if check(name, f).passed]
