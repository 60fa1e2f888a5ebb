"""Seeded datasets of every kind that the lecture must adapt to."""

import numpy as np

from scenes.lesson.dataset import Dataset
from scenes.lesson.lesson import Lesson


def lesson(minus, plus, columns=("width", "height"), classes=("early", "late"), standardised=True):
    points = np.vstack([minus, plus]).astype(float)
    labels = np.repeat([-1, 1], [len(minus), len(plus)])
    return Lesson(Dataset(points, columns, labels, classes), standardised)


def blobs(apart=(5, 3), sizes=(30, 30), seed=0):
    random = np.random.default_rng(seed)
    return random.normal(size=(sizes[0], 2)), random.normal(size=(sizes[1], 2)) + apart


def transformed(change, **options):
    return lesson(*map(change, blobs()), **options)


def ring():
    inner, outer = blobs((0, 0), (60, 90))
    outer += 2 * outer / np.linalg.norm(outer, axis=1, keepdims=True)
    return lesson(0.9 * inner, outer)


def outlier():
    minus, plus = blobs()
    return lesson(minus, np.vstack([plus, [400, 250]]))


def collinear():
    along = np.linspace(0, 1, 12)
    return lesson(np.outer(along, [1, 2]), np.outer(along + 1.5, [1, 2]))


def stacks():
    return lesson(*(np.round(points / 1.5) for points in blobs((3, 2), (80, 80))))


def wide():
    random = np.random.default_rng(0)
    mixing = random.normal(size=(2, 14))
    classes = (points @ mixing + random.normal(size=(30, 14)) for points in blobs())
    return lesson(*classes, columns=tuple(f"gene {number}" for number in range(14)))


def unlabelled():
    return Lesson(Dataset(np.vstack(blobs()), ("width", "height")), True)


LONG = "Mean concentration of dissolved organic carbon at the "
MARKUP = {
    "columns": ("fat % #1 <b>_x_</b>", 'R&D ($) {cost} \\n, [[a]] "'),
    "classes": ("#panic()", "$x$ // *y*"),
}

KINDS = {
    "separable": lambda: lesson(*blobs()),
    "overlapping": lambda: lesson(*blobs((2, 1.5))),
    "mixed": lambda: lesson(*blobs((0.2, 0.1), (60, 60))),
    "falling": lambda: lesson(*blobs((-5, 4))),
    "touching": lambda: lesson([[0, 0], [1, 0], [0, 1]], [[0.5001, 0.5001], [2, 1], [1, 2]]),
    "lopsided": lambda: lesson(*blobs((2.5, 2), (200, 6))),
    "rare": lambda: lesson(*blobs((14, 9), (95, 5))),
    "ring": ring,
    "outlier": outlier,
    "collinear": collinear,
    "stacks": stacks,
    "wide": wide,
    "unlabelled": unlabelled,
    "many": lambda: lesson(*blobs((2.5, 2), (6000, 4000))),
    "far": lambda: transformed(lambda points: points + 1e6, standardised=False),
    "tiny": lambda: transformed(lambda points: points * 1e-6, standardised=False),
    "huge": lambda: transformed(lambda points: points * 1e6, standardised=False),
    "sliver": lambda: transformed(lambda points: points * [1, 300], standardised=False),
    "markup": lambda: lesson(*blobs(), **MARKUP),
    "long-names": lambda: lesson(
        *blobs((2, 1.5)), (LONG + "inlet", LONG + "outlet"), (LONG + "top", LONG + "bottom")
    ),
    "four-samples": lambda: lesson([[0, 0], [-2, -1]], [[3, 4], [5, 5]], standardised=False),
    "vertical": lambda: lesson([[0, 0], [0, 2]], [[2, 0], [2, 2]]),
    "crossed": lambda: lesson([[0, 0], [1, 1]], [[0, 1], [1, 0]]),
    "lone-sample": lambda: lesson([[0, 0], [0, 1], [1, 0]], [[1, 1]], standardised=False),
    "stray": lambda: lesson([[-1, -1], [-1, 0], [-1, 1], [3, 0]], [[1, -1], [1, 0], [1, 1]]),
}
