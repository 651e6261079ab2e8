"""K-Means as a search index: look for neighbours only in the cells nearest to the query."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from helpers import kmeans, knn, search
from helpers.inputs import Indices, Rows, as_count, as_rows


@dataclass(frozen=True, eq=False, repr=False)
class Found(knn.Neighbors):
    """The neighbours found, and the distances measured for each query, centroids included."""

    work: Indices


@dataclass(frozen=True, eq=False)
class Index:
    """Training rows, each filed under its nearest centroid."""

    rows: Rows
    centroids: Rows
    assignments: Indices

    def search(self, queries: ArrayLike, k: int = 1, *, probes: int = 1) -> Found:
        """Search the `probes` nearest cells, and further ones only if those hold under k rows.

        The answer is approximate: a true neighbour in another cell is missed.
        """
        asked, cells = as_rows(queries, "queries", like=self.rows), len(self.centroids)
        k, probes = as_count(k, "k", len(self.rows)), as_count(probes, "probes", cells, "cells")
        sizes = np.bincount(self.assignments, minlength=cells)
        found = []
        for query, order in zip(
            asked, search.nearest(asked, self.centroids, cells)[0], strict=True
        ):
            enough = max(probes, int(np.searchsorted(sizes[order].cumsum(), k)) + 1)
            members = np.flatnonzero(np.isin(self.assignments, order[:enough]))
            indices, distances = search.nearest(query[None], self.rows[members], k)
            found.append((members[indices[0]], distances[0], cells + len(members)))
        return Found(*map(np.array, zip(*found, strict=True)))

    def __repr__(self) -> str:
        return f"Index({len(self.rows)} rows in {len(self.centroids)} cells)"


def build(train: ArrayLike, cells: int, *, seed: int = 0) -> Index:
    """Cut the training rows into cells with one run of K-Means."""
    rows = as_rows(train, "train").copy()
    result = kmeans.run(rows, as_count(cells, "cells", len(rows)), restarts=1, seed=seed)
    return Index(rows, result.centroids, result.assignments)


def recall(found: ArrayLike, truth: ArrayLike) -> float:
    """Return the share of the true neighbours that were found. Both are (queries, k) indices."""
    got, wanted = as_rows(found, "found"), as_rows(truth, "truth")
    if len(got) != len(wanted):
        raise ValueError(f"found has {len(got)} rows and truth {len(wanted)}; give one a query")
    return float((wanted[:, :, None] == got[:, None, :]).any(axis=2).mean())
