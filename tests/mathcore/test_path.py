"""The fit as C varies, and as the solver converges."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import mathcore as mc

EXAMPLES = ["separable", "overlapping", "blobs_loose", "rings"]


@pytest.mark.parametrize("name", EXAMPLES)
def test_path_equals_separate_fits(example, name):
    X, y = example(name)
    for fit in mc.svm_path(X, y):
        alone = mc.fit_svm(X, y, fit.C)
        assert_allclose(fit(X), alone(X), atol=1e-10)
        assert_array_equal(fit.support, alone.support)


@pytest.mark.parametrize("name", EXAMPLES)
def test_larger_c_never_adds_slack_or_widens_the_street(example, name):
    fits = mc.svm_path(*example(name))
    assert np.diff([fit.slack.sum() for fit in fits]).max() < 1e-10
    assert np.diff([fit.margin for fit in fits]).max() < 1e-10


@pytest.mark.parametrize("name", EXAMPLES)
def test_range_runs_from_a_street_as_wide_as_the_data_to_the_last_change(example, name):
    X, y = example(name)
    widest, narrowest, limit = mc.svm_path(X, y, [*mc.penalty_range(X, y), 1e9])
    assert np.ptp(widest(X)) < 2.001
    assert_allclose(narrowest.w, limit.w, atol=limit.norm / 100)


def test_range_follows_the_units_of_the_data(example):
    X, y = example("overlapping")
    assert_allclose(np.multiply(mc.penalty_range(1e3 * X, y), 1e6), mc.penalty_range(X, y))


def test_range_exists_even_when_no_line_helps():
    assert_allclose(mc.penalty_range([[-1], [0], [1]], [1, -1, 1]), [0.15, 15])


@pytest.mark.parametrize(("name", "C"), [("separable", None), ("blobs_tight", None), ("rings", 1)])
def test_iterates_close_in_on_the_fit_from_both_sides(example, name, C):
    X, y = example(name)
    fit, (first, *between, last) = mc.fit_svm(X, y, C), mc.svm_iterates(X, y, C)
    assert_array_equal(last.plane.w, fit.w)
    assert len(between) >= 3
    for step in (first, *between):
        assert 0 < step.dual < fit.objective < step.primal
    assert between[-1].primal - between[-1].dual < 1e-3 * (first.primal - first.dual)


def test_iterate_that_does_not_separate_proves_no_ceiling(example):
    X, y = example("rings")
    steps = mc.svm_iterates(mc.FOLD(X), y)
    mistaken = [step.plane.mistakes(mc.FOLD(X), y) > 0 for step in steps]
    assert mistaken[0]
    assert [step.primal == np.inf for step in steps] == mistaken
