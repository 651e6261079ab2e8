"""Have pandas cut the whole of a text file into cells, once its layout is known."""

import csv
import io
import warnings
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from helpers.datasets import files
from helpers.datasets.tables.cells import is_missing
from helpers.datasets.tables.pattern import tally
from helpers.datasets.tables.separators import SPACES, single_tabs
from helpers.datasets.tables.sheet import Sheet

if TYPE_CHECKING:
    from pandas import DataFrame

BLOCK = 1 << 18
_BLANKS = {"", " ", "  "}
_GAPS = _BLANKS | {"NA", "?", "NaN"}  # pandas pays for each; numbers.py knows the rarer ones


@dataclass(repr=False)
class TextSheet(Sheet):
    """A table in a text file."""

    content: bytes  # in UTF-8
    offset: int  # where the data starts in it
    width: int  # the most cells that the first lines have
    same_as_disk: bool  # pandas reads a path on several threads, and bytes on one

    def cells(self, as_typed: Collection[int]) -> "DataFrame":
        with files.reading_as(self.name, "UTF-8"):
            frame = self._parse_any_width(as_typed)
            beyond = self.layout.columns[-1] + 1
            if self.separator == "\t" and frame[beyond].notna().any():  # doubled tabs, perhaps
                data = single_tabs(self.content[self.offset :], beyond)
                self.content = self.content[: self.offset] + data
                frame = self._parse_any_width(as_typed)
        frame.index += self.layout.start + 1
        blank = min(self._blank_last_lines(), len(frame))
        if blank:
            frame = frame.iloc[: len(frame) - frame.iloc[-blank:].isna().all(axis=1).sum()]
        return frame

    def _parse_any_width(self, as_typed: Collection[int]) -> "DataFrame":
        from pandas.errors import ParserError

        try:
            frame = self._parse(self.width, as_typed)
        except ParserError:  # a longer row than any of the first, or an open quote
            return self._parse(self._scan(), as_typed)
        if self.content.find(b'"', self.offset) >= 0 and len(frame) < self._lines():
            self._scan()  # some cell spans lines: is that meant?
        return frame

    def _parse(self, width: int, as_typed: Collection[int]) -> "DataFrame":
        import pandas as pd

        if width > 2 * len(self.layout.columns) or width * len(self.content) > 10 * files.MAX_CELLS:
            files.check_cells(self.name, self._lines(), width, files.MAX_CELLS)
        source, skip = self._source()
        columns = range(width + 1)  # pandas can cut a long row short in silence; one spare shows it
        gaps = _GAPS | set(filter(is_missing, {text for row in self.layout.sample for text in row}))
        by_column = {column: _BLANKS if column in as_typed else gaps for column in columns}
        with warnings.catch_warnings(action="ignore"):  # of mixed types, which numbers.py sorts out
            return pd.read_csv(
                source,
                sep=r"\s+" if self.separator == SPACES else self.separator,
                decimal=self.decimal or ("," if self.separator == ";" else "."),
                skiprows=skip,
                names=columns,
                index_col=False,
                dtype={
                    column: self._type(column, as_typed) for column in columns if column in as_typed
                }
                or None,
                na_values=by_column if as_typed else gaps,
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace=self._has_padding(),
                compression=None,
            )

    def _source(self) -> tuple[Path | io.BytesIO, int]:
        """Return what to read and how many rows to skip. The file may change, so use it once."""
        fresh, self.same_as_disk = self.same_as_disk, False
        if fresh and self.path:
            return self.path, self.layout.start
        stream = io.BytesIO(self.content)
        stream.seek(self.offset)
        return stream, 0

    def _type(self, column: int, as_typed: Collection[int]) -> str:
        """Read a label as categories, which is quicker, unless pandas would turn 007 into 7."""
        if len(as_typed) > 1:
            return "object"
        place = self.layout.columns.index(column)
        return "category" if tally([row[place] for row in self.layout.sample])[1] else "object"

    def _has_padding(self) -> bool:
        """Tell whether the first cells start with spaces; looking for them slows pandas down."""
        first = b"\n" + self.content[self.offset : self.offset + BLOCK // 8]
        return b"\n " in first or f"{self.separator} ".encode("ascii") in first

    def _lines(self) -> int:
        """Count the lines of data; numpy does so several times as fast as bytes.count."""
        data = np.frombuffer(self.content, np.uint8)[self.offset : -1]
        blocks = (data[i : i + BLOCK] for i in range(0, len(data), BLOCK))
        return 1 + sum(int(np.count_nonzero(block == ord("\n"))) for block in blocks)

    def _blank_last_lines(self) -> int:
        tail = self.content[-BLOCK:]
        blank = tail[len(tail.rstrip(f"\r\n \t{self.separator}".encode("ascii"))) :]
        return max(len(blank.splitlines()) - 1, 0)

    def _scan(self) -> int:
        """Find the longest row the slow way, and refuse a quote that swallows the rows below."""
        text = self.content[self.offset :].decode("utf-8")
        text = text.replace("\t", " ") if self.separator == SPACES else text
        lines = io.StringIO(text + "\nend", newline=None)  # an open quote then always spans lines
        rows = csv.reader(lines, delimiter=str(self.separator), skipinitialspace=True, strict=True)
        width, line = self.width, 0
        while True:
            try:
                width = max(width, len(next(rows)))
            except StopIteration:
                return width
            except csv.Error:
                if rows.line_num > line + 1:
                    raise ValueError(
                        f"{self.name} has a quotation mark in line {self.layout.start + line + 1} "
                        "that is never closed. Mend it, or save the file again if it is cut short."
                    ) from None
            line = rows.line_num
