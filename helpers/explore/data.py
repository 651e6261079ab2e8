"""An explorer's own copy of its data, and the choice of what to draw from it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.explore import controls
from helpers.inputs import Indices, Rows, as_labels, as_rows, encode

MOST_DRAWN = 2000
MOST_UNEQUAL = 8  # with columns further apart in range than this, equal scales would show a line

Pair = tuple[int, int]


class Data:
    """Rows, column names and any labels, copied so that later cells cannot change them.

    `classes` are the sorted labels and `codes` each row's place among them. `drawn` are the
    indices of the rows to draw: all of them, or a fixed sample of a large table.
    """

    def __init__(
        self, X: ArrayLike, labels: ArrayLike | None = None, names: Sequence[str] | None = None
    ) -> None:
        self.rows = as_rows(X).copy()
        count, columns = self.rows.shape
        self.names = _names(X, names, columns)
        given = np.zeros(count, dtype=int) if labels is None else as_labels(labels, count)
        self.classes, self.codes = encode(given)
        self.drawn = _sample(self.codes)

    def choosers(self) -> dict[str, Any]:
        """Make the menus `across` and `up`, if there are more than two columns to choose from."""
        if len(self.names) <= 2:
            return {}
        options = [(name, column) for column, name in enumerate(self.names)]
        return {
            "across": controls.choice("across", options, 0),
            "up": controls.choice("up", options, 1),
        }

    def flat(self, rows: Rows, pair: Pair) -> Rows:
        """Keep the two columns on show. A lone column lies along a level line."""
        rows = np.atleast_2d(rows)
        return rows[:, pair] if len(self.names) > 1 else np.c_[rows[:, 0], np.zeros(len(rows))]

    def axes(self, pair: Pair) -> dict[str, Any]:
        """Give the `names` and `equal` options of a plot of these two columns."""
        if len(self.names) == 1:
            return {"names": (self.names[0], ""), "equal": True}
        short, long = sorted(np.ptp(self.rows[:, pair], axis=0))
        equal = bool(short == 0 or long <= MOST_UNEQUAL * short)
        return {"names": [self.names[column] for column in pair], "equal": equal}

    def remarks(self, pair: Pair) -> str:
        """Say how the picture differs from what the algorithm works on."""
        count, columns = self.rows.shape
        remarks = []
        if len(self.drawn) < count:
            remarks.append(f"All {count:,} rows are used; {len(self.drawn):,} are drawn.")
        if columns > 2:
            remarks.append(f"All {columns:,} columns are used; two are drawn.")
        if not self.axes(pair)["equal"]:
            remarks.append("The axes are not to the same scale.")
        return " ".join(remarks)


def _names(X: Any, names: Sequence[str] | None, columns: int) -> list[str]:
    if names is None:
        names = getattr(X, "feature_names", getattr(X, "columns", None))
    if names is None:
        return ["x", "y"][:columns] if columns <= 2 else [f"column {n}" for n in range(columns)]
    if len(names) != columns:
        raise ValueError(f"there are {len(names)} names for {columns} columns; give one for each")
    return [str(name) for name in names]


def _sample(codes: Indices) -> Indices:
    """Pick the rows to draw, with at least one of every class."""
    if len(codes) <= MOST_DRAWN:
        return np.arange(len(codes))
    order = np.random.default_rng(0).permutation(len(codes))
    firsts = np.unique(codes[order], return_index=True)[1]
    return np.sort(np.concatenate([order[firsts], np.delete(order, firsts)])[:MOST_DRAWN])
