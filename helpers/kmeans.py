"""K-Means: assign each row to its nearest centroid, move each centroid to its rows, repeat."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from helpers import search
from helpers.inputs import (
    Indices,
    Numbers,
    Rows,
    as_assignments,
    as_count,
    as_rows,
    as_weights,
    check_choice,
)
from helpers.progress import track

Assign = Callable[[Rows, Rows], ArrayLike]
Update = Callable[[Rows, Indices, int], ArrayLike]


@dataclass(frozen=True, eq=False)
class State:
    """One moment of the loop: just after an "assign" or an "update"."""

    phase: str
    iteration: int  # how many updates have been made
    centroids: Rows
    assignments: Indices
    converged: bool
    _measure: Callable[[Rows, Indices], float] = field(repr=False)

    @cached_property
    def inertia(self) -> float:
        """The sum of squared distances from the rows to their own centroids."""
        return self._measure(self.centroids, self.assignments)

    def __repr__(self) -> str:
        return f"State(iteration={self.iteration}, {self.phase}, inertia={self.inertia:.6g})"


@dataclass(frozen=True, eq=False)
class Clustering:
    """Where a run ended. The assignments and the inertia belong to these centroids."""

    centroids: Rows
    assignments: Indices
    inertia: float
    iterations: int
    converged: bool

    def __repr__(self) -> str:
        return (
            f"Clustering(k={len(self.centroids)}, inertia={self.inertia:.6g}, "
            f"iterations={self.iterations}, converged={self.converged})"
        )


@dataclass(frozen=True, eq=False)
class Pick:
    """One pick of k-means++: each row's chance, the rows drawn, and the row kept."""

    chances: Numbers = field(repr=False)
    drawn: Indices
    row: int


def assign(X: ArrayLike, centroids: ArrayLike) -> Indices:
    """Return the index of each row's nearest centroid. Equal distances go to the lower index."""
    centres = as_rows(centroids, "centroids")
    return _assign(as_rows(X, like=centres), centres)


def update(X: ArrayLike, assignments: ArrayLike, k: int) -> Rows:
    """Return each cluster's mean. An empty one restarts at the row farthest from its centroid."""
    rows, k = as_rows(X), as_count(k, "k")
    return _update(rows, as_assignments(assignments, len(rows), k), k, np.ones(len(rows)))


def inertia(X: ArrayLike, centroids: ArrayLike, assignments: ArrayLike) -> float:
    """Add up each row's squared distance to its own centroid."""
    rows = as_rows(X)
    centres = as_rows(centroids, "centroids", like=rows)
    return float(_gaps(rows, centres, as_assignments(assignments, len(rows), len(centres))).sum())


def initialize(
    X: ArrayLike,
    k: int,
    method: str = "k-means++",
    *,
    weights: ArrayLike | None = None,
    seed: int = 0,
) -> Rows:
    """Choose k different rows as starting centroids, by "k-means++" or at "random"."""
    rows = as_rows(X)
    return _initialize(rows, k, method, as_weights(weights, len(rows)), np.random.default_rng(seed))


def plus_plus(X: ArrayLike, k: int, *, seed: int = 0) -> list[Pick]:
    """Show the working of `initialize` with k-means++, pick by pick."""
    rows = as_rows(X)
    k, weights = as_count(k, "k", len(rows)), np.ones(len(rows))
    return list(_picks(rows, k, "k-means++", weights, np.random.default_rng(seed)))


def steps(
    X: ArrayLike,
    start: ArrayLike,
    *,
    max_iters: int = 300,
    weights: ArrayLike | None = None,
    assign: Assign | None = None,
    update: Update | None = None,
) -> Iterator[State]:
    """Yield every state of the loop from the centroids `start`: assign, update, ..., assign.

    Your own `assign(rows, centroids)` and `update(rows, assignments, k)` can stand in for ours.
    """
    rows = as_rows(X)
    counts, centroids = as_weights(weights, len(rows)), as_rows(start, "start", like=rows).copy()
    _check_distinct(rows, len(centroids), counts)
    return _lloyd(rows, centroids, counts, as_count(max_iters, "max_iters"), assign, update)


def run(
    X: ArrayLike,
    k: int,
    *,
    start: str | ArrayLike = "k-means++",
    restarts: int = 10,
    max_iters: int = 300,
    weights: ArrayLike | None = None,
    seed: int = 0,
) -> Clustering:
    """Run K-Means `restarts` times, and keep the run with the lowest inertia.

    `start` is "k-means++", "random", or an array of k centroids, which means one run. A row with
    weight 3 counts as three copies of it.
    """
    rows = as_rows(X)
    k, counts = as_count(k, "k", len(rows)), as_weights(weights, len(rows))
    restarts, max_iters = as_count(restarts, "restarts"), as_count(max_iters, "max_iters")
    if isinstance(start, str):
        rng = np.random.default_rng(seed)
        starts = (_initialize(rows, k, start, counts, rng) for _ in range(restarts))
        runs = (_lloyd(rows, centroids, counts, max_iters) for centroids in starts)
    else:
        if len(given := as_rows(start, "start", like=rows)) != k:
            raise ValueError(f"k={k}, but start has {len(given)} centroids; make them agree")
        restarts, runs = 1, iter([steps(rows, given, max_iters=max_iters, weights=weights)])
    ends = (deque(states, maxlen=1)[0] for states in track(runs, "restarts", restarts))
    end = min(ends, key=lambda state: state.inertia)
    return Clustering(end.centroids, end.assignments, end.inertia, end.iteration, end.converged)


def mini_batch(
    X: ArrayLike, k: int, *, batch: int = 1024, batches: int = 100, seed: int = 0
) -> Clustering:
    """Approximate K-Means: each centroid is the running mean of the sampled rows that chose it."""
    rows, rng = as_rows(X), np.random.default_rng(seed)
    batch, batches = as_count(batch, "batch"), as_count(batches, "batches")
    centroids = _initialize(rows, k, "k-means++", np.ones(len(rows)), rng)
    seen = np.zeros(len(centroids))
    for _ in track(range(batches), "batches", batches):
        sample = rows[rng.integers(len(rows), size=batch)]
        chosen = _assign(sample, centroids)
        seen += np.bincount(chosen, minlength=len(centroids))
        np.add.at(centroids, chosen, (sample - centroids[chosen]) / seen[chosen, None])
    assignments = _assign(rows, centroids)
    total = float(_gaps(rows, centroids, assignments).sum())
    return Clustering(centroids, assignments, total, batches, converged=False)


def _lloyd(
    rows: Rows,
    centroids: Rows,
    weights: Numbers,
    max_iters: int,
    assign: Assign | None = None,
    update: Update | None = None,
) -> Iterator[State]:
    """Assign and update in turn, until no row changes cluster."""
    k = len(centroids)

    def assigned(centroids: Rows) -> Indices:
        if assign is None:
            return _assign(rows, centroids)
        return as_assignments(assign(rows.copy(), centroids.copy()), len(rows), k)

    def updated(assignments: Indices) -> Rows:
        if update is None:
            return _update(rows, assignments, k, weights)
        moved = as_rows(update(rows.copy(), assignments.copy(), k), "the new centroids", like=rows)
        if len(moved) != k:
            raise ValueError(f"update returned {len(moved)} centroids, but k={k}")
        return moved.copy()

    def measure(centroids: Rows, assignments: Indices) -> float:
        return float((weights * _gaps(rows, centroids, assignments)).sum())

    assignments = assigned(centroids)
    yield State("assign", 0, centroids, assignments, False, measure)
    for iteration in range(1, max_iters + 1):
        centroids = updated(assignments)
        yield State("update", iteration, centroids, assignments, False, measure)
        previous, assignments = assignments, assigned(centroids)
        converged = np.array_equal(assignments, previous)
        yield State("assign", iteration, centroids, assignments, converged, measure)
        if converged:
            return


def _assign(rows: Rows, centroids: Rows) -> Indices:
    return search.nearest(rows, centroids, 1)[0][:, 0]


def _gaps(rows: Rows, centroids: Rows, assignments: Indices | int) -> Numbers:
    """Return each row's squared distance to its own centroid."""
    return ((rows - centroids[assignments]) ** 2).sum(axis=1)


def _update(rows: Rows, assignments: Indices, k: int, weights: Numbers) -> Rows:
    sizes = np.bincount(assignments, weights, k)
    from scipy.sparse import csc_array

    sums = csc_array((weights, assignments, np.arange(len(rows) + 1)), (k, len(rows))) @ rows
    centroids = sums / np.where(sizes > 0, sizes, 1)[:, None]
    if not sizes.all():
        gaps = np.where(weights > 0, _gaps(rows, centroids, assignments), -1)
        for empty in np.flatnonzero(sizes == 0):
            centroids[empty] = rows[gaps.argmax()]
            gaps = np.minimum(gaps, _gaps(rows, centroids, empty))
    return centroids


def _initialize(
    rows: Rows, k: int, method: str, weights: Numbers, rng: np.random.Generator
) -> Rows:
    check_choice(method, "start", ("k-means++", "random"))
    k = as_count(k, "k", len(rows))
    return rows[[pick.row for pick in _picks(rows, k, method, weights, rng)]]


def _picks(
    rows: Rows, k: int, method: str, weights: Numbers, rng: np.random.Generator
) -> Iterator[Pick]:
    """Draw k different rows. k-means++ favours far ones, draws a few, and keeps the most useful."""
    gaps = np.full(len(rows), np.inf)  # squared distance to the nearest pick so far
    for picked in range(k):
        favour_far = method == "k-means++" and picked > 0
        odds = weights * (gaps if favour_far else gaps > 0)
        if not odds.any():
            raise _too_few(k, picked)
        chances = odds / odds.sum()
        drawn = rng.choice(len(rows), 2 + int(np.log(k)) if favour_far else 1, p=chances)
        after = np.minimum(gaps, search.distances(rows[drawn], rows) ** 2)
        best = (after @ weights).argmin()
        gaps = after[best]
        yield Pick(chances, drawn, int(drawn[best]))


def _check_distinct(rows: Rows, k: int, weights: Numbers) -> None:
    distinct: set[bytes] = set()
    for index in np.flatnonzero(weights):
        distinct.add((rows[index] + 0.0).tobytes())  # adding 0.0 turns -0.0 into 0.0
        if len(distinct) == k:
            return
    raise _too_few(k, len(distinct))


def _too_few(k: int, distinct: int) -> ValueError:
    return ValueError(
        f"k={k}, but there are only {distinct} distinct rows; choose {distinct} or fewer"
    )
