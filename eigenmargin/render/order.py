"""What is asked of a chapter, and what comes back."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

from eigenmargin.quality import Quality
from scenes.lesson.lesson import Lesson
from scenes.lesson.syllabus import Entry
from scenes.script import Script
from scenes.theme import Theme
from scenes.words import Words


@dataclass(frozen=True, eq=False)
class Order:
    """Everything on which a chapter's clips depend, before anything has been computed."""

    chapter: Entry
    lesson: Lesson
    words: Words
    theme: Theme
    quality: Quality
    captions: bool = True

    def script(self) -> Script[Any]:
        facts = self.chapter.facts(self.lesson)
        return Script(self.chapter, facts, self.words, self.theme, self.captions)


class Line(NamedTuple):
    text: str
    start: int  # the frame of its clip
    seconds: float


class Clip(NamedTuple):
    part: str  # a step, the opening or the closing
    headline: str
    key: str  # in the cache
    frames: int
    lines: list[Line]


class Reel(NamedTuple):
    """A filmed chapter. Every output is made from these, with no need of Manim."""

    title: str
    clips: list[Clip]

    @property
    def frames(self) -> int:
        return sum(clip.frames for clip in self.clips)

    def to_bytes(self) -> bytes:
        return json.dumps(self).encode()

    @classmethod
    def from_bytes(cls, content: bytes) -> "Reel":
        title, clips = json.loads(content)
        return cls(
            title, [Clip._make([*clip, list(map(Line._make, lines))]) for *clip, lines in clips]
        )
