"""Where moves end, for many squares and distances at once. `rules/board.py` says it plainly."""

import numpy as np

from golfc.analysis.board.arrays import FAR, Ints, Mask, along, places_along, shifted, steps_to
from golfc.analysis.board.ground import Ground
from golfc.analysis.board.landings import (
    DROP_BACK,
    FORBIDDEN,
    PLAY_ON,
    REPLAY,
    by_cell,
    landings_of,
    rulings_of,
)
from golfc.analysis.board.tables import Effects, holds_ball


class Flights:
    """What each cell does to a ball, for the lies and clubs that share these effects."""

    def __init__(self, ground: Ground, effects: Effects) -> None:
        self.ground, self.effects = ground, effects
        over = rulings_of(ground, effects.over)
        self.stops: Mask = over != PLAY_ON
        self.dry: Mask = np.array([*map(holds_ball, effects.onto), True]).take(ground.terrain)
        self.dry[ground.cup] = False
        self.over_added = by_cell(ground, [effect.added for effect in effects.over])
        self.most_over = max(effect.added for effect in effects.over)
        # These three are indexed by *ending*: a cell landed on, or `size` plus one that stops it.
        landings = landings_of(ground, effects.onto)
        self.ruling = np.concatenate([landings.ruling, over])
        self.rests = np.concatenate([landings.rests, np.full(ground.size, ground.nowhere)])
        self.rests = self.rests.astype(np.int32)
        self.added = np.concatenate([landings.added, np.zeros_like(landings.added)])
        self.added[self.ruling == FORBIDDEN] = 0

    def most_added(self, longest: int) -> int:
        return int(self.added.max()) + self.most_over * longest


class Lane:
    """All flights in one direction. What lies along each line is summed up once, here."""

    def __init__(self, flights: Flights, step: int) -> None:
        self.ground = ground = flights.ground
        self.step = step
        self.room = ground.room(step)
        self.free = steps_to(flights.stops, step)
        self.to_cup = np.zeros(ground.size, np.int32)
        behind = np.arange(1, ground.room(-step)[ground.cup])
        self.to_cup[ground.cup - behind * step] = behind

        # A ball that is sent back as far as it flew, or farther, rests where it was.
        self.rests = flights.rests.copy()
        self.back = np.where(flights.ruling == REPLAY, FAR, np.int32(-1))
        if len(drops := np.flatnonzero(flights.ruling == DROP_BACK)):
            cells = drops % ground.size
            self.back[drops] = back = steps_to(flights.dry, -step)[cells]
            self.rests[drops] = ground.state[cells - back * step]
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
        if catches := self.ground.board.cup_catches:
            to_cup = self.to_cup[starts]
            caught = (to_cup > 0) & (distances >= to_cup) & (distances - to_cup <= catches)
            lengths = np.where(caught, to_cup, distances)
        free = self.free[starts]
        flown = np.minimum(lengths, free)
        endings = flown * np.int32(self.step)
        endings += starts
        endings += (lengths > free) * np.int32(self.ground.size)
        return endings, flown, lengths >= self.room[starts]

    def fly(self, starts: Ints, distances: Ints) -> tuple[Ints, Ints]:
        """The state that each move rests in, and its penalty."""
        endings, flown, off_board = self.aim(starts, distances)
        endings = endings.astype(np.intp)
        rests = self.rests.take(endings)
        if self.goes_back:
            np.copyto(rests, self.ground.state[starts], where=self.back.take(endings) >= flown)
        np.copyto(rests, self.ground.nowhere, where=off_board)
        added = self.added.take(endings)
        if self.flown_added is not None:
            added -= self.flown_added[starts]
        return rests, added

    def flown_over(self, starts: Ints, squares: Ints) -> Mask:
        """The cells within so many squares of some start, the start aside."""
        reach = np.full(self.ground.size, -FAR, np.int32)
        place = places_along(self.ground.size, self.step)
        reach[starts] = place[starts] + squares
        covered: Mask = shifted(along(np.maximum, reach, self.step), self.step) >= place
        return covered & ~self.ground.edge
