"""What the penalty C does to a soft margin: two side by side, a sweep, and a fair test."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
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
    penalty_range,
    svm_path,
)
from scenes.lesson.drawn import extent
from scenes.lesson.figures import counted, percent, rounded, significant
from scenes.lesson.lesson import Labelled
from scenes.lesson.samples import Samples

CONTRAST = 1.5  # the least ratio of the two margins that are compared
DIGITS = 3  # of a penalty
MOST_BARS = 40
ROUNDS = 10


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
        return significant(self.C, DIGITS, trim=True)

    @property
    def margin(self) -> str:
        return significant(1 / self.plane.norm)

    @property
    def spot(self) -> tuple[float, float]:
        """log C, and the margin."""
        return log10(self.C), 1 / self.plane.norm

    @property
    def accuracy(self) -> str:
        return percent(1 - self.mistakes / self.total)

    @property
    def errors(self) -> str:
        return counted(self.mistakes, "mistake")


@dataclass(frozen=True, eq=False)
class Dial:
    """Turned from 0 to 1, it takes C from the greatest to the least in equal ratios."""

    samples: Samples
    greatest: float
    least: float

    def fit(self, share: float) -> Fit:
        """Solved afresh, on the drawn samples, for C exactly as it is shown."""
        C = rounded(self.greatest * (self.least / self.greatest) ** share, DIGITS)
        return Fit.of(fit_svm(self.samples.points, self.samples.labels, C))

    @cached_property
    def high(self) -> Fit:
        return self.fit(0)

    @cached_property
    def low(self) -> Fit:
        return self.fit(1)

    @cached_property
    def curve(self) -> Matrix:
        penalties = np.geomspace(self.greatest, self.least, 97)
        path = svm_path(self.samples.points, self.samples.labels, penalties)
        return np.array([Fit.of(fit).spot for fit in path])

    def curve_until(self, fit: Fit) -> Matrix:
        return np.vstack([self.curve[self.curve[:, 0] > fit.spot[0]], fit.spot])

    @property
    def corner(self) -> tuple[float, float]:
        """Of its chart: at the greatest C, and no margin."""
        return log10(self.greatest), 0.0

    @property
    def ticks(self) -> list[tuple[float, str]]:
        powers = range(round(log10(self.least)), round(log10(self.greatest)) + 1)
        most = 5 if powers[0] >= -3 and powers[-1] <= 3 else 3
        every = ceil(len(powers) / most)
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
        dial = Dial(samples, 10.0 ** ceil(high), 10.0 ** round(low))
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

    bottom, top = (round(2 * log10(C * share)) for C in (dial.least, dial.greatest))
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
        return cls(samples, fit, Dial(samples, small, small / 1000), trials)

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
    def err_alike(self) -> bool:
        return self.huge.mistakes == self.small.mistakes

    @cached_property
    def tilts(self) -> list[Matrix]:
        """For each penalty: the round, and the degrees by which its boundary differs from usual."""
        ws = np.array([[plane.w @ [1, 1j] for plane in trial.planes] for trial in self.trials]).T
        turns = np.angle(ws * ws.mean(axis=1, keepdims=True).conj(), deg=True)
        return [np.column_stack([np.arange(1, self.rounds + 1), each]) for each in turns]

    @property
    def tilt_range(self) -> Matrix:
        reach = 1.1 * max(np.abs(np.vstack(self.tilts)[:, 1]).max(), 5)
        return np.array([[1, -reach], [self.rounds, reach]])

    @property
    def huge_wobbles(self) -> bool:
        """Whether its direction varies clearly more from round to round."""
        huge, small = (each[:, 1].std() for each in self.tilts)
        return bool(huge > 1.3 * small + 0.5)

    def wrong(self, fit: Fit) -> Matrix:
        points = self.samples.points
        return points[np.flatnonzero(fit.plane.predict(points) != self.samples.labels)]

    @property
    def close_up(self) -> Matrix:
        """Where the mistakes are made."""
        bulk, huge = self.samples.bulk, self.huge
        places = [self.samples.points[huge.ringed], self.wrong(huge), self.wrong(self.small)]
        seen = np.clip(np.vstack(places), bulk.min(axis=0), bulk.max(axis=0))
        around = np.add.outer(np.array([-1, 1]) * extent(self.samples) / 5, seen.mean(axis=0))
        return np.vstack([seen, around])
