"""Making and loading small tables, for the tests of `load_table`."""

import tempfile
from pathlib import Path

import pandas as pd

from helpers import load_table

CLEAN = "size,rooms,price\n1200.5,3,10\n85,2,20.25\n2300,4,35\n"
X, Y = [[1200.5, 3], [85, 2], [2300, 4]], [[10], [20.25], [35]]
DEFAULTS = {"target": "price", "task": "regression"}


def load(text, saved_as="utf-8", **options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "t.csv"
        path.write_bytes(text.encode(saved_as))
        return load_table(path, **DEFAULTS | options)


def summary(data):
    return " ".join(repr(data).split())


def table(**columns):
    return pd.DataFrame(columns).to_csv(index=False)
