"""Clusters as a table: a column for each, holding its size and its centroid."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from numpy.typing import ArrayLike

from helpers.inputs import Numbers, Rows
from helpers.plots.style import COLORS, color, marker
from helpers.plots.votes import shorten

MOST_LINES = 7
NAMES = 0.34  # the share of the width that the names take


def profiles(
    ax: Axes, names: Sequence[str], centres: Rows, sizes: ArrayLike, heights: Rows
) -> None:
    """Write each centroid down a column, tinted by `heights`: orange above 0, blue below."""
    width = min((1 - NAMES) / len(centres), 0.16)
    xs, size = NAMES + width * (np.arange(len(centres)) + 0.5), 10 if len(centres) <= 5 else 8.5
    lines = [
        ("cluster", map(str, range(len(centres)))),
        ("rows", map("{:,}".format, np.ravel(sizes))),
    ]
    lines += [(shorten(name, 22), _alike(row)) for name, row in zip(names, centres.T, strict=True)]
    for line, (name, cells) in enumerate(lines):
        ax.text(0, line, name, va="center_baseline")
        for x, cell in zip(xs, cells, strict=True):
            ax.text(
                x + 0.014 * (line == 0), line, cell, ha="center", va="center_baseline", size=size
            )
    for number, x in enumerate(xs):
        ax.plot(x - 0.016, 0, marker=marker(number), color=color(number), ms=7)
    square = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * [0.48 * width, 0.46]
    boxes = [np.add(square, [xs[n], line + 2]) for n, line in np.ndindex(heights.shape)]
    tints = [(COLORS[1 if h > 0 else 5], min(abs(h) / 2.5, 0.75)) for h in heights.flat]
    ax.add_collection(PolyCollection(boxes, fc=tints, ec="none"), autolim=False)
    ax.set(xlim=(0, 1), ylim=(MOST_LINES + 1.5, -0.5))


def _alike(values: Numbers) -> list[str]:
    """Write numbers with the same decimals: three figures, or more where that tells them apart."""
    largest, spread = np.abs(values).max() or 1, np.ptp(values)
    if not 1e-3 <= largest < 1e6:
        return [f"{value:.3g}" for value in values]
    figures = 2 - np.floor(np.log10(largest)), 1 - np.floor(np.log10(spread or largest))
    decimals = int(np.clip(max(figures), 0, 4))
    return [f"{value:z,.{decimals}f}" for value in values]
