"""Facts that hold for any data. Hypothesis is seeded, so every run tries the same cases."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose

import mathcore as mc

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)

# Hundredths, like measured data. Hypothesis repeats values, so ties and duplicates are common.
numbers = st.integers(-500, 500).map(lambda k: k / 100)
points = arrays(float, 2, elements=numbers)
clouds = arrays(float, st.tuples(st.integers(2, 25), st.just(2)), elements=numbers)
angles = st.floats(-np.pi, np.pi)
penalties = st.floats(-3, 3).map(lambda power: 10**power)
lines = st.builds(mc.Hyperplane, points.filter(np.any), numbers)


@st.composite
def problems(draw):
    X = draw(clouds)
    rest = draw(st.lists(st.sampled_from([-1, 1]), min_size=len(X) - 2, max_size=len(X) - 2))
    y = np.array([-1, 1, *rest])
    X = X + np.outer(y, draw(points))
    hard = draw(st.booleans()) and mc.separability(X, y).separable
    return X, y, None if hard else draw(penalties)


def assert_same_function(ours, theirs):
    assert_allclose(ours, theirs, rtol=1e-7, atol=1e-7)


@seeded
@given(problems(), angles)
def test_rotating_the_data_rotates_w(problem, angle):
    X, y, C = problem
    R = mc.rotation(angle)
    plain, turned = mc.fit_svm(X, y, C), mc.fit_svm(X @ R.T, y, C)
    assert_same_function([*turned.w, turned.b], [*R @ plain.w, plain.b])
    assert (turned.margin is None) == (plain.margin is None)


@seeded
@given(problems(), points, st.integers(0, 99))
def test_boundary_shifts_with_the_data_and_ignores_their_order(problem, shift, seed):
    X, y, C = problem
    order = np.random.default_rng(seed).permutation(len(y))
    moved = mc.fit_svm(X[order] + shift, y[order], C)
    assert_same_function(moved(X + shift), mc.fit_svm(X, y, C)(X))


@seeded
@given(problems())
def test_swapping_the_labels_negates_f(problem):
    X, y, C = problem
    assert_same_function(mc.fit_svm(X, -y, C)(X), -mc.fit_svm(X, y, C)(X))


@seeded
@given(problems())
def test_deleting_samples_without_alpha_changes_nothing(problem):
    X, y, C = problem
    whole = mc.fit_svm(X, y, C)
    assume(len(whole.support) < len(y))
    fewer = mc.fit_svm(X[whole.support], y[whole.support], C)
    assert_same_function([*fewer.w, fewer.objective], [*whole.w, whole.objective])
    # With every α at C, b has an interval, and a deleted sample may have set one end of it.
    if (whole.alpha[whole.support] != C).any():
        assert_same_function(fewer.b, whole.b)


@seeded
@given(problems(), penalties, st.sampled_from([mc.BOWL, mc.FOLD, mc.QUADRATIC]))
def test_kernel_fit_equals_the_linear_fit_on_its_lift(problem, C, lift):
    X, y = problem[0] / 5, problem[1]
    downstairs, upstairs = mc.fit_kernel_svm(X, y, lift.kernel, C), mc.fit_svm(lift(X), y, C)
    assert_same_function(downstairs(X + 0.1), upstairs(lift(X + 0.1)))
    assert downstairs.objective == pytest.approx(upstairs.objective)


@seeded
@given(lines, points, numbers)
def test_shadow_length_is_the_formula_wherever_q_is(line, p, slide):
    proof = mc.distance_proof(line, p, line.foot([0, 0]) + slide * line.along)
    formula = abs(line.w @ p + line.b) / np.linalg.norm(line.w)
    assert_allclose([proof.distance, np.linalg.norm(proof.shadow)], formula, atol=1e-12)
    assert_allclose(line(proof.foot), 0, atol=1e-12)


@seeded
@given(clouds, angles)
def test_kept_plus_lost_variance_is_constant(X, angle):
    u, S = mc.direction(angle), mc.covariance(X)
    shadows = mc.project(X - X.mean(axis=0), u)
    assert_allclose(shadows.kept + shadows.lost, np.trace(S), atol=1e-12)
    assert_allclose(shadows.kept, mc.variance_along(S, u), atol=1e-12)


@seeded
@given(clouds, angles, points)
def test_components_turn_with_the_data_and_ignore_shift_and_order(X, angle, shift):
    R = mc.rotation(angle)
    plain, moved = mc.pca(X), mc.pca((X @ R.T + shift)[::-1])
    assert_allclose(moved.eigenvalues, plain.eigenvalues, atol=1e-12)
    assume(np.ptp(plain.eigenvalues) > 1e-6)
    assert_allclose(np.abs(moved.eigenvectors @ R @ plain.eigenvectors.T), np.eye(2), atol=1e-7)
