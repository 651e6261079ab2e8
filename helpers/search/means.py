"""Cluster means from running sums that never round.

Each value is cut into pieces on a fixed ladder of binary grids, like digits. A grid is so coarse
that any sum of its pieces is exact in float64. Rows can therefore be added and taken away in any
order, on any number of threads, and a mean depends only on which rows are in the cluster now.
Fractional weights spoil that, so with them every call adds up all the rows again.
"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from helpers.inputs import Indices, Numbers, Rows
from helpers.search import product, threads
from helpers.search.cloud import Cloud
from helpers.search.metrics import IN_CACHE

Sums = dict[int, Rows]  # for each grid, by the exponent of its spacing: (k, columns)


class Means:
    """Call it with each iteration's assignments, for the clusters' means and total weights."""

    def __init__(self, cloud: Cloud, k: int) -> None:
        self.cloud, self.k = cloud, k
        total = float(cloud.weights.sum())
        self.is_exact = total < 2**36 and not (cloud.weights != cloud.weights.round()).any()
        self.bits = min(50, 52 - int(total).bit_length()) if self.is_exact else 50
        self.top = _exponent(product.sample_of(cloud.rows, 64)) + 2
        self.assignments: Indices | None = None
        self.sums: Sums = {}
        self.sizes = np.zeros(k)

    def __call__(self, assignments: Indices) -> tuple[Rows, Numbers]:
        if self.assignments is None or not self.is_exact:
            self.assignments, self.sums, self.sizes = None, {}, np.zeros(self.k)
            moved = np.arange(len(assignments))
        else:
            moved = np.flatnonzero(assignments != self.assignments)
        columns = self.cloud.rows.shape[1]
        most = max(IN_CACHE // 2 // columns, 4 * self.k)
        runs = [moved[part] for part in threads.blocks(len(moved), 8 * most)]
        for first in range(0, len(runs), 32):  # so that few blocks' sums are held at once
            changes = threads.spread(
                lambda run: self._change(run, assignments, most), runs[first : first + 32], "means"
            )
            for sums, sizes in changes:
                self.sizes = self.sizes + sizes
                for grid, change in sums.items():
                    _add(self.sums, grid, change)
        self.assignments = assignments.copy()
        return self._divide(), self.sizes

    def _change(self, moved: Indices, assignments: Indices, most: int) -> tuple[Sums, Numbers]:
        """Return what these rows add to their new clusters and take from their old ones."""
        sums: Sums = {}
        sizes = np.zeros(self.k)
        for part in threads.blocks(len(moved), most):
            rows = moved[part]
            shares = self._shares(rows, assignments)
            sizes += shares.sum(axis=1)
            for grid, pieces in self._pieces(self.cloud.rows.take(rows, axis=0)):
                _add(sums, grid, shares @ pieces)
        return sums, sizes

    def _shares(self, rows: Indices, assignments: Indices) -> Any:
        """Return a (k, rows) matrix: a row's weight where it arrives, and minus that where it left."""
        clusters, weights = [assignments[rows]], [self.cloud.weights[rows]]
        if self.assignments is not None:
            clusters.append(self.assignments[rows])
            weights.append(-weights[0])
        if self.k * len(rows) * (self.cloud.rows.shape[1] + 8) < 1 << 20:
            shares, each = np.zeros((self.k, len(rows))), np.arange(len(rows))
            for cluster, weight in zip(clusters, weights, strict=True):
                shares[cluster, each] = weight
            return shares
        from scipy.sparse import csc_array

        entries = np.ravel(weights, order="F"), np.ravel(clusters, order="F")
        return csc_array((*entries, np.arange(len(rows) + 1) * len(weights)), (self.k, len(rows)))

    def _pieces(self, values: Rows) -> Iterator[tuple[int, Rows]]:
        """Round values to ever finer grids, each time going on with what is left over."""
        grid = self.top + self.bits * ((_exponent(values) - self.top - 1) // self.bits)
        pieces = np.empty_like(values)
        while True:
            lever = math.ldexp(1.5, grid + 52)  # adding it pushes finer bits off the end
            np.add(values, lever, out=pieces)
            pieces -= lever
            yield grid, pieces
            if not (pieces != values).any():
                return
            values -= pieces
            grid -= self.bits

    def _divide(self) -> Rows:
        """Divide roughly, to 26 bits, and then divide the remainder: there is only one rounding."""
        coarsest, *finer = (self.sums[grid] for grid in sorted(self.sums, reverse=True))
        sizes = np.where(self.sizes > 0, self.sizes, 1)[:, None]
        rough = sum(finer, coarsest) / sizes
        rough.view(np.int64)[:] &= -1 << 27
        return rough + sum(finer, coarsest - rough * sizes) / sizes


def _add(sums: Sums, grid: int, change: Rows) -> None:
    sums[grid] = sums[grid] + change if grid in sums else change


def _exponent(values: Rows) -> int:
    """Return the lowest power of two that exceeds every value's magnitude."""
    return math.frexp(max(values.max(), -values.min()))[1]
