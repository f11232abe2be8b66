"""A hole as a machine. At each stop a die is thrown, and each result is a way on to another stop.

A way is read from the rules when a ball first takes it, and remembered. So the machine grows with
the part of the hole that is played, and not with the number of rounds.
"""

from typing import Generic

import numpy as np

from golfc.model import Die
from golfc.odds.throwing.dice import BulkDie
from golfc.odds.throwing.strokes import Place, Strokes
from golfc.odds.weights import Array
from golfc.rules.flowchart import Reading, State, Throw, advance, forget_dead, with_slot

FINISHED, _UNREAD = 0, -1
# Strokes that read no dice may go round for ever, so a run of them is broken by a stop.
_LONGEST_RUN = 16
_NO_DIE = Die.model_construct(name="", faces=(0,))


class Machine(Generic[Place]):
    """Stop s throws `dice[die_at[s]]`, and its ways are numbered from `first_way[s]`.

    `start` is the first stop, with the strokes that are taken before any die is thrown.
    """

    def __init__(self, strokes: Strokes[Place]) -> None:
        self._strokes = strokes
        self.dice = [BulkDie(_NO_DIE)]
        self._dice_known = {_NO_DIE.name: 0}
        # A stop is a place, and how far the stroke from there has been read.
        self._stops: list[tuple[Place, Throw | None, State]] = [(strokes.tee, None, ())]
        self._stops_known: dict[tuple[Place, Throw | None, State], int] = {}
        self.die_at, self.first_way = np.zeros(1, np.intp), np.zeros(1, np.intp)
        # A finished ball has one way, which leads nowhere and is free.
        self.leads_to, self.costs = np.full(1, FINISHED, np.intp), np.zeros(1, np.int64)
        self.ways = 1
        self.start = self._play_from(strokes.tee, 0)

    @property
    def stops(self) -> int:
        return len(self._stops)

    def throw(self, stops: Array, random: np.random.Generator) -> tuple[Array, Array]:
        """Throws one die for each ball. Returns the stops that they reach, and the strokes."""
        dice, results = self.die_at.take(stops), np.empty(len(stops), np.intp)
        for die in np.flatnonzero(np.bincount(dice)):
            balls = np.flatnonzero(dice == die)
            results[balls] = self.dice[die].throw(random, len(balls))
        return self.follow(stops, results)

    def follow(self, stops: Array, results: Array) -> tuple[Array, Array]:
        ways = self.first_way.take(stops) + results
        unread = np.flatnonzero(self.leads_to.take(ways) == _UNREAD)
        for ball in unread[np.unique(ways[unread], return_index=True)[1]]:
            onward, cost = self._read_on(int(stops[ball]), int(results[ball]))
            self.leads_to[ways[ball]], self.costs[ways[ball]] = onward, cost
        return self.leads_to.take(ways), self.costs.take(ways)

    def _read_on(self, stop: int, result: int) -> tuple[int, int]:
        place, throw, state = self._stops[stop]
        if throw is None:
            return self._play_from(place, 0)
        face = self.dice[self.die_at[stop]].results[result]
        step, state = advance(throw.next, with_slot(state, throw.slot, face))
        if isinstance(step, Throw):
            return self._stop(place, step, state), 0
        return self._play_from(*self._strokes.end(place, Reading((), step, state)))

    def _play_from(self, place: Place | None, taken: int) -> tuple[int, int]:
        """Plays on until a die must be thrown."""
        for _ in range(_LONGEST_RUN):
            if place is None:
                break
            if (begun := self._strokes.begin(place)) is None:
                taken += 1
                break
            step, state = advance(*begun)
            if isinstance(step, Throw):
                return self._stop(place, step, state), taken
            place, cost = self._strokes.end(place, Reading((), step, state))
            taken += cost
        return FINISHED if place is None else self._stop(place, None, ()), taken

    def _stop(self, place: Place, throw: Throw | None, state: State) -> int:
        key = (place, throw, forget_dead(throw, state) if throw else state)
        if key not in self._stops_known:
            stop = self._stops_known[key] = len(self._stops)
            self._stops.append(key)
            die = self._die(throw.die if throw else _NO_DIE)
            self.die_at = _with_room(self.die_at, stop + 1, 0)
            self.first_way = _with_room(self.first_way, stop + 1, 0)
            self.die_at[stop], self.first_way[stop] = die, self.ways
            self.ways += len(self.dice[die].results)
            self.leads_to = _with_room(self.leads_to, self.ways, _UNREAD)
            self.costs = _with_room(self.costs, self.ways, 0)
        return self._stops_known[key]

    def _die(self, die: Die) -> int:
        """Dice with the same faces are thrown together."""
        if die.name not in self._dice_known:
            kinds = [(known.die.faces, known.die.count) for known in self.dice]
            if (die.faces, die.count) not in kinds:
                kinds.append((die.faces, die.count))
                self.dice.append(BulkDie(die))
            self._dice_known[die.name] = kinds.index((die.faces, die.count))
        return self._dice_known[die.name]


def _with_room(array: Array, length: int, blank: int) -> Array:
    if len(array) >= length:
        return array
    return np.concatenate([array, np.full(2 * length - len(array), blank, array.dtype)])
