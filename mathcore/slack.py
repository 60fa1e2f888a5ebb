"""How far samples fall short of the edges of any street."""

import numpy as np

from mathcore.arrays import Labels, Matrix, Vector
from mathcore.hyperplane import Hyperplane


def hinge(margins: Vector | float) -> Vector:
    """ξ = max(0, 1 - y f), given y f."""
    return np.asarray(np.maximum(0.0, 1 - margins))


def edge_feet(plane: Hyperplane, X: Matrix, y: Labels, longest: float = np.inf) -> Matrix:
    """Where each sample meets its own edge, y f = 1, by going straight across the street.

    The way is |1 - y f| / ‖w‖ long, and is cut short at `longest`.
    """
    ways = np.clip((y - plane(X)) / plane.norm, -longest, longest)
    return X + np.outer(ways, plane.normal)
