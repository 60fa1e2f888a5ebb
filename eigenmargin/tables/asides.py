"""Rows that are not samples: comments, rules, subheadings and footnotes."""

import re

import numpy as np

from eigenmargin.tables.column import Column, read_column, recurs
from eigenmargin.tables.grid import Grid, Mask, commonest
from eigenmargin.tables.header import TOP
from eigenmargin.tables.numerals import is_numeral

_ERROR_CELL = re.compile(r"#(?:N/A|[A-Z/0]+[!?]|#{3,})")
_RULE = re.compile(r"[-=_:+| ]*[-=_]{3}[-=_:+| ]*")
_COMMENT = ("#", "%", "//", '{"ImportId"')  # Qualtrics puts the last under its names
_PROSE = re.compile(r"^[*†(`]|:(?:\s|$)|\S \S+ \S+ \S")


def comments(grid: Grid) -> Mask:
    """Rows that start with #, % or //, except where that starts a cell, as in #1 or #N/A."""
    first = np.strings.lstrip(grid.cells[:, 0])
    marked: Mask = np.any([np.strings.startswith(first, mark) for mark in _COMMENT], axis=0)
    if marked.any():
        of_words = not read_column(first[~marked][:TOP], grid.decimal).numbers.any()
        width = commonest(grid.widths)
        for row in np.flatnonzero(marked & (grid.widths == width)).tolist():
            cell, *rest = grid.row(row)
            is_cell = _ERROR_CELL.fullmatch(cell) or (of_words and cell.lstrip("#%/")[:1].strip())
            marked[row] = not (is_cell and any(map(is_numeral, rest)))
    return marked


def rules(grid: Grid) -> Mask:
    """Lines drawn with dashes, as under the names of a Markdown table."""
    starts = np.strings.lstrip(grid.cells[:, :2], " :+|")
    drawn: Mask = np.any([np.strings.startswith(starts, c * 3) for c in "-=_"], axis=(0, 2))
    for row in np.flatnonzero(drawn).tolist():
        drawn[row] = bool(_RULE.fullmatch("".join(grid.row(row))))
    return drawn


def repeats(grid: Grid, names: list[str]) -> Mask:
    """The header again, where files were joined or pages printed."""
    same = np.ones(len(grid.cells), bool)
    for cells, name in zip(grid.cells.T, names, strict=True):
        same[same] = np.strings.strip(cells[same]) == name
    return same


def remarks(grid: Grid, columns: list[Column]) -> Mask:
    """Subheadings and footnotes. A sample with missing or mistyped values is not one."""
    found = np.zeros(len(grid.cells), bool)
    numeric = [column for column in columns if column.numeric]
    if not numeric:
        return found
    numbers = np.sum([column.numbers for column in numeric], axis=0)
    misplaced = np.any([column.words for column in numeric], axis=0)
    filled = grid.filled.sum(axis=1)
    end = np.flatnonzero(2 * numbers > commonest(numbers[numbers > 0]))[-1]
    odd = filled != commonest(filled[: end + 1])
    alone = (grid.widths == 1) & (numbers == 0)
    below = np.arange(len(found)) > end
    set_apart = below & (grid.lines - grid.lines[end] > np.arange(len(found)) - end)
    for row in np.flatnonzero((numbers == 0) | (below & misplaced)).tolist():
        opening = next(filter(None, grid.row(row)))
        prose = set_apart[row] or _PROSE.search(opening)
        if (
            prose
            or alone[row]
            or (misplaced[row] and odd[row] and (below[row] or filled[row] == 1))
        ):
            says_missing = any(c.missing[row] and c.cells[row].strip() for c in numeric)
            found[row] = not says_missing and not recurs(columns, row)
    return found
