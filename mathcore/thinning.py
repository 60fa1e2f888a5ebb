"""Making overlapping classes separable by setting samples aside."""

import numpy as np
from numpy.typing import ArrayLike

from mathcore.arrays import Mask, as_positive, as_two_classes
from mathcore.hulls import separability
from mathcore.svm import fit_svm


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
