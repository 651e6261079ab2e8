"""Bounds on squared Euclidean distances, from one matrix product.

With rows measured from a centre, |q - t|² = |q|² + (|t|² - 2 q·t). The bracket is the product of
[-2q, 1] and [t, |t|²], which BLAS computes quickly but, above all in float32, inexactly.

For d columns, the centring and rounding (2 eps), the lengths (d/2 eps) and the product in any
order of addition (d + 1 eps) err by less than (1.5 d + 8) eps (|q|² + |t|²). The plain formula's
own rounding, root included, adds less than (d + 8) eps64 (|q|² + |t|²). `slack` is the sum of the
two factors, with the first enlarged to cover second-order terms; `floor` covers underflow.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.inputs import Numbers, Rows

Floats = NDArray[np.floating[Any]]

PRECISIONS = (np.float32, np.float64)


class Product:
    """Prepares both sides of the product in one precision, and knows how wrong it can be."""

    def __init__(self, centre: Numbers, precision: type[np.floating[Any]]) -> None:
        columns, limits = len(centre), np.finfo(precision)
        self.centre, self.precision = centre, precision
        self.slack = (1.6 * columns + 16) * float(limits.eps) + (columns + 8) * 2.0**-52
        self.floor = (8 * columns + 16) * float(limits.tiny)
        self.ceiling = float(limits.max) / 16 if self.slack < 0.05 else -1.0
        self._is_centred = not centre.any()

    def extend(self, rows: Rows, out: Floats | None = None) -> tuple[Floats, Floats]:
        """Return the centred rows with a spare last column, and their squared lengths."""
        if out is None:
            out = np.empty((len(rows), rows.shape[1] + 1), self.precision)
        centred = out[:, :-1]
        with np.errstate(over="ignore"):
            if self._is_centred:
                centred[:] = rows
            else:
                np.subtract(rows, self.centre, out=centred, casting="same_kind")
            if rows.shape[1] < 48:
                return out, np.einsum("ij,ij->i", centred, centred)
            return out, np.vecdot(centred, centred)

    def fits(self, squared: Floats) -> bool:
        """Say whether rows of these squared lengths are safe from overflow."""
        return float(squared.max()) <= self.ceiling

    def highest(self, lowest: Floats, squared: Floats) -> Floats:
        """Turn a lower bound on |q - t|² into an upper one, knowing only |q|².

        The two differ by 2 slack (|q|² + |t|²), and |t|² ≤ 2 |q|² + 2 |q - t|². So one far-off
        training row loosens no bound but its own.
        """
        return (lowest + 6 * self.slack * squared + 2 * self.floor) / (1 - 4 * self.slack)


def centre_of(sample: Rows) -> Numbers:
    """Return a point amid the rows, unmoved by outliers: zero if that will do, as it is free."""
    middle = np.sort(sample, axis=0)[len(sample) // 2]
    spread = np.sort(((sample - middle) ** 2).sum(axis=1))[len(sample) // 2]
    return middle if middle @ middle > spread else np.zeros_like(middle)


def sample_of(rows: Rows, size: int = 15) -> Rows:
    """Return a few evenly spaced rows."""
    return rows[:: -(-len(rows) // size)]
