"""Plays rounds of a course for many balls at once, from one seed."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np

from golfc.analysis.survey import Survey
from golfc.odds.throwing.handfuls import Handfuls, handfuls_of
from golfc.odds.throwing.machine import FINISHED, BulkDie, Machine
from golfc.odds.weights import Array
from golfc.play.hole import score_limit
from golfc.rules.hole import Carried, HoleRules

# Is told of each so many rounds, or parts of a round, as they are played.
Progress: TypeAlias = Callable[[float], None]
_Player: TypeAlias = Machine | Handfuls


class _RoundPlan(NamedTuple):
    # What a ball starts with, on each day.
    openings: list[Carried]
    players: list[_Player]


def batches(rounds: int, size: int) -> Iterator[int]:
    return (min(size, rounds - played) for played in range(0, rounds, size))


def machine_for(
    survey: Survey, holes: Sequence[HoleRules], place: int, *, casual: bool = False
) -> Machine:
    """For one of these holes. The others matter to best play, if counters last the round."""
    rules = holes[place]
    if not survey.has_choices:
        return Machine(survey.strokes(rules))
    if not survey.is_general:
        from golfc.odds.throwing.plain_board import PolicyTrees

        plain = survey.plain_board_hole(rules)
        policy = plain.policies.casual if casual else plain.policies.best
        return Machine(plain.strokes, root=PolicyTrees(plain, policy).start)
    from golfc.analysis.general.problem import BEST, CASUAL

    hole = survey.holes_in_turn(holes)[place] if survey.has_memory else survey.general_hole(rules)
    style = CASUAL if casual else BEST
    return Machine(hole.strokes, lambda choice, taken: hole.choose(choice, taken, style))


class CourseThrower:
    def __init__(self, survey: Survey, seed: int, *, casual: bool = False) -> None:
        self.survey, self.casual = survey, casual
        self._random = np.random.default_rng([int(seed < 0), abs(seed)])
        self._round_dice = [BulkDie(die) for die in survey.rules(1).round_dice]
        self._players: dict[Hashable, _Player] = {}
        self._plans: dict[tuple[HoleRules, ...], _RoundPlan] = {}

    def days(self, rounds: int) -> Array:
        """Throws the dice that last a round. A *day* is one of the ways for them to fall."""
        days = np.zeros(rounds, np.intp)
        for die in self._round_dice:
            days = days * len(die.results) + die.throw(self._random, rounds)
        return days

    def round(
        self, holes: Sequence[HoleRules], days: Array, *, several: bool = False
    ) -> Iterator[Array]:
        """Each hole's score, for one ball on each of these days."""
        plan = self._plan(tuple(holes))
        carried, carrying = plan.openings, days
        for rules, player in zip(holes, plan.players, strict=True):
            most = score_limit(rules, several=several)
            if isinstance(player, Machine):
                starts = np.array([player.start(each) for each in carried]).T
                states, strokes = starts.take(carrying, axis=1)
                self._play_on(player, states, strokes, most)
            else:
                table = player.opening
                throws = table.draw(self._random, len(days))
                strokes = table.costs.take(throws)
                if not table.finishes:
                    self._play_on(player, table.leads_to.take(throws), strokes, most)
            if most is not None:
                np.minimum(strokes, most, out=strokes)
            if isinstance(player, Machine) and self.survey.has_memory:
                carried, carrying = _carried_on(player, states, strokes)
            yield strokes

    def _play_on(self, player: _Player, states: Array, strokes: Array, most: int | None) -> None:
        """Moves `states` on, and adds to `strokes`, until every ball is holed or picked up."""
        balls, now, taken = np.arange(len(states)), states, strokes
        while True:
            going = now > FINISHED if most is None else (now > FINISHED) & (taken < most)
            if not going.all():
                strokes[balls] = taken
                if self.survey.has_memory:
                    states[balls] = now
                if not len(still := np.flatnonzero(going)):
                    return
                balls, now, taken = balls.take(still), now.take(still), taken.take(still)
            now, costs = player.throw(now, self._random)
            taken = taken + costs

    def _plan(self, holes: tuple[HoleRules, ...]) -> _RoundPlan:
        if holes not in self._plans:
            faces = product(*(die.results for die in self._round_dice))
            self._plans[holes] = _RoundPlan(
                [holes[0].opening(each) for each in faces],
                [self._player(holes, place) for place in range(len(holes))],
            )
        return self._plans[holes]

    def _player(self, holes: Sequence[HoleRules], place: int) -> _Player:
        survey, rules = self.survey, holes[place]
        key: Hashable = (rules.reading_key, rules.pick_up, rules.on_tee(()))
        if survey.has_memory:
            key = (*holes, place)
        elif survey.course.on_board:
            # Holes on a map differ by their tees and cups too.
            key = rules
        if key not in self._players:
            machine = machine_for(survey, holes, place, casual=self.casual)
            is_simple = not (survey.has_choices or survey.has_memory)
            self._players[key] = (is_simple and handfuls_of(machine)) or machine
        return self._players[key]


def _carried_on(machine: Machine, states: Array, scores: Array) -> tuple[list[Carried], Array]:
    """The different things that these balls carry to the next hole, and which each one does."""
    width = int(scores.max()) + 1
    endings, which = np.unique(states * width + scores, return_inverse=True)
    carried = [machine.carried(*divmod(ending, width)) for ending in endings.tolist()]
    numbers = {each: number for number, each in enumerate(dict.fromkeys(carried))}
    return list(numbers), np.array([numbers[each] for each in carried]).take(which)
