"""A figure that grows to fit its text, and is sharp in a notebook."""

import base64
import io
from dataclasses import dataclass
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from matplotlib.transforms import offset_copy
from PIL import Image

from ..errors import InputError
from ..language import _
from .text import use_our_fonts, wrapped

PIXELS_PER_INCH = 100  # on the page
SHARPNESS = 2  # a high-density screen has this many dots across each of those pixels
PAD = 0.08  # inches between any text and the edge of its panel
MARGIN = 0.8  # inches round a frame, unless its text needs more
FRAME, PANEL_FRAME = (5.4, 2.8), (3.9, 2.8)  # inches, for a lone plot and for one of several
LEGEND_ABOVE = "legend above"


@dataclass
class Room:
    """The inches that a panel needs: for its frame, and for the text round it."""

    width: float
    height: float
    beside: float = MARGIN  # left and right together
    above: float = MARGIN / 3
    below: float = 2 * MARGIN / 3


class FullFrameLayout(ConstrainedLayoutEngine):
    """Matplotlib's constrained layout, which left alone cuts off the text round a square frame."""

    def execute(self, figure: Figure) -> Any:
        aspects = {ax: ax.get_aspect() for ax in figure.axes}
        for ax in aspects:
            ax.set_aspect("auto")
        super().execute(figure)
        for ax, aspect in aspects.items():
            ax.set_aspect(aspect)


class FittedFigure(Figure):
    """Also looks after text that is added to a plot later, such as a title."""

    rooms: dict[Axes, Room]

    def needed_size(self) -> Any:
        """The width and height, in inches, that all the panels need."""
        rooms = self.rooms.values()
        width = sum(room.width + room.beside for room in rooms)
        heights = [(room.above, room.height, room.below) for room in rooms]
        return np.array([width, np.max(heights, axis=0).sum()])

    def draw(self, renderer: Any) -> None:
        for text in self.findobj(Text):
            use_our_fonts(text)
        for ax in filter(is_ours, self.axes):
            fit_labels(ax)
        super().draw(renderer)

    def _ipython_display_(self) -> None:
        """How Jupyter shows this figure. Any other figure is still shown in the usual way."""
        from IPython.display import display

        width, height = (PIXELS_PER_INCH * self.get_size_inches()).round().astype(int).tolist()
        data = {"image/png": base64.b64encode(sharp_png(self)).decode(), "text/plain": "<Figure>"}
        display(data, raw=True, metadata={"image/png": {"width": width, "height": height}})


def sharp_png(figure: Figure) -> bytes:
    """The figure as a PNG for a high-density screen."""
    usual_dpi, figure.dpi = figure.dpi, SHARPNESS * PIXELS_PER_INCH
    try:
        renderer = RendererAgg(round(figure.bbox.width), round(figure.bbox.height), figure.dpi)
        figure.draw(renderer)
    finally:
        figure.dpi = usual_dpi
    png = io.BytesIO()
    picture = Image.fromarray(np.asarray(renderer.buffer_rgba())).convert("RGB")
    # 256 colours halve the notebook. The quicker octree method merges pale tints with the ground.
    picture.quantize(method=Image.Quantize.MEDIANCUT).save(png, "png")
    return png.getvalue()


def panels(count: int = 1) -> Any:
    """Axes side by side in a new figure: one Axes, or an array of `count`."""
    if not isinstance(count, int | np.integer) or not 1 <= count <= 12:
        raise InputError(
            _("count must be a whole number from 1 to 12, not {count!r}.").format(count=count)
        )
    return _add_panels(plt.figure(FigureClass=FittedFigure), count)


def private_panels(count: int) -> Any:
    """As `panels`, in a figure that pyplot does not know of, so it neither shows nor keeps it."""
    figure = FittedFigure()
    FigureCanvasAgg(figure)
    return _add_panels(figure, count)


def axes_for(ax: Any, room: Room | None = None) -> Axes:
    """The caller's Axes, or if there is none, a new one that starts with this room."""
    if ax is None:
        return _add_panels(plt.figure(FigureClass=FittedFigure), 1, room)
    if not isinstance(ax, Axes):
        raise InputError(
            _(
                "ax must be one Axes, not {kind}. Write left, right = helpers.panels(2), "
                "then pass ax=left or ax=right."
            ).format(kind=type(ax).__name__)
        )
    return ax


def _add_panels(figure: Any, count: int, room: Room | None = None) -> Any:
    figure.set_layout_engine(FullFrameLayout(w_pad=PAD, h_pad=PAD, wspace=0))
    axes = figure.subplots(1, count)
    frame = FRAME if count == 1 else PANEL_FRAME
    figure.rooms = {ax: room or Room(*frame) for ax in figure.axes}
    figure.set_size_inches(figure.needed_size())
    return axes


def is_ours(ax: Axes) -> bool:
    """Whether `ax` is a panel of a figure that was made here, and so may be resized."""
    return isinstance(ax.figure, FittedFigure) and ax in ax.figure.rooms


def room_of(ax: Any) -> Room:
    """What `ax` has been given. In somebody else's figure, that is the size that it has."""
    return ax.figure.rooms[ax] if is_ours(ax) else Room(*ax.bbox.size / ax.figure.dpi)


def make_room(ax: Any, **inches: float) -> None:
    """Grow the figure until `ax` has at least these parts of a Room. Other figures are left be."""
    figure = ax.figure
    if is_ours(ax):
        before, room = figure.needed_size(), figure.rooms[ax]
        for part, needed in inches.items():
            setattr(room, part, max(getattr(room, part), needed))
        figure.set_size_inches(figure.get_size_inches() + figure.needed_size() - before)
        grid = ax.get_gridspec()
        if grid.ncols == len(figure.rooms):
            grid.set_width_ratios([room.width for room in figure.rooms.values()])


def fit_text(ax: Any) -> None:
    """Measure the text round `ax`, and grow the figure so that the frame loses nothing to it."""
    fit_labels(ax)
    figure, room = ax.figure, room_of(ax)
    if is_ours(ax):
        # Ticks depend on the frame's size, so measure at the size that it is going to have.
        size = np.array([room.width, room.height]) / figure.get_size_inches()
        ax.set_position((*ax.get_position(original=True).p0, *size))
        ax.set_in_layout(True)
        outer = ax.get_tightbbox(for_layout_only=True)
        left, below = (ax.bbox.min - outer.min) / figure.dpi + PAD
        right, above = (outer.max - ax.bbox.max) / figure.dpi + PAD
        make_room(ax, beside=left + right, above=above, below=below)


def fit_labels(ax: Axes) -> None:
    """Wrap the title and the axis labels to the frame, and lift the title clear of a legend."""
    room = room_of(ax)
    lengths = {ax.title: room.width, ax.xaxis.label: room.width, ax.yaxis.label: room.height}
    for text, inches in lengths.items():
        if not (text.get_parse_math() and "$" in text.get_text()):  # a break would spoil a formula
            text.set_text(wrapped(text.get_text(), inches, text.get_fontsize()))
    legend = ax.get_legend()
    if legend and legend.get_gid() == LEGEND_ABOVE and ax.get_title():
        lift = legend.get_window_extent().height / ax.figure.dpi + 0.06
        ax.title.set_transform(offset_copy(ax.transAxes, ax.get_figure(root=True), y=lift))


def blank_axes(ax: Any, xlim: tuple[float, float], ylim: tuple[float, float]) -> tuple[Axes, float]:
    """Axes with no frame, for a drawing whose limits are in inches.

    Also returns the scale for its text, which is below 1 if somebody else's figure is too small.
    """
    width, height = abs(xlim[1] - xlim[0]), abs(ylim[1] - ylim[0])
    ax = axes_for(ax, Room(width, height, beside=2 * PAD, above=PAD, below=PAD))
    make_room(ax, width=width, height=height)
    ax.set(xlim=xlim, ylim=ylim, aspect="equal")
    ax.set_axis_off()
    room = room_of(ax)
    return ax, min(1.0, room.width / width, room.height / height)
