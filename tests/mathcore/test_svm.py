"""Cases small enough to check by hand, and the ones that break other solvers."""

import pickle
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import mathcore as mc
from benchmarks import svm_stress


def labelled(negative, positive):
    return np.array(negative + positive, float), np.repeat([-1, 1], [len(negative), len(positive)])


def assert_plane(fit, w, b, tolerance=1e-12):
    assert_allclose([*fit.w, fit.b], [*w, b], rtol=tolerance, atol=tolerance)


def test_two_support_vectors_give_their_bisector():
    fit = mc.fit_svm(*labelled([(0, 0), (-2, -1)], [(3, 4), (5, 5)]))
    assert_plane(fit, (0.24, 0.32), -1)
    assert fit.margin == pytest.approx(2.5)


def test_vertical_boundary_shares_alpha_among_the_tied_samples():
    fit = mc.fit_svm(*labelled([(0, 0), (0, 2)], [(2, 0), (2, 2)]))
    assert_plane(fit, (1, 0), -1)
    assert_allclose(fit.alpha, 0.25)


@pytest.mark.parametrize("C", [1e-9, 1, 1e9])
@pytest.mark.parametrize("angle", [0, 0.3])
def test_no_line_helps_with_exclusive_or(angle, C):
    X, y = labelled([(0, 0), (1, 1)], [(0, 1), (1, 0)])
    fit = mc.fit_svm(X @ mc.rotation(angle), y, C)
    assert_array_equal(fit.w, 0)
    assert fit.margin is None
    assert fit.objective == pytest.approx(4 * C)
    assert fit.accuracy == 0.5


def test_rounding_in_the_data_does_not_invent_a_boundary():
    X, y = labelled([(2019.1, 1), (2019.6, 2)], [(2019.3, 1), (2019.4, 2)])
    assert mc.fit_svm(mc.standardise(X).z, y, 1).margin is None


def test_soft_fit_of_separable_classes_need_not_separate_them():
    X, y = labelled([(0, 0), (0, 1), (1, 0)], [(1, 1)])
    assert_plane(mc.fit_svm(X, y), (2, 2), -3)
    soft = mc.fit_svm(X, y, 1)
    assert soft.objective == pytest.approx(1.75)
    assert soft.accuracy < 1
    assert mc.separability(X, y).separable


def test_misclassified_sample_far_from_the_street_is_a_support_vector():
    fit = mc.fit_svm(*labelled([(-1, -1), (-1, 0), (-1, 1), (3, 0)], [(1, -1), (1, 0), (1, 1)]), 1)
    assert_plane(fit, (1, 0), 0)
    assert fit.objective == pytest.approx(4.5)
    assert (fit.alpha[3], fit.regimes[3]) == (1, mc.Regime.MISCLASSIFIED)
    assert fit.slack[3] == pytest.approx(4)


def test_b_is_the_middle_of_its_interval():
    # w = 0.2. The support vectors allow b from -1 to 0.6; the two others only -0.2 to 0.4.
    assert_plane(mc.fit_svm(*labelled([(0,)], [(2,)]), 0.1), (0.2,), -0.2)
    assert_plane(mc.fit_svm(*labelled([(0,), (-7,)], [(2,), (6,)]), 0.1), (0.2,), 0.1)


def test_duplicates_within_a_class_share_their_alpha():
    fit = mc.fit_svm(*labelled([(0, 0)] * 4, [(2, 0)]))
    assert_plane(fit, (1, 0), -1)
    assert_allclose(fit.alpha, [0.125] * 4 + [0.5])


def test_sample_in_both_classes_costs_two_units_of_slack():
    X, y = labelled([(-1, 0), (0, 0)], [(0, 0), (1, 0)])
    fit = mc.fit_svm(X, y, 100)
    assert_plane(fit, (1, 0), 0)
    assert fit.objective == pytest.approx(200.5)
    assert not mc.separability(X, y).separable


def test_identical_samples_go_to_the_majority():
    assert_plane(mc.fit_svm(*labelled([(0.1, 7)] * 3, [(0.1, 7)]), 1), (0, 0), -1, tolerance=0)


def test_one_sample_is_enough_for_a_class():
    assert_plane(mc.fit_svm(*labelled([(0, -1), (0, 1), (-3, 0)], [(4, 0)])), (0.5, 0), -1)


@pytest.mark.parametrize("gap", [1e-3, 1e-6, 1e-8])
def test_hulls_that_nearly_touch_have_their_exact_margin(gap):
    X, y = labelled([(0, -1), (0, 1), (-1, 0)], [(gap, 0.3), (1, 0)])
    fit = mc.fit_svm(X @ mc.rotation(0.4), y)
    assert fit.margin == pytest.approx(gap / 2, rel=1e-15 / gap, abs=0)
    assert fit.support.tolist() == [0, 1, 3]


def test_margin_too_narrow_to_prove_is_refused():
    X, y = labelled([(0, -1), (0, 1), (-1, 0)], [(2e-11, 0.3), (1, 0)])
    with pytest.raises(mc.CertificateError, match="could not be proved"):
        mc.fit_svm(X @ mc.rotation(0.4), y)


def test_alpha_near_rounding_is_still_a_support_vector():
    fit = mc.fit_svm(*labelled([(0, 0), (-1e8, 0)], [(1e8, 1e8)]))
    assert_allclose(fit.alpha, [1e-16, 0, 1e-16])
    assert fit.support.tolist() == [0, 2]


def test_sample_on_the_edge_may_have_no_alpha():
    X, y = labelled([(0, 0), (0, 1)], [(2, 0)])
    fit = mc.fit_svm(X @ mc.rotation(0.7), y)
    assert fit.support.tolist() == [0, 2]
    assert fit.regimes[1] == mc.Regime.ON_EDGE


def test_vanishing_c_still_picks_the_nearest_of_the_majority():
    # Any choice among the majority would close the duality gap to rounding here.
    fit = mc.fit_svm(*labelled([(0, 0), (-5, 1), (-1, -3)], [(3, 1)]), 1e-20)
    assert_allclose(fit.w, [3e-20, 1e-20])
    assert fit.support.tolist() == [0, 3]


@pytest.mark.parametrize(("scale", "shift"), [(1e-6, 0), (1e6, 0), (1, 1e6)])
@pytest.mark.parametrize(("name", "C"), [("separable", None), ("overlapping", 1)])
def test_units_and_origin_do_not_matter(example, name, C, scale, shift):
    X, y = example(name)
    plain, moved = mc.fit_svm(X, y, C), mc.fit_svm(X * scale + shift, y, C and C / scale**2)
    assert_allclose(moved(X * scale + shift), plain(X), atol=1e-8)
    assert_array_equal(moved.support, plain.support)


def test_huge_c_gives_the_hard_margin_and_its_objective(example):
    X, y = example("separable")
    hard, soft = mc.fit_svm(X, y), mc.fit_svm(X, y, 1e18)
    assert_plane(soft, hard.w, hard.b)
    assert soft.objective == pytest.approx(hard.objective)


def test_constant_and_repeated_columns_add_nothing(example):
    X, y = example("overlapping")
    plain = mc.fit_svm(X, y, 1)
    padded = mc.fit_svm(np.column_stack([X / np.sqrt(2), X / np.sqrt(2), np.full(40, 0.1)]), y, 1)
    assert_plane(padded, [*plain.w / np.sqrt(2)] * 2 + [0], plain.b)


def test_more_columns_than_rows_give_the_fit_within_their_span(example):
    X, y = example("overlapping")
    embedding = np.linalg.qr(np.random.default_rng(0).normal(size=(500, 2)))[0]
    plain = mc.fit_svm(X, y, 1)
    assert_plane(mc.fit_svm(X @ embedding.T, y, 1), embedding @ plain.w, plain.b, tolerance=1e-10)


def test_larger_c_can_make_more_mistakes(example):
    fits = mc.svm_path(*example("blobs_loose"), [0.1, 1000])
    assert [np.count_nonzero(~fit.correct) for fit in fits] == [6, 7]


@pytest.mark.parametrize("kind", svm_stress.KINDS)
@pytest.mark.parametrize(("share", "C"), [(0.5, 0.1), (0.03, 1e4)])
def test_shortlist_leads_to_the_same_plane_as_the_whole_search(kind, share, C):
    rng = np.random.default_rng(2)
    y = np.sort(np.where(rng.random(4000) < share, 1, -1))
    X = kind(rng, y, 2)
    whole = mc.svm_iterates(X, y, C)[-1].plane
    assert_plane(mc.fit_svm(X, y, C), whole.w, whole.b, tolerance=1e-9)


@pytest.mark.parametrize("copies", [1, 3])
def test_w_is_exactly_zero_for_many_sorted_samples_that_cancel(copies):
    X = np.sort(np.random.default_rng(0).normal(size=(25_000, 2)), axis=0)
    y = np.repeat([-1, 1], [copies * len(X), len(X)])
    assert mc.fit_svm(np.vstack([X] * copies + [X[::-1]]), y, 0.1).margin is None


def test_memory_is_a_few_hundred_bytes_a_sample():
    y = np.repeat([-1, 1], 50_000)
    X = np.random.default_rng(0).normal(size=(len(y), 2)) + y[:, None] / 4
    tracemalloc.start()
    try:
        mc.fit_svm(X, y, 0.1)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 500 * len(y)


def test_fit_survives_pickling(example):
    X, y = example("rings")
    for fit in (mc.fit_svm(X, y, 1), mc.fit_kernel_svm(X, y, mc.BOWL.kernel, 1)):
        assert_array_equal(pickle.loads(pickle.dumps(fit))(X), fit(X))


# The seeds after the first 64 are the hardest of many thousands: cycling steps, flat optima.
@pytest.mark.parametrize("seed", [*range(64), 459, 2762, 6761, 7963, 7965, 25267])
def test_gap_closes_in_exact_arithmetic_and_no_rival_does_better(seed):
    verdict = svm_stress.judge(svm_stress.generate(seed))
    assert verdict.passed, verdict


class TestCertificate:
    """The optimum is w = 1, b = 0, α = (0, ½, ½)."""

    X, y = labelled([(-3,), (-1,)], [(1,)])

    def test_optimum_passes(self):
        certificate = mc.certify(self.X, self.y, 1, [1], 0, [0, 0.5, 0.5])
        assert certificate.holds
        assert certificate.primal == certificate.dual == 0.5

    @pytest.mark.parametrize(
        ("broken", "C", "w", "b", "alpha"),
        [
            ("stationarity", 1, 1, 0, [0, 0.5 + 1e-8, 0.5 + 1e-8]),
            ("balance", 1, 1, 0, [0, 0.4, 0.6]),
            ("bounds", 0.4, 1, 0, [0, 0.5, 0.5]),
            ("bounds", None, 1, 0, [-0.1, 0.7, 0.6]),
            ("feasibility", None, 1, 1e-8, [0, 0.5, 0.5]),
            ("complementarity", 1, 1, 0, [0.1, 0.3, 0.4]),
            ("gap", 1, 1 + 1e-8, 0, [0, 0.5, 0.5]),
            ("gap", 1, 0, 0, [0, 0, 0]),
        ],
    )
    def test_each_broken_condition_is_named(self, broken, C, w, b, alpha):
        certificate = mc.certify(self.X, self.y, C, [w], b, alpha)
        assert not certificate.holds
        with pytest.raises(mc.CertificateError, match=broken):
            certificate.insist()

    def test_nan_does_not_pass(self):
        assert not mc.certify(self.X, self.y, 1, [1], np.nan, [0, 0.5, 0.5]).holds

    def test_wrong_answer_from_the_solver_is_never_returned(self, monkeypatch):
        solve = mc.svm.solve
        monkeypatch.setattr(mc.svm, "solve", lambda *problem: replace(solve(*problem), b=0.123))
        with pytest.raises(mc.CertificateError):
            mc.fit_svm(self.X, self.y)


@pytest.mark.parametrize(
    ("seed", "size", "C"),
    [(4, 30_000, 1), (10, 30_000, 1), (47, 10_000, 1), (258, 10_000, 0.4424521608671967)],
)
def test_thousands_of_samples_on_a_rating_scale_are_fitted(seed, size, C):
    random = np.random.default_rng(seed)
    grades = random.integers(2, 8)
    X = random.integers(0, grades, (size, 2)).astype(float)
    scores = X @ random.choice([1, 1, 0.5, 0], 2) + random.normal(size=size) * random.choice(
        [0.3, 1, 3]
    )
    y = np.where(scores > grades * random.uniform(0.3, 1), 1, -1)
    Z = mc.standardise(X).z
    fit = mc.fit_svm(Z, y, C)
    hinges = np.maximum(0, 1 - y * fit(Z)).sum()
    assert fit.norm**2 / 2 + C * hinges == pytest.approx(fit.dual_objective, rel=1e-9)
