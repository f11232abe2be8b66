"""Masks and fields: arrays with a value for each square of a board.

Only arithmetic and square roots are used, and no sums of floats: those alone give the same bits
on every machine.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from golfc.analysis.board.arrays import Floats, Mask
from golfc.design.generate.random_source import RandomSource
from golfc.rules.geometry import COMPASS, Square

Integers = NDArray[np.int64]
Shape = tuple[int, int]
AROUND = tuple(COMPASS.values())
SIDES = AROUND[::2]


def norm(down: Floats, across: Floats) -> Floats:
    return np.sqrt(down * down + across * across)


def square_at(point: Floats) -> Square:
    return int(np.floor(point[0] + 0.5)), int(np.floor(point[1] + 0.5))


def squares_of(mask: Mask) -> list[Square]:
    return [(row, column) for row, column in np.argwhere(mask).tolist()]


def offsets(shape: Shape, point: Floats | Square, hexes: bool = False) -> tuple[Floats, Floats]:
    """How far down and across each square is from a point."""
    rows, columns = np.indices(shape, np.float64)
    if hexes:
        # Every second column sits half a cell lower than the others.
        rows += columns % 2 / 2 - 0.25
    return rows - point[0], columns - point[1]


def distances(shape: Shape, point: Floats | Square, hexes: bool = False) -> Floats:
    return norm(*offsets(shape, point, hexes))


def from_edge(shape: Shape) -> Floats:
    rows, columns = np.indices(shape, np.float64)
    return np.minimum(np.minimum(rows, rows[::-1]), np.minimum(columns, columns[:, ::-1]))


def noise(shape: Shape, span: float, random: RandomSource) -> Floats:
    """Value noise: smooth hills and hollows between 0 and 1, about `span` squares apart."""
    rows, columns = (np.arange(side) / span + random.between(0, 1) for side in shape)
    height, width = int(rows[-1]) + 2, int(columns[-1]) + 2
    knots = random.many(height * width).reshape(height, width)
    return _eased(_eased(knots, rows).T, columns).T


def _eased(knots: Floats, places: Floats) -> Floats:
    before = places.astype(np.int64)
    part = (places - before)[:, None]
    part = part * part * (3 - 2 * part)
    eased: Floats = knots[before] * (1 - part) + knots[before + 1] * part
    return eased


def neighbours(mask: Mask, steps: tuple[Square, ...] = AROUND, *, beyond: bool = False) -> Integers:
    """How many of each square's neighbours are in the mask. `beyond` stands for off the board."""
    height, width = mask.shape
    framed = np.full((height + 2, width + 2), beyond, np.int64)
    framed[1:-1, 1:-1] = mask
    count = np.zeros(mask.shape, np.int64)
    for down, across in steps:
        count += framed[1 + down : 1 + down + height, 1 + across : 1 + across + width]
    return count


def grown(mask: Mask, steps: tuple[Square, ...] = AROUND) -> Mask:
    return mask | (neighbours(mask, steps) > 0)


def smoothed(mask: Mask) -> Mask:
    """Without spikes or notches."""
    beside = neighbours(mask, SIDES)
    kept: Mask = np.where(mask, beside + (from_edge(mask.shape) == 0) >= 2, beside >= 3)
    return kept


def patches(mask: Mask, steps: tuple[Square, ...] = SIDES) -> Iterator[list[Square]]:
    left = dict.fromkeys(squares_of(mask))
    while left:
        patch = [left.popitem()[0]]
        for row, column in patch:
            for down, across in steps:
                if (near := (row + down, column + across)) in left:
                    del left[near]
                    patch.append(near)
        yield patch


def mask_of(shape: Shape, squares: list[Square]) -> Mask:
    mask = np.zeros(shape, bool)
    for square in squares:
        mask[square] = True
    return mask


def without_specks(mask: Mask, least: int, steps: tuple[Square, ...] = SIDES) -> Mask:
    kept = [square for patch in patches(mask, steps) if len(patch) >= least for square in patch]
    return mask_of(mask.shape, kept)
