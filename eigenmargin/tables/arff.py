"""Weka's ARFF: a list of names, then CSV."""

import re

from eigenmargin.tables.delimited import records
from eigenmargin.tables.grid import grid_of
from eigenmargin.tables.layout import declared_table
from eigenmargin.tables.table import Table
from scenes.lesson.errors import LectureError

_ATTRIBUTE = re.compile(r"""\s*@attribute\s+(?:'(.*?)'|"(.*?)"|([^\s{]+))""", re.IGNORECASE)


def is_arff(lines: list[str]) -> bool:
    first = next((line for line in lines if not _is_blank(line)), "")
    return first.lstrip().lower().startswith(("@relation", "@attribute"))


def read_arff(lines: list[str]) -> Table:
    starts = (n for n, line in enumerate(lines, 1) if line.lstrip().lower().startswith("@data"))
    start = next(starts, None)
    if start is None:
        raise LectureError('The ARFF file has no "@data" line. Add one above its first row.')
    attributes = filter(None, map(_ATTRIBUTE.match, lines[:start]))
    names = ["".join(found.groups("")) for found in attributes]
    # Blanked, not removed, so that each line keeps its number.
    data = [""] * start + ["" if _is_blank(line) else line for line in lines[start:]]
    if any(line.lstrip().startswith("{") for line in data):
        raise LectureError("Sparse ARFF cannot be read. Save the file as plain ARFF or as CSV.")
    quote = (
        '"' if any(line.startswith('"') or ',"' in line or ', "' in line for line in data) else "'"
    )
    return declared_table(grid_of(records(data, ",", quote, "\\")), names)


def _is_blank(line: str) -> bool:
    return line.lstrip()[:1] in ("", "%")
