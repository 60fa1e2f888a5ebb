"""Kernels: dot products in a space that is never built."""

from collections.abc import Callable
from dataclasses import dataclass
from math import comb
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from mathcore.arrays import Matrix, Vector, as_positive, as_samples, column_means
from mathcore.errors import InputError

# Takes tables of n and m samples, and gives the (n, m) matrix of K(x, x′).
Kernel: TypeAlias = Callable[[Matrix, Matrix], Matrix]


def as_pair(X: ArrayLike, Z: ArrayLike) -> tuple[Matrix, Matrix]:
    X, Z = as_samples(X), as_samples(Z, "Z")
    if X.shape[1] != Z.shape[1]:
        raise InputError(f"X and Z must have as many columns, got shapes {X.shape} and {Z.shape}")
    return X, Z


@dataclass(frozen=True)
class PolynomialKernel:
    """K(x, x′) = (offset + x · x′) ** degree."""

    degree: int = 2
    offset: float = 1.0

    def __post_init__(self) -> None:
        if as_positive(self.degree, "degree") % 1:
            raise InputError(f"degree must be a whole number, got {self.degree}")
        if not 0 <= self.offset < np.inf:
            raise InputError(f"offset must be finite and at least 0, got {self.offset}")

    def __call__(self, X: ArrayLike, Z: ArrayLike) -> Matrix:
        X, Z = as_pair(X, Z)
        return (self.offset + X @ Z.T) ** self.degree


@dataclass(frozen=True)
class GaussianKernel:
    """K(x, x′) = exp(-‖x - x′‖² / 2σ²). scikit-learn's `gamma` is 1 / 2σ²."""

    sigma: float

    def __post_init__(self) -> None:
        as_positive(self.sigma, "sigma")

    def __call__(self, X: ArrayLike, Z: ArrayLike) -> Matrix:
        X, Z = as_pair(X, Z)
        return unit_gaussian(X / self.sigma, Z / self.sigma)


def unit_gaussian(X: Matrix, Z: Matrix) -> Matrix:
    """The Gaussian kernel with σ = 1, for tables that have been checked."""
    from scipy.spatial.distance import cdist  # too slow to import for those who fit only lines

    # The shortcut ‖x‖² - 2 x · x′ + ‖x′‖² would cancel for samples far from the origin.
    K: Matrix = cdist(X, Z, "sqeuclidean")
    K *= -0.5
    # Below e⁻¹⁰⁰ nothing can matter, and products that underflow are very slow.
    return np.exp(np.maximum(K, -100, out=K), out=K)


LINEAR_KERNEL = PolynomialKernel(degree=1, offset=0.0)


def typical_sigma(X: ArrayLike) -> float:
    """A width to start from: the σ of scikit-learn's `gamma="scale"`, on centred columns."""
    X = as_samples(X)
    return float(np.sqrt(np.square(X - column_means(X)).sum() / (2 * len(X)))) or 1.0


def gaussian_series(x: Vector, X: Matrix, sigma: float, terms: int) -> Matrix:
    """Row k holds the first k + 1 terms of K(x, x′) = g(x) g(x′) Σ tⁿ / n!, for each x′ in X.

    Here t = x · x′ / σ² and g(x) = exp(-‖x‖² / 2σ²).
    """
    x, X = x / sigma, X / sigma
    first = np.exp(-(x @ x + np.square(X).sum(axis=1)) / 2)
    ratios = (X @ x) / np.arange(1, terms)[:, None]
    return np.vstack([first, ratios]).cumprod(axis=0).cumsum(axis=0)


def monomials(columns: int, degree: int) -> int:
    """How many coordinates the lift of (x · x′) ** degree has."""
    return comb(columns + degree - 1, degree)
