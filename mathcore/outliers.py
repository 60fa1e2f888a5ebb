"""Samples that spoil a street: setting them aside, and placing one where it does most harm."""

import numpy as np
from numpy.typing import ArrayLike

from mathcore.arrays import Labels, Mask, Matrix, Vector, as_positive, as_two_classes
from mathcore.duality import nearest_points
from mathcore.hulls import convex_hull, separability
from mathcore.projection import angle_of, direction
from mathcore.svm import fit_svm

# The shares of the street's width that may be left: clearly less, yet still to be seen.
LEAST_LEFT, MOST_LEFT = 0.12, 0.3


def set_aside(X: ArrayLike, y: ArrayLike, C: float = 1.0, clearance: float = 0.15) -> Mask:
    """True for each sample that must go before a street of visible width fits between the rest.

    Those that the fit at C gets wrong go first. If the hard margin of the rest is under
    `clearance` standard deviations (the columns' root mean square), so does every sample that
    near the fitted line. Separable classes lose nothing. If a whole class would go there is no
    street to show, and every sample is marked.
    """
    X, y = as_two_classes(X, y)
    C = as_positive(C, "C")
    least = as_positive(clearance, "clearance") * float(np.sqrt(X.var(axis=0).mean()))
    if separability(X, y).separable:
        return np.zeros(len(y), dtype=bool)

    def has_both_classes(kept: Mask) -> bool:
        return len(np.unique(y[kept])) == 2

    def has_room(kept: Mask) -> bool:
        if not separability(X[kept], y[kept]).separable:
            return False
        return fit_svm(X[kept], y[kept]).plane.norm * least <= 1

    fit = fit_svm(X, y, C)
    kept = fit.correct
    if has_both_classes(kept) and not has_room(kept):
        kept = fit.margins >= least * fit.plane.norm
    return ~kept if has_both_classes(kept) else np.ones(len(y), dtype=bool)


def worst_place(X: Matrix, y: Labels, candidates: Matrix) -> tuple[Vector, int]:
    """The place and label that turn the boundary most, of those that leave a sliver of street.

    If no candidate leaves one, the place is most of the way across the street's narrowest part.
    """
    nearest = nearest_points(X, y)
    across = nearest.positive - nearest.negative
    turns = np.linspace(-np.pi / 2, np.pi / 2, 721)
    normals = direction(angle_of(across) + turns).T
    plus, minus = (side[convex_hull(side)] for side in (X[y > 0], X[y < 0]))
    upper, lower = (plus @ normals).min(axis=0), (minus @ normals).max(axis=0)
    shadows = candidates @ normals
    gaps = np.array([upper - np.maximum(lower, shadows), np.minimum(upper, shadows) - lower])
    left = gaps.max(axis=2) / nearest.distance
    allowed = (left >= LEAST_LEFT) & (left <= MOST_LEFT)
    if not allowed.any():
        return nearest.negative + (LEAST_LEFT + MOST_LEFT) / 2 * across, 1
    turned = np.where(allowed, np.abs(turns[gaps.argmax(axis=2)]), -1)
    side, place = divmod(int(turned.argmax()), len(candidates))
    return candidates[place], 2 * side - 1
