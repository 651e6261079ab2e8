"""k-nearest neighbours: give a new row the label that is commonest among the rows near it."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from helpers import search
from helpers.inputs import (
    Indices,
    Labels,
    Numbers,
    as_count,
    as_labels,
    as_rows,
    check_choice,
    encode,
)


@dataclass(frozen=True, eq=False)
class Neighbors:
    """Each query's nearest training rows, nearest first. Both arrays are (queries, k)."""

    indices: Indices
    distances: Numbers

    def __repr__(self) -> str:
        queries, k = self.indices.shape
        return f"{type(self).__name__}(queries={queries}, k={k})"


@dataclass(frozen=True, eq=False, repr=False)
class Poll(Neighbors):
    """The neighbours, the votes that each class got from them, and the winners."""

    classes: Labels
    votes: Numbers  # (queries, classes)
    winners: Labels


def neighbors(
    queries: ArrayLike,
    train: ArrayLike,
    k: int,
    *,
    metric: str = "euclidean",
    p: float | None = None,
) -> Neighbors:
    """Find the k training rows nearest to each query. Equal distances go to the lower index."""
    rows = as_rows(train, "train")
    k = as_count(k, "k", len(rows), "training rows")
    return Neighbors(*search.nearest(as_rows(queries, "queries", like=rows), rows, k, metric, p))


def classify(
    queries: ArrayLike,
    train: ArrayLike,
    labels: ArrayLike,
    k: int = 3,
    *,
    metric: str = "euclidean",
    p: float | None = None,
    weights: str = "uniform",
    ties: str = "nearest",
) -> Labels:
    """Return one label for each query, by a vote of its k nearest training rows.

    With `weights="distance"` a neighbour's vote counts 1 / distance. A tied vote goes to the tied
    class with the nearest member, or with `ties="lowest"` to the lowest label. Equal distances go
    to the lower label, so the order of the training rows never changes a prediction.
    """
    return classify_each(
        queries, train, labels, [k], metric=metric, p=p, weights=weights, ties=ties
    )[0]


def classify_each(
    queries: ArrayLike,
    train: ArrayLike,
    labels: ArrayLike,
    ks: Iterable[int],
    *,
    metric: str = "euclidean",
    p: float | None = None,
    weights: str = "uniform",
    ties: str = "nearest",
) -> Labels:
    """Classify with several values of k from one search: (len(ks), queries) labels."""
    ks = [as_count(k, "k") for k in np.ravel(np.array(ks, dtype=object))]
    if not ks:
        raise ValueError("ks is empty; give at least one k, such as ks=[1, 3, 5]")
    near, classes, ballots = _canvass(queries, train, labels, max(ks), metric, p)
    votes = (_count(ballots[:, :k], near.distances[:, :k], len(classes), weights) for k in ks)
    return classes[[_winners(v, ballots[:, :k], ties) for v, k in zip(votes, ks, strict=True)]]


def poll(
    queries: ArrayLike,
    train: ArrayLike,
    labels: ArrayLike,
    k: int = 3,
    *,
    metric: str = "euclidean",
    p: float | None = None,
    weights: str = "uniform",
    ties: str = "nearest",
) -> Poll:
    """Classify as `classify` does, and show the working: who voted, and the count."""
    near, classes, ballots = _canvass(queries, train, labels, k, metric, p)
    votes = _count(ballots, near.distances, len(classes), weights)
    winners = classes[_winners(votes, ballots, ties)]
    return Poll(near.indices, near.distances, classes, votes, winners)


def _canvass(
    queries: ArrayLike, train: ArrayLike, labels: ArrayLike, k: int, metric: str, p: float | None
) -> tuple[Neighbors, Labels, Indices]:
    """Find the neighbours, the classes, and the class number that each neighbour votes for."""
    rows = as_rows(train, "train")
    k = as_count(k, "k", len(rows), "training rows")
    classes, codes = encode(as_labels(labels, len(rows)))
    asked = as_rows(queries, "queries", like=rows)
    near = Neighbors(*search.nearest(asked, rows, k, metric, p, rank=codes))
    return near, classes, codes[near.indices]


def _count(ballots: Indices, distances: Numbers, classes: int, weights: str) -> Numbers:
    """Add up each query's votes, class by class."""
    check_choice(weights, "weights", ("uniform", "distance"))
    strength = np.ones_like(distances) if weights == "uniform" else _closeness(distances)
    boxes = ballots + classes * np.arange(len(ballots))[:, None]  # a box for each query and class
    return np.bincount(boxes.ravel(), strength.ravel(), len(ballots) * classes).reshape(-1, classes)


def _closeness(distances: Numbers) -> Numbers:
    """Weigh by 1 / distance. Rows at distance 0 are the query itself, and take the whole vote."""
    same = distances == 0
    return np.divide(1, distances, out=same.astype(float), where=~same[:, :1])


def _winners(votes: Numbers, ballots: Indices, ties: str) -> Indices:
    """Pick the class with most votes for each query."""
    check_choice(ties, "ties", ("nearest", "lowest"))
    if ties == "lowest":
        return votes.argmax(axis=1)
    support = np.take_along_axis(votes, ballots, axis=1)  # votes for each neighbour's own class
    return ballots[np.arange(len(ballots)), support.argmax(axis=1)]  # argmax takes the first
