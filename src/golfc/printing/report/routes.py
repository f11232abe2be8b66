"""Picks what is worth drawing from all the shots that best play makes."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import TypeVar

import numpy as np

from golfc.analysis.board import BoardHole
from golfc.rules.geometry import Square

T = TypeVar("T")

_MOST_SHOTS = 90
_MOST_LANDINGS = 160
_WEIGHTS = 4
# On a longer hole the ball spreads so widely that no single shot in the middle is common, so
# the places where it lies are shown as well, gathered into this many blocks along the hole.
_LONG_HOLE = 10
_BLOCKS = 36


@dataclass(frozen=True)
class Routes:
    """`shots` and `landings` are grouped by the weight to draw them in, from 0 to 1."""

    route: list[Square]
    shots: dict[float, list[tuple[Square, Square]]]
    landings: dict[float, list[Square]]

    @property
    def squares(self) -> list[Square]:
        ends = [end for shots in self.shots.values() for shot in shots for end in shot]
        return [*self.route, *ends, *(s for squares in self.landings.values() for s in squares)]


def likely_routes(hole: BoardHole) -> Routes:
    route = hole.likely_route()
    shots = _by_weight([((start, end), times) for start, end, times in hole.routes()], _MOST_SHOTS)
    landings = _landings(hole, route) if len(route) > _LONG_HOLE else []
    return Routes(route, shots, _by_weight(landings, _MOST_LANDINGS))


def _landings(hole: BoardHole, route: list[Square]) -> list[tuple[Square, float]]:
    """The middle of each block of squares, and the strokes played from that block."""
    block = ceil((int(np.ptp(route, axis=0).max()) + 1) / _BLOCKS)
    visits = hole.visits_grid
    for axis, side in enumerate(visits.shape):
        visits = np.add.reduceat(visits, np.arange(0, side, block), axis)
    return [
        ((r * block + block // 2, c * block + block // 2), float(visits[r, c]))
        for r, c in np.argwhere(visits > 0.01).tolist()
    ]


def _by_weight(counted: Sequence[tuple[T, float]], most: int) -> dict[float, list[T]]:
    ranked = sorted(counted, key=lambda item: -round(item[1], 9))[:most]
    groups: dict[float, list[T]] = {}
    for thing, times in ranked:
        weight = max(1, round(_WEIGHTS * (times / ranked[0][1]) ** 0.5)) / _WEIGHTS
        groups.setdefault(weight, []).append(thing)
    return groups
