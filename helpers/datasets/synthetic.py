"""Synthetic 2-D data, in shapes that suit K-Means and shapes that defeat it."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from helpers.datasets.table import Table

Sample = tuple[NDArray[np.float64], NDArray[np.intp]]  # the points, and the group of each


def _groups(rows: int, shares: ArrayLike) -> NDArray[np.intp]:
    """Deal the rows out to groups in these proportions."""
    return np.searchsorted(np.cumsum(shares) / np.sum(shares), (np.arange(rows) + 0.5) / rows)


def _round(rows: int, rng: Generator) -> Sample:
    groups = _groups(rows, [1] * 4)
    centres = np.array([[2, 2], [7.5, 1.5], [2.5, 7.5], [8, 7]])
    return rng.normal(centres[groups], 0.75), groups


def _stretched(rows: int, rng: Generator) -> Sample:
    groups = _groups(rows, [1] * 3)
    along, across = rng.normal(0, 2.6, rows), rng.normal(2.0 * (groups - 1), 0.25)
    return 5 + np.outer(along, [0.87, 0.5]) + np.outer(across, [-0.5, 0.87]), groups


def _unequal(rows: int, rng: Generator) -> Sample:
    groups = _groups(rows, [8, 1, 1])
    centres, spreads = np.array([[4, 5], [10, 6.2], [10, 3.8]]), np.array([[1.7], [0.3], [0.3]])
    return rng.normal(centres[groups], spreads[groups]), groups


def _rings(rows: int, rng: Generator) -> Sample:
    groups = _groups(rows, [1, 2])
    radius, angle = rng.normal(1.5 + 2.7 * groups, 0.22), rng.uniform(0, 2 * np.pi, rows)
    return 5 + np.column_stack([radius * np.cos(angle), radius * np.sin(angle)]), groups


def _uniform(rows: int, rng: Generator) -> Sample:
    return rng.uniform(0, 10, (rows, 2)), _groups(rows, [1])


def _nine(rows: int, rng: Generator) -> Sample:
    groups = _groups(rows, [1] * 9)
    return rng.normal(1.5 + 3.5 * np.column_stack(np.divmod(groups, 3)), 0.42), groups


def _moons(rows: int, rng: Generator) -> Sample:
    groups = _groups(rows, [1, 1])
    angle, side = rng.uniform(0, np.pi, rows), 1 - 2 * groups
    arcs = np.column_stack([np.cos(angle) - 0.5, np.sin(angle) - 0.25]) * side[:, None]
    return 5 + 3 * rng.normal(arcs, 0.3), groups


_MAKERS: dict[str, Callable[[int, Generator], Sample]] = {
    "round": _round,
    "stretched": _stretched,
    "unequal": _unequal,
    "rings": _rings,
    "uniform": _uniform,
    "nine": _nine,
    "moons": _moons,
}
SHAPES = tuple(_MAKERS)


def shape(name: str, rows: int = 300, seed: int = 0) -> Table:
    """Make synthetic 2-D points in one of the SHAPES, labelled "A", "B", ... by their group."""
    if name not in SHAPES:
        raise ValueError(f"There is no shape called {name!r}. Choose from {', '.join(SHAPES)}.")
    if not isinstance(rows, int | np.integer) or rows < 1:
        raise ValueError(f"rows={rows!r}, but a whole number of at least 1 was expected.")
    rng = np.random.default_rng(seed)
    points, groups = _MAKERS[name](rows, rng)
    order = rng.permutation(rows)
    labels = np.array(list("ABCDEFGHI"))[groups[order]]
    return Table(points[order], ["x", "y"], labels, ["Synthetic data."], label_name="group")
