"""The notebooks as a reader finds them."""

import re

import pytest
from lessons import PATHS, cells_of, tagged

pytestmark = pytest.mark.parametrize("number", [1, 2, 3])


def lesson_code(number):
    cells = cells_of(number)
    return [cell for cell in cells if cell.cell_type == "code" and not tagged(cell, "exercise")]


def test_outputs_are_saved_and_clean(number):
    # nbval compares nothing in a cell that was saved without being run.
    assert all(cell.execution_count for cell in lesson_code(number))
    outputs = [output for cell in lesson_code(number) for output in cell.outputs]
    assert not [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]
    assert PATHS[number].stat().st_size < 2_000_000


def test_no_printed_number_escapes_nbval(number):
    cells = [c for c in lesson_code(number) if "nbval" in f"{c.metadata}{c.source}".lower()]
    *explorers, summary = cells
    assert summary.source.endswith(f"helpers.progress({number})")
    # An explorer saved from JupyterLab has more parts than nbval gets. None of them prints.
    assert all(tagged(cell, "explorer") and "print(" not in cell.source for cell in explorers)


def test_every_figure_has_alt_text_and_a_reading(number):
    cells = cells_of(number)
    for cell, below in zip(cells, cells[1:], strict=False):
        pictured = any("image/png" in out.get("data", {}) for out in cell.get("outputs", []))
        assert pictured == ("alt" in cell.metadata), cell.source
        if tagged(cell, "explorer"):  # the question first, and the answer folded
            assert re.match(r"\*\*Try it.*\n\n<details><summary>What to see", below.source)
        elif pictured and "- **a.**" not in below.source:  # a question is the reader's to read
            assert below.source.startswith("**What to see.**"), cell.source


def test_precise_numbers_in_the_prose_come_from_a_cell(number):
    shown = "".join(
        cell.source + "".join(out.get("text") or out.data["text/plain"] for out in cell.outputs)
        for cell in lesson_code(number)
    )
    prose = "".join(c.source for c in cells_of(number) if c.cell_type == "markdown")
    prose = re.sub(r"### Exercise \d\.\d+|<details>.*?</details>", "", prose, flags=re.DOTALL)
    precise = re.findall(r"\d+\.(?!000)\d{4,}|\d\d\.\d\d+|\d,\d\d[1-9]", prose)
    assert precise and [figure for figure in precise if figure not in shown] == []


def test_the_core_is_short(number):
    prose = " ".join(cell.source for cell in cells_of(number) if cell.cell_type == "markdown")
    core = re.split(r"## \d+\. Real data", prose)[0]
    assert len(core.split()) <= {1: 3050, 2: 2760, 3: 2000}[number]
    assert len(prose.split()) <= {1: 5500, 2: 4750, 3: 4250}[number]
