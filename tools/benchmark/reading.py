"""`load_table`, and the helpers that neither draw nor train."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import helpers

from .timing import extra_memory, seconds, show


def tables() -> None:
    rng = np.random.default_rng(0)
    numbers = pd.DataFrame(rng.normal(0, 900, (10**6, 20)).round(2)).add_prefix("x")
    mixed = numbers.assign(
        x1=rng.choice(["north", "south", "east"], 10**6),
        x2=numbers.x2.mask(rng.random(10**6) < 0.01),
        x3="person " + numbers.index.astype(str),
    )
    money = numbers.assign(x1=numbers.x1.map("${:,.2f}".format))
    load = partial(helpers.load_table, target="x0", task="regression")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for name, frame in [
            ("100 rows", mixed.head(100)),
            ("a million rows of numbers", numbers),
            ("with labels, names and gaps", mixed),
            ("with a column like $1,234.50", money),
        ]:
            frame.to_csv(path, index=False)
            show(
                name,
                seconds(partial(load, path)),
                seconds(partial(pd.read_csv, path)),
                "read_csv",
            )
            if len(frame) > 100:
                setup = f"import pandas; from helpers import load_table; path = {str(path)!r}"
                ours = extra_memory(setup, "load_table(path, target='x0', task='regression')")
                bare = extra_memory(setup, "pandas.read_csv(path)")
                print(f"    peak memory: {ours / 1e6:,.0f} MB against {bare / 1e6:,.0f} MB")
        path = path.with_suffix(".xlsx")
        mixed.head(20_000).to_excel(path, index=False)
        show(
            "xlsx, 20,000 rows",
            seconds(partial(load, path), 3),
            seconds(partial(pd.read_excel, path), 3),
            "read_excel",
        )
        data = load(path)
    for n in 2, 10_000:
        show(f"Dataset.rows, {n:,} rows", seconds(partial(data.rows, range(n)), 3))
        show(f"Dataset.encode, {n:,} rows", seconds(partial(data.encode, data.rows(range(n))), 3))


def other_helpers() -> None:
    for n in 100, 1_000_000:
        Y = np.eye(10)[np.arange(n) % 10]
        show(f"split_rows, {n:,} rows", seconds(partial(helpers.split_rows, Y)))
        show(f"folds, {n:,} rows", seconds(partial(helpers.folds, Y)))
    show("check, a value", seconds(lambda: helpers.check("dot_product", 3)))
    unknown = lambda W, b, X, Y, l2: (W, b)  # noqa: E731
    show(
        "check, after every guess has failed",
        seconds(lambda: helpers.check("ridge_gradient", unknown)),
    )
