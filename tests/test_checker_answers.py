"""Answers written without sight of the checker. A wrong one has a `mistake`, and what it `says`."""

import tomllib
from pathlib import Path

import pytest
from exercises import headline, verdict_on
from threadpoolctl import ThreadpoolController

THREADS = ThreadpoolController()
ANSWERS = [
    answer
    for path in sorted((Path(__file__).parent / "answers").glob("*.toml"))
    for answer in tomllib.loads(path.read_text(encoding="utf-8"))["answer"]
]


def as_case(answer):
    """Whole models train several times, so they run with the slow tests."""
    slow = answer["exercise"].startswith("whole_")
    return pytest.param(answer, id=answer["exercise"], marks=[pytest.mark.slow] * slow)


@pytest.mark.parametrize("answer", [as_case(answer) for answer in ANSWERS])
def test_an_answer_gets_the_verdict_that_it_deserves(answer):
    with THREADS.limit(limits=1):  # on tables this small, more threads only spin
        verdict = verdict_on(answer["exercise"], answer["code"])
    if "mistake" in answer:
        assert (verdict.status, headline(verdict)) == ("not yet", answer["says"])
    else:
        assert verdict.passed, verdict
