"""Find where a table lies among the first rows of a file."""

from dataclasses import dataclass

from helpers.datasets import names
from helpers.datasets.tables.header import best_header, header_names, is_numeric_header, uncomment
from helpers.datasets.tables.pattern import (
    Pattern,
    Row,
    cell,
    filled,
    find_pattern,
    is_comment,
    tally,
    trim,
)


@dataclass(frozen=True)
class Layout:
    """Where a table lies in its file, and what its columns are called."""

    start: int  # how many of the file's rows lie above the data
    columns: list[int]  # the file's columns that belong to the table
    header: list[str] | None  # their names as typed
    sample: list[list[str]]  # the first rows of data, in those columns
    notes: list[str]
    has_margin: bool = False  # every row has room for remarks beside the table

    @property
    def names(self) -> list[str]:
        """Give every column a name of its own."""
        typed = self.header or [""] * len(self.columns)
        return names.distinct(name or f"column {i}" for i, name in enumerate(typed))


def find_layout(head: list[list[str]], header: bool | None, *, spaced: bool = False) -> Layout:
    """Lay out a table from its first rows; `spaced` says that spaces separate the cells."""
    rows = [trim(row) for row in head]
    if not any(rows):
        raise ValueError("There are only empty cells here, but a table was expected.")
    pattern = find_pattern(rows)
    rows = [uncomment(row, pattern.width, spaced) for row in rows]
    start = _first_sound_row(rows, pattern)
    top = None if header is False else best_header(rows[:start], pattern, spaced)
    notes = []
    partial = top is None or filled(rows[top]) < pattern.width - 1  # perhaps only names of groups
    if header is None:
        in_first_row = partial and bool(pattern.numeric) and is_numeric_header(rows, start, pattern)
    else:
        in_first_row = header and top is None and start < len(rows)
    if in_first_row:
        top, start = start, start + 1
        if not header:
            notes.append(f"Took line {start} as column names. If it is data, pass header=False.")
    start = _with_damaged_rows(rows, start, top, pattern)
    if skipped := [i for i in range(start) if rows[i] and i != top]:
        opening = names.quoted(" ".join(filter(None, rows[skipped[0]])))
        notes.append(
            f"Left out {names.lines([i + 1 for i in skipped])}, above the data: {opening}."
        )
    body = [row for row in rows[start:] if row]
    typed = None if top is None else header_names(rows, top, body, pattern.width)
    columns = _occupied(typed, body, pattern.width)
    sample = [[cell(row, column) for column in columns] for row in body]
    even = len({len(head[i]) for i in range(start, len(rows)) if rows[i]}) == 1
    has_margin = even and any(len(row) > columns[-1] + 1 for row in body)
    typed = typed and [cell(typed, column) for column in columns]
    return Layout(start, columns, typed, sample, notes, has_margin)


def _first_sound_row(rows: list[Row], pattern: Pattern) -> int:
    """Find the first row that is surely data; in a table of texts, the second full row."""
    comments = not any(map(is_comment, pattern.examples))
    for i, row in enumerate(rows):
        if pattern.fits(row) and not (comments and is_comment(row)):
            return i
    return next(i for i, row in enumerate(rows) if len(row) >= pattern.width) + (
        not pattern.numeric
    )


def _with_damaged_rows(rows: list[Row], start: int, top: int | None, pattern: Pattern) -> int:
    """Move the start up over rows that are data with gaps or slips in it."""
    for i in reversed(range(0 if top is None else top + 1, start)):
        if not rows[i]:
            continue
        numbers, texts = pattern.tally(rows[i])
        if top is None:
            whole = len(rows[i]) >= pattern.width
            is_data = numbers > 0 and (whole or not tally(rows[i])[1])
        else:
            is_data = numbers > 0 or (not texts and (len(rows[i]) > 1 or tally(rows[i])[0] > 0))
        if not is_data or is_comment(rows[i]):
            break
        start = i
    return start


def _occupied(header: Row | None, body: list[Row], width: int) -> list[int]:
    """List the table's columns, without the empty margins on either side."""
    rows = [row for row in [header, *body] if row]
    left = min((next(c for c, text in enumerate(row) if text) for row in rows), default=0)
    longest = max(map(len, body), default=0)
    if header is None and sum(len(row) == longest for row in body) > 1 + len(body) / 5:
        width = longest  # the last column is there, but often empty
    if header and 2 * sum(len(row) > len(header) for row in body) <= len(body):
        width = len(header)
    return list(range(left, max(width, len(header or []))))
