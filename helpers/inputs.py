"""The checks at every public door, so that the lessons behind it can stay short."""

from collections.abc import Collection
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Rows = NDArray[np.float64]  # (rows, columns)
Numbers = NDArray[np.float64]
Indices = NDArray[np.intp]
Labels = NDArray[Any]

LARGEST = 1e150  # the square of anything much larger does not fit in a float64


def as_rows(values: ArrayLike, name: str = "X", *, like: Rows | None = None) -> Rows:
    """Turn any table of numbers into float64 rows, with the same columns as `like` if given.

    A flat list is one column, unless it has one value for each column of `like`.
    """
    rows = _as_numbers(values, name)
    if rows.ndim < 2:
        is_one_row = like is not None and like.shape[1] > 1
        rows = rows.reshape(1, -1) if is_one_row else rows.reshape(-1, 1)
    if rows.ndim > 2:
        raise ValueError(f"{name} has shape {rows.shape}; reshape it to (rows, columns)")
    if rows.size == 0:
        raise ValueError(f"{name} is empty; it needs at least one row and one column")
    if like is not None and rows.shape[1] != like.shape[1]:
        raise ValueError(
            f"{name} has {rows.shape[1]} columns, but the rows it is compared with have "
            f"{like.shape[1]}; give the same columns, in the same order"
        )
    if not (rows.min() >= -LARGEST and rows.max() <= LARGEST):
        row, column = np.argwhere(~(np.abs(rows) <= LARGEST))[0]
        value = rows[row, column]
        remedy = "use a larger unit" if np.isfinite(value) else "fill it in or leave the row out"
        raise ValueError(
            f"row {row} of {name} has {value} in column {column}, where a number "
            f"within ±{LARGEST:g} was expected; {remedy}"
        )
    return rows


def _as_numbers(values: ArrayLike, name: str) -> Numbers:
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"the rows of {name} differ in length; make them all the same") from None
    if array.dtype.kind not in "biuf":
        for place, value in np.ndenumerate(np.asarray(values, dtype=object)):
            if isinstance(value, str | bytes | complex) or not hasattr(value, "__float__"):
                raise ValueError(
                    f"row {place[0] if place else 0} of {name} has {value!r}, where a number "
                    "was expected; keep only the numeric columns and the complete rows"
                )
        if array.dtype.kind != "O":
            raise ValueError(f"{name} holds {array.dtype} values; convert them to plain numbers")
    return np.asarray(array, dtype=np.float64, order="C")


def as_labels(values: ArrayLike, rows: int | None = None, name: str = "labels") -> Labels:
    """Return one label a row, each kept as it was typed."""
    labels = np.asarray(values)
    if labels.dtype.kind == "U" and not isinstance(values, np.ndarray):
        typed = np.asarray(values, dtype=object)  # numpy would turn -1 beside "cat" into "-1"
        labels = labels if all(isinstance(label, str) for label in typed.flat) else typed
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim != 1 or len(labels) == 0:
        raise ValueError(f"{name} has shape {labels.shape}; give a flat list, one for each row")
    if rows is not None and len(labels) != rows:
        raise ValueError(f"there are {len(labels)} {name} for {rows} rows; give one for each row")
    if labels.dtype.kind in "fO":
        missing = labels != labels if labels.dtype.kind == "f" else list(map(_is_missing, labels))
        if np.any(missing):
            row = np.argmax(missing)
            raise ValueError(f"row {row} of {name} is missing; fill it in or leave the row out")
    return labels


def _is_missing(label: object) -> bool:
    return label is None or (not isinstance(label, str) and str(label) in ("nan", "<NA>", "NaT"))


def encode(labels: Labels) -> tuple[Labels, Indices]:
    """Return the classes in order (numbers before words), and each label's place among them."""
    if labels.dtype.kind != "O":
        classes, codes = np.unique(labels, return_inverse=True)
        return classes, codes
    ordered = sorted(set(labels), key=lambda label: (isinstance(label, str), label))
    places = {label: place for place, label in enumerate(ordered)}
    return np.array(ordered, dtype=object), np.array([places[label] for label in labels])


def as_count(value: object, name: str, most: int | None = None, of: str = "rows") -> int:
    """Check that a value is a whole number from 1 up to `most`."""
    if isinstance(value, bool) or not isinstance(value, Real) or value < 1 or value % 1 != 0:
        shown = value if isinstance(value, Real) else repr(value)
        raise ValueError(f"{name}={shown}, but {name} must be a whole number, 1 or more")
    count = int(float(value))
    if most is not None and count > most:
        raise ValueError(f"{name}={count}, but there are only {most} {of}; choose {most} or fewer")
    return count


def as_assignments(values: ArrayLike, rows: int, k: int) -> Indices:
    """Check that each row has a cluster number from 0 to k - 1."""
    numbers = as_labels(values, rows, "assignments")
    if numbers.dtype.kind not in "iuf":
        raise ValueError(f"assignments holds {numbers[0]!r}; give cluster numbers, 0 to {k - 1}")
    wrong = (numbers < 0) | (numbers >= k) | (numbers != numbers.round())
    if wrong.any():
        row = wrong.argmax()
        raise ValueError(
            f"row {row} is assigned to cluster {numbers[row]}, but with k={k} "
            f"the clusters are numbered 0 to {k - 1}"
        )
    return numbers.astype(np.intp)


def as_weights(values: ArrayLike | None, rows: int) -> Numbers:
    """Return how many times each row counts: once, unless weights say otherwise."""
    if values is None:
        return np.ones(rows)
    weights = as_rows(values, "weights").ravel()
    if len(weights) != rows:
        raise ValueError(f"there are {len(weights)} weights for {rows} rows; give one for each")
    if weights.min() < 0:
        raise ValueError(f"row {weights.argmin()} has weight {weights.min()}; use 0 or more")
    if not weights.any():
        raise ValueError("every weight is 0; give at least one row a weight above 0")
    return weights


def check_choice(value: object, name: str, options: Collection[str]) -> None:
    """Check that a value is one of a few named options."""
    if not isinstance(value, str) or value not in options:
        raise ValueError(f"{name}={value!r} is unknown; choose {' or '.join(map(repr, options))}")
