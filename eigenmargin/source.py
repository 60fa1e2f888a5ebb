"""What a lecture is about: nothing in particular, an example, a table or a `lecture.toml`."""

import logging
from dataclasses import dataclass, replace
from hashlib import sha256
from os import PathLike
from pathlib import Path
from typing import Any

from eigenmargin.lecture_file import read_lecture_file
from eigenmargin.settings import Settings
from eigenmargin.tables import Reading, read_table
from scenes.lesson.errors import LectureError, unknown
from scenes.lesson.examples import EXAMPLES, example

log = logging.getLogger("eigenmargin")


@dataclass(frozen=True)
class Source:
    name: str  # of its output folder
    identity: str  # a digest, not a path: the manifest that holds it may be passed on
    settings: Settings
    reading: Reading | None = None
    origin: Path | str | None = None  # the table's path, or the example's name

    @property
    def is_example(self) -> bool:
        return isinstance(self.origin, str)


def open_source(source: Any, options: dict[str, Any], folder: Path = Path()) -> Source:
    """A path is relative to `folder`."""
    settings = Settings.of(options)
    if source is None:
        return _built_in(None, settings)
    if not isinstance(source, str | PathLike):
        reading = read_table(source, **settings.given("table"))
        return Source("data", _digest(reading.dataset.points.tobytes()), settings, reading)

    path = folder / Path(source).expanduser()
    if source in EXAMPLES and not path.is_file():
        return _built_in(str(source), settings)
    if not path.exists() and not path.suffix:
        raise unknown("file or example", str(source), EXAMPLES)
    if path.suffix.lower() == ".toml":
        return _from_lecture_file(path, options)
    reading = read_table(path, **settings.given("table"))
    return Source(path.stem, _digest(bytes(path.resolve())), settings, reading, path)


def _built_in(name: str | None, settings: Settings) -> Source:
    for given in settings.given("table"):
        raise LectureError(f"--{given} applies to a table. Name one, or leave it out.")
    if name is None:
        for given in settings.given("model"):
            raise LectureError(
                f"--{given} applies to a table or an example. Name one, or leave it out."
            )
        return Source("lecture", "lecture", settings)
    data = example(name)
    return Source(name, name, settings, Reading(data, data.classes and "label", 0, ()), name)


def _from_lecture_file(path: Path, options: dict[str, Any]) -> Source:
    data, own = read_lecture_file(path)
    if data and Path(data).suffix.lower() == ".toml":
        raise LectureError(f"In {path}, data must be a table or an example, not {data}.")
    # Columns named on the command line take the place of the file's, however it names them.
    overridden = {
        "x": ["features"],
        "y": ["features"],
        "features": ["x", "y"],
        "label": ["classes"],
    }
    for option in options.keys() & overridden.keys():
        if options[option] != own.get(option):
            own = {name: value for name, value in own.items() if name not in overridden[option]}
    if data:
        log.info(f"The data is {data if data in EXAMPLES else (path.parent / data).resolve()}.")
    source = open_source(data, own | options, path.parent)
    return replace(source, name=path.resolve().parent.name, identity=_digest(bytes(path.resolve())))


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()
