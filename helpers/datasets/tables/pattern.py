"""The pattern that a table's data rows follow, by which other rows can be told from them."""

from collections import Counter
from dataclasses import dataclass

from helpers.datasets.tables.cells import is_missing, is_number

Row = list[str]  # trimmed cells, with no empty ones at the end
COMMENT_MARKS = ("#", "%", "//", "@", "```")


@dataclass(frozen=True)
class Pattern:
    """Some rows that are very likely data, their usual width, and their columns of numbers."""

    examples: list[Row]
    width: int
    numeric: list[int]

    def tally(self, row: Row) -> tuple[int, list[str]]:
        """Count a row's numbers, and list its texts, in the columns where numbers belong."""
        return tally([cell(row, column) for column in self.numeric])

    def fits(self, row: Row) -> bool:
        """Tell whether a row is full, with numbers where the data has them."""
        numbers, texts = self.tally(row)
        return len(row) >= self.width and numbers > len(texts)

    def shares_text(self, row: Row) -> bool:
        """Tell whether a text in a row, such as a label, turns up again in its column."""
        texts = [(c, text) for c, text in enumerate(row) if text and not is_number(text)]
        others = [other for other in self.examples if other is not row]
        return any(cell(other, c) == text for c, text in texts for other in others)


def find_pattern(rows: list[Row]) -> Pattern:
    """Learn the pattern from the well-filled rows with numbers, away from the top."""
    used = [row for row in rows if row]
    with_numbers = [row for row in used if any(map(is_number, row))]
    likely = [row for row in with_numbers if not is_comment(row)] or with_numbers or used
    usual = sorted(map(filled, likely))[len(likely) // 2]
    full = [row for row in likely if 2 * filled(row) > usual]
    examples = full[(len(full) + 1) // 3 :]
    widths = Counter(map(len, examples))
    width = max(widths, key=lambda length: (widths[length], -abs(length - len(full[0]))))
    tallies = (tally([cell(row, c) for row in examples]) for c in range(max(widths)))
    numeric = [c for c, (numbers, texts) in enumerate(tallies) if numbers >= max(len(texts), 1)]
    return Pattern(examples, width, numeric)


def trim(row: list[str]) -> Row:
    """Remove the spaces around each cell, and the empty cells at the end."""
    cells = [text.strip() for text in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def cell(row: Row, column: int) -> str:
    """Return a cell, which is empty beyond the end of the row."""
    return row[column] if column < len(row) else ""


def filled(row: list[str]) -> int:
    """Count the cells that are not empty."""
    return sum(map(bool, row))


def is_comment(row: Row) -> bool:
    """Tell whether a row starts with a comment mark."""
    return cell(row, 0).startswith(COMMENT_MARKS)


def tally(cells: list[str]) -> tuple[int, list[str]]:
    """Count the numbers, and list the cells that are neither numbers nor missing."""
    others = [text for text in cells if not is_number(text)]
    return len(cells) - len(others), [text for text in others if not is_missing(text)]
