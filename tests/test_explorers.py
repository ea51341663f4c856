"""The lessons' explorers. Widgets swallow errors in a kernel, but here they are raised."""

import io

import matplotlib.pyplot as plt
import numpy as np
import pytest
from lessons import run_lesson
from PIL import Image

import helpers
from helpers.explorers import canvas


def pixels(explorer):
    return np.asarray(Image.open(io.BytesIO(explorer.picture.value)))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("number", [1, 2, 3])
def test_both_ends_of_every_slider(number):
    explorers = run_lesson(number).explorers
    assert len(explorers) >= 3
    for explorer in explorers:
        before = pixels(explorer)
        for slider in explorer.sliders.values():
            home = slider.value
            options = [value for _, value in getattr(slider, "options", [])]
            for end in (options[0], options[-1]) if options else (slider.min, slider.max):
                slider.value = end
                assert not np.array_equal(pixels(explorer), before)
                assert np.array_equal(pixels(explorer)[-45:], before[-45:]), "the axes moved"
            slider.value = home
            assert np.array_equal(pixels(explorer), before), "something was left behind"
    assert plt.get_fignums() == []


@pytest.fixture
def captions(monkeypatch):
    seen = []
    monkeypatch.setattr(canvas, "as_typed", lambda texts: seen.append(texts[0].get_text()))
    return seen


def test_the_callers_functions_drive_the_picture(captions):
    explorer = helpers.explore_fit(
        lambda W, b, X: X @ W + b,
        lambda W, b, X, Y: 10 * W.item() + b.item(),
        [1, 2],
        [1, 2],
        w=(0, 4),
        b=(0, 4),
    )
    explorer.sliders["w"].value, explorer.sliders["b"].value = 2, 3
    assert captions[-1] == "w = 2, b = 3: cost 23.00"


def test_threshold_counts(captions):
    confusion = run_lesson(2).names["confusion"]
    explorer = helpers.explore_threshold(confusion, [0.1, 0.3, 0.6, 0.5, 0.9], [0, 0, 0, 1, 1])
    explorer.sliders["threshold"].value = 0.2
    assert [caption[16:] for caption in captions] == [
        "precision 1 of 2, recall 1 of 2",
        "precision 2 of 4, recall 2 of 2",
    ]


def test_readers_without_widgets_get_the_picture():
    bundle = run_lesson(3).explorers[0]._repr_mimebundle_()
    assert bundle["image/png"].startswith(b"\x89PNG")
    assert "application/vnd.jupyter.widget-view+json" in bundle
