"""One part of a chapter, filmed."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from math import ceil

from eigenmargin.render.director import Beat, direct
from eigenmargin.render.encoder import Encoder
from eigenmargin.render.screen import Screen
from eigenmargin.render.timeline import Take

LONGEST_SHOT = 660  # frames


@dataclass(frozen=True, eq=False)
class Shot:
    """A stretch of a take. A long one has several, so that an edited step keeps two cores busy."""

    take: Take
    frames: range


def shots(take: Take) -> list[Shot]:
    count = ceil(take.clip.frames / LONGEST_SHOT)
    cuts = (take.clip.frames * cut // count for cut in range(count + 1))
    return [Shot(take, range(start, end)) for start, end in pairwise(cuts)]


def shoot(shot: Shot, record: Callable[[Screen, bool], None]) -> None:
    """Gives `record` each frame, and whether it changed. All before is performed unseen."""
    take, screen = shot.take, None
    lengths, start = iter(take.frames), 0

    def watch(beat: Beat) -> None:
        nonlocal screen, start
        if beat.cue.part != take.clip.part:
            return
        screen, length = screen or Screen(take.quality, beat.chapter.theme), next(lengths)
        wanted = (frame for frame in range(length) if start + frame in shot.frames)
        for done, frame in enumerate(wanted):
            held = beat.is_still and done > 0
            record(screen, not held and screen.show(beat.picture((frame + 1) / length)))
        start += length

    direct(take.script, watch, last=take.clip.part)


def film(shot: Shot) -> bytes:
    """As an MP4 in memory, so that a worker needs no disk."""
    encoder = Encoder(shot.take.quality)
    shoot(shot, lambda screen, changed: encoder.add(screen.frame, changed=changed))
    return encoder.finish()
