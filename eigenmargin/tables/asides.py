"""Rows that are not samples: comments, rules, footnotes and totals."""

import re

import numpy as np

from eigenmargin.tables.column import Column, read_column, recurs
from eigenmargin.tables.grid import Grid, Mask, commonest
from eigenmargin.tables.header import TOP
from eigenmargin.tables.numerals import is_numeral

_ERROR_CELL = re.compile(r"#(?:N/A|[A-Z/0]+[!?]|#{3,})")
_RULE = re.compile(r"[-=_:+| ]*[-=_]{3}[-=_:+| ]*")
_PROSE = re.compile(r"^[*†(`]|:(?:\s|$)|\S \S+ \S+ \S")
_SUMMARY = re.compile(
    r"(?:grand |overall )?(?:totals?|totale|sum|summe|somme|suma|gesamt|合計|mean|average|avg"
    r"|mittelwert|moyenne|median|sd|st(?:d|andard)?\.? ?dev(?:iation)?|std|count"
    r"|minimum|maximum|(?P<name>min|max))[.:]?",
    re.IGNORECASE,
)


def comments(grid: Grid) -> Mask:
    """Rows that start with #, % or //, except where that starts a cell, as in #1 or #N/A."""
    first = np.strings.lstrip(grid.cells[:, 0])
    marked: Mask = np.any([np.strings.startswith(first, mark) for mark in ("#", "%", "//")], axis=0)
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


def summaries(columns: list[Column]) -> int:
    """How many of the last rows are totals, means and the like."""
    last = len(columns[0].cells) - 1
    named: list[re.Match[str]] = []
    while len(named) < last and (name := _summary_name(columns, last - len(named))):
        named.append(name)
    if len(named) == 1 and named[0]["name"]:  # on his own, Max is a person
        named = []
    return len(named) or int(_holds_sums(columns, last))


def _summary_name(columns: list[Column], row: int) -> re.Match[str] | None:
    for cell, column in ((c.cells[row], c) for c in columns if c.words[row]):
        if (name := _SUMMARY.fullmatch(cell.strip())) and (column.cells == cell).sum() == 1:
            return name
    return None


def _holds_sums(columns: list[Column], row: int) -> bool:
    if row < 3 or recurs(columns, row):  # in 1, 2, 3 the last is a sum by chance
        return False
    values = [c.values for c in columns if c.numeric and abs(c.values[row]) > 0]
    with np.errstate(all="ignore"):
        # Within the rounding of what is shown, and of more than one other cell.
        sums = sum(
            np.isclose(np.nansum(each[:row]), each[row], rtol=2e-3, atol=0)
            and np.count_nonzero(np.nan_to_num(each[:row])) > 2
            for each in values
        )
    return bool(sums >= 2 and 2 * sums > len(values))
