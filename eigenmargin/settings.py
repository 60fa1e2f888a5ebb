"""Every setting, defined once for the command line, `lecture.toml` and Python."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from math import isfinite
from numbers import Integral, Real
from pathlib import Path
from typing import Any, NamedTuple

from eigenmargin.quality import QUALITIES
from scenes.lesson.errors import LectureError, unknown
from scenes.theme import THEMES


class About(NamedTuple):
    group: str  # "text" is not for the command line, and "machine" is not for lecture.toml
    help: str
    kind: type = str
    metavar: str | tuple[str, ...] | None = None
    choices: tuple[str, ...] = ()
    many: int | str | None = None  # of a list: argparse's nargs, or "repeat"
    depth: int = 0  # of tables within tables
    flag: str | None = None  # if it is not the setting's name


def setting(default: Any, *about: Any, **more: Any) -> Any:
    return field(default_factory=lambda: default, metadata={"about": About(*about, **more)})


@dataclass(kw_only=True)
class Settings:
    x: str | None = setting(None, "table", "the column along x: a name or position", str, "COLUMN")
    y: str | None = setting(None, "table", "the column along y", str, "COLUMN")
    label: str | None = setting(None, "table", "the column of classes, or none", str, "COLUMN")
    classes: Sequence[str] | None = setting(
        None, "table", "the classes that become -1 and +1; B may be rest", str, ("A", "B"), many=2
    )
    features: Sequence[str] | None = setting(
        None, "table", "more than two columns, in place of --x and --y", str, "COLUMN", many="+"
    )
    sheet: str | None = setting(None, "table", "the sheet of a workbook")
    decimal: str | None = setting(None, "table", 'the decimal mark: "." or ","', str, "MARK")
    header: bool | None = setting(None, "table", "whether a row of names comes first", bool)

    scale: str | None = setting(
        None, "model", "default standard; none for an example", choices=("standard", "none")
    )
    C: float = setting(1.0, "model", "the soft margin's penalty; default 1", float)
    sigma: float | None = setting(None, "model", "the Gaussian kernel's width", float)
    lift: str = setting(
        "bowl", "model", "tried on your data", choices=("bowl", "fold", "quadratic")
    )

    chapters: Sequence[str] = setting(
        (), "output", "only this chapter; repeatable", str, "ID", many="repeat", flag="chapter"
    )
    skip: Sequence[str] = setting(
        (), "output", "leave out a step, such as lift.warm-up", str, "STEP", many="repeat"
    )
    quality: str = setting("hd", "output", "default hd: 1080p at 30 fps", choices=tuple(QUALITIES))
    theme: str = setting("dark", "output", "default dark", choices=tuple(THEMES))
    voice: str = setting(
        "auto", "output", "a Piper voice's name or file; none is silent", str, "auto|none|NAME"
    )
    captions: bool | None = setting(
        None, "output", "draw them in the picture; default only without a voice", bool
    )

    title: str | None = setting(None, "text", "of the lecture")
    author: str | None = setting(None, "text", "shown under the title")
    names: Mapping[str, str] = setting({}, "text", "to show for columns and classes", depth=1)
    colours: Mapping[str, str] = setting({}, "text", "by what they mean", depth=1)
    pronunciations: Mapping[str, str] = setting({}, "text", "respellings, by word", depth=1)
    words: Mapping[str, Mapping[str, Mapping[str, str]]] = setting(
        {}, "text", "by chapter, step and line", depth=3
    )

    out: Path | None = setting(None, "machine", "default media/<name>", Path, "DIR")
    jobs: int | None = setting(None, "machine", "processes; default one for each core", int, "N")
    scheduler: str | None = setting(None, "machine", "of a Dask cluster", str, "ADDRESS")

    def __post_init__(self) -> None:
        for name, about in SETTINGS.items():
            if (value := getattr(self, name)) is not None:
                setattr(self, name, _checked(name, value, about))

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> "Settings":
        for name in given.keys() - SETTINGS.keys():
            raise unknown("setting", name, SETTINGS)
        return cls(**{name: value for name, value in given.items() if value is not None})

    def given(self, *groups: str) -> dict[str, Any]:
        """The settings of these groups that are not at their defaults."""
        usual = Settings()
        names = (name for name, about in SETTINGS.items() if about.group in groups)
        return {n: getattr(self, n) for n in names if getattr(self, n) != getattr(usual, n)}


SETTINGS: dict[str, About] = {each.name: each.metadata["about"] for each in fields(Settings)}


def _checked(name: str, value: Any, about: About) -> Any:
    if about.depth:
        if not isinstance(value, Mapping):
            raise LectureError(f"{name} must be a table of names and values, not {value!r}.")
        inner = about._replace(depth=about.depth - 1)
        return {str(key): _checked(f"{name}.{key}", each, inner) for key, each in value.items()}
    if about.many:
        several = isinstance(value, Sequence) and not isinstance(value, str)
        single = about._replace(many=None)
        return tuple(_checked(name, each, single) for each in (value if several else [value]))
    if about.kind in (int, float):
        fits = isinstance(value, Integral if about.kind is int else Real) and value is not True
        if not (fits and isfinite(value) and value > 0):
            wanted = "a whole number" if about.kind is int else "a number"
            raise LectureError(f"{name} must be {wanted} above 0, not {value!r}.")
    elif about.kind is bool and not isinstance(value, bool):
        raise LectureError(f"{name} must be true or false, not {value!r}.")
    elif about.kind is not bool and (
        isinstance(value, bool) or not isinstance(value, str | Real | Path)
    ):
        raise LectureError(f"{name} must be text, not {value!r}.")
    if about.choices and value not in about.choices:
        raise unknown(name, str(value), about.choices)
    return about.kind(value)
