"""The Gaussian kernel as a bump: sums of bumps, and the series that shows its lift."""

from math import comb

import numpy as np

from mathcore.arrays import Matrix, Vector
from mathcore.kernels import GaussianKernel
from mathcore.raster import Raster


def bump_sum(
    centres: Matrix, weights: Vector, sigma: float, low: Vector, high: Vector, resolution: int
) -> Raster:
    """Σ weight K(centre, x) on a grid. A bump is a product over the axes, so this is quick."""
    ticks, kernel = np.linspace(low, high, resolution), GaussianKernel(sigma)
    across, up = (kernel(ticks[:, [axis]], centres[:, [axis]]) for axis in (0, 1))
    return Raster(low, high, across * weights @ up.T)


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
