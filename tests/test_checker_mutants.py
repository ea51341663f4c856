"""Each solution with one small change must pass if it still computes the same, and only then.

Whether it does is decided here, against the notebook's solution and on inputs of this file's own.
"""

import ast
import copy

import numpy as np
import pytest
from exercises import answer_in, softmax, solutions

from helpers import check
from helpers.exercises import functions
from helpers.exercises.checker import EXERCISES
from helpers.exercises.exercise import Exercise

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add, ast.Div],
    ast.Mult: [ast.Div, ast.Add, ast.Pow],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.Gt: [ast.GtE, ast.Lt, ast.NotEq],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
}
METHODS = {
    "mean": ["sum", "max", "median"],
    "sum": ["mean", "max"],
    "max": ["min", "mean", "sum"],
    "std": ["var"],
    "maximum": ["minimum"],
    "log": ["log2", "log1p"],
    "exp": ["exp2"],
    "sign": ["tanh"],
    "argmax": ["argmin"],
    "zeros": ["ones"],
}


def changes(node, variables):
    """What might be written in place of one node."""

    def edited(**fields):
        return type(node)(**dict(ast.iter_fields(node)) | fields)

    match node:
        case ast.BinOp(left, op, right):
            yield from (edited(op=other()) for other in OPERATORS.get(type(op), []))
            yield from (left, right, edited(left=right, right=left))
        case ast.AugAssign(target, op, value):
            yield from (edited(op=other()) for other in OPERATORS[type(op)])
            yield from (ast.Assign([target], value, lineno=0), ast.Pass())
        case ast.Compare(ops=[op]):
            yield from (edited(ops=[other()]) for other in OPERATORS.get(type(op), []))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield from (ast.Constant(other) for other in {value + 1, value - 1, value * 10, 0.5})
        case ast.Name(name, ast.Load()) if name in variables:
            yield from (edited(id=other) for other in sorted(variables - {name}))
            yield from (ast.Constant(value) for value in (0.1, 3))
        case ast.Attribute(value, "T"):
            yield value
        case ast.Attribute(attr=name):
            yield from (edited(attr=other) for other in METHODS.get(name, []))
        case ast.Call(function, arguments, keywords):
            yield from arguments[:1] or [function.value]
            yield from (edited(keywords=[k for k in keywords if k is not x]) for x in keywords)
            if getattr(function, "attr", "") == "max":
                yield ast.parse(f"{ast.unparse(function.value)}[:, :1]").body[0].value


def mutants(code):
    tree = ast.parse(code)
    nodes = list(ast.walk(tree))
    variables = {node.arg for node in nodes if isinstance(node, ast.arg)}
    variables |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    # deepcopy's memo puts the change wherever the node would have been copied to.
    trees = (
        copy.deepcopy(tree, {id(node): change})
        for node in nodes
        for change in changes(node, variables)
    )
    return sorted(set(map(ast.unparse, trees)) - {ast.unparse(tree)})


def arguments_for(name, rng):
    n, d, K = rng.integers(2, 7, 3)

    def normal(*shape):
        return rng.normal(size=shape)

    def among(values, *extremes):
        return np.where(rng.random(values.shape) < 0.4, rng.choice(extremes, values.shape), values)

    def bits(rows):
        return rng.permutation(np.r_[1, rng.integers(2, size=rows - 1)])[:, None] * 1.0

    single, several = [(normal(d, k), normal(k), normal(n, d)) for k in (1, K)]
    labels, factor = rng.integers(K, size=n), rng.uniform(0.3, 4)
    large = among(normal(n, K), 1000, -1000, 999)
    point = rng.integers(-5, 6, d) if rng.random() < 0.5 else normal(d)
    return {
        "mean_squared_error": (normal(n, 1), normal(n, 1)),
        "textbook_predict": (normal(K, d), normal(K), normal(n, d)),
        "flat_targets": (normal(n, 1), normal(n)),
        "descent_step": (*single, normal(n, 1), factor),
        "absolute_error_gradient": (*single, normal(n, 1)),
        "scale_test_rows": (normal(n, d), normal(K, d)),
        "ridge_gradient": (*single, normal(n, 1), factor),
        "classify": (among(normal(n, 1), 0, 50, -50),),
        "guarded_log": (among(rng.random((n, 1)), 0, 1), bits(n)),
        "binary_cross_entropy": (among(normal(n, 1), 1000, -1000, 0), bits(n)),
        "integer_nudge": (lambda p: np.sum(p**4) + np.prod(p), point, rng.integers(d)),
        "probability": (rng.normal(), rng.normal(), normal(n)),
        "weighted_gradient": (*single, bits(n), factor),
        "accuracy": (bits(3 * n), bits(3 * n)),
        "precision_and_recall": (bits(3 * n), bits(3 * n)),
        "one_hot": (labels, K),
        "softmax": (large,),
        "softened": (*several, factor),
        "cross_entropy": (large if rng.random() < 0.5 else normal(n, K), np.eye(K)[labels]),
        "softmax_gradient": (*several, np.eye(K)[labels]),
        "predicted_classes": (softmax(normal(n, K)),),
        "confusion_matrix": (rng.integers(K, size=3 * n), rng.integers(K, size=3 * n), K),
    }[name]


def results_of(function, arguments):
    try:
        with np.errstate(all="ignore"):
            result = function(*copy.deepcopy(arguments))
        return [np.array(part, float) for part in (result if type(result) is tuple else [result])]
    except Exception:
        return []


def likeness(mutant, examples):
    """Same, different, or merely reshaped, which some statements allow and others forbid."""
    found = "same"
    for arguments, wanted in examples:
        results = results_of(mutant, arguments)
        if len(results) != len(wanted):
            return "different"
        for got, want in zip(results, wanted, strict=True):
            if got.size != want.size or not np.allclose(got.ravel(), want.ravel(), 1e-4, 1e-4):
                return "different"
            found = found if got.shape == want.shape else "reshaped"
    return found


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", [n for n, e in EXERCISES.items() if isinstance(e, Exercise)])
def test_a_mutant_passes_only_if_it_computes_the_same(name, monkeypatch):
    code, rng = solutions()[name], np.random.default_rng(2024)
    inputs = [arguments_for(name, rng) for _ in range(40)]
    examples = [(arguments, results_of(answer_in(code), arguments)) for arguments in inputs]
    assert all(wanted for _, wanted in examples) and check(name, answer_in(code)).passed
    # Most of a check's time goes on wording the message, which cannot change the verdict.
    monkeypatch.setattr(functions, "diagnose", lambda trial, shown: "")

    seen = {"same": [], "different": [], "reshaped": []}
    for mutant in mutants(code):
        function = answer_in(mutant)
        seen[likeness(function, examples)].append((mutant, check(name, function).passed))
    assert len(seen["different"]) >= 5
    assert [mutant for mutant, passed in seen["different"] if passed] == []
    assert [mutant for mutant, passed in seen["same"] if not passed] == []
