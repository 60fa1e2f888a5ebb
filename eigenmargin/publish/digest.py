"""A chapter as paper holds it: each step's picture, and beside it its formulas as text."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, cast

from PIL import Image, ImageChops, ImageOps

from eigenmargin.publish.studies import as_text
from eigenmargin.render.director import Beat, direct
from eigenmargin.render.order import Order
from eigenmargin.render.stills import photograph
from scenes.script import OPENING
from scenes.stage.ink import Ink
from scenes.stage.layout import CAPTION, FRAME, HEADLINE, PANEL
from scenes.stage.live import now
from scenes.stage.mark import in_painting_order
from scenes.stage.rows import Formula, Note, Readout, Row, Shares
from scenes.stage.typeset import Content, Maths, markup_of
from scenes.theme import Hue, Theme

SIZE = (1600, 900)  # about 300 dots to the inch, on the page
BORDER = 24
TEXT = (Formula, Note, Readout, Shares)  # a bar of shares says nothing without its readouts

Written = tuple[str, str]  # ("formula", its source) or ("note", its words)


@dataclass
class Step:
    """What a step has shown so far."""

    lines: dict[str, None] = field(default_factory=dict)  # their keys, in order
    working: list[Written] = field(default_factory=list)
    readouts: list[tuple[str, str | None]] = field(default_factory=list)
    picture: list[Ink] = field(default_factory=list)


def digest(order: Order) -> dict[str, Any]:
    """Text comes as Typst markup, in which words are escaped strings."""
    script, theme = order.script(), order.theme
    steps = {part: Step() for part in (OPENING, *script.shown_steps)}
    standing: list[Written] = []
    headings: set[Written] = set()  # notes that speak of the row below, rather than of a formula

    def watch(beat: Beat) -> None:
        nonlocal standing, theme
        beat.chapter.update_to_time(beat.seconds)
        marks, theme = beat.chapter.marks, beat.chapter.theme
        rows = [mark for mark in marks if isinstance(mark, Row) and mark.opacity() > 0]
        rows.sort(key=lambda row: row.top())
        before, standing = standing, [text for row in rows if (text := _written(row))]
        if (step := steps.get(beat.cue.part)) is None:
            return
        extend(step.working, standing, before)
        readouts: list[tuple[str, str | None]] = []
        for above, row, below in zip([None, *rows], rows, [*rows[1:], None], strict=False):
            if isinstance(row, Readout):
                readouts.append((markup_of(row.title), markup_of(cast(Content, now(row.value)))))
            elif isinstance(row, Note) and _is_heading(above, below):
                headings.add(("note", words := row.type.text or ""))
                readouts.append((markup_of(words), None))
        if beat.is_still:
            step.lines |= {beat.cue.line: None} if beat.cue.line else {}
            step.readouts = readouts if any(value for _, value in readouts) else []
            step.picture = in_painting_order(mark for mark in marks if not isinstance(mark, TEXT))

    direct(script, watch)
    opening, *shown = (
        {
            "headline": markup_of(script.line(part, "headline")),
            "words": " ".join(markup_of(script.line(part, key)) for key in step.lines),
            "working": [
                (kind, markup_of(Maths(text) if kind == "formula" else text))
                for kind, text in step.working
                if (kind, text) not in headings
            ],
            "readouts": step.readouts,
            "figures": [] if part == OPENING else _figures(step.picture, theme),
        }
        for part, step in steps.items()
    )
    return {"opening": opening, "steps": shown, "focus": theme[Hue.FOCUS]}


def extend(working: list[Written], standing: list[Written], before: list[Written]) -> None:
    """The panel rewrites a formula where it stands; paper keeps every stage of it."""
    for index, row in enumerate(standing):
        if row in before or row in working:
            continue
        if working and row[0] == working[-1][0] and row[1].startswith(f"{working[-1][1]} = "):
            working.pop()  # it has only grown
        elif row[1].startswith("=") and not working:
            working += standing[:index]  # what it equals was written in an earlier step
        working.append(row)


def _is_heading(above: Row | None, below: Row | None) -> bool:
    return isinstance(below, Shares if isinstance(above, Formula) else Readout | Shares)


def _written(row: Row) -> Written | None:
    if not isinstance(row, Formula | Note):
        return None
    return "formula" if isinstance(row, Formula) else "note", row.type.text or ""


def _figures(inks: list[Ink], theme: Theme) -> list[dict[str, Any]]:
    """The plot and then the panel's charts, unless the picture runs across both."""
    image = photograph(inks, theme, SIZE)
    drawn = ImageChops.difference(image, Image.new("RGB", SIZE, theme[Hue.BACKGROUND]))
    top, divide, right, bottom = (
        round(edge * SIZE[0] / FRAME.width)
        for edge in (HEADLINE.bottom + 8, PANEL.left - 14, FRAME.right, CAPTION.bottom)
    )
    is_whole = drawn.crop((divide - 2, top, divide + 2, bottom)).getbbox()
    figures = []
    for start, end in pairwise((0, right) if is_whole else (0, divide, right)):
        region = start, top, end, bottom
        if box := drawn.crop(region).getbbox():
            figure = ImageOps.expand(image.crop(region).crop(box), BORDER, theme[Hue.BACKGROUND])
            figures.append({"picture": as_text(figure), "width": figure.width / SIZE[0]})
    return figures
