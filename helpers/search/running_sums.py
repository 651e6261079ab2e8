"""Cluster sums in ordinary float64, for tables too large to cut into exact pieces.

The order of addition is fixed, so neither threads nor BLAS change a bit. A sum's rounding error
is in proportion to the total length of all the rows that have passed through it. Once that is
`WEAR` times the length of those still in it, the sums are worn and must be made afresh. So the
error stays of the same order as a plain sum's, even after a huge outlier has left.
"""

import numpy as np

from helpers.inputs import Indices, Numbers, Rows
from helpers.search import threads, transfers
from helpers.search.cloud import Cloud, some

WEAR = 32
BLOCK = 1 << 17  # values


class RunningSums:
    """One (k, columns) total, and the lengths of the rows that it holds and has ever seen."""

    def __init__(self, cloud: Cloud, k: int) -> None:
        self.cloud, self.k = cloud, k
        self.totals = np.zeros((k, cloud.rows.shape[1]))
        self.first: Indices | None = None
        self.held, self.seen = np.zeros(k), np.zeros(k)

    @property
    def is_worn(self) -> bool:
        """Whether the rounding of rows that have left could outweigh that of a fresh sum."""
        return bool((self.seen > WEAR * self.held).any())

    def move(self, rows: Indices, new: Indices, old: Indices | None) -> None:
        """Add rows to their new clusters, and take them from their old ones."""

        def change(part: slice) -> Rows:
            weights, left = self.cloud.weights[rows[part]], None if old is None else old[part]
            return transfers.sparse(self.k, weights, new[part], left) @ some(table, rows[part])

        table = self.cloud.rows
        most = max(BLOCK // table.shape[1], 32 * self.k) * (8 if old is None else 1)  # no copy then
        self.totals += sum(threads.spread(change, threads.blocks(len(rows), most), "moving"))
        self._wear(rows, new, old)

    def divide(self, sizes: Numbers) -> Rows:
        """Return the means."""
        return self.totals / sizes

    def _wear(self, rows: Indices, new: Indices, old: Indices | None) -> None:
        if old is None:
            self.first = new  # lengths take a pass over the table, so wait until rows move
            return
        lengths = self.cloud.weighted_lengths
        if self.first is not None:
            self.held = self.seen = np.bincount(self.first, lengths, self.k).astype(float)
            self.first = None
        arrived, left = (np.bincount(side, lengths[rows], self.k) for side in (new, old))
        self.held, self.seen = self.held + arrived - left, self.seen + arrived + left
