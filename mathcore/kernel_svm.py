"""The SVM with a kernel in place of every dot product: f(x) = Σ α y K(x′, x) + b."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mathcore.arrays import Labels, Matrix, Vector, as_points, as_positive, as_two_classes, blocks
from mathcore.certificate import assess
from mathcore.errors import CertificateError, InputError
from mathcore.features import features, gram
from mathcore.kernels import GaussianKernel, Kernel
from mathcore.solver import solve, solve_in_pairs
from mathcore.svm import SVM, penalty

# Up to this C n, steps on pairs are few enough at any width.
MILD = 50_000
# How many samples are used to tell a narrow kernel from a wide one.
PROBED = 200


@dataclass(frozen=True, eq=False)
class KernelSVM(SVM):
    """A certified fit, which needs only its support vectors to classify a new point."""

    kernel: Kernel
    support_vectors: Matrix

    @property
    def weights(self) -> Vector:
        """α y for each support vector."""
        return (self.alpha * self.y)[self.support]

    def __call__(self, X: ArrayLike) -> Vector:
        X = as_points(X, "X", self.support_vectors.shape[1])
        points, weights = X.reshape(-1, X.shape[-1]), self.weights
        f = np.full(len(points), self.b)
        if self.norm:  # otherwise the sum is zero but for rounding
            for block in blocks(len(points), len(weights)):
                f[block] += gram(self.kernel, points[block], self.support_vectors) @ weights
        return f.reshape(X.shape[:-1])[()]


def fit_kernel_svm(X: ArrayLike, y: ArrayLike, kernel: Kernel, C: float | None = None) -> KernelSVM:
    """The SVM in the kernel's feature space. Without C, a hard margin.

    `kernel(X, Z)` gives the matrix of K over the rows of two tables. The certificate is computed
    from the kernel itself, so it also covers the error of any coordinates that stand in for it.
    """
    X, y = as_two_classes(X, y)
    C = C if C is None else as_positive(C, "C")
    if isinstance(kernel, GaussianKernel) and _suits_pairs(kernel, X, C):
        # At an extreme C these steps can fail, and the coordinates are then the surer way.
        with suppress(CertificateError, np.linalg.LinAlgError):
            return _certified(X, y, kernel, C, *solve_in_pairs(X / kernel.sigma, y, C or np.inf))
    L = features(kernel, X)
    try:
        bound = penalty(L, y, C)
    except InputError:  # its point in both hulls would mean nothing to the caller
        raise InputError("no hard margin exists in the kernel's feature space: give C") from None
    solution = solve(L, y, bound)
    return _certified(X, y, kernel, C, solution.alpha, solution.plane.b, solution.plane.norm)


def _suits_pairs(kernel: GaussianKernel, X: Matrix, C: float | None) -> bool:
    """Steps on pairs grow many with C. Even so, they win if each sample needs a coordinate."""
    if C is not None and C * len(X) <= MILD:
        return True
    few = np.unique(X[np.arange(PROBED) * len(X) // PROBED], axis=0)
    return bool(np.linalg.matrix_rank(kernel(few, few), hermitian=True) > 0.9 * len(few))


def _certified(
    X: Matrix, y: Labels, kernel: Kernel, C: float | None, alpha: Vector, b: float, norm: float
) -> KernelSVM:
    vectors, weights = X[alpha > 0], (alpha * y)[alpha > 0]
    sums, largest_sum = np.empty(len(X)), 0.0
    for block in blocks(len(X), len(vectors)):
        K = gram(kernel, X[block], vectors)
        sums[block] = K @ weights
        largest_sum = max(largest_sum, float((np.abs(K) @ np.abs(weights)).max()))
    square = float((alpha * y) @ sums)
    certificate = assess(
        y,
        alpha,
        C,
        y * (sums + b),
        primal_square=square,
        dual_square=square,
        stationarity=0.0,  # w exists only as Σ α y φ(x)
        largest_sum=largest_sum,
    )
    return KernelSVM(
        C=C,
        y=y,
        alpha=alpha,
        margins=y * (np.where(norm, sums, 0.0) + b),
        norm=norm,
        b=b,
        certificate=certificate,
        kernel=kernel,
        support_vectors=vectors,
    )
