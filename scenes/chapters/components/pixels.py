"""Rows of a table that are pictures."""

from collections.abc import Iterable

import numpy as np

from mathcore import Matrix, Vector
from scenes.props.turning_cloud import Labeller
from scenes.stage.layout import SMALL, Box
from scenes.stage.live import Live, Tracker, live, now
from scenes.stage.marks.mark import Layer, Mark
from scenes.stage.marks.shapes import THIN
from scenes.stage.motion import Motion, staggered
from scenes.stage.painting.ink import Fills, Ink, Strokes, outline
from scenes.stage.painting.typeset import Content, typeset
from scenes.theme import Hue
from scenes.words.numbers import figure

from .facts import Pictures
from .marks import FOOT, SQUARE, signed_cells, text


class Pixels(Mark):
    """A row of the table as a picture. Without `white`, it is a component, whose signs matter."""

    layer = Layer.AREA

    def __init__(
        self,
        values: Live[Vector],
        shape: tuple[int, int],
        box: Box,
        title: Live[Content],
        white: float | None = None,
    ) -> None:
        """`box` is in shares of the picture's region."""
        super().__init__()
        self.values, self.shape, self.title, self.white = values, shape, title, white
        self.box, self.unrolled = Tracker(box, Box.towards), Tracker(0.0)

    def square(self) -> Box:
        box = self.layout.plot().part(*self.box())
        half = (min(box.width, box.height - 40)) / 2
        return Box(*(box.centre - half), *(box.centre + half)).moved(0, 20)

    def cells(self) -> Matrix:
        """Unrolling, each line of pixels in turn leaves for its place in one long row."""
        (lines, across), square, plot = self.shape, self.square(), self.layout.plot()
        line, place = np.divmod(np.arange(lines * across), across)
        grid = (
            square[:2] + (np.column_stack([place, line])[:, None] + SQUARE) * square.width / across
        )
        size = plot.width / len(line)
        starts = np.outer(np.arange(len(line)), [1, 0])[:, None] + SQUARE
        strip = np.array([plot.left, plot.bottom - FOOT - size - 10]) + starts * size
        return np.asarray(
            grid + (strip - grid) * staggered(self.unrolled(), lines)[line, None, None]
        )

    def draw(self) -> Iterable[Ink]:
        values, cells, square = now(self.values), self.cells(), self.square()
        title = typeset(now(self.title), SMALL)
        yield from title.inks(title.aligned(square.centre[0], square.top - 16, 0.5), Hue.MUTED)
        if self.white is None:
            yield from signed_cells(cells, values / np.abs(values).max())
        else:
            yield Fills(cells, Hue.INK, (values / self.white).clip(0, 1))
        yield Strokes(cells[:, [0, 1, 2, 3, 0]], Hue.MUTED, 1.0, 0.3)
        yield outline(square, Hue.MUTED, THIN + 4 * self.emphasis())


class PixelNumbers(Pixels):
    def draw(self) -> Iterable[Ink]:
        yield outline(self.square(), Hue.MUTED, THIN)
        for value, (x, y) in zip(now(self.values), self.cells().mean(axis=1), strict=True):
            yield text(figure(round(value)), x, y, 0.5, Hue.INK if value else Hue.MUTED)


class Digit:
    """A picture, its numbers, the components as pictures, and the picture rebuilt from them."""

    def __init__(self, pictures: Pictures, label: Labeller) -> None:
        shape, white, self.count = pictures.shape, pictures.original.max(), Tracker(0.0)
        large, beside = Box(0.1, 0, 0.5, 0.8), Box(0.5, 0, 0.9, 0.8)
        self.original = Pixels(pictures.original, shape, large, label("original"), white)
        self.numbers = PixelNumbers(pictures.original, shape, beside, "")
        across = len(pictures.components) + 1
        boxes = [Box(at / across, -0.04, (at + 1) / across, 0.36) for at in range(across)]
        self.mean = Pixels(pictures.mean, shape, boxes[0], label("mean"), white)
        self.components = [
            Pixels(weights, shape, boxes[number], label("component", number=number))
            for number, weights in enumerate(pictures.components, 1)
        ]
        values = live(lambda: pictures.rebuilding.at(self.count()))
        title = live(lambda: label("rebuilt", count=int(self.count())))
        self.rebuilt = Pixels(values, shape, Box(0.5, 0.39, 0.8, 0.93), title, white)

    def make_room(self) -> Motion:
        return self.original.unrolled.to(0.0, 2) + self.original.box.to(Box(0.2, 0.39, 0.5, 0.93))
