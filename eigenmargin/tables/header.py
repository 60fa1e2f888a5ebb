"""The top of a table: titles, then names, then units, then the first sample."""

import re
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from eigenmargin.tables.column import Column, columns_of, recurs
from eigenmargin.tables.grid import Floats, Grid, commonest

TOP = 300  # rows enough to get past any titles and to tell the numeric columns

_UNIT = re.compile(
    r"[(\[].*[)\]]|.*[%°/²³$€£].*|[kcmµμnd]?(?:[gmsLlVAWJN]|Hz|Pa|mol)[23]?|-"
    r"|in|ft|lbs?|oz|h|min|sec|days|years|kcal|ppm|count|units?|USD|EUR|GBP"
)


@dataclass(frozen=True)
class Header:
    start: int  # the row of the first sample
    row: int | None = None  # the row of the names
    names: tuple[str, ...] = ()
    doubtful: bool = False  # the names are numbers, so they might be a sample


def find_header(grid: Grid, wanted: bool | None) -> Header:
    top = _Top(grid.take(slice(TOP)))
    first = top.first_sample()
    if wanted is False:
        return Header(top.first_after_titles(first))
    if top.numbers_are_names(first):
        return top.header_at(first, doubtful=wanted is None)
    if above := [row for row in range(first) if top.is_heading(row)]:
        return top.header_at(top.row_of_names(above))
    start = top.first_after_titles(first)
    return top.header_at(start) if wanted else Header(start)


def are_years(values: Floats) -> bool:
    return bool(((values >= 1900) & (values <= 2100) & (values == values.round())).all())


class _Top:
    """The first rows, judged by what they hold in the columns that are numeric further down."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.columns = columns_of(grid)
        with_numbers = np.any([column.numbers for column in self.columns], axis=0)
        self.numeric: list[Column] = [c for c in self.columns if c.take(with_numbers).numeric]
        none = np.zeros(len(grid.cells), np.intp)
        self.numbers = sum((column.numbers for column in self.numeric), none)
        self.words = sum((column.words for column in self.numeric), none)
        self.filled = grid.filled.sum(axis=1)

    def first_sample(self) -> int:
        """The first row with most of the usual count of numbers."""
        usual = np.quantile(self.numbers[self.numbers > 0], 0.75) if self.numeric else 0
        return int(np.argmax(2 * self.numbers > usual))

    def first_after_titles(self, first: int) -> int:
        """A flawed sample is still a sample: it is as full as the others, or has only numbers."""
        full = self.filled == commonest(self.filled[first:])
        sample = full | (self.numbers > 0) & (self.words == 0) & (self.filled > 1)
        while first and self.follows(first) and (sample[first - 1] or self.has_class(first - 1)):
            first -= 1
        return first

    def follows(self, row: int) -> bool:
        return bool(self.grid.lines[row] == self.grid.lines[row - 1] + 1)

    def has_class(self, row: int) -> bool:
        return recurs([column for column in self.columns if column not in self.numeric], row)

    def is_heading(self, row: int) -> bool:
        """Words stand over the numbers, and there are too many for a title."""
        words, numbers = self.words[row], self.numbers[row]
        if self.filled[row] < 2 or 2 * (words + numbers) < len(self.numeric):
            return False
        key, *rest = filter(None, self.grid.row(row))
        if key.endswith(":") and not rest[-1].endswith(":"):  # as in "Exported:,5 May"
            return False
        return bool(words > numbers or (words and are_years(self.values(row))))

    def values(self, row: int) -> Floats:
        return np.array([c.values[row] for c in self.numeric if not np.isnan(c.values[row])])

    def numbers_are_names(self, row: int) -> bool:
        """As in `country,2019,2020`, in wavelengths, or in the 0,1,2 of an unnamed data frame."""
        values = self.values(row)
        if len(values) < 2 or self.has_class(row) or np.abs(values).max() > 1e9:
            return False
        cells, counting = self.grid.row(row), [str(n) for n in range(len(self.columns))]
        if cells == ["", *counting[:-1]]:  # with the frame's index
            return True
        steps = np.diff(values)
        if not ((steps > 0).all() or (steps < 0).all()):
            return False
        below = np.concatenate([c.take(slice(row + 1, None)).present for c in self.numeric])
        if are_years(values) and np.abs(steps).max() <= 10:
            return not are_years(below)
        if row and self.follows(row) and self.is_heading(row - 1):
            return False
        if cells == counting:
            return len(self.columns) > 2 or bool(np.mean(below != below.round()) > 0.9)
        if len(values) < 3 or not np.allclose(steps, steps[0]):
            return False
        # Even steps may be chance, unless the samples have fractions or the row has other names.
        named = self.words[row] or any(
            c.words[row] and max(c.spellings.values()) > 1 for c in self.columns
        )
        digits = all(c.cells[row].strip().isdigit() for c in self.numeric if c.numbers[row])
        return bool(named or (digits and np.mean(below != below.round()) > 0.5))

    def looks_like_units(self, row: int) -> bool:
        cells = [column.cells[row].strip() for column in self.numeric if column.words[row]]
        return 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in cells) >= len(cells)

    def row_of_names(self, headings: list[int]) -> int:
        """The last heading, unless that is the units, or a flawed sample, of the one above."""
        row, width = headings[-1], commonest(self.grid.widths)
        while row - 1 in headings and self.follows(row):
            names, cells = (set(self.grid.row(each)) - {""} for each in (row - 1, row))
            fuller = len(names) > len(cells) and self.grid.widths[row - 1] <= width
            units = len(names) == len(cells) and self.looks_like_units(row)
            if not (fuller or units or self.has_class(row)):
                break
            row -= 1
        return row

    def header_at(self, row: int, *, doubtful: bool = False) -> Header:
        names, start = self.grid.row(row), row + 1
        if row and self.follows(row) and self.filled[row - 1] > 1:
            names = _with_groups(names, self.grid.row(row - 1))
        if start < len(self.words) and self.completes_header(start):
            names, start = _with_units(names, self.grid.row(start)), start + 1
        return Header(start, row, _unquoted(names[: self.grid.widths[row]]), doubtful)

    def completes_header(self, row: int) -> bool:
        """Words straight under the names are units, unless they are a sample or a subheading."""
        if self.numbers[row] or not self.follows(row):
            return False
        if not self.words[row]:
            return set(self.grid.row(row)) <= {"", "-"}
        return self.looks_like_units(row) or (self.filled[row] > 1 and not self.has_class(row))


def _unquoted(names: list[str]) -> tuple[str, ...]:
    in_quotes = all(len(name) > 1 and name[0] == name[-1] == "'" for name in names)
    return tuple(name[1:-1] if in_quotes else name for name in names)


def _with_groups(names: list[str], above: list[str]) -> list[str]:
    """A row of groups completes the names that are empty or repeated without it."""
    groups = accumulate(above, lambda last, group: str(group or last))
    return [
        over if not name else f"{group} {name}".strip() if names.count(name) > 1 else name
        for name, over, group in zip(names, above, groups, strict=True)
    ]


def _with_units(names: list[str], units: list[str]) -> list[str]:
    bare = (unit[1:-1] if unit[:1] + unit[-1:] in ("()", "[]") else unit for unit in units)
    return [
        name if unit in ("", "-", name) else f"{name} ({unit})" if name else unit
        for name, unit in zip(names, bare, strict=True)
    ]
