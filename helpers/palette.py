"""Colour compression: K-Means on the pixels, with the centroids as a palette."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers import kmeans
from helpers.inputs import Indices, Rows, as_count

Pixels = NDArray[np.uint8]


@dataclass(frozen=True, eq=False)
class Quantized:
    """A picture as a palette, (k, 3), and a palette index for each pixel, (height, width)."""

    colors: Pixels
    indices: Indices

    @cached_property
    def image(self) -> Pixels:
        """The picture, repainted from the palette."""
        return self.colors[self.indices]

    @property
    def bits(self) -> int:
        """The bits needed to store it, palette included."""
        return bit_count(self.indices.size, len(self.colors))

    def __repr__(self) -> str:
        height, width = self.indices.shape
        return (
            f"Quantized({width} x {height} pixels, {len(self.colors)} colours, {self.bits:,} bits)"
        )


def bit_count(pixels: int, k: int) -> int:
    """Count an index for each pixel, and 24 bits for each colour of the palette."""
    bits_per_index = (as_count(k, "k") - 1).bit_length()
    return as_count(pixels, "pixels") * bits_per_index + k * 24


def quantize(image: ArrayLike, k: int, *, seed: int = 0) -> Quantized:
    """Repaint a picture in k colours, or leave it as it is if it has no more than that."""
    colors, places, counts = _distinct(image)
    return _repaint(colors, places, deque(_palettes(colors, counts, k, seed), maxlen=1)[0])


def steps(image: ArrayLike, k: int, *, seed: int = 0) -> Iterator[Pixels]:
    """Yield the palette at the start and after each iteration. The last is `quantize`'s."""
    colors, _, counts = _distinct(image)
    return _palettes(colors, counts, k, seed)


def repaint(image: ArrayLike, colors: ArrayLike) -> Quantized:
    """Give each pixel the nearest colour of a palette, (k, 3)."""
    distinct, places, _ = _distinct(image)
    return _repaint(distinct, places, _as_pixels([colors])[0])


def _palettes(colors: Rows, counts: Indices, k: int, seed: int) -> Iterator[Pixels]:
    start = kmeans.initialize(colors, min(as_count(k, "k"), len(colors)), weights=counts, seed=seed)
    states = kmeans.steps(colors, start, weights=counts)
    return (s.centroids.round().astype(np.uint8) for s in states if s.phase == "assign")


def _repaint(colors: Rows, places: Indices, palette: Pixels) -> Quantized:
    return Quantized(palette, kmeans.assign(colors, palette)[places])


def _distinct(image: ArrayLike) -> tuple[Rows, Indices, Indices]:
    """Return the distinct colours, each pixel's place among them, and their pixel counts."""
    pixels = _as_pixels(image)
    packed = pixels @ np.array([1 << 16, 1 << 8, 1])
    codes, places, counts = np.unique(packed, return_inverse=True, return_counts=True)
    colors = (codes[:, None] >> np.array([16, 8, 0])) & 255
    return colors.astype(float), places.reshape(packed.shape), counts


def _as_pixels(image: ArrayLike) -> Pixels:
    pixels = np.asarray(image)
    if pixels.ndim != 3 or pixels.shape[2] != 3 or pixels.size == 0:
        raise ValueError(
            f"the image has shape {pixels.shape}, but (height, width, 3) was expected; "
            "datasets.read_image gives that from any picture file"
        )
    if pixels.dtype != np.uint8 and not np.isin(pixels, np.arange(256)).all():
        raise ValueError(
            "the image's values must be whole numbers from 0 to 255; "
            "if they run from 0 to 1, pass (image * 255).round()"
        )
    return pixels.astype(np.uint8, copy=False)
