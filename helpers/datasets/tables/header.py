"""Decide which row, if any, names the columns."""

import re
from itertools import pairwise

from helpers.datasets import names
from helpers.datasets.tables.cells import CURRENCY, MEASURE, is_number
from helpers.datasets.tables.pattern import Pattern, Row, cell, filled, is_comment, tally, trim

_UNIT = re.compile(rf"[(\[].*[)\]]|[-%s]|in|units?|{CURRENCY}|{MEASURE}")
_WORD = re.compile(r"^[^\W\d]|[^\W\d]{2}")  # unlike a slip such as 5.l


def best_header(above: list[Row], pattern: Pattern, spaced: bool) -> int | None:
    """Choose the header among the rows above the data: titles, comments, names and units."""
    candidates = [i for i, row in enumerate(above) if _could_name(row, pattern, spaced)]
    width = pattern.width
    candidates = [i for i in candidates if len(above[i]) >= width - 1 or i == len(above) - 1]
    return max(candidates, key=lambda i: (*_merit(above[i], pattern), i), default=None)


def is_numeric_header(rows: list[Row], first: int, pattern: Pattern) -> bool:
    """Tell whether a first row of numbers, such as 2019, 2020, 2021, names the columns."""
    row, below = rows[first], [row for row in rows[first + 1 :] if row]
    if not below or pattern.shares_text(row):
        return False
    words = any(map(_WORD.search, pattern.tally(row)[1]))
    steps, next_steps = _steps(row, pattern), _steps(below[0], pattern)
    years = len(row) > 2 and _are_years(steps) and not _are_years(next_steps)
    steps = steps if years or not next_steps else []  # rows that all rise evenly are data
    decimals = not any(cell(other, pattern.numeric[-1]).isdecimal() for other in below)
    long_run = len(steps) >= (3 if decimals and len(below) >= 3 else 5)
    if steps and (words or years or long_run or not row[0]):
        return True
    if words or (steps[:2] == [0, 1] and len(below) >= 5 and (decimals or len(steps) > 2)):
        raise ValueError(
            f"Line {first + 1} ({names.quoted(', '.join(row))}) could be column names or data. "
            "Pass header=True if it is names, or header=False if it is data."
        )
    return False


def header_names(rows: list[Row], top: int, body: list[Row], width: int) -> Row:
    """Line the names in row `top` up with the columns below them."""
    row = rows[top]
    if top and filled(upper := rows[top - 1]) > 1 and len(upper) <= width:
        # A name merged over two header rows stands in the upper one.
        row = trim([cell(row, c) or cell(upper, c) for c in range(max(len(row), width))])
    if len(row) == width - 1 and row[0].lower() not in ("", "id", "name") and _has_row_names(body):
        row = ["", *row]  # R writes no name above its row names
    return [names.tidy(name) for name in row]


def uncomment(row: Row, width: int, spaced: bool) -> Row:
    """Remove the '# ' that numpy and others put before a header."""
    if spaced and len(row) == width + 1 and row[0] in ("#", "%"):
        return row if any(map(is_number, row)) else row[1:]
    if len(row) == width and re.match(r"# (?!of )[^\W\d]", row[0]):
        return [row[0][2:], *row[1:]]
    return row


def _could_name(row: Row, pattern: Pattern, spaced: bool) -> bool:
    """Tell a row that could be the header from a title, a comment or damaged data."""
    if not row or len(row) == 1 < pattern.width or (is_comment(row) and len(row) < pattern.width):
        return False
    if row[0].startswith(("@attribute", "@ATTRIBUTE")):  # Weka's list of classes
        return False
    if spaced and (len(row) > pattern.width or row[0] in ("#", "%")):
        return False
    if not pattern.numeric:
        return True
    numbers, texts = pattern.tally(row) if len(row) >= pattern.width else tally(row)
    words = sum(bool(_WORD.search(text)) for text in texts)
    if len(row) < pattern.width:
        return words == filled(row)  # unlike a detail of the export, such as "Rows,150"
    return bool(texts) and words >= numbers and not (numbers and pattern.shares_text(row))


def _merit(row: Row, pattern: Pattern) -> tuple[bool, bool, bool, int]:
    """Prefer a row that spans the table, holds no numbers or units, and has many names."""
    spans = len(row) >= pattern.width - 1
    units = sum(bool(_UNIT.fullmatch(text)) for text in row)
    different = min(len(set(row) - {""}), pattern.width)
    return spans, not pattern.tally(row)[0], 2 * units <= filled(row), different


def _steps(row: Row, pattern: Pattern) -> list[int]:
    """Return a row's numbers if they are whole and rise evenly, as years and positions do."""
    texts = [text for column in pattern.numeric if is_number(text := cell(row, column))]
    values = [int(text) for text in texts if text.isdecimal()]
    gaps = {after - before for before, after in pairwise(values)}
    return values if len(values) == len(texts) and len(gaps) == 1 and min(gaps) > 0 else []


def _are_years(steps: list[int]) -> bool:
    return bool(steps) and steps[0] >= 1900 and steps[-1] <= 2100


def _has_row_names(body: list[Row]) -> bool:
    """Tell whether the first cells all differ, and are either texts or rising row numbers."""
    firsts = [row[0] for row in body]
    if all(first.isdecimal() for first in firsts):
        return len(firsts) > 1 and all(int(a) < int(b) for a, b in pairwise(firsts))
    return len(set(firsts)) == len(firsts) and not any(map(is_number, firsts))
