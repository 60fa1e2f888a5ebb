"""A column of cells, each of which is a number, a missing value or a word."""

import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from eigenmargin.tables.grid import Cells, Floats, Grid, Mask
from eigenmargin.tables.numerals import OTHER_MARK, quantity

_MISSING = re.compile(
    r"|[-–—?.]+|#?n/?a|n\.[ad]\.?|n/?d|-?nan|<na>|null|none|nil|missing|unknown|\\n", re.IGNORECASE
)
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: Cells
    values: Floats  # NaN where a cell is not a number in the column's unit
    missing: Mask
    words: Mask  # neither missing nor a number, even with the other decimal mark
    unit: str

    @cached_property
    def numbers(self) -> Mask:
        return ~self.missing & ~self.words

    @cached_property
    def numeric(self) -> bool:
        return bool(self.numbers.sum() > self.words.sum())

    @cached_property
    def present(self) -> Floats:
        return self.values[~np.isnan(self.values)]

    @cached_property
    def whole(self) -> bool:
        return self.numeric and bool((self.present == self.present.round()).all())

    @cached_property
    def spellings(self) -> Counter[str]:
        return Counter(self.cells.tolist())

    def take(self, rows: Mask | slice) -> "Column":
        if not isinstance(rows, slice) and rows.all():
            return self
        return replace(
            self,
            cells=self.cells[rows],
            values=self.values[rows],
            missing=self.missing[rows],
            words=self.words[rows],
        )


def columns_of(grid: Grid) -> list[Column]:
    return [read_column(cells, grid.decimal) for cells in grid.cells.T]


def read_column(cells: Cells, mark: str) -> Column:
    """Read numbers in the unit that most of them have; one in another unit counts as a word."""
    values = _plain_numbers(cells, mark)
    missing, words = np.zeros((2, len(cells)), bool)
    plain = np.isfinite(values)
    others = cells[~plain].tolist()
    found = {cell: quantity(cell, mark) for cell in set(others)}
    units = Counter({"": int(plain.sum())})
    units.update(number.unit for cell in others if (number := found[cell]))
    unit = units.most_common(1)[0][0]

    def read(cell: str) -> tuple[float, bool, bool]:
        if number := found[cell]:
            return (number.value, False, False) if number.unit == unit else (math.nan, False, True)
        absent = bool(_MISSING.fullmatch(cell.strip()))
        return math.nan, absent, not absent and not quantity(cell, OTHER_MARK[mark])

    if others:
        readings = {cell: read(cell) for cell in found}
        values[~plain], missing[~plain], words[~plain] = np.array([readings[c] for c in others]).T
    if unit:  # a bare zero is the same in any unit, but no other bare number is
        words |= plain & (values != 0)
        values[words] = np.nan
    return Column("", cells, values, missing, words, unit)


def _plain_numbers(cells: Cells, mark: str) -> Floats:
    """The quick way, for the cells that Python can read itself; NaN for the rest."""

    other = OTHER_MARK[mark]

    def read(cell: str) -> float:
        if "_" in cell or other in cell:  # to Python, 1_2 is twelve
            return math.nan
        try:
            return float(cell.replace(",", "."))
        except ValueError:
            return math.nan

    return np.fromiter(map(read, cells.tolist()), np.float64, len(cells))


def recurs(columns: list[Column], row: int) -> bool:
    """Whether a row holds a word that other rows share, as samples share a class."""
    return any(
        not column.numeric and column.words[row] and column.spellings[column.cells[row]] > 1
        for column in columns
    )


def tidy(text: str) -> str:
    """A name as it should be shown: on one line, with nothing invisible in it."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def fold(text: str) -> str:
    """What two spellings of one name have in common."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold()
