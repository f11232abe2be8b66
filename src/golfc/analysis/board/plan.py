"""Every choice of one way of playing, worked out a run of squares at a time as it is needed."""

from functools import cached_property

import numpy as np

from golfc.analysis.board.arrays import Ints, distinct
from golfc.analysis.board.club import AT_ONCE
from golfc.analysis.board.solution import Solution
from golfc.analysis.board.strategy import BestPlay, CasualPlay, Strategy
from golfc.analysis.board.work import board_budget
from golfc.budget import Budget

HOLED = -1


class Plan:
    """A *place* is a stage and a state as one number. Each array has a row for each place.

    `move`, `to` and `added` have a column for each offer of the club picked there.
    """

    def __init__(self, strategy: Strategy) -> None:
        self.strategy, self.solution, self.ground = strategy, strategy.solution, strategy.ground
        clubs = self.solution.clubs
        self.size = self.solution.stage_count * self.ground.count
        shape = (self.size, max(len(club.chance) for club in clubs))
        self.club: Ints = np.zeros(self.size, np.int8)
        # As `Club.choose` numbers them.
        self.move: Ints = np.zeros(shape, np.int32)
        # A place, or HOLED.
        self.to: Ints = np.zeros(shape, np.int32)
        # Penalties on the way, and putts.
        self.added: Ints = np.zeros(shape, np.int32)
        self._weight = sum(club.weight for club in clubs)
        self._run = max(AT_ONCE // self._weight, 1)
        self._known = np.zeros(self.size, bool)

    def need(self, places: Ints, work: Budget) -> None:
        stages, states = np.divmod(places[~self._known[places]], self.ground.count)
        for first in distinct(stages * self.ground.count + states - states % self._run).tolist():
            stage, state = divmod(first, self.ground.count)
            run = np.arange(state, min(state + self._run, self.ground.count))
            work.spend(4 * len(run) * self._weight, 20)
            for on_green in (False, True):
                if len(alike := run[self.ground.on_green[run] == on_green]):
                    picked = self.strategy.pick_clubs(stage, alike, on_green)
                    for club in distinct(picked).tolist():
                        self._fill(stage, alike[picked == club], club, on_green)
            self._known[first : first + len(run)] = True

    def club_at(self, stage: int, state: int) -> int:
        if not self._known[place := stage * self.ground.count + state]:
            self.need(np.array([place]), board_budget("Picking a club"))
        return int(self.club[place])

    def _fill(self, stage: int, states: Ints, number: int, on_green: bool) -> None:
        ground, club = self.ground, self.solution.clubs[number]
        after = self.solution.stage_after(stage, number, on_green)
        moves = club.choose(self.strategy.move_scores(club, after, states), self.strategy.tie)
        rests, added = club.follow(moves, states)
        # An offer that this lie never throws must not lead anywhere new.
        rests = np.where(club.chances_at(states) > 0, rests, states)
        places, offers = states + stage * ground.count, len(moves)
        self.club[places] = number
        self.move[places, :offers] = moves.T
        self.to[places, :offers] = np.where(
            rests < ground.holed, rests + after * ground.count, HOLED
        ).T
        self.to[places, offers:] = HOLED
        self.added[places, :offers] = (added + np.maximum(rests - ground.holed, 0)).T


class Plans:
    """The ways of playing to one green, shared by all the holes that share its solution."""

    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        # Whether any of the lines hold a fault, once a hole has looked.
        self.can_fail: bool | None = None

    @cached_property
    def best(self) -> Plan:
        return Plan(BestPlay(self.solution))

    @cached_property
    def casual(self) -> Plan:
        return Plan(self.casual_play)

    @cached_property
    def casual_play(self) -> CasualPlay:
        return CasualPlay(self.solution)
