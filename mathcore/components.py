"""Principal component analysis. Variances divide by n, not n - 1."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mathcore.arrays import EPSILON, Matrix, Vector, as_points, as_samples, column_means
from mathcore.eigen import eigenpairs
from mathcore.errors import InputError


@dataclass(frozen=True, eq=False)
class Standardised:
    """z = (X - mean) / std, column by column."""

    z: Matrix
    mean: Vector
    std: Vector


@dataclass(frozen=True, eq=False)
class PCA:
    """Eigenvalues descend; eigenvectors are rows; `explained` is each one's share of variance."""

    mean: Vector
    covariance: Matrix
    eigenvalues: Vector
    eigenvectors: Matrix
    explained: Vector

    def scores(self, X: ArrayLike) -> Matrix:
        """The coordinates of each sample along every component."""
        return (as_points(X, "X", len(self.mean)) - self.mean) @ self.eigenvectors.T

    def reconstruct(self, X: ArrayLike, components: int) -> Matrix:
        """What is left of each sample when only the first `components` are kept."""
        if not 0 <= components <= len(self.mean):
            raise InputError(f"components must be from 0 to {len(self.mean)}, got {components}")
        return self.mean + self.scores(X)[..., :components] @ self.eigenvectors[:components]


def standardise(X: ArrayLike) -> Standardised:
    """Give every column mean 0 and variance 1. A constant column has no such form."""
    X = as_samples(X)
    mean = column_means(X)
    reach = np.abs(X - mean).max(axis=0)
    if (constant := np.flatnonzero(reach == 0)).size:
        j = constant[0]
        raise InputError(f"column {j} is {X[0, j]:g} in every row, so it cannot be standardised")
    std = reach * ((X - mean) / reach).std(axis=0)  # squares of the raw values could overflow
    return Standardised((X - mean) / std, mean, std)


def covariance(X: ArrayLike) -> Matrix:
    """The mean product of each pair of centred columns."""
    X = as_samples(X)
    centred = X - column_means(X)
    return centred.T @ centred / len(X)


def pca(X: ArrayLike) -> PCA:
    """The principal components of X as it stands: standardise first if the units differ."""
    X = as_samples(X)
    S = covariance(X)
    pairs = eigenpairs(S)
    # Collinear samples must give a variance of exactly zero, never a slightly negative one.
    # Each component has its own threshold, so that a column in small units keeps its variance.
    rounding = 8 * len(S) * EPSILON * (np.abs(pairs.vectors) @ np.sqrt(S.diagonal())) ** 2
    variances = np.where(pairs.values > rounding, pairs.values, 0.0)
    order = np.argsort(-variances, kind="stable")
    explained = variances[order] / (variances.sum() or 1.0)
    return PCA(column_means(X), S, variances[order], pairs.vectors[order], explained)
