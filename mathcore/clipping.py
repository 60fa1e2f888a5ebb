"""The part of a line, a half-plane or a plane that lies in a box. No slopes: verticals are fine."""

from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from mathcore.arrays import Matrix, Vector, as_box
from mathcore.hyperplane import Hyperplane

_CORNERS = np.array(list(product((0, 1), repeat=3)))
_EDGES = np.array([(i, i | bit) for i in range(8) for bit in (1, 2, 4) if not i & bit])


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


def plane_section(plane: Hyperplane, low: Vector, high: Vector) -> Matrix:
    """The corners, in order, of the polygon that the plane cuts from the box; none if it misses."""
    ends = (low + _CORNERS * (high - low))[_EDGES]
    start, end = plane(ends[:, 0]), plane(ends[:, 1])
    crossed = (start < 0) != (end < 0)
    share = start[crossed] / (start - end)[crossed]
    corners: Matrix = ends[crossed, 0] + share[:, None] * (ends[crossed, 1] - ends[crossed, 0])
    if not len(corners):
        return corners
    # Seen along the axis nearest to its normal, the polygon is still convex and has area.
    flat = np.delete(corners - corners.mean(axis=0), np.abs(plane.w).argmax(), axis=1)
    return corners[np.argsort(np.arctan2(flat[:, 1], flat[:, 0]))]
