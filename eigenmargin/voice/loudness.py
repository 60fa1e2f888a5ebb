"""Every sentence at the same loudness, with no clipping."""

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import minimum_filter1d, uniform_filter1d
from scipy.signal import resample_poly, sosfilt

from eigenmargin.voice.aac import RATE, Samples

TARGET = -16.0  # LUFS
CEILING = 10 ** (-2.5 / 20)  # AAC overshoots a little
EASE = RATE // 100 + 1  # samples over which the limiter turns a peak down
# The K-weighting of ITU-R BS.1770 at 48 kHz: a shelf and a high-pass.
WEIGHTING = [
    [1.53512486, -2.69169619, 1.19839281, 1, -1.69065929, 0.73248077],
    [1, -2, 1, 1, -1.99004745, 0.99007225],
]


def mastered(samples: NDArray[np.floating], rate: int) -> Samples:
    sound = np.asarray(resample_poly(samples, RATE, rate), np.float64)
    for _ in range(2 if sound.any() else 0):  # again, to make up for what the limiter took
        sound = _limited(sound * 10 ** ((TARGET - _loudness(sound)) / 20))
    return sound.astype(np.float32)


def _loudness(sound: NDArray[np.float64]) -> float:
    """As a meter hears it between pauses: over 400 ms at a time, ignoring the quiet stretches."""
    block = RATE * 4 // 10
    weighted = sosfilt(WEIGHTING, np.pad(sound, block // 2))
    powers = uniform_filter1d(weighted**2, block, mode="constant")
    return float(10 * np.log10(powers[powers > powers.mean() / 10].mean()) - 0.691)


def _limited(sound: NDArray[np.float64]) -> NDArray[np.float64]:
    """A mean of minima over the same span is nowhere above the gain that a sample can bear."""
    bearable = CEILING / np.maximum(np.abs(sound), CEILING)
    return sound * uniform_filter1d(minimum_filter1d(bearable, EASE), EASE)
