import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from scipy.spatial import ConvexHull

import mathcore as mc
from benchmarks.svm_stress import generate


@pytest.mark.parametrize("seed", range(120))
def test_witness_proves_the_verdict(seed):
    problem = generate(seed)
    X, y = problem.X, problem.y
    verdict = mc.separability(X, y)
    if verdict.separable:
        assert (y * verdict.plane(X)).min() == pytest.approx(1)
        return
    assert verdict.weights.min() >= 0
    for members in (y < 0, y > 0):
        assert verdict.weights[members].sum() == pytest.approx(1)
        mixture = verdict.weights[members] @ X[members]
        assert_allclose(mixture, verdict.point, atol=1e-10 * np.abs(X).max())


def test_verdicts_agree_with_a_linear_programme():
    rng, seen = np.random.default_rng(0), set()
    for _ in range(40):
        X, y = rng.normal(size=(20, 10)), np.resize([-1, 1], 20)
        rows = y[:, None] * np.column_stack([X, np.ones(20)])
        feasible = linprog(np.zeros(11), -rows, -np.ones(20), bounds=(None, None)).success
        assert mc.separability(X, y).separable == feasible
        seen.add(feasible)
    assert seen == {True, False}


@pytest.mark.parametrize(("gap", "separable"), [(1e-10, True), (0, False), (-1e-10, False)])
def test_a_corner_near_an_edge_is_told_from_one_on_it(gap, separable):
    X = np.array([[0, -1], [0, 1], [-1, 0], [gap, 0.3], [1, 0]]) @ mc.rotation(0.4)
    assert mc.separability(X, [-1, -1, -1, 1, 1]).separable == separable


def test_decimals_on_one_line_touch_however_they_round():
    X = np.array([[0.1, 0.2], [0.4, 1.1], [0.2, 0.5]]) + 1e6
    assert not mc.separability(X, [-1, -1, 1]).separable


def test_units_of_a_column_do_not_change_the_verdict():
    X = np.array([[0, 0], [2, 0], [1, 1]]) * [1e9, 1e-9]
    assert mc.separability(X, [-1, -1, 1]).separable


def test_nearest_points_are_a_corner_and_its_foot():
    near = mc.nearest_points([[0, 0], [0, 4], [-1, 2], [3, 1], [5, 5]], [-1, -1, -1, 1, 1])
    assert_allclose([near.negative, near.middle, near.positive], [[0, 1], [1.5, 1], [3, 1]])
    assert_allclose(near.weights, [0.75, 0.25, 0, 1, 0])
    assert near.distance == pytest.approx(3)


def test_widest_gap_between_shadows_is_the_street(example):
    X, y = example("separable")
    fit = mc.fit_svm(X, y)
    turns = mc.angle_of(fit.w) + np.linspace(0, 2 * np.pi, 360, endpoint=False)
    gaps = mc.gap_along(X, y, mc.direction(turns))
    assert gaps.argmax() == 0
    assert gaps[0] == pytest.approx(2 * fit.margin)


def test_hull_corners_agree_with_qhull(example):
    X, _ = example("rings")
    theirs = ConvexHull(X).vertices
    assert mc.convex_hull(X).tolist() == np.roll(theirs, -X[theirs, 0].argmin()).tolist()


@pytest.mark.parametrize(
    ("X", "corners"), [([[1, 1], [0, 0], [2, 2], [1, 1]], [1, 2]), ([[3, 3], [3, 3]], [0])]
)
def test_flat_hull_is_its_ends(X, corners):
    assert mc.convex_hull(X).tolist() == corners


def test_decimals_along_a_side_are_not_corners_however_they_round():
    X = [[0.1, 0.2], [0.2, 0.5], [0.3, 0.8], [0.4, 1.1], [0.4, 0.2]]
    assert mc.convex_hull(X).tolist() == [0, 4, 3]


def test_units_of_a_column_do_not_change_the_hull():
    X = np.array([[0, 0], [1, 0.5], [2, 0], [1, 1]]) * [1e9, 1e-9]
    assert mc.convex_hull(X).tolist() == [0, 2, 3]
