"""Runs a scene without drawing it, and shows each of its animations to a watcher."""

import sys
from collections.abc import Callable, Iterator
from configparser import ConfigParser
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import cache
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from eigenmargin.render.importing import importing_manim

with importing_manim():
    from manim import Camera, Scene, config
    from manim._config.utils import ManimConfig, config_file_paths
    from manim.renderer.cairo_renderer import CairoRenderer

from eigenmargin.render.own_scene import SceneFilm, running
from scenes.errors import LectureError
from scenes.quality import Quality
from scenes.script import Cue, Script
from scenes.stage.chapter import Chapter, chapter_class
from scenes.stage.marks.mark import Visibility
from scenes.stage.motion import Motion
from scenes.stage.painting.overlay import Painted

SAMPLING = 8  # of the frames that come one by one, a check looks at one in so many


class Timing(NamedTuple):
    """A play call's natural length."""

    cue: Cue
    seconds: float
    is_still: bool
    is_frame: bool
    is_fade: bool  # marks only come, go or are stressed


@dataclass(frozen=True)
class PlayCall:
    """One call of `play` or `wait`; or one frame of it, if Manim must go through them in turn."""

    chapter: Chapter[Any]
    scene: Scene  # the chapter itself, or a scene that is inserted in it
    cue: Cue
    seconds: float
    is_still: bool
    frame: int | None
    inks: Callable[[], list[Painted]]

    @property
    def timing(self) -> Timing:
        motions = (each for each in self.scene.animations or () if isinstance(each, Motion))
        trackers = (move.tracker for motion in motions for move in motion.moves)
        is_fade = all(isinstance(tracker, Visibility) for tracker in trackers)
        return Timing(self.cue, self.seconds, self.is_still, self.frame is not None, is_fade)

    @property
    def is_sampled(self) -> bool:
        return (self.frame or 0) % SAMPLING == 0

    def seek(self, share: float) -> None:
        if self.frame is None and not self.is_still:
            self.scene.update_to_time(share * self.seconds)

    def picture(self, share: float = 1.0) -> list[Painted]:
        """What is on screen that far through it."""
        self.seek(share)
        return self.inks()


Watcher = Callable[[PlayCall], None]
Show = Callable[[float, bool, int | None], None]  # the seconds, is_still and frame


class Director(CairoRenderer):
    """A motion at which nobody looks costs next to nothing. Any other animation, or an updater,
    may depend on the frames before, so Manim steps through it just as it would for a video.
    """

    def __init__(self, camera: Camera, show: Show) -> None:
        super().__init__(camera_class=lambda: camera)  # type: ignore[arg-type]
        self.show, self.file_writer = show, _Sections()

    def init_scene(self, *_: Any, **__: Any) -> None:
        """Manim's own writer is not needed."""

    def play(self, scene: Scene, *animations: Any, **options: Any) -> None:
        scene.compile_animation_data(*animations, **options)
        scene.begin_animations()
        self.num_plays += 1
        is_still = bool(scene.is_current_animation_frozen_frame())
        if not is_still and not _moves_only_trackers(scene):
            scene.play_internal()
            return
        self._pass(scene.duration, is_still, None)
        for animation in scene.animations or ():
            animation.finish()
            animation.clean_up_from_scene(scene)

    def render(self, scene: Scene, time: float, *_: Any, **__: Any) -> None:
        self._pass(1 / config.frame_rate, False, round(time * config.frame_rate))

    def _pass(self, seconds: float, is_still: bool, frame: int | None) -> None:
        if not self.file_writer.is_skipped:
            self.show(seconds, is_still, frame)
        self.time += seconds


def _moves_only_trackers(scene: Scene) -> bool:
    return (
        all(isinstance(each, Motion) and not each.others for each in scene.animations or ())
        and not scene.updaters
        and not any(mobject.get_family_updaters() for mobject in scene.mobjects)
    )


class _Sections:
    """What a scene may ask of Manim's file writer."""

    is_skipped = False

    def next_section(self, name: str, type_: str, skip_animations: bool) -> None:
        self.is_skipped = skip_animations

    def add_sound(self, *_: Any, **__: Any) -> None:
        raise LectureError("A scene cannot add a sound. Give its words with say, in [[insert]].")

    @property
    def subcaptions(self) -> None:
        raise LectureError("A scene cannot add a caption. Give its words with say, in [[insert]].")


def direct(
    script: Script[Any],
    watch: Watcher,
    *,
    last: str | None = None,
    scene: type[Chapter[Any]] | None = None,
) -> None:
    """Performs the script's chapter, or another scene, up to and including a part."""

    def show(seconds: float, is_still: bool, frame: int | None) -> None:
        watch(PlayCall(chapter, chapter, chapter.cue, seconds, is_still, frame, chapter.inks))

    with _manim_settings(script.quality), script.chapter.running():
        config.assets_dir = script.chapter.folder
        director = Director(Camera(pixel_width=16, pixel_height=9), show)
        chapter = (scene or chapter_class(script.chapter))(script, renderer=director)
        for part in script.parts:
            if part not in script.words.scenes:
                chapter.perform(part)
            elif last in (None, part):  # no later step depends on it
                _direct_inserted(chapter, part, watch)
            if part == last:
                return


def _direct_inserted(chapter: Chapter[Any], part: str, watch: Watcher) -> None:
    def show(cue: Cue, seconds: float, is_still: bool, frame: int | None) -> None:
        watch(PlayCall(chapter, scene, cue, seconds, is_still, frame, film.inks))

    with running(chapter.script.words.scenes[part]) as scene:
        film = SceneFilm(chapter, part, scene, show)
        scene.renderer = Director(scene.camera, film.advance)  # type: ignore[arg-type]
        scene.setup()
        scene.construct()
        scene.tear_down()
        film.finish()


@contextmanager
def _manim_settings(quality: Quality) -> Iterator[None]:
    """Whatever the user has set for her own Manim work, a lecture comes out the same."""
    with ExitStack() as stack:
        stack.callback(_configure, config.copy())
        _configure(_factory_settings())
        config.media_dir = stack.enter_context(TemporaryDirectory())
        stack.enter_context(redirect_stdout(sys.stderr))  # Manim's log is not among our results
        config.pixel_width, config.pixel_height, config.frame_rate = quality
        config.progress_bar, config.verbosity, config.dry_run = "none", "WARNING", True
        config.seed = 0  # a step is performed many times, and must be the same each time
        yield


def _configure(settings: ManimConfig) -> None:
    """Manim's `tempconfig` always sets the renderer, which rebuilds classes for 10 ms."""
    values = {**settings, "tex_template": settings.tex_template.copy()}
    if settings.renderer == config.renderer:
        del values["renderer"]
    config.update(values)


@cache
def _factory_settings() -> ManimConfig:
    parser = ConfigParser()
    parser.read(config_file_paths()[0])
    return ManimConfig().digest_parser(parser)
