"""What a learner waits for: Run All, from a new kernel."""

import subprocess
from functools import partial

import nbformat
from nbclient import NotebookClient

from tests.lessons import PATHS

from .timing import seconds, show


def run_all(number: int) -> None:
    notebook = nbformat.read(PATHS[number], as_version=4)
    resources = {"metadata": {"path": str(PATHS[number].parent)}}
    NotebookClient(notebook, resources=resources).execute(stderr=subprocess.DEVNULL)


def lessons() -> None:
    for number in PATHS:
        show(f"Run All, lesson {number}", seconds(partial(run_all, number), 3))
    test = partial(subprocess.run, ["make", "test"], check=True, capture_output=True)
    show("make test", seconds(test, 3))
