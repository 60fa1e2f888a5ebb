"""A voice that hums, and ways to hear a video."""

import av
import numpy as np

from eigenmargin.voice.aac import RATE
from eigenmargin.voice.voices import Voice

SECONDS_A_LETTER = 0.03


def hum(sentence):
    time = np.arange(round(SECONDS_A_LETTER * len(sentence) * RATE)) / RATE
    return (0.5 * np.cos(2 * np.pi * 440 * time)).astype(np.float32)


class Hum(Voice):
    def speaker(self):
        return hum


def sound_of(path):
    """The samples as a player decodes them, from the video's first instant."""
    with av.open(path) as video:
        frames = list(video.decode(audio=0))
    assert frames[0].time == 0
    return np.concatenate([frame.to_ndarray()[0] for frame in frames])


def hums_in(samples):
    """The start and end of each, in seconds."""
    loud = np.flatnonzero(np.abs(samples) > 0.1)
    runs = np.split(loud, np.flatnonzero(np.diff(loud) > RATE // 10) + 1)
    return np.array([(run[0], run[-1]) for run in runs]) / RATE


def metered(path):
    """The loudness in LUFS and the true peak, by FFmpeg's meter."""
    with av.open(path) as video:
        graph = av.filter.Graph()
        source = graph.add_abuffer(template=video.streams.audio[0])
        meter = graph.add("ebur128", "metadata=1:peak=true")
        graph.link_nodes(source, meter, graph.add("abuffersink")).configure()
        for frame in video.decode(audio=0):
            graph.push(frame)
        graph.push(None)
    readings = {}
    try:
        while True:
            readings |= graph.pull().metadata
    except av.EOFError:
        return float(readings["lavfi.r128.I"]), float(readings["lavfi.r128.true_peak"])
