"""The rehearsal: which lines this data calls for, and how many frames each animation gets."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from eigenmargin.quality import Quality
from eigenmargin.render.director import Beat, direct
from scenes.script import Script

MOST_STRETCH = 1.7


@dataclass(frozen=True, eq=False)
class Take:
    """All that is needed to film one clip, in any process."""

    script: Script[Any]
    part: str
    frames: tuple[int, ...]  # of each beat in turn
    effort: int  # roughly, in frames that must be drawn
    quality: Quality

    @property
    def length(self) -> int:
        return sum(self.frames)


def rehearse(script: Script[Any], quality: Quality) -> list[Take]:
    beats: list[Beat] = []

    def note(beat: Beat) -> None:
        beat.picture()  # so that whatever cannot be drawn fails now
        beats.append(beat)

    direct(script, note)
    takes = []
    for part, group in groupby(beats, lambda beat: beat.cue.part):
        own = list(group)
        frames = tuple(max(round(s * quality.fps), 1) for s in paced(own, script))
        effort = sum(n // 3 if b.is_still else n for n, b in zip(frames, own, strict=True))
        takes.append(Take(script, part, frames, effort, quality))
    return takes


def paced(beats: list[Beat], script: Script[Any]) -> Iterator[float]:
    """A line's animations slow down to last while it is said, within reason; the rest is held."""
    for cue, group in groupby(beats, lambda beat: beat.cue):
        seconds = [beat.seconds for beat in group]
        if cue.line is None:
            yield from seconds
            continue
        *moving, _hold = seconds
        spoken = script.seconds(cue.part, cue.line)
        stretch = min(max(spoken / sum(moving), 1), MOST_STRETCH) if moving else 1
        yield from (each * stretch for each in moving)
        yield max(spoken - stretch * sum(moving), 0) + cue.pause
