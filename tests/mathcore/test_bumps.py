import numpy as np
import pytest

from mathcore import GaussianKernel
from mathcore.bumps import bump_sum, gaussian_series, monomials
from mathcore.raster import Raster

POINTS = np.random.default_rng(0).normal(size=(7, 2))


def test_the_quick_sum_is_the_kernel_sum():
    weights, box = np.arange(-3.0, 4), (np.array([-2.0, -1]), np.array([3.0, 2]))
    slow = Raster.of(lambda X: GaussianKernel(0.6)(X, POINTS) @ weights, *box, 15)
    assert bump_sum(POINTS, weights, 0.6, *box, 15).values == pytest.approx(slow.values)


def test_the_series_converges_to_the_kernel():
    sums = gaussian_series(POINTS[0], POINTS, 0.8, 30)
    assert sums[-1] == pytest.approx(GaussianKernel(0.8)(POINTS[:1], POINTS)[0])


def test_the_first_terms_by_hand():
    x = np.array([1.0, 0.0])
    assert gaussian_series(x, x[None], 1.0, 3)[:, 0] == pytest.approx(np.array([1, 2, 2.5]) / np.e)


@pytest.mark.parametrize("p", [1, 2, 784])
def test_the_squared_dot_product_has_a_coordinate_for_each_pair(p):
    assert monomials(p, 2) == p * (p + 1) // 2
