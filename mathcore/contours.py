"""The curves on which a function of the plane is zero."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from mathcore.arrays import Indices, Mask, Matrix, Vector, as_box, as_vector
from mathcore.errors import InputError

Field: TypeAlias = Callable[[Matrix], Vector]

# Halving a grid edge this often, then interpolating, finds a smooth zero to 1e-9 of a cell.
HALVINGS = 14


def sample_grid(
    f: Field, low: ArrayLike, high: ArrayLike, resolution: int
) -> tuple[Matrix, Matrix]:
    """A grid's nodes, one in each row, and f at them as a square whose i is the first axis."""
    if resolution < 2:
        raise InputError(f"resolution must be at least 2, got {resolution}")
    ticks = np.linspace(*as_box(low, high), resolution)
    nodes = np.stack(np.meshgrid(*ticks.T, indexing="ij"), axis=-1).reshape(-1, 2)
    return nodes, as_vector(f(nodes), "f(points)", len(nodes)).reshape(resolution, resolution)


def zero_contours(f: Field, low: ArrayLike, high: ArrayLike, resolution: int = 256) -> list[Matrix]:
    """The curves in a box where f changes sign, as (k, 2) polylines with f ≥ 0 on their left.

    A closed curve repeats its first point; an open one ends on the box. The grid only finds the
    curves, and can miss one smaller than a cell: each vertex is then moved on to f = 0 itself.
    """
    nodes, values = sample_grid(f, low, high, resolution)
    entries, exits = _march(f, nodes, values)
    if not len(entries):
        return []
    edges, numbers = np.unique(np.vstack([entries, exits]), axis=0, return_inverse=True)
    vertices = _zeros_between(f, *nodes[edges.T])
    starts, ends = numbers.reshape(2, -1).tolist()
    following = dict(zip(starts, ends, strict=True))
    curves = [_without_repeats(vertices[chain]) for chain in _chains(following)]
    return [curve for curve in curves if len(curve) > 1]


def _march(f: Field, nodes: Matrix, values: Matrix) -> tuple[Indices, Indices]:
    """Marching squares: the edges by which each piece of curve enters and leaves its cell.

    An edge is a pair of grid nodes, the one where f ≥ 0 first.
    """
    node = np.arange(values.size).reshape(values.shape)
    anticlockwise = [node[:-1, :-1], node[1:, :-1], node[1:, 1:], node[:-1, 1:]]
    cells = np.stack(anticlockwise, axis=-1).reshape(-1, 4)
    positive = values.ravel()[cells] >= 0
    cell, side = np.nonzero(positive & ~np.roll(positive, -1, axis=1))

    # A saddle cell has two ways out. The sign at its centre says which corners are joined.
    saddle = np.bincount(cell)[cell] == 2
    turn = np.ones_like(side)
    if saddle.any():
        centres = nodes[cells[cell[saddle]]].mean(axis=1)
        turn[saddle] = np.where(f(centres) >= 0, 1, -1)
    sides = (side[:, None] + turn[:, None] * np.arange(1, 4)) % 4
    way_out: Mask = ~positive[cell[:, None], sides] & positive[cell[:, None], (sides + 1) % 4]
    out = sides[np.arange(len(sides)), way_out.argmax(axis=1)]
    return (
        np.column_stack([cells[cell, side], cells[cell, (side + 1) % 4]]),
        np.column_stack([cells[cell, (out + 1) % 4], cells[cell, out]]),
    )


def _zeros_between(f: Field, positive: Matrix, negative: Matrix) -> Matrix:
    for _ in range(HALVINGS):
        middle = (positive + negative) / 2
        above = (f(middle) >= 0)[:, None]
        positive, negative = np.where(above, middle, positive), np.where(above, negative, middle)
    high, low = f(positive), f(negative)
    share = np.divide(high, high - low, out=np.zeros(len(high)), where=high > low).clip(0, 1)
    zeros: Matrix = positive + share[:, None] * (negative - positive)
    return zeros


def _chains(following: dict[int, int]) -> list[list[int]]:
    """Join links end to end: first the open chains, from their heads, then the loops."""
    heads = sorted(following.keys() - following.values())
    chains = []
    for start in [*heads, *following]:
        chain = [start]
        while chain[-1] in following:
            chain.append(following.pop(chain[-1]))
        if len(chain) > 1:
            chains.append(chain)
    return chains


def _without_repeats(curve: Matrix) -> Matrix:
    """A curve through a grid node meets several edges at that one point."""
    return np.compress(np.append(True, np.diff(curve, axis=0).any(axis=1)), curve, axis=0)
