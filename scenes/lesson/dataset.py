"""Samples with their names: all that the lecture knows of a table."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Dataset:
    points: NDArray[np.float64]  # (samples, columns), with two columns or more
    columns: tuple[str, ...]
    labels: NDArray[np.int64] | None = None  # -1 or +1 for each sample
    classes: tuple[str, str] | None = None  # the names of -1 and +1
