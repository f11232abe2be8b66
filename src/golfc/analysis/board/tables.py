"""A hole's lines tabulated: what each club throws, and what each terrain does."""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from golfc.analysis.counterexamples import Counterexample, counterexamples_in
from golfc.analysis.throws import ThrowDistribution, throw_distribution
from golfc.analysis.watches import Watch
from golfc.rules.board import BoardRules
from golfc.rules.flowchart import ADDED, MARKS, Close, Effect, Reading
from golfc.rules.written import WrittenLine

# A chance too small for a float must still count as a chance.
_LEAST_CHANCE = 1e-200


class ThrowOutcome(NamedTuple):
    """What a throw leaves the player with."""

    distances: tuple[int, ...]
    added: int


@dataclass(frozen=True)
class Swing:
    """One club from one lie. There are no chances if it may not be picked there."""

    chances: dict[ThrowOutcome, float]
    applied: Collection[WrittenLine]
    counterexamples: list[Counterexample]
    # One throw for each outcome.
    readings: dict[ThrowOutcome, Reading]


class Effects(NamedTuple):
    """For one club from one lie: what each terrain does."""

    over: tuple[Effect, ...]
    onto: tuple[Effect, ...]


class LineTables:
    """Serves every hole whose lines read like this one's, whatever its board."""

    def __init__(self, board: BoardRules) -> None:
        self.board = board
        self._swings: dict[tuple[str, str | None], Swing] = {}
        self._watched: dict[Hashable, dict[ThrowOutcome, float]] = {}

    def swing(self, lie: str, club: str | None) -> Swing:
        if (lie, club) not in self._swings:
            chart = self.board.swing(lie, club)
            throws = throw_distribution(chart, self.board.rules.book.budget)
            chances, readings = _outcomes(throws) if self.board.allows(lie, club) else ({}, {})
            counterexamples = counterexamples_in(chart, throws, lie, club)
            self._swings[lie, club] = Swing(chances, throws.applied, counterexamples, readings)
        return self._swings[lie, club]

    def watched_chances(
        self, lie: str, club: str | None, watch: Watch
    ) -> dict[ThrowOutcome, float]:
        """The chance of each outcome together with a watched `from` line."""
        marks = {line: 1 for line in self.swing(lie, club).applied if watch(line, lie)}
        if not marks:
            return {}
        if (key := (lie, club, frozenset(marks))) not in self._watched:
            with (budget := self.board.rules.book.budget).apart():
                throws = throw_distribution(self.board.swing(lie, club), budget, marks=marks)
            throws.ends = [end for end in throws.ends if end[1][MARKS]]
            self._watched[key] = _outcomes(throws)[0]
        return self._watched[key]

    def effects(
        self, terrains: Sequence[str], lie: str, club: str | None, watch: Watch | None = None
    ) -> Effects:
        """With `watch`, a square adds 1 where a watched line applies, in place of its penalty."""

        def effect(trigger: str, terrain: str) -> Effect:
            reading = self.board.read(trigger, terrain, lie, club)
            if watch is None:
                return reading.effect
            watched = any(watch(line, terrain) for line in reading.lines)
            return reading.effect._replace(added=watched)

        return Effects(
            tuple(effect("over", terrain) for terrain in terrains),
            tuple(effect("onto", terrain) for terrain in terrains),
        )

    def lies(self, terrains: Sequence[str]) -> list[str]:
        """Those of the terrains on which the lines may ever leave a ball."""
        lies, read = ["tee"], self.board.read
        for lie in lies:
            for club, terrain in product(self.board.clubs, terrains):
                if terrain not in lies and read("onto", terrain, lie, club).effect.holds_ball:
                    lies.append(terrain)
        return lies


def _outcomes(
    throws: ThrowDistribution,
) -> tuple[dict[ThrowOutcome, float], dict[ThrowOutcome, Reading]]:
    weights: Counter[ThrowOutcome] = Counter()
    readings = {}
    for end, state, weight in throws.ends:
        distances = end.value(state) if isinstance(end, Close) and end.action.do == "move" else ()
        if (outcome := ThrowOutcome(distances, state[ADDED] or 0)) not in readings:
            readings[outcome] = Reading((), end, state)
        weights[outcome] += weight
    chances = {key: max(weight / throws.total, _LEAST_CHANCE) for key, weight in weights.items()}
    return chances, readings
