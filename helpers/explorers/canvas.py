"""A figure that follows its sliders. The axes are drawn once; only the moving parts are redrawn."""

import io
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from ..plots.style import BLUE, PANEL_INCHES, as_typed


@dataclass(frozen=True, repr=False)
class Explorer:
    """Shown as live sliders in Jupyter, and as its picture wherever widgets do not run."""

    sliders: dict[str, Any]
    figure: Figure
    picture: widgets.Image
    box: widgets.VBox

    def __repr__(self) -> str:
        names = ", ".join(slider.description for slider in self.sliders.values())
        return f"<Explorer: run this cell to move {names}>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        picture = {"image/png": bytes(self.picture.value), "text/plain": repr(self)}
        return self.box._repr_mimebundle_() | picture


def two_panels() -> tuple[Axes, Axes]:
    """Axes in a figure that pyplot does not know of, so it is neither shown twice nor kept."""
    figure = Figure((2 * PANEL_INCHES[0], PANEL_INCHES[1] + 0.3), dpi=100, facecolor="white")
    FigureCanvasAgg(figure)
    left, right = figure.subplots(1, 2)
    return left, right


def slider(name: str, low: float, high: float, value: float, step: float) -> widgets.FloatSlider:
    """A slider over a range of numbers."""
    return widgets.FloatSlider(
        value, min=low, max=high, step=step, description=name, readout_format=".2f", **_look()
    )


def chooser(name: str, values: Iterable[float], index: int) -> widgets.SelectionSlider:
    """A slider over the given numbers."""
    options = [(f"{value:,g}", value) for value in values]
    return widgets.SelectionSlider(options=options, index=index, description=name, **_look())


def _look() -> dict[str, Any]:
    return {
        "layout": {"width": "440px"},
        "style": {"description_width": "100px", "handle_color": BLUE},
    }


def explore(
    ax: Axes, draw: Callable[..., str], sliders: dict[str, Any], extras: Iterable[Any] = ()
) -> Explorer:
    """Call `draw` with the sliders' values whenever one moves.

    What is in `ax`'s figure now is the background. `draw` adds to it and returns a caption;
    what it added is removed again as soon as the picture has been taken.
    """
    figure: Any = ax.figure
    canvas = figure.canvas
    figure.tight_layout(rect=(0, 0, 1, 0.92))
    figure.set_layout_engine("none")
    for panel in figure.axes:
        panel.set_autoscale_on(False)
    caption = figure.text(0.5, 0.96, "", ha="center", va="center", fontsize="large", animated=True)
    canvas.draw()
    background = canvas.copy_from_bbox(figure.bbox)
    fixed = {artist for panel in figure.axes for artist in panel.get_children()}
    picture = widgets.Image(format="png", layout={"max_width": "100%", "align_self": "flex-start"})

    def redraw(_: Any = None) -> None:
        try:
            caption.set_text(draw(**{name: control.value for name, control in sliders.items()}))
            as_typed([caption])
            canvas.restore_region(background)
            for artist in [*sorted(added(), key=lambda a: a.zorder), caption]:
                figure.draw_artist(artist)
        finally:
            for artist in added():
                artist.remove()
        png = io.BytesIO()
        frame = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba())
        frame.convert("RGB").save(png, "png", compress_level=1)
        picture.value = png.getvalue()

    def added() -> list[Any]:
        return [a for panel in figure.axes for a in panel.get_children() if a not in fixed]

    redraw()
    for control in sliders.values():
        control.observe(redraw, "value")
    controls = widgets.HBox([*extras, *sliders.values()], layout={"flex_flow": "row wrap"})
    return Explorer(sliders, figure, picture, widgets.VBox([controls, picture]))
