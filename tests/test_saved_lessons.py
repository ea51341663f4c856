"""A learner's saved copy of a lesson goes on running, and its right answers go on passing.

saved_v1 holds the lessons of stored format 1, with their printed text but without their pictures.
"""

import nbformat
import numpy as np
import pytest
from lessons import PATHS, ROOT, execute, exercises, tagged


@pytest.mark.slow
@pytest.mark.parametrize("number", PATHS)
def test_a_saved_lesson_runs_and_its_answers_pass(number, monkeypatch):
    monkeypatch.setattr("helpers.exercises.checker._latest", {})  # as in a new kernel
    cells = nbformat.read(ROOT / f"tests/saved_v1/{PATHS[number].stem}.json", as_version=4).cells
    solutions = {exercise.place: exercise.solution for exercise in exercises(cells).values()}
    names, own_data = {}, False
    with np.printoptions():
        for place, cell in enumerate(cells):
            own_data = own_data or tagged(cell, "own-data")
            if place in solutions:
                assert execute(cell.source, names)[0].status == "not attempted"
                assert execute(solutions[place], names)[0].passed
            elif cell.cell_type == "code":
                printed = execute(cell.source, names)[1]
                saved = "".join(output.text for output in cell.outputs)
                # A run's message may be reworded, and the own-data table now keeps its gaps.
                if not own_data and not any(s in saved for s in ("Still falling", "Diverged")):
                    assert printed == saved
    assert f"Solved {len(solutions)} of" in printed
