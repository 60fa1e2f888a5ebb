"""The Gaussian kernel's dual, solved from rows of its matrix.

A narrow Gaussian needs about as many coordinates as there are samples, so that each interior-point
step would cost O(n³). Here a step trades weight between one pair of samples (Platt's sequential
minimal optimisation), at O(n). Such steps soon show which samples are on the street's edge but
never quite arrive, so they alternate with Newton's method on those samples alone.

With weights a = α y, each sample asks for the b that would put it on its edge: y - K a. At the
optimum, none whose weight can rise asks for more than one whose weight can fall.
"""

from functools import lru_cache

import numpy as np

from mathcore.arrays import Labels, Matrix, Vector
from mathcore.errors import CertificateError
from mathcore.kernels import unit_gaussian

MOST_ROUNDS = 40
# A disagreement about b that is well within the certificate's tolerance.
AGREED = 1e-11
# What rounding may add up to in a weight, beside the largest.
DRIFT = 1e-13
# Added to every curvature: samples that nearly coincide leave the dual flat to rounding.
RIDGE = 1e-11
# Below this ‖w‖², the differences that decide w are lost beside the labels.
FAINT = 1e-6
# These two bound the memory: 256 MiB of the kernel's rows, and 128 MB for Newton's matrix.
MOST_KEPT, MOST_ON_EDGE = 2**25, 4000


def solve_in_pairs(X: Matrix, y: Labels, C: float) -> tuple[Vector, float, float]:
    """α, b and ‖w‖ for σ = 1, where C may be infinite. Gives up with `CertificateError`."""
    # Copies of a sample act as one with a larger C, and then share its α.
    distinct, which, copies = np.unique(
        np.column_stack([X, y]), axis=0, return_inverse=True, return_counts=True
    )
    limits = C * copies.astype(np.float64)
    dual = _Dual(np.ascontiguousarray(distinct[:, :-1]), distinct[:, -1], limits)
    for round_ in range(MOST_ROUNDS):
        # Later steps need only bring in the samples that Newton's method has left out.
        dual.trade(8 + len(copies) // (8 if round_ else 1))
        dual.level_the_edge()
        floor, ceiling = dual.bounds_on_b()
        if floor - ceiling <= AGREED:
            square = float(dual.weights @ (distinct[:, -1] - dual.asks))
            if square < FAINT:
                break
            shares = np.abs(dual.weights)
            alpha = np.where(shares == limits, C, shares / copies)[which.ravel()]
            return alpha, (floor + ceiling) / 2, square**0.5
    raise CertificateError("steps on pairs of samples found no optimum")


class _Dual:
    """Weights that always sum to 0 and lie from `low` to `high`, and what each sample `asks`."""

    def __init__(self, X: Matrix, y: Vector, C: Vector) -> None:
        self.X, self.asks, self.weights = X, y.copy(), np.zeros(len(y))
        self.low, self.high = np.minimum(0, y * C), np.maximum(0, y * C)
        # Infinite where a weight is at that bound: adding one is far quicker than masking.
        self.cannot_rise, self.cannot_fall = np.where([y < 0, y > 0], np.inf, 0)
        self.row = lru_cache(MOST_KEPT // len(y))(lambda i: unit_gaussian(X[i : i + 1], X)[0])

    def bounds_on_b(self) -> tuple[float, float]:
        return (self.asks - self.cannot_rise).max(), (self.asks + self.cannot_fall).min()

    def trade(self, steps: int) -> None:
        """Raise the weight that asks for most, and lower the one that then gains most."""
        floor, ceiling = self.bounds_on_b()
        enough = (floor - ceiling) / 1000
        for _ in range(steps):
            i = (self.asks - self.cannot_rise).argmax()
            slopes = self.asks[i] - (self.asks + self.cannot_fall)
            if slopes.max() <= enough:
                return
            curvatures = 1 + RIDGE - self.row(i)
            j = (slopes * np.abs(slopes) / curvatures).argmax()
            rise, fall = self.high[i] - self.weights[i], self.weights[j] - self.low[j]
            step = min(slopes[j] / curvatures[j] / 2, rise, fall)
            self._set(i, self.high[i] if step == rise else self.weights[i] + step)
            self._set(j, self.low[j] if step == fall else self.weights[j] - step)

    def level_the_edge(self) -> None:
        """Make all the samples whose weight is free ask for the same b."""
        free = np.flatnonzero((self.low < self.weights) & (self.weights < self.high))
        ends, low, high = self.weights[free], self.low[free], self.high[free]
        if 1 < len(free) <= MOST_ON_EDGE:
            K = unit_gaussian(self.X[free], self.X[free])
            ends = _newton(K, self.asks[free], ends, low, high)
        # Left a hair from its bound, a weight would pin b to one end of its interval.
        hair = DRIFT * np.abs(self.weights).max()
        ends = np.select([ends - low < hair, high - ends < hair], [low, high], ends)
        for i, weight in zip(free, ends, strict=True):
            self._set(i, weight)

    def _set(self, i: np.intp, weight: float) -> None:
        self.asks -= (weight - self.weights[i]) * self.row(i)
        self.weights[i] = weight
        self.cannot_rise[i] = 0 if weight < self.high[i] else np.inf
        self.cannot_fall[i] = 0 if weight > self.low[i] else np.inf


def _newton(K: Matrix, asks: Vector, weights: Vector, low: Vector, high: Vector) -> Vector:
    """Head for the best weights with the same sum. One that meets its bound stays there.

    With K = L Lᵀ, the best move m has Lᵀ m = L⁻¹ asks, less its shadow on L⁻¹ c for each
    constraint c · m = 0. So one factorisation serves however many weights stop.
    """
    from scipy.linalg import blas, cholesky  # too slow to import for those who fit only lines

    size = len(K)
    K[np.diag_indices(size)] += RIDGE
    L = cholesky(K.T, lower=True, overwrite_a=True, check_finite=False)
    way = blas.dtrsv(L, asks - asks.mean(), lower=True)
    constraint, normals, moving = np.ones(size), np.empty((0, size)), np.ones(size, dtype=bool)
    for _ in range(size - 1):
        normal = blas.dtrsv(L, constraint, lower=True)
        for _ in range(2):  # the second pass removes the rounding of the first
            normal -= (normals @ normal) @ normals
        normals = np.vstack([normals, normal / np.linalg.norm(normal)])
        way -= (way @ normals[-1]) * normals[-1]
        move = blas.dtrsv(L, way, lower=True, trans=True)
        move = np.where(moving, move - move[moving].mean(), 0)

        bounds = np.where(move > 0, high, low)
        room = np.divide(bounds - weights, move, out=np.full(size, np.inf), where=move != 0)
        first = room.argmin()
        weights = np.clip(weights + min(room[first], 1) * move, low, high)
        if room[first] >= 1:
            break
        weights[first], moving[first] = bounds[first], False
        way *= 1 - room[first]
        constraint = np.eye(1, size, first)[0]
    return weights
