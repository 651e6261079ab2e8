"""Recognise whole numbers that name a row or a date, and so measure nothing."""

import re

import numpy as np
from numpy.typing import NDArray

# Such a word makes an id of any column of whole numbers.
_ALWAYS = re.compile(
    r"^(id|ids|identifier)\b|\b(id|ids|identifier|uuid|zip|zip ?code|post(al)? ?code|isbn)$"
    r"|^unnamed 0$|^(tele)?phone( number| no)?$|(编号|序号|学号|工号|编码)$"
)
# These do so only if the numbers hardly ever repeat.
_IF_DISTINCT = re.compile(
    r"\b(no|nr|num|number|code|key)$|(nummer|numéro)$"
    r"|(?<!ac)(?<!lip)(?<!pa)(?<!flu)(?<!hum)(?<!sol)(?<!liqu)(?<!cov)(?<!val)(?<!gr)(?<!ro)id$"
    r"|^(|n°|nº|index|idx|row|row ?names?|obs|serial|s n|sn|record|sample|subject|case|patient"
    r"|participant|respondent|student|customer|user|person)$"
)
# These may well count 1, 2, 3 and still be measurements.
_MEASURE = re.compile(
    r"[a-hj-mo-z]\d*$|(feature|col(umn)?|var)[ _]?\d"
    r"|(?i:.*(?<![a-z])(age|years?|months?|weeks?|days?|hours?|time|level|dose|size)(?![a-z]))"
)
_DATE = re.compile(r"\b(date|datum|timestamp|datetime)\b|日期")


def is_date(name: str, values: NDArray[np.float64]) -> bool:
    """Tell whether numbers are dates: 20240131, or day and second counts under such a name."""
    if _DATE.search(_words(name)) and values.min() > 10_000:
        return True
    if not (1900_01_01 <= values[0] <= 2100_12_31 and _is_whole(values) and len(values) >= 3):
        return False
    years, months, days = values // 10_000, values // 100 % 100, values % 100
    valid = (abs(years - 2000) <= 100) & (months >= 1) & (months <= 12) & (days >= 1) & (days <= 31)
    return bool(valid.all())


def is_id(name: str | None, values: NDArray[np.float64], typed: list[str], first: bool) -> bool:
    """Judge a column by its name (None without a header), numbers, spelling and place."""
    if not _is_whole(values[:100]):
        return False
    if name and _ALWAYS.search(_words(name)):
        return _is_whole(values)
    if _is_zero_padded(typed):
        return True
    if name is None:
        return first and (_counts_rows(values, 5) or _are_long_codes(values))
    if _IF_DISTINCT.search(_words(name)) and (first or _words(name)):
        return _hardly_repeat(values)
    return first and not _MEASURE.match(name) and _counts_rows(values, 10)


def _words(name: str) -> str:
    """Spell CustomerID and customer_id alike."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+°?", spaced)).casefold()


def _is_whole(values: NDArray[np.float64]) -> bool:
    return bool((values == np.rint(values)).all())


def _is_zero_padded(typed: list[str]) -> bool:
    """Tell codes such as 0001 or 02134 from amounts."""
    codes = [text for text in typed if text.isdecimal()]
    padded = sum(code.startswith("0") for code in codes)
    return padded >= 2 and len(set(map(len, codes))) == 1 and len(codes[0]) >= 3


def _hardly_repeat(values: NDArray[np.float64]) -> bool:
    some = values[:10_000]
    return _is_whole(values) and len(np.unique(some)) >= 0.9 * len(some)


def _counts_rows(values: NDArray[np.float64], fewest: int) -> bool:
    """Tell whether the numbers are 1, 2, 3, ... or 1001, 1002, ..., in any order, with few gaps."""
    low, high = values.min(), values.max()
    round_start = low in (0, 1) or (low >= 100 and not 1800 <= low <= 2100)
    gaps = high - low + 1 - len(values)
    if len(values) < fewest or not round_start or not 0 <= gaps <= len(values) // 10:
        return False
    in_order = bool((np.diff(values) > 0).all())
    shuffled = not in_order and len(values) >= 20 and len(np.unique(values)) == len(values)
    return (in_order or shuffled) and _is_whole(values)


def _are_long_codes(values: NDArray[np.float64]) -> bool:
    """Tell record numbers of six digits or more from amounts, which are often round."""
    some = values[:10_000]
    long = len(some) >= 10 and np.median(some) >= 100_000
    return bool(long and (some % 10 == 0).mean() < 0.5 and _hardly_repeat(values))
