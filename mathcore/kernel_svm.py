"""The SVM with a kernel in place of every dot product: f(x) = Σ α y K(x′, x) + b."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mathcore.arrays import Matrix, Vector, as_points, as_two_classes
from mathcore.certificate import assess
from mathcore.errors import InputError
from mathcore.features import blocks, features, gram
from mathcore.hulls import separability
from mathcore.kernels import Kernel
from mathcore.solver import solve
from mathcore.svm import SVM, penalty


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
    """The linear SVM on coordinates that have the kernel's dot products. Without C, a hard margin.

    `kernel(X, Z)` gives the matrix of K over the rows of two tables. The certificate is computed
    from the kernel itself, so it covers the error of those coordinates too.
    """
    X, y = as_two_classes(X, y)
    L = features(kernel, X)
    if C is None and not separability(L, y).separable:
        raise InputError("no hard margin exists in the kernel's feature space: give C")
    solution = solve(L, y, penalty(L, y, C))
    alpha, plane = solution.alpha, solution.plane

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
        y * (sums + plane.b),
        primal_square=square,
        dual_square=square,
        stationarity=0.0,  # w exists only as Σ α y φ(x)
        largest_sum=largest_sum,
    )
    return KernelSVM(
        C=C if C is None else float(C),
        y=y,
        alpha=alpha,
        margins=y * (np.where(plane.norm, sums, 0.0) + plane.b),
        norm=plane.norm,
        b=plane.b,
        certificate=certificate,
        kernel=kernel,
        support_vectors=vectors,
    )
