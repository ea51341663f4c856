"""Running a lesson's cells in this process, so that tests can look at what they computed."""

import ast
import contextlib
import io
import linecache
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from unittest import mock

import matplotlib.pyplot as plt
import nbformat
import numpy as np

ROOT = Path(__file__).parent.parent
PATHS = dict(enumerate(sorted((ROOT / "notebooks").glob("0[1-3]_*.ipynb")), 1))


def cells_of(number):
    return nbformat.read(PATHS[number], as_version=4).cells


def tagged(cell, tag):
    return tag in cell.metadata.get("tags", [])


def execute(source, names, *, draw=False):
    """Run a cell as Jupyter would. Return its last value and what it printed."""
    filename = f"<cell {hash(source)}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    tree, printed = ast.parse(source), io.StringIO()
    last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else None

    def show():
        if draw:
            plt.gcf().canvas.draw()
        plt.close("all")

    with (
        contextlib.chdir(ROOT / "notebooks"),
        contextlib.redirect_stdout(printed),
        mock.patch.object(plt, "show", show),
    ):
        exec(compile(tree, filename, "exec"), names)
        value = last and eval(compile(ast.Expression(last), filename, "eval"), names)
    return value, printed.getvalue()


@dataclass
class Lesson:
    names: dict = field(default_factory=dict)
    printed: str = ""
    explorers: list = field(default_factory=list)
    exercises: dict = field(default_factory=dict)  # name: (stub, solution, names defined above)


@cache
def run_lesson(number):
    """Exercise cells are skipped, which also proves that no later cell needs them."""
    lesson, cells = Lesson(), cells_of(number)
    with np.printoptions():
        for cell, below in zip(cells, cells[1:], strict=False):
            if tagged(cell, "exercise"):
                name = re.findall(r"check\(\s*[\"'](\w+)", cell.source)[-1]
                solution = re.search(r"```python\n(.*?)```", below.source, re.DOTALL)[1]
                answer = re.search(r"my_\w+", solution)[0]
                call = f'check("{name}", {answer})'
                lesson.exercises[name] = cell.source, solution + call, dict(lesson.names)
            elif cell.cell_type == "code":
                value, printed = execute(cell.source, lesson.names)
                lesson.printed += printed
                if tagged(cell, "explorer"):
                    lesson.explorers.append(value)
    return lesson


def run_own_data(number, path, target, features=None):
    """Run the own-data section with only its three settings changed."""
    cells = [cell for cell in cells_of(number) if cell.cell_type == "code"]
    start = next(k for k, cell in enumerate(cells) if tagged(cell, "own-data"))
    names = run_lesson(number).names | {"path": path, "target": target, "features": features}
    printed = "".join(execute(cell.source, names, draw=True)[1] for cell in cells[start + 1 : -1])
    return names, printed
