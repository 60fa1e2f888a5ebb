"""Two standardised columns, and what they would be with another correlation."""

import numpy as np
from numpy.typing import ArrayLike

from mathcore.arrays import Matrix, as_points
from mathcore.errors import InputError


def correlation_matrix(r: float) -> Matrix:
    """The covariance matrix of two standardised columns whose correlation is r."""
    return np.array([[1.0, r], [r, 1.0]])


def recorrelate(z: ArrayLike, r: float, wanted: float) -> Matrix:
    """Move samples whose correlation is r up or down until it is `wanted`. Variances stay 1."""
    if not (abs(r) < 1 and abs(wanted) <= 1):
        raise InputError(f"need |r| < 1 and |wanted| ≤ 1, got {r} and {wanted}")
    first, second = as_points(z, "z", 2).T
    unrelated = (second - r * first) / np.sqrt(1 - r * r)
    return np.column_stack([first, wanted * first + np.sqrt(1 - wanted * wanted) * unrelated])
