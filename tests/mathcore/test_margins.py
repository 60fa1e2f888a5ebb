import numpy as np
import pytest

from mathcore import Hyperplane, edge_feet, hinge

PLANE = Hyperplane([2, 0], 0)
X, Y = np.array([[0.25, 1], [3, 2]]), np.array([1, -1])


def test_slack_starts_at_the_edge_and_is_one_on_the_boundary():
    assert hinge(np.array([2, 1, 0, -1.5])).tolist() == [0, 0, 1, 2.5]


def test_the_way_to_the_edge_is_the_slack_over_the_length_of_w():
    feet = edge_feet(PLANE, X, Y)
    assert feet.tolist() == [[0.5, 1], [-0.5, 2]]
    assert np.linalg.norm(feet - X, axis=1) == pytest.approx(hinge(Y * PLANE(X)) / PLANE.norm)


def test_a_long_way_is_cut_short():
    assert edge_feet(PLANE, X, Y, longest=1).tolist() == [[0.5, 1], [2, 2]]
