"""The squares that a ball can get to, but never hole out from."""

from contextlib import suppress
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from golfc.analysis.board.arrays import Mask
from golfc.analysis.board.certainty import Certainty, TooDeepError
from golfc.analysis.board.hole import BoardHole
from golfc.analysis.board.reach import Reach
from golfc.analysis.board.solution import Solution
from golfc.analysis.board.work import board_budget
from golfc.rules.geometry import COMPASS, Square


class Pocket(NamedTuple):
    # Touching one another, in reading order.
    squares: tuple[Square, ...]
    # The club that must have been kept for the ball to be stuck there, if any.
    kept: str | None


# Up to 1,728 holes and tee sets may share one of each.
_HOPELESS: WeakKeyDictionary[Solution, list[Mask]] = WeakKeyDictionary()
_POCKETS: WeakKeyDictionary[Reach, list[Pocket]] = WeakKeyDictionary()


def pockets_of(hole: BoardHole) -> list[Pocket]:
    if hole.solution not in _HOPELESS:
        _HOPELESS[hole.solution] = _hopeless(hole.solution)
    if not any(hopeless.any() for hopeless in _HOPELESS[hole.solution]):
        return []
    if hole.reach not in _POCKETS:
        _POCKETS[hole.reach] = _pockets(hole)
    return _POCKETS[hole.reach]


def _pockets(hole: BoardHole) -> list[Pocket]:
    solution, ground = hole.solution, hole.ground
    found: list[Pocket] = []
    told = np.zeros(ground.count, bool)
    for number, hopeless in enumerate(_HOPELESS[solution]):
        club = solution.clubs[number - 1] if number else None
        if hopeless.any() and (club is None or solution.tables.swing("green", club.name).chances):
            stuck = hopeless & hole.reach.rests[number] & ~told
            told |= stuck
            squares = set(map(ground.square_of, ground.cells[stuck].tolist()))
            found += [Pocket(patch, club.name if club else None) for patch in _patches(squares)]
    return found


def _hopeless(solution: Solution) -> list[Mask]:
    """For each stage, the states from which no throws and no play lead to the cup."""
    work, green = board_budget("Looking for pockets"), solution.ground.on_green
    found: list[Mask] = []
    for stage in reversed(solution.outline):
        doubtful, hopeless = stage.lost, np.zeros_like(green)
        if found and stage is solution.outline[0]:
            doubtful, hopeless = doubtful & ~green, green & np.all(found, axis=0)
        with suppress(TooDeepError):
            hopeless = Certainty(stage.clubs, doubtful, hopeless, work, needed=False).hopeless()
        found.insert(0, hopeless)
    return found


def _patches(squares: set[Square]) -> list[tuple[Square, ...]]:
    patches = []
    for first in sorted(squares):
        if first in squares:
            squares.remove(first)
            patch = [first]
            for row, column in patch:
                near = {(row + down, column + across) for down, across in COMPASS.values()}
                patch += near & squares
                squares -= near
            patches.append(tuple(sorted(patch)))
    return patches
