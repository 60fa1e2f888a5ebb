"""A file, to the reader of its format. The contents decide, since extensions often mislead."""

import re
from pathlib import Path

from charset_normalizer import from_bytes

from eigenmargin.tables.arff import is_arff, read_arff
from eigenmargin.tables.delimited import read_delimited
from eigenmargin.tables.grid import MAX_BYTES, check_bytes, check_shape
from eigenmargin.tables.layout import find_table
from eigenmargin.tables.libsvm import is_libsvm, read_libsvm
from eigenmargin.tables.table import Table
from eigenmargin.tables.workbook import read_workbook
from scenes.lesson.errors import LectureError

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NOT_A_TABLE = re.compile(
    r'\s*(?:(?P<JSON>\[\s*[\[{]|\{\s*")|(?P<XML><\?xml)|(?P<HTML><(?:!doctype|html|table|div)))',
    re.IGNORECASE,
)


def read_file(path: Path, sheet: str | None, decimal: str | None, header: bool | None) -> Table:
    data = _bytes(path)
    if data.startswith(_WORKBOOK):
        return find_table(read_workbook(data, sheet, decimal), header)
    if sheet is not None:
        raise LectureError(f'"{path}" is not a workbook, so it has no sheets. Leave out --sheet.')
    lines = _lines(data, path)
    del data  # text is held once at a time: as bytes, as lines, then as cells
    if is_arff(lines):
        return read_arff(lines)
    if is_libsvm(lines):
        return read_libsvm(lines)
    if found := _NOT_A_TABLE.match("".join(lines[:5])):
        raise LectureError(f'"{path}" holds {found.lastgroup}. Save the table as CSV or xlsx.')
    grid = read_delimited(lines, decimal)
    del lines
    return find_table(grid, header)


def _bytes(path: Path) -> bytes:
    try:
        check_bytes(path.stat().st_size, f'"{path}"')
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)  # a pipe does not tell its size
    except OSError as error:
        raise LectureError(f'Cannot read "{path}": {error.strerror}. Check the path.') from None
    check_bytes(len(data), f'"{path}"')
    return data


def _lines(data: bytes, path: Path) -> list[str]:
    # Shown one byte, the library cannot judge by looks, and take the UTF-8 of CO₂ for Windows-1252.
    decoded = from_bytes(data, steps=1, chunk_size=1, threshold=1.0, cp_isolation=_ENCODINGS).best()
    if decoded is None:
        raise LectureError(
            f'"{path}" is neither a workbook nor text in a known encoding. Unpack it if it is '
            "compressed, or save the table as xlsx or as CSV in UTF-8."
        )
    text = str(decoded).replace("\r\n", "\n").replace("\r", "\n").rstrip("\n")
    check_shape(text.count("\n") + 1, 0)
    return text.split("\n")
