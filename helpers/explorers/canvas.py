"""A figure that follows its sliders. The axes are drawn once; only the moving parts are redrawn."""

import html
import io
import re
import weakref
from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets as widgets
from matplotlib import style
from matplotlib.axes import Axes

from ..language import _
from ..plots.figure import SHARPNESS
from ..plots.style import RED
from ..plots.text import as_typed
from .explorer import Explorer, close, pixels

PIXELS_PER_INCH = 88  # less than a plot has, so that the sliders fit on a small screen too
CAPTION_POINTS = 11
SPOT: dict[str, Any] = {"marker": "o", "color": RED, "mec": "white", "ms": 10, "clip_on": False}


# Explorers are drawn in Matplotlib's own style whatever the notebook has chosen since, so that
# the moving parts always suit the background, and large type cannot push the sliders off screen.
in_default_style = style.context("default")


def explore(
    ax: Axes, draw: Callable[..., str], sliders: dict[str, Any], buttons: Iterable[Any] = ()
) -> Explorer:
    """Call `draw` with the sliders' values whenever one moves.

    What is in `ax`'s figure now is the background. `draw` adds to it and returns a caption;
    what it added is removed before the next call.
    """
    figure: Any = ax.figure
    figure.set_dpi(SHARPNESS * PIXELS_PER_INCH)
    caption = figure.suptitle(" ", fontsize=CAPTION_POINTS)
    figure.canvas.draw()
    figure.set_layout_engine("none")
    for panel in figure.axes:
        panel.set_autoscale_on(False)
    background = figure.canvas.copy_from_bbox(figure.bbox)
    fixed = {artist for panel in figure.axes for artist in panel.get_children()}

    def moving() -> list[Any]:
        return [a for panel in figure.axes for a in panel.get_children() if a not in fixed]

    @in_default_style
    def repaint() -> None:
        for artist in moving():
            artist.remove()
        for panel in figure.axes:
            panel.containers.clear()  # where Matplotlib keeps a second list of bars
        figure.canvas.restore_region(background)
        caption.set_text("")
        _write(caption, draw(**{name: control.value for name, control in sliders.items()}))
        # An image hides the background, so its panel's lines and frame are drawn again.
        hidden = [a for p in figure.axes if p.images for a in [*p.lines, *p.spines.values()]]
        for artist in [*sorted(dict.fromkeys(hidden + moving()), key=lambda a: a.zorder), caption]:
            figure.draw_artist(artist)

    def photograph() -> bytes:
        file = io.BytesIO()
        pixels(figure).save(file, "jpeg", quality=90, subsampling=0)  # PNG is too slow to drag
        return file.getvalue()

    def moved(change: Any) -> None:
        try:
            repaint()
            problem.value = ""
        except Exception as error:  # Jupyter would only log it, out of sight
            words = _("This position cannot be drawn. {kind}: {error}")
            problem.value = html.escape(words.format(kind=type(error).__name__, error=error))
            raise
        finally:
            picture.value = photograph()

    repaint()
    layout = {
        "width": f"{figure.bbox.width // SHARPNESS:.0f}px",
        "max_width": "100%",
        "margin": "0",
    }
    picture = widgets.Image(value=photograph(), format="jpeg", layout=layout)
    problem = widgets.HTML(layout={"margin": "0"})
    for control in sliders.values():
        control.observe(moved, "value")
    controls = widgets.HBox([*sliders.values(), *buttons], layout={"flex_flow": "row wrap"})
    box = widgets.VBox([picture, controls, problem]).add_class("explorer")
    explorer = Explorer(sliders, figure, picture, box)
    weakref.finalize(explorer, close, box, figure).atexit = False
    return explorer


def _write(caption: Any, text: str) -> None:
    """Set the caption, in smaller type if it would not fit."""
    text = re.sub(r"(?<!\w)-(?=\d)", "−", text)  # a real minus sign, as on the axes and sliders
    caption.set(text=text, fontsize=CAPTION_POINTS)
    as_typed([caption])
    share = caption.get_window_extent().width / caption.figure.bbox.width
    caption.set_fontsize(CAPTION_POINTS / max(1, share / 0.95))
