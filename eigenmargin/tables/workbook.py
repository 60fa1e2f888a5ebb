"""A sheet of an xlsx, xls or ods workbook."""

import re
import zipfile
import zlib
from dataclasses import replace
from io import BytesIO
from itertools import islice

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from eigenmargin.tables.grid import Grid, check_bytes, check_shape, grid_of
from eigenmargin.tables.numerals import decimal_mark, is_numeral
from eigenmargin.tables.wording import fold, listing
from scenes.lesson.errors import LectureError, unknown

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,9})"[^>/]*>')


def read_workbook(data: bytes, sheet: str | None, decimal: str | None) -> Grid:
    try:
        if data.startswith(b"PK"):
            _check_unpacked(zipfile.ZipFile(BytesIO(data)))
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        if not book.sheet_names:
            raise CalamineError
        chosen = _first_table(book) if sheet is None else _load(book, _find(book, sheet))
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError):
        raise LectureError(
            "The file cannot be opened as a workbook: it is damaged, too large, locked with a "
            "password or of another kind. Save the table again as xlsx or CSV."
        ) from None
    grid = _grid(chosen, decimal)
    if sheet is None and (others := [name for name in book.sheet_names if name != chosen.name]):
        note = f'Reading the sheet "{chosen.name}", not {listing(others)}; --sheet changes that.'
        return replace(grid, notes=(note,))
    return grid


def _check_unpacked(archive: zipfile.ZipFile) -> None:
    """Calamine sets aside a sheet's whole rectangle, so one far cell could take all memory."""
    check_bytes(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook")
    for name in archive.namelist():
        if name.startswith("xl/worksheets/"):
            letters, row = set(), b"0"
            for cell in _FILLED_CELL.finditer(archive.read(name)):
                letters.add(cell[1])
                row = cell[2]
            check_shape(int(row), max(map(_column_number, letters), default=0))


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _find(book: CalamineWorkbook, sheet: str) -> str:
    by_position = {str(position): name for position, name in enumerate(book.sheet_names, 1)}
    if name := (by_position | {fold(name): name for name in book.sheet_names}).get(fold(sheet)):
        return name
    raise unknown("sheet", sheet, book.sheet_names)


def _load(book: CalamineWorkbook, name: str) -> CalamineSheet:
    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:  # ods
        return book.get_sheet_by_name(name, load_merged_cells=False)


def _first_table(book: CalamineWorkbook) -> CalamineSheet:
    """The first visible sheet with rows of numbers, since a cover or notes may come before it."""
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            sheet = _load(book, about.name)
            rows = (map(str, row) for row in sheet.to_python(nrows=200))
            if len(list(islice((1 for row in rows if sum(map(is_numeral, row)) > 1), 3))) == 3:
                return sheet
    return _load(book, book.sheet_names[0])


def _grid(sheet: CalamineSheet, decimal: str | None) -> Grid:
    check_shape(sheet.total_height + 1, sheet.total_width + 1)
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    # Only numbers typed as text have a decimal mark; true numbers are then written to match.
    texts = ([cell if isinstance(cell, str) else "" for cell in row] for row in rows)
    mark = decimal or decimal_mark(enumerate(texts, 1), "row")
    grid = grid_of(enumerate(([_spell(cell, mark) for cell in row] for row in rows), 1), "row")
    _repeat_merged_cells(grid, sheet)
    return replace(grid, decimal=mark)


def _spell(cell: object, mark: str) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0").replace(".", mark)
    return cell.value if isinstance(cell, CellError) else str(cell)


def _repeat_merged_cells(grid: Grid, sheet: CalamineSheet) -> None:
    """A label merged down several rows belongs to each of them."""
    try:
        ranges = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        return
    for (top, left), (bottom, _) in ranges:
        merged = grid.cells[top : bottom + 1, left : left + 1]
        merged[:] = np.copy(merged[:1])
