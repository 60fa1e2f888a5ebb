"""Several inputs at once: one set of workers, and a folder each."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from eigenmargin.lecture import Lecture
from eigenmargin.render.workers import Workers
from eigenmargin.settings import Settings
from scenes.lesson.errors import LectureError


def render_each(
    sources: Sequence[str], options: dict[str, Any]
) -> Iterator[tuple[str, list[Path] | LectureError]]:
    """Each input's videos, or what was wrong with it."""
    settings = Settings.of(options)
    taken: dict[str, str] = {}
    with Workers(settings.jobs, settings.scheduler) as workers:
        for source in dict.fromkeys(sources):
            try:
                lecture = Lecture(source, **options)
                name = lecture.folder_name
                if taken.setdefault(name.casefold(), source) != source:
                    other = taken[name.casefold()]
                    raise LectureError(
                        f"It would share the folder {name} with {other}. Rename one."
                    )
                lecture.root = settings.out or lecture.root
                lecture.settings.out = None
                yield source, lecture.render(workers)
            except LectureError as error:
                yield source, error
