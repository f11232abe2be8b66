"""One club on one hole: its throws from each lie, and every move that it can make."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from golfc.analysis.board.arrays import Floats, Ints, Mask, Part, first_true, runs
from golfc.analysis.board.flights import Flights, Lane
from golfc.analysis.board.ground import Ground
from golfc.analysis.board.tables import Effects, Outcome, Tables, Watch
from golfc.analysis.board.work import board_budget
from golfc.budget import Budget
from golfc.rules.written import WrittenLine

# So many numbers at a time stay in the processor's cache.
AT_ONCE = 100_000


class Club:
    """Throws that offer the same distances are one *offer*, and the choice is made once for it.

    Tables of moves are indexed by direction, distance and state.
    """

    def __init__(self, ground: Ground, tables: Tables, name: str | None, work: Budget) -> None:
        self.ground, self.tables, self.name, self.work = ground, tables, name, work
        board = ground.board
        self.longest = max(board.height, board.width) - 1
        self.throws = [tables.swing(lie, name).chances for lie in ground.lies]
        offers = sorted({self._offer(outcome) for throws in self.throws for outcome in throws})
        offers = offers or [(0,)]
        self._offer_numbers = {offer: number for number, offer in enumerate(offers)}
        distances = sorted({distance for offer in offers for distance in offer})
        self.distances: Ints = np.array(distances, np.int32)
        widest = max(map(len, offers))
        padded = [offer + offer[-1:] * (widest - len(offer)) for offer in offers]
        # A column for each offer, of rows of `distances`, shortest first.
        self.offers: Ints = np.searchsorted(self.distances, np.array(padded).T)

        self.chance: Floats = np.zeros((len(offers), len(ground.lies)))
        self.possible: Mask = np.zeros((len(distances), len(ground.lies)), bool)
        # What a stroke from each lie costs on average, before the ball moves.
        self.cost: Floats = np.array([1.0 if throws else np.inf for throws in self.throws])
        for lie, throws in enumerate(self.throws):
            for outcome, chance in throws.items():
                self.chance[self.offer_of(outcome), lie] += chance
                self.cost[lie] += chance * outcome.added
            self.possible[self.offers[:, self.chance[:, lie] > 0], lie] = True
        self.possible[self.distances == 0] = False
        # The numbers handled in weighing every move from one square.
        self.weight = len(ground.steps) * len(distances) + self.offers.size
        self._meets: dict[frozenset[tuple[WrittenLine, str]], Mask] = {}

    def offer_of(self, outcome: Outcome) -> int:
        return self._offer_numbers.get(self._offer(outcome), 0)

    @property
    def rests(self) -> Ints:
        """The state that each move ends in."""
        return self._moves[0]

    @property
    def added(self) -> Ints:
        """Each move's penalty."""
        return self._moves[1]

    def costs(self, to_go: Floats, part: Part) -> Floats:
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

    def chances_at(self, part: Part) -> Floats:
        """The chance of each offer, for each state."""
        return self.chance.take(self.ground.lie[part], axis=1)

    def gain(self, costs: Floats, now: Floats, part: Part) -> Floats:
        """By how much a stroke with this club, and the cheapest move, would differ from `now`."""
        # Differences lose less to rounding than totals would.
        change = self.best_of_offers(costs.min(axis=0) - now)
        change[change == np.inf] = 0
        onward: Floats = np.einsum("os,os->s", self.chances_at(part), change)
        return self.cost[self.ground.lie[part]] + onward

    def choose(self, scores: Floats, tie: float) -> Ints:
        """The move with the lowest score for each offer and state, as a row of the flat table.

        Of those within `tie` of the lowest it is the shortest, and then the first clockwise.
        """
        by_distance = scores.min(axis=0)
        offered = by_distance[self.offers]
        good_enough = offered.min(axis=0) + tie
        _, offers, states = offered.shape
        distance = self.offers.take(
            first_true(offered <= good_enough) * offers + np.arange(offers)[:, None]
        )
        places = distance * states + np.arange(states)
        if tie:
            direction = first_true(
                scores.reshape(len(scores), -1).take(places, axis=1) <= good_enough
            )
        else:
            direction = first_true(scores == by_distance).take(places)
        moves: Ints = direction * len(self.distances) + distance
        return moves

    def follow(self, moves: Ints, states: Ints) -> tuple[Ints, Ints]:
        """Where these moves end, and their penalties. With no legal move, the ball stays."""
        places = moves * self.ground.count + states
        rests = self.rests.take(places)
        legal = rests != self.ground.nowhere
        return np.where(legal, rests, states), self.added.take(places) * legal

    def meets(self, watch: Watch, moves: Ints, states: Ints) -> Mask:
        """Whether each move is legal and applies a watched `over` or `onto` line."""
        lines = frozenset(met for met in self._effect_lines if watch(*met))
        if not lines:
            return np.zeros(moves.shape, bool)
        if lines not in self._meets:
            rests, met = self._fly(watch, board_budget("Following the hazards"))
            self._meets[lines] = (met > 0) & (rests != self.ground.nowhere)
        return self._meets[lines].take(moves * self.ground.count + states)

    def pieces(self, states: Ints) -> Iterator[Ints]:
        return (states[run] for run in runs(len(states), AT_ONCE // self.weight))

    def flights(self, watch: Watch | None = None) -> Iterator[tuple[Flights, Mask]]:
        """Each different way that the board treats this club, with the lies that it is for."""
        ground = self.ground
        lies: dict[Effects, Mask] = {}
        for number, lie in enumerate(ground.lies):
            if self.throws[number]:
                effects = self.tables.effects(ground.terrains, lie, self.name, watch)
                lies.setdefault(effects, np.zeros(len(ground.lies), bool))[number] = True
        return ((Flights(ground, effects), mask) for effects, mask in lies.items())

    def _offer(self, outcome: Outcome) -> tuple[int, ...]:
        """The distances that could be legal somewhere, or else 0, which never is."""
        longest = self.longest + self.ground.board.cup_catches
        return tuple(distance for distance in outcome.distances if distance <= longest) or (0,)

    @cached_property
    def _effect_lines(self) -> set[tuple[WrittenLine, str]]:
        """The `over` and `onto` lines that apply on some terrain, each with that terrain."""
        ground, effect = self.ground, self.tables.board.effect
        return {
            (line, terrain)
            for trigger in ("over", "onto")
            for terrain in ground.terrains
            for lie in ground.lies
            for line in effect(trigger, terrain, lie, self.name).lines
        }

    @cached_property
    def _moves(self) -> tuple[Ints, Ints]:
        return self._fly(None, self.work)

    def _fly(self, watch: Watch | None, work: Budget) -> tuple[Ints, Ints]:
        ground = self.ground
        shape = (len(ground.steps), len(self.distances), ground.count)
        work.spend(4 * ground.count * self.weight)
        rests, added = np.full(shape, ground.nowhere, np.int32), np.zeros(shape, np.uint8)
        for flights, lies in self.flights(watch):
            work.spend(len(ground.steps) * 20 * ground.size, len(ground.steps) * 5)
            most = flights.most_added(min(int(self.distances[-1]), self.longest + 1))
            added = added.astype(
                np.promote_types(added.dtype, np.min_scalar_type(most)), copy=False
            )
            states = np.flatnonzero(lies[ground.lie])
            parts: list[Part] = list(runs(len(states), AT_ONCE // 4 // len(self.distances)))
            if len(states) < ground.count:
                parts = [states[run] for run in parts]
            for direction, step in enumerate(ground.steps):
                self._fill(Lane(flights, step), parts, rests[direction], added[direction])
        return rests, added

    def _fill(self, lane: Lane, parts: list[Part], rests: Ints, added: Ints) -> None:
        ground = self.ground
        for part in parts:
            ends, added[:, part] = lane.fly(ground.cells[part], self.distances[:, None])
            if not self.possible.all():
                np.copyto(ends, ground.nowhere, where=~self.possible[:, ground.lie[part]])
            rests[:, part] = ends
