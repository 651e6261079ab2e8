"""Do the answers agree? Each check takes the data and both answers, and returns (yes, words)."""

from types import SimpleNamespace as Data
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from helpers import kmeans, knn

Verdict = tuple[bool, str]


def same_labels(data: Data, ours: Any, theirs: Any, k: int, **options: Any) -> Verdict:
    """Allow another label only where votes, or the k-th and next distances, are level."""
    theirs = np.asarray(theirs)
    differ = np.flatnonzero(ours != theirs)
    if len(differ) == 0:
        return True, "same labels"
    asked, weights = data.Q[differ], options.pop("weights", "uniform")
    kth, next_ = knn.neighbors(asked, data.X, k + 1, **options).distances[:, -2:].T
    lowest = knn.classify(asked, data.X, data.y, k, ties="lowest", weights=weights, **options)
    wrong = np.count_nonzero((lowest != theirs[differ]) & (next_ > kth * (1 + 1e-4)))
    return wrong == 0, f"{wrong} labels differ" if wrong else "same labels but for ties"


def same_numbers(data: Data, ours: Any, theirs: Any, within: float = 1e-6) -> Verdict:
    gap = np.abs(np.subtract(ours, theirs)).max() / max(1, np.abs(theirs).max())
    return gap <= within, f"differ by {gap:.1g}"


def same_inertia(data: Data, ours: Any, theirs: Any, within: float) -> Verdict:
    """Allow ours to be lower, as when the libraries restart an empty cluster differently."""
    excess = ours[0] / theirs[0] - 1
    return excess <= within, f"inertia {excess:+.2%}, {ours[1]} and {theirs[1]} steps"


def as_good_centroids(data: Data, ours: Any, theirs: Any, within: float) -> Verdict:
    a, b = (kmeans.inertia(data.X, c, kmeans.assign(data.X, c)) for c in (ours, theirs))
    return a / b - 1 <= within, f"inertia {a / b - 1:+.2%}"


def as_good_picture(data: Data, ours: Any, theirs: Any) -> Verdict:
    """Compare the squared colour error, and see that our pixels have their nearest colours."""
    pixels = data.image.reshape(-1, 3)
    a, b = (kmeans.inertia(pixels, colors, indices.ravel()) for colors, indices in (ours, theirs))
    is_nearest = (cdist(pixels[::97], ours[0]).argmin(axis=1) == ours[1].ravel()[::97]).all()
    return is_nearest and a / b <= 1.02, f"error {a / b - 1:+.2%}"
