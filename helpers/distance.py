"""How far apart are two rows?"""

import numpy as np
from numpy.typing import ArrayLike

from helpers import search
from helpers.inputs import Numbers, as_rows


def pairwise(
    a: ArrayLike, b: ArrayLike, metric: str = "euclidean", *, p: float | None = None
) -> Numbers:
    """Return the distance from each row of `a` to each row of `b`, shaped (len(a), len(b)).

    `metric` is "euclidean", "manhattan", "chebyshev", "cosine", or "minkowski" with a power `p`.
    """
    first, second = as_rows(a, "a"), as_rows(b, "b")
    if np.ndim(b) < 2:  # a flat list takes its shape from the other side
        second = as_rows(b, "b", like=first)
    elif np.ndim(a) < 2 or first.shape[1] != second.shape[1]:
        first = as_rows(a, "a", like=second)
    return search.distances(first, second, metric, p)
