"""Clips end to end, without encoding them again."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from io import BytesIO
from itertools import chain

import av
from av.container import OutputContainer


def picture_track(
    video: OutputContainer, clips: Iterable[bytes], fps: int
) -> "Iterator[av.Packet[av.VideoStream]]":
    """Adds a stream to the video, and returns the packets to put in it."""
    first = next(rest := iter(clips))
    with av.open(BytesIO(first), "r") as source:
        stream = video.add_stream_from_template(source.streams.video[0])

    def packets() -> "Iterator[av.Packet[av.VideoStream]]":
        tick, frame = Fraction(1, fps), 0
        for clip in chain([first], rest):
            with av.open(BytesIO(clip), "r") as source:
                # There are no B-frames, so each packet is simply the next frame.
                for packet in source.demux(source.streams.video[0]):
                    if packet.size:
                        packet.stream, packet.time_base, packet.duration = stream, tick, 1
                        packet.pts = packet.dts = frame
                        yield packet
                        frame += 1

    return packets()


def splice(clips: Iterable[bytes], fps: int) -> bytes:
    file = BytesIO()
    with av.open(file, "w", format="mp4") as video:
        for packet in picture_track(video, clips, fps):
            video.mux(packet)
    return file.getvalue()
