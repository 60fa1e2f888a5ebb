"""The Gaussian kernel, from one bump to a sweep over its width; and its rivals."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mathcore import (
    LINEAR_KERNEL,
    GaussianKernel,
    Indices,
    Kernel,
    KernelSVM,
    Labels,
    Matrix,
    PolynomialKernel,
    Vector,
    direction,
    fit_kernel_svm,
    hold_out,
    stratified_sample,
    typical_sigma,
)
from mathcore.bumps import bump_sum, gaussian_series, monomials
from mathcore.raster import Raster
from scenes.lesson.figures import counted, percent, rounded, significant
from scenes.lesson.lesson import Labelled
from scenes.lesson.samples import Samples

MOST_SWEPT = 300
TERMS = 10
SINGLE_BUMPS = 8
WIDTHS = 21
SPARE = 1.22  # a plot shows a little more than its samples
FINE = 200  # grid points a side: enough for the islands of the narrowest width


@dataclass(frozen=True, eq=False)
class Bump:
    """The Gaussian kernel round one sample, and the partial sums that build it."""

    centre: Vector
    label: int
    sigma: float
    origin: Vector  # of the series; K depends only on differences, so it may be anywhere
    floor: NDArray[np.float64]  # rings and spokes round the centre
    partial_sums: NDArray[np.float64]

    @classmethod
    def among(cls, samples: Samples, sigma: float) -> "Bump":
        middle = np.median(samples.bulk, axis=0)
        ideal = middle + 0.6 * typical_sigma(samples.bulk) * direction(0.0)
        row = np.linalg.norm(samples.points - ideal, axis=1).argmin()
        centre = samples.points[row]
        origin = centre - 1.5 * sigma * direction(0.0)
        radii, turn = np.linspace(0, 3.6 * sigma, 19), np.linspace(0, 2 * np.pi, 37)
        floor = centre + radii[:, None, None] * direction(turn)
        sums = gaussian_series(centre - origin, floor.reshape(-1, 2) - origin, sigma, TERMS)
        heights = sums.reshape(TERMS, *floor.shape[:2])
        return cls(centre, int(samples.labels[row]), sigma, origin, floor, heights)

    def away(self, widths: float) -> Vector:
        """The point that is so many σ from the centre."""
        return self.centre + widths * self.sigma * direction(0.0)

    def height(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        K = GaussianKernel(self.sigma)(self.centre[None], points.reshape(-1, 2))
        return K.reshape(points.shape[:-1])

    def raised(self, points: NDArray[np.float64], share: float = 1.0) -> NDArray[np.float64]:
        return np.concatenate([points, share * self.height(points)[..., None]], axis=-1)

    def series(self, terms: float) -> NDArray[np.float64]:
        """The surface of the first few terms; the last of them may be partly grown."""
        first, second, share = neighbours(terms - 1, TERMS)
        sums = self.partial_sums
        return np.dstack([self.floor, sums[first] + share * (sums[second] - sums[first])])

    @staticmethod
    def coordinates(terms: int) -> int:
        return sum(monomials(2, degree) for degree in range(terms))


def neighbours(position: float, count: int) -> tuple[int, int, float]:
    """The two stops on either side of a position, and how far it is from the first."""
    first = min(int(position), count - 2)
    return first, first + 1, position - first


def between(stops: tuple[Raster, ...], position: float) -> Raster:
    first, second, share = neighbours(position, len(stops))
    return stops[first].towards(stops[second], share)


def surroundings(samples: Samples) -> tuple[Vector, Vector]:
    """A box half as wide again as it is tall, which holds any plot of these samples."""
    low, high = samples.bulk.min(axis=0), samples.bulk.max(axis=0)
    shape = np.array([1.5, 1.0])
    reach = SPARE / 2 * (((high - low) / shape).max() or 1.0) * shape
    return (low + high) / 2 - reach, (low + high) / 2 + reach


def gaussian_raster(fit: KernelSVM, sigma: float, low: Vector, high: Vector) -> Raster:
    weights = fit.weights * bool(fit.norm)  # with w = 0 the sum is only rounding
    bumps = bump_sum(fit.support_vectors, weights, sigma, low, high, FINE)
    return replace(bumps, values=(bumps.values + fit.b).astype(np.float32))


def some(data: Labelled, most: int, drawn: int | None = None) -> Labelled:
    """A seeded stratified sample, whose plot still says how many there were."""
    rows = stratified_sample(data.labels, most)
    shown = rows[stratified_sample(data.labels[rows], drawn or len(data.samples.points))]
    samples = replace(data.samples, points=data.points[shown], labels=data.labels[shown])
    return Labelled(data.points[rows], data.labels[rows], samples)


@dataclass(frozen=True, eq=False)
class Landscape:
    """A Gaussian SVM's f, built up bump by bump."""

    samples: Samples
    sigma: float
    C: float
    fitted: int
    support: int
    b: float
    accuracy: str
    singles: Matrix  # the support vectors whose bumps come one at a time: +1, -1, +1 and so on
    single_labels: Labels
    stages: tuple[Raster, ...]  # flat; one more single each; all bumps; f. Each is at most 1 high
    f: Raster
    coast: list[Matrix]

    @classmethod
    def of(cls, data: Labelled, sigma: float, C: float) -> "Landscape":
        fit = fit_kernel_svm(data.points, data.labels, GaussianKernel(sigma), C)
        f = gaussian_raster(fit, sigma, *surroundings(data.samples))
        low, high = _close_round(data.samples.bulk, f)
        vectors, weights = fit.support_vectors, fit.weights
        singles = _spread_out(vectors, weights, low, high)
        resolution = int(np.clip(2 * (high - low).max() / sigma, 29, 57))

        def summed(rows: Indices | slice) -> Raster:
            return bump_sum(vectors[rows], weights[rows], sigma, low, high, resolution)

        few = [summed(singles[: count + 1]) for count in range(len(singles))]
        whole = Raster.of(f, low, high, resolution)
        flat, bumps = (replace(whole, values=v) for v in (0 * whole.values, whole.values - fit.b))
        return cls(
            data.samples,
            sigma,
            C,
            len(data.labels),
            len(weights),
            fit.b,
            percent(fit.accuracy),
            vectors[singles],
            np.sign(weights[singles]).astype(np.int64),
            (flat, *_to_one_scale(*few), *_to_one_scale(bumps, whole)),
            f,
            Raster.of(f, low, high, FINE).contours(),
        )

    def mesh(self, stage: float) -> NDArray[np.float64]:
        return between(self.stages, stage).mesh()

    def added(self, stage: float) -> int:
        return self.support if round(stage) > len(self.singles) else round(stage)

    @property
    def width(self) -> str:
        return significant(self.sigma, trim=True)

    @property
    def penalty(self) -> str:
        return significant(self.C, trim=True)

    @property
    def has_coast(self) -> bool:
        return bool(self.coast)

    @property
    def is_sampled(self) -> bool:
        return self.fitted < self.samples.total

    @property
    def b_raises(self) -> bool:
        return round(self.b, 2) > 0

    @property
    def b_lowers(self) -> bool:
        return round(self.b, 2) < 0


def _close_round(points: Matrix, within: Raster) -> tuple[Vector, Vector]:
    """A box with little to spare, but never a sliver."""
    middle, room = (within.low + within.high) / 2, (within.high - within.low) / 2
    reach = np.clip(0.58 * np.ptp(points, axis=0), 0.8 * room.min(), room)
    return middle - reach, middle + reach


def _spread_out(vectors: Matrix, weights: Vector, low: Vector, high: Vector) -> Indices:
    """A few heavy support vectors that are in view and far apart, of each class in turn."""
    in_view = ((low <= vectors) & (vectors <= high)).all(axis=1)
    appeal = np.abs(weights) * np.where(in_view, 1, 1e-9)
    span = np.linalg.norm(high - low)
    room = 1 / (1 + np.linalg.norm(vectors - (low + high) / 2, axis=1) / span)
    chosen: list[int] = []
    for turn in range(SINGLE_BUMPS):
        free = np.setdiff1d(np.flatnonzero(weights * (-1) ** turn > 0), chosen)
        if len(free):
            chosen.append(int(free[(appeal * room)[free].argmax()]))
            room = np.minimum(room, np.linalg.norm(vectors - vectors[chosen[-1]], axis=1) / span)
    return np.array(chosen)


def _to_one_scale(*rasters: Raster) -> list[Raster]:
    tallest = max(np.abs(raster.values).max() for raster in rasters) or 1.0
    return [replace(raster, values=raster.values / tallest) for raster in rasters]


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
        ends = rounded(typical / 24, 1), rounded(2.7 * typical, 1)
        sigmas = tuple(rounded(sigma, 2) for sigma in np.geomspace(*ends, WIDTHS))
        split, box = hold_out(data.labels), surroundings(whole.samples)
        trials = tuple(trial(data, GaussianKernel(sigma), C, *box) for sigma in sigmas)
        return cls(data.samples, split.train, split.test, sigmas, trials)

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
        """The corners of a central box that holds the narrowest fit's boundary."""
        f = self.narrowest.f
        middle, whole = (f.low + f.high) / 2, (f.high - f.low) / 2 / SPARE
        spread = np.abs(f.zero_segments().reshape(-1, 2) - middle).max(axis=0, initial=0)
        reach = np.clip(spread, whole / 2, whole) if spread.any() else whole
        return np.array([middle - reach, middle + reach])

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
