"""Pockets: the reachable states from which the cup is impossible."""

from contextlib import suppress
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from golfc.analysis.board.almost_sure import AlmostSure, TooDeepError
from golfc.analysis.board.arrays import Mask
from golfc.analysis.board.hole import BoardHole
from golfc.analysis.board.reachable import Reachable
from golfc.analysis.board.solution import Solution
from golfc.analysis.survey import AnyBoardHole
from golfc.budget import board_budget
from golfc.rules.geometry import Grid, Square


class Pocket(NamedTuple):
    # Touching one another, in reading order.
    squares: tuple[Square, ...]
    # The club that must have been kept for the ball to be stuck there, if any.
    kept: str | None


# Up to 1,728 holes and tee sets may share one of each.
_HOPELESS: WeakKeyDictionary[Solution, list[Mask]] = WeakKeyDictionary()
_POCKETS: WeakKeyDictionary[Reachable, list[Pocket]] = WeakKeyDictionary()


def pockets_of(hole: AnyBoardHole) -> list[Pocket]:
    if not isinstance(hole, BoardHole):
        return hole.pockets
    if hole.solution not in _HOPELESS:
        _HOPELESS[hole.solution] = _hopeless(hole.solution)
    if not any(hopeless.any() for hopeless in _HOPELESS[hole.solution]):
        return []
    if hole.reachable not in _POCKETS:
        _POCKETS[hole.reachable] = _pockets(hole)
    return _POCKETS[hole.reachable]


def _pockets(hole: BoardHole) -> list[Pocket]:
    solution, space = hole.solution, hole.space
    found: list[Pocket] = []
    told = np.zeros(space.count, bool)
    for number, hopeless in enumerate(_HOPELESS[solution]):
        club = solution.clubs[number - 1] if number else None
        if hopeless.any() and (club is None or solution.tables.swing("green", club.name).chances):
            stuck = hopeless & hole.reachable.rests[number] & ~told
            told |= stuck
            squares = set(map(space.square_of, space.cells[stuck].tolist()))
            kept = club.name if club else None
            found += [Pocket(patch, kept) for patch in patches(hole.board.grid, squares)]
    return found


def _hopeless(solution: Solution) -> list[Mask]:
    """For each stage, the states from which no throws and no play lead to the cup."""
    work, green = board_budget("Looking for pockets"), solution.space.on_green
    found: list[Mask] = []
    for stage in reversed(solution.first_solve):
        doubtful, hopeless = stage.lost, np.zeros_like(green)
        if found and stage is solution.first_solve[0]:
            doubtful, hopeless = doubtful & ~green, green & np.all(found, axis=0)
        with suppress(TooDeepError):
            hopeless = AlmostSure(stage.clubs, doubtful, hopeless, work, needed=False).hopeless()
        found.insert(0, hopeless)
    return found


def patches(grid: Grid, squares: set[Square]) -> list[tuple[Square, ...]]:
    found = []
    for first in sorted(squares):
        if first in squares:
            squares.remove(first)
            patch = [first]
            for square in patch:
                near = grid.touching(square)
                patch += near & squares
                squares -= near
            found.append(tuple(sorted(patch)))
    return found
