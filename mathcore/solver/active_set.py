"""From a guess at where each sample lies to the exact optimum.

Once we know which samples are on the street's edge and which are inside it, the optimality
conditions are linear equations. Solving them leaves no tolerance in the answer: α is exactly 0
outside the street and exactly C inside.
"""

import numpy as np

from mathcore.arrays import EPSILON, Mask, Matrix, Vector, length
from mathcore.solver.problem import Problem

ROUNDING = 64 * EPSILON


def settle(
    problem: Problem, alpha: Vector, on_edge: Mask, inside: Mask, rounds: int
) -> tuple[Vector, Vector] | None:
    """The optimal θ and α, if the guess is right or a few corrections make it so."""
    on_edge, inside, C = on_edge.copy(), inside.copy(), problem.C
    for _ in range(rounds):
        theta, alpha = _solve_guess(problem, np.where(on_edge, alpha, C * inside), on_edge)
        surplus = problem.rows @ theta - problem.target
        noise = ROUNDING * (np.abs(problem.rows) @ np.abs(theta) + problem.target)
        if (np.abs(surplus) > 16 * noise)[on_edge].any():
            return None
        tiny = ROUNDING * alpha.max()
        excess = np.maximum(-alpha, alpha - C)
        trespass = np.where(inside, surplus, -surplus) * ~on_edge - noise
        if excess.max() > tiny:
            worst = excess.argmax()
            on_edge[worst], inside[worst] = False, alpha[worst] > C
        elif trespass.max() > 0:
            worst = trespass.argmax()
            on_edge[worst], inside[worst] = True, False
        elif abs(alpha @ problem.y) > ROUNDING * alpha.sum():
            return None
        else:
            alpha = np.where(alpha < tiny, 0, np.where(alpha > C - tiny, C, alpha))
            theta = _without_noise(problem, theta, alpha)
            return _with_middle_b(problem, theta, alpha), alpha
    return None


def _solve_guess(problem: Problem, alpha: Vector, on_edge: Mask) -> tuple[Vector, Vector]:
    """Put the edge samples on the edge, and change their α as little as will balance the rest."""
    rows, y = problem.rows, problem.y
    if not on_edge.any():
        theta = _without_noise(problem, alpha @ rows, alpha)
        return _with_middle_b(problem, theta, alpha), alpha

    # Measuring from the edge samples' mean takes b out of the equations.
    signs = y[on_edge]
    points, levels = rows[on_edge, :-1] * signs[:, None], problem.target[on_edge] * signs
    origin, level = points.mean(axis=0), levels.mean()
    points, levels = points - origin, levels - level
    left, values, right = _thin_svd(points)

    def across(v: Vector) -> Vector:
        return v - (right @ v) @ right

    # The edge fixes w within its own span. Across that, w is the pull of the samples inside.
    total = np.where(on_edge, 0, alpha) @ rows
    pull = total[:-1] - total[-1] * origin
    w = across(across(pull))
    if len(values) == len(w) or length(w) < EPSILON * np.where(on_edge, 0, alpha).sum():
        w = np.zeros_like(w)
    for _ in range(2):
        w = w + ((levels - points @ w) @ left / values) @ right

    pushes = alpha[on_edge] * signs
    for _ in range(2):
        pushes += left @ (right @ (w - pull - pushes @ points) / values)
        pushes -= (pushes.sum() + total[-1]) / len(pushes)
    alpha = alpha.copy()
    alpha[on_edge] = pushes * signs
    return _without_noise(problem, np.append(w, level - w @ origin), alpha), alpha


def _thin_svd(points: Matrix) -> tuple[Matrix, Vector, Matrix]:
    left, values, right = np.linalg.svd(points, full_matrices=False)
    real = values > ROUNDING * np.sqrt(len(points)) / 8
    return left[:, real], values[real], right[real]


def _without_noise(problem: Problem, theta: Vector, alpha: Vector) -> Vector:
    if length(theta[:-1]) < EPSILON * np.abs(alpha).sum() and length(theta[:-1]) < 1e-12:
        return np.append(np.zeros(len(theta) - 1), theta[-1])
    return theta


def _with_middle_b(problem: Problem, theta: Vector, alpha: Vector) -> Vector:
    """With no α strictly between 0 and C, a whole interval of b is optimal. Take its middle."""
    if ((alpha > 0) & (alpha < problem.C)).any():
        return theta
    y = problem.y
    on_edge_at = y * (problem.target - problem.rows[:, :-1] @ theta[:-1])
    from_below = (y > 0) == (alpha == 0)
    ends = [on_edge_at[from_below], on_edge_at[~from_below]]
    if not (ends[0].size and ends[1].size):
        return theta
    return np.append(theta[:-1], (ends[0].max() + ends[1].min()) / 2)
