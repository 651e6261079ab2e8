"""The working of one kNN answer: the neighbours, the ball that holds them, and the tally."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike, NDArray

from helpers import distance
from helpers.plots.scatter import dots, plane
from helpers.plots.style import INK, color, marker

MOST_BARS = 12


def spokes(ax: Axes, point: ArrayLike, rows: ArrayLike, numbers: ArrayLike) -> None:
    """Join a query to its neighbours, and outline them. `numbers` are their class numbers."""
    rows = plane(rows)
    ends = np.stack(np.broadcast_arrays(plane(point), rows), axis=1).reshape(-1, 2)
    ax.plot(*ends.T, color=INK, lw=0.7, zorder=3, gid="spokes")
    size = 8.5 if len(rows) <= 9 else 6.5
    dots(ax, rows, numbers, ms=size, mec=INK, mew=1.1, zorder=4, gid="neighbors")


def ball(ax: Axes, centre: ArrayLike, radius: float, **metric: Any) -> None:
    """Outline the places at one distance from a centre; options go to `distance.pairwise`."""
    angles = np.linspace(0, 2 * np.pi, 240, endpoint=False)
    directions = np.c_[np.cos(angles), np.sin(angles)]
    edge = plane(centre) + radius * directions / distance.pairwise(directions, [[0, 0]], **metric)
    ax.add_artist(Polygon(edge, fill=False, ec=INK, lw=1.2, ls="--", zorder=3, gid="ball"))


def ballot(ax: Axes, classes: Sequence[Any] | NDArray[Any], numbers: ArrayLike = ()) -> None:
    """Give each class a line, with its marker and name. This is the picture's legend too.

    `numbers` are the classes to list, if not all of them.
    """
    listed = np.asarray(numbers) if np.size(numbers) else np.arange(len(classes))
    roomy = len(listed) <= 6
    for line, number in enumerate(listed):
        name = textwrap.shorten(str(classes[number]), 60, placeholder="…") or str(classes[number])
        name = name if len(name) <= (limit := 22 if roomy else 12) else name[: limit - 1] + "…"
        height = line - 0.22 if roomy else line
        ax.plot(0.04, height, marker=marker(number), color=color(number), ms=7)
        ax.text(0.11, height, name, va="center_baseline", size=10 if roomy else 9)
    ax.set(xlim=(0, 1), ylim=(max(len(listed), 4) - 0.5, -0.5))
    ax.set_axis_off()


def tally(ax: Axes, votes: ArrayLike, winner: int | None = None, numbers: ArrayLike = ()) -> None:
    """Draw each class's votes as a bar on its line of the `ballot`; the winner's is outlined."""
    votes = np.asarray(votes)
    listed = np.asarray(numbers) if np.size(numbers) else np.arange(len(votes))
    left, drop, thick = (0.01, 0.17, 0.34) if len(listed) <= 6 else (0.62, 0, 0.6)
    for line, number in enumerate(listed):
        right = left + (0.74 - left * 0.88) * votes[number] / (votes.max() or 1)
        top, bottom = line + drop - thick / 2, line + drop + thick / 2
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        won = number == winner
        edge = INK if won else "none"
        ax.add_artist(Polygon(corners, fc=color(number), ec=edge, lw=1.6, gid="votes"))
        weight = "bold" if won else "normal"
        count = f"{votes[number]:.3g}" if votes[number] < 100 else f"{votes[number]:.0f}"
        ax.text(right + 0.03, line + drop, count, va="center_baseline", weight=weight)
