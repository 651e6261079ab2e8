"""Shrink a training set to a few rows that speak for the rest."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from helpers import kmeans, search
from helpers.inputs import Labels, Rows, as_count, as_labels, as_rows, encode
from helpers.progress import track


@dataclass(frozen=True, eq=False)
class Prototypes:
    """A small training set, for `knn.classify(queries, p.rows, p.labels, k=1)`."""

    rows: Rows
    labels: Labels

    def __repr__(self) -> str:
        return f"Prototypes({len(self.rows)} rows of {self.rows.shape[1]} columns)"


def per_class(X: ArrayLike, labels: ArrayLike, count: int, *, seed: int = 0) -> Prototypes:
    """Replace each class by `count` K-Means centroids, or by its distinct rows if it has fewer."""
    rows, count = as_rows(X), as_count(count, "count")
    classes, codes = encode(as_labels(labels, len(rows)))
    found = []
    for code in track(range(len(classes)), "classes", len(classes)):
        members = rows[codes == code]
        k = min(count, len({row.tobytes() for row in members + 0.0}))
        found.append(kmeans.run(members, k, restarts=1, seed=seed).centroids)
    return Prototypes(np.concatenate(found), np.repeat(classes, [len(rows) for rows in found]))


def condense(X: ArrayLike, labels: ArrayLike, *, seed: int = 0) -> Prototypes:
    """Keep only the rows that those kept so far get wrong (Hart's condensed nearest neighbours).

    Rows are visited in a shuffled order, again and again, until k=1 on the kept rows classifies
    every row correctly (except identical rows with different labels, where nothing could).
    """
    rows = as_rows(X)
    labels = as_labels(labels, len(rows))
    _, codes = encode(labels)
    order = np.random.default_rng(seed).permutation(len(rows))
    kept = np.zeros(len(rows), dtype=bool)
    gaps, guesses = np.full(len(rows), np.inf), np.full(len(rows), -1)
    while ((guesses != codes) & ~kept).any():
        for row in order:
            if guesses[row] != codes[row] and not kept[row]:
                kept[row] = True
                new = search.distances(rows[[row]], rows)[0]
                nearer = (new < gaps) | ((new == gaps) & (codes[row] < guesses))
                gaps[nearer], guesses[nearer] = new[nearer], codes[row]
    return Prototypes(rows[kept], labels[kept])
