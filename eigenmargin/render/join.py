"""Clips to one video, without encoding them again."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import av


class Section(NamedTuple):
    """A chapter mark, and the clips that follow it."""

    title: str
    clips: Sequence[Path]
    frames: int


def join(sections: Sequence[Section], fps: int, path: Path) -> None:
    tick, start = Fraction(1, fps), 0
    with av.open(path, "w", format="mp4", options={"movflags": "+faststart"}) as video:
        marks = []
        for number, section in enumerate(sections):
            span = {"start": start, "end": start + section.frames, "time_base": tick}
            marks.append({"id": number, **span, "metadata": {"title": section.title}})
            start += section.frames
        video.set_chapters(marks)  # type: ignore[arg-type]

        stream, frame = None, 0
        for clip in (clip for section in sections for clip in section.clips):
            with av.open(clip) as source:
                stream = stream or video.add_stream_from_template(source.streams.video[0])
                # There are no B-frames, so each packet is simply the next frame.
                for packet in source.demux(video=0):
                    if packet.size:
                        packet.stream, packet.time_base, packet.duration = stream, tick, 1
                        packet.pts = packet.dts = frame
                        video.mux(packet)
                        frame += 1
