"""Read back what a figure holds."""

import io

import numpy as np
from PIL import Image

from helpers import plots


def marks(ax, gid):
    """Map each class number to the points drawn for it; grey points are under None."""
    found = {}
    for line in ax.lines:
        if line.get_gid() == gid:
            number = plots.COLORS.index(c) if (c := line.get_color()) in plots.COLORS else None
            assert number is None or line.get_marker() == plots.MARKERS[number]
            found[number] = line.get_xydata().tolist()
    return found


def grouped(rows, numbers):
    rows, numbers = np.asarray(rows, dtype=float), np.asarray(numbers)
    return {int(number): rows[numbers == number].tolist() for number in np.unique(numbers)}


def one(ax, gid):
    [artist] = [artist for artist in ax.get_children() if artist.get_gid() == gid]
    return artist


def colors_at(png, ax, places):
    """Look up the finished picture's colours at places in the data's units."""
    picture = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), dtype=int)
    x, y = ax.transData.transform(places).astype(int).T
    return picture[len(picture) - 1 - y, x]


def scale_ratio(ax):
    across, up = np.subtract(*ax.transData.transform([(1, 1), (0, 0)]))
    return across / up


def redraw(explorer, **values):
    """Draw a frame afresh, and return its figure's axes and its scene."""
    scene = explorer.draw(**explorer.values | values)
    scene.picture.pixels()
    return scene.picture.figure.axes, scene
