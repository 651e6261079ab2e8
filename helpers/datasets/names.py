"""Find columns by the names that people give, and name things in notes and messages."""

from collections.abc import Iterable, Sequence
from numbers import Integral

Column = str | int


def fold(name: str) -> str:
    """Reduce a name to what matters in a comparison: neither case nor spacing."""
    return " ".join(name.split()).casefold()


def find_column(column: Column, names: Sequence[str]) -> int:
    """Return the position of a column given by name or by 0-based position."""
    if isinstance(column, Integral) and not isinstance(column, bool):
        if -len(names) <= int(column) < len(names):
            return int(column) % len(names)
        raise ValueError(
            f"There is no column {column}: positions run from 0 to {len(names) - 1}, and -1 is "
            f"the last. Or give a name, in quotes: {listing(map(repr, names), 20)}."
        )
    if column in names:
        return names.index(column)
    alike = [i for i, name in enumerate(names) if fold(name) == fold(str(column))]
    if len(alike) == 1:
        return alike[0]
    if alike:
        options = listing(repr(names[i]) for i in alike)
        raise ValueError(f"{column!r} matches both {options}. Type one exactly, or its position.")
    raise ValueError(
        f"There is no column called {column!r}. Give a 0-based position or one of these names: "
        f"{listing(map(repr, names), 20)}."
    )


def find_columns(columns: Column | Iterable[Column], names: Sequence[str]) -> list[int]:
    """Return the positions of one column or several, without repeats."""
    wanted = (
        columns if isinstance(columns, Iterable) and not isinstance(columns, str) else [columns]
    )
    return list(dict.fromkeys(find_column(column, names) for column in wanted))


def count(number: int, noun: str, plural: str = "") -> str:
    """Write '1 row' or '1,000 rows'."""
    return f"1 {noun}" if number == 1 else f"{number:,} {plural or noun + 's'}"


def listing(items: Iterable[object], most: int = 10) -> str:
    """Write 'a, b and c', cutting a long list short."""
    every = list(items)
    words = [str(item) for item in every[:most]]
    if len(every) > most:
        words.append(f"{len(every) - most:,} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
