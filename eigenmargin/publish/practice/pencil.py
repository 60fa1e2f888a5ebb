"""A few samples and a plane, in numbers short enough to work with by hand."""

from math import ceil, floor, log10

import numpy as np
from numpy.typing import ArrayLike

from mathcore import Hyperplane, Matrix, Vector


def spread_over(values: Vector, count: int) -> list[int]:
    """The positions of so many values, from the least to the greatest."""
    ranks = np.unique(np.linspace(0, len(values) - 1, count).round().astype(int))
    return [int(index) for index in np.argsort(values, kind="stable")[ranks]]


def places_for(points: Matrix) -> int:
    """Enough decimal places to tell these samples apart, and few enough for a pencil."""
    spread = np.ptp(np.quantile(points, [0.1, 0.9], axis=0), axis=0).max() or np.ptp(points) or 1
    return 2 - ceil(log10(spread))


def rounded(points: Matrix, rows: int | list[int]) -> Matrix:
    return points[rows].round(places_for(points))


def tidy(value: ArrayLike, digits: int = 2) -> Matrix:
    """To so many digits of its largest entry."""
    largest = np.abs(value).max() or 1
    return np.round(np.asarray(value, float), digits - 1 - floor(log10(largest)))


def tidy_plane(plane: Hyperplane, points: Matrix) -> Hyperplane:
    """Short coefficients that give much the same f among these points, however far out they are."""
    w, middle = tidy(plane.w), np.median(points, axis=0)
    reach = np.abs(plane(points)).max() or 1
    return Hyperplane(w, round(float(plane(middle) - w @ middle), 2 - floor(log10(reach))))


def value_of(plane: Hyperplane, points: ArrayLike) -> Matrix:
    """f as a pencil gives it, without the last bits that binary fractions leave."""
    size = np.abs(points).max() * np.abs(plane.w).max() + abs(plane.b) or 1
    return np.round(plane(points), 12 - ceil(log10(size)))


def without_dust(vector: Vector) -> Vector:
    """With zero for each entry that only rounding errors keep from it."""
    return np.where(np.abs(vector) > 1e-9 * np.abs(vector).max(), vector, 0)
