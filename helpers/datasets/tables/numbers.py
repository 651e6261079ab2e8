"""Turn a column of cells into numbers, keeping track of every cell that is not one."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from helpers.datasets import names
from helpers.datasets.tables.cells import (
    CURRENCY,
    Number,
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
    """Read each different text once."""
    import pandas as pd

    codes, different = pd.factorize(objects, use_na_sentinel=False)
    texts = [as_text(cell).strip() for cell in different]
    mark = decimal if insist else decimal_mark(texts[:VOTERS]) or decimal
    ambiguous = None if mark else next(filter(is_ambiguous, texts), None)
    own, other = (",", ".") if mark == "," else (".", ",")
    numbers = [read_number(text, own) or _unusual(read_number(text, other)) for text in texts]
    numbers = _in_one_unit(numbers, np.bincount(codes, minlength=len(texts)).tolist())
    values = np.array([number.value if number else np.nan for number in numbers])
    values[np.isinf(values) | _misplaced_marks(texts, numbers, values)] = np.nan
    stray = np.isnan(values)
    stray[stray] = [not is_missing(texts[i]) for i in np.flatnonzero(stray)]
    odd = [i for i, number in enumerate(numbers) if number and not (number.plain or stray[i])]
    rewritten = [f"{names.quoted(texts[i])} as {as_text(values[i])}" for i in odd[:2]]
    return Numbers(values[codes], np.flatnonzero(stray[codes]), rewritten, ambiguous)


def _misplaced_marks(texts: list[str], numbers: list[Number | None], values: Values) -> Mask:
    """Spot the one 3,125 among 1.5 and 2.5, which is more likely a slip than three thousand."""
    odd = [i for i, number in enumerate(numbers) if number and not number.plain]
    suspects = np.zeros(len(texts), dtype=bool)
    if len(odd) == 1 and is_ambiguous(texts[odd[0]]):
        others = np.delete(abs(values), odd)
        suspects[odd] = 0 < others.max(initial=0, where=~np.isnan(others)) < 100
    return suspects


def _unusual(number: Number | None) -> Number | None:
    return number and number._replace(plain=False)


def _in_one_unit(numbers: list[Number | None], counts: list[int]) -> list[Number | None]:
    """Reject the odd $5 among euros, or 0.5 among percentages: its scale is unknown."""
    if not any(number and number.unit for number in numbers):
        return numbers
    units: Counter[str] = Counter()
    for number, count in zip(numbers, counts, strict=True):
        if number:
            units[number.unit] += count
    usual = max(units, key=units.__getitem__)
    money = [unit for unit, _ in units.most_common() if re.fullmatch(CURRENCY, unit)]
    allowed = {"", *money[:1]} if usual in ("", *money) else {usual}  # $5 and 5 do agree
    return [n if n and (n.unit in allowed or n.value == 0) else None for n in numbers]
