"""Separate a table's data rows from empty rows, overlong rows, totals and footnotes."""

import re
from collections.abc import Iterator
from math import isclose
from typing import TYPE_CHECKING

import numpy as np

from helpers.datasets import names
from helpers.datasets.tables.cells import as_text, is_missing, is_number
from helpers.datasets.tables.numbers import Values, to_numbers
from helpers.datasets.tables.sheet import Sheet

if TYPE_CHECKING:
    from pandas import DataFrame

LAST_ROWS = 12  # totals and footnotes are looked for among these
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|summe|gesamt|somme|合计|总计|总和) ?:?")
_MEAN = re.compile(r"(mean|average|avg|mittelwert|durchschnitt|moyenne|平均值?) ?:?")


def data_rows(frame: "DataFrame", sheet: Sheet) -> tuple["DataFrame", list[str]]:
    """Keep the table's own columns and its rows of data, and say what went."""
    columns = sheet.layout.columns
    outside = frame.drop(columns=columns, errors="ignore").notna()
    frame = frame.reindex(columns=columns)
    numbers, empty = frame.index.to_numpy(), empty_rows(frame)
    overlong = np.zeros(len(frame), dtype=bool)
    if sheet.separator and not sheet.layout.has_margin and columns[-1] + 1 in outside:
        overlong = outside[columns[-1] + 1].to_numpy() & ~empty
    beside = outside.to_numpy().any(axis=1) & ~overlong
    below = _below_the_data(frame, np.flatnonzero(~empty), sheet.decimal or ".")
    reasons = {
        "Left out {}: no values.": empty,
        "Left out {}: more cells than the table has columns.": overlong & ~below,
        "Left out {}: totals or remarks below the data.": below,
        "Left out the cells beside the table in {}.": beside,
    }
    notes = [
        note.format(names.lines(numbers[rows])) for note, rows in reasons.items() if rows.any()
    ]
    gone = empty | overlong | below
    return (frame[~gone] if gone.any() else frame), notes


def empty_rows(frame: "DataFrame") -> np.ndarray:
    """Mark the rows with nothing in them, looking at each column only where need be."""
    suspects = np.arange(len(frame))
    for column in sorted(frame, key=lambda column: frame[column].dtype.kind not in "if"):
        suspects = suspects[frame[column].iloc[suspects].isna().to_numpy()]
        if not len(suspects):
            break
    empty = np.zeros(len(frame), dtype=bool)
    empty[suspects] = True
    return empty


def _below_the_data(frame: "DataFrame", used: np.ndarray, decimal: str) -> np.ndarray:
    """Mark the totals and remarks at the end; a row of totals ends the data."""
    below = np.zeros(len(frame), dtype=bool)
    last = used[1:][-LAST_ROWS:]
    rows = [[as_text(cell).strip() for cell in row] for row in frame.iloc[last].to_numpy(object)]
    end = len(last)
    while end and _is_remark(rows[end - 1]):
        end -= 1
    for i in range(max(end - 5, 0), end):
        if _is_summary(rows[i], frame.iloc[: last[i] + 1], decimal, is_last=i == end - 1):
            end = i
            break
    below[last[end:]] = True
    return below


def _is_remark(row: list[str]) -> bool:
    """Tell whether a row is a few words, with no numbers, under a wider table."""
    texts = [text for text in row if not is_missing(text)]
    return 0 < 2 * len(texts) <= len(row) and bool(row[0]) and not any(map(is_number, texts))


def _is_summary(row: list[str], upto: "DataFrame", decimal: str, is_last: bool) -> bool:
    """Tell whether `row`, the last of `upto`, sums up the others, by its name and arithmetic."""
    for column, text in enumerate(row):
        total, mean = _TOTAL.fullmatch(text.casefold()), _MEAN.fullmatch(text.casefold())
        if (total or mean) and not (upto.iloc[:-1, column] == text).any():
            pairs = _with_columns(row, upto, decimal)
            if mean:
                return all(isclose(x, values.mean(), rel_tol=0.01) for x, values in pairs)
            return any(
                _is_sum(x, values) or (is_last and _dwarfs(x, values)) for x, values in pairs
            )
    nameless = not any(text and not is_number(text) for text in row)
    if not (is_last and nameless and len(upto) > 5 and sum(map(is_number, row)) >= 2):
        return False
    nearby = _with_columns(row, upto.iloc[-50:], decimal)  # these few rule out nearly any row
    if not any(_dwarfs(x, values) for x, values in nearby):
        return False
    return all(_is_sum(x, values) for x, values in _with_columns(row, upto, decimal))


def _with_columns(
    row: list[str], upto: "DataFrame", decimal: str
) -> Iterator[tuple[float, Values]]:
    """Pair each of a row's numbers with the numbers above it."""
    for column, text in enumerate(row):
        if is_number(text):
            values = to_numbers(upto.iloc[:, column], decimal).values
            known = ~np.isnan(values[:-1])
            if known.any():
                yield values[-1], values[:-1] if known.all() else values[:-1][known]


def _is_sum(value: float, values: Values) -> bool:
    return isclose(value, values.sum(), rel_tol=1e-4)


def _dwarfs(value: float, values: Values) -> bool:
    return abs(value) > 2 * abs(values).max()
