"""Reels to videos. Clips are joined without being encoded again."""

from collections.abc import Sequence
from fractions import Fraction
from io import BytesIO
from itertools import accumulate
from pathlib import Path

import av

from eigenmargin.folder import Folder
from eigenmargin.render.cache import Cache, key_of
from eigenmargin.render.order import Order, Reel
from eigenmargin.render.studio import produce
from eigenmargin.render.workers import Workers
from scenes.lesson.syllabus import TITLE

LECTURE = "lecture.mp4"


def render(orders: Sequence[Order], folder: Folder, workers: Workers) -> list[Path]:
    """A video of each chapter; and first, if the title is among them, one of the whole lecture."""
    whole, cache = orders[0].chapter == TITLE, Cache()
    videos = {LECTURE: orders} if whole else {}
    videos |= {f"chapters/{order.chapter.stem}.mp4": [order] for order in orders[whole:]}
    folder.claim(videos)
    reels = dict(zip(orders, produce(orders, workers, cache), strict=True))
    for name, contents in videos.items():
        own = [reels[order] for order in contents]
        recipe = key_of(own)
        if not folder.has(name, recipe):
            with folder.writing(name, recipe) as path:
                join(own, orders[0].quality.fps, cache, path)
    if whole:
        folder.prune("chapters/", keeping=videos)
    return [folder.path / name for name in videos]


def join(reels: Sequence[Reel], fps: int, cache: Cache, path: Path) -> None:
    tick, starts = Fraction(1, fps), accumulate((reel.frames for reel in reels), initial=0)
    with av.open(path, "w", format="mp4", options={"movflags": "+faststart"}) as video:
        video.set_chapters(
            [
                {
                    "id": number,
                    "start": start,
                    "end": start + reel.frames,
                    "time_base": tick,
                    "metadata": {"title": reel.title},
                }
                for number, (reel, start) in enumerate(zip(reels, starts, strict=False))
            ]
        )
        stream, frame = None, 0
        for clip in (clip for reel in reels for clip in reel.clips):
            with av.open(BytesIO(cache[clip.key]), "r") as source:
                stream = stream or video.add_stream_from_template(source.streams.video[0])
                # There are no B-frames, so each packet is simply the next frame.
                for packet in source.demux(video=0):
                    if packet.size:
                        packet.stream, packet.time_base, packet.duration = stream, tick, 1
                        packet.pts = packet.dts = frame
                        video.mux(packet)
                        frame += 1
