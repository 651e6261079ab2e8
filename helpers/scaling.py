"""Put columns on a common scale, so that no unit decides a distance by itself."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from helpers.inputs import Numbers, Rows, as_rows


@dataclass(frozen=True, eq=False)
class Scaler:
    """What was learnt from the training rows: an offset and a spread for each column."""

    offset: Numbers
    spread: Numbers
    rounding: Numbers  # in a constant column, differences up to this are noise; otherwise 0

    def apply(self, X: ArrayLike) -> Rows:
        """Scale rows. New rows may fall outside the training rows' range, and are not clipped."""
        shifted = as_rows(X, like=self.offset[None]) - self.offset
        if self.rounding.any():
            shifted[np.abs(shifted) <= self.rounding] = 0
        return shifted / self.spread

    def invert(self, X: ArrayLike) -> Rows:
        """Turn scaled rows back into the original units."""
        return as_rows(X, like=self.offset[None]) * self.spread + self.offset

    def __repr__(self) -> str:
        with np.printoptions(precision=3, suppress=True, threshold=8):
            return f"Scaler(offset={self.offset}, spread={self.spread})"


def min_max(train: ArrayLike) -> Scaler:
    """Learn to map each column's lowest training value to 0 and its highest to 1."""
    rows = as_rows(train, "train")
    low, high = rows.min(axis=0), rows.max(axis=0)
    return _scaler(rows, offset=low, spread=high - low)


def standard(train: ArrayLike) -> Scaler:
    """Learn z-scores: each training column gets mean 0 and standard deviation 1."""
    rows = as_rows(train, "train")
    unit = min_max(rows)
    scaled = unit.apply(rows)  # so that squaring a tiny or far-off column loses nothing
    mean = unit.invert(scaled.mean(axis=0))[0]
    return _scaler(rows, offset=mean, spread=scaled.std(axis=0) * unit.spread)


def _scaler(rows: Rows, offset: Numbers, spread: Numbers) -> Scaler:
    """Make a scaler that sends a constant column to 0 instead of dividing by its zero spread."""
    rounding = 4 * np.spacing(np.abs(offset))
    constant = np.ptp(rows, axis=0) <= rounding
    return Scaler(offset, np.where(constant, 1.0, spread), np.where(constant, rounding, 0.0))
