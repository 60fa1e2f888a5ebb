"""Every setting, defined once for the command line and for Python."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from math import isfinite
from pathlib import Path
from typing import Any

from eigenmargin.quality import QUALITIES
from scenes.lesson.errors import LectureError, unknown
from scenes.theme import THEMES


def _setting(group: str, help: str, default: Any = None, **parsing: Any) -> Any:
    """`parsing` holds the arguments for argparse."""
    return field(default=default, metadata={"group": group, "help": help, **parsing})


@dataclass(frozen=True, kw_only=True)
class Settings:
    x: str | None = _setting("table", "the column along x, by name or position", metavar="COLUMN")
    y: str | None = _setting("table", "the column along y", metavar="COLUMN")
    label: str | None = _setting("table", "the column of classes, or none", metavar="COLUMN")
    classes: Sequence[str] | None = _setting(
        "table", "the classes that become -1 and +1; B may be rest", nargs=2, metavar=("A", "B")
    )
    features: Sequence[str] | None = _setting(
        "table", "more than two columns, in place of --x and --y", nargs="+", metavar="COLUMN"
    )
    sheet: str | None = _setting("table", "the sheet of a workbook")
    decimal: str | None = _setting("table", "the decimal mark", choices=(".", ","), metavar="MARK")
    header: bool | None = _setting("table", "whether a row of names comes first", type=bool)

    scale: str | None = _setting(
        "model", "default: standard for a table, none for an example", choices=("standard", "none")
    )
    C: float = _setting("model", "the soft margin's penalty (default 1)", 1.0, type=float)
    sigma: float | None = _setting(
        "model", "the Gaussian kernel's width (default from the data)", type=float
    )

    chapter: Sequence[str] = _setting(
        "output", "only this chapter; may be repeated", (), action="append", metavar="ID"
    )
    quality: str = _setting("output", "default hd: 1080p at 30 fps", "hd", choices=tuple(QUALITIES))
    theme: str = _setting("output", "default dark", "dark", choices=tuple(THEMES))
    voice: str = _setting(
        "output", "none puts captions on screen", "auto", choices=("auto", "none")
    )
    out: Path | str | None = _setting("output", "default media/<name>", type=Path, metavar="DIR")
    jobs: int | None = _setting("output", "processes; default one a core", type=int, metavar="N")

    def __post_init__(self) -> None:
        for setting in fields(self):
            value, choices = getattr(self, setting.name), setting.metadata.get("choices")
            if choices and value is not None and value not in choices:
                raise unknown(f"--{setting.name}", str(value), choices)
        for name, number in (("C", self.C), ("sigma", self.sigma)):
            if number is not None and not (isfinite(number) and number > 0):
                raise LectureError(f"--{name} must be a number above 0, not {number}.")
        if self.jobs is not None and self.jobs < 1:
            raise LectureError(f"--jobs must be 1 or more, not {self.jobs}.")

    def of(self, group: str) -> dict[str, Any]:
        """The settings of a group that were given."""
        named = (s.name for s in fields(self) if s.metadata["group"] == group)
        return {name: getattr(self, name) for name in named if getattr(self, name) is not None}
