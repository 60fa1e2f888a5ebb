"""The part of a line, or of a half-plane, that lies in a box. No slopes, so verticals are fine."""

import numpy as np
from numpy.typing import ArrayLike

from mathcore.arrays import Matrix, Vector, as_vector
from mathcore.errors import InputError
from mathcore.hyperplane import Hyperplane


def as_box(low: ArrayLike, high: ArrayLike) -> tuple[Vector, Vector]:
    """The lower left and upper right corners of a box with some area."""
    low, high = as_vector(low, "low", 2), as_vector(high, "high", 2)
    if not (low < high).all():
        raise InputError(f"low must be below high, got {low.tolist()} and {high.tolist()}")
    return low, high


def clip_line(line: Hyperplane, low: ArrayLike, high: ArrayLike) -> Matrix | None:
    """The two ends of the line inside the box, in the direction of `line.along`.

    None if the line misses the box, only touches a corner, or has w = 0.
    """
    points, values = _walk_round(line, low, high)
    on_line = points[values == 0]
    if len(on_line) < 2 or not line.norm:
        return None
    position = on_line @ line.along
    if position.min() == position.max():
        return None
    return np.array([on_line[position.argmin()], on_line[position.argmax()]])


def clip_half_plane(line: Hyperplane, low: ArrayLike, high: ArrayLike) -> Matrix:
    """The corners, anticlockwise, of the part of the box where f ≥ 0; none if it has no area."""
    points, values = _walk_round(line, low, high)
    polygon = points[values >= 0]
    return polygon if len(polygon) >= 3 else polygon[:0]


def _walk_round(line: Hyperplane, low: ArrayLike, high: ArrayLike) -> tuple[Matrix, Vector]:
    """The box's corners and the line's crossings, in order, with f at each."""
    (left, bottom), (right, top) = as_box(low, high)
    corners = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
    f = line(corners)
    points, values = [], []
    for here, there in ((0, 1), (1, 2), (2, 3), (3, 0)):
        points.append(corners[here])
        values.append(f[here])
        if min(f[here], f[there]) < 0 < max(f[here], f[there]):
            share = f[here] / (f[here] - f[there])
            points.append(corners[here] + share * (corners[there] - corners[here]))
            values.append(0.0)
    return np.array(points), np.array(values)
