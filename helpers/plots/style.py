"""The course's figures: their size, colours and markers."""

import textwrap
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.transforms import Bbox
from numpy.typing import NDArray

# Okabe and Ito's colours, then Paul Tol's: both sets are made for colour-blind readers.
COLORS = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9"),
    *("#332288", "#999933", "#882255", "#44AA99", "#777777", "#AA4499"),
)
MARKERS = ("o", "s", "^", "D", "v", "P", "<", "p", ">", "h", "d", "X")
INK = "#1A1A1A"
GREY = "#9A9A9A"
Style = dict[str, Any]  # options for matplotlib

PIXELS_PER_INCH = 108  # at this scale, matplotlib's usual 10-point text is 15 pixels high
DENSITY = 2  # drawn at twice the size shown, so as to be sharp on a high-density screen
WIDTH, HEIGHT = 7.75, 3.75  # inches: 837 x 405 pixels, which leaves a slide room for controls


def color(number: int) -> str:
    """Return the colour of the class or cluster with this number."""
    return COLORS[number % len(COLORS)]


def tint(number: int, depth: float) -> tuple[float, ...]:
    """Return a pale shade of its colour: `depth` 0 is white, and 1 the colour itself."""
    return tuple(1 - depth * (1 - part) for part in to_rgb(color(number)))


def marker(number: int) -> str:
    """Return its marker; when the colours come round again, they meet other markers."""
    return MARKERS[(number + number // len(COLORS)) % len(MARKERS)]


def figure(
    columns: int = 1,
    rows: int = 1,
    *,
    size: tuple[float, float] | None = None,
    widths: list[float] | None = None,
) -> tuple[Figure, Any]:
    """Make a figure in the course's style, and return it with its axes.

    `size` is in inches, of which 7.75 by 3.75 fit a slide. `widths` are the columns' shares.
    """
    size = size or (6.0 if columns == 1 else WIDTH, HEIGHT)
    layout = ConstrainedLayoutEngine(w_pad=0.08, h_pad=0.05)
    fig = Figure(size, dpi=PIXELS_PER_INCH * DENSITY, facecolor="white", layout=layout)
    FigureCanvasAgg(fig)
    axes = fig.subplots(rows, columns, width_ratios=widths)
    for ax in fig.axes:
        ax.set_prop_cycle(color=COLORS)
        ax.spines[["top", "right"]].set_visible(False)
        ax.locator_params(nbins=5)
    return fig, axes


def panels(*boxes: tuple[float, float, float, float], height: float = HEIGHT) -> tuple[Figure, Any]:
    """Make a full-width figure with axes at fixed (left, bottom, right, top) shares of it."""
    fig, _ = figure(len(boxes), size=(WIDTH, height))
    fig.set_layout_engine("none")
    for ax, box in zip(fig.axes, boxes, strict=True):
        ax.set_position(Bbox.from_extents(*box))
    return fig, fig.axes


def room(ax: Axes) -> NDArray[np.float64]:
    """Return the width and height that the axes may take, in inches."""
    return np.multiply(ax.get_position(original=True).size, ax.figure.bbox.size) / ax.figure.dpi


def footnote(fig: Figure, text: str) -> None:
    """Write a remark in the bottom corner."""
    fig.text(0.99, 0.012, text, ha="right", va="bottom", size=8.5, color="#555555")


def caption(fig: Figure, text: str, lines: int = 2) -> None:
    """Write a sentence or two across the top, in room for `lines` lines."""
    letters = int(fig.get_figwidth() * 12.4)
    wrapped = [part for line in text.split("\n") for part in textwrap.wrap(line, letters)]
    wrapped += [" "] * (lines - len(wrapped))
    fig.suptitle("\n".join(wrapped), x=0.01, ha="left", fontsize=10.5, color=INK)
