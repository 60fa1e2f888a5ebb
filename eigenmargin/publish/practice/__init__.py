"""For each chapter, a few lines of Python that reproduce its numbers, and exercises on its data."""

from collections.abc import Callable

from eigenmargin.publish.practice import components, curves, lines, streets
from eigenmargin.publish.practice.sheet import Practice
from scenes.lesson.lesson import Lesson

PRACTICE: dict[str, Callable[[Lesson], Practice]] = {
    "vectors": components.vectors,
    "eigenvectors": components.eigenvectors,
    "projection": components.projection,
    "separation": lines.separation,
    "distance": lines.distance,
    "margin": streets.margin,
    "dual": streets.dual,
    "soft-margin": streets.soft_margin,
    "lift": curves.lift,
    "kernels": curves.kernels,
}
