"""A learner's code, run as a cell would be, and the exercises as the notebooks hold them."""

import json
import linecache
import math
import re
from functools import cache
from pathlib import Path

import numpy as np
import tensorflow as tf

import helpers

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"


def sigmoid(Z):
    return 1 / (1 + np.exp(-Z))


def softmax(Z):
    powers = np.exp(Z - Z.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def standardise(X, reference):
    return (X - reference.mean(axis=0)) / reference.std(axis=0)


def answer_in(code):
    """The last thing named my_… that `code` defines, given what the lessons have defined."""
    file = f"<cell {hash(code)}>"
    linecache.cache[file] = (len(code), None, code.splitlines(True), file)
    names = {"np": np, "tf": tf, "math": math, "helpers": helpers, "check": helpers.check}
    names |= {function.__name__: function for function in (sigmoid, softmax, standardise)}
    exec(compile(code, file, "exec"), names)
    return names[re.findall(r"^(?:def )?(my_\w+)", code, re.MULTILINE)[-1]]


def verdict_on(name, code):
    return helpers.check(name, answer_in(code))


def headline(verdict):
    return verdict.message.partition("\n")[0].removeprefix("Not yet. ")


@cache
def solutions():
    """By exercise, the first block of Python in the Markdown that follows its cell."""
    found = {}
    for path in sorted(NOTEBOOKS.glob("0*.ipynb")):
        name = None
        for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
            source = "".join(cell["source"])
            if "exercise" in cell["metadata"].get("tags", []):
                name = re.findall(r"check\(\s*[\"'](\w+)", source)[-1]
            elif cell["cell_type"] == "code":
                name = None
            elif name and (block := re.search(r"```python\n(.*?)```", source, re.DOTALL)):
                found.setdefault(name, block[1])
    return found
