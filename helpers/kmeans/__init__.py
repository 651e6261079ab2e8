"""K-Means: assign each row to its nearest centroid, move each centroid to its rows, repeat."""

from helpers.kmeans.loop import Assign, State, Update, lloyd, steps
from helpers.kmeans.moves import assign, inertia, update
from helpers.kmeans.runs import Clustering, mini_batch, run
from helpers.kmeans.starts import Pick, initialize, plus_plus

__all__ = [
    "Assign",
    "Clustering",
    "Pick",
    "State",
    "Update",
    "assign",
    "inertia",
    "initialize",
    "lloyd",
    "mini_batch",
    "plus_plus",
    "run",
    "steps",
    "update",
]
