"""A learner's code, run as a cell would be, and the exercises as the notebooks hold them."""

import linecache
import math
import re
from functools import cache

import numpy as np
import tensorflow as tf
from lessons import PATHS, cells_of, exercises

import helpers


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
    """Each exercise's solution in the notebooks, without its last line, the call to check."""
    return {
        name: exercise.solution.rpartition("\n")[0] + "\n"
        for number in PATHS
        for name, exercise in exercises(cells_of(number)).items()
    }
