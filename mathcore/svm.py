"""The linear support vector machine: minimise ½‖w‖² + C Σ ξ, where y (w · x + b) ≥ 1 - ξ."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mathcore.arrays import (
    EPSILON,
    Indices,
    Labels,
    Mask,
    Matrix,
    Vector,
    as_positive,
    as_two_classes,
    length,
)
from mathcore.certificate import Certificate, assess, slacks
from mathcore.errors import InputError
from mathcore.hulls import separability
from mathcore.hyperplane import Hyperplane
from mathcore.solver import solve


@dataclass(frozen=True, eq=False)
class LinearSVM:
    plane: Hyperplane
    C: float | None
    y: Labels
    alpha: Vector
    margins: Vector
    certificate: Certificate

    @property
    def w(self) -> Vector:
        return self.plane.w

    @property
    def b(self) -> float:
        return self.plane.b

    @property
    def slack(self) -> Vector:
        return slacks(self.margins, self.alpha, self.C)

    @property
    def support(self) -> Indices:
        return np.flatnonzero(self.alpha)

    @property
    def margin(self) -> float | None:
        return 1 / self.plane.norm if self.plane.norm else None

    @property
    def objective(self) -> float:
        return self.certificate.primal

    @property
    def dual_objective(self) -> float:
        return self.certificate.dual

    @property
    def correct(self) -> Mask:
        return np.where(self.y > 0, self.margins >= 0, self.margins > 0)

    @property
    def accuracy(self) -> float:
        return float(self.correct.mean())


def fit_svm(X: ArrayLike, y: ArrayLike, C: float | None = None) -> LinearSVM:
    X, y = as_two_classes(X, y)
    C = None if C is None else as_positive(C, "C")
    s = solve(X, y, C or _unreachable_penalty(X, y))
    Z = X - s.centre
    margins = y * (Z @ s.w + s.b)
    pull = (s.alpha * y) @ Z
    certificate = assess(
        y,
        s.alpha,
        C,
        margins,
        primal_square=float(s.w @ s.w),
        dual_square=float(pull @ pull),
        stationarity=length(s.w - pull) / (length(s.alpha @ np.abs(Z)) or 1),
        rounding=16 * EPSILON * float((np.abs(Z) @ np.abs(s.w)).max()),
    )
    certificate.insist()
    return LinearSVM(Hyperplane(s.w, s.b - s.w @ s.centre), C, y, s.alpha, margins, certificate)


def _unreachable_penalty(X: Matrix, y: Labels) -> float:
    verdict = separability(X, y)
    if verdict.plane is None:
        raise InputError(f"no hard margin exists: {verdict.point} lies in both hulls; give a C")
    return verdict.plane.norm**2
