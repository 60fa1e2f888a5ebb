"""One part of a chapter, filmed."""

from collections.abc import Callable

from eigenmargin.render.director import Beat, direct
from eigenmargin.render.encoder import Encoder
from eigenmargin.render.screen import Screen
from eigenmargin.render.timeline import Take


def shoot(take: Take, record: Callable[[Screen, bool], None]) -> None:
    """Gives `record` each frame, and whether it changed. Earlier parts are performed unseen."""
    lengths, screen = iter(take.frames), None

    def watch(beat: Beat) -> None:
        nonlocal screen
        if beat.cue.part != take.clip.part:
            return
        screen = screen or Screen(take.quality, beat.chapter.theme)
        length = next(lengths)
        for frame in range(length):
            held = beat.is_still and frame > 0
            record(screen, not held and screen.show(beat.picture((frame + 1) / length)))

    direct(take.script, watch, last=take.clip.part)


def film(take: Take) -> bytes:
    """The clip as an MP4 in memory, so that a worker needs no disk."""
    encoder = Encoder(take.quality)
    shoot(take, lambda screen, changed: encoder.add(screen.frame, changed=changed))
    return encoder.finish()
