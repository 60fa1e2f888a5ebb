"""Tables that are already in memory: arrays and data frames."""

from typing import Any

import numpy as np

from eigenmargin.tables.grid import TEXT, Cells, Grid, check_shape
from scenes.lesson.errors import LectureError

LABEL = "label"
_NOTHING = ("None", "nan", "<NA>", "NaT")  # how Python, NumPy and pandas print a missing value


def read_arrays(source: Any) -> Grid:
    """A data frame, an array of points, or a pair of either with its labels."""
    points, labels = source if is_pair(source) else (source, None)
    columns = _columns(points)
    rows = len(columns[0][1])
    if labels is not None:
        labels = np.ravel(_array(labels))
        if len(labels) != rows:
            raise LectureError(
                f"There are {rows:,} points and {len(labels):,} labels. Give one label for each."
            )
        columns = [*(column for column in columns if column[0] != LABEL), (LABEL, labels)]
    check_shape(rows + 1, len(columns))
    cells = np.stack([_spell(values) for _, values in columns], axis=1)
    names = tuple(name for name, _ in columns)
    return Grid(cells, np.arange(1, rows + 1), np.full(rows, len(names)), "row", names=names)


def is_pair(source: object) -> bool:
    return isinstance(source, tuple) and len(source) == 2


def _columns(points: Any) -> list[tuple[str, Any]]:
    array = None if hasattr(points, "columns") else _array(points)
    if array is None and len(points.columns):
        names = list(points.columns)
        # Only pandas allows two columns of one name, and then only `iloc` tells them apart.
        by_position = hasattr(points, "iloc")
        return [
            (str(name), _array(points.iloc[:, i] if by_position else points[name]))
            for i, name in enumerate(names)
        ]
    if array is not None and array.dtype.names:
        return [(name, array[name]) for name in array.dtype.names]
    if array is None or array.ndim != 2 or not array.size:
        raise LectureError(
            "The data is not a table. Give a path, a data frame, an array with a row for each "
            "sample, or a pair (points, labels)."
        )
    return [(f"x{position}", values) for position, values in enumerate(array.T, 1)]


def _array(values: Any) -> Any:
    if np.ma.isMaskedArray(values):
        return np.where(np.ma.getmaskarray(values), np.array(None), values.data)
    return np.asarray(values, object if isinstance(values, list | tuple) else None)


def _spell(values: Any) -> Cells:
    """As text, like any other table. Python prints a float with all its digits."""
    return np.array(
        [
            "" if (text := str(value)) in _NOTHING and not isinstance(value, str) else text
            for value in (values.astype(str) if values.dtype.kind in "SMm" else values).tolist()
        ],
        TEXT,
    )
