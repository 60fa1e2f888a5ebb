"""Text: names on a plot, and words at a fixed place in the frame."""

from collections.abc import Callable, Iterable
from itertools import product
from math import atan2, hypot, remainder

import numpy as np
from numpy.typing import ArrayLike

from mathcore import Matrix, Vector
from scenes.stage.layout import BODY, CAPTION, PLOT, SMALLEST, Box, gaps
from scenes.stage.live import Live, Tracker, live, mix, now, now_array
from scenes.stage.marks.mark import Layer, Mark
from scenes.stage.motion import staggered
from scenes.stage.painting.ink import Fills, Ink, Stamps, Strokes, faded, fill, outline
from scenes.stage.painting.typeset import Content, Type, typeset
from scenes.stage.view import Plot
from scenes.theme import Hue

UP, DOWN, LEFT, RIGHT = (0.0, 1.0), (0.0, -1.0), (-1.0, 0.0), (1.0, 0.0)
TURNS = np.radians(sorted(range(-165, 181, 15), key=abs))
REACHES = (0, 6, 14, 24, 36, 55, 80, 110, 145, 185)
EDGES = np.array([at for at in product(np.linspace(0, 1, 17), repeat=2) if {0, 1} & set(at)])
NEAR = 40  # the greatest reach that needs no leader line


class Lettered(Mark):
    layer = Layer.TEXT

    def _letters(self, inks: tuple[Stamps, Fills]) -> Iterable[Ink]:
        """The inks of set text, as far as they are written, and lit up when stressed."""
        glyphs, rules = inks
        if self.emphasis() and len(glyphs):
            yield fill(glyphs.box.padded(12).corners, Hue.DISTANCE, 0.18 * self.emphasis())
        yield glyphs.but(opacity=glyphs.opacity * staggered(self.progress(), len(glyphs)))
        yield faded(rules, self.progress())


class Floating(Lettered):
    """Text that has a choice of spots. `placement` picks one that is clear."""

    rank = 1  # labels choose in order of rank, and then of age
    type: Callable[[], Type]

    @property
    def precedence(self) -> tuple[int, int]:
        return self.rank, self.serial

    def strength(self) -> float:
        return self.opacity() * self.presence() * min(3 * self.progress(), 1)

    def spots(self) -> Matrix:
        """A row of numbers for each, with its favourite first."""
        raise NotImplementedError

    def boxes(self, spots: Matrix) -> Matrix:
        raise NotImplementedError

    def cost(self, spots: Matrix, boxes: Matrix, to_others: Vector) -> Vector:
        """Of taking each spot, where lying on a line counts 6.

        `to_others` is how far each box is from the nearest point that another label names.
        """
        raise NotImplementedError

    def standing(self) -> list[tuple[Box, float]]:
        """Where it is now, and how strongly."""
        raise NotImplementedError

    def _journey(self) -> tuple[Vector, Vector, float]:
        if (placement := self.layout.placement()) is None:
            return self.spots()[0], self.spots()[0], 0.0
        return placement.journey(self)

    def _clearness(self, box: Box) -> float:
        """It fades for as long as it is passing one that takes precedence."""
        placement, clearness = self.layout.placement(), 1.0
        for label in placement.labels if placement else ():
            if label.precedence >= self.precedence or not label.strength():
                continue
            for other, share in label.standing():
                if box.padded(6).overlaps(other):
                    nearness = 1 - min(gaps(np.array([box]), np.array([other])).item() / 6, 1)
                    clearness *= 1 - nearness * min(3 * share * label.strength(), 1)
        return clearness


class Label(Floating):
    """A name beside a point. It faces the viewer, stays in view and keeps clear of other marks."""

    def __init__(
        self,
        view: Plot,
        content: Live[Content],
        at: Live[ArrayLike],
        side: Live[ArrayLike] = UP,
        hue: Hue = Hue.INK,
        *,
        size: float = BODY + 2,
        gap: float = 14.0,
    ) -> None:
        """`side` is the direction that it prefers, in the data's coordinates.

        `at` may be a row of points along what it names, of which it prefers the first.
        """
        super().__init__()
        self.view, self.at, self.side, self.hue, self.gap = view, at, side, hue, gap
        self.type = live(lambda: typeset(now(content), size))
        self._points = live(lambda: view.project(now_array(at, 2)))
        self.box = live(lambda: Box(*self.boxes(self._spot()[None])[0].tolist()))

    def draw(self) -> Iterable[Ink]:
        box, lettering = self.box(), self.type()
        # The backing keeps grid lines and samples from running through the letters.
        backing = fill(box.padded(3).corners, Hue.BACKGROUND, 0.8 * self.progress())
        letters = self._letters(lettering.inks(box.centre - lettering.box.centre, self.hue))
        clearness = self._clearness(box)
        return [faded(ink, clearness) for ink in (*self._leader(box), backing, *letters)]

    def _leader(self, box: Box) -> Iterable[Ink]:
        """A thin line to what it names, when it has had to stand far off."""
        spot = self._spot()
        if (shown := min((spot[2] - NEAR) / 15, 1)) > 0:
            anchor = self._anchors(spot[:1])[0]
            end = anchor.clip(box.padded(5)[:2], box.padded(5)[2:])
            path = np.array([[mix(anchor, end, 0.15), end]])
            yield Strokes(path, self.hue, 2.0, 0.7 * shown * self.progress(), clip=self.view.clip)

    @property
    def bounds(self) -> Box:
        return self.view.clip

    def subjects(self) -> Matrix:
        return self._points()

    def standing(self) -> list[tuple[Box, float]]:
        return [(self.box(), 1.0)]

    def spots(self) -> Matrix:
        """Which of its points, the turn from its side, and the pixels beyond its gap."""
        grid = np.meshgrid(np.arange(len(self.subjects())), TURNS, REACHES, indexing="ij")
        return np.stack(grid, axis=-1).reshape(-1, 3)

    def _spot(self) -> Vector:
        start, end, share = self._journey()
        change = end - start
        change[1] = remainder(change[1], 2 * np.pi)
        return start + share * change

    def _anchors(self, along: Vector) -> Matrix:
        points = self.subjects()
        return np.column_stack([np.interp(along, np.arange(len(points)), x) for x in points.T])

    def boxes(self, spots: Matrix) -> Matrix:
        half, room = self.type().box.size / 2, self.view.region.padded(-4)
        angles = self._angle() + spots[:, 1]
        ways = np.column_stack([np.cos(angles), np.sin(angles)])
        # However long it is, its nearest corner or edge is at the gap.
        corners = half * np.clip(ways * np.maximum(half / 20, 1.4), -1, 1)
        centres = self._anchors(spots[:, 0]) + ways * (self.gap + spots[:, 2:]) + corners
        centres = np.clip(centres, room[:2] + half, room[2:] - half)
        return np.hstack([centres - half, centres + half])

    def cost(self, spots: Matrix, boxes: Matrix, to_others: Vector) -> Vector:
        along, turn, reach = spots.T
        own = self._anchors(along)
        distance = np.linalg.norm(own - own.clip(boxes[:, :2], boxes[:, 2:]), axis=1)
        ambiguity = np.clip((distance + 30 - to_others) / 30, 0, 2)
        is_on_it = (distance < 4) & (self.gap > 0)
        straying = 0.035 * along + 0.5 * abs(turn) + reach / 36
        return np.asarray(straying + ambiguity + 2 * is_on_it)

    def _angle(self) -> float:
        side, pose = now_array(self.side), self.view.pose()
        x, y = (pose.rotation * pose.scale)[:2, : len(side)] @ side
        return atan2(y, x) if hypot(x, y) > 1e-9 * pose.scale.max() else -np.pi / 2


class Notice(Floating):
    """Small words at the plot's edge, by preference in a corner. To go far, it fades across."""

    rank = 0
    hue = Hue.MUTED
    corner: tuple[int, int]  # its favourite, as shares of the plot's width and height

    def __init__(self, content: Content) -> None:
        super().__init__()
        self.content = content
        self.type = live(lambda: typeset(content, SMALLEST).fitted(PLOT.width - 32))

    @property
    def bounds(self) -> Box:
        return self.layout.plot()

    def spots(self) -> Matrix:
        return np.vstack([self.corner, EDGES])

    def boxes(self, spots: Matrix) -> Matrix:
        room, size = self.layout.plot().padded(-4), np.array([self.type().box.right + 24, 34])
        starts = room[:2] + spots * (room.size - size)
        return np.hstack([starts, starts + size])

    def cost(self, spots: Matrix, boxes: Matrix, to_others: Vector) -> Vector:
        is_corner = np.isin(spots, (0, 1)).all(axis=1)
        straying = 0.6 * abs(spots - self.corner).sum(axis=1) + 1.5 * ~is_corner
        return np.asarray(straying + 3 * (to_others < 20))

    def standing(self) -> list[tuple[Box, float]]:
        start, end, share = self._journey()
        old, new = (Box(*box) for box in self.boxes(np.array([start, end])).tolist())
        if old.padded(8).overlaps(new):
            return [(old.towards(new, share), 1.0)]
        return [(box, shown) for box, shown in ((old, 1 - share), (new, share)) if shown]

    def draw(self) -> Iterable[Ink]:
        for box, share in self.standing():
            letters = self.type().inks(np.array([box.left + 12, box.bottom - 9]), self.hue)
            shown = share * self._clearness(box)
            yield from (faded(ink, shown) for ink in (*self._backing(box), *letters))

    def _backing(self, box: Box) -> list[Ink]:
        return [fill(box.corners, Hue.BACKGROUND, 0.8)]


class Credit(Notice):
    """Says whose data it is."""

    corner = (1, 1)


class Tag(Notice):
    """Says that the samples are not simply those of her table."""

    hue = Hue.INK
    corner = (0, 1)

    def _backing(self, box: Box) -> list[Ink]:
        return [fill(box.corners, Hue.BACKGROUND), outline(box.padded(0.75), Hue.MUTED, 1.5)]


class Text(Lettered):
    """Words in a box of the frame, shrunk if they would not fit. The box may glide."""

    def __init__(
        self,
        content: Live[Content],
        box: Live[Box],
        size: float,
        hue: Hue = Hue.INK,
        *,
        across: float = 0.0,
        wrap: bool = False,
    ) -> None:
        super().__init__()
        self.content, self.hue, self.wrap = content, hue, wrap
        self.setting = Tracker(np.zeros(6))
        self.setting.follow(lambda: np.array([*now(box), size, across]))

    @property
    def bounds(self) -> Box:
        return Box(*self.setting()[:4])

    def draw(self) -> Iterable[Ink]:
        *edges, size, across = self.setting().tolist()
        box = Box(*edges)
        if self.wrap:
            lettering = self._wrapped(box, size)
            last_baseline = lettering.places[-1, 1] if len(lettering.places) else 0
            origin = np.array([box.left, box.centre[1] + 0.3 * size - last_baseline / 2])
        else:
            lettering = typeset(now(self.content), BODY).sized(size).fitted(box.width)
            origin = lettering.aligned(box.left + across * box.width, box.bottom - size / 4, across)
        return self._letters(lettering.inks(origin, self.hue))

    def _wrapped(self, box: Box, size: float) -> Type:
        lettering = typeset(now(self.content), size, box.width)
        while lettering.box.height > box.height and size > SMALLEST:
            size -= 2
            lettering = typeset(now(self.content), size, box.width)
        return lettering


class Heading(Text):
    """Words round the picture, which stay whatever the arrangement."""

    def presence(self) -> float:
        return 1.0


class DrawnCaption(Heading):
    layer = Layer.CAPTION

    def __init__(self) -> None:
        self.words: Tracker[Content] = Tracker("")
        super().__init__(self.words, CAPTION, BODY + 2, wrap=True)
        self.backed = live(self._backed)

    def _backed(self) -> list[Ink]:
        """For a picture that is not ours, and may be of any colour."""
        inks = self.inks()
        return [fill(ink.box.padded(12).corners, Hue.BACKGROUND, 0.85) for ink in inks[:1]] + inks
