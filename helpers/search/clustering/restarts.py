"""Keep the best of several runs, whether they went through the loop as a stack or on threads."""

import threading
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any

import numpy as np

from helpers._inputs import Indices, Numbers, Rows
from helpers.progress import track
from helpers.search import threads
from helpers.search.clustering.points import Points, gaps
from helpers.search.metrics import IN_CACHE

End = tuple[Rows, Indices, float, int, bool]  # the fields of a kmeans.Clustering

WORTH_THREADS = 1_500_000  # scores and row values; on fewer, runs queue for Python's lock
STACKED = 1 << 17  # rows × runs


def lowest(points: Points, attempt: Callable[[Numbers], End], dice: Numbers) -> End:
    """Deal the runs' dice into stacks, attempt each, and return the first end of lowest inertia."""
    can_stack = points.is_modest and not points.skips_rows and points.rows.size <= IN_CACHE
    most = STACKED // len(points.rows) if can_stack else 1
    stacks = [dice[part] for part in threads.blocks(len(dice), most)]
    work = points.rows.size + len(points.rows) * points.k
    if work < WORTH_THREADS or len(stacks) < threads.count():
        return min(map(attempt, track(stacks, "restarts", len(stacks))), key=lambda end: end[2])
    best: dict[tuple[float, int], End] = {}
    lock = threading.Lock()

    def compete(place: int) -> None:
        end = attempt(stacks[place])
        with lock:
            best[end[2], place] = end
            if len(best) > 1:
                del best[max(best)]

    _ = points.by_column, points.single  # made once, on every core, before each restart wants them
    threads.spread(compete, range(len(stacks)), "restarts")
    return best.popitem()[1]


def best_of_stack(points: Points, states: Iterable[Any]) -> End:
    """Follow the loop's states to the last, and return the run with the lowest inertia."""
    iterations: Any = 0
    moving: Any = True  # for each run
    for before, end in pairwise(states):
        if end.phase == "assign":
            iterations = iterations + moving
            moving = (end.assignments != before.assignments).any(axis=1)
    inertias = [
        points.weigh(gaps(points.rows, end.centroids[:, run], assignments)).sum()
        for run, assignments in enumerate(end.assignments)
    ]
    run = int(np.argmin(inertias))
    return (
        end.centroids[:, run].copy(),
        end.assignments[run].astype(np.intp),
        float(inertias[run]),
        int(np.broadcast_to(iterations, moving.shape)[run]),
        not moving[run],
    )
