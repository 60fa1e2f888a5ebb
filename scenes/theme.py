"""Colours, named for what they mean."""

from collections.abc import Mapping
from enum import IntEnum, auto


class Hue(IntEnum):
    BACKGROUND = 0
    INK = auto()
    MUTED = auto()
    MINUS = auto()  # class -1
    PLUS = auto()  # class +1, and samples without a class
    DIRECTION = auto()
    DISTANCE = auto()
    LOST = auto()
    FOCUS = auto()  # the sample under discussion: each chapter lends it its class's colour


Theme = Mapping[Hue, str]

THEMES: dict[str, Theme] = {
    "dark": {
        Hue.BACKGROUND: "#10141c",
        Hue.INK: "#eceff4",
        Hue.MUTED: "#9aa5b8",
        Hue.MINUS: "#f0a030",
        Hue.PLUS: "#56b4e9",
        Hue.DIRECTION: "#3fd0a0",
        Hue.DISTANCE: "#f0e060",
        Hue.LOST: "#f080b8",
    },
    "light": {
        Hue.BACKGROUND: "#fbfaf7",
        Hue.INK: "#1b2130",
        Hue.MUTED: "#566074",
        Hue.MINUS: "#c2500a",
        Hue.PLUS: "#0b6cb3",
        Hue.DIRECTION: "#087f5b",
        Hue.DISTANCE: "#857000",
        Hue.LOST: "#bf2a7c",
    },
}

SYMBOL_HUES = {
    **dict.fromkeys("wuv", Hue.DIRECTION),
    **dict.fromkeys("dγλ", Hue.DISTANCE),
    **dict.fromkeys("Pz", Hue.FOCUS),
    "ξ": Hue.LOST,
}


def class_hue(label: float) -> Hue:
    return Hue.MINUS if label < 0 else Hue.PLUS
