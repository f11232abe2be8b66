"""Policies: best play's and the casual player's choice in each state, tabulated on demand."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from golfc.analysis.board.arrays import Floats, Ints, distinct, first_true
from golfc.analysis.board.club import AT_ONCE, Club
from golfc.analysis.board.solution import Solution
from golfc.analysis.board.states import LONGEST_PATH
from golfc.analysis.tolerances import TIE
from golfc.budget import Budget, board_budget
from golfc.rules.flight import Shot
from golfc.rules.stroke import Position

# One penalty stroke outweighs any distance from the cup.
PENALTY = 2.0**15


class DecisionRule(ABC):
    """Picks the club and the move with the lowest score. Of those that tie, it takes the first."""

    tie: float

    def __init__(self, solution: Solution) -> None:
        self.solution, self.space = solution, solution.space

    @abstractmethod
    def move_scores(self, club: Club, stage: int, states: Ints) -> Floats:
        """For each direction, distance and state. `stage` is the one after the stroke."""

    @abstractmethod
    def club_scores(self, club: Club, stage: int, states: Ints, on_green: bool) -> Floats:
        """For each state. Infinite where the club may not be picked."""

    def pick_clubs(self, stage: int, states: Ints, on_green: bool) -> Ints:
        """The number of the club for each state. All must be on the green, or all off it."""
        solution = self.solution
        numbers = solution.clubs_at(stage, on_green)
        if len(numbers) == 1:
            return np.full(len(states), numbers[0])
        options = [(solution.clubs[n], solution.stage_after(stage, n, on_green)) for n in numbers]
        scores = np.array([self.club_scores(*option, states, on_green) for option in options])
        return first_true(scores <= scores.min(axis=0) + TIE)


class BestPlay(DecisionRule):
    tie = TIE

    def move_scores(self, club: Club, stage: int, states: Ints) -> Floats:
        return club.costs(self.solution.stages[stage].to_go, states)

    def club_scores(self, club: Club, stage: int, states: Ints, on_green: bool) -> Floats:
        now = self.solution.stages[stage].to_go[states]
        if self.solution.keeps_club:
            return now
        return now + club.gain(self.move_scores(club, stage, states), now, states)


class CasualPlay(DecisionRule):
    """Takes the fewest penalty strokes, and then the move that rests nearest the cup."""

    tie = 0

    def __init__(self, solution: Solution) -> None:
        super().__init__(solution)
        space = self.space
        # Ranks, so that adding a penalty rounds none of them together. Holed comes first.
        nearness = space.nearness(space.cells)
        self.rank = space.with_endings(np.searchsorted(nearness, nearness) + 1000.0) / 16
        steps, _ = space.from_cup(space.cells)
        path = space.path[space.cells]
        self.steps = space.with_endings(path + (path == LONGEST_PATH) * steps)
        self.steps[space.holed :] = 0

    def shot_score(self, shot: Shot) -> float:
        """As `move_scores`, for a move that may have been flown among other balls."""
        state = self.space.holed + shot.putts if shot.holed else self.space.state_of(shot.rests)
        return float(shot.penalty * PENALTY + self.rank[state])

    def move_scores(self, club: Club, stage: int, states: Ints) -> Floats:
        scores: Floats = club.added[:, :, states] * PENALTY
        return scores + self.rank.take(club.rests[:, :, states])

    def club_scores(self, club: Club, stage: int, states: Ints, on_green: bool) -> Floats:
        lies = self.space.lie[states]
        if on_green:
            throws = club.throws[lies[0]]
            longest = sum(p * max(throw.distances, default=0) for throw, p in throws.items())
            scores = np.full(len(states), longest)
        else:
            rests, _ = club.follow(club.choose(self.move_scores(club, stage, states), 0), states)
            scores = np.einsum("os,os->s", club.chances_at(states), self.steps.take(rests))
        return np.where(club.cost[lies] < np.inf, scores, np.inf)


HOLED = -1


class Policy:
    """A *place* is a stage and a state as one number. Each array has a row for each place.

    `move`, `to` and `added` have a column for each offer of the club picked there.
    """

    def __init__(self, rule: DecisionRule) -> None:
        self.rule, self.solution, self.space = rule, rule.solution, rule.space
        clubs = self.solution.clubs
        self.size = self.solution.stage_count * self.space.count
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
        stages, states = np.divmod(places[~self._known[places]], self.space.count)
        for first in distinct(stages * self.space.count + states - states % self._run).tolist():
            stage, state = divmod(first, self.space.count)
            run = np.arange(state, min(state + self._run, self.space.count))
            work.spend(4 * len(run) * self._weight, 20)
            for on_green in (False, True):
                if len(alike := run[self.space.on_green[run] == on_green]):
                    picked = self.rule.pick_clubs(stage, alike, on_green)
                    for club in distinct(picked).tolist():
                        self._fill(stage, alike[picked == club], club, on_green)
            self._known[first : first + len(run)] = True

    def need_place(self, place: int) -> None:
        if not self._known[place]:
            self.need(np.array([place]), board_budget("Picking a club"))

    def club_at(self, position: Position) -> str:
        return str(self.solution.clubs[self.club[self.place(position)]].name)

    def place(self, at: Position) -> int:
        """With its row filled in."""
        place = self.solution.stage_of(at.kept) * self.space.count + self.space.state_of(at.square)
        self.need_place(place)
        return place

    def _fill(self, stage: int, states: Ints, number: int, on_green: bool) -> None:
        space, club = self.space, self.solution.clubs[number]
        after = self.solution.stage_after(stage, number, on_green)
        moves = club.choose(self.rule.move_scores(club, after, states), self.rule.tie)
        rests, added = club.follow(moves, states)
        # An offer that this lie never throws must not lead anywhere new.
        rests = np.where(club.chances_at(states) > 0, rests, states)
        places, offers = states + stage * space.count, len(moves)
        self.club[places] = number
        self.move[places, :offers] = moves.T
        onward = np.where(rests < space.holed, rests + after * space.count, HOLED)
        self.to[places, :offers] = onward.T
        self.to[places, offers:] = HOLED
        self.added[places, :offers] = (added + np.maximum(rests - space.holed, 0)).T


class Policies:
    """The ways of playing to one green, shared by all the holes that share its solution."""

    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        # Whether any of the lines hold a fault, once a hole has looked.
        self.can_fail: bool | None = None

    @cached_property
    def best(self) -> Policy:
        return Policy(BestPlay(self.solution))

    @cached_property
    def casual(self) -> Policy:
        return Policy(self.casual_play)

    @cached_property
    def casual_play(self) -> CasualPlay:
        return CasualPlay(self.solution)
