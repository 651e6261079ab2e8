"""Explorers: controls above a picture. Each call shows one, and returns it."""

from helpers.explore.base import Explorer, live
from helpers.explore.both import side_by_side
from helpers.explore.cells import probes
from helpers.explore.choosing import choose_k
from helpers.explore.colors import palette
from helpers.explore.crowding import dimensions
from helpers.explore.handwriting import draw_digit
from helpers.explore.iterations import kmeans, place_centroids
from helpers.explore.lookalikes import digit_neighbors
from helpers.explore.metrics import minkowski
from helpers.explore.newcomer import new_row
from helpers.explore.procedure import five_steps
from helpers.explore.scales import units
from helpers.explore.seeding import plus_plus
from helpers.explore.shrinking import prototypes
from helpers.explore.splits import hold_out
from helpers.explore.voting import knn
from helpers.explore.workbench import own_table

__all__ = [
    "Explorer",
    "choose_k",
    "digit_neighbors",
    "dimensions",
    "draw_digit",
    "five_steps",
    "hold_out",
    "kmeans",
    "knn",
    "live",
    "minkowski",
    "new_row",
    "own_table",
    "palette",
    "place_centroids",
    "plus_plus",
    "probes",
    "prototypes",
    "side_by_side",
    "units",
]
