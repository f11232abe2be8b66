"""The two ways of playing alone that golfc works out: best play, and casual play."""

from abc import ABC, abstractmethod

import numpy as np

from golfc.analysis.board.arrays import Floats, Ints, first_true
from golfc.analysis.board.club import Club
from golfc.analysis.board.ground import LONGEST_PATH
from golfc.analysis.board.solution import Solution

TIE = 1e-7
# One penalty stroke outweighs any distance from the cup.
PENALTY = 2.0**15


class Strategy(ABC):
    """Picks the club and the move with the lowest score. Of those that tie, it takes the first."""

    tie: float

    def __init__(self, solution: Solution) -> None:
        self.solution, self.ground = solution, solution.ground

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
        scores = np.array(
            [
                self.club_scores(
                    solution.clubs[n], solution.stage_after(stage, n, on_green), states, on_green
                )
                for n in numbers
            ]
        )
        return first_true(scores <= scores.min(axis=0) + TIE)


class BestPlay(Strategy):
    tie = TIE

    def move_scores(self, club: Club, stage: int, states: Ints) -> Floats:
        return club.costs(self.solution.stages[stage].to_go, states)

    def club_scores(self, club: Club, stage: int, states: Ints, on_green: bool) -> Floats:
        now = self.solution.stages[stage].to_go[states]
        if self.solution.keeps_club:
            return now
        return now + club.gain(self.move_scores(club, stage, states), now, states)


class CasualPlay(Strategy):
    """Takes the fewest penalty strokes, and then the move that rests nearest the cup."""

    tie = 0

    def __init__(self, solution: Solution) -> None:
        super().__init__(solution)
        ground = self.ground
        # Ranks, so that adding a penalty rounds none of them together. Holed comes first.
        nearness = ground.nearness(ground.cells)
        self.rank = ground.with_endings(np.searchsorted(nearness, nearness) + 1000.0) / 16
        down, across = ground.offsets(ground.cells)
        path = ground.path[ground.cells]
        self.steps = ground.with_endings(path + (path == LONGEST_PATH) * np.maximum(down, across))
        self.steps[ground.holed :] = 0

    def move_scores(self, club: Club, stage: int, states: Ints) -> Floats:
        scores: Floats = club.added[:, :, states] * PENALTY
        return scores + self.rank.take(club.rests[:, :, states])

    def club_scores(self, club: Club, stage: int, states: Ints, on_green: bool) -> Floats:
        lies = self.ground.lie[states]
        if on_green:
            throws = club.throws[lies[0]]
            scores = np.full(
                len(states), sum(p * max(throw.distances, default=0) for throw, p in throws.items())
            )
        else:
            rests, _ = club.follow(club.choose(self.move_scores(club, stage, states), 0), states)
            scores = np.einsum("os,os->s", club.chances_at(states), self.steps.take(rests))
        return np.where(club.cost[lies] < np.inf, scores, np.inf)
