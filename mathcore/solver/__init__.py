"""The one solver behind every fit: interior-point steps, then an exact active-set finish."""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise

from mathcore.arrays import Labels, Matrix, Vector
from mathcore.errors import CertificateError
from mathcore.solver.active_set import settle
from mathcore.solver.interior import central_path
from mathcore.solver.problem import Problem, Solution

__all__ = ["Solution", "search", "solve"]

# The relative gap at which it becomes worth guessing where each sample lies.
NEAR = 1e-4


def search(X: Matrix, y: Labels, C: float) -> Iterator[Solution]:
    """Every step that the solver takes. The last is the optimum."""
    problem = Problem.of(X, y, C)
    for before, point in pairwise(central_path(problem)):
        yield problem.in_given_units(before.theta, before.alpha)
        if point.mu * point.gaps.size > NEAR * point.alpha.sum():
            continue
        # Of two numbers whose product nears zero, the one that shrinks faster is the zero.
        outside, inside = point.prices / before.prices < point.gaps / before.gaps
        if optimum := settle(problem, point.alpha, ~outside & ~inside, inside & ~outside):
            yield problem.in_given_units(point.theta, point.alpha)
            yield optimum
            return
    raise CertificateError(
        "the solver found no optimum that double precision can confirm; "
        "standardise the columns or use a smaller C"
    )


def solve(X: Matrix, y: Labels, C: float, guess: Vector | None = None) -> Solution:
    """The optimum. `guess` is α / C from a similar problem, and often saves the whole search."""
    if guess is not None:
        problem = Problem.of(X, y, C)
        if optimum := settle(problem, guess * problem.C, (guess > 0) & (guess < 1), guess == 1):
            return optimum
    return deque(search(X, y, C), maxlen=1).pop()
