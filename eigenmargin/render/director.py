"""Runs a chapter without drawing it, and shows each of its animations to a watcher."""

from collections.abc import Callable
from configparser import ConfigParser
from contextlib import chdir
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

# Manim obeys a manim.cfg in the working folder as it is imported.
with chdir(Path(__file__).parent):
    from manim import Camera, Scene, tempconfig
    from manim._config.utils import ManimConfig, config_file_paths
    from manim.renderer.cairo_renderer import CairoRenderer

from scenes.script import Cue, Script
from scenes.stage.chapter import Chapter, chapter_class
from scenes.stage.ink import Ink
from scenes.stage.mark import in_painting_order


class Timing(NamedTuple):
    """A beat's natural length."""

    cue: Cue
    seconds: float
    is_still: bool


@dataclass(frozen=True)
class Beat:
    """One call of `play` or `wait`."""

    chapter: Chapter[Any]
    cue: Cue
    seconds: float
    is_still: bool

    @property
    def timing(self) -> Timing:
        return Timing(self.cue, self.seconds, self.is_still)

    def picture(self, share: float = 1.0) -> list[Ink]:
        """What is on screen that far through it."""
        self.chapter.update_to_time(share * self.seconds)
        return in_painting_order(self.chapter.marks)


Watcher = Callable[[Beat], None]


class Director(CairoRenderer):
    """An animation at which the watcher does not look costs next to nothing."""

    def __init__(self, watch: Watcher) -> None:
        super().__init__(camera_class=_Unused)
        self.watch = watch

    def init_scene(self, *_: Any, **__: Any) -> None:
        """Manim's own writer is not needed."""

    def play(self, scene: Scene, *animations: Any, **options: Any) -> None:
        assert isinstance(scene, Chapter)
        scene.compile_animation_data(*animations, **options)
        scene.begin_animations()
        self.watch(
            Beat(scene, scene.cue, scene.duration, scene.is_current_animation_frozen_frame())
        )
        for animation in scene.animations or ():
            animation.finish()
            animation.clean_up_from_scene(scene)
        self.time += scene.duration


class _Unused(Camera):
    def __init__(self) -> None:
        super().__init__(pixel_width=16, pixel_height=9)


def direct(
    script: Script[Any],
    watch: Watcher,
    *,
    last: str | None = None,
    scene: type[Chapter[Any]] | None = None,
) -> None:
    """Performs the script's chapter, or another scene, up to and including a part."""
    with tempconfig(_factory_settings()):
        chapter = (scene or chapter_class(script.chapter))(script, renderer=Director(watch))
        for part in script.parts:
            chapter.perform(part)
            if part == last:
                return


@cache
def _factory_settings() -> ManimConfig:
    """Whatever the user has set for her own Manim work, a lecture comes out the same."""
    parser = ConfigParser()
    parser.read(config_file_paths()[0])
    return ManimConfig().digest_parser(parser)
