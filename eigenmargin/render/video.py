"""Scripts to videos."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from eigenmargin.folder import Folder
from eigenmargin.quality import Quality
from eigenmargin.render.clip import film
from eigenmargin.render.join import Section, join
from eigenmargin.render.timeline import rehearse
from eigenmargin.render.workers import share_out
from scenes.script import Script

LECTURE = "lecture.mp4"


def render(
    scripts: Sequence[Script[Any]], quality: Quality, folder: Folder, jobs: int, *, whole: bool
) -> list[Path]:
    """A video of each chapter and, first in the list, one of the `whole` lecture."""
    videos = {LECTURE: scripts} if whole else {}
    videos |= {f"chapters/{script.chapter.stem}.mp4": [script] for script in scripts}
    folder.claim(videos)
    takes = {script: rehearse(script, quality) for script in scripts}
    efforts = {take: take.effort for own in takes.values() for take in own}

    with TemporaryDirectory(prefix="eigenmargin-") as scratch:
        clips = {take: Path(scratch, f"{number}.mp4") for number, take in enumerate(efforts)}
        for take, clip in share_out(film, efforts, jobs, "Rendering"):
            clips[take].write_bytes(clip)
        sections = {
            script: Section(script.words.title, [clips[t] for t in own], sum(t.length for t in own))
            for script, own in takes.items()
        }
        for name, contents in videos.items():
            with folder.writing(name) as path:
                join([sections[script] for script in contents], quality.fps, path)
    if whole:
        folder.prune("chapters/", keeping=videos)
    return [folder.path / name for name in videos]
