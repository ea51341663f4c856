"""`load_table`, beside pandas' `read_csv`, which only parses."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import helpers

from .timing import seconds, show


def tables() -> None:
    rng = np.random.default_rng(0)
    numbers = pd.DataFrame(rng.normal(0, 900, (100_000, 20)).round(2)).add_prefix("x")
    mixed = numbers.assign(
        x1=rng.choice(["north", "south", "east"], len(numbers)),
        x2=numbers.x2.mask(rng.random(len(numbers)) < 0.01),
        x3="person " + numbers.index.astype(str),
    )
    wide = pd.DataFrame(rng.normal(0, 900, (110, 1_000)).round(2)).add_prefix("x")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for name, frame in [
            ("1,000 x 20, with labels, names and gaps", mixed.head(1_000)),
            ("100,000 x 20, with labels, names and gaps", mixed),
            ("110 x 1,000 numbers", wide),
        ]:
            frame.to_csv(path, index=False)
            ours = seconds(partial(helpers.load_table, path, target="x0", task="regression"))
            show(name, ours, seconds(partial(pd.read_csv, path)), "read_csv")
