"""Each lesson run in this process, by a learner who reuses likely names in every exercise."""

import pytest
from boxes import assert_legible
from lessons import run_lesson, saved_text

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("number", [1, 2, 3])]


def test_no_likely_name_changes_what_the_lesson_prints(number):
    printed = run_lesson(number).printed.splitlines()
    saved = saved_text(number).splitlines()
    assert len(printed) > 40 and [line for line in printed if line not in saved] == []


def test_figures_are_legible(number):
    for figure in run_lesson(number).figures:
        assert_legible(figure)


def test_both_ends_of_every_slider_are_legible(number):
    for explorer in run_lesson(number).explorers:
        for slider in explorer.sliders.values():
            options = [value for _, value in getattr(slider, "options", [])]
            for value in (options[0], options[-1]) if options else (slider.min, slider.max):
                slider.value = value
                assert_legible(explorer.figure)
