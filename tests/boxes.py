"""Whether a figure's text can be read, judged from the boxes in which it is drawn."""

from itertools import combinations
from unittest import mock

from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.text import Text


def drawn_text(figure):
    """Draw the figure, and return (Text, box in pixels) for each text that really was drawn."""
    boxes, draw = {}, Text.draw

    def draw_and_record(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            boxes[text] = Text.get_window_extent(text, renderer).frozen()

    renderer = RendererAgg(*figure.bbox.size.round().astype(int), figure.dpi)
    with mock.patch.object(Text, "draw", draw_and_record):
        figure.draw(renderer)
        for text in figure.findobj(
            lambda artist: isinstance(artist, Text) and artist.get_animated()
        ):
            text.draw(renderer)
    return list(boxes.items())


def assert_legible(figure):
    """No text is cut off by the figure's edge, and none overlaps another. Returns the strings."""
    drawn = [(text.get_text(), box.padded(-0.5)) for text, box in drawn_text(figure)]
    assert drawn, "the figure has no text"
    for words, box in drawn:
        inside = figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max)
        assert inside, f"{words!r} is cut off"
    for (first, one), (second, other) in combinations(drawn, 2):
        assert not one.overlaps(other), f"{first!r} overlaps {second!r}"
    return [words for words, _ in drawn]
