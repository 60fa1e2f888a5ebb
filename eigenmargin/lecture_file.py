"""`lecture.toml`: settings kept beside the data."""

import json
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from eigenmargin.settings import SETTINGS, Settings
from eigenmargin.voice.voices import is_path
from scenes.lesson.errors import LectureError, unknown

NAME, FORMAT = "lecture.toml", 1

ADVICE = """
# title = "PCA and support vector machines"
# author = "Your name"

# scale = "standard"            # or "none"
# C = 1                         # the soft margin's penalty
# sigma = 0.5                   # the Gaussian kernel's width
# lift = "bowl"                 # or "fold" or "quadratic"
# theme = "dark"                # or "light"
# voice = "auto"                # or "none", or a Piper voice such as "en_GB-cori-high"
# captions = true               # in the picture, even when there is a voice

# chapters = ["projection", "lift"]    # `eigenmargin chapters` lists them and their steps
# skip = ["lift.warm-up"]

[names]                         # how columns and classes are shown
{names}
[colours]                       # minus, plus, direction, distance, lost, ink, muted, background
# minus = "#f0a030"

[pronunciations]                # for the voice only: a word, and a spelling that sounds right
# setosa = "see toe sa"

[words.distance.slide]          # any line of any step, as plain text with {{name}} placeholders
# headline = "Any Q will do"
"""


def read_lecture_file(path: Path) -> tuple[str | None, dict[str, Any]]:
    """Its `data`, as typed, and its settings."""
    try:
        table = tomllib.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise LectureError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise LectureError(f"Cannot read {path}. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise LectureError(f"{path} is not valid TOML: {error}.") from None

    if (version := table.pop("format", FORMAT)) != FORMAT:
        raise LectureError(
            f"{path} has format {version!r}; this eigenmargin reads format {FORMAT}."
        )
    if not isinstance(data := table.pop("data", None), str | None):
        raise LectureError(f"In {path}, data must be a path in quotes, not {data!r}.")
    allowed = [name for name, about in SETTINGS.items() if about.group != "machine"]
    for key in table:
        # The file may come from a colleague, so it has no say over this machine.
        if key in SETTINGS and key not in allowed:
            raise LectureError(f"{path} cannot set {key}. Give --{key} on the command line.")
        if key not in allowed:
            raise LectureError(f"In {path}: {unknown('setting', key, ['data', *allowed])}")
    try:
        settings = Settings(**table)
    except LectureError as error:
        raise LectureError(f"In {path}: {error}") from None
    if is_path(settings.voice):
        raise LectureError(
            f'In {path}, voice must be "auto", "none" or a name such as "en_GB-cori-high". '
            "Give a voice's file with --voice on the command line."
        )
    return data, table


def write_lecture_file(path: Path, values: dict[str, Any], shown: Sequence[str]) -> None:
    """These values are set; the rest is there to uncomment, with the names that are `shown`."""
    lines = ["# Render with: eigenmargin render lecture.toml", "# Paths are relative to this file."]
    lines += (f"{key} = {_toml(value)}" for key, value in ({"format": FORMAT} | values).items())
    advice = ADVICE.format(names="".join(f"# {_toml(name)} = {_toml(name)}\n" for name in shown))
    kept = (line for line in advice.splitlines() if line[2:].partition(" =")[0] not in values)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write("\n".join([*lines, *kept, ""]))
    except FileExistsError:
        raise LectureError(f"{path} exists already. Edit it, or move it away first.") from None


def _toml(value: object) -> str:
    """JSON's strings, numbers, booleans and lists are TOML's too."""
    return json.dumps(value, ensure_ascii=False)
