"""Paying for mistakes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count
from math import ceil, floor, log10

import numpy as np

from mathcore import (
    Hyperplane,
    Indices,
    LinearSVM,
    Matrix,
    Vector,
    fit_svm,
    hold_out,
    nearest_points,
    penalty_range,
    separability,
    svm_path,
)
from mathcore.slack import edge_feet, hinge
from mathcore.upset import worst_place
from scenes.lesson.drawn import drawn_with, extent, hulls
from scenes.lesson.examples import example
from scenes.lesson.figures import alike, counted, degrees, percent, significant
from scenes.lesson.lesson import Labelled, Lesson, Separation
from scenes.lesson.samples import Samples

# Inputs of the built-in lecture.
WANDERER, DESTINATION = 16, (0.0, 3.0)
EXTREME_PENALTIES = (1000.0, 0.1)

CONTRAST = 1.5  # the least ratio of the two margins that are compared
MOST_BARS = 40
ROUNDS = 10
TOO_WIDE, TOO_NARROW = 0.35, 2.0  # times the best w


def _between(planes: Sequence[Hyperplane], share: float) -> Hyperplane:
    """Partway along a row of fits that are close enough together to be joined by straight lines."""
    place = float(np.clip(share, 0, 1)) * (len(planes) - 1)
    one, other, part = planes[floor(place)], planes[ceil(place)], place % 1
    return Hyperplane(one.w + part * (other.w - one.w), one.b + part * (other.b - one.b))


@dataclass(frozen=True, eq=False)
class Walk:
    """One sample's walk, and the hard margin all along it."""

    home: Vector
    end: Vector
    label: int
    row: int | None  # none for a sample that we added
    planes: tuple[Hyperplane, ...]

    @classmethod
    def of(cls, data: Labelled, *, built_in: bool) -> "Walk":
        others = np.arange(len(data.labels)) != (WANDERER if built_in else -1)
        # Only the corners of the hulls can touch a street.
        minus, plus = hulls(data.points[others], data.labels[others])
        X, y = np.vstack([minus, plus]), np.repeat([-1, 1], [len(minus), len(plus)])
        if built_in:
            home, end, label = data.points[WANDERER], np.array(DESTINATION), data.labels[WANDERER]
        else:
            bulk = data.samples.bulk
            axes = np.linspace(bulk.min(axis=0), bulk.max(axis=0), 30).T
            end, label = worst_place(X, y, np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2))
            home = _heart(data.samples, label)
        fits = (fit_svm([*X, place], [*y, label]) for place in np.linspace(home, end, 61))
        planes = tuple(fit.plane for fit in fits)
        return cls(home, end, int(label), WANDERER if built_in else None, planes)

    @property
    def is_added(self) -> bool:
        return self.row is None

    def plane(self, share: float) -> Hyperplane:
        return _between(self.planes, share)

    def margin(self, share: float) -> str:
        margin = 1 / self.plane(share).norm
        return significant(margin, 3 if margin >= 1 else 2)

    def angle(self, share: float) -> float:
        return float(np.arccos(np.minimum(self.planes[0].normal @ self.plane(share).normal, 1)))

    @property
    def turn(self) -> str:
        return degrees(self.angle(1), 1)

    @property
    def swings(self) -> bool:
        return bool(self.angle(1) > np.radians(3))

    @property
    def first_margin(self) -> str:
        return self.margin(0)

    @property
    def last_margin(self) -> str:
        return self.margin(1)


def _heart(samples: Samples, label: int) -> Vector:
    """A point inside a class's hull that no far outlier drags away."""
    own = replace(samples, points=samples.points[samples.labels == label])
    return np.asarray(own.bulk.mean(axis=0))


@dataclass(frozen=True, eq=False)
class Fit:
    """What is shown of one soft margin. Its counts are of every row that it was fitted to."""

    C: float
    plane: Hyperplane
    slack: float
    support: int
    mistakes: int
    total: int
    ringed: Indices  # the support vectors, among the samples that are drawn
    capped: Indices  # those with α = C
    prices: Vector  # α / C of the support vectors, from the greatest; of a crowd, evenly spaced

    @classmethod
    def of(cls, fit: LinearSVM, drawn: Indices | slice = slice(None)) -> "Fit":
        assert fit.C is not None
        prices = np.sort(fit.alpha[fit.support])[::-1] / fit.C
        bars = np.linspace(0, len(prices) - 1, min(len(prices), MOST_BARS)).round().astype(int)
        counts = len(fit.support), int((~fit.correct).sum()), len(fit.y)
        ringed, capped = np.flatnonzero(fit.alpha[drawn]), np.flatnonzero(fit.alpha[drawn] == fit.C)
        return cls(fit.C, fit.plane, float(fit.slack.sum()), *counts, ringed, capped, prices[bars])

    @property
    def penalty(self) -> str:
        return significant(self.C, trim=True)

    @property
    def margin(self) -> str:
        return significant(1 / self.plane.norm)

    @property
    def accuracy(self) -> str:
        return percent(1 - self.mistakes / self.total)

    @property
    def errors(self) -> str:
        return counted(self.mistakes, "mistake")


@dataclass(frozen=True, eq=False)
class Overlap:
    """Classes that no line separates, and a street on which to explain slack."""

    data: Labelled
    hulls: tuple[Matrix, Matrix]
    witness: Vector  # a point of both
    added: Vector | None
    C: float
    street: Hyperplane  # the best at C; if that has w = 0, any
    last_b: float  # what b comes to as w shrinks to nothing
    is_void: bool

    @classmethod
    def of(cls, data: Labelled, added: Vector | None, fit: Fit) -> "Overlap":
        witness, is_void = _witness(data) if added is None else added, not fit.plane.norm
        street = (_any_street(data.samples), fit.plane.b) if is_void else (fit.plane, 0.0)
        return cls(data, hulls(data.points, data.labels), witness, added, fit.C, *street, is_void)

    @property
    def samples(self) -> Samples:
        return self.data.samples

    @property
    def penalty(self) -> str:
        return significant(self.C, trim=True)

    @property
    def overview(self) -> Matrix:
        return np.vstack([self.samples.bulk, self.witness])

    @property
    def meeting(self) -> Matrix:
        """The neighbourhood of the point that is in both hulls."""
        return np.asarray(
            np.add.outer(np.array([-1, 1]) * extent(self.samples) / 4.5, self.witness)
        )

    def walker(self, margin: float) -> Vector:
        """Where a sample of class +1 has this y f."""
        foot = self.street.foot(self.witness)
        return foot + margin * self.street.normal / self.street.norm

    @property
    def close_up(self) -> Matrix:
        added = [] if self.added is None else [self.added]
        return np.array([self.walker(2.3), self.walker(-1.8), *added])

    def slack_at(self, margin: float) -> float:
        return float(hinge(margin))

    def hinge_curve(self, start: float, end: float) -> Matrix:
        margins = np.array([start, np.clip(1, end, start), end])
        return np.column_stack([margins, hinge(margins)])

    def scaled(self, share: float) -> Hyperplane:
        return Hyperplane(
            share * self.street.w, self.last_b + share * (self.street.b - self.last_b)
        )

    @property
    def best_share(self) -> float:
        return 0.0 if self.is_void else 1.0

    def costs(self, share: float) -> Vector:
        """½‖w‖², and C Σ ξ."""
        plane = self.scaled(share)
        slack = hinge(self.data.labels * plane(self.data.points)).sum()
        return np.array([plane.norm**2 / 2, self.C * slack])

    @cached_property
    def cost_curves(self) -> list[Matrix]:
        """Each of the two costs, and their sum, against the share of w that is kept."""
        shares = np.linspace(0 if self.is_void else TOO_WIDE, TOO_NARROW, 67)
        costs = np.array([self.costs(share) for share in shares])
        return [np.column_stack([shares, each]) for each in (*costs.T, costs.sum(axis=1))]

    @cached_property
    def _unit(self) -> tuple[float, int]:
        """The last digit of a cost, and how many it has, for the best two to add up as shown."""
        best = self.costs(self.best_share)
        first = floor(log10(best.sum()))
        # Enough for the smaller cost of the street to be seen changing.
        fewest = int(np.clip(first - floor(log10(self.costs(1)[0])) + 2, 3, 7))
        units = [(10.0 ** (first + 1 - n), n) for n in range(fewest, 10)]
        exact = (u for u in units if (best / u[0]).round().sum() == round(best.sum() / u[0]))
        return next(exact, units[0])

    def bill(self, share: float) -> list[str]:
        """The two costs and their sum, as shown."""
        unit, digits = self._unit
        parts = (self.costs(share) / unit).round() * unit
        shown = alike(unit * 10 ** (digits - 1), digits)
        return [shown(cost) for cost in (*parts, parts.sum())]


@dataclass(frozen=True, eq=False)
class Dial:
    """Fits to the drawn samples at penalties in equal ratios, from the greatest to the least."""

    fits: tuple[Fit, ...]

    @classmethod
    def of(cls, samples: Samples, high: float, low: float, stops: int) -> "Dial":
        path = svm_path(samples.points, samples.labels, np.geomspace(high, low, stops))
        return cls(tuple(Fit.of(fit) for fit in path))

    @property
    def high(self) -> Fit:
        return self.fits[0]

    @property
    def low(self) -> Fit:
        return self.fits[-1]

    def plane(self, share: float) -> Hyperplane:
        return _between([fit.plane for fit in self.fits], share)

    def nearest(self, share: float) -> Fit:
        return self.fits[round(share * (len(self.fits) - 1))]

    def spot(self, share: float) -> tuple[float, float]:
        """log C, and the margin."""
        power = log10(self.high.C) + share * log10(self.low.C / self.high.C)
        return power, 1 / self.plane(share).norm

    @cached_property
    def curve(self) -> Matrix:
        return np.array([(log10(fit.C), 1 / fit.plane.norm) for fit in self.fits])

    def curve_until(self, share: float) -> Matrix:
        return np.vstack([self.curve[: floor(share * (len(self.fits) - 1)) + 1], self.spot(share)])

    @property
    def ticks(self) -> list[tuple[float, str]]:
        powers = range(round(log10(self.low.C)), round(log10(self.high.C)) + 1)
        fit = 5 if powers[0] >= -3 and powers[-1] <= 3 else 3
        every = ceil(len(powers) / fit)
        return [(power, significant(10.0**power, trim=True)) for power in powers[::every]]

    @property
    def recruits(self) -> bool:
        return self.low.support > self.high.support


@dataclass(frozen=True, eq=False)
class Comparison:
    """The lecturer's penalty beside another, and the whole range of penalties."""

    samples: Samples
    first: Fit
    second: Fit
    dial: Dial

    @classmethod
    def of(cls, data: Labelled, drawn: Indices, fit: LinearSVM) -> "Comparison":
        samples, first = data.samples, Fit.of(fit, drawn)
        low, high = np.log10(penalty_range(samples.points, samples.labels))
        dial = Dial.of(samples, 10.0 ** ceil(high), 10.0 ** round(low), 97)
        rivals = (fit_svm(data.points, data.labels, C) for C in _rivals(samples, first, dial))
        second = next(rival for rival in rivals if _contrasts(rival.norm, fit.norm))
        return cls(samples, first, Fit.of(second, drawn), dial)

    @property
    def is_cheaper(self) -> bool:
        return self.second.C < self.first.C

    @property
    def floods(self) -> bool:
        """Whether the first street is wider than all the samples."""
        return _floods(self.first.plane, self.samples)

    @property
    def in_view(self) -> Fit:
        """The first fit, unless only the second has edges to be seen."""
        return self.second if self.floods and not self.is_cheaper else self.first

    @property
    def is_sampled(self) -> bool:
        return len(self.samples.points) < self.samples.total


def _floods(plane: Hyperplane, samples: Samples) -> bool:
    return plane.norm * extent(samples) < 2


def _contrasts(one: float, other: float) -> bool:
    return max(one, other) >= CONTRAST * min(one, other)


def _rivals(samples: Samples, first: Fit, dial: Dial) -> Iterator[float]:
    """Round penalties that promise a clearly different street, the most telling first."""
    # The drawn samples give about the same street as all, at a C that is larger in proportion.
    share = len(samples.points) / samples.total

    def rung(number: int) -> float:
        return float(f"{3 if number % 2 else 1}e{number // 2}")

    def street(C: float) -> Hyperplane:
        return fit_svm(samples.points, samples.labels, C / share).plane

    bottom, top = (round(2 * log10(fit.C * share)) for fit in (dial.low, dial.high))
    dearer = map(rung, range(bottom, top + 1) if _floods(first.plane, samples) else ())
    cheaper = map(rung, count(min(top, floor(2 * log10(first.C))), -1))
    return chain(
        (C for C in dearer if not _floods(street(C).scaled(0.5), samples)),
        (C for C in cheaper if street(C).norm * CONTRAST <= first.plane.norm),
    )


@dataclass(frozen=True, eq=False)
class Trial:
    """Both extremes, fitted without some samples and then tried on them."""

    held_out: Indices
    planes: tuple[Hyperplane, ...]
    right: tuple[int, ...]

    @classmethod
    def of(cls, samples: Samples, penalties: Sequence[float], seed: int) -> "Trial":
        X, y, split = samples.points, samples.labels, hold_out(samples.labels, seed=seed)
        planes = tuple(fit_svm(X[split.train], y[split.train], C).plane for C in penalties)
        wrong = (plane.mistakes(X[split.test], y[split.test]) for plane in planes)
        return cls(split.test, planes, tuple(len(split.test) - each for each in wrong))


@dataclass(frozen=True, eq=False)
class Extremes:
    """A huge penalty and a small one, on the drawn samples."""

    samples: Samples
    huge: Fit
    fading: Dial  # from the small one towards zero
    trials: tuple[Trial, ...]

    @classmethod
    def of(cls, samples: Samples, huge: float, small: float) -> "Extremes":
        trials = tuple(Trial.of(samples, (huge, small), seed) for seed in range(ROUNDS))
        fit = Fit.of(fit_svm(samples.points, samples.labels, huge))
        return cls(samples, fit, Dial.of(samples, small, small / 1e4, 49), trials)

    @property
    def small(self) -> Fit:
        return self.fading.high

    @property
    def rounds(self) -> int:
        return len(self.trials)

    def scores(self, rounds: int) -> Vector:
        """The share of held-out samples that each gets right, over the first so many trials."""
        trials = self.trials[:rounds]
        tried = sum(len(trial.held_out) for trial in trials)
        return np.asarray(np.sum([trial.right for trial in trials], axis=0) / tried)

    @property
    def huge_score(self) -> str:
        return percent(self.scores(self.rounds)[0])

    @property
    def small_score(self) -> str:
        return percent(self.scores(self.rounds)[1])

    @property
    def is_close(self) -> bool:
        return bool(np.ptp(self.scores(self.rounds)) < 0.01)

    @property
    def small_wins(self) -> bool:
        return bool(self.scores(self.rounds).argmax())

    @property
    def huge_errs_more(self) -> bool:
        return self.huge.mistakes > self.small.mistakes

    @property
    def huge_wobbles(self) -> bool:
        """Whether its direction varies clearly more from trial to trial."""
        planes = list(zip(*(trial.planes for trial in self.trials), strict=True))
        if not all(plane.norm for plane in chain(*planes)):
            return False
        huge, small = (np.var([plane.normal for plane in each], axis=0).sum() for each in planes)
        return bool(huge > 1.5 * small + 1e-4)

    def wrong(self, fit: Fit) -> Matrix:
        points = self.samples.points
        return points[np.flatnonzero(fit.plane.predict(points) != self.samples.labels)]

    def w_arrow(self, share: float) -> Matrix:
        """Its tail and tip, at a scale of its own."""
        bulk = self.samples.bulk
        tail = (bulk.min(axis=0) + bulk.max(axis=0)) / 2
        length = extent(self.samples) / 4 / self.small.plane.norm
        return np.array([tail, tail + length * self.fading.plane(share).w])


@dataclass(frozen=True, eq=False)
class SoftMarginFacts:
    samples: Samples  # those among which the outlier walks
    separation: Separation
    walk: Walk
    overlap: Overlap
    comparison: Comparison
    extremes: Extremes
    built_in: bool
    borrows: bool  # no line helps, so examples stand in from the comparison on

    @property
    def adds_outlier(self) -> bool:
        return self.overlap.added is not None

    @property
    def brings_back(self) -> bool:
        return self.separation.aside is not None and not self.separation.borrowed

    @property
    def ends_on_example(self) -> bool:
        return self.built_in or self.borrows


def slack_ways(samples: Samples, plane: Hyperplane, longest: float) -> tuple[Matrix, Matrix]:
    """The samples that need slack, and the nearest points of their edges. With w = 0, none."""
    if not plane.norm:
        return samples.points[:0], samples.points[:0]
    short = samples.labels * plane(samples.points) < 1 - 1e-6
    points = samples.points[short]
    return points, edge_feet(plane, points, samples.labels[short], longest)


def total_slack(samples: Samples, plane: Hyperplane) -> float:
    return float(hinge(samples.labels * plane(samples.points)).sum())


def facts(lesson: Lesson) -> SoftMarginFacts:
    apart, separation = lesson.separable("separable")
    built_in = lesson.data is None
    walk = Walk.of(apart, built_in=built_in or separation.borrowed)

    data, added = lesson.labelled("overlapping"), None
    if not built_in and separation.aside is None:
        data, added = _with_outlier(data, walk.label)
    data, drawn = _drawn(data)
    fit = fit_svm(data.points, data.labels, lesson.C)

    # Without a w there is nothing for C to change, and the sweeps see only the drawn samples.
    borrows = not (fit.norm and fit_svm(data.samples.points, data.samples.labels, lesson.C).norm)
    if borrows:
        made_up, rows = _drawn(Labelled.of(example("overlapping")))
        comparison = Comparison.of(made_up, rows, fit_svm(made_up.points, made_up.labels, lesson.C))
    else:
        comparison = Comparison.of(data, drawn, fit)
    overlap = Overlap.of(data, added, Fit.of(fit, drawn) if borrows else comparison.in_view)

    if built_in or borrows:
        extremes = Extremes.of(Samples.of(example("blobs_loose")), *EXTREME_PENALTIES)
    else:
        dial = comparison.dial
        extremes = Extremes.of(data.samples, 10 * dial.high.C, 10 * dial.low.C)
    parts = walk, overlap, comparison, extremes
    return SoftMarginFacts(apart.samples, separation, *parts, built_in, borrows)


def _drawn(data: Labelled) -> tuple[Labelled, Indices]:
    """The last row is always drawn, because it may be the outlier that we added."""
    samples, rows = drawn_with(data, np.array([len(data.labels) - 1]))
    return replace(data, samples=samples), rows


def _with_outlier(data: Labelled, label: int) -> tuple[Labelled, Vector]:
    """With one more sample of that class, well inside the hull of the other."""
    nearest = nearest_points(data.points, data.labels)
    shore = nearest.negative if label > 0 else nearest.positive
    place = (shore + _heart(data.samples, -label)) / 2
    points, labels = np.vstack([data.points, place]), np.append(data.labels, label)
    return replace(data, points=points, labels=labels), place


def _witness(data: Labelled) -> Vector:
    """A point of both hulls, from the samples in view if they overlap by themselves."""
    samples = data.samples
    low, high = samples.bulk.min(axis=0), samples.bulk.max(axis=0)
    seen = ((data.points >= low) & (data.points <= high)).all(axis=1)
    choices = (rows for rows in (seen, slice(None)) if np.ptp(data.labels[rows]))
    points = (separability(data.points[rows], data.labels[rows]).point for rows in choices)
    return next(point for point in points if point is not None)


def _any_street(samples: Samples) -> Hyperplane:
    w = np.array([3.0, 4.0]) / extent(samples) * 1.5
    return Hyperplane(w, -w @ samples.bulk.mean(axis=0))
