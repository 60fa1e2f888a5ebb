"""The hard margin's Lagrangian, and its dual at prices that need not be the best."""

from dataclasses import dataclass

import numpy as np

from mathcore.arrays import Labels, Matrix, Vector
from mathcore.hyperplane import Hyperplane


@dataclass(frozen=True, eq=False)
class Pricing:
    """What the dual makes of weights that are non-negative and sum to 1 in each class.

    `negative` and `positive` are the classes' means under the weights. `alpha` is the multiple
    of the weights whose dual objective is greatest, and `value` is that objective. `plane` has
    w = Σ α y x; the Lagrangian leaves b free, so it is set to bisect the two means.
    """

    negative: Vector
    positive: Vector
    distance: float
    alpha: Vector
    value: float
    plane: Hyperplane


def pricing(X: Matrix, y: Labels, weights: Vector) -> Pricing:
    """The classes must be separable, so that the two means differ."""
    negative, positive = weights * (y < 0) @ X, weights * (y > 0) @ X
    distance = float(np.linalg.norm(positive - negative))
    value = 2 / distance**2
    w = value * (positive - negative)
    plane = Hyperplane(w, -float(w @ (negative + positive)) / 2)
    return Pricing(negative, positive, distance, value * weights, value, plane)


def lagrangian(plane: Hyperplane, X: Matrix, y: Labels, alpha: Vector) -> float:
    """½‖w‖² + Σ α (1 - y f)."""
    return plane.norm**2 / 2 + float(alpha @ (1 - y * plane(X)))
