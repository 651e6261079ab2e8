"""Read CSV, TSV and space-separated text: look at the first lines, then let pandas do the rest."""

import csv
import io
import re
import warnings
from collections.abc import Collection
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np

from helpers.datasets import files, names
from helpers.datasets.tables import separators
from helpers.datasets.tables.cells import MISSING, decimal_mark, is_ambiguous
from helpers.datasets.tables.layout import Layout, find_layout
from helpers.datasets.tables.pattern import COMMENT_MARKS
from helpers.datasets.tables.separators import SPACES
from helpers.datasets.tables.sheet import Sheet

if TYPE_CHECKING:
    from pandas import DataFrame

HEAD_LINES, HEAD_CHARACTERS = 100, 20_000  # the sample ends at either, but has 20 lines at least
MAX_LINE = 2_000_000


@dataclass(repr=False)
class TextSheet(Sheet):
    """A table in a text file."""

    body: bytes  # the lines below the header, in UTF-8
    width: int  # the most cells that the first lines have

    def cells(self, as_typed: Collection[int]) -> "DataFrame":
        from pandas.errors import ParserError

        try:
            frame = self._parse(self.width, as_typed)
        except ParserError:  # a longer row than any of the first, or an open quote
            frame = self._parse(self._scan(), as_typed)
        else:
            if b'"' in self.body and len(frame) < self._lines():
                self._scan()  # some cell spans lines: is that meant?
        frame.index += self.layout.start + 1
        return frame

    def _lines(self) -> int:
        return int(np.count_nonzero(np.frombuffer(self.body, np.uint8) == ord("\n"))) + 1

    def _parse(self, width: int, as_typed: Collection[int]) -> "DataFrame":
        import pandas as pd

        if width * len(self.body) > files.MAX_CELLS:
            files.check_cells(self.name, self._lines(), width, files.MAX_CELLS)
        columns = range(width + 1)  # pandas can cut a long row short in silence; one spare shows it
        gaps = {form for word in MISSING for form in (word, word.lower())}
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(
                io.BytesIO(self.body),
                sep=r"\s+" if self.separator == SPACES else self.separator,
                decimal=self.decimal or ("," if self.separator == ";" else "."),
                names=columns,
                index_col=False,
                dtype={column: object for column in columns if column in as_typed},
                na_values={column: {""} if column in as_typed else gaps for column in columns},
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace=True,
            )

    def _scan(self) -> int:
        """Find the longest row the slow way, and refuse a quote that swallows the rows below."""
        text = self.body.decode("utf-8")
        text = text.replace("\t", " ") if self.separator == SPACES else text
        lines = io.StringIO(text + "\nend")  # an open quote then always spans lines
        rows = csv.reader(
            lines, delimiter=self.separator or ",", skipinitialspace=True, strict=True
        )
        width, line = self.width, 0
        while True:
            try:
                width = max(width, len(next(rows)))
            except StopIteration:
                return width
            except csv.Error:
                if rows.line_num > line + 1:
                    raise ValueError(
                        f"{self.name} has a quotation mark, {line + 1:,} lines into its data, that "
                        "is never closed. Mend it; or, if the file is cut short, save it again."
                    ) from None
            line = rows.line_num


def open_text(
    file: files.File, header: bool | None, separator: str | None, encoding: str | None
) -> TextSheet:
    """Work out how a text file is laid out."""
    text = _clean(files.decode(file, encoding), file.name)
    try:
        text, separator = _regularise(text, separator)
        head = _head(text)
        rows = separators.split(head, separator)
    except csv.Error:
        raise ValueError(
            f"{file.name} has an enormous cell or a quotation mark that is never closed, so it "
            "is not a table. Check it in a text editor."
        ) from None
    layout = find_layout(rows, header, spaced=separator == SPACES)
    if header is not False:
        _refuse_split_decimals(layout, rows, separator, file.name)
    above = layout.start + sum(cell.count("\n") for row in rows[: layout.start] for cell in row)
    offset = sum(len(line) + 1 for line in head.split("\n")[:above])
    body, notes = _blank_comments(text[offset:].rstrip(f"\n \t{separator}"), above)
    width = max(map(len, rows[layout.start :]), default=0)
    return TextSheet(
        file.name,
        file.path,
        layout,
        notes,
        separator,
        _decimal(layout, separator),
        body.encode("utf-8"),
        max(width, layout.columns[-1] + 1),
    )


def _clean(text: str, name: str) -> str:
    """Make all line ends alike, and refuse text that is no table."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\0", "").removeprefix("\ufeff").removesuffix("\x1a")
    if not text or text.isspace():
        raise ValueError(f"{name} is empty: it holds only blank space. Save or download it again.")
    if re.match(r'\s*(<(!doctype|html|\?xml|table)|\{\s*["\\]|\[\s*[{\[]|%PDF)', text, re.I):
        raise ValueError(
            f"{name} holds a web page, a document, XML or JSON, but a table was expected. "
            "Download the raw file, or save the table as CSV."
        )
    return text


def _head(text: str) -> str:
    """Take enough whole lines to show the layout, however long the comments above it."""
    end = lines = size = 0
    while end < len(text) and (lines < 20 or (lines < HEAD_LINES and size < HEAD_CHARACTERS)):
        start, end = end, text.find("\n", end) + 1 or len(text)
        if end - start > MAX_LINE:
            raise csv.Error
        if end > MAX_LINE or (end - start > 1 and not text.startswith(COMMENT_MARKS, start)):
            lines, size = lines + 1, size + end - start
    return text[:end]


def _regularise(text: str, separator: str | None) -> tuple[str, str]:
    """Find the separator, and rewrite the few kinds of text that pandas cannot cut."""
    head = _head(text)
    separator = separator or separators.find_separator(head)
    if not separator.isascii():
        return text.replace(separator, ","), ","
    if separator == SPACES and separators.is_aligned_in_columns(head):
        return separators.gaps_to_tabs(text), "\t"
    if separator == "\t" and separators.has_doubled_tabs(head, text):
        return separators.single_tabs(text, head), "\t"
    return text, separator


def _blank_comments(body: str, above: int) -> tuple[str, list[str]]:
    """Empty the comment lines among the data, so that the other rows keep their numbers."""
    if ("#" not in body and "`" not in body) or body.startswith("#"):
        return body, []
    pieces = re.split(r"\n(?:#[ #]|```).*", body)
    if len(pieces) == 1 or any(piece.count('"') % 2 for piece in pieces):
        return body, []  # no comments, or the marks are inside a quoted cell
    lines = list(accumulate((piece.count("\n") + 1 for piece in pieces[:-1]), initial=above + 1))
    return "\n".join(pieces).rstrip(), [f"Left out comments: {names.rows(lines[1:])}."]


def _decimal(layout: Layout, separator: str) -> str | None:
    """Find the decimal mark. Only where semicolons separate cells can 1.234 mean a thousand."""
    cells = [text for row in layout.sample for text in row]
    mark = decimal_mark(cells)
    if mark is None and separator != ";" and any("." in c and is_ambiguous(c) for c in cells):
        return "."
    return mark


def _refuse_split_decimals(
    layout: Layout, rows: list[list[str]], separator: str, name: str
) -> None:
    """Refuse 1,5,2,5 under two names: the commas may be separators or decimal marks."""
    heading = next((row for row in reversed(rows[: layout.start]) if row), [])
    extra = len(layout.columns) - len(heading)
    unnamed = layout.header is not None and not layout.header[-1]
    one_name = layout.header is None and len(heading) == 1 == extra and rows[layout.start - 1]
    if separator != "," or extra <= 0 or not (unnamed or one_name):
        return
    if not any("." in text for row in layout.sample for text in row):
        raise ValueError(
            f"{name} has {names.count(len(heading), 'name')} above rows of {len(layout.columns)} "
            "cells. If its numbers have decimal commas, save it with semicolons between the "
            'cells and pass separator=";". If that row is only a title, pass header=False.'
        )
