"""Which data each chapter gets."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mathcore import Labels, Matrix, pca, set_aside, standardise
from scenes.lesson.dataset import Dataset
from scenes.lesson.examples import example
from scenes.lesson.figures import counted
from scenes.lesson.samples import Samples

MOST_SET_ASIDE = 1 / 3


@dataclass(frozen=True, eq=False)
class Labelled:
    """Every sample of two classes in the plane, for computing; and the part that is drawn."""

    points: Matrix
    labels: Labels
    samples: Samples

    @classmethod
    def of(cls, data: Dataset, *, standardised: bool = False) -> "Labelled":
        assert data.labels is not None, "the syllabus keeps this chapter from unlabelled data"
        return cls(data.points, data.labels, Samples.of(data, standardised=standardised))


@dataclass(frozen=True, eq=False)
class Separation:
    """How the chapters on the hard margin came by classes that a line separates."""

    aside: Samples | None = None  # the user's samples that were in the way
    minus_aside: int = 0
    plus_aside: int = 0
    borrowed: bool = False  # too many were, so the built-in example stands in

    @property
    def count(self) -> str:
        return counted(self.minus_aside + self.plus_aside, "sample")


@dataclass(frozen=True, eq=False)
class Lesson:
    data: Dataset | None = None  # the user's; without it each chapter takes its built-in example
    standardised: bool = False
    C: float = 1.0
    sigma: float | None = None  # the Gaussian kernel's width; without it, one that suits the data
    lift: str = "bowl"  # the one that is tried on the user's data

    @property
    def has_classes(self) -> bool:
        return self.data is None or self.data.labels is not None

    @cached_property
    def scaled(self) -> Dataset:
        """The user's data, every column of it, scaled as she asked."""
        assert self.data is not None
        if not self.standardised:
            return self.data
        return replace(self.data, points=standardise(self.data.points).z)

    @cached_property
    def plane(self) -> Dataset:
        """The user's data as the SVM sees it: two columns, or the first two components of more."""
        data = self.scaled
        if len(data.columns) == 2:
            return data
        scores = pca(data.points).scores(data.points)[:, :2]
        return replace(data, points=scores, columns=("first component", "second component"))

    def labelled(self, builtin: str) -> Labelled:
        return Labelled.of(example(builtin)) if self.data is None else self._labelled(self.plane)

    def separable(self, builtin: str) -> tuple[Labelled, Separation]:
        """Classes that a line separates: hers, hers less those in the way, or the example."""
        whole = self.labelled(builtin)
        if self.data is None or not (aside := set_aside(whole.points, whole.labels)).any():
            return whole, Separation()
        minus, plus = (int(np.sum(whole.labels[aside] == label)) for label in (-1, 1))
        if aside.mean() > MOST_SET_ASIDE or len(set(whole.labels[~aside])) < 2:
            return Labelled.of(example(builtin)), Separation(
                whole.samples, minus, plus, borrowed=True
            )
        kept, gone = (
            self._labelled(
                replace(self.plane, points=whole.points[rows], labels=whole.labels[rows])
            )
            for rows in (~aside, aside)
        )
        return kept, Separation(gone.samples, minus, plus)

    def _labelled(self, data: Dataset) -> Labelled:
        own_columns = len(self.scaled.columns) == 2
        return Labelled.of(data, standardised=self.standardised and own_columns)
