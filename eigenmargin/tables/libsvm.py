"""LIBSVM's format: a label, then index:value for each feature that is not zero."""

import re
from collections.abc import Iterator
from itertools import islice

import numpy as np

from eigenmargin.tables.grid import TEXT, Grid, check_shape
from scenes.lesson.errors import LectureError

_PAIR = re.compile(r"(\d{1,18}):([^:,;]+)")
_INDEX = re.compile(r"\s(\d{1,18}):")


def is_libsvm(lines: list[str]) -> bool:
    rows = [words[1:] for _, words in islice(_rows(lines), 3)]
    return any(rows) and all(_PAIR.fullmatch(word) for words in rows for word in words)


def read_libsvm(lines: list[str]) -> Grid:
    """The label goes last, so that a feature's position is its index."""
    used = {index for line in lines for index in _INDEX.findall(line.partition("#")[0])}
    first, last = min(1, *map(int, used)), max(map(int, used))
    width = last - first + 2
    check_shape(len(lines) - 1, width)
    numbers = np.array([number for number, _ in _rows(lines)], np.intp)
    cells = np.full((len(numbers), width), "0", TEXT)
    for row, (number, (label, *pairs)) in zip(cells, _rows(lines), strict=True):
        row[-1] = label
        for pair in pairs:
            if not (found := _PAIR.fullmatch(pair)):
                raise LectureError(
                    f'On line {number}, "{pair[:40]}" is not index:value, as the rest of this '
                    "LIBSVM file is. Correct or remove it."
                )
            row[int(found[1]) - first] = found[2]
    names = (*(f"feature {index}" for index in range(first, last + 1)), "label")
    return Grid(cells, numbers, np.full(len(numbers), width), names=names)


def _rows(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(lines, 1):
        if words := [w for w in line.partition("#")[0].split() if not w.startswith("qid:")]:
            yield number, words
