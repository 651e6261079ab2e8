"""Each row's nearest centroid, looking again only at rows whose answer could have changed.

A row's lead is a lower bound on its distance to the runner-up, less an upper bound on its
distance to the winner; both come from `product`. A positive lead proves the winner. When the
centroids move, the lead shrinks by at most the winner's step plus the longest other step
(Hamerly's bound). `MARGIN` covers the rounding of that book-keeping and of the plain formula.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.inputs import Indices, Numbers, Rows
from helpers.search import product, threads
from helpers.search.cloud import Cloud
from helpers.search.metrics import EUCLIDEAN
from helpers.search.product import Floats, Product

MARGIN = 1e-9
BLOCK = 1 << 18  # scores and row values held at a time

Side = tuple[Product, Floats]  # a product, and the centroids as its left side


def closest(rows: NDArray[Any], centroids: Rows) -> Indices:
    """Return the index of each row's nearest centroid. Equal distances go to the lower index."""
    if _is_small(rows, centroids):
        return _plain(rows, centroids)
    sides, winners = _sides(product.ladder(rows), centroids), np.empty(len(rows), np.intp)

    def fill(part: slice) -> None:
        winners[part] = _decide(rows[part], centroids, sides)[0]

    threads.spread(fill, _blocks(len(rows), centroids), "assigning")
    return winners


class Assigner:
    """Call it with each iteration's centroids, for the answer that `closest` would give."""

    def __init__(self, cloud: Cloud) -> None:
        self.cloud = cloud
        self.centroids: Rows | None = None
        self.winners = np.zeros(len(cloud.rows), np.intp)
        self.leads = np.zeros(len(cloud.rows))
        self.single_is_blunt = False

    def __call__(self, centroids: Rows) -> Indices:
        if _is_small(self.cloud.rows, centroids):
            return _plain(self.cloud.rows, centroids)
        if self.centroids is not None:
            self.leads -= _shrinkage(self.centroids, centroids).take(self.winners)
        self.centroids = centroids.copy()
        due = np.flatnonzero(self.leads <= 0)
        sides = _sides(self.cloud.forms, centroids)
        single = None if self.single_is_blunt or len(sides) < 2 else self.cloud.single
        parts = [due[part] for part in _blocks(len(due), centroids)]
        unsure = threads.spread(lambda p: self._revisit(p, centroids, sides, single), parts, "rows")
        self.single_is_blunt |= sum(unsure) > len(due) / 2 > 500
        return self.winners.copy()

    def _revisit(
        self, rows: Indices, centroids: Rows, sides: list[Side], single: Floats | None
    ) -> int:
        """Decide these rows afresh, and count those that the float32 copy could not."""
        if single is not None:
            winners, leads = _contest(*sides[0], _some(single, rows))
            self.winners[rows], self.leads[rows] = winners, leads
            rows = rows[leads <= 0]
        if len(rows):
            unsure = _some(self.cloud.rows, rows)
            self.winners[rows], self.leads[rows] = _decide(unsure, centroids, sides[-1:])
        return len(rows)


def _decide(rows: NDArray[Any], centroids: Rows, sides: list[Side]) -> tuple[Indices, Numbers]:
    """Return winners and leads, passing close calls on to the next product or the plain formula."""
    if not sides or _is_small(rows, centroids):
        return _plain(rows, centroids), np.zeros(len(rows))
    (form, left), finer = sides[0], sides[1:]
    if (right := form.right(rows)) is None:
        return _decide(rows, centroids, finer)
    winners, leads = _contest(form, left, right)
    if len(close := np.flatnonzero(leads <= 0)):
        winners[close], leads[close] = _decide(rows[close], centroids, finer)
    return winners, leads


def _contest(form: Product, left: Floats, right: Floats) -> tuple[Indices, Numbers]:
    """Find each row's likely winner and its lead."""
    scores = left @ right.T  # (centroids, rows): numpy is quickest along the long side
    first = scores.min(axis=0)
    numbers = np.arange(len(left), dtype=np.min_scalar_type(len(left)))[:, None]
    winners = ((scores == first).view(np.uint8) * numbers).max(axis=0).astype(np.intp)
    scores.reshape(-1)[winners * len(right) + np.arange(len(right))] = np.inf
    second = (scores.min(axis=0) * (1 - 2 * MARGIN) - form.floor).clip(0)
    leads = np.sqrt(second) - np.sqrt(form.highest(first, right[:, -2]))
    return winners, leads.astype(np.float64, copy=False)


def _shrinkage(before: Rows, after: Rows) -> Numbers:
    """Bound how much of its lead a row of each cluster can have lost."""
    steps = np.sqrt(product.squared_lengths(after - before)) * (1 + MARGIN)
    second, longest = np.sort(np.append(steps, 0))[-2:]
    return steps + np.where(steps == longest, second, longest)


def _sides(forms: list[Product], centroids: Rows) -> list[Side]:
    return [(form, left) for form in forms if (left := form.left(centroids)) is not None]


def _some(table: Floats, rows: Indices) -> Floats:
    """Return some rows of a table, given in order, with no copy if they are consecutive."""
    is_run = rows[-1] - rows[0] == len(rows) - 1
    return table[rows[0] : rows[-1] + 1] if is_run else table.take(rows, axis=0)


def _blocks(rows: int, centroids: Rows) -> list[slice]:
    width = sum(centroids.shape)
    cores = threads.count() if rows * width > BLOCK else 1
    return threads.blocks(rows, max(128, BLOCK // width), cores)


def _is_small(rows: NDArray[Any], centroids: Rows) -> bool:
    return len(rows) * len(centroids) * (centroids.shape[1] + 4) < 120_000


def _plain(rows: NDArray[Any], centroids: Rows) -> Indices:
    return EUCLIDEAN.matrix(centroids, rows).argmin(axis=0)
