"""scikit-learn's SVC in a script, and when it cannot be trusted to print our numbers."""

import numpy as np

from mathcore import SVM, Matrix

TOLERANCE = 1e-6
ROUNDING = float(np.finfo(np.float32).eps)  # SVC keeps its kernel in single precision
THREE_DIGITS = 5e-4
CAVEAT = (
    "# On this table SVC may miss the numbers in the comments, which are exact:\n"
    "# its solver is not precise enough for such a problem."
)


def linear(C: float) -> str:
    return f'SVC(kernel="linear", C={C:g}, tol={TOLERANCE:g}, max_iter=10**7)'


def linear_error(fit: SVM, X: Matrix) -> float:
    """Roughly how far off SVC's f is. Where w = 0 it does not converge at all."""
    lengths = np.linalg.norm(X, axis=1)
    rounding = ROUNDING * lengths.max() * np.linalg.norm(fit.alpha * lengths)
    return TOLERANCE + float(rounding) if fit.norm else np.inf


def gaussian_error(fit: SVM, X: Matrix, sigma: float) -> float:
    """SVC gets each squared distance from dot products, which cancel far from the origin."""
    cancelling = np.finfo(float).eps * (np.abs(X).max() / sigma) ** 2
    return TOLERANCE + float((ROUNDING + cancelling) * np.linalg.norm(fit.alpha))


def score_error(fit: SVM, error: float) -> float:
    """The share of the samples that such an error in f could put on either side."""
    return float(np.mean(np.abs(fit.margins) < 10 * error))


def caveat(*errors: float) -> list[str]:
    """The lines that own up to it, if any of these relative errors would show."""
    return [CAVEAT] if max(errors) > THREE_DIGITS else []
