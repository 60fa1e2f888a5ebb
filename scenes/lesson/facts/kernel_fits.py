"""Kernel SVMs tried on held-out samples: over a range of widths, and against each other."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mathcore import (
    LINEAR_KERNEL,
    GaussianKernel,
    Indices,
    Kernel,
    Matrix,
    PolynomialKernel,
    Raster,
    Vector,
    fit_kernel_svm,
    hold_out,
    stratified_sample,
    typical_sigma,
)
from scenes.lesson.figures import counted, percent, rounded, significant
from scenes.lesson.lesson import Labelled
from scenes.lesson.rasters import SPARE, between, gaussian_raster, surroundings
from scenes.lesson.samples import Samples

MOST_SWEPT = 300
WIDTHS = 21
NARROWEST = (1 / 24, 1 / 14, 1 / 10)  # of the typical width: the first whose islands can be seen


def some(data: Labelled, most: int, drawn: int | None = None) -> Labelled:
    """A seeded stratified sample, whose plot still says how many there were."""
    rows = stratified_sample(data.labels, most)
    shown = rows[stratified_sample(data.labels[rows], drawn or len(data.samples.points))]
    samples = replace(data.samples, points=data.points[shown], labels=data.labels[shown])
    return Labelled(data.points[rows], data.labels[rows], samples)


@dataclass(frozen=True, eq=False)
class Trial:
    """A fit to two thirds of the samples, and how it does on the third that was held out."""

    f: Raster
    trained: float
    wrong: NDArray[np.bool_]  # for each sample held out

    @property
    def tested(self) -> float:
        return float(np.mean(~self.wrong))

    @property
    def training(self) -> str:
        return percent(self.trained)

    @property
    def held_out(self) -> str:
        return percent(self.tested)

    @property
    def overfits(self) -> bool:
        return self.trained - self.tested >= 0.1

    @property
    def has_islands(self) -> bool:
        return self.f.regions > 6

    @property
    def has_specks(self) -> bool:
        """Its islands are no larger than the markers that stand on them."""
        land = min(np.sum(self.f.values >= 0), np.sum(self.f.values < 0))
        return self.has_islands and bool(land < 6 * self.f.regions)


def trial(data: Labelled, kernel: Kernel, C: float, low: Vector, high: Vector) -> Trial:
    split, X, y = hold_out(data.labels), data.points, data.labels
    fit = fit_kernel_svm(X[split.train], y[split.train], kernel, C)
    if isinstance(kernel, GaussianKernel):
        f = gaussian_raster(fit, kernel.sigma, low, high)
    else:
        f = Raster.of(fit, low, high, 48)
    return Trial(f, fit.accuracy, fit.predict(X[split.test]) != y[split.test])


@dataclass(frozen=True, eq=False)
class Sweep:
    """Gaussian fits from very narrow to very wide. A position counts along them."""

    samples: Samples
    train: Indices
    test: Indices
    sigmas: tuple[float, ...]
    trials: tuple[Trial, ...]

    @classmethod
    def of(cls, whole: Labelled, C: float) -> "Sweep":
        data, typical = some(whole, MOST_SWEPT), typical_sigma(whole.samples.bulk)
        split, box = hold_out(data.labels), surroundings(whole.samples)
        for share in NARROWEST:
            least = rounded(share * typical, 1)
            narrowest = trial(data, GaussianKernel(least), C, *box)
            if not narrowest.has_specks:
                break
        widths = np.geomspace(least, rounded(2.7 * typical, 1), WIDTHS)
        sigmas = tuple(rounded(sigma, 2) for sigma in widths)
        wider = (trial(data, GaussianKernel(sigma), C, *box) for sigma in sigmas[1:])
        return cls(data.samples, split.train, split.test, sigmas, (narrowest, *wider))

    def f(self, position: float) -> Raster:
        """Between two fits the picture is a blend, but every figure is that of the nearer fit."""
        return between(tuple(each.f for each in self.trials), position)

    def at(self, position: float) -> Trial:
        return self.trials[round(position)]

    def width(self, position: float) -> str:
        return significant(self.sigmas[round(position)], 2, trim=True)

    def mistakes(self, position: float) -> Matrix:
        return self.samples.points[self.test[self.at(position).wrong]]

    @cached_property
    def percentages(self) -> Matrix:
        """A row for the training samples, and one for those held out."""
        return np.array([(100 * each.trained, 100 * each.tested) for each in self.trials]).T

    def scores(self, positions: ArrayLike) -> NDArray[np.float64]:
        """For a chart: (position, percentage) at one position or many, for each of those rows."""
        at = np.asarray(positions, float)
        heights = (np.interp(at, range(WIDTHS), row) for row in self.percentages)
        return np.array([np.stack([at, height], axis=-1) for height in heights])

    def curves(self, position: float) -> NDArray[np.float64]:
        return self.scores([*range(int(position) + 1), position])

    @property
    def islands(self) -> Matrix:
        """The corners of a box round the narrowest fit's islands and mistakes, within its map."""
        f = self.narrowest.f
        middle, whole = (f.low + f.high) / 2, (f.high - f.low) / 2 / SPARE
        if not self.narrowest.has_islands:
            return np.array([middle - whole, middle + whole])
        coast = np.quantile(f.zero_segments().reshape(-1, 2), [0.01, 0.99], axis=0)
        seen = np.vstack([coast, self.mistakes(0)]).clip(middle - whole, middle + whole)
        low, high = seen.min(axis=0), seen.max(axis=0)
        reach = whole * np.clip(((high - low) / 2 / whole).max(), 0.5, 1)
        centre = middle + np.clip((low + high) / 2 - middle, reach - whole, whole - reach)
        return np.array([centre - reach, centre + reach])

    @property
    def last(self) -> int:
        return len(self.trials) - 1

    @property
    def peak(self) -> int:
        """The middle one of those that do best on the samples held out."""
        scores = self.percentages[1]
        ties = np.flatnonzero(scores == scores.max())
        return int(ties[len(ties) // 2])

    @property
    def narrowest(self) -> Trial:
        return self.trials[0]

    @property
    def widest(self) -> Trial:
        return self.trials[-1]

    @property
    def best(self) -> Trial:
        return self.trials[self.peak]

    @property
    def best_width(self) -> str:
        return self.width(self.peak)

    @property
    def underfits(self) -> bool:
        return self.widest.trained < self.best.trained and self.widest.tested < self.best.tested

    @property
    def is_level(self) -> bool:
        return len({each.tested for each in self.trials}) == 1

    @property
    def size(self) -> int:
        return len(self.samples.points)

    @property
    def is_sampled(self) -> bool:
        return self.size < self.samples.total

    @property
    def hidden(self) -> str:
        return counted(len(self.test), "sample")


@dataclass(frozen=True, eq=False)
class Gallery:
    """Three kernels on the same samples, at one C."""

    samples: Samples
    fitted: int
    linear: Trial
    quadratic: Trial
    gaussian: Trial

    @classmethod
    def of(cls, data: Labelled, sigma: float, C: float) -> "Gallery":
        kernels = LINEAR_KERNEL, PolynomialKernel(), GaussianKernel(sigma)
        trials = (trial(data, kernel, C, *surroundings(data.samples)) for kernel in kernels)
        return cls(data.samples, len(data.labels), *trials)

    @property
    def trials(self) -> tuple[Trial, Trial, Trial]:
        return self.linear, self.quadratic, self.gaussian

    @property
    def line_suffices(self) -> bool:
        return self.linear.tested >= max(self.quadratic.tested, self.gaussian.tested)

    @property
    def line_is_close(self) -> bool:
        return max(self.quadratic.tested, self.gaussian.tested) - self.linear.tested < 0.01

    @property
    def gain(self) -> str:
        """How many more of the samples held out the best kernel gets right than the line."""
        wrong = [int(each.wrong.sum()) for each in self.trials]
        return counted(wrong[0] - min(wrong), "more sample")

    @property
    def is_sampled(self) -> bool:
        return self.fitted < self.samples.total
