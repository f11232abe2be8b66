"""Plays any hole of a course for many balls at once, from one seed."""

from collections.abc import Callable, Hashable, Iterator
from typing import TypeAlias

import numpy as np

from golfc.analysis.survey import Survey
from golfc.odds.throwing.handfuls import Handfuls, handfuls_of
from golfc.odds.throwing.machine import FINISHED, Machine
from golfc.odds.weights import Array
from golfc.rules.hole import HoleRules

# Is told of each so many rounds, or parts of a round, as they are played.
Progress: TypeAlias = Callable[[float], None]
_Player: TypeAlias = Machine | Handfuls


def batches(rounds: int, size: int) -> Iterator[int]:
    return (min(size, rounds - played) for played in range(0, rounds, size))


def machine_for(survey: Survey, rules: HoleRules, *, casual: bool = False) -> Machine:
    if not survey.has_choices:
        return Machine(survey.strokes(rules))
    policies = survey.plain_board_hole(rules).policies
    return Machine(survey.strokes(rules), (policies.casual if casual else policies.best).choose)


class CourseThrower:
    def __init__(self, survey: Survey, seed: int, *, casual: bool = False) -> None:
        self.survey, self.casual = survey, casual
        self._random = np.random.default_rng([int(seed < 0), abs(seed)])
        self._players: dict[Hashable, _Player] = {}

    def scores(self, number: int, tee: str | None, balls: int, most: int | None) -> Array:
        """The hole's score for each of so many balls, which are picked up at `most`."""
        player = self._player(self.survey.rules(number, tee))
        if isinstance(player, Machine):
            states, strokes = (np.full(balls, value, np.int64) for value in player.start)
            self._play_on(player, states, strokes, most)
        else:
            table = player.opening
            throws = table.draw(self._random, balls)
            strokes = table.costs.take(throws)
            if not table.finishes:
                self._play_on(player, table.leads_to.take(throws), strokes, most)
        return strokes if most is None else np.minimum(strokes, most, out=strokes)

    def _play_on(self, player: _Player, states: Array, strokes: Array, most: int | None) -> None:
        """Adds to `strokes` until every ball is holed or picked up."""
        balls, taken = np.arange(len(states)), strokes
        while True:
            going = states != FINISHED if most is None else (states != FINISHED) & (taken < most)
            if not going.all():
                strokes[balls] = taken
                if not len(still := np.flatnonzero(going)):
                    return
                balls, states, taken = balls.take(still), states.take(still), taken.take(still)
            states, costs = player.throw(states, self._random)
            taken = taken + costs

    def _player(self, rules: HoleRules) -> _Player:
        # Holes on a map differ by their tees and cups too.
        key = rules if self.survey.course.on_board else (rules.reading_key, rules.pick_up)
        if key not in self._players:
            machine = machine_for(self.survey, rules, casual=self.casual)
            self._players[key] = (not self.survey.has_choices and handfuls_of(machine)) or machine
        return self._players[key]
