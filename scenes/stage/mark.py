"""A mark is one mobject over an array, and the verbs that bring it on and off."""

from collections.abc import Iterable, Sequence
from enum import IntEnum, auto
from itertools import count
from typing import Any, NoReturn

import numpy as np
from manim import Create, FadeIn, FadeOut, Indicate, Mobject, Write

from mathcore import Matrix
from scenes.stage.ink import Ink, faded
from scenes.stage.layout import FRAME, Box
from scenes.stage.live import Tracker, live
from scenes.stage.motion import Motion, Move, pulse


class Layer(IntEnum):
    GROUND = auto()
    AREA = auto()
    LINE = auto()
    DOT = auto()
    POINTER = auto()
    TEXT = auto()


class Mark(Mobject):
    """Its shape is a function of trackers. It starts unseen."""

    layer = Layer.LINE
    _serials = count()

    def __init__(self) -> None:
        super().__init__()
        self.serial = next(self._serials)
        self.opacity = Tracker(0.0)
        self.progress = Tracker(1.0)  # how much of it has been traced
        self.emphasis = Tracker(0.0)
        self.inks = live(self._inks)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        verbs = {FadeIn: appear, Create: trace, Write: trace, FadeOut: vanish, Indicate: stress}
        for animation, verb in verbs.items():
            cls.add_animation_override(animation, _in_manim_style(verb))

    @property
    def bounds(self) -> Box:
        """Where its ink belongs."""
        return FRAME.padded(-12)

    def subjects(self) -> Matrix:
        """Places in the frame without which it makes no sense: they must be within bounds."""
        return np.empty((0, 2))

    def draw(self) -> Iterable[Ink]:
        raise NotImplementedError

    def _inks(self) -> list[Ink]:
        opacity = self.opacity()
        if opacity <= 0 or self.progress() <= 0:
            return []
        return [faded(ink, opacity) for ink in self.draw() if len(ink)]

    def __deepcopy__(self, *_: object) -> NoReturn:
        # Every other Manim animation starts by copying or aligning, and would then do nothing.
        raise TypeError(
            f"A {type(self).__name__} follows its trackers: move those. Of Manim's animations "
            "it takes FadeIn, FadeOut, Create, Write and Indicate."
        )

    align_data = __deepcopy__  # type: ignore[assignment]


def appear(*marks: Mark, opacity: float = 1.0) -> Motion:
    return Motion(*(Move(mark.opacity, opacity) for mark in marks), seconds=0.8, entering=marks)


def dim(*marks: Mark) -> Motion:
    return appear(*marks, opacity=0.2)


def vanish(*marks: Mark) -> Motion:
    """Gone by half time, to make room for whatever comes in its place."""
    moves = (Move(mark.opacity, 0.0, end=0.5) for mark in marks)
    return Motion(*moves, seconds=0.8, leaving=marks)


def swap(old: Iterable[Mark], new: Iterable[Mark]) -> Motion:
    return vanish(*old) + appear(*new).during(0.5, 1)


def exchange(old: Sequence[Mark], new: Sequence[Mark]) -> Motion:
    """At once, for marks that look the same but follow other trackers."""
    for marks, opacity in ((old, 0.0), (new, 1.0)):
        for mark in marks:
            mark.opacity.value = opacity
    return Motion(seconds=0.1, entering=new, leaving=old)


def trace(*marks: Mark, seconds: float = 1.2) -> Motion:
    """Lines grow from their start; samples and letters come one after another."""
    for mark in marks:
        mark.opacity.value, mark.progress.value = 1.0, 0.0
    return Motion(*(Move(mark.progress, 1.0) for mark in marks), seconds=seconds, entering=marks)


def stress(*marks: Mark) -> Motion:
    return Motion(*(Move(mark.emphasis, 1.0, rate=pulse) for mark in marks), seconds=1.3)


def in_painting_order(marks: Iterable[Mark]) -> list[Ink]:
    """The ground, then everything solid from far to near, then text."""
    keyed = [
        (
            (mark.layer > Layer.GROUND) + (mark.layer == Layer.TEXT),
            ink.band,
            mark.layer,
            mark.serial,
            ink,
        )
        for mark in marks
        for ink in mark.inks()
    ]
    return [each[-1] for each in sorted(keyed, key=lambda each: each[:-1])]


def _in_manim_style(verb: Any) -> Any:
    def animation(*marks: Mark, run_time: float = 1.0) -> Motion:
        motion: Motion = verb(*marks)
        motion.run_time = run_time
        return motion

    return animation
