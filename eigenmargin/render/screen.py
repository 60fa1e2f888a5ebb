"""A standing video frame, of which only what changed is painted again."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from math import ceil, floor
from typing import Any, NamedTuple

import av
import numpy as np
from av.video.reformatter import Interpolation, VideoReformatter
from numpy.typing import NDArray

from eigenmargin.render.encoder import FAINT, PIXEL_FORMAT
from scenes.quality import Quality
from scenes.stage.layout import Box
from scenes.stage.painting.overlay import Painted, needs_rgb
from scenes.stage.painting.painter import Colour, Painter, rgb_palette
from scenes.theme import Theme

RED, BLUE = 0.2126, 0.0722  # their shares of luma in BT.709
# By area and rounded exactly, so that a pixel is the same whichever box it is in.
TO_VIDEO: dict[str, Any] = {
    "dst_colorspace": "ITU709",
    "dst_color_range": "MPEG",
    "interpolation": Interpolation.AREA | Interpolation.ACCURATE_RND,
    "threads": 1,
}
STRIP = 96  # rows copied at a time: three times as fast as all at once, which outgrows the cache

# Parts of the frame's planes, each with the numbers whose lowest bytes are its new samples.
Replacements = Iterator[tuple[NDArray[np.uint8], NDArray[np.unsignedinteger]]]


def video_colour(red: float, green: float, blue: float) -> Colour:
    """Cb, Y and Cr, in video's limited range."""
    luma = RED * red + (1 - RED - BLUE) * green + BLUE * blue
    cb, cr = (blue - luma) / (2 - 2 * BLUE), (red - luma) / (2 - 2 * RED)
    return round(128 + 224 * cb) / 255, round(16 + 219 * luma) / 255, round(128 + 224 * cr) / 255


class Repaint(NamedTuple):
    damage: Sequence[Box] = ()
    inks: Sequence[Painted] = ()  # all that reach into the damage
    is_rgb: bool = False


class Screen:
    """It paints in video's own colour space, with nothing to convert, unless Manim has to paint."""

    def __init__(
        self, quality: Quality, theme: Theme, before_change: Callable[[], None] = lambda: None
    ) -> None:
        """`before_change` returns once nothing is reading `frame`."""
        self._before_change = before_change
        width, height, _ = quality
        memory = np.zeros(height * width * 4 + 1, np.uint8)
        self._pixels = memory[:-1].reshape(height, width, 4)
        # Pixels as numbers, whose lowest byte is Cb in the one and Y in the other.
        self._from_cb, self._from_y = (
            own.view(np.uint32).reshape(height, width) for own in (memory[:-1], memory[1:])
        )
        rgb = rgb_palette(theme)
        video = {hue: video_colour(*rgb[hue]) for hue in rgb}
        self._painters = {
            True: Painter(self._pixels, rgb),
            False: Painter(self._pixels, video, video_colour),
        }
        self._is_rgb, self._converter = False, VideoReformatter()
        self._zoom, self._whole = self._painters[True].zoom, self._painters[True].whole
        self._planned: dict[Painted, Box] | None = None
        self.frame = av.VideoFrame(width, height, PIXEL_FORMAT)
        self.planes = _planes(self.frame)

    def plan(self, inks: list[Painted]) -> Repaint:
        """What makes this picture of the one that was planned before."""
        if self._is_rgb != any(map(needs_rgb, inks)):
            self._is_rgb, self._planned = not self._is_rgb, None
        before = self._planned
        after = self._planned = {
            ink: _reach(ink.box, ink.clip, self._zoom, self._whole) for ink in inks
        }
        if before is None:
            return Repaint([self._whole], inks, self._is_rgb)
        both = before | after
        damage = _merged({both[ink] for ink in before.keys() ^ after.keys()})
        touched = [
            ink
            for ink, reach in after.items()
            if ink not in before or any(map(reach.overlaps, damage))
        ]
        return Repaint(damage, touched, self._is_rgb)

    def paint(self, repaint: Repaint) -> int:
        """Returns by how many levels the frame has changed, though only roughly above `FAINT`."""
        painter = self._painters[repaint.is_rgb]
        for box in repaint.damage:
            painter.clear(box)
        # Inks are painted whole, since a clip can shift Cairo's rounding. What that spoils
        # outside the damage is never copied out.
        for ink in repaint.inks:
            painter.paint(ink)
        self._before_change()
        levels, samples = 0, self._converted if repaint.is_rgb else self._subsampled
        for old, new in chain.from_iterable(map(samples, repaint.damage)):
            if levels <= FAINT:
                fresh = new.astype(np.uint8)
                levels = max(levels, int((np.maximum(old, fresh) - np.minimum(old, fresh)).max()))
            old[...] = new
        return levels

    def _converted(self, box: Box) -> Replacements:
        left, top, right, bottom = map(int, box)
        part = av.VideoFrame.from_ndarray(self._pixels[top:bottom, left:right], "rgba")
        converted = self._converter.reformat(part, format=PIXEL_FORMAT, **TO_VIDEO)
        for plane, new, step in zip(self.planes, _planes(converted), (1, 2), strict=True):
            yield plane[top // step : bottom // step, left:right], new

    def _subsampled(self, box: Box) -> Replacements:
        (left, first, right, last), (luma, chroma) = map(int, box), self.planes
        for top, bottom in pairwise([*range(first, last, STRIP), last]):
            yield luma[top:bottom, left:right], self._from_y[top:bottom, left:right]
            # Cb and Cr lie two bytes apart, so one sum adds both over a block without a carry.
            rows = self._from_cb[top:bottom:2, left:right] & 0xFF00FF
            rows += self._from_cb[top + 1 : bottom : 2, left:right] & 0xFF00FF
            sums = rows[:, 0::2] + rows[:, 1::2]
            sums += 0x20002
            sums >>= 2
            yield chroma[top // 2 : bottom // 2, left:right], sums.view(np.uint16)


@lru_cache(maxsize=1024)
def _reach(box: Box, clip: Box, zoom: float, whole: Box) -> Box:
    """The pixels that an ink can touch, out to the 2 x 2 blocks that share a colour."""
    left, top, right, bottom = box.meet(clip)
    scale, spill = zoom / 2, ceil(2 * zoom)
    return Box(
        2 * (floor(left * scale) - spill),
        2 * (floor(top * scale) - spill),
        2 * (ceil(right * scale) + spill),
        2 * (ceil(bottom * scale) + spill),
    ).meet(whole)


def _planes(frame: av.VideoFrame) -> list[NDArray[np.uint8]]:
    return [
        np.frombuffer(plane, np.uint8).reshape(plane.height, -1)[:, : frame.width]  # type: ignore[call-overload]
        for plane in frame.planes
    ]


def _merged(boxes: Iterable[Box]) -> list[Box]:
    """Boxes that cover the given ones and do not overlap."""
    apart: list[Box] = []
    for box in boxes:
        if box.is_empty:
            continue
        while hit := next((other for other in apart if other.overlaps(box)), None):
            apart.remove(hit)
            box = box.join(hit)
        apart.append(box)
    return apart
