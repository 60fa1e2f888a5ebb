"""What a chapter's practice is made of. Its prose is Typst markup."""

from dataclasses import dataclass
from io import StringIO
from math import ceil, floor, log10
from textwrap import dedent
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mathcore import Hyperplane, Labels, Matrix
from scenes.lesson.figures import significant
from scenes.lesson.lesson import Labelled
from scenes.stage.typeset import markup_of
from scenes.words import Phrase, named


class Exercise(NamedTuple):
    question: str
    answer: str  # worked from the rounded numbers of the question


@dataclass(frozen=True, eq=False)
class Practice:
    about: str  # what the table holds
    points: Matrix
    labels: Labels | None
    imports: tuple[str, ...]
    code: str  # the comment after each `print` is what mathcore makes of the same thing
    exercises: list[Exercise]

    @classmethod
    def on(
        cls, data: Labelled, imports: tuple[str, ...], code: str, exercises: list[Exercise]
    ) -> "Practice":
        samples = data.samples
        about = (
            f"the {len(data.points):,} samples as this chapter plots them: {name(samples.x)}, "
            f"{name(samples.y)}{' (both standardised)' * samples.standardised} and the label, "
            f"which is $-1$ for “{name(samples.minus)}” and $+1$ for “{name(samples.plus)}”."
        )
        return cls(about, data.points, data.labels, imports, code, exercises)

    def script(self, stem: str) -> str:
        read = f'np.loadtxt("{stem}.csv", delimiter=",", skiprows=1)'
        labelled = f"table = {read}\nX, y = table[:, :2], table[:, 2]"
        load = f"X = {read}" if self.labels is None else labelled
        return "\n".join(["import numpy as np", *self.imports, "", load]) + dedent(self.code)

    @property
    def csv(self) -> str:
        """Its header is ours, since a spreadsheet would run a name that starts with =."""
        header = [f"x{number + 1}" for number in range(self.points.shape[1])]
        rows, file = self.points.tolist(), StringIO()
        if self.labels is not None:
            header.append("y")
            rows = [[*row, label] for row, label in zip(rows, self.labels.tolist(), strict=True)]
        for row in (header, *rows):
            print(*row, sep=",", file=file)
        return file.getvalue()


def name(text: str) -> str:
    """A user's text, which can then only be shown."""
    return markup_of(Phrase((named(text),)))


def printed(*values: ArrayLike) -> str:
    """As Python would print them, near enough, to four digits."""

    def one(value: ArrayLike) -> str:
        numbers = np.atleast_1d(value).astype(float)
        numbers = np.where(np.abs(numbers) > 1e-12 * np.abs(numbers).max(), numbers, 0)
        text = " ".join(f"{number:.4g}" for number in numbers)
        return f"[{text}]" if np.ndim(value) else text

    return " ".join(map(str, (v if isinstance(v, int) else one(v) for v in values)))


def exact(value: ArrayLike) -> str:
    """A given number or vector, or one that a sum or a product of them gives, as maths."""
    return _maths(value, 10)


def about(value: ArrayLike) -> str:
    """A result, with the = or ≈ that it deserves."""
    short = _maths(value, 4)
    return f"{'=' if short == exact(value) else 'approx'} {short}"


def term(value: float) -> str:
    """A number that follows another in a sum."""
    return f"{'-' if value < 0 else '+'} {exact(abs(value))}"


def _maths(value: ArrayLike, digits: int) -> str:
    if np.ndim(value):
        return f"({', '.join(_maths(each, digits) for each in np.asarray(value))})"
    number = float(np.asarray(value))
    mantissa, is_scaled, _ = significant(abs(number), digits, trim=True).partition("×")
    power = int(f"{number:.{digits - 1}e}".partition("e")[2])
    scale = f" times 10^({power})" if is_scaled else ""
    return f"{'-' * (number < 0)}{mantissa.replace(',', ' thin ')}{scale}"


def places_for(points: Matrix) -> int:
    """Enough decimal places to tell these samples apart, and few enough for a pencil."""
    spread = np.ptp(np.quantile(points, [0.1, 0.9], axis=0), axis=0).max() or np.ptp(points) or 1
    return 2 - ceil(log10(spread))


def tidy(value: ArrayLike, digits: int = 2) -> Matrix:
    """To so many digits of its largest entry."""
    largest = np.abs(value).max() or 1
    return np.round(np.asarray(value, float), digits - 1 - floor(log10(largest)))


def tidy_plane(plane: Hyperplane, points: Matrix) -> Hyperplane:
    """Short coefficients that give much the same f among these points, however far out they are."""
    w, middle = tidy(plane.w), np.median(points, axis=0)
    reach = np.abs(plane(points)).max() or 1
    return Hyperplane(w, round(float(plane(middle) - w @ middle), 2 - floor(log10(reach))))


def value_of(plane: Hyperplane, points: ArrayLike) -> Matrix:
    """f as a pencil gives it, without the last bits that binary fractions leave."""
    size = np.abs(points).max() * np.abs(plane.w).max() + abs(plane.b) or 1
    return np.round(plane(points), 12 - ceil(log10(size)))


def listed(points: Matrix, labels: Labels | None = None) -> str:
    tags = [""] * len(points) if labels is None else [f" with $y = {y:+}$" for y in labels]
    *most, last = (f"${exact(point)}${tag}" for point, tag in zip(points, tags, strict=True))
    return f"{', '.join(most)} and {last}" if most else last


def given(plane: Hyperplane) -> str:
    return f"$w = {exact(plane.w)}$ and $b = {exact(plane.b)}$"


def spread_over(values: Matrix, count: int) -> list[int]:
    """The positions of so many values, from the least to the greatest."""
    ranks = np.unique(np.linspace(0, len(values) - 1, count).round().astype(int))
    return [int(index) for index in np.argsort(values, kind="stable")[ranks]]
