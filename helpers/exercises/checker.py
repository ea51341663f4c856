"""`check` and `progress`: judging a learner's answer, and keeping count."""

import difflib
import warnings
from typing import Any

import numpy as np

from ..errors import InputError
from ..language import _
from . import lesson1, lesson2, lesson3
from .attempts import as_numbers
from .exercise import Calculation, Exercise
from .functions import judge_function
from .model_tables import WholeModel
from .questions import QUESTIONS, Question
from .verdict import LOOKS, Verdict, not_attempted, not_yet, right, show
from .whole_models import judge_whole_model

# The order gives each exercise its number.
LESSONS: dict[int, dict[str, Any]] = {
    number: lesson.EXERCISES | QUESTIONS[number]
    for number, lesson in enumerate([lesson1, lesson2, lesson3], 1)
}
EXERCISES = {name: exercise for lesson in LESSONS.values() for name, exercise in lesson.items()}
TWO_DECIMALS = 0.006
_latest: dict[str, str] = {}  # each exercise's last status in this kernel


def check(name: str, answer: Any) -> Verdict:
    """Judge the answer to the exercise `name`, and say what is known about a wrong one."""
    if not isinstance(name, str) or name not in EXERCISES:
        nearest = difflib.get_close_matches(str(name), EXERCISES, n=1, cutoff=0)[0]
        message = _("There is no exercise '{name}'. Did you mean '{nearest}'?")
        return Verdict("not yet", message.format(name=name, nearest=nearest))
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        verdict = _judge(EXERCISES[name], answer)
    _latest[name] = verdict.status
    return verdict


def progress(lesson: int) -> None:
    """Print the latest verdict on each of a lesson's exercises since the kernel started."""
    if lesson not in list(LESSONS):
        raise InputError(_("lesson must be 1, 2 or 3, not {lesson!r}.").format(lesson=lesson))
    names = list(LESSONS[lesson])
    checked = [_latest[name] for name in names if name in _latest]
    counts = {"solved": checked.count("right"), "total": len(checked)}
    if not checked:
        print(_("Nothing in this lesson has been checked since the kernel started."))
        print(_("Run > Run All Cells checks your saved answers again."))
        return
    if len(checked) == len(names):
        print(_("Solved {solved} of {total}").format(**counts))
    else:
        print(_("Solved {solved} of {total} checked since the kernel started").format(**counts))
    width = max(map(len, names)) + 3
    for number, name in enumerate(names, 1):
        status = _latest.get(name)
        mark, words = (LOOKS[status][0], _(status)) if status else ("·", _("not checked"))
        print(f"{mark} {f'{lesson}.{number}':<5}{name:<{width}}{words}")
    if len(checked) < len(names):
        print(_("Run > Run All Cells checks your saved answers again."))
        print(_("An older copy of the lesson may not hold every exercise listed here."))


def _judge(exercise: Calculation | Exercise | Question | WholeModel, answer: Any) -> Verdict:
    if answer is ...:
        return not_attempted()
    if isinstance(exercise, Calculation):
        return _judge_calculation(exercise, answer)
    if isinstance(exercise, Question):
        return _judge_choice(exercise, answer)
    if isinstance(exercise, WholeModel):
        return judge_whole_model(exercise, answer)
    return judge_function(exercise, answer)


def _judge_calculation(exercise: Calculation, answer: Any) -> Verdict:
    if isinstance(answer, tuple | list) and any(entry is ... for entry in answer):
        return not_yet(_("The answer still holds a ... so fill that in."))
    if callable(answer):
        return not_yet(_("Your answer is a function. Give the value that the question asks for."))
    value = as_numbers(np.array(answer, object) if isinstance(answer, str) else answer)
    count = np.size(exercise.expected)
    if count == 1:
        wrong_form = _("Your answer is {answer}. Give one number.")
    else:
        wrong_form = _("Your answer is {answer}. Give {count} numbers, with commas between them.")
    if value is None:
        return not_yet(wrong_form.format(answer=f"{answer!r:.60}", count=count))

    def equals(other: Any) -> bool:
        same_size = value.size == np.size(other)
        return same_size and np.allclose(value.ravel(), other, rtol=0, atol=TWO_DECIMALS)

    if equals(exercise.expected):
        return right()
    for message, wrong in exercise.mistakes.items():
        if equals(wrong):
            return not_yet(_(message))
    if equals(-np.array(exercise.expected)):
        return not_yet(_("That has the right size but the opposite sign. Look at each minus."))
    if value.size != count:
        return not_yet(wrong_form.format(answer=show(value), count=count))
    message = _("It is not {value}. The hint below gives the first step.")
    return not_yet(message.format(value=show(value)))


def _judge_choice(question: Question, answer: Any) -> Verdict:
    letter = "".join(str(answer).split()).strip("()[]{}'\".,").lower()
    if letter not in question.reasons:
        message = _("That is not one of the choices. Give one letter, in quotes: {letters}.")
        return not_yet(message.format(letters=", ".join(f'"{c}"' for c in question.reasons)))
    reason = _(question.reasons[letter])
    return right(reason) if letter == question.right else not_yet(reason)
