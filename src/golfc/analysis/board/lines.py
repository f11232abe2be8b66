"""Running totals along every straight line of a flat board at once."""

import numpy as np

from golfc.analysis.board.arrays import Ints, Mask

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
