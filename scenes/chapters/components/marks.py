"""Pictures that are not scatter plots: a heat map, bars by name, and graphs."""

from collections.abc import Iterable, Sequence

import numpy as np

from mathcore import Matrix, Vector
from scenes.stage.layout import BODY, PANEL, PLOT, SMALLEST, WIDE_PLOT, Box
from scenes.stage.live import Live, Tracker, now
from scenes.stage.marks.axes import tick_step, ticks
from scenes.stage.marks.mark import Layer, Mark
from scenes.stage.marks.shapes import HAIR, PLAIN, THIN
from scenes.stage.motion import Motion, staggered
from scenes.stage.painting.ink import Fills, Ink, Strokes, faded, fill, outline
from scenes.stage.painting.typeset import Content, typeset
from scenes.stage.panel.rows import Chart, Row
from scenes.theme import Hue
from scenes.words.numbers import figure, significant

SQUARE = Box(0, 0, 1, 1).corners
HEAD, FOOT = 10.0, 84.0  # of the picture's region: the foot is for its credit and its tag
POSITIVE, NEGATIVE = Hue.DIRECTION, Hue.LOST


def text(content: Content, x: float, middle: float, across: float, hue: Hue = Hue.MUTED) -> Ink:
    lettering = typeset(content, SMALLEST)
    return lettering.stamps(lettering.aligned(x, middle + 9, across), hue)


def signed_cells(cells: Matrix, values: Vector) -> Iterable[Ink]:
    """Squares as strong as their values. A negative one has a minus sign, as well as its colour."""
    for hue, sign in ((POSITIVE, 1), (NEGATIVE, -1)):
        yield Fills(cells[sign * values > 0], hue, np.abs(values[sign * values > 0]).clip(0, 1))
    marked = cells[values < -0.1]
    reach = (marked[:, 1] - marked[:, 0]) / 5
    middles = marked.mean(axis=1)
    yield Strokes(np.stack([middles - reach, middles + reach], axis=1), Hue.INK, 2.0, 0.8)


class Names(Mark):
    """The columns' names down the left of the picture, each heading a row."""

    layer = Layer.TEXT

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self.names = names
        self.room = max(typeset(name, SMALLEST).box.right for name in names) + 20
        self.picked: Tracker[Vector] = Tracker(np.zeros(len(names)))

    def highlight(self, rows: Sequence[int]) -> Motion:
        return self.picked.to(np.isin(range(len(self.names)), rows).astype(float))

    def rows(self) -> Box:
        """What is beside the names."""
        plot = self.layout.plot()
        left, top = plot.left - 70 + self.room, PLOT.top + HEAD
        height = min(PLOT.bottom - FOOT - top, 90 * len(self.names))
        spare = (PLOT.bottom - FOOT - top - height) / 2
        return Box(left, top + spare, plot.right, top + spare + height)

    def middles(self) -> Vector:
        rows, count = self.rows(), len(self.names)
        return rows.top + rows.height * (np.arange(count) + 0.5) / count

    def draw(self) -> Iterable[Ink]:
        right = self.rows().left - 16
        shown = staggered(self.progress(), len(self.names))
        rows = zip(self.names, self.middles(), self.picked(), shown, strict=True)
        for name, middle, picked, opacity in rows:
            letters = text(name, right, middle, 1, Hue.INK)
            if picked:
                yield fill(letters.box.padded(6).corners, Hue.DISTANCE, 0.25 * picked)
            yield faded(letters, opacity)


class HeatMap(Mark):
    layer = Layer.AREA

    def __init__(self, names: Names, matrix: Matrix, cell: tuple[int, int]) -> None:
        super().__init__()
        self.names, self.matrix, self.cell, self.ringed = names, matrix, cell, Tracker(0.0)

    def draw(self) -> Iterable[Ink]:
        rows, count = self.names.rows(), len(self.matrix)
        size = np.array([min(rows.width - 40, max(rows.height, 44 * count)), rows.height]) / count
        places = np.indices((count, count))[::-1].reshape(2, -1).T
        corner = np.array([rows.left + 40, rows.top])
        cells = corner + (places[:, None] + 0.03 + 0.94 * SQUARE) * size
        shown = staggered(self.progress(), count)[places[:, 1]]
        yield from signed_cells(cells, self.matrix.ravel() * shown)
        for at, middle in enumerate(self.names.middles()):
            yield text(figure(at + 1), rows.left + 28, middle, 1)
            yield text(figure(at + 1), corner[0] + (at + 0.5) * size[0], rows.top - 20, 0.5)
        if self.ringed():
            ring = Box.around(cells[self.cell[0] * count + self.cell[1]])
            yield outline(ring.padded(2), Hue.INK, 5 * self.ringed())


class ColourKey(Row):
    """The heat map's colours, from a correlation of -1 to one of 1."""

    room = 124.0

    def __init__(self, title: Content) -> None:
        super().__init__()
        self.title = title

    def draw(self) -> Iterable[Ink]:
        values, top = np.linspace(-1, 1, 5), self.top()
        size = np.array([PANEL.width / len(values), 44])
        places = np.outer(range(len(values)), [1, 0])[:, None] + 0.03 + 0.94 * SQUARE
        cells = np.array([PANEL.left, top + 42]) + places * size
        yield text(self.title, PANEL.left, top + 14, 0)
        yield from signed_cells(cells, values)
        for value, (x, _) in zip(values, cells.mean(axis=1), strict=True):
            yield text(significant(value, trim=True), x, top + 110, 0.5, Hue.INK)


class NamedBars(Mark):
    """A bar for each name, to either side of zero. A second set stands beside the first."""

    layer = Layer.AREA

    def __init__(
        self,
        names: Names,
        title: Content,
        values: Live[Vector],
        reach: float,
        *,
        place: int = 0,
        targets: Vector | None = None,
    ) -> None:
        super().__init__()
        self.names, self.title, self.values, self.targets = names, title, values, targets
        self.reach, self.place = 1.08 * reach or 1.0, place

    def draw(self) -> Iterable[Ink]:
        rows, middles = self.names.rows(), self.names.middles()
        width = min(PLOT.right - rows.left - 40, (WIDE_PLOT.right - rows.left - 120) / 2)
        zero, scale = rows.left + 20 + width / 2 + self.place * (width + 90), width / 2 / self.reach
        yield text(self.title, zero, rows.top - 24, 0.5)
        widest = typeset(significant(-tick_step(self.reach), trim=True), SMALLEST).box.right
        step = tick_step((widest + 40) / scale)
        for value in ticks(-self.reach, self.reach, step):
            x = zero + value * scale
            line = np.array([[[x, rows.top], [x, rows.bottom]]])
            yield Strokes(line, Hue.MUTED, HAIR, 0.2 if value else 0.8)
            yield text(significant(value, trim=True), x, rows.bottom + 22, 0.5)
        half = min(0.36 * rows.height / len(middles), 22)
        ends = zero + scale * now(self.values) * staggered(self.progress(), len(middles))
        for end, middle in zip(ends, middles, strict=True):
            bar = Box(zero, middle - half, end, middle + half)
            yield fill(bar.corners, POSITIVE if end > zero else NEGATIVE, 0.9)
        if self.targets is not None:
            places = np.column_stack([zero + scale * self.targets, middles])
            gaps = np.stack([np.column_stack([ends, middles]), places], axis=1)
            yield Strokes(gaps, Hue.INK, THIN + 3 * self.emphasis(), 0.7)
            marks = places[:, None] + np.array([[0, -half - 3], [0, half + 3]])
            yield Strokes(marks, Hue.INK, PLAIN + 4 * self.emphasis())


class EstimateRow(Row):
    """A column's name, over its estimate and its true value."""

    room = 84.0

    def __init__(self, name: str, estimate: Content, true: Content) -> None:
        super().__init__()
        self.title = typeset(name, BODY).fitted(PANEL.width)
        self.values = [typeset(each, BODY).fitted(0.55 * PANEL.width) for each in (estimate, true)]

    def draw(self) -> Iterable[Ink]:
        top, (estimate, true) = self.top(), self.values
        yield self.title.stamps(self.title.aligned(PANEL.left, top + 26), Hue.DIRECTION)
        yield estimate.stamps(estimate.aligned(PANEL.left, top + 72), Hue.DISTANCE)
        yield true.stamps(true.aligned(PANEL.right, top + 72, 1), Hue.INK)


class HalfChart(Chart):
    """A graph in one half of the picture's region, of a quantity against a count."""

    def __init__(self, title: Content, count: int, top: float, side: int) -> None:
        self.side = side
        counts = ticks(1, count, max(tick_step(count / 13 if count < 100 else count / 7), 1))
        numbers = [(at, figure(int(at))) for at in counts]
        super().__init__(title, (0, 0), (count + 0.6, top), x_ticks=numbers)
        self.view.shown = self.layout.plot_shown

    @property
    def bounds(self) -> Box:
        return self._box().padded(20)

    def presence(self) -> float:
        return self.layout.plot_shown()

    def _box(self) -> Box:
        plot = self.layout.plot()
        room = Box(plot.left - 70, plot.top - 20, plot.right, plot.bottom - FOOT)
        return room.part(0.52 * self.side, 0, 0.48 + 0.52 * self.side, 1)
