"""Turn a column of cells into numbers, keeping track of every cell that is not one."""

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from helpers.datasets import names
from helpers.datasets.tables.cells import (
    CURRENCY,
    as_text,
    decimal_mark,
    is_ambiguous,
    is_missing,
    read_number,
)

if TYPE_CHECKING:
    from pandas import Series

Values = NDArray[np.float64]
Mask = NDArray[np.bool_]
VOTERS = 2000  # this many of a column's texts choose its decimal mark
_SWAP_MARKS = str.maketrans(".,", ",.")


@dataclass(frozen=True)
class Numbers:
    """A column's values, with NaN for each cell that is missing or is no number."""

    values: NDArray[np.float64]
    strays: NDArray[np.intp]  # positions of the cells that are neither numbers nor missing
    rewritten: list[str] = field(default_factory=list)  # such as "'12%' as 12"
    ambiguous: str | None = None  # a cell such as 1,234, if nothing shows what it means


def to_numbers(cells: "Series", decimal: str | None, *, insist: bool = False) -> Numbers:
    """Read a column. Its own cells choose the decimal mark, unless you `insist` on `decimal`."""
    if cells.dtype.kind in "iuf":
        values = cells.to_numpy(np.float64)
        strays = np.flatnonzero(np.isinf(values))
        return Numbers(
            np.where(np.isinf(values), np.nan, values) if len(strays) else values, strays
        )
    objects = cells.to_numpy(object)
    kinds = np.fromiter(map(type, objects), object, len(objects))
    ready = np.equal(kinds, float) | np.equal(kinds, int)  # type: ignore[call-overload]
    values = np.full(len(objects), np.nan)
    values[ready] = objects[ready]
    typed = np.flatnonzero(~ready | np.isinf(values))
    read = _read_typed(objects[typed], decimal, insist)
    values[typed] = read.values
    return Numbers(values, typed[read.strays], read.rewritten, read.ambiguous)


def _read_typed(objects: NDArray[Any], decimal: str | None, insist: bool) -> Numbers:
    """Read each different text once: the plain ones all together, and the others one by one."""
    import pandas as pd

    codes, different = pd.factorize(objects, use_na_sentinel=False)
    texts = [cell if type(cell) is str else as_text(cell) for cell in different.tolist()]
    mark = decimal if insist else decimal_mark(texts[:VOTERS]) or decimal
    ambiguous = None if mark else next(filter(is_ambiguous, texts), None)
    own, other = (",", ".") if mark == "," else (".", ",")
    pointed = [text.translate(_SWAP_MARKS) for text in texts] if own == "," else texts
    values = np.array(pd.to_numeric(pointed, errors="coerce"), dtype=np.float64)
    units, odd = np.full(len(texts), "", dtype=object), np.zeros(len(texts), dtype=bool)
    for i in np.flatnonzero(np.isnan(values)):
        if number := read_number(texts[i], own):
            values[i], units[i], odd[i] = number.value, number.unit, not number.plain
        elif number := read_number(texts[i], other):
            values[i], units[i], odd[i] = number.value, number.unit, True
    if odd.any():
        values[_in_another_unit(values, units, np.bincount(codes))] = np.nan
        values[_misplaced_mark(values, texts, odd)] = np.nan
    values[np.isinf(values)] = np.nan
    stray = np.isnan(values)
    examples = np.flatnonzero(odd & ~stray)[:2]
    stray[stray] = [not is_missing(texts[i]) for i in np.flatnonzero(stray)]
    rewritten = [f"{names.quoted(texts[i])} as {as_text(values[i])}" for i in examples]
    return Numbers(values[codes], np.flatnonzero(stray[codes]), rewritten, ambiguous)


def _in_another_unit(values: Values, units: NDArray[Any], counts: NDArray[np.intp]) -> Mask:
    """Mark the odd $5 among euros, or 0.5 among percentages: its scale is unknown."""
    read = ~np.isnan(values)
    ranked = sorted(
        set(units[read]), key=lambda unit: (-counts[read & (units == unit)].sum(), unit)
    )
    money = [unit for unit in ranked if re.fullmatch(CURRENCY, unit)]
    allowed = ["", *money[:1]] if ranked[0] in ("", *money) else ranked[:1]  # $5 and 5 do agree
    return ~np.isin(units, allowed) & (values != 0)


def _misplaced_mark(values: Values, texts: list[str], odd: Mask) -> Mask:
    """Mark the one 3,125 among 1.5 and 2.5, which is more likely a slip than three thousand."""
    largest = abs(values).max(initial=0, where=~odd & ~np.isnan(values))
    return odd & (odd.sum() == 1 and 0 < largest < 100 and is_ambiguous(texts[odd.argmax()]))
