"""The Python interface: a lecture on some data, and what can be made of it."""

import logging
import os
from contextlib import AbstractContextManager
from hashlib import sha256
from pathlib import Path
from typing import Any

from eigenmargin.explanation import explain
from eigenmargin.folder import Folder, open_folder
from eigenmargin.quality import QUALITIES
from eigenmargin.settings import Settings
from eigenmargin.tables import Reading, read_table
from scenes.lesson.errors import LectureError, unknown
from scenes.lesson.examples import EXAMPLES, example
from scenes.lesson.lesson import Lesson
from scenes.lesson.syllabus import SYLLABUS, Entry, entry
from scenes.script import Script, write_script
from scenes.theme import THEMES

log = logging.getLogger("eigenmargin")


class Lecture:
    """A lecture on a table, an array, (points, labels), a data frame or a built-in example.

    Without a source it is the built-in lecture. The settings are the command line's options.
    """

    def __init__(self, source: Any = None, **settings: Any) -> None:
        self.settings = Settings(**settings)
        self.reading: Reading | None = None
        is_named = isinstance(source, str | Path)
        is_example = isinstance(source, str) and source in EXAMPLES and not Path(source).is_file()
        if source is None or is_example:
            self._refuse_table_settings()
            self.name = self._identity = source or "lecture"
            if source:
                data = example(source)
                self.reading = Reading(data, data.classes and "label", 0, ())
        elif is_named and not Path(source).exists() and not Path(source).suffix:
            raise unknown("file or example", str(source), EXAMPLES)
        else:
            self.reading = read_table(source, **self.settings.of("table"))
            self.name = Path(source).stem if is_named else "data"
            # A digest, since the manifest that holds it may be passed on with the video.
            origin = (
                bytes(Path(source).resolve()) if is_named else self.reading.dataset.points.tobytes()
            )
            self._identity = sha256(origin).hexdigest()

        scale = self.settings.scale or ("none" if is_example else "standard")
        dataset = self.reading.dataset if self.reading else None
        self.lesson = Lesson(dataset, scale == "standard", self.settings.C, self.settings.sigma)
        for note in self.reading.notes if self.reading else ():
            log.info(note)

    def explain(self) -> dict[str, Any]:
        """The numbers, as `explain --json` prints them."""
        if self.reading is None:
            raise LectureError(f"Name a table to explain, or an example: {', '.join(EXAMPLES)}.")
        return explain(self.lesson, self.reading.label, self.reading.dropped)

    def render(self) -> list[Path]:
        """Writes the videos and returns them, the whole lecture first."""
        scripts, quality = self.scripts(), QUALITIES[self.settings.quality]
        if self.settings.voice == "auto":
            log.info("There is no voice to narrate with, so the words are captions on screen.")
        with self._folder() as folder:
            from eigenmargin.render.video import render  # Manim takes a second to import

            return render(scripts, quality, folder, self._jobs, whole=not self.settings.chapter)

    def storyboard(self) -> list[Path]:
        """Writes each step's last frame, and returns the chapters' contact sheets."""
        scripts, quality = self.scripts(), QUALITIES[self.settings.quality]
        with self._folder() as folder:
            from eigenmargin.render.stills import storyboard

            return storyboard(scripts, quality, folder, self._jobs, whole=not self.settings.chapter)

    def check(self) -> list[str]:
        """The layout's faults, each naming its step and the things concerned."""
        from eigenmargin.render.audit import audit_all

        return audit_all(self.scripts(), self._jobs)

    def scripts(self) -> list[Script[Any]]:
        theme = THEMES[self.settings.theme]
        return [write_script(chapter, self.lesson, theme) for chapter in self._chapters()]

    def _chapters(self) -> list[Entry]:
        asked = {entry(chapter) for chapter in self.settings.chapter}
        wanted = [chapter for chapter in SYLLABUS if chapter in asked or not asked]
        beyond = [c for c in wanted if c.needs_classes and not self.lesson.has_classes]
        advice = "Name a column of classes with --label."
        if beyond and asked:
            raise LectureError(f'The chapter "{beyond[0].id}" needs two classes. {advice}')
        if beyond:
            log.info(f"The chapters on the SVM need two classes, so they are left out. {advice}")
        return [chapter for chapter in wanted if chapter not in beyond]

    def _refuse_table_settings(self) -> None:
        if given := self.settings.of("table"):
            raise LectureError(
                f"--{next(iter(given))} applies to a table. Name one, or leave it out."
            )

    def _folder(self) -> AbstractContextManager[Folder]:
        settings = self.settings
        unusual = (v for v in (settings.quality, settings.theme) if v not in ("hd", "dark"))
        path = Path(settings.out or Path("media", "-".join([self.name, *unusual])))
        return open_folder(path, self._identity, chosen=settings.out is not None)

    @property
    def _jobs(self) -> int:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return self.settings.jobs or cores or 1
