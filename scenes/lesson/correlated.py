"""Where the chapters on PCA start: the first two columns, standardised."""

from dataclasses import dataclass, replace

import numpy as np

from mathcore import Matrix, Standardised, correlation_matrix, covariance, recorrelate, standardise
from scenes.lesson.dataset import Dataset
from scenes.lesson.examples import example
from scenes.lesson.lesson import Lesson
from scenes.lesson.samples import Samples

UNSEEN = 0.005  # a difference that two decimal places do not show
WEAK = 0.3  # a correlation that the eye barely sees


@dataclass(frozen=True, eq=False)
class Correlated:
    """Two standardised columns, and the cases that the words must tell apart."""

    samples: Samples
    correlation: float

    @property
    def matrix(self) -> Matrix:
        return correlation_matrix(self.correlation)

    @property
    def is_round(self) -> bool:
        return abs(self.correlation) < UNSEEN

    @property
    def is_flat(self) -> bool:
        """Whether the samples lie on one line, as nearly as the figures show."""
        return 1 - abs(self.correlation) < UNSEEN

    @property
    def has_outliers(self) -> bool:
        return len(self.samples.bulk) < len(self.samples.points)

    @property
    def is_flat_from_afar(self) -> bool:
        """The samples in view need not look like a line at all."""
        return self.is_flat and self.has_outliers

    @property
    def is_weak(self) -> bool:
        return abs(self.correlation) < WEAK

    @property
    def is_falling(self) -> bool:
        return self.correlation < 0

    @property
    def sign(self) -> str:
        return "negative" if self.is_falling else "positive"

    def recorrelated(self, correlation: float) -> Matrix:
        return recorrelate(self.samples.points, self.correlation, correlation)


def two_columns(lesson: Lesson) -> tuple[Dataset, Standardised, Correlated]:
    """In their own units; standardised; and as a plot shows them."""
    data = lesson.data or example("pca_six")
    data = replace(data, points=data.points[:, :2], columns=data.columns[:2])
    scaled = standardise(data.points)
    samples = Samples.of(replace(data, points=scaled.z), standardised=True)
    return data, scaled, Correlated(samples, float(np.clip(covariance(scaled.z)[0, 1], -1, 1)))
