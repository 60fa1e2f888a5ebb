"""Fit awkward generated problems, and judge each answer without trusting mathcore.

    OPENBLAS_NUM_THREADS=1 python benchmarks/svm_stress.py [--count 1000] [--first 0]

Objectives are recomputed in exact rational arithmetic: ours from the w, b and α that were
returned, and those of scikit-learn and Clarabel from their w and b.
"""

import argparse
import warnings
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

import clarabel
import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC

from mathcore import CertificateError, fit_svm, separability

TOLERANCE = 1e-9
exact = np.vectorize(Fraction, otypes=[object])


def blobs(rng, y, p):
    return rng.normal(size=(len(y), p)) + rng.uniform(0, 4) * np.outer(y, np.eye(p)[0])


def duplicates(rng, y, p):
    """Some samples repeat others, of either class."""
    X = blobs(rng, y, p)
    X[rng.integers(len(y), size=len(y) // 2)] = X[rng.integers(len(y), size=len(y) // 2)]
    return X


def nearly_touching(rng, y, p):
    """A corner of one hull lies 1e-2 to 1e-6 from a face of the other, or that far inside it."""
    X = rng.normal(size=(len(y), p))
    X[:, 0] = y * np.abs(X[:, 0])
    face = np.flatnonzero(y < 0)[:p]
    X[face, 0] = 0
    corner = np.flatnonzero(y > 0)[0]
    X[corner] = X[face].mean(axis=0)
    X[corner, 0] = rng.choice([1, 1, -1]) * 10 ** rng.uniform(-6, -2)
    return X @ np.linalg.qr(rng.normal(size=(p, p)))[0]


def lattice(rng, y, p):
    """Whole numbers, so that many samples tie for the street's edge."""
    return np.rint(blobs(rng, y, p))


def collinear(rng, y, p):
    return blobs(rng, y, 1) @ rng.normal(size=(1, p))


def mixed_units(rng, y, p):
    return blobs(rng, y, p) * 10 ** rng.uniform(-2, 2, size=p)


def noise(rng, y, p):
    """Labels that have nothing to do with the samples: w is often zero."""
    return rng.normal(size=(len(y), p))


def far_away(rng, y, p):
    return blobs(rng, y, p) + 10 ** rng.uniform(2, 5)


KINDS = [blobs, duplicates, nearly_touching, lattice, collinear, mixed_units, noise, far_away]


@dataclass(frozen=True)
class Problem:
    kind: str
    X: np.ndarray
    y: np.ndarray
    C: float | None


def generate(seed):
    """Scales from 1e-6 to 1e6 and C from 1e-4 to 1e6; a third of separable ones have no C."""
    rng = np.random.default_rng(seed)
    n, p = int(2 ** rng.uniform(1, 8)), rng.choice([1, 2, 2, 2, 3, 5, 12])
    y = np.where(rng.random(n) < rng.choice([0.1, 0.5]), 1, -1)
    if rng.random() < 0.25:
        y = np.resize([-1, 1], n)
    y[:2] = -1, 1
    kind = KINDS[seed % len(KINDS)]
    X = kind(rng, y, p) * 10 ** rng.uniform(-6, 6)
    hard = rng.random() < 1 / 3 and separability(X, y).separable
    return Problem(kind.__name__, X, y, None if hard else 10 ** rng.uniform(-4, 6))


def ceiling(problem, w, b):
    """The exact primal objective of a plane, stretched to y f ≥ 1 if that is better."""
    if not np.isfinite([*w, b]).all():
        return np.inf
    w = exact(w)
    margins = problem.y.astype(object) * (exact(problem.X) @ w + Fraction(b))
    # Stretching a little lifts samples that rounding left a hair inside the street.
    stretches = {1, *(1 / m for m in margins if 0 < 1 - m < 1e-6)}
    if margins.min() > 0:
        stretches.add(1 / margins.min())

    def objective(stretch):
        slack = sum(1 - m for m in stretch * margins if m < 1)
        if problem.C is None:
            return np.inf if slack else stretch**2 * (w @ w) / 2
        return stretch**2 * (w @ w) / 2 + Fraction(problem.C) * slack

    return min(map(objective, {1, max(stretches), min(stretches)}))


def floor(problem, alpha):
    """The exact dual objective, once the heavier class's α are shrunk to make Σ α y exactly 0."""
    alpha = exact(np.clip(alpha, 0, problem.C))
    classes = [problem.y < 0, problem.y > 0]
    lighter = min(alpha[members].sum() for members in classes)
    for members in classes:
        alpha[members] *= lighter / alpha[members].sum()
    w = (alpha * problem.y.astype(object)) @ exact(problem.X)
    return alpha.sum() - w @ w / 2


def by_scikit_learn(problem):
    """libsvm may never return on these problems, so its iterations are capped."""
    centre = problem.X.mean(axis=0)
    model = SVC(kernel="linear", C=problem.C or 1e12, tol=1e-10, max_iter=100_000)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(problem.X - centre, problem.y)
    return model.coef_[0], model.intercept_[0] - model.coef_[0] @ centre


def by_clarabel(problem):
    """The primal problem over (w, b, ξ), on standard-sized data to give it its best chance."""
    (n, p), centre = problem.X.shape, problem.X.mean(axis=0)
    unit = np.abs(problem.X - centre).max() or 1.0
    rows = problem.y[:, None] * np.column_stack([(problem.X - centre) / unit, np.ones(n)])
    if problem.C is None:
        constraints, prices = sparse.csc_array(rows), []
    else:
        constraints = sparse.block_array(
            [[sparse.csc_array(rows), sparse.eye(n)], [None, sparse.eye(n)]], format="csc"
        )
        prices = [problem.C * unit**2] * n
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-12
    answer = clarabel.DefaultSolver(
        sparse.diags_array([1.0] * p + [0.0] * (1 + len(prices)), format="csc"),
        np.array([0.0] * (p + 1) + prices),
        -constraints,
        np.array([-1.0] * n + [0.0] * len(prices)),
        [clarabel.NonnegativeConeT(constraints.shape[0])],
        settings,
    ).solve()
    w = np.array(answer.x[:p]) / unit
    return w, answer.x[p] - w @ centre


@dataclass(frozen=True)
class Verdict:
    """Relative to our objective. A rival's excess is negative if its answer is better."""

    certified_gap: float
    exact_gap: float
    scikit_learn_excess: float
    clarabel_excess: float

    @property
    def passed(self):
        best_rival = min(self.scikit_learn_excess, self.clarabel_excess)
        return max(self.certified_gap, self.exact_gap, -best_rival) <= TOLERANCE


def judge(problem):
    fit = fit_svm(problem.X, problem.y, problem.C)
    ours = ceiling(problem, fit.w, fit.b)
    return Verdict(
        fit.certificate.gap,
        float(1 - floor(problem, fit.alpha) / ours),
        float(ceiling(problem, *by_scikit_learn(problem)) / ours - 1),
        float(ceiling(problem, *by_clarabel(problem)) / ours - 1),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    options = parser.parse_args()

    verdicts, failures = defaultdict(list), 0
    for seed in range(options.first, options.first + options.count):
        problem = generate(seed)
        try:
            verdict = judge(problem)
        except CertificateError as error:
            failures += 1
            print(f"seed {seed} ({problem.kind}) was refused: {error}")
            continue
        verdicts[problem.kind].append(verdict)
        if not verdict.passed:
            failures += 1
            print(f"seed {seed} ({problem.kind}) failed: {verdict}")

    print("| Kind | Fits | Worst certified gap | Worst exact gap | SVC off | Clarabel off |")
    print("|---|---|---|---|---|---|")
    for kind, group in verdicts.items():
        print(
            f"| {kind} | {len(group)} | {max(v.certified_gap for v in group):.0e} "
            f"| {max(v.exact_gap for v in group):.0e} "
            f"| {sum(v.scikit_learn_excess > 1e-6 for v in group)} "
            f"| {sum(v.clarabel_excess > 1e-6 for v in group)} |"
        )
    print(f"\n'Off' counts objectives over 1e-6 above ours. {failures} of {options.count} failed.")
    raise SystemExit(failures > 0)


if __name__ == "__main__":
    main()
