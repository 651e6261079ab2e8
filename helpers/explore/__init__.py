"""Explorers: controls above a picture. Each call shows one, and returns it."""

from helpers.explore.base import Explorer, live
from helpers.explore.voting import knn

__all__ = [
    "Explorer",
    "knn",
    "live",
]
