"""Exact nearest-neighbour search: the one place for tuned code. Callers check the input."""

from numbers import Real

import numpy as np

from helpers.inputs import Indices, Numbers, Rows, check_choice

METRICS = ("euclidean", "manhattan", "chebyshev", "cosine", "minkowski")


def distances(a: Rows, b: Rows, metric: str = "euclidean", p: float | None = None) -> Numbers:
    """Return the distance from every row of a to every row of b."""
    from scipy.spatial.distance import cdist

    check_choice(metric, "metric", METRICS)
    if metric == "minkowski":
        if not isinstance(p, Real) or not p > 0:
            raise ValueError(f"p={p}, but minkowski needs a p above 0, such as p=3")
        return cdist(a, b, "minkowski", p=p)
    if p is not None:
        raise ValueError(f"p={p} belongs to metric='minkowski', not {metric!r}")
    if metric == "cosine":
        for rows in (a, b):
            if not rows.any(axis=1).all():
                raise ValueError(f"row {rows.any(axis=1).argmin()} is all zeros: no direction")
    return cdist(a, b, "cityblock" if metric == "manhattan" else metric)


def nearest(
    queries: Rows,
    train: Rows,
    k: int,
    metric: str = "euclidean",
    p: float | None = None,
    rank: Indices | None = None,
) -> tuple[Indices, Numbers]:
    """Find each query's k nearest rows. Ties go to the lower rank, then the lower index."""
    order = np.arange(len(train)) if rank is None else np.argsort(rank, kind="stable")
    ranked = train[order]
    indices, lengths = [], []
    for first in range(0, len(queries), 1000):
        block = distances(queries[first : first + 1000], ranked, metric, p)
        best = np.argsort(block, axis=1, kind="stable")[:, :k]
        indices.append(order[best])
        lengths.append(np.take_along_axis(block, best, axis=1))
    return np.concatenate(indices), np.concatenate(lengths)
