"""Chapter 03's explorer: k, the metric, the weights, and a query to drag."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from numpy.typing import ArrayLike

from helpers import knn as lesson
from helpers import plots
from helpers.explore import controls
from helpers.explore.base import Explorer, Scene
from helpers.explore.data import Data
from helpers.explore.pads import ClickPad
from helpers.inputs import as_count


def knn(
    X: ArrayLike,
    labels: ArrayLike,
    k: int = 3,
    *,
    names: Sequence[str] | None = None,
    query: ArrayLike | None = None,
    distance: Any = None,
    vote: Any = None,
) -> Explorer:
    """Show kNN's decision regions, and the neighbours and vote of a query that you can drag."""
    data = Data(X, labels, names)
    rows = data.rows[:, :2]
    k = as_count(k, "k", len(rows), "training rows")
    fig, (ax, side) = plots.figure(2, widths=[3, 1])
    plots.frame(ax, rows, **data.axes((0, 1)))
    plots.ballot(side, data.classes)
    plots.caption(fig, "", lines=1)
    stage = plots.Stage(fig)
    pad = ClickPad("query", rows.mean(axis=0) if query is None else query)
    pad.attach(ax)

    @lru_cache(maxsize=64)
    def grid(k: int, metric: str) -> Any:
        def predict(places: Any) -> Any:
            return lesson.classify(places, rows, data.codes, k, metric=metric)

        return plots.region_grid(ax, predict, (rows, data.codes))

    def draw(k: int, metric: str, query: list[list[float]]) -> Scene:
        poll = lesson.poll(query, rows, data.codes, k, metric=metric)
        near = poll.indices[0]
        stage.clear()
        plots.shade(ax, grid(k, metric))
        plots.dots(ax, rows[data.drawn], data.codes[data.drawn])
        plots.ball(ax, query, poll.distances[0, -1], metric=metric)
        plots.spokes(ax, query, rows[near], data.codes[near])
        plots.query(ax, query)
        plots.tally(side, poll.votes[0], poll.winners[0])
        words = f"With k = {k}, the answer is {data.classes[poll.winners[0]]}."
        plots.caption(fig, words, lines=1)
        return Scene(stage, f"Decision regions and a query. {words}")

    knobs = {
        "k": controls.slider("k", k, 1, min(len(rows), max(k, 25))),
        "metric": controls.choice("metric", ["euclidean", "manhattan", "chebyshev"]),
        "query": pad,
    }
    return Explorer("knn", knobs, draw)
