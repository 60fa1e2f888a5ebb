"""The one frozen, picklable thing that a chapter is given."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from scenes.lesson.lesson import Lesson
from scenes.lesson.syllabus import Entry
from scenes.theme import THEMES, Theme
from scenes.words import Phrase, Template, Words, choose, fill, read_words

Facts = TypeVar("Facts")

OPENING, CLOSING = "opening", "closing"
SECONDS_A_WORD = 0.36  # an unhurried lecturer


@dataclass(frozen=True, eq=False)
class Script(Generic[Facts]):
    chapter: Entry
    facts: Facts
    words: Words
    theme: Theme

    @property
    def steps(self) -> tuple[str, ...]:
        """The steps that this data calls for: those with a headline that is true of it."""
        parts = self.words.parts
        return tuple(s for s in self.words.steps if choose(parts[s]["headline"], self.facts))

    @property
    def parts(self) -> tuple[str, ...]:
        """Everything that becomes a clip."""
        return (OPENING, *self.steps, CLOSING)

    def line(self, part: str, key: str) -> Phrase:
        lines = {**self.words.common, **self.words.parts[part]}
        return self._final(lines[key], f"{part}.{key}")

    def seconds(self, part: str, key: str) -> float:
        """How long a line takes to say."""
        return SECONDS_A_WORD * len(str(self.line(part, key)).split())

    def label(self, key: str) -> Phrase:
        return self._final(self.words.labels[key], f"labels.{key}")

    def _final(self, template: Template, name: str) -> Phrase:
        wording = choose(template, self.facts)
        if wording is None:
            raise LookupError(f"No wording of {self.chapter.id}.{name} is true of this data.")
        return fill(wording, self.facts)


def write_script(chapter: Entry, lesson: Lesson, theme: Theme = THEMES["dark"]) -> Script[object]:
    return Script(chapter, chapter.facts(lesson), read_words(chapter.id), theme)
