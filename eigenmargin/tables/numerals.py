"""Numbers as people write them: decimal marks, thousands, signs and units."""

import math
import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

import numpy as np

from eigenmargin.tables.grid import Grid
from scenes.lesson.errors import LectureError

OTHER_MARK = {".": ",", ",": "."}
MARK_NAMES = {".": "point", ",": "comma"}

# Not NFKC, which would turn 10² into 102.
_PLAIN = str.maketrans("−–－＋．，’\u00a0\u202f\u2009", "---+.,'   ")
_SIGNS = "$¢£¥\u20a0-\u20bf"
_CURRENCY = rf"[A-Z]{{0,2}}[{_SIGNS}]|USD|EUR|GBP|CHF|JPY|kr\.?|Rs\.?"
_UNIT = rf"(?:[^\W\d_²³¹]|[%‰°℃℉/'\"{_SIGNS}])[^\d\s,;|]{{0,11}}[23]?"


def _pattern(mark: str) -> re.Pattern[str]:
    gap = f"[{OTHER_MARK[mark]} ']"
    whole = rf"[1-9]\d{{0,2}}(?:{gap}\d{{2,3}})*{gap}\d{{3}}|\d+"  # India groups in twos
    return re.compile(
        rf"(?P<debit>\()?(?P<sign>[-+]?)(?:(?P<currency>{_CURRENCY}) ?(?P<late_sign>-?))?"
        rf"(?=[{mark}]?\d)(?P<whole>{whole})?(?:[{mark}](?P<part>\d+))?(?P<power>[eE][-+]?\d+)?"
        rf" ?(?P<unit>{_UNIT})?(?(debit)\))"
    )


_PATTERNS = {mark: _pattern(mark) for mark in OTHER_MARK}
_GAPS = str.maketrans("", "", "., '")


class Quantity(NamedTuple):
    value: float
    unit: str


def quantity(cell: str, mark: str) -> Quantity | None:
    """The finite number in a cell and its unit or currency, if that is all that it holds."""
    cell = cell.strip()
    found = _PATTERNS[mark].fullmatch(cell if cell.isascii() else cell.translate(_PLAIN))
    if not found:
        return None
    debit, sign, currency, late_sign, whole, part, power, unit = found.groups("")
    value = float(f"{whole.translate(_GAPS)}.{part}{power}")
    if debit or "-" in (sign, late_sign):
        value = -value
    return Quantity(value, currency + unit) if math.isfinite(value) else None


def is_numeral(cell: str) -> bool:
    """Whether a cell is a number with either decimal mark."""
    return bool(quantity(cell, ".") or quantity(cell, ","))


def decimal_mark(grid: Grid, default: str | None = None) -> str:
    """The mark that most unambiguous cells use: 12,5 settles it, and 1,250 does not."""
    marked = (np.strings.find(grid.cells, ".") >= 0) | (np.strings.find(grid.cells, ",") >= 0)
    doubtful: list[int] = []

    def vote(index: int) -> str | None:
        point, comma = (quantity(grid.cells.flat[index], mark) for mark in ".,")
        if point and comma and point != comma and not doubtful:
            doubtful.append(index)
        return None if bool(point) == bool(comma) else "." if point else ","

    votes = Counter(islice(filter(None, map(vote, map(int, np.flatnonzero(marked)))), 2_000))
    if votes:
        return max(".,", key=votes.__getitem__)
    if default or not doubtful:
        return default or "."
    row, column = divmod(doubtful[0], grid.cells.shape[1])
    raise LectureError(
        f'On {grid.place(row)}, column {column + 1}, "{grid.row(row)[column]}" may hold a decimal '
        'mark or a thousands separator. Give the decimal mark with --decimal "." or --decimal ",".'
    )
