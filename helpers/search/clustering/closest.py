"""Each row's nearest centroid, by scoring every row against every centroid in float32.

The scores are lower bounds, and the lowest of a row gives an upper bound for its winner (see
`product`). If no other score is under that, the winner is proved. If one is, it is a close call.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers._inputs import Indices, Rows
from helpers.search import product, threads
from helpers.search.clustering import skipping
from helpers.search.clustering.points import Points
from helpers.search.clustering.skipping import Winners
from helpers.search.metrics import Metric
from helpers.search.product import Floats, Product

TILE = 1 << 17  # scores held at a time


def closest(rows: NDArray[Any], centroids: Rows, metric: Metric) -> Indices:
    """Return the index of each row's nearest centroid. Equal distances go to the lower index."""
    if skipping.is_few(rows, centroids):
        return skipping.measure(rows, centroids, metric)
    forms, winners = product.ladder(rows), np.empty(len(rows), np.intp)

    def fill(part: slice) -> None:
        single = forms[0].copy(rows[part], by_column=rows.shape[1] < product.SHORT)
        winners[part] = _winners(rows[part], single, centroids[:, None], forms, metric)[0]

    most = max(256, 4 * TILE // (rows.shape[1] + 16))
    threads.spread(fill, threads.blocks(len(rows), most), "assigning")
    return winners


def assigner(points: Points) -> Callable[[Rows, Rows], Winners]:
    """Return an `assign(rows, centroids)` for one run or one stack on these points."""
    return skipping.Assigner(points) if points.skips_rows else _Assigner(points)


class _Assigner:
    """Assigns afresh in the runs whose centroids have moved since the last call."""

    def __init__(self, points: Points) -> None:
        self.points = points
        self.last: tuple[Rows, Winners] | None = None

    def __call__(self, rows: Rows, centroids: Rows) -> Winners:
        if centroids.ndim == 2:
            return self._assign(centroids[:, None])[0]
        if self.last is None:
            winners = self._assign(centroids)
        else:
            winners, moved = self.last[1].copy(), (centroids != self.last[0]).any(axis=(0, 2))
            if len(runs := moved.nonzero()[0]):
                winners[runs] = self._assign(centroids.take(runs, axis=1))
        self.last = centroids, winners
        return winners

    def _assign(self, stack: Rows) -> Winners:
        points = self.points
        return _winners(points.rows, points.by_column, stack, points.forms, points.metric)


def _winners(
    rows: NDArray[Any], single: Floats | None, stack: Rows, forms: list[Product], metric: Metric
) -> Winners:
    """Return (runs, rows) winners, for (k, runs, columns) centroids."""
    k, runs, columns = stack.shape
    winners = np.full((runs, len(rows)), k, np.min_scalar_type(k))  # k marks a close call
    if single is not None and (left := forms[0].left(stack.reshape(-1, columns))) is not None:
        most = max(256, min(TILE, 1_000_000 // (columns + 2)) // len(left))
        for part in threads.blocks(len(rows), most):
            _prove(forms[0], left, single[part], winners[:, part])
    for run in (winners.max(axis=1) == k).nonzero()[0]:
        close = (winners[run] == k).nonzero()[0]
        for part in threads.blocks(len(close), max(256, 8 * TILE // (k + columns))):
            found = skipping.decide(rows[close[part]], stack[:, run], forms[1:], metric)
            winners[run, close[part]] = found[0]
    return winners


def _prove(form: Product, left: Floats, right: Floats, out: Winners) -> None:
    """Fill in the winners that the scores prove. argmin would be many times slower."""
    scores = product.multiply(left, right).reshape(-1, *out.shape)  # (k, runs, rows)
    possible = (scores <= form.highest(scores.min(axis=0), right[:, -2])).view(np.uint8)
    numbers = np.arange(len(scores), dtype=out.dtype)[:, None, None]
    (possible * numbers).max(axis=0, out=out)
    if np.count_nonzero(possible) != out.size:
        out[possible.sum(axis=0, dtype=out.dtype) != 1] = len(scores)
