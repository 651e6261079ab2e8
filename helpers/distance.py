"""How far apart are two rows?"""

from numpy.typing import ArrayLike

from helpers import search
from helpers.inputs import Numbers, as_pair


def pairwise(
    a: ArrayLike, b: ArrayLike, metric: str = "euclidean", *, p: float | None = None
) -> Numbers:
    """Return the distance from each row of `a` to each row of `b`, shaped (len(a), len(b)).

    `metric` is "euclidean", "manhattan", "chebyshev", "cosine", or "minkowski" with a power `p`.
    """
    return search.distances(*as_pair(a, b, ("a", "b")), metric, p)
