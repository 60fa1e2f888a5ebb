"""Sections of one part of a chapter, filmed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from itertools import count, repeat
from typing import Any

from eigenmargin.render.cache import pack
from eigenmargin.render.director import PlayCall, direct
from eigenmargin.render.encoder import FAINT, Change, Encoder
from eigenmargin.render.screen import Repaint, Screen
from eigenmargin.render.timeline import Section
from scenes.script import Script
from scenes.stage.marks.mark import Mark

BATCH = 30  # frames
MOST_EFFORT = 900  # of a job of several sections: enough to be worth performing all before them


@dataclass(eq=False)
class FilmingJob:
    """All that is needed to film some sections of a part, in any process."""

    script: Script[Any]
    part: str
    sections: Sequence[Section]
    has_spare_core: bool = False

    @cached_property
    def effort(self) -> int:
        return sum(section.effort for section in self.sections)

    def divided(self) -> Iterator["FilmingJob"]:
        if self.effort <= MOST_EFFORT or (half := len(self.sections) // 2) == 0:
            yield self
            return
        for sections in (self.sections[:half], self.sections[half:]):
            yield from FilmingJob(self.script, self.part, sections).divided()


def jobs_for(script: Script[Any], sections: Mapping[str, Sequence[Section]]) -> list[FilmingJob]:
    """The sections are by part. The largest job is first, so that the workers end together."""
    parts = (FilmingJob(script, part, own) for part, own in sections.items() if own)
    jobs = [job for part in parts for job in part.divided()]
    # Of equals the later is larger: all before it has to be performed, and may still be on stage.
    return sorted(jobs, key=lambda job: job.effort)[::-1]


def paint_frames(
    job: FilmingJob,
    record: Callable[[Section, Screen, Change], None],
    before_change: Callable[[], None] = lambda: None,
) -> None:
    """Gives `record` each frame, and how it changed. All before is performed unseen."""
    wanted = {
        number: (section, length)
        for section in job.sections
        for number, length in enumerate(section.frames, section.first_call)
    }
    numbers, screen, unshown = count(), None, 0
    seen: set[object] = set()

    def watch(call: PlayCall) -> None:
        nonlocal screen, seen, unshown
        if call.cue.part != job.part or (number := next(numbers)) not in wanted:
            return
        screen = screen or Screen(job.script.quality, call.chapter.theme, before_change)
        section, length = wanted[number]
        for frame, (changes, in_sight) in enumerate(_pictures(call, length, screen)):
            is_first, change = number == section.first_call and not frame, Change.NONE
            if changes.damage or is_first:
                unshown += screen.paint(changes)
                change = Change.MOVED if is_first or unshown > FAINT else Change.FAINT
                change, seen = Change.GONE if seen - in_sight else change, in_sight
            unshown *= change is Change.FAINT
            record(section, screen, change)

    direct(job.script, watch, last=job.part)


def _pictures(call: PlayCall, length: int, screen: Screen) -> Iterator[tuple[Repaint, set[object]]]:
    """Several are worked out at a time, since painting empties the processor's caches."""
    if call.is_still:
        yield screen.plan(call.picture()), _in_sight(call)
        yield from repeat((Repaint(), set()), length - 1)
        return
    for start in range(0, length, BATCH):
        shares = ((frame + 1) / length for frame in range(length)[start : start + BATCH])
        yield from [(screen.plan(call.picture(share)), _in_sight(call)) for share in shares]


def _in_sight(call: PlayCall) -> set[object]:
    return {each for each in call.scene.mobjects if not isinstance(each, Mark) or each.opacity()}


def film(job: FilmingJob) -> dict[str, bytes]:
    """Each section's packets by its key, so that a worker needs no disk."""
    encoders: dict[Section, Encoder] = {}
    pending: list[Future[None]] = []

    def encode(section: Section, screen: Screen, change: Change) -> None:
        if section not in encoders:
            encoders[section] = Encoder(
                job.script.quality, sum(section.frames), moves=section.moves
            )
        encoders[section].add(screen.frame, change)

    def catch_up() -> None:
        while pending:
            pending.pop().result()

    if job.has_spare_core:  # on which to encode a frame while the next is painted
        with ThreadPoolExecutor(1) as thread:
            paint_frames(job, lambda *at: pending.append(thread.submit(encode, *at)), catch_up)
            catch_up()
    else:
        paint_frames(job, encode)
    return {section.key: pack(encoder.packets) for section, encoder in encoders.items()}
