"""Where a plane cuts a box in three dimensions."""

from itertools import product

import numpy as np

from mathcore import Hyperplane, Matrix, Vector

_CORNERS = np.array(list(product((0, 1), repeat=3)))
_EDGES = np.array([(i, i | bit) for i in range(8) for bit in (1, 2, 4) if not i & bit])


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
