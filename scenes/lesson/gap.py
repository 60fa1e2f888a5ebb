"""The gap between two classes' shadows, on a direction that turns."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.optimize import brentq

from mathcore import (
    Hyperplane,
    Labels,
    Matrix,
    Vector,
    angle_of,
    convex_hull,
    direction,
    gap_along,
    nearest_points,
    project,
)
from scenes.lesson.lesson import Labelled

NO_STREET = Hyperplane([0, 0], 0)


@dataclass(frozen=True, eq=False)
class Gap:
    """Only the corners of the classes' hulls can bound it, so a frame need look at no others."""

    corners: Matrix
    labels: Labels
    middle: Vector  # of the widest street, where the classes come closest
    best_angle: float

    @classmethod
    def of(cls, data: Labelled) -> Self:
        classes = (np.flatnonzero(data.labels == label) for label in (-1, 1))
        rows = np.concatenate([each[convex_hull(data.points[each])] for each in classes])
        corners, labels = data.points[rows], data.labels[rows]
        nearest = nearest_points(corners, labels)
        return cls(corners, labels, nearest.middle, angle_of(nearest.positive - nearest.negative))

    def width(self, angle: float) -> float:
        """Negative where the shadows mingle."""
        return float(gap_along(self.corners - self.middle, self.labels, direction(angle)))

    def narrowed(self, share: float, way: int) -> float:
        """The angle, turning one way or the other, that leaves that share of the widest gap."""
        best, wanted = self.best_angle, share * self.width(self.best_angle)
        return float(brentq(lambda angle: self.width(angle) - wanted, best, best + way * np.pi))

    def axis(self, angle: float) -> Hyperplane:
        """The line on which the shadows fall."""
        return through(self.middle, angle + np.pi / 2)

    def shadows(self, points: Matrix, angle: float) -> Matrix:
        return self.middle + project(points - self.middle, direction(angle)).shadows

    def ends(self, angle: float) -> Matrix:
        """The shadows on either side of the gap; nothing, if there is none."""
        u = direction(angle)
        last = project(self.corners[self.labels < 0] - self.middle, u).lengths.max()
        width = self.width(angle)
        ends: Matrix = self.middle + np.outer([last, last + width] if width > 0 else [], u)
        return ends

    def street(self, angle: float) -> Hyperplane:
        """The f that is -1 and +1 at the ends of the gap."""
        if not len(ends := self.ends(angle)):
            return NO_STREET
        return through(ends.mean(axis=0), angle).scaled(2 / self.width(angle))


def through(point: Vector, angle: float) -> Hyperplane:
    """The line through a point whose w is the unit vector at that angle."""
    return Hyperplane(direction(angle), -float(direction(angle) @ point))
