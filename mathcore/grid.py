"""Choosing C and σ by cross-validation, with the linear SVM beside the Gaussian ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mathcore.arrays import (
    Classes,
    Mask,
    Matrix,
    Vector,
    as_classes,
    as_positive,
    as_samples,
    as_vector,
)
from mathcore.classifier import class_pairs, count_votes
from mathcore.components import Scaling
from mathcore.kernel_svm import KernelSVM, kernel_path
from mathcore.kernels import GaussianKernel, squared_distances, typical_sigma
from mathcore.path import svm_path
from mathcore.sampling import Split
from mathcore.validation import check_folds, weights_within
from mathcore.weights import Weights, class_weights

PENALTIES = (0.01, 0.1, 1.0, 10.0, 100.0, 1000.0)
# Multiples of the typical σ, from a kernel that memorises to one that is nearly flat.
WIDTHS = 2.0 ** np.arange(-3, 4)
# Mean scores this close differ only by the order in which the folds were added.
TIED = 1e-12


@dataclass(frozen=True, eq=False)
class GridSearch:
    """Accuracies on held-out rows, as `gaussian[C, σ, fold]` and `linear[C, fold]`.

    `penalties` and `sigmas` ascend. `C` and `sigma` have the best mean, which is `score`, and
    `sigma` is None if the linear SVM wins. A tie goes to the simpler model: the linear one, then
    the wider σ, then the smaller C. `hits[C, σ, row]` says whether a row was classed rightly while
    it was held out, with the linear SVM after the widest σ.
    """

    penalties: Vector
    sigmas: Vector
    gaussian: NDArray[np.float64]
    linear: Matrix
    C: float
    sigma: float | None
    score: float
    hits: Mask

    @property
    def kernel(self) -> GaussianKernel | None:
        """The winner's, as `fit_classifier` takes it."""
        return None if self.sigma is None else GaussianKernel(self.sigma)

    def cell(self, C: float, sigma: float | None) -> tuple[int, int]:
        """That model's place on the first two axes of `hits`."""
        return self.penalties.tolist().index(C), [*self.sigmas, None].index(sigma)


def grid_search(
    X: ArrayLike,
    y: ArrayLike,
    folds: Sequence[Split],
    penalties: ArrayLike = PENALTIES,
    sigmas: ArrayLike | None = None,
    *,
    weights: Weights = None,
    scale: bool = True,
) -> GridSearch:
    """What `cross_validate` gives for every C, with every σ and with no kernel.

    By default σ takes the `usual_sigmas`.
    """
    X = as_samples(X)
    classes, codes = as_classes(y, len(X))
    check_folds(folds, len(X))
    if sigmas is None:
        sigmas = usual_sigmas(X, scale)
    y, penalties, sigmas = classes[codes], _axis(penalties, "C"), _axis(sigmas, "sigma")

    hits = np.empty((len(penalties), len(sigmas) + 1, len(X)), dtype=bool)
    for fold in folds:
        scaling, own = Scaling.of(X[fold.train], scale), weights_within(fold, y, weights)
        train, test = scaling(X[fold.train]), scaling(X[fold.test])
        predicted = _predictions(train, y[fold.train], test, penalties, sigmas, own)
        hits[..., fold.test] = predicted == y[fold.test]
    scores = np.stack([hits[..., fold.test].mean(axis=-1) for fold in folds], axis=-1)

    means = scores.mean(axis=-1)
    best = means >= means.max() - TIED
    column = np.flatnonzero(best.any(axis=0))[-1]
    row = best[:, column].argmax()
    C, sigma = float(penalties[row]), [*sigmas.tolist(), None][column]
    return GridSearch(
        penalties, sigmas, scores[:, :-1], scores[:, -1], C, sigma, float(means[row, column]), hits
    )


def usual_sigmas(X: Matrix, scale: bool) -> Vector:
    """Seven powers of two, about the `typical_sigma` of the scaled rows."""
    return np.asarray(WIDTHS * 2 ** np.rint(np.log2(typical_sigma(Scaling.of(X, scale)(X)))))


def _axis(values: ArrayLike, name: str) -> Vector:
    return np.unique([as_positive(value, name) for value in as_vector(values, name)])


def _predictions(
    train: Matrix, y: Classes, test: Matrix, penalties: Vector, sigmas: Vector, weights: Weights
) -> Classes:
    """Each test row's class, as [C, σ, row]. The linear SVM comes after the widest σ."""
    classes, codes = as_classes(y)
    kernels, across = list(map(GaussianKernel, sigmas)), squared_distances(train, test)
    to_test, sides = [kernel.at(across) for kernel in kernels], []
    for rows, signs, costs in class_pairs(codes, class_weights(y, weights)):
        X, fits = train[rows], list[KernelSVM]()
        within, f = squared_distances(X, X), np.empty((len(penalties), len(sigmas) + 1, len(test)))
        for k, kernel in enumerate(kernels):
            fits = kernel_path(X, signs, kernel, kernel.at(within), penalties, costs, *fits[:1])
            pulls = np.array([fit.alpha * signs * bool(fit.norm) for fit in fits])
            f[:, k] = pulls @ to_test[k][rows] + [[fit.b] for fit in fits]
        f[:, -1] = [fit(test) for fit in svm_path(X, signs, penalties, costs)]
        sides.append(np.sign(f).astype(np.int8))  # 30 classes have 435 pairs
    predicted: Classes = classes[count_votes(np.array(sides), len(classes)).argmax(axis=-1)]
    return predicted
