"""Read a column of labels: as typed, except that spellings of one class are merged."""

import re
from collections import defaultdict
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from helpers.datasets import names
from helpers.datasets.tables.cells import as_text

if TYPE_CHECKING:
    from pandas import Series

# Fewer than for numbers: "none", "unknown" and "-" are often classes.
_NO_LABEL = {"", "?", "na", "n/a", "#n/a", "<na>", "nan", "null", "\\n"}
_NUMBER = re.compile(r"[-+]?(0|[1-9][0-9]{0,14})([.,][0-9]+)?([eE][-+]?[0-9]{1,2})?")
LONGEST = 200


def read_labels(name: str, cells: "Series") -> tuple[NDArray, NDArray[np.bool_], list[str]]:
    """Return each row's label, which rows have none, and notes. Numbers stay numbers."""
    import pandas as pd

    codes, different = pd.factorize(cells.to_numpy(), use_na_sentinel=False)
    typed = [as_text(cell) for cell in different.tolist()]
    _refuse_long(name, typed)
    counts = np.bincount(codes, minlength=len(typed))
    absent = _absent(typed)
    present = np.flatnonzero(~absent)
    numeric = all(_NUMBER.fullmatch(typed[i].strip()) for i in present)
    classes = defaultdict(list)
    for i in sorted(present, key=lambda i: (-counts[i], names.tidy(typed[i]))):  # commonest first
        classes[float(typed[i].replace(",", ".")) if numeric else names.fold(typed[i])].append(i)
    labels: list = [0 if numeric else ""] * len(typed)
    merged = []
    for key, spellings in classes.items():
        label = key if numeric else names.tidy(typed[spellings[0]])
        for i in spellings:
            labels[i] = int(label) if numeric and label % 1 == 0 and abs(label) < 1e15 else label
        if len(spellings) > 1:
            merged.append(" = ".join(repr(typed[i]) for i in spellings[:5]))
    notes = [f"Counted as one class: {names.listing(merged)}."] if merged else []
    lone = [i[0] for i in classes.values() if counts[i].sum() == 1]
    if 0 < len(lone) <= 3 and not numeric and len(cells) > 2 * len(classes):
        places = (f"{labels[i]!r} in row {cells.index[np.argmax(codes == i)]}" for i in lone)
        notes.append(f"Used only once, so perhaps mistyped: label {names.listing(places)}.")
    return np.array(labels)[codes], absent[codes], notes


def _absent(typed: list[str]) -> NDArray[np.bool_]:
    """Mark the ways of saying 'no label'. Among codes such as EU and AS, NA is a code too."""
    labels = [text.strip() for text in typed]
    others = [text for text in labels if text.casefold() not in _NO_LABEL]
    codes = len(others) > 1 and all(re.fullmatch("[A-Z]{2}", text) for text in others)
    return np.array([t.casefold() in _NO_LABEL and not (codes and t == "NA") for t in labels], bool)


def _refuse_long(name: str, typed: list[str]) -> None:
    if len(longest := max(typed, key=len, default="").strip()) > LONGEST:
        raise ValueError(
            f"Column {name!r} holds {names.quoted(longest)}, which is too long for a label (over "
            f"{LONGEST} characters). Choose a column of class names."
        )
