"""Where one more sample does the most harm to a hard margin in the plane."""

import numpy as np

from mathcore.arrays import Labels, Matrix, Vector
from mathcore.projection import direction
from mathcore.svm import nearest_points

# The shares of the street's width that may be left: clearly less, yet still to be seen.
LEAST_LEFT, MOST_LEFT = 0.12, 0.3


def worst_place(X: Matrix, y: Labels, candidates: Matrix) -> tuple[Vector, int]:
    """The place and label that turn the boundary most, of those that leave a sliver of street.

    If no candidate leaves one, the place is most of the way across the street's narrowest part.
    """
    nearest = nearest_points(X, y)
    across = nearest.positive - nearest.negative
    turns = np.linspace(-np.pi / 2, np.pi / 2, 721)
    normals = direction(np.arctan2(across[1], across[0]) + turns).T
    upper, lower = (X[y > 0] @ normals).min(axis=0), (X[y < 0] @ normals).max(axis=0)
    shadows = candidates @ normals
    gaps = np.array([upper - np.maximum(lower, shadows), np.minimum(upper, shadows) - lower])
    left = gaps.max(axis=2) / nearest.distance
    allowed = (left >= LEAST_LEFT) & (left <= MOST_LEFT)
    if not allowed.any():
        return nearest.negative + (LEAST_LEFT + MOST_LEFT) / 2 * across, 1
    turned = np.where(allowed, np.abs(turns[gaps.argmax(axis=2)]), -1)
    side, place = divmod(int(turned.argmax()), len(candidates))
    return candidates[place], 2 * side - 1
