import numpy as np
import pytest
from numpy.testing import assert_array_equal

import mathcore as mc
from mathcore.outliers import LEAST_LEFT, MOST_LEFT

X, Y = np.array([[-1.0, -1], [-1, 1], [1, -1], [1, 1]]), np.array([-1, -1, 1, 1])


def test_a_place_on_the_flank_beats_one_straight_across():
    place, label = mc.worst_place(X, Y, np.array([[0.6, 0], [2, 3.5]]))
    assert (place.tolist(), label) == ([2, 3.5], -1)
    assert LEAST_LEFT <= mc.fit_svm([*X, place], [*Y, label]).margin <= MOST_LEFT


def test_without_a_fit_candidate_the_street_is_still_squeezed():
    place, label = mc.worst_place(X, Y, np.array([[0.0, 0]]))
    left = mc.fit_svm([*X, place], [*Y, label]).margin
    assert left == pytest.approx((LEAST_LEFT + MOST_LEFT) / 2)


def test_separable_classes_lose_nothing():
    assert not mc.set_aside([[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1]).any()


def test_only_mistakes_go_when_that_leaves_room():
    X = np.array([[-3.0], [-2], [-2], [2.5], [2], [2], [3]])
    assert np.flatnonzero(mc.set_aside(X, [-1, -1, -1, -1, 1, 1, 1])).tolist() == [3]


def test_samples_near_the_line_go_too_when_it_does_not(example):
    X, y = example("blobs_loose")
    z = mc.standardise(X).z
    aside, line = mc.set_aside(z, y), mc.fit_svm(z, y, 1).plane
    assert_array_equal(aside, y * line.signed_distance(z) < 0.15)
    assert aside.sum() > line.mistakes(z, y)
    assert mc.fit_svm(z[~aside], y[~aside]).margin >= 0.15


def test_everything_goes_when_a_whole_class_would():
    assert mc.set_aside([[-2], [-1], [0], [1], [2]], [-1, -1, 1, -1, -1]).all()
