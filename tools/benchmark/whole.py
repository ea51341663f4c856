"""What a learner waits for: a lesson, its own-data section, and the tests."""

import subprocess
import tempfile
from functools import partial
from pathlib import Path

import nbformat
import pandas as pd
from nbclient import NotebookClient

from helpers.arrays import class_numbers
from tests.lessons import PATHS, ROOT, run_own_data

from .fitting import COSTS, made_up
from .timing import seconds, show


def run_all(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    resources = {"metadata": {"path": str(path.parent)}}
    NotebookClient(notebook, resources=resources).execute(stderr=subprocess.DEVNULL)


def lessons() -> None:
    for path in sorted(ROOT.glob("notebooks/**/0[1-3]_*.ipynb")):
        show(f"Run All, {path.parent.name}/{path.name[:2]}", seconds(partial(run_all, path), 3))


def own_data() -> None:
    """From reading the file to predicting a second one of the same size, figures included."""
    with tempfile.TemporaryDirectory() as folder:
        for number, task in zip(PATHS, COSTS, strict=True):
            X, Y = made_up(task, 10_000, 50)
            y = Y[:, 0] if task == "regression" else class_numbers(Y)
            path = Path(folder) / f"{task}.csv"
            pd.DataFrame(X.round(4)).add_prefix("x").assign(y=y).to_csv(path, index=False)
            section = partial(run_own_data, number, path=path, target="y", predict_path=path)
            show(f"lesson {number}, 10,000 x 50", seconds(section, 3))


def tests() -> None:
    test = partial(subprocess.run, ["make", "test"], check=True, capture_output=True)
    show("make test", seconds(test, 3))
