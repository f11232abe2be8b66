"""One club's actions and transitions: its throws from each lie, and every move that it can make."""

from collections.abc import Iterator
from copy import copy
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from golfc.analysis.board.arrays import Floats, Ints, Mask, StateRange, first_true, slices
from golfc.analysis.board.flights import DirectedFlights, Flights
from golfc.analysis.board.states import StateSpace
from golfc.analysis.board.tables import Effects, LineTables
from golfc.analysis.watches import Watch
from golfc.budget import Budget, board_budget
from golfc.rules.written import WrittenLine

# So many numbers at a time stay in the processor's cache.
AT_ONCE = 100_000


class Club:
    """Throws that offer the same distances are one *offer*, and the choice is made once for it.

    Tables of moves are indexed by direction, distance and state.
    """

    def __init__(
        self, space: StateSpace, tables: LineTables, name: str | None, work: Budget
    ) -> None:
        self.space, self.tables, self.name, self.work = space, tables, name, work
        board = space.board
        self.longest = max(board.height, board.width) - 1
        self.throws = [tables.swing(lie, name).chances for lie in space.lies]
        offers = sorted({self._offer(o.distances) for throws in self.throws for o in throws})
        offers = offers or [(0,)]
        self._offer_numbers = {offer: number for number, offer in enumerate(offers)}
        distances = sorted({distance for offer in offers for distance in offer})
        self.distances: Ints = np.array(distances, np.int32)
        widest = max(map(len, offers))
        padded = [offer + offer[-1:] * (widest - len(offer)) for offer in offers]
        # A column for each offer, of rows of `distances`, shortest first.
        self.offers: Ints = np.searchsorted(self.distances, np.array(padded).T)

        self.chance: Floats = np.zeros((len(offers), len(space.lies)))
        self.possible: Mask = np.zeros((len(distances), len(space.lies)), bool)
        # What a stroke from each lie costs on average, before the ball moves.
        self.cost: Floats = np.array([1.0 if throws else np.inf for throws in self.throws])
        for lie, throws in enumerate(self.throws):
            for outcome, chance in throws.items():
                self.chance[self.offer_of(outcome.distances), lie] += chance
                self.cost[lie] += chance * outcome.added
            self.possible[self.offers[:, self.chance[:, lie] > 0], lie] = True
        self.possible[self.distances == 0] = False
        # The numbers handled in weighing every move from one square.
        self.weight = len(space.steps) * len(distances) + self.offers.size
        self._meets: dict[frozenset[tuple[WrittenLine, str]], Mask] = {}

    def offer_of(self, distances: tuple[int, ...]) -> int:
        return self._offer_numbers.get(self._offer(distances), 0)

    @property
    def rests(self) -> Ints:
        """The state that each move ends in."""
        return self._moves[0]

    @property
    def added(self) -> Ints:
        """Each move's penalty."""
        return self._moves[1]

    def with_moves(self, rests: Ints, added: Ints) -> "Club":
        """The same throws, on a board where some moves end otherwise."""
        changed = copy(self)
        changed._moves, changed._meets = (rests, added), {}
        return changed

    def costs(self, to_go: Floats, part: StateRange) -> Floats:
        """Each move's penalty plus the strokes to go after it.

        Chance that comes after the player's choice would be averaged out here.
        """
        costs = to_go.take(self.rests[:, :, part])
        costs += self.added[:, :, part]
        return costs

    def best_of_offers(self, by_distance: NDArray[Any]) -> NDArray[Any]:
        """The lowest score open to each offer and state."""
        best: NDArray[Any] = by_distance[self.offers].min(axis=0)
        return best

    def chances_at(self, part: StateRange) -> Floats:
        """The chance of each offer, for each state."""
        return self.chance.take(self.space.lie[part], axis=1)

    def gain(self, costs: Floats, now: Floats, part: StateRange) -> Floats:
        """By how much a stroke with this club, and the cheapest move, would differ from `now`."""
        # Differences lose less to rounding than totals would.
        change = self.best_of_offers(costs.min(axis=0) - now)
        change[change == np.inf] = 0
        onward: Floats = np.einsum("os,os->s", self.chances_at(part), change)
        return self.cost[self.space.lie[part]] + onward

    def choose(self, scores: Floats, tie: float) -> Ints:
        """The move with the lowest score for each offer and state, as a row of the flat table.

        Of those within `tie` of the lowest it is the shortest, and then the first clockwise.
        """
        by_distance = scores.min(axis=0)
        offered = by_distance[self.offers]
        good_enough = offered.min(axis=0) + tie
        _, offers, states = offered.shape
        shortest = first_true(offered <= good_enough)
        distance = self.offers.take(shortest * offers + np.arange(offers)[:, None])
        places = distance * states + np.arange(states)
        if tie:
            by_direction = scores.reshape(len(scores), -1).take(places, axis=1)
            direction = first_true(by_direction <= good_enough)
        else:
            direction = first_true(scores == by_distance).take(places)
        moves: Ints = direction * len(self.distances) + distance
        return moves

    def follow(self, moves: Ints, states: Ints) -> tuple[Ints, Ints]:
        """Where these moves end, and their penalties. With no legal move, the ball stays."""
        places = moves * self.space.count + states
        rests = self.rests.take(places)
        legal = rests != self.space.nowhere
        return np.where(legal, rests, states), self.added.take(places) * legal

    def meets(self, watch: Watch, moves: Ints, states: Ints) -> Mask:
        """Whether each move is legal and applies a watched `over` or `onto` line."""
        lines = frozenset(met for met in self._effect_lines if watch(*met))
        if not lines:
            return np.zeros(moves.shape, bool)
        if lines not in self._meets:
            rests, met = self._fly(watch, board_budget("Following the hazards"))
            self._meets[lines] = (met > 0) & (rests != self.space.nowhere)
        return self._meets[lines].take(moves * self.space.count + states)

    def pieces(self, states: Ints) -> Iterator[Ints]:
        return (states[run] for run in slices(len(states), AT_ONCE // self.weight))

    def flights(self, watch: Watch | None = None) -> Iterator[tuple[Flights, Mask]]:
        """Each different way that the board treats this club, with the lies that it is for."""
        space = self.space
        lies: dict[Effects, Mask] = {}
        for number, lie in enumerate(space.lies):
            if self.throws[number]:
                effects = self.tables.effects(space.terrains, lie, self.name, watch)
                lies.setdefault(effects, np.zeros(len(space.lies), bool))[number] = True
        return ((Flights(space, effects), mask) for effects, mask in lies.items())

    def _offer(self, distances: tuple[int, ...]) -> tuple[int, ...]:
        """The distances that could be legal somewhere, or else 0, which never is."""
        longest = self.longest + self.space.board.cup_catches
        return tuple(distance for distance in distances if distance <= longest) or (0,)

    @cached_property
    def _effect_lines(self) -> set[tuple[WrittenLine, str]]:
        """The `over` and `onto` lines that apply on some terrain, each with that terrain."""
        space, read = self.space, self.tables.board.read
        return {
            (line, terrain)
            for trigger in ("over", "onto")
            for terrain in space.terrains
            for lie in space.lies
            for line in read(trigger, terrain, lie, self.name).lines
        }

    @cached_property
    def _moves(self) -> tuple[Ints, Ints]:
        return self._fly(None, self.work)

    def _fly(self, watch: Watch | None, work: Budget) -> tuple[Ints, Ints]:
        space = self.space
        shape = (len(space.steps), len(self.distances), space.count)
        work.spend(4 * space.count * self.weight)
        rests, added = np.full(shape, space.nowhere, np.int32), np.zeros(shape, np.uint8)
        for flights, lies in self.flights(watch):
            work.spend(len(space.steps) * 20 * space.size, len(space.steps) * 5)
            most = flights.most_added(min(int(self.distances[-1]), self.longest + 1))
            wide_enough = np.promote_types(added.dtype, np.min_scalar_type(most))
            added = added.astype(wide_enough, copy=False)
            states = np.flatnonzero(lies[space.lie])
            parts: list[StateRange] = list(slices(len(states), AT_ONCE // 4 // len(self.distances)))
            if len(states) < space.count:
                parts = [states[run] for run in parts]
            for direction, step in enumerate(space.steps):
                directed = DirectedFlights(flights, step)
                for part in parts:
                    ends, penalties = directed.fly(space.cells[part], self.distances[:, None])
                    if not self.possible.all():
                        np.copyto(ends, space.nowhere, where=~self.possible[:, space.lie[part]])
                    rests[direction][:, part], added[direction][:, part] = ends, penalties
        return rests, added
