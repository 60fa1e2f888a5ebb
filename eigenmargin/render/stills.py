"""Each step's last frame, and a contact sheet for each chapter."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from eigenmargin.folder import Folder
from eigenmargin.quality import Quality
from eigenmargin.render.director import Beat, direct
from eigenmargin.render.workers import share_out
from scenes.script import Script
from scenes.stage.ink import Ink
from scenes.stage.painter import Painter, rgb_palette
from scenes.theme import Theme

THUMBNAIL, GUTTER = (960, 540), 8


def photograph(inks: list[Ink], theme: Theme, size: tuple[int, int]) -> Image.Image:
    pixels = np.zeros((size[1], size[0], 4), np.uint8)
    Painter(pixels, rgb_palette(theme)).picture(inks)
    return Image.fromarray(pixels).convert("RGB")


def stills(script: Script[Any], quality: Quality) -> list[Image.Image]:
    last: dict[str, tuple[list[Ink], Theme]] = {}

    def watch(beat: Beat) -> None:
        last[beat.cue.part] = beat.picture(), beat.chapter.theme

    direct(script, watch)
    return [photograph(*last[step], quality[:2]) for step in script.steps]


def contact_sheet(images: Sequence[Image.Image], columns: int = 2) -> Image.Image:
    width, height = (side + GUTTER for side in THUMBNAIL)
    size = (columns * width + GUTTER, ceil(len(images) / columns) * height + GUTTER)
    sheet = Image.new("RGB", size, "grey")
    for index, image in enumerate(images):
        row, column = divmod(index, columns)
        small = image.resize(THUMBNAIL, Image.Resampling.LANCZOS, reducing_gap=2)
        sheet.paste(small, (GUTTER + column * width, GUTTER + row * height))
    return sheet


def storyboard(
    scripts: Sequence[Script[Any]], quality: Quality, folder: Folder, jobs: int, *, whole: bool
) -> list[Path]:
    """Writes the stills and the contact sheets, and returns the sheets."""
    names = {script: _names(script) for script in scripts}
    every = [name for own in names.values() for name in own]
    folder.claim(every)
    efforts = {script: len(script.steps) for script in scripts}
    for script, images in share_out(partial(stills, quality=quality), efforts, jobs, "Drawing"):
        for name, image in zip(names[script], [*images, contact_sheet(images)], strict=True):
            with folder.writing(name) as path:
                image.save(path, "PNG", compress_level=2)
    for prefix in ("stills/", "storyboard/") if whole else ():
        folder.prune(prefix, keeping=every)
    return [folder.path / own[-1] for own in names.values()]


def _names(script: Script[Any]) -> list[str]:
    stem = script.chapter.stem
    steps = (f"stills/{stem}-{n:02}-{step}.png" for n, step in enumerate(script.steps, 1))
    return [*steps, f"storyboard/{stem}.png"]
