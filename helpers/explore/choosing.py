"""Chapter 08's explorer: K against the elbow and the silhouette, on data of several shapes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers import cluster_quality, kmeans, plots
from helpers.distance import pairwise
from helpers.explore import controls
from helpers.explore.base import Explorer, Scene
from helpers.explore.data import Data
from helpers.inputs import Rows
from helpers.plots import marks
from helpers.plots.scatter import plane
from helpers.progress import track

MOST_CLUSTERS = 8


@dataclass(frozen=True)
class Survey:
    """The best clustering found for each K, and from K = 2 its mean silhouette."""

    results: dict[int, kmeans.Clustering]
    silhouettes: dict[int, float]

    def words(self, k: int) -> str:
        """Judge one K in a sentence."""
        words = f"K = {k}: the inertia is {amount(self.results[k].inertia)}"
        if k == 1:
            return f"{words}. A silhouette needs two clusters or more."
        drop = 1 - self.results[k].inertia / self.results[k - 1].inertia
        best = max(self.silhouettes, key=self.silhouettes.__getitem__)
        rival = f"its highest, {self.silhouettes[best]:.2f}, is at K = {best}"
        return (
            f"{words}, {drop:.0%} less than at K = {k - 1}. The mean silhouette is "
            f"{self.silhouettes[k]:.2f}; {'no other K here does better' if best == k else rival}."
        )


def choose_k(tables: Mapping[str, ArrayLike]) -> Explorer:
    """Show the clusters for one K beside the elbow and silhouette curves, for named 2-D data."""
    if not isinstance(tables, Mapping) or not tables:
        raise ValueError('tables must give names to data: try choose_k({"my data": X})')
    shapes = {str(name): Data(X) for name, X in tables.items()}
    surveys = {
        name: survey(clusterings(plane(data.rows), MOST_CLUSTERS), data)
        for name, data in track(shapes.items(), "shapes", len(shapes))
    }
    most = min(len(each.results) for each in surveys.values())
    stages = {name: _stage(shapes[name], surveys[name]) for name in shapes}

    def draw(k: int, shape: str) -> Scene:
        data, judged, stage = shapes[shape], surveys[shape], stages[shape]
        ax, elbow, silhouette = stage.figure.axes
        result = judged.results[k]
        stage.clear()
        plots.dots(ax, data.rows[data.drawn], result.assignments[data.drawn])
        plots.centroids(ax, result.centroids)
        marks.here(elbow, k, result.inertia)
        if k > 1:
            marks.here(silhouette, k, judged.silhouettes[k])
        words = f"The {shape} data with {judged.words(k)}"
        plots.caption(stage.figure, words)
        return Scene(stage, f"Clusters, elbow and silhouette. {words}", data.remarks((0, 1)))

    knobs = {
        "k": controls.slider("K", min(3, most), 1, most),
        "shape": controls.choice("shape of the data", shapes),
    }
    return Explorer("choose_k", knobs, draw)


def _stage(data: Data, judged: Survey) -> plots.Stage:
    fig, axes = plots.figure(2, 2, widths=[3, 2])
    axes[1, 0].remove()
    ax, elbow, silhouette = fig.axes
    ax.set_subplotspec(ax.get_gridspec()[:, 0])
    marks.fill(ax, data.rows, names=data.names)
    inertias = {k: result.inertia for k, result in judged.results.items()}
    against_k(elbow, inertias, "inertia", len(inertias))
    elbow.set(xlabel="", ylim=(0, 1.1 * inertias[1] or 1))
    against_k(silhouette, judged.silhouettes, "silhouette", len(inertias))
    silhouette.set(ylim=(0, 1), yticks=[0, 0.5, 1])
    plots.caption(fig, "")
    stage = plots.Stage(fig)
    stage.pixels()  # draws the backdrop now, and not on the first move
    return stage


def against_k(ax: Axes, values: dict[int, float], name: str, most: int) -> None:
    """Draw a measure of the clusterings from K = 1 to `most`."""
    marks.curve(ax, list(values), list(values.values()))
    ax.set(xlim=(0.5, most + 0.5), xticks=range(1, most + 1), xlabel="K", ylabel=name)


def survey(results: dict[int, kmeans.Clustering], data: Data) -> Survey:
    """Add the silhouettes: of the rows that are drawn, since the work grows with their square."""
    rows, silhouettes = data.rows[data.drawn], {}
    for k in list(results)[1:]:
        scores = cluster_quality.silhouette(rows, results[k].assignments[data.drawn])
        silhouettes[k] = float(scores.mean())
    return Survey(results, silhouettes)


def clusterings(rows: Rows, most: int) -> dict[int, kmeans.Clustering]:
    """Run K-Means for each K up to `most`, numbered so that clusters keep their colours."""
    results = {1: kmeans.run(rows, 1, restarts=1)}
    for k in range(2, min(most, len(np.unique(rows, axis=0))) + 1):
        results[k] = _renumbered(kmeans.run(rows, k), results[k - 1].centroids)
    return results


def _renumbered(result: kmeans.Clustering, before: Rows) -> kmeans.Clustering:
    """Give each earlier centroid's number to a centroid near it, and a new one to the rest."""
    from scipy.optimize import linear_sum_assignment

    heirs = linear_sum_assignment(pairwise(before, result.centroids) ** 2)[1]
    order = np.r_[heirs, np.setdiff1d(np.arange(len(result.centroids)), heirs)]
    numbers = np.argsort(order)
    return replace(
        result, centroids=result.centroids[order], assignments=numbers[result.assignments]
    )


def amount(value: float) -> str:
    """Write a measurement with three figures or so, and no exponent unless it is tiny."""
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
