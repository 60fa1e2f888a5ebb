"""A lecturer's own names, colours and words, laid over ours."""

import re
from collections.abc import Iterable, Mapping
from colorsys import rgb_to_hsv
from dataclasses import replace

from eigenmargin.settings import SETTINGS, Settings, misplaced
from scenes.lesson.dataset import Dataset
from scenes.lesson.errors import LectureError, unknown
from scenes.lesson.syllabus import SYLLABUS, TITLE, Entry, entry
from scenes.theme import COLOUR_WORDS, LEAST_CONTRAST, THEMES, Hue, Theme, channels, contrast
from scenes.words import Template, Words, read_words

# Each word, with the hue angle at which it gives way to the next.
COLOUR_WHEEL = {
    "red": 16,
    "orange": 44,
    "yellow": 70,
    "green": 170,
    "blue": 255,
    "purple": 295,
    "pink": 345,
}


def names_in(data: Dataset) -> tuple[str, ...]:
    return (*data.columns, *(data.classes or ()))


def renamed(data: Dataset, names: Mapping[str, str]) -> Dataset:
    for name, shown in names.items():
        if name not in names_in(data):
            raise _unknown("column or class in use called", name, names_in(data))
        fellows = data.columns if name in data.columns else data.classes or ()
        if not shown.strip() or sum(names.get(other, other) == shown for other in fellows) > 1:
            raise LectureError(f'"{name}" cannot be shown as "{shown}". Give it a name of its own.')
    columns = tuple(names.get(column, column) for column in data.columns)
    if data.classes is None:
        return replace(data, columns=columns)
    minus, plus = (names.get(name, name) for name in data.classes)
    return replace(data, columns=columns, classes=(minus, plus))


def theme_of(settings: Settings) -> Theme:
    theme = dict(THEMES[settings.theme])
    hues = {hue.name.lower(): hue for hue in theme}
    for name, code in settings.colours.items():
        if name not in hues:
            raise _unknown("colour setting", name, hues)
        if not re.fullmatch("#[0-9a-fA-F]{6}", code):
            raise LectureError(f'The colour {name} must look like "#56b4e9", not "{code}".')
        theme[hues[name]] = code
    for name, hue in hues.items():
        ratio = contrast(channels(theme[hue]), channels(theme[Hue.BACKGROUND]))
        if hue != Hue.BACKGROUND and ratio < LEAST_CONTRAST:
            raise LectureError(
                f"The colour {name}, {theme[hue]}, would be hard to read on the background: its "
                f"contrast is {ratio:.2f}, and {LEAST_CONTRAST} is needed. Choose a lighter or "
                "darker one."
            )
    return theme


def words_of(chapter: Entry, settings: Settings) -> Words:
    words, theme = read_words(chapter.id), theme_of(settings)
    recoloured = {
        word: _colour_word(theme[hue])
        for hue, word in COLOUR_WORDS.items()
        if hue.name.lower() in settings.colours
    }
    tables = {
        part: {key: _reworded(template, recoloured) for key, template in lines.items()}
        for part, lines in words.tables.items()
    }
    for part, lines in settings.words.get(chapter.id, {}).items():
        if part not in tables:
            raise unknown(f"step of {chapter.id} called", part, tables)
        known = {**(tables["common"] if part in words.parts else {}), **tables[part]}
        for key, wording in lines.items():
            if key not in known:
                raise _unknown(f"line of {chapter.id}.{part} called", key, known)
            # It stands in for every variant, so a step that the data rules out stays out.
            ours = known[key]
            own = wording if isinstance(ours, str) else dict.fromkeys(ours, wording)
            tables[part] = {**tables[part], key: own}

    labels, common = tables.pop("labels"), tables.pop("common")
    left_out = tuple(step for step in words.steps if f"{chapter.id}.{step}" in settings.skip)
    words = Words(words.title, labels, tables, common, left_out)
    if chapter != TITLE:
        return words
    cover = {"title": settings.title, "author": settings.author}
    return replace(words, cover={key: text for key, text in cover.items() if text})


def chapters_of(settings: Settings) -> set[Entry]:
    """Those that are asked for, by id or by number."""
    numbered = {chapter.number: chapter for chapter in SYLLABUS}
    return {
        (name.isdecimal() and numbered.get(int(name))) or entry(name) for name in settings.chapters
    }


def check(settings: Settings) -> None:
    """Even what this command does not use must be right."""
    theme_of(settings)
    chapters_of(settings)
    for chapter in settings.words:
        words_of(entry(chapter), settings)
    for step in settings.skip:
        steps = [f"{each.id}.{own}" for each in SYLLABUS for own in read_words(each.id).steps]
        if step not in steps:
            raise unknown("step", step, [s for s in steps if step in s.split(".")] or steps)


def _unknown(kind: str, name: str, known: Iterable[str]) -> LectureError:
    if name in SETTINGS:
        return misplaced(f'There is no {kind} "{name}".')
    return unknown(kind, name, known)


def _reworded(template: Template, colours: Mapping[str, str]) -> Template:
    def reword(wording: str) -> str:
        def change(word: re.Match[str]) -> str:
            new = colours.get(word[0].lower(), word[0])
            return new.capitalize() if word[0].istitle() else new

        return re.sub(rf"\b({'|'.join(COLOUR_WORDS.values())})\b", change, wording, flags=re.I)

    if isinstance(template, str):
        return reword(template)
    return {fact: reword(wording) for fact, wording in template.items()}


def _colour_word(code: str) -> str:
    angle, saturation, _ = rgb_to_hsv(*channels(code))
    if saturation < 0.12:
        return "grey"
    return next((word for word, end in COLOUR_WHEEL.items() if 360 * angle < end), "red")
