"""What can truly be said about a wrong function, from the results that it gave."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..language import N_, _
from .attempts import Attempt, attempt
from .exercise import Case, Exercise, Function

Results = Sequence[Array | None]  # one part's, for each case; None where there was none
ENOUGH_CASES = 3
SWAPPED = N_("The two results are swapped: each has the other's value. The order is: {parts}.")

# How a result may stand to the right one, r, for n rows. Each says only what was measured.
RELATIONS: dict[str, Callable[[Array, int], Array]] = {
    N_("The result has the right size but the opposite sign. Look at each minus."): lambda r, n: -r,
    N_(
        "The result is n times too large, as if you summed over the rows. Look for a lost division "
        "by n."
    ): lambda r, n: r * n,
    N_(
        "The result is n times too small, for n rows. Look for a division by n too many, such as a "
        "mean."
    ): (lambda r, n: r / n),
    N_("The result is divided by n − 1. Divide by the number of rows, n."): (
        lambda r, n: r * n / (n - 1)
    ),
    N_("The result is half the right one. Find what halves it, or what is missing."): lambda r, n: (
        r / 2
    ),
    N_("The result is twice the right one. Find what doubles it."): lambda r, n: r * 2,
    N_("The result is a percentage. Give a fraction, from 0 to 1."): lambda r, n: r * 100,
    N_("The result is the square root of the right one. Take no root."): lambda r, n: np.sqrt(r),
    N_("The result is the square of the right one. Do not square it."): lambda r, n: r**2,
    N_("The result has its rows and columns swapped. Transpose it."): lambda r, n: r.T,
    N_("The result is right for the first row, but stops there. Return one for every row."): (
        lambda r, n: r[0] if r.ndim and len(r) == n else r
    ),
    N_("The result is rounded down to a whole number. Keep the fractions: use floats and /."): (
        lambda r, n: np.floor(r)
    ),
    N_("The result is rounded to a whole number. Keep the fractions."): lambda r, n: r.round(),
    N_("The result is rounded to two decimals. Keep all its digits."): lambda r, n: r.round(2),
}


@dataclass(frozen=True)
class Trial:
    """An answer's attempts at some cases, beside the right ones.

    The ordinary cases come first. Each has a twin, of the same sizes but with other values.
    """

    exercise: Exercise
    answer: Function
    cases: Sequence[Case]
    twins: Sequence[Case]
    mine: Sequence[Attempt]
    right: Sequence[Attempt]

    def run(self, function: Function, cases: Sequence[Case] = ()) -> list[Attempt]:
        return [attempt(function, case, self.exercise.parts) for case in cases or self.cases]


def agree(got: Array | None, want: Array | None, exercise: Exercise) -> bool:
    """The same values, in a shape that the exercise allows."""
    if got is None or want is None:
        return False
    exact = exercise.exact_shapes and want.ndim > 0
    return (got.shape == want.shape or not exact) and _same_values(got, want, exercise.tolerance)


def diagnose(trial: Trial, shown: int) -> str:
    """One mistake that explains every wrong part, or else the facts about each.

    `shown` is the case that the learner will see. If it gave no results, there may be no finding.
    """
    names = trial.exercise.parts or [""]
    misses = [_misses(trial, j) for j in range(len(names))]
    wrong = [j for j, results in enumerate(misses) if results]
    if len(wrong) == 2 and all(_reproduces(trial, j, _part(trial.right, 1 - j)) for j in wrong):
        return _(SWAPPED).format(parts=", ".join(names))
    # A part that is right wherever the function runs at all says nothing about the mistake.
    telling = [j for j in wrong if any(got is not None for got in misses[j])]
    mistake = _known_mistake(trial, telling)
    if trial.mine[shown].trouble:
        return mistake
    findings = {j: mistake or _fact(trial, j, shown) for j in wrong}
    if len(wrong) == len(names) and len(set(findings.values())) == 1:
        return findings[0]
    sentences = [_("{part} is right.").format(part=names[j]) for j in {0, 1} - set(wrong)]
    for j, finding in findings.items():
        sentences.append(_("In {part}: {finding}").format(part=names[j], finding=finding))
    return " ".join(sentences)


def _misses(trial: Trial, j: int) -> Results:
    pairs = zip(_part(trial.mine, j), _part(trial.right, j), strict=True)
    return [got for got, want in pairs if not agree(got, want, trial.exercise)]


def _known_mistake(trial: Trial, wrong: list[int]) -> str:
    """The listed mistake that reproduces all the `wrong` parts, if exactly one does."""
    if not wrong:
        return ""
    found = []
    for message, function in trial.exercise.mistakes.items():
        attempts = trial.run(function)
        if all(_reproduces(trial, j, _part(attempts, j)) for j in wrong):
            found.append(message)
    return _(found[0]) if len(found) == 1 else ""


def _reproduces(trial: Trial, j: int, guesses: Results) -> bool:
    """Whether the guesses equal part j of the answer throughout, and often where it is wrong.

    An error or a NaN on both sides is no evidence: too many causes lead there. On an extreme
    case, one on either side is passed over, since it hides what the formula was.
    """
    evidence, tolerance = 0, trial.exercise.tolerance
    columns = zip(_part(trial.mine, j), guesses, _part(trial.right, j), strict=True)
    for k, (got, guess, want) in enumerate(columns):
        if k >= len(trial.twins) and not (_finite(got) and _finite(guess)):
            continue
        if not _same_values(got, guess, tolerance):
            return False
        evidence += _finite(got) and not _same_values(got, want, tolerance)
    return evidence >= ENOUGH_CASES


def _fact(trial: Trial, j: int, shown: int) -> str:
    """The most telling thing that was measured about part j."""
    mine, right = _part(trial.mine, j), [one.results[j] for one in trial.right]
    got, want = trial.mine[shown].results[j], right[shown]
    shapes = {"got": got.shape, "want": want.shape}
    tolerance = trial.exercise.tolerance
    one_number = _(
        "The result is one number for the input below. Make it an array of shape {want}."
    )

    if all(_same_values(a, b, tolerance) for a, b in zip(mine, right, strict=True)):
        message = _("The values are right, but their shape is {got}. Make it {want}.")
        return (message if got.ndim else one_number).format(**shapes)
    if _finite(got) and got.size and all(a is not None and (a == got.flat[0]).all() for a in mine):
        message = _(
            "The result is {value} for every input tried. Work one through a step at a time."
        )
        return message.format(value=f"{got.flat[0] + 0:.5g}")
    rows = [_rows(case) for case in trial.cases]
    for message, relation in RELATIONS.items():
        if _reproduces(trial, j, [relation(r, n) for r, n in zip(right, rows, strict=True)]):
            return _(message)
    if want.size == 1 and got.size != 1:
        means = [None if a is None else a.mean() for a in mine]
        if all(_same_values(a, b, tolerance) for a, b in zip(means, right, strict=True)):
            return _("The result holds many numbers, whose mean is right. Return that mean.")
        return _("The result has shape {got} for the input below. Make it one number.").format(
            **shapes
        )
    if not agree(np.zeros(got.shape), np.zeros(want.shape), trial.exercise):
        message = _("The result has shape {got} for the input below. It must be {want}.")
        return (message if got.ndim else one_number).format(**shapes)
    if not _finite(got):
        return _(
            "The result is not finite for the input below. Find the step that gives nan or inf."
        )
    if unused := [name for name in trial.cases[0] if _ignores(trial, j, name)]:
        message = _(
            "The result stayed the same when the check changed {names}. It should change too."
        )
        return message.format(names=", ".join(unused))
    if agree(got, want, trial.exercise):
        return _("The result is right for the input below, but not for some others.")
    return _("The result is wrong for the input below. Work that through one step at a time.")


def _ignores(trial: Trial, j: int, name: str) -> bool:
    """Whether part j never moves with the argument `name`, although the right result does."""
    changed = [
        case | {name: twin[name]} for case, twin in zip(trial.cases, trial.twins, strict=False)
    ]

    def moves(function: Function, before: Sequence[Attempt]) -> int:
        pairs = zip(_part(before, j), _part(trial.run(function, changed), j), strict=False)
        return sum(not (_finite(a) and _same_values(a, b, 0)) for a, b in pairs)

    should_move = moves(trial.exercise.expected, trial.right) >= ENOUGH_CASES
    return should_move and moves(trial.answer, trial.mine) == 0


def _same_values(got: Array | None, want: Array | None, tolerance: float) -> bool:
    """A flat array may stand for a column, and one number for an array that holds only it."""
    if got is None or want is None:
        return got is want
    as_column = [(*a.shape, 1, 1)[: max(2, a.ndim)] for a in (got, want)]
    return as_column[0] == as_column[1] and bool(
        np.allclose(got.ravel(), want.ravel(), tolerance, tolerance, equal_nan=True)
    )


def _part(attempts: Sequence[Attempt], j: int) -> Results:
    return [one.results[j] if one.results else None for one in attempts]


def _finite(result: Array | None) -> bool:
    return result is not None and bool(np.isfinite(result).all())


def _rows(case: Case) -> int:
    """n, which is the length of the last array among the arguments."""
    return [2, *(len(value) for value in case.values() if isinstance(value, np.ndarray))][-1]
