"""Array types and helpers, and prefix scans along every straight line of a flat board at once."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
# Some of the states: a run of them, or a list.
StateRange = slice | Ints


def slices(count: int, size: int) -> Iterator[slice]:
    """`range(count)` in pieces of at most `size`."""
    size = max(size, 1)
    return (slice(first, min(first + size, count)) for first in range(0, count, size))


def first_true(mask: Mask) -> Ints:
    """`mask.argmax(axis=0)`, but several times as fast. Each column must hold a True."""
    rows = len(mask)
    falling = np.arange(rows, 0, -1, dtype=np.min_scalar_type(rows))
    ranks = mask.view(np.uint8) * falling.reshape(-1, *[1] * (mask.ndim - 1))
    first: Ints = rows - ranks.max(axis=0).astype(np.intp)
    return first


def distinct(numbers: Ints) -> Ints:
    """`np.unique`, which would first import `numpy.ma`: that takes longer than a small board."""
    numbers = np.sort(numbers, axis=None)
    return np.concatenate([numbers[:1], numbers[1:][numbers[1:] != numbers[:-1]]])


def keep_freed_memory() -> None:
    """Stops glibc giving each temporary array back to the system, which doubles a solve's time.

    It keeps blocks up to the largest that it has seen freed. This one is never written to.
    """
    np.empty(16 * 2**20, np.uint8)


FAR = np.int32(2**29)


def along(running: np.ufunc, values: Ints, step: int) -> Ints:
    """A running sum, least or greatest along the lines that go in this direction."""
    size, stride, way = len(values), abs(step), 1 if step > 0 else -1
    lines = np.zeros(size + -size % stride, values.dtype)
    lines[:size] = values[::way]
    result: Ints = running.accumulate(lines.reshape(-1, stride), axis=0, dtype=values.dtype)
    return result.ravel()[:size][::way]


def places_along(size: int, step: int) -> Ints:
    """A number for each cell that goes up by one with each step."""
    return np.arange(size, dtype=np.int32) // abs(step) * (1 if step > 0 else -1)


def shifted(values: Ints, step: int) -> Ints:
    """Each cell gets the value of the one a step before it."""
    return np.concatenate([values[-step:], values[:-step]])


def steps_to(wanted: Mask, step: int) -> Ints:
    """From each square, the steps to the next wanted cell. The border must be wanted."""
    place = places_along(len(wanted), step)
    return shifted(along(np.minimum, np.where(wanted, place, FAR), -step), -step) - place
