"""The one solver behind every fit: interior-point steps, then an exact active-set finish."""

from itertools import pairwise

from mathcore.arrays import Labels, Matrix
from mathcore.errors import CertificateError
from mathcore.solver.active_set import settle
from mathcore.solver.interior import central_path
from mathcore.solver.problem import Problem, Solution

__all__ = ["Solution", "solve"]


def solve(X: Matrix, y: Labels, C: float) -> Solution:
    problem = Problem.of(X, y, C)
    for before, point in pairwise(central_path(problem)):
        if point.mu * point.gaps.size > 1e-3 * point.prices[0].sum():
            continue
        # Of each pair whose product nears zero, the one that shrinks faster is the zero.
        outside, inside = point.prices / before.prices < point.gaps / before.gaps
        if found := settle(problem, point.prices[0], ~outside & ~inside, inside & ~outside, 4):
            return problem.in_given_units(*found)
    raise CertificateError("the solver found no optimum that double precision can confirm")
