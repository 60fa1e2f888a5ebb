import numpy as np
import pytest

from mathcore import Hyperplane, fit_svm, lagrangian, nearest_points, pricing

X = np.array([[0.0, 0], [-2, -1], [3, 4], [5, 5]])
Y = np.array([-1, -1, 1, 1])


def test_the_nearest_points_weights_give_the_widest_street():
    best = pricing(X, Y, nearest_points(X, Y).weights)
    assert [*best.plane.w, best.plane.b] == pytest.approx([0.24, 0.32, -1])
    assert (best.distance, best.value) == pytest.approx((5, 0.08))


@pytest.mark.parametrize("share", [0.1, 0.5, 1])
def test_other_weights_give_the_least_lagrangian_and_fall_short_of_the_optimum(share):
    priced = pricing(X, Y, np.array([1 - share, share, 1 - share, share]))
    assert priced.plane.w == pytest.approx((priced.alpha * Y) @ X)
    assert lagrangian(priced.plane, X, Y, priced.alpha) == pytest.approx(priced.value)
    assert lagrangian(Hyperplane([1, -2], 3), X, Y, priced.alpha) > priced.value
    assert priced.value < fit_svm(X, Y).objective
