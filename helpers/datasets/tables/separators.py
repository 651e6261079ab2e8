"""Find what separates the cells of a text file, and even out hand-aligned tabs."""

import csv
import io
import re

from helpers.datasets.tables.cells import is_missing, is_number
from helpers.datasets.tables.pattern import COMMENT_MARKS

SPACES = " "  # as a separator, any run of spaces and tabs
_PUNCTUATION = "\t;|,，"  # the earlier wins a tie
_GLUED = re.compile(r"[-+\d.,eE]*\d[ \t]+[-+.]?\d[-+\d.,eE \t]*")
_DIGIT = re.compile(r"\d")


def split(text: str, separator: str) -> list[list[str]]:
    """Cut some lines into rows of cells."""
    if separator == SPACES:
        text = re.sub(r"(?m) +$", "", text.replace("\t", " "))
    return list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))


def find_separator(head: str) -> str:
    """Choose the separator that cuts most lines and leaves the most of them as numbers."""
    if declared := re.match(r'"?sep=(.)"?\n', head):
        return declared[1]
    lines = [line for line in head.split("\n") if line.strip()]
    lines = [line for line in lines if not line.startswith(COMMENT_MARKS)] or lines
    lines = [line for line in lines if _DIGIT.search(line)] or lines
    text = "\n".join(lines[len(lines) // 3 :])
    cuts = {mark: split(text, mark) for mark in _PUNCTUATION if mark in text}
    cuts = {mark: rows for mark, rows in cuts.items() if _cuts_most(rows)}
    if not cuts:
        return SPACES if _cuts_most(split(text, SPACES)) else ","
    best = max(cuts, key=lambda mark: _numeric_length(cuts[mark]))
    glued = any(
        _is_glued(cell) for row in cuts[best] for cell in row if " " in cell or "\t" in cell
    )
    only_in_numbers = best == "," and not re.search(r"(?<!\d),|,(?!\d)", head)
    no_numbers = not any(is_number(cell.strip()) for row in cuts[best] for cell in row)
    if glued or only_in_numbers or no_numbers:
        spaced = split(text, SPACES)
        if _is_even(spaced) and _numeric_length(spaced) > _numeric_length(cuts[best]):
            return SPACES
    return best


def is_aligned_in_columns(head: str) -> bool:
    """Tell whether single spaces lie inside cells, and only wider gaps between them."""
    if _is_even(split(head, SPACES), 1):
        return False
    return _is_even(split(gaps_to_tabs(head.encode("utf-8")).decode("utf-8"), "\t"), 1)


def gaps_to_tabs(content: bytes) -> bytes:
    """Turn each gap of two or more spaces into one tab."""
    return b"\n".join(re.sub(rb"[ \t]{2,}", b"\t", line.strip()) for line in content.split(b"\n"))


def single_tabs(content: bytes, width: int) -> bytes:
    """Undo doubled tabs in the lines that have too many, and leave the empty cells of others."""
    lines = content.split(b"\n")
    for i, line in enumerate(lines):
        if line.count(b"\t") >= width:
            cells = [cell for cell in line.split(b"\t") if cell.strip()]
            lines[i] = b"\t".join(cells) if len(cells) == width else line
    return b"\n".join(lines)


def width_if_tabs_are_doubled(head: str) -> int | None:
    """Count the columns, if extra tabs push the cells of full rows out of their places."""
    rows = [[bool(cell.strip()) for cell in row] for row in split(head, "\t")]
    width = max(map(sum, rows))
    full = [row for row in rows if sum(row) == width]
    places = {tuple(c for c, used in enumerate(row) if used) for row in full}
    always = places == {tuple(range(0, 2 * width, 2))}
    sometimes = len(places) > 1 and len(set(map(len, full))) > 1
    return width if always or sometimes else None


def _cuts_most(rows: list[list[str]]) -> bool:
    return 2 * sum(len(row) > 1 for row in rows) > len(rows)


def _is_even(rows: list[list[str]], share: float = 0.8) -> bool:
    """Tell whether this share of the rows, at least, have the same number of cells."""
    widths = [len(row) for row in rows if row]
    return any(widths.count(width) >= share * len(widths) for width in set(widths) - {1})


def _is_glued(text: str) -> bool:
    return len(text) < 2000 and bool(_GLUED.fullmatch(text.strip())) and not is_number(text.strip())


def _numeric_length(rows: list[list[str]]) -> int:
    cells = (text.strip() for row in rows for text in row)
    return sum(len(text) for text in cells if is_number(text) or is_missing(text))
