import numpy as np
import pytest

from mathcore import fit_svm
from mathcore.upset import LEAST_LEFT, MOST_LEFT, worst_place

X, Y = np.array([[-1.0, -1], [-1, 1], [1, -1], [1, 1]]), np.array([-1, -1, 1, 1])


def test_a_place_on_the_flank_beats_one_straight_across():
    place, label = worst_place(X, Y, np.array([[0.6, 0], [2, 3.5]]))
    assert (place.tolist(), label) == ([2, 3.5], -1)
    assert LEAST_LEFT <= fit_svm([*X, place], [*Y, label]).margin <= MOST_LEFT


def test_without_a_fit_candidate_the_street_is_still_squeezed():
    place, label = worst_place(X, Y, np.array([[0.0, 0]]))
    left = fit_svm([*X, place], [*Y, label]).margin
    assert left == pytest.approx((LEAST_LEFT + MOST_LEFT) / 2)
