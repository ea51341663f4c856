"""`check` and `progress`: trying a learner's answer, and keeping count."""

import ast
import copy
import difflib
import html
import inspect
import textwrap
import traceback
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Array
from . import lesson1, lesson2, lesson3
from .diagnosis import agree, diagnose
from .exercise import INTEGERS, Case, Exercise

LESSONS = {1: lesson1.EXERCISES, 2: lesson2.EXERCISES, 3: lesson3.EXERCISES}
EXERCISES = {name: exercise for lesson in LESSONS.values() for name, exercise in lesson.items()}
LOOKS = {"right": ("✓", "#009E73"), "not yet": ("✗", "#D55E00"), "not attempted": ("○", "#888888")}
TWO_DECIMALS = 0.006
ERROR_ADVICE = {
    "matmul": "The inner sizes of a matrix product differ: one side is transposed, or the two "
    "are in the wrong order.",
    "not aligned": "The inner sizes of a dot product differ: one side is transposed.",
    "broadcast": "Two shapes do not fit: look for * where @ is due, the wrong axis, or a missing "
    "keepdims=True.",
    "truth value": "if, and, or and max look at one number: on arrays use np.where, &, | and "
    "np.maximum.",
    "converted to Python scalar": "math and float take one number: on arrays, use NumPy.",
    "bitwise_and": "& binds more tightly than ==: put each comparison in brackets.",
    "bitwise_xor": "^ is not a power in Python: write **.",
    "out of bounds": "An index or axis does not exist: check the shapes, and count from 0.",
    "positional argument": "Keep the function's arguments as the exercise gave them.",
}
_latest: dict[str, str] = {}


@dataclass(frozen=True, repr=False)
class Verdict:
    """The result of `check`. `status` is "right", "not yet" or "not attempted"."""

    status: str
    message: str

    @property
    def passed(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return f"{LOOKS[self.status][0]} {self.message}"

    def _repr_html_(self) -> str:
        headline, _, details = html.escape(repr(self)).partition("\n")
        frame = f"border-left: 4px solid {LOOKS[self.status][1]}; padding: 4px 10px"
        pre = '<pre style="white-space: pre-wrap; word-break: normal; margin: 0">'
        details = f"\n{details}" if details else ""
        return f'<div style="{frame}">{pre}<b>{headline}</b>{details}</pre></div>'


@dataclass(frozen=True)
class Attempt:
    """What a function did on one case: its results, or the trouble that came in their place."""

    results: list[Array] | None
    trouble: str = ""
    raised: bool = False


def check(name: str, answer: Any) -> Verdict:
    """Judge the answer to the exercise `name`, and say what a wrong one probably did."""
    if name not in EXERCISES:
        nearest = difflib.get_close_matches(str(name), EXERCISES, n=1, cutoff=0)[0]
        return Verdict("not yet", f"There is no exercise '{name}'. Did you mean '{nearest}'?")
    exercise = EXERCISES[name]
    judge = _judge_function if callable(exercise.expected) else _judge_value
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        problem = ... if answer is ... else judge(exercise, answer)
    if problem is ...:
        verdict = Verdict("not attempted", "Not attempted: replace the ... with your answer.")
    elif problem is None:
        verdict = Verdict("right", "Right.")
    elif exercise.planted and _body(answer) == _body(exercise.planted):
        verdict = Verdict("not attempted", "Not attempted: the bug is still there. Edit the code.")
    else:
        verdict = Verdict("not yet", f"Not yet. {problem}")
    _latest[name] = verdict.status
    return verdict


def progress(lesson: int) -> None:
    """Print which of a lesson's exercises are solved and which remain, as last checked."""
    if lesson not in LESSONS:
        raise ValueError(f"lesson must be 1, 2 or 3, not {lesson!r}.")
    statuses = {name: _latest.get(name, "not attempted") for name in LESSONS[lesson]}
    print(f"Solved {list(statuses.values()).count('right')} of {len(statuses)}")
    for number, (name, status) in enumerate(statuses.items(), 1):
        print(f"{LOOKS[status][0]} {f'{lesson}.{number}':<5}{name:<26}{status}")


def _judge_value(exercise: Exercise, answer: Any) -> str | None:
    value, expected = _as_numbers(answer), np.array(exercise.expected, float)
    if value is None:
        return f"The answer must be a number, or a tuple of numbers, but it is {answer!r:.60}."
    if agree(value, expected, TWO_DECIMALS):
        return None
    for message, wrong in {**exercise.mistakes, "The sign is wrong.": -expected}.items():
        if agree(value, np.array(wrong, float), TWO_DECIMALS):
            return message
    if value.size != expected.size:
        return f"The answer should hold {expected.size} number(s), but yours holds {value.size}."
    return f"It is not {_show(value)}. The hint below gives the first step."


def _judge_function(exercise: Exercise, answer: Any) -> Any:
    """None if `answer` is right, `...` if it is still the stub, or else what is wrong with it."""
    if not callable(answer):
        return "Give check the function itself: its name, without brackets after it."

    def run(function: Callable[..., Any]) -> list[Attempt]:
        return [_attempt(function, case, exercise) for case in exercise.cases]

    mine, right = run(answer), run(exercise.expected)
    for attempt in mine:
        if attempt.trouble and not attempt.raised:
            return ... if attempt.trouble == "stub" else attempt.trouble
    failures = [k for k in range(len(mine)) if not _same(mine[k], right[k])]
    if failures:
        k = failures[0]
        known = {message: run(wrong) for message, wrong in exercise.mistakes.items()}
        named = _name_mistake(exercise, mine, right, known) or _error_advice(mine[k])
        return f"{named}\n{_example(exercise.cases[k], mine[k], right[k], exercise)}"
    for message, case in exercise.edge_cases.items():
        got, want = _attempt(answer, case, exercise), _attempt(exercise.expected, case, exercise)
        # TensorFlow refuses integers outright, which does not make an answer wrong.
        if not _same(got, want) and not (got.raised and message == INTEGERS):
            return f"{message}\n{_example(case, got, want, exercise)}"
    return None


def _attempt(function: Callable[..., Any], case: Case, exercise: Exercise) -> Attempt:
    arguments = copy.deepcopy(case)
    try:
        result = function(*arguments.values())
    except Exception as error:
        return Attempt(None, _describe_error(error), raised=True)
    parts = list(result) if exercise.parts and np.iterable(result) else [result]
    if all(part is ... for part in parts):
        return Attempt(None, "stub")
    if result is None:
        return Attempt(None, "Your function gives back nothing: it needs a return statement.")
    for name, value in case.items():
        if isinstance(value, np.ndarray) and not np.array_equal(value, arguments[name]):
            return Attempt(
                None,
                f"Your function changes its input {name}, and so the caller's array. "
                "Write a = a - c in place of a -= c, or work on a copy.",
            )
    if exercise.parts and len(parts) != len(exercise.parts):
        return Attempt(None, f"Return {len(exercise.parts)} results: {', '.join(exercise.parts)}.")
    arrays = [array for part in parts if (array := _as_numbers(part)) is not None]
    if len(arrays) < len(parts):
        return Attempt(None, f"Your function must return numbers, but gave {result!r:.60}.")
    return Attempt(arrays)


def _as_numbers(value: Any) -> Array | None:
    try:
        return None if value is None else np.array(np.asarray(value), float)
    except (TypeError, ValueError):
        return None


def _same(one: Attempt, other: Attempt) -> bool:
    if one.results is None or other.results is None:
        return one.results is other.results
    return all(map(agree, one.results, other.results))


def _name_mistake(
    exercise: Exercise, mine: list[Attempt], right: list[Attempt], known: dict[str, list[Attempt]]
) -> str | None:
    if all(attempt.raised for attempt in mine):
        return None
    for message, attempts in known.items():
        if all(map(_same, mine, attempts)):
            return message

    def part(attempts: list[Attempt], j: int) -> list[Array | None]:
        return [attempt.results[j] if attempt.results else None for attempt in attempts]

    findings: dict[str, list[str]] = {}
    for j, name in enumerate(exercise.parts or [""]):
        if not all(map(agree, part(mine, j), part(right, j))):
            mistakes = {message: part(attempts, j) for message, attempts in known.items()}
            mistakes = {m: r for m, r in mistakes.items() if not all(map(agree, r, part(right, j)))}
            if finding := diagnose(part(mine, j), part(right, j), mistakes, exercise.cases):
                findings.setdefault(finding, []).append(name)
    labels = {text: f"In {' and '.join(names)}: " * any(names) for text, names in findings.items()}
    return " ".join(label + text for text, label in labels.items())


def _describe_error(error: Exception) -> str:
    reason = str(error).strip().partition("\n")[0]
    text = f"{type(error).__name__}: {reason:.220}"
    _, *frames = traceback.extract_tb(error.__traceback__)  # the first is the checker's own
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    return f"{text}\n  in line {own[-1].lineno}: {own[-1].line}" if own else text


def _error_advice(attempt: Attempt) -> str:
    if not attempt.raised:
        return "The result is wrong for this input."
    advice = (text for clue, text in ERROR_ADVICE.items() if clue in attempt.trouble.split("\n")[0])
    return next(advice, "Your function raised an error.")


def _example(case: Case, got: Attempt, want: Attempt, exercise: Exercise) -> str:
    lines = [f"{name} = {_show(value)}" for name, value in case.items()]
    for label, attempt in ("expected", want), ("yours   ", got):
        shown = zip(exercise.parts or [""], attempt.results or [], strict=False)
        values = ", ".join(f"{name} {_show(value)}".strip() for name, value in shown)
        lines.append(f"{label} {values or attempt.trouble}")
    return "\n".join(lines)


def _show(value: Any) -> str:
    if callable(value):
        return str(value.__name__)
    text = np.array2string(np.asarray(value), separator=", ", formatter={"all": "{:.5g}".format})
    return " ".join(text.split())


def _body(function: Any) -> list[str] | None:
    """A function's statements, whatever its name, comments and layout."""
    try:
        tree: Any = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
        return [ast.dump(line) for line in tree.body]
    except (OSError, TypeError, SyntaxError, AttributeError):
        return None
