"""One part of a chapter, filmed and encoded."""

from collections.abc import Callable
from io import BytesIO
from itertools import count
from typing import Any

import av

from eigenmargin.render.director import Beat, direct
from eigenmargin.render.screen import Screen
from eigenmargin.render.timeline import Take
from scenes.stage.chapter import Chapter

# `ultrafast`, with the few tools put back that flat colour and thin lines need: without them
# files are four times the size. `stitchable` lets clips be joined without encoding them again.
X264 = {
    "preset": "ultrafast",
    "x264-params": "qp=26:cabac=1:deblock=0,0:8x8dct=1:subme=1:partitions=p8x8,i8x8,i4x4"
    ":bframes=0:scenecut=0:keyint=600:stitchable=1",
}
BT709, LIMITED_RANGE = 1, 1  # FFmpeg's codes


def shoot(
    take: Take, record: Callable[[Screen], None], scene: type[Chapter[Any]] | None = None
) -> None:
    """Calls `record` once for each frame of the take. Earlier parts are performed unseen."""
    lengths, screen = iter(take.frames), None

    def watch(beat: Beat) -> None:
        nonlocal screen
        if beat.cue.part != take.part:
            return
        screen = screen or Screen(take.quality, beat.chapter.theme)
        length = next(lengths)
        for frame in range(length):
            if frame == 0 or not beat.is_still:
                screen.show(beat.picture((frame + 1) / length))
            record(screen)

    direct(take.script, watch, last=take.part, scene=scene)


def film(take: Take) -> bytes:
    """The clip as an MP4 in memory, so that a worker needs no disk."""
    file, ticks = BytesIO(), count()
    with av.open(file, "w", format="mp4") as container:
        stream = container.add_stream("libx264", take.quality.fps, X264)
        stream.width, stream.height, stream.pix_fmt = *take.quality[:2], "yuv420p"
        codec = stream.codec_context
        codec.thread_count = 1
        codec.colorspace = codec.color_primaries = codec.color_trc = BT709
        codec.color_range = LIMITED_RANGE

        def record(screen: Screen) -> None:
            screen.frame.pts = next(ticks)
            container.mux(stream.encode(screen.frame))

        shoot(take, record)
        container.mux(stream.encode())
    return file.getvalue()
