"""The transition function: where moves end, for many squares and distances at once.

`rules/board.py` says the same for one move.
"""

from typing import NamedTuple, get_args

import numpy as np

from golfc.analysis.board.arrays import FAR, Ints, Mask, along, places_along, shifted, steps_to
from golfc.analysis.board.states import StateSpace
from golfc.analysis.board.tables import Effects
from golfc.rules.flowchart import Effect, EffectKind

_RULINGS = get_args(EffectKind)
PLAY_ON, FORBIDDEN, DROP_BACK, REPLAY, HOLE_OUT, SLIDE, _RETAKE = range(len(_RULINGS))


class Landings(NamedTuple):
    """For each cell. `rests` is a state, and counts unless the ruling drops back or replays."""

    ruling: Ints
    rests: Ints
    added: Ints


def rulings_of(space: StateSpace, effects: tuple[Effect, ...]) -> Ints:
    codes = [_RULINGS.index(effect.ruling) for effect in effects]
    return np.array([*codes, FORBIDDEN], np.int8).take(space.terrain)


def by_cell(space: StateSpace, numbers: list[int]) -> Ints:
    return np.array([*numbers, 0]).take(space.terrain)


def slide_steps(space: StateSpace, onto: tuple[Effect, ...]) -> Ints:
    """The step that each cell slides the ball, or 0."""
    ways = [effect.towards for effect in onto]
    steps = by_cell(space, [space.offset(way) if isinstance(way, str) else 0 for way in ways])
    steps[space.cup] = 0
    return steps


def landings_of(space: StateSpace, onto: tuple[Effect, ...]) -> Landings:
    ruling = rulings_of(space, onto)
    added = by_cell(space, [effect.added for effect in onto])
    ruling[space.cup], added[space.cup] = HOLE_OUT, 0
    rests = np.where(ruling == FORBIDDEN, space.nowhere, space.state)
    holing = np.flatnonzero(ruling == HOLE_OUT)
    rests[holing] = space.holed + np.array([e.putts for e in onto])[space.terrain[holing]]
    rests[space.cup] = space.holed
    landings = Landings(ruling, rests, added)
    if (ruling == SLIDE).any():
        _roll(landings, slide_steps(space, onto))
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

    # A roll that enters a cycle goes round it, and stops short of where it came in.
    on_cycle, cycle = _cycles(onward)
    members = np.flatnonzero(on_cycle & (onward != own))
    last_rests[onward[members]] = rests[slopes[members]]
    totals = np.bincount(cycle[members], added[slopes[members]], len(slopes))
    last_added[members] = totals[cycle[members]]

    last = np.where(on_cycle, own, onward)
    on_the_way = np.where(on_cycle, 0, added[slopes])
    while not on_cycle[last].all():
        on_the_way, last = on_the_way + on_the_way[last], last[last]
    rests[slopes] = last_rests[last]
    added[slopes] = on_the_way + last_added[last]
    ruling[slopes[replays[last]]] = REPLAY


def _cycles(onward: Ints) -> tuple[np.ndarray, Ints]:
    """By pointer doubling: which nodes are on a cycle, and for those, its lowest node."""
    far, lowest = onward, np.arange(len(onward))
    for _ in range(len(onward).bit_length()):
        far, lowest = far[far], np.minimum(lowest, lowest[far])
    on_cycle = np.zeros(len(onward), bool)
    on_cycle[far] = True
    return on_cycle, lowest


class Flights:
    """What each cell does to a ball, for the lies and clubs that share these effects."""

    def __init__(self, space: StateSpace, effects: Effects) -> None:
        self.space, self.effects = space, effects
        over = rulings_of(space, effects.over)
        self.stops: Mask = over != PLAY_ON
        self.dry: Mask = np.array([*(e.holds_ball for e in effects.onto), True]).take(space.terrain)
        self.dry[space.cup] = False
        self.over_added = by_cell(space, [effect.added for effect in effects.over])
        self.most_over = max(effect.added for effect in effects.over)
        # These three are indexed by *ending*: a cell landed on, or `size` plus one that stops it.
        landings = landings_of(space, effects.onto)
        self.ruling = np.concatenate([landings.ruling, over])
        self.rests = np.concatenate([landings.rests, np.full(space.size, space.nowhere)])
        self.rests = self.rests.astype(np.int32)
        self.added = np.concatenate([landings.added, np.zeros_like(landings.added)])
        self.added[self.ruling == FORBIDDEN] = 0

    def most_added(self, longest: int) -> int:
        return int(self.added.max()) + self.most_over * longest

    def roll_on(self, onto: Mask) -> None:
        """Adds the cells that a ball can slide to, or be stopped short of."""
        if any(effect.towards for effect in self.effects.onto):
            below = np.arange(self.space.size) + slide_steps(self.space, self.effects.onto)
            for _ in range(self.space.size.bit_length()):
                onto[below[onto]] = True
                below = below[below]


class DirectedFlights:
    """All flights in one direction. What lies along each line is summed up once, here."""

    def __init__(self, flights: Flights, step: int) -> None:
        self.space = space = flights.space
        self.step = step
        self.room = space.room(step)
        self.free = steps_to(flights.stops, step)
        self.to_cup = np.zeros(space.size, np.int32)
        behind = np.arange(1, space.room(-step)[space.cup])
        self.to_cup[space.cup - behind * step] = behind

        # A ball that is sent back as far as it flew, or farther, rests where it was.
        self.rests = flights.rests.copy()
        self.back = np.where(flights.ruling == REPLAY, FAR, np.int32(-1))
        if len(drops := np.flatnonzero(flights.ruling == DROP_BACK)):
            cells = drops % space.size
            self.back[drops] = back = steps_to(flights.dry, -step)[cells]
            self.rests[drops] = space.state[cells - back * step]
        self.goes_back = bool(self.back.max() > 0)

        self.added, self.flown_added = flights.added, None
        if flights.most_over:
            self.flown_added = flown = along(np.add, flights.over_added, step)
            self.added = flights.added + np.concatenate([shifted(flown, step), flown])

    def aim(self, starts: Ints, distances: Ints) -> tuple[Ints, Ints, Mask]:
        """Each move's ending, how far it flies, and whether it is aimed off the board.

        `distances` has a row for each distance, and one column or one for each start.
        """
        lengths = distances
        if catches := self.space.board.cup_catches:
            to_cup = self.to_cup[starts]
            caught = (to_cup > 0) & (distances >= to_cup) & (distances - to_cup <= catches)
            lengths = np.where(caught, to_cup, distances)
        free = self.free[starts]
        flown = np.minimum(lengths, free)
        endings = flown * np.int32(self.step)
        endings += starts
        endings += (lengths > free) * np.int32(self.space.size)
        return endings, flown, lengths >= self.room[starts]

    def fly(self, starts: Ints, distances: Ints) -> tuple[Ints, Ints]:
        """The state that each move rests in, and its penalty."""
        endings, flown, off_board = self.aim(starts, distances)
        endings = endings.astype(np.intp)
        rests = self.rests.take(endings)
        if self.goes_back:
            np.copyto(rests, self.space.state[starts], where=self.back.take(endings) >= flown)
        np.copyto(rests, self.space.nowhere, where=off_board)
        added = self.added.take(endings)
        if self.flown_added is not None:
            added -= self.flown_added[starts]
        return rests, added

    def flown_over(self, starts: Ints, squares: Ints) -> Mask:
        """The cells within so many squares of some start, the start aside."""
        reach = np.full(self.space.size, -FAR, np.int32)
        place = places_along(self.space.size, self.step)
        reach[starts] = place[starts] + squares
        covered: Mask = shifted(along(np.maximum, reach, self.step), self.step) >= place
        return covered & ~self.space.edge
