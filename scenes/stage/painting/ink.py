"""The three things that marks are drawn with."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self, TypeAlias

import cairo
import numpy as np
from numpy.typing import NDArray

from mathcore import Matrix, Vector
from scenes.own_slides import Picture
from scenes.stage.layout import FRAME, Box
from scenes.theme import Hue

Picks: TypeAlias = NDArray[np.intp] | NDArray[np.bool_] | slice


@dataclass(frozen=True, eq=False)
class Outline:
    """A small shape that is stamped many times: a glyph, or a sample's marker."""

    path: cairo.Path
    box: Box
    rim: float = 0.0  # pixels of background round it, which keep overlapping markers apart

    @cached_property
    def corners(self) -> Vector:
        return np.array(self.box)

    @classmethod
    def traced(cls, pen: "cairo.Context[Any]", rim: float = 0.0) -> "Outline":
        return cls(pen.copy_path(), Box(*pen.path_extents()), rim)


def new_pen() -> "cairo.Context[Any]":
    """A context for tracing outlines, magnified because Cairo keeps only 1/256 of a pixel."""
    pen = cairo.Context(cairo.ImageSurface(cairo.FORMAT_A8, 1, 1))
    pen.scale(256, 256)
    return pen


@dataclass(frozen=True, eq=False, kw_only=True)
class Placed:
    clip: Box = FRAME
    band: int = 0  # in 3D, inks of a lower band are farther away

    def but(self, **changes: object) -> Self:
        """A changed copy: a frame needs hundreds, and `dataclasses.replace` is slow."""
        new = object.__new__(type(self))
        vars(new).update(vars(self))
        vars(new).pop("box", None)
        vars(new).update(changes)
        return new


@dataclass(frozen=True, eq=False)
class Stamps(Placed):
    outlines: NDArray[np.object_]
    places: Matrix
    scales: Vector
    hues: NDArray[np.int64]
    opacity: Vector
    text: str | None = None  # what it reads, if it is text

    def __len__(self) -> int:
        return len(self.places)

    def take(self, picks: Picks) -> Self:
        names = ("outlines", "places", "scales", "hues", "opacity")
        return self.but(**{name: getattr(self, name)[picks] for name in names})

    @property
    def extremes(self) -> Matrix:
        boxes = np.concatenate([outline.corners for outline in self.outlines]).reshape(-1, 2, 2)
        return np.asarray(self.places[:, None] + boxes * self.scales[:, None, None])

    @cached_property
    def box(self) -> Box:
        return Box.around(self.extremes)


@dataclass(frozen=True, eq=False)
class Strokes(Placed):
    paths: NDArray[np.float64]  # (paths, points, 2)
    hue: Hue
    width: float
    opacity: float = 1.0
    dashed: bool = False

    def __len__(self) -> int:
        return len(self.paths)

    def take(self, picks: Picks) -> Self:
        return self.but(paths=self.paths[picks])

    @property
    def extremes(self) -> Matrix:
        return self.paths

    @cached_property
    def box(self) -> Box:
        return Box.around(self.paths).padded(self.width / 2)


@dataclass(frozen=True, eq=False)
class Fills(Placed):
    polygons: NDArray[np.float64]  # (polygons, corners, 2)
    hue: Hue
    opacity: Vector
    tiled: bool = False  # the faces of a surface, whose smoothed edges would show as seams

    def __len__(self) -> int:
        return len(self.polygons)

    def take(self, picks: Picks) -> Self:
        return self.but(polygons=self.polygons[picks], opacity=self.opacity[picks])

    @property
    def extremes(self) -> Matrix:
        return self.polygons

    @cached_property
    def box(self) -> Box:
        return Box.around(self.polygons)


@dataclass(frozen=True, eq=False, kw_only=True)
class Bitmap(Fills):
    """One upright rectangle, filled with a picture."""

    picture: Picture


Ink: TypeAlias = Stamps | Strokes | Fills


def fill(polygon: Matrix, hue: Hue, opacity: float = 1.0) -> Fills:
    return Fills(polygon[None], hue, np.array([opacity]))


def outline(box: Box, hue: Hue, width: float) -> Ink:
    return Strokes(box.corners[None, [0, 1, 2, 3, 0, 1]], hue, width)


def moved(ink: Ink, zoom: float, shift: Vector) -> Ink:
    """Enlarged about the frame's corner, and then shifted."""
    if ink.clip != FRAME:
        ink = ink.but(clip=Box.around(ink.clip.corners * zoom + shift))
    match ink:
        case Stamps():
            return ink.but(places=ink.places * zoom + shift, scales=ink.scales * zoom)
        case Strokes():
            return ink.but(paths=ink.paths * zoom + shift)
        case Fills():
            return ink.but(polygons=ink.polygons * zoom + shift)


def faded(ink: Ink, by: float) -> Ink:
    return ink if by == 1 else ink.but(opacity=ink.opacity * by)
