"""Lets the stock `manim` command draw marks, beneath any ordinary mobjects."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from manim import Camera, Mobject

from scenes.stage.mark import Mark, in_painting_order
from scenes.stage.painter import Painter, rgb_palette
from scenes.theme import Theme


class StageCamera(Camera):
    theme: Theme

    def capture_mobjects(self, mobjects: Iterable[Mobject], **kwargs: Any) -> None:
        mobjects = list(mobjects)
        painter = Painter(self.pixel_array.view(np.uint8), rgb_palette(self.theme))
        painter.picture(in_painting_order(mob for mob in mobjects if isinstance(mob, Mark)))
        super().capture_mobjects(mobjects, **kwargs)
