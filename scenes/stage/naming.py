"""Places and names along a line that runs from edge to edge of a plot."""

from mathcore import Hyperplane, Vector, clip_line
from scenes.stage.labels import Label
from scenes.stage.live import Live, mix, now
from scenes.stage.typeset import Content
from scenes.stage.view import Plot
from scenes.theme import Hue


def on_line(view: Plot, line: Hyperplane, share: float) -> Vector:
    """The point that is so far along the part of the line that is in view."""
    low, high = view.window
    if (ends := clip_line(line, low, high)) is None:
        return line.foot((low + high) / 2).clip(low, high)
    point: Vector = mix(ends[0], ends[1], share)
    return point


def name_line(
    view: Plot, line: Live[Hyperplane], name: Content, hue: Hue = Hue.INK, *, side: int = 1
) -> Label:
    """Near one end, where samples are few, and on the side where f has the sign of `side`."""
    return Label(
        view, name, lambda: on_line(view, now(line), 0.08), lambda: side * now(line).normal, hue
    )
