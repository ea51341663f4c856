"""Judging an answer that is a function, by trying it on many seeded cases."""

import dis
from collections.abc import Sequence
from functools import cache
from types import FunctionType
from typing import Any

import numpy as np

from ..language import _
from .attempts import Attempt, attempt, uncallable
from .diagnosis import Trial, agree, diagnose
from .exercise import Case, Draw, Exercise, Form, Function
from .verdict import Verdict, not_yet, right, show

# (n, d, K). Small ones come first, to be shown. Equal sizes let a mistake about axes give
# numbers, by which it can be known, where unequal ones give only an error.
SIZES = [
    *[(4, 3, 2), (2, 4, 3), (5, 2, 4), (3, 2, 5), (6, 4, 3), (5, 3, 2), (4, 2, 3), (7, 3, 4)],
    *[(3, 3, 3), (4, 4, 4), (2, 2, 2), (3, 3, 3), (4, 4, 4), (5, 5, 5), (3, 2, 3), (4, 3, 3)],
    *[(3, 3, 2), (6, 2, 2), (8, 4, 6), (9, 5, 3), (12, 3, 11), (40, 4, 7)],
]


def judge_function(exercise: Exercise, answer: Any) -> Verdict:
    if verdict := uncallable(answer, list(_cases(exercise.draw)[0])):
        return verdict
    trial = _best_trial(exercise, answer)

    if exercise.keeps_arguments and (names := [n for mine in trial.mine for n in mine.changed]):
        message = _(
            "Your function changes its argument {name}, and so the caller's array. "
            "Make a new array: write a = a - c in place of a -= c."
        )
        return not_yet(message.format(name=names[0]))
    failures = _failures(exercise, trial.mine, trial.right)
    others = (trial.run(function) for function in exercise.also_right)
    if not failures or any(not _failures(exercise, trial.mine, other) for other in others):
        return right()
    if _is_untouched(trial):
        return Verdict("not attempted", _("Not attempted: the bug is still there. Edit the code."))

    k = failures[0]
    mine, example = trial.mine[k], _example(trial, k)
    if mine.trouble and mine.trouble.status == "not attempted":
        return mine.trouble
    edge = k // len(SIZES)  # 0 for an ordinary case
    finding = _(list(exercise.edges)[edge - 1]) if edge else diagnose(trial, k)
    if mine.trouble is None:
        return not_yet(finding, *example, mine.warning)
    if finding:
        return not_yet(finding, *mine.trouble.message.split("\n")[1:], *example)
    return Verdict("not yet", "\n".join([mine.trouble.message, *example]))


@cache
def _cases(draw: Draw, seed: int = 0) -> list[Case]:
    rng = np.random.default_rng(seed)
    return [draw(rng, *size) for size in SIZES]


@cache
def _examples(exercise: Exercise, form: Form) -> tuple[list[Case], list[Attempt]]:
    """The ordinary cases and then each edge's, and the right results for them."""
    draws = [exercise.draw, *exercise.edges.values()]
    cases = [form(case) for draw in draws for case in _cases(draw)]
    return cases, [attempt(exercise.expected, case, exercise.parts) for case in cases]


def _best_trial(exercise: Exercise, answer: Function) -> Trial:
    """An answer that cannot take the arguments as drawn may take them in another fair form."""
    trials: list[Trial] = []
    forms: list[Form] = [dict, *exercise.other_forms]
    for form in forms:
        cases, wanted = _examples(exercise, form)
        twins = [form(case) for case in _cases(exercise.draw, seed=1)]
        # What the learner prints shows once, and not for every case.
        first = None if trials else cases[0]
        mine = [attempt(answer, case, exercise.parts, aloud=case is first) for case in cases]
        trials.append(Trial(exercise, answer, cases, twins, mine, wanted))
        if not any(one.error for one in mine):
            break
    return min(trials, key=_errors)


def _errors(trial: Trial) -> tuple[int, int]:
    """How many errors there were, and then how many the arguments' types may have caused."""
    errors = [mine.error for mine in trial.mine if mine.error]
    return len(errors), sum(issubclass(error, TypeError) for error in errors)


def _failures(exercise: Exercise, mine: Sequence[Attempt], wanted: Sequence[Attempt]) -> list[int]:
    def passes(one: Attempt, want: Attempt) -> bool:
        pairs = zip(one.results, want.results, strict=True)
        return not one.trouble and all(agree(*pair, exercise) for pair in pairs)

    return [k for k, pair in enumerate(zip(mine, wanted, strict=True)) if not passes(*pair)]


def _is_untouched(trial: Trial) -> bool:
    """Whether the answer has the planted code's names and operators, and gives its results."""
    planted = trial.exercise.planted
    if planted is None or not isinstance(trial.answer, FunctionType):
        return False
    alike = _outline(trial.answer) == _outline(planted)
    return alike and not _failures(trial.exercise, trial.mine, trial.run(planted))


def _outline(function: Function) -> list[str]:
    """What stays the same when only comments and layout change."""
    code = function.__code__
    steps = [step.opname + step.argrepr for step in dis.get_instructions(code)]
    operators = [step for step in steps if step.startswith(("UNARY", "BINARY"))]
    return [*code.co_names, *code.co_varnames, *operators]


def _example(trial: Trial, k: int) -> list[str]:
    def results(one: Attempt) -> str:
        named = zip(trial.exercise.parts or [""], one.results, strict=True)
        return ", ".join(f"{name} {show(result)}".strip() for name, result in named)

    lines = [f"{name} = {show(value)}" for name, value in trial.cases[k].items()]
    lines.append(_("expected: {results}").format(results=results(trial.right[k])))
    if trial.mine[k].results:
        lines.append(_("yours:    {results}").format(results=results(trial.mine[k])))
    return lines
