"""What one typed cell says: nothing, a number, a date, or other text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

MISSING = frozenset(
    {"", "?", "-", "--", "–", "—", ".", "..", "...", ":", "/", "\\N", "NA", "N/A", "N.A.", "<NA>"}
    | {"NaN", "NULL", "None", "nil", "missing", "unknown", "n.d.", "k.A.", "缺失", "无", "未知"}
    | {"#N/A", "#NV", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
)
TRUTH = {"true": 1.0, "wahr": 1.0, "vrai": 1.0, "false": 0.0, "falsch": 0.0, "faux": 0.0}
CURRENCY = r"(?:US|R|A|C|HK)?\$|[€£¥₹₩₽元]|EUR|USD|GBP|CHF|CNY|RMB"
MEASURE = (
    r"°[CF]?|[kcmµμn]?(?:m|g|l|L|Hz|Pa|W|V)[23²³]?(?:/[a-zL]{1,3})?|ms|sec|min|h|years?|yrs?|days?"
    r"|lbs?|oz|ft|mph|mpg|ppm|bhp|hp|cc|kcal|[KMGT]B"
)

_MISSING = {word.casefold() for word in MISSING}
_SIGN = rf"%|{CURRENCY}"
_PARTS = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{_SIGN})? ?(?P<inner>[-+]?)"
    rf"(?P<digits>[0-9.,][0-9.,' ]*?)(?P<power>[eE][-+]?[0-9]+)?"
    rf" ?(?P<after>{_SIGN}|{MEASURE})?(?P<last>-?)"
)
_PLAIN = {mark: re.compile(rf"[-+]?(\d+[{mark}]?\d*|[{mark}]\d+)") for mark in ".,"}
_GROUPED = {  # 1,234.5 and 1 234.5, or India's 1,23,456; then the same with the marks swapped
    ".": re.compile(r"[1-9]\d{0,2}((,\d\d)+,\d{3}|([,' ]\d{3})+)(\.\d*)?"),
    ",": re.compile(r"[1-9]\d{0,2}([.' ]\d{3})+(,\d*)?"),
}
_EITHER = re.compile(r"-?[1-9]\d{0,2}([.,])\d{3}")
_UNGROUP = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}
_LOOKALIKES = str.maketrans("−–’", "--'")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}\b|\d{{4}}([-/]\d\d?$|年)|\d\d?:\d\d|\d\d?[- ]{_MONTH}\b"
    rf"|{_MONTH}[- ]\d",
    re.IGNORECASE,
)


class Number(NamedTuple):
    """A cell's value, its unit (such as %, $ or kg), and whether it is plain digits."""

    value: float
    unit: str = ""
    plain: bool = True


def is_missing(text: str) -> bool:
    """Tell whether a cell is empty, or one of the usual ways of saying so."""
    return text.strip().casefold() in _MISSING


def is_date(text: str) -> bool:
    """Tell whether a cell starts with a date or a time of day."""
    return _DATE.match(text.strip()) is not None


def is_plain(text: str, decimal: str) -> bool:
    """Tell whether a cell is just digits, perhaps with a sign and this decimal mark."""
    return len(text) <= 60 and _PLAIN[decimal].fullmatch(text) is not None


@lru_cache(maxsize=4096)
def is_number(text: str) -> bool:
    """Tell whether a cell is a number with either decimal mark, or true or false."""
    plain = is_plain(text, ".") or is_plain(text, ",")
    return plain or bool(read_number(text, ".") or read_number(text, ","))


def read_number(text: str, decimal: str) -> Number | None:
    """Read a cell such as 1.5, -2e3, 1,234.50, 12%, 3 kg, ($5) or TRUE; or else return None."""
    if is_plain(text, decimal):
        return Number(float(text.replace(",", ".")))
    if len(text) <= 60 and _GROUPED[decimal].fullmatch(text.removeprefix("-")):
        return Number(float(text.translate(_UNGROUP[decimal])), plain=False)
    text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES).strip().removeprefix("'")
    if text.casefold() in TRUTH:
        return Number(TRUTH[text.casefold()], plain=False)
    owed = text.startswith("(") and text.endswith(")")  # an accountant's minus
    parts = _PARTS.fullmatch("-" + text[1:-1] if owed else text) if len(text) <= 60 else None
    if parts is None or len(sign := parts["sign"] + parts["inner"] + parts["last"]) > 1:
        return None
    digits, unit = parts["digits"], parts["before"] or parts["after"] or ""
    plain = is_plain(digits, decimal)
    if not plain and not _GROUPED[decimal].fullmatch(digits):
        return None
    written = sign + digits.translate(_UNGROUP[decimal])
    return Number(
        float(written + (parts["power"] or "")), unit, plain and not (unit or owed or parts["last"])
    )


def is_ambiguous(text: str) -> bool:
    """Tell whether a cell, like 1,234, is a different number under each decimal mark."""
    point, comma = read_number(text, "."), read_number(text, ",")
    return bool(point and comma and point.value != comma.value)


def decimal_mark(texts: Iterable[str]) -> str | None:
    """Return the decimal mark that most of these cells need, or None if they do not tell."""
    votes: Counter[str] = Counter()
    silent: Counter[str] = Counter()  # cells such as 1.234 fit both marks
    for text in texts:
        if either := _EITHER.fullmatch(text.strip()):
            silent[either[1]] += 1
        elif vote := _vote(text):
            votes[vote] += (
                1 if is_plain(text.strip(), vote) else 5
            )  # nobody types 1,234.5 by accident
            if votes[vote] >= 25:
                break
    mark = max(votes, key=votes.__getitem__, default=None)
    if mark and votes[mark] <= 3 and silent.total() - silent[mark] > 2 * votes[mark]:
        return None  # one slip, 2,5, must not turn every 1.234 into a thousand
    return mark


def _vote(text: str) -> str | None:
    """Return the one decimal mark under which a cell is a number."""
    if "." not in text and "," not in text:
        return None
    point, comma = read_number(text, "."), read_number(text, ",")
    if point and (not comma or point.unit in ("$", "£", "¥")):
        return "."
    return "," if comma and not point else None


def as_text(value: object) -> str:
    """Write a cell as a spreadsheet shows it: 3, not 3.0, and nothing for NaN."""
    if isinstance(value, float):
        return "" if value != value else repr(float(value)).removesuffix(".0")
    return str(value).upper() if isinstance(value, bool) else str(value)
