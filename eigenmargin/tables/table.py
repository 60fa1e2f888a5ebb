"""A grid, with all that is not a sample taken out and its columns named."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from eigenmargin.tables import asides
from eigenmargin.tables.column import Column, columns_of, fold, tidy
from eigenmargin.tables.grid import Grid, Indices, commonest
from eigenmargin.tables.header import find_header
from eigenmargin.tables.numerals import MARK_NAMES, OTHER_MARK, quantity
from eigenmargin.tables.wording import places, quoted
from scenes.lesson.errors import LectureError, unknown
from scenes.lesson.figures import counted


@dataclass(frozen=True, eq=False)
class Table:
    columns: list[Column]
    lines: Indices
    noun: str
    decimal: str
    notes: tuple[str, ...]

    def column(self, name: str) -> Column:
        """By its name, as written or in any case or without its unit; or else by position."""
        for is_named in (
            lambda known: known == name,
            lambda known: fold(known) == fold(name),
            lambda known: fold(known).startswith(f"{fold(name)} ("),
        ):
            found = [column for column in self.columns if is_named(column.name)]
            if len(found) == 1:
                return found[0]
        if not name.isdecimal():
            raise unknown("column", name, (column.name for column in self.columns))
        if not 1 <= float(name) <= len(self.columns):
            raise LectureError(
                f"There is no column {name}. Give a name, or a position from 1 to "
                f"{len(self.columns)}."
            )
        return self.columns[int(name) - 1]

    def check_numbers(self, column: Column) -> None:
        flawed = np.isnan(column.values) & ~column.missing
        if not flawed.any():
            return
        row = int(flawed.argmax())
        cell = column.cells[row]
        if number := quantity(cell, self.decimal):
            has, most = (quoted(unit) if unit else "no unit" for unit in (number.unit, column.unit))
            cause = f"has {has} where most cells have {most}. Give the whole column one unit."
        elif quantity(cell, OTHER_MARK[self.decimal]):
            cause = (
                f"is not a number when the decimal mark is a {MARK_NAMES[self.decimal]}. "
                "Use one mark throughout, or name it with --decimal."
            )
        elif column.numbers.any():
            cause = "is not a number. Correct it, or leave the cell empty to drop the row."
        else:
            cause = "is not a number. Choose a column of numbers."
        place = f"{self.noun} {self.lines[row]}, column {quoted(column.name)}"
        raise LectureError(f"On {place}, {quoted(cell)} {cause}")


def table_of(grid: Grid, header: bool | None) -> Table:
    grid = grid.take(grid.filled.sum(axis=1) > 0)
    if grid.names is not None:
        names, body = list(grid.names), _require_rows(grid)
        columns = columns_of(body)
    else:
        names, body = _split_header(_require_rows(grid), header)
        body, columns = _without_asides(body)
    if not any(column.numbers.any() for column in columns):
        raise LectureError("No row of numbers was found. Check that the file holds a whole table.")
    names = _with_row_names(names, body, columns)
    _check_even(body, len(names) or commonest(body.widths))
    return Table(_named(columns, names), body.lines, body.noun, body.decimal, body.notes)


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
    if (remarks := asides.remarks(grid, columns)).any():
        note = f"Skipped the text on {places(grid.noun, grid.lines[remarks].tolist())}."
        grid, columns = _noted(grid.take(~remarks), note), [c.take(~remarks) for c in columns]
    if count := asides.summaries(columns):
        note = f"Left out the summary on {places(grid.noun, grid.lines[-count:].tolist())}."
        samples = slice(-count)
        grid, columns = _noted(grid.take(samples), note), [c.take(samples) for c in columns]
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
            f"{commonest(grid.widths)}. Put quotation marks round a name or number that holds the "
            "separator, or give --no-header if the header is only a title."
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


def _named(columns: list[Column], names: list[str]) -> list[Column]:
    """Give each column a name of its own. Empty columns around the table have no position."""
    names = [*map(tidy, names), *[""] * len(columns)][: len(columns)]
    used = [i for i, column in enumerate(columns) if names[i] or not column.missing.all()] or [0]
    span = slice(used[0], used[-1] + 1)
    uses = Counter(names)
    return [
        replace(column, name=_distinct(name, position, uses[name]))
        for position, (column, name) in enumerate(zip(columns[span], names[span], strict=True), 1)
    ]


def _distinct(name: str, position: int, uses: int) -> str:
    if not name:
        return f"column {position}"
    return name if uses == 1 else f"{name} (column {position})"
