"""What comes of landing on each square, slides and all."""

from typing import NamedTuple

import numpy as np

from golfc.analysis.board.arrays import Ints
from golfc.analysis.board.ground import Ground
from golfc.analysis.board.tables import Effect
from golfc.rules.geometry import COMPASS

PLAY_ON, FORBIDDEN, DROP_BACK, REPLAY, HOLE_OUT, SLIDE = range(6)
_RULINGS = ("play on", "forbidden", "drop back", "replay", "hole out")


class Landings(NamedTuple):
    """For each cell. `rests` is a state, and counts unless the ruling drops back or replays."""

    ruling: Ints
    rests: Ints
    added: Ints


def rulings_of(ground: Ground, effects: tuple[Effect, ...]) -> Ints:
    codes = [_RULINGS.index(e.ruling) if e.ruling in _RULINGS else SLIDE for e in effects]
    return np.array([*codes, FORBIDDEN], np.int8).take(ground.terrain)


def by_cell(ground: Ground, numbers: list[int]) -> Ints:
    return np.array([*numbers, 0]).take(ground.terrain)


def slide_steps(ground: Ground, onto: tuple[Effect, ...]) -> Ints:
    """The step that each cell slides the ball, or 0."""
    ways = {name: down * ground.span + across for name, (down, across) in COMPASS.items()}
    steps = by_cell(ground, [ways.get(effect.ruling, 0) for effect in onto])  # type: ignore[call-overload]
    steps[ground.cup] = 0
    return steps


def landings_of(ground: Ground, onto: tuple[Effect, ...]) -> Landings:
    ruling = rulings_of(ground, onto)
    added = by_cell(ground, [effect.added for effect in onto])
    ruling[ground.cup], added[ground.cup] = HOLE_OUT, 0
    rests = np.where(ruling == FORBIDDEN, ground.nowhere, ground.state)
    holing = np.flatnonzero(ruling == HOLE_OUT)
    rests[holing] = ground.holed + np.array([e.putts for e in onto])[ground.terrain[holing]]
    rests[ground.cup] = ground.holed
    landings = Landings(ruling, rests, added)
    if (ruling == SLIDE).any():
        _roll(landings, slide_steps(ground, onto))
    return landings


def _roll(landings: Landings, steps: Ints) -> None:
    """Gives each slope the landing at the end of its roll."""
    ruling, rests, added = landings
    slopes = np.flatnonzero(ruling == SLIDE)
    below = slopes + steps[slopes]
    own = np.arange(len(slopes))
    onward = np.where(ruling[below] == SLIDE, np.searchsorted(slopes, below), own)

    # Where a roll leaves the slopes, it stops short, drops back on the last one, or goes on.
    leaves = (onward == own) & (ruling[below] != FORBIDDEN)
    goes_on = leaves & (ruling[below] != DROP_BACK)
    last_rests = rests[np.where(goes_on, below, slopes)]
    replays = leaves & (ruling[below] == REPLAY)
    last_added = added[slopes] + np.where(leaves, added[below], 0)

    # A roll that enters a ring goes round it, and stops short of where it came in.
    in_ring, ring = _rings(onward)
    members = np.flatnonzero(in_ring & (onward != own))
    last_rests[onward[members]] = rests[slopes[members]]
    totals = np.bincount(ring[members], added[slopes[members]], len(slopes))
    last_added[members] = totals[ring[members]]

    last = np.where(in_ring, own, onward)
    on_the_way = np.where(in_ring, 0, added[slopes])
    while not in_ring[last].all():
        on_the_way, last = on_the_way + on_the_way[last], last[last]
    rests[slopes] = last_rests[last]
    added[slopes] = on_the_way + last_added[last]
    ruling[slopes[replays[last]]] = REPLAY


def _rings(onward: Ints) -> tuple[np.ndarray, Ints]:
    """Which nodes lead back to themselves, and for those, the lowest node of their ring."""
    far, lowest = onward, np.arange(len(onward))
    for _ in range(len(onward).bit_length()):
        far, lowest = far[far], np.minimum(lowest, lowest[far])
    in_ring = np.zeros(len(onward), bool)
    in_ring[far] = True
    return in_ring, lowest
