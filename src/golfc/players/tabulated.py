"""`LookAhead` as tables: its choice from every square at once, with one other ball on the board.

Only the moves that are in line with that ball are flown again. That is all that can change where
no ball slides, or comes to rest on another.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import product

import numpy as np

from golfc.analysis.board.arrays import Floats, Ints, Mask
from golfc.analysis.board.club import Club
from golfc.analysis.board.hole import BoardHole
from golfc.analysis.board.policy import BestPlay, DecisionRule, Policy
from golfc.analysis.board.solution import NEVER, Solution
from golfc.analysis.tolerances import TIE
from golfc.budget import OverBudgetError, board_budget
from golfc.rules.flight import Hit, shot_of
from golfc.rules.geometry import Square


def can_be_tabulated(hole: BoardHole) -> bool:
    lines = (w for layer in hole.rules.layers for block in layer.blocks for w in block.lines)
    slides = any(action.do == "slide" for w in lines for action in w.line.actions)
    if slides or hole.policies.can_fail:
        return False
    strokes = product(hole.lies, hole.lies, hole.board.clubs)
    landings = (hole.board.read("onto", *stroke, ball=True) for stroke in strokes)
    return not (hole.rules.minds_balls and any(each.effect.holds_ball for each in landings))


class TabulatedPlay:
    """Places are as a `Policy` numbers them. `ball` is None for an empty board."""

    def __init__(self, hole: BoardHole, ball: Square | None) -> None:
        self._hole, self._ball, self._solution = hole, ball, hole.solution
        self._usual = hole.policies.best
        if ball is not None:
            clubs = [self._with_ball(club, ball) for club in hole.solution.clubs]
            work = board_budget("Finding a way past the other balls")
            self._solution = hole.solution.with_clubs(clubs, work)
            self._usual = Policy(_OneStrokeAhead(self._solution, hole.solution, ball))

    def policy(self, place: int, *, held_up: bool) -> Policy:
        """The one that the computer follows there, with that row filled in."""
        policy = self._usual
        if held_up and self._ball is not None and self._replanned:
            stage, state = divmod(place, self._hole.space.count)
            if self._solution.stages[stage].to_go[state] < NEVER:
                policy = self._replanned
        policy.need_place(place)
        return policy

    @cached_property
    def has_a_way(self) -> list[bool]:
        """For each place: whether any throws could hole the ball."""
        solution, space = self._solution, self._hole.space
        ways: dict[int, Mask] = {}
        for stage in reversed(range(solution.stage_count)):
            ways[stage] = space.with_endings(np.full(space.count, np.inf)) < np.inf
            own, found = ways[stage][: space.count], -1
            while found < (found := int(own.sum())):
                for club, after, states in _options(solution, stage, np.flatnonzero(~own)):
                    own[states] |= ways[after].take(club.rests[:, :, states]).any(axis=(0, 1))
        return [way for stage in sorted(ways) for way in ways[stage][: space.count].tolist()]

    @cached_property
    def _replanned(self) -> Policy | None:
        with suppress(OverBudgetError):
            return Policy(BestPlay(self._solution)) if self._solution.stages else None
        return None

    def _with_ball(self, club: Club, ball: Square) -> Club:
        board, space = self._hole.board, self._hole.space
        rests, added = club.rests.copy(), club.added.astype(np.int32)
        distances = club.distances.tolist()
        for way, direction in enumerate(space.directions):
            for steps in range(1, distances[-1] + 1):
                if (start := board.grid.step(ball, direction, -steps)) not in board.grid:
                    break
                if (state := space.state_of(start)) >= space.count:
                    continue
                for far in np.flatnonzero(club.possible[:, space.lie[state]]).tolist():
                    if distances[far] < steps:
                        continue
                    move = (way, far, state)
                    shot = shot_of(board, Hit(start, club.name, direction, distances[far], (ball,)))
                    if shot is None:
                        rests[move] = space.nowhere
                    else:
                        end = space.holed + shot.putts if shot.holed else space.state_of(shot.rests)
                        rests[move], added[move] = end, shot.penalty
        return club.with_moves(rests, added)


class _OneStrokeAhead(DecisionRule):
    """Goes by the empty board's values, but for what the ball does to this stroke and the next."""

    tie = TIE

    def __init__(self, solution: Solution, empty: Solution, ball: Square) -> None:
        super().__init__(solution)
        self._empty, self._values = empty, dict[int, Floats]()
        _, squared = self.space.from_cup(np.append(self.space.cells, self.space.cell_of(ball)))
        # A ball that is farther from the cup will have been played by then.
        self._behind = np.flatnonzero(squared[:-1] >= squared[-1])

    def move_scores(self, club: Club, stage: int, states: Ints) -> Floats:
        if stage not in self._values:
            next_stroke = np.full(self.space.count, np.inf)
            for option, after, some in _options(self.solution, stage, self._behind):
                scores = self.club_scores(option, after, some, on_green=False)
                next_stroke[some] = np.minimum(next_stroke[some], scores)
            values = self._values[stage] = self._empty.stages[stage].to_go.copy()
            played = np.flatnonzero(next_stroke < np.inf)
            values[played] = np.maximum(values[played], next_stroke[played])
        return club.costs(self._values[stage], states)

    def club_scores(self, club: Club, stage: int, states: Ints, on_green: bool) -> Floats:
        to_go = self._empty.stages[stage].to_go
        return to_go[states] + club.gain(club.costs(to_go, states), to_go[states], states)


def _options(solution: Solution, stage: int, states: Ints) -> Iterator[tuple[Club, int, Ints]]:
    """Each club that may be picked, with the stage after it and those of the states it is for."""
    for on_green in (False, True):
        if len(some := states[solution.space.on_green[states] == on_green]):
            for number in solution.clubs_at(stage, on_green):
                yield solution.clubs[number], solution.stage_after(stage, number, on_green), some
