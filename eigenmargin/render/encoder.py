"""Frames to H.264 packets, one for each."""

from enum import Enum, auto
from fractions import Fraction
from functools import cache

import av
from av.video.frame import PictureType

from scenes.quality import Quality

# `superfast`, less the tools that flat colour and thin lines do not need. A keyframe keeps more
# detail, since whatever stands still is copied from it. `stitchable` lets sections be joined as
# they are, `force-cfr` makes each frame's packet come out at once, and `annexb=0` writes it as an
# MP4 holds it.
X264 = (
    "qp=26:deadzone-intra=2:partitions=p8x8:no-deblock=1:weightp=0"
    ":bframes=0:scenecut=0:keyint=infinite:stitchable=1:force-cfr=1:annexb=0"
)
PIXEL_FORMAT = "nv12"  # x264's own: a plane of Y, and one of Cb and Cr in turn
BT709, LIMITED_RANGE = 1, 1  # FFmpeg's codes
KEYFRAME_INTERVAL = 10  # seconds at most, so that a player can seek
FAINT = 2  # levels out of 255: less than one step of the quantiser, so x264 would code none of it


class Change(Enum):
    """Since the frame before."""

    NONE = auto()
    FAINT = auto()  # with all the others since the last frame that was encoded
    MOVED = auto()
    GONE = auto()  # something has faded out, and only a keyframe would leave no ghost of it


def set_up(codec: av.VideoCodecContext, quality: Quality, *, moves: bool = True) -> None:
    # Looking for motion between pixels takes a fifth of the time, and in a fade it finds none.
    codec.options = {"preset": "superfast", "x264-params": f"{X264}:subme={int(moves)}"}
    codec.thread_count = 1
    codec.width, codec.height, codec.pix_fmt = quality.width, quality.height, PIXEL_FORMAT
    codec.framerate, codec.time_base = Fraction(quality.fps), Fraction(1, quality.fps)
    codec.colorspace = codec.color_primaries = codec.color_trc = BT709
    codec.color_range = LIMITED_RANGE
    codec.flags |= av.codec.context.Flags.global_header


def is_keyframe(packet: bytes | memoryview) -> bool:
    return packet[4] & 0b11111 != 1  # the type of its first NAL unit, after the length


class Encoder:
    """x264 spends as long on a frame that has not changed as on one that has. So we repeat its
    packet for "copy the last frame" ourselves: for a faint change, and for a held picture once it
    has nothing more to add.
    """

    def __init__(self, quality: Quality, frames: int, *, moves: bool = True) -> None:
        self.packets: list[bytes] = []
        self._codec, self._copy = _codec(quality, moves=moves), _copy_packet(quality)
        self._frames, self._longest_run = frames, KEYFRAME_INTERVAL * quality.fps - 1
        self._since_keyframe, self._last, self._settled = 0, b"", False

    def add(self, frame: av.VideoFrame, change: Change) -> None:
        is_last = len(self.packets) + 1 == self._frames
        self.packets.append(self._packet(frame, change, is_last))
        if is_last:
            del self._codec  # and its frames

    def _packet(self, frame: av.VideoFrame, change: Change, is_last: bool) -> bytes:
        self._since_keyframe += 1
        # The next section starts with a keyframe, and two in a row must not share an idr_pic_id.
        is_due = (
            change is Change.GONE or self._since_keyframe >= self._longest_run
        ) and not is_last
        self._settled &= change is Change.NONE
        if (self._settled or change is Change.FAINT) and _is_plain(self._copy) and not is_due:
            return _numbered(self._copy, self._since_keyframe)
        frame.pts = len(self.packets)
        frame.pict_type = PictureType.I if is_due else PictureType.NONE
        (packet,) = map(bytes, self._codec.encode(frame))
        if is_keyframe(packet):
            self._since_keyframe = 0
        if not _is_plain(packet):
            self._last, self._settled = b"", False
            return packet
        packet = _numbered(packet, 0)
        self._last, self._settled = packet, packet in (self._copy, self._last)
        return _numbered(packet, self._since_keyframe)


def _codec(quality: Quality, *, moves: bool) -> av.VideoCodecContext:
    codec = av.VideoCodecContext.create("libx264", "w")
    set_up(codec, quality, moves=moves)
    return codec


@cache
def _copy_packet(quality: Quality) -> bytes:
    """It is the same for any picture. Mid grey is what a decoder starts from, so it is exact."""
    codec, grey = _codec(quality, moves=False), av.VideoFrame(*quality[:2], PIXEL_FORMAT)
    for plane in grey.planes:
        plane.update(b"\x80" * plane.buffer_size)
    for number in range(2):
        grey.pts = number
        (packet,) = codec.encode(grey)
    return _numbered(bytes(packet), 0)


def _is_plain(packet: bytes) -> bool:
    """Whether it is a P slice from the first macroblock, on PPS 0. No other is ever repeated."""
    return not is_keyframe(packet) and packet[5] >> 1 == 0b1_00110_1


def _numbered(packet: bytes, number: int) -> bytes:
    """A P-frame with another `frame_num`, which must count up from the keyframe, modulo 16.

    It follows the length, the NAL header and seven bits of slice header (H.264, 7.3.3).
    """
    opening = int.from_bytes(packet[5:7]) & ~(0b1111 << 5) | (number % 16) << 5
    return packet[:5] + opening.to_bytes(2) + packet[7:]
