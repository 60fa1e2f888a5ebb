"""The command line: parses, calls, prints."""

import json
import logging
import sys
from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from importlib.metadata import version
from typing import Any, NoReturn

import eigenmargin
from eigenmargin.settings import SETTINGS, About
from scenes.lesson.errors import LectureError, unknown

log = logging.getLogger("eigenmargin")

USER_ERROR = 2


class Parser(ArgumentParser):
    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        options, left = super().parse_known_args(args, namespace)
        for flag in (word for word in left if word.startswith("--")):
            raise unknown("option", flag.partition("=")[0], self._option_string_actions)
        return options, left

    def error(self, message: str) -> NoReturn:
        raise LectureError(f'{message[0].upper()}{message[1:]}. See "{self.prog} --help".')


def main(arguments: Sequence[str] | None = None) -> int:
    log.handlers, log.propagate = [logging.StreamHandler()], False
    log.setLevel(logging.INFO)
    try:
        options = vars(_parser().parse_args(arguments))
        return options.pop("command")(**options) or 0
    except LectureError as error:
        log.error(error)
        return USER_ERROR
    except ArithmeticError as error:  # mathcore would rather refuse than be wrong
        log.error(f"These numbers are too extreme ({error}). Try --scale standard, or another --C.")
        return USER_ERROR
    except BrokenExecutor:
        log.error(
            "A worker was killed. Run the command again to resume; --jobs 1 needs less memory."
        )
        return 1
    except OSError as error:
        log.error(f"Stopped: {error}")
        return 1
    except KeyboardInterrupt:
        log.error("Stopped. The next run will go on from here.")
        return 130


def _render(source: Sequence[str] = (), **settings: Any) -> int:
    if len(source) <= 1:
        print(*eigenmargin.Lecture(*source, **settings).render(), sep="\n")
        return 0
    from eigenmargin.batch import render_each

    status = 0
    for name, outcome in render_each(source, settings):
        if isinstance(outcome, LectureError):
            log.error(f"{name}: {outcome}")
            status = USER_ERROR
        else:
            print(*outcome, sep="\n", flush=True)
    return status


def _storyboard(source: str | None = None, check: bool = False, **settings: Any) -> int:
    lecture = eigenmargin.Lecture(source, **settings)
    print(*lecture.storyboard(), sep="\n")
    faults = lecture.check() if check else []
    if check:
        print(*faults or ["The layout has no faults."], sep="\n")
    return 1 if faults else 0


def _publish(
    source: str | None = None, formats: Sequence[str] = (), step: str | None = None, **settings: Any
) -> None:
    print(*eigenmargin.Lecture(source, **settings).publish(formats, step=step), sep="\n")


def _explain(source: str, as_json: bool = False, **settings: Any) -> None:
    from eigenmargin.explanation import as_table

    numbers = eigenmargin.Lecture(source, **settings).explain()
    print(json.dumps(numbers, allow_nan=False) if as_json else as_table(numbers))


def _init(source: str | None = None, **settings: Any) -> None:
    print(eigenmargin.Lecture(source, **settings).init())


def _chapters(lines: bool = False) -> None:
    from scenes.lesson.syllabus import SYLLABUS
    from scenes.words import read_words, wordings

    for chapter in SYLLABUS:
        words = read_words(chapter.id)
        print(f"{chapter.number:2}  {chapter.id:14}{words.title}\n{'':18}{', '.join(words.steps)}")
        for part, own in words.tables.items() if lines else ():
            for key, template in own.items():
                print(f"    {chapter.id}.{part}.{key}: {wordings(template)[-1]}")


def _parser() -> Parser:
    parser = Parser(prog="eigenmargin", description=eigenmargin.__doc__, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=version("eigenmargin"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(run: Any, summary: str, inputs: str | None = "?", *groups: str) -> Parser:
        name = run.__name__.lstrip("_")
        own = commands.add_parser(
            name, help=summary, description=summary, argument_default=SUPPRESS, allow_abbrev=False
        )
        own.set_defaults(command=run)
        if groups:
            about = "a table, a lecture.toml or the name of a built-in example"
            own.add_argument("source", nargs=inputs, metavar="INPUT", help=about)
        for group in groups:
            section = own.add_argument_group(group)
            for key, setting in SETTINGS.items():
                if setting.group == group:
                    section.add_argument(f"--{setting.flag or key}", dest=key, **_parsing(setting))
        return own

    everything = ("table", "model", "output", "machine")
    command(_render, "make the video", "*", *everything)
    explain = command(_explain, "print the numbers", None, "table", "model")
    explain.add_argument("--json", action="store_true", dest="as_json", help="print them as JSON")
    stills = command(_storyboard, "draw the last frame of each step", "?", *everything)
    stills.add_argument("--check", action="store_true", help="audit the layout; exit 1 on a fault")
    publish = command(_publish, "make slides, a handout, a web page or a GIF", "?", *everything)
    publish.add_argument(
        "--format",
        action="append",
        dest="formats",
        metavar="page|slides|pptx|handout|gif",
        help="what to make; repeatable (default: all but gif)",
    )
    publish.add_argument("--step", help="the step of which to make a GIF, such as distance.slide")
    command(_init, "write a lecture.toml to edit", "?", "table", "model", "output")
    chapters = command(_chapters, "list the chapters and their steps")
    chapters.add_argument("--lines", action="store_true", help="with every line of their words")
    return parser


def _parsing(about: About) -> dict[str, Any]:
    """Settings checks the choices, so that Python's callers get the same messages."""
    if about.kind is bool:
        return {"help": about.help, "action": BooleanOptionalAction}
    count = {"action": "append"} if about.many == "repeat" else {"nargs": about.many}
    metavar = about.metavar or "|".join(about.choices) or None
    return {"help": about.help, "type": about.kind, "metavar": metavar, **count}


if __name__ == "__main__":
    sys.exit(main())
