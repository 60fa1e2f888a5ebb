"""From a kernel to coordinates that have its dot products on the given samples."""

import numpy as np

from mathcore.arrays import EPSILON, Matrix, as_finite, blocks
from mathcore.errors import InputError
from mathcore.kernels import GaussianKernel, Kernel, PolynomialKernel

# What is left of K(x, x), relative to it, once only rounding remains.
EXHAUSTED = 64 * EPSILON
# A disagreement that rounding cannot explain.
FLAGRANT = 1e-8
# A gibibyte of coordinates. The solver needs a few copies of them.
MOST_ENTRIES = 2**27


def gram(kernel: Kernel, X: Matrix, Z: Matrix) -> Matrix:
    """The kernel's matrix, checked, since the function may be a user's own."""
    K = as_finite(kernel(X, Z), "kernel(X, Z)")
    if K.shape != (len(X), len(Z)):
        raise InputError(f"kernel(X, Z) must have shape {len(X), len(Z)}, got {K.shape}")
    return K


def features(kernel: Kernel, X: Matrix) -> Matrix:
    """L with L Lᵀ = K to rounding, in as few columns as will do: a pivoted Cholesky factor.

    Each column accounts for the sample that is so far worst described. K is never held whole.
    """
    n = len(X)
    diagonal = np.concatenate([gram(kernel, X[b], X[b]).diagonal() for b in blocks(n, 512)])
    scale = np.where(diagonal != 0, np.abs(diagonal), 1.0)
    left, columns, rank = diagonal.copy(), np.zeros((16, n)), 0
    while (share := left / scale).max() > EXHAUSTED and share.min() > -FLAGRANT:
        if rank == len(columns):
            columns = _with_more_room(columns)
        pivot = share.argmax()
        column = gram(kernel, X[[pivot]], X)[0] - columns[:rank, pivot] @ columns[:rank]
        columns[rank] = column / np.sqrt(left[pivot])
        left -= columns[rank] ** 2
        left[pivot] = 0
        rank += 1
    L = columns[: max(rank, 1)].T
    if not isinstance(kernel, GaussianKernel | PolynomialKernel):
        _check_dot_products(kernel, X, L, scale)
    return L


def _with_more_room(columns: Matrix) -> Matrix:
    rank, n = columns.shape
    room = min(2 * rank, n, MOST_ENTRIES // n)
    if room <= rank:
        raise InputError(
            f"this kernel needs more than {rank} coordinates for each of {n} samples; "
            "use fewer samples or a wider kernel"
        )
    return np.pad(columns, ((0, room - rank), (0, 0)))


def _check_dot_products(kernel: Kernel, X: Matrix, L: Matrix, scale: Matrix) -> None:
    """Only a symmetric, positive semi-definite kernel has such an L. Ours are by proof."""
    for block in blocks(len(X), len(X)):
        K, ours = gram(kernel, X[block], X), L[block] @ L.T
        if (wrong := np.abs(K - ours) > FLAGRANT * np.sqrt(np.outer(scale[block], scale))).any():
            i, j = np.argwhere(wrong)[0]
            raise InputError(
                "the kernel is not symmetric and positive semi-definite: for samples "
                f"{block.start + i} and {j} it gives {K[i, j]:.9g}, where its other values call "
                f"for {ours[i, j]:.9g}"
            )
