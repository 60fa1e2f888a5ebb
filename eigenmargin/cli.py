"""The command line: parses, calls, prints."""

import json
import logging
import sys
from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from dataclasses import fields
from importlib.metadata import version
from typing import Any, NoReturn

import eigenmargin
from eigenmargin.settings import Settings
from scenes.lesson.errors import LectureError


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise LectureError(f'{message[0].upper()}{message[1:]}. See "{self.prog} --help".')


def main(arguments: Sequence[str] | None = None) -> int:
    log, notes = logging.getLogger("eigenmargin"), logging.StreamHandler()
    log.handlers, log.propagate = [notes], False
    log.setLevel(logging.INFO)
    try:
        options = vars(_parser().parse_args(arguments))
        return options.pop("command")(**options) or 0
    except LectureError as error:
        log.error(error)
        return 2
    except (OSError, BrokenExecutor) as error:
        log.error(f"Stopped: {error}")
        return 1
    except KeyboardInterrupt:
        log.error("Stopped.")
        return 130


def _render(source: str | None = None, **settings: Any) -> None:
    print(*eigenmargin.Lecture(source, **settings).render(), sep="\n")


def _storyboard(source: str | None = None, check: bool = False, **settings: Any) -> int:
    lecture = eigenmargin.Lecture(source, **settings)
    print(*lecture.storyboard(), sep="\n")
    faults = lecture.check() if check else []
    if check:
        print(*faults or ["The layout has no faults."], sep="\n")
    return 1 if faults else 0


def _explain(source: str, as_json: bool = False, **settings: Any) -> None:
    from eigenmargin.explanation import as_table

    numbers = eigenmargin.Lecture(source, **settings).explain()
    print(json.dumps(numbers, allow_nan=False) if as_json else as_table(numbers))


def _chapters() -> None:
    from scenes.lesson.syllabus import SYLLABUS
    from scenes.words import read_words

    for chapter in SYLLABUS:
        words = read_words(chapter.id)
        print(f"{chapter.number:2}  {chapter.id:14}{words.title}\n{'':18}{', '.join(words.steps)}")


def _parser() -> Parser:
    parser = Parser(prog="eigenmargin", description=eigenmargin.__doc__, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=version("eigenmargin"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(run: Any, summary: str, *groups: str, needs_input: bool = False) -> Parser:
        name = run.__name__.lstrip("_")
        own = commands.add_parser(
            name, help=summary, description=summary, argument_default=SUPPRESS, allow_abbrev=False
        )
        own.set_defaults(command=run)
        if groups:
            about = "a table, or the name of a built-in example"
            own.add_argument(
                "source", nargs=None if needs_input else "?", metavar="INPUT", help=about
            )
        for group in groups:
            _add_settings(own, group)
        return own

    command(_render, "make the video", "table", "model", "output")
    explain = command(_explain, "print the numbers", "table", "model", needs_input=True)
    explain.add_argument("--json", action="store_true", dest="as_json", help="print them as JSON")
    stills = command(_storyboard, "draw the last frame of each step", "table", "model", "output")
    stills.add_argument("--check", action="store_true", help="audit the layout; exit 1 on a fault")
    command(_chapters, "list the chapters and their steps")
    return parser


def _add_settings(parser: ArgumentParser, group: str) -> None:
    section = parser.add_argument_group(group)
    for setting in fields(Settings):
        parsing = dict(setting.metadata)
        if parsing.pop("group") != group:
            continue
        # Settings checks the choices, for Python's callers too.
        if choices := parsing.pop("choices", None):
            parsing.setdefault("metavar", "|".join(choices))
        if parsing.get("type") is bool:
            parsing = {"help": parsing["help"], "action": BooleanOptionalAction}
        section.add_argument(f"--{setting.name}", **parsing)


if __name__ == "__main__":
    sys.exit(main())
