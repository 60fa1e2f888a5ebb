"""The table in a grid: its names, and its samples without all that stands round them."""

from dataclasses import replace

import numpy as np

from eigenmargin.tables import asides
from eigenmargin.tables.column import Column, columns_of
from eigenmargin.tables.grid import Grid, Mask, commonest
from eigenmargin.tables.header import find_header
from eigenmargin.tables.numerals import quantity
from eigenmargin.tables.summaries import summaries
from eigenmargin.tables.table import Table, named_table
from eigenmargin.tables.wording import places, quoted
from scenes.lesson.errors import LectureError
from scenes.lesson.figures import counted


def find_table(grid: Grid, header: bool | None) -> Table:
    names, body = _split_header(_without_empty_rows(grid), header)
    body, columns = _without_asides(body)
    if not any(column.numbers.any() for column in columns):
        middle = len(body.cells) // 2
        raise LectureError(
            f"No row of numbers was found: {body.place(middle)} starts with "
            f"{quoted(next(filter(None, body.row(middle)), ''))}. Save the table with each number "
            "alone in its cell."
        )
    return _table(body, columns, _with_row_names(names, body, columns))


def declared_table(grid: Grid, names: list[str]) -> Table:
    """For a format that names its columns, and holds nothing but samples."""
    body = _without_empty_rows(grid)
    return _table(body, columns_of(body), names)


def _table(body: Grid, columns: list[Column], names: list[str]) -> Table:
    _check_even(body, len(names) or commonest(body.widths))
    return named_table(columns, names, body.lines, body.noun, body.decimal, body.notes)


def _without_empty_rows(grid: Grid) -> Grid:
    return _require_rows(grid.take(grid.filled.sum(axis=1) > 0))


def _require_rows(grid: Grid) -> Grid:
    if len(grid.cells) < 2:
        raise LectureError(
            "The table has fewer than two rows of data. Check that it was saved in full."
        )
    return grid


def _noted(grid: Grid, note: str) -> Grid:
    return replace(grid, notes=(*grid.notes, note))


def _split_header(whole: Grid, wanted: bool | None) -> tuple[list[str], Grid]:
    """The names, if there are any, and the rows beneath them."""
    comments = asides.comments(whole)
    aside = comments | asides.rules(whole)
    grid = _require_rows(whole.take(~aside))
    header = find_header(grid, wanted)
    body = _require_rows(grid.take(slice(header.start, None)))
    if header.row is None:
        above = whole.take(comments & (whole.lines < body.lines[0]))
        if wanted is None and (names := _commented_names(above, commonest(body.widths))):
            return names, body
        note = f"There is no header, so {body.place(0)} is a sample; --header changes that."
        return [], _noted(body, note) if wanted is None else body
    if header.doubtful:
        note = f"The numbers on {grid.place(header.row)} are names; --no-header changes that."
        body = _noted(body, note)
    body = _require_rows(body.take(~asides.repeats(body, grid.row(header.row))))
    return list(header.names), body


def _commented_names(comments: Grid, width: int) -> list[str]:
    """NumPy and gnuplot put the names in the last comment; and a name may start with # or %."""
    if not len(comments.cells):
        return []
    first, *rest = comments.row(-1)[: comments.widths[-1]]
    if len(rest) == width and not first.strip("#%/"):
        return rest
    if first.startswith("#") and not first.startswith("# of "):
        first = first.lstrip("# ") or first
    is_sample = any(quantity(cell, comments.decimal) for cell in rest)
    return [first, *rest] if len(rest) == width - 1 and not is_sample else []


def _without_asides(grid: Grid) -> tuple[Grid, list[Column]]:
    columns = columns_of(grid)
    grid, columns = _without(asides.remarks(grid, columns), grid, columns, "Skipped the text")
    return _without(summaries(columns), grid, columns, "Left out the summary")


def _without(rows: Mask, grid: Grid, columns: list[Column], done: str) -> tuple[Grid, list[Column]]:
    if rows.any():
        note = f"{done} on {places(grid.noun, grid.lines[rows].tolist())}."
        return _noted(grid.take(~rows), note), [column.take(~rows) for column in columns]
    return grid, columns


def _with_row_names(names: list[str], grid: Grid, columns: list[Column]) -> list[str]:
    """R and pandas write each row's name first, and nothing above it."""
    if not names or (grid.widths != len(names) + 1).any() or columns[len(names)].missing.all():
        return names
    first = columns[0]
    if first.numeric:
        are_names = first.values[0] in (0, 1) and (np.diff(first.values) == 1).all()
    else:
        are_names = len(first.spellings) == len(grid.cells)
    return ["", *names] if are_names else names


def _check_even(grid: Grid, width: int) -> None:
    """A cell too many or too few moves its neighbours into the wrong columns.

    A row may stop short only of columns that are mostly empty, such as one for notes.
    """
    filled = grid.filled
    needed = np.flatnonzero(2 * filled.sum(axis=0) > len(filled)).max(initial=0) + 1
    long, short = filled[:, width:].any(axis=1), grid.widths < needed
    if long.all() or grid.widths.max() < width:
        raise LectureError(
            f"The header has {counted(width, 'cell')}, but {grid.place(0)} and the rest have "
            f"{commonest(grid.widths)}. Name every column, put quotation marks round a cell that "
            "holds the separator, or give --no-header if the header is only a title."
        )
    for rows, advice in (
        (long, "Name every column, and put quotation marks round a cell that holds the separator."),
        (short, "Give every column a cell, with NA for a missing value."),
    ):
        if rows.any():
            row = int(rows.argmax())
            raise LectureError(
                f"{grid.place(row).capitalize()} has {counted(grid.widths[row], 'cell')}, but the "
                f"table has {counted(width, 'column')}. {advice}"
            )
