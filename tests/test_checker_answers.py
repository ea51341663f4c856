"""Answers written without sight of the checker. A wrong one has a `mistake`, and what it `says`."""

import tomllib
from pathlib import Path

import pytest
from exercises import headline, verdict_on

ANSWERS = [
    answer
    for path in sorted((Path(__file__).parent / "answers").glob("*.toml"))
    for answer in tomllib.loads(path.read_text(encoding="utf-8"))["answer"]
]


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: answer["exercise"])
def test_an_answer_gets_the_verdict_that_it_deserves(answer):
    verdict = verdict_on(answer["exercise"], answer["code"])
    if "mistake" in answer:
        assert (verdict.status, headline(verdict)) == ("not yet", answer["says"])
    else:
        assert verdict.passed, verdict
