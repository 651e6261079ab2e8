"""Bounds on squared Euclidean distances, from one matrix product.

With rows measured from a centre, |q - t|² is the product of [-2q, 1, |q|²] and [t, |t|², 1],
which BLAS computes quickly but, above all in float32, inexactly.

For d columns, the errors as multiples of |q|² + |t|² are below: 2 eps for centring and rounding,
d/2 eps for the lengths, (d + 2) eps for the product in any order of addition, and (d + 8) eps64
for the plain formula itself. `slack` is their sum, with room for second-order terms and for the
arithmetic on the bounds; `floor` covers underflow. Both squared lengths are lowered by the slack,
so the product, less the floor, is a lower bound.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.inputs import Numbers, Rows

Floats = NDArray[np.floating[Any]]


class Product:
    """Prepares both sides of the product in one precision, and knows how wrong it can be."""

    def __init__(
        self, centre: Numbers, precision: type[np.floating[Any]], lower: bool = True
    ) -> None:
        columns, limits = len(centre), np.finfo(precision)
        self.centre, self.precision = centre, precision
        self.slack = (1.6 * columns + 20) * float(limits.eps) + (columns + 8) * 2.0**-52
        self.floor = (8 * columns + 16) * float(limits.tiny)
        self.ceiling = float(limits.max) / 16 if self.slack < 0.01 else -1.0
        self.lowering = self.slack if lower else 0.0
        self._is_centred = not centre.any()

    def right(self, rows: NDArray[Any], out: Floats | None = None) -> Floats | None:
        """Return the rows [t, |t|², 1], or None if they are too long for this precision."""
        if out is None:
            out = np.empty((len(rows), rows.shape[1] + 2), self.precision)
        centred = out[:, :-2]
        with np.errstate(over="ignore"):
            if self._is_centred:
                centred[:] = rows
            else:
                np.subtract(rows, self.centre, out=centred, casting="same_kind")
            squared = squared_lengths(centred)
        if not float(squared.max()) <= self.ceiling:
            return None
        np.multiply(squared, 1 - self.lowering, out=out[:, -2])
        out[:, -1] = 1
        return out

    def left(self, rows: Rows) -> Floats | None:
        """Return the rows [-2q, 1, |q|²], or None if they are too long for this precision."""
        if (out := self.right(rows)) is not None:
            out[:, -1] = out[:, -2]
            out[:, -2] = -0.5
            out[:, :-1] *= -2
        return out

    def highest(self, product: Any, squared: Any) -> Any:
        """Bound |q - t|² from above, given the product and the squared length of just one side.

        The product is at most 2 slack (|q|² + |t|²) too low, and |t|² ≤ 2 |q|² + 2 |q - t|². So
        one far-off row loosens no bound but its own.
        """
        return (product + 6 * self.slack * squared + 2 * self.floor) * (1 / (1 - 5 * self.slack))


def ladder(rows: NDArray[Any]) -> list[Product]:
    """Return the products to try on rows like these: float32, then float64."""
    centre = centre_of(sample_of(rows).astype(np.float64))
    return [Product(centre, np.float32), Product(centre, np.float64)]


def squared_lengths(rows: Floats) -> Floats:
    """Add up each row's squares, in whichever way is quickest for its length."""
    if rows.shape[1] <= 4:
        return sum((column * column for column in rows.T[1:]), rows[:, 0] * rows[:, 0])
    return np.einsum("ij,ij->i", rows, rows) if rows.shape[1] < 48 else np.vecdot(rows, rows)


def centre_of(sample: Rows) -> Numbers:
    """Return a point amid the rows, unmoved by outliers: zero if that will do, as it is free."""
    middle = np.sort(sample, axis=0)[len(sample) // 2]
    spread = np.sort(((sample - middle) ** 2).sum(axis=1))[len(sample) // 2]
    return middle if middle @ middle > spread else np.zeros_like(middle)


def sample_of(rows: Rows, size: int = 15) -> Rows:
    """Return a few evenly spaced rows."""
    return rows[:: -(-len(rows) // size)]
