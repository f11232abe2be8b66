"""The optimal value function for one green, shared by the holes that play to it alike."""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from golfc import limits
from golfc.analysis.board.almost_sure import AlmostSure, TooDeepError
from golfc.analysis.board.arrays import Floats, Mask
from golfc.analysis.board.club import Club
from golfc.analysis.board.policy_iteration import PolicyIteration
from golfc.analysis.board.states import StateSpace
from golfc.analysis.board.tables import LineTables
from golfc.budget import Budget, OverBudgetError
from golfc.rules.board import BoardRules

# The strokes to go where the cup is not certain. It is finite so that no chance of it is 0 x inf.
NEVER = 1e280
_CEILING = 1000.0
# For holes whose best play risks a square worth more. Values this large need a longer float to
# keep the small ones exact.
_HIGH_CEILING = 1e6
# What it counts as to lay a square out and keep it, whatever the game.
_STEPS_A_SQUARE = 200


@dataclass
class Stage:
    """The play while one club is kept, or while none is."""

    clubs: Sequence[Club]
    # By state, with the endings.
    to_go: Floats
    # Where `to_go` is only a lower bound, because play may come to a square past the ceiling.
    bound_only: Mask

    @property
    def lost(self) -> Mask:
        return self.to_go[: len(self.bound_only)] >= NEVER


class Solution:
    """Stage 0 has no club kept. Under `choose club once`, stage n + 1 keeps club n."""

    def __init__(self, board: BoardRules, tables: LineTables, work: Budget) -> None:
        self.tables, self.work = tables, work
        work.spend(_STEPS_A_SQUARE * board.height * board.width)
        self.space = StateSpace(board, tables)
        self.clubs = [Club(self.space, tables, name, work) for name in board.clubs]
        self.keeps_club = board.rules.choose_club_once and len(self.clubs) > 1
        self.moves = self.space.count * sum(club.weight for club in self.clubs)
        if self.moves > limits.BOARD_MOVES:
            raise OverBudgetError(
                "board-too-hard",
                f"This board and game have {self.moves:,} moves to weigh, "
                f"which is past the limit of {limits.BOARD_MOVES:,}.",
                "Use a smaller board, fewer clubs, or dice that give fewer distances.",
            )

    def with_clubs(self, clubs: list[Club], work: Budget) -> "Solution":
        """The same squares, still to be solved for other moves."""
        changed = copy(self)
        changed.clubs, changed.work = clubs, work
        for solved in ("first_solve", "stages"):
            vars(changed).pop(solved, None)
        return changed

    def stage_of(self, kept: str | None) -> int:
        return self.space.board.clubs.index(kept) + 1 if kept and self.keeps_club else 0

    def stage_after(self, stage: int, club: int, on_green: bool) -> int:
        return stage or (club + 1 if on_green and self.keeps_club else 0)

    def clubs_at(self, stage: int, on_green: bool) -> list[int]:
        if self.keeps_club and (stage or not on_green):
            return [max(stage - 1, 0)]
        return list(range(len(self.clubs)))

    def ordinary_lies(self) -> list[str]:
        """The lies that are landed on and played from just as the commonest one is."""
        lies = self.space.lies
        ways = [
            [(club.throws[n], self.tables.effects([lie], "tee", club.name)) for club in self.clubs]
            for n, lie in enumerate(lies)
        ]
        commonest = ways[int(np.bincount(self.space.lie).argmax())]
        return [lie for lie, way in zip(lies, ways, strict=True) if way == commonest]

    @property
    def stage_count(self) -> int:
        return 1 + len(self.clubs) * self.keeps_club

    @cached_property
    def first_solve(self) -> list[Stage]:
        """Enough to tell which holes cannot be played. Its `bound_only` values may yet rise."""
        return self._solve(_CEILING, np.float64)

    @cached_property
    def stages(self) -> list[Stage]:
        """No value within the limit is only a bound."""
        if self._is_settled(self.first_solve):
            return self.first_solve
        if self._is_settled(stages := self._solve(_HIGH_CEILING, np.longdouble)):
            return stages
        raise OverBudgetError(
            "board-too-hard",
            "Best play on this board risks a square that is worth more than the limit of "
            f"{_HIGH_CEILING:,.0f} strokes.",
            "Look for a square that the ball almost never leaves, and give it a better way out.",
        )

    def _solve(self, ceiling: float, kind: type) -> list[Stage]:
        space, none = self.space, np.zeros(self.space.count, bool)

        def iteration(clubs: list[Club]) -> PolicyIteration:
            to_go = space.with_endings(np.full(space.count, ceiling, kind))
            return PolicyIteration(clubs, to_go, ~none, ceiling, self.work)

        if not self.keeps_club:
            return [self._stage(iteration(self.clubs), none)]
        # Up to the green, play is the first club's with a choice still to come. That can only
        # help, so the iteration for it goes on from where the first club's stopped.
        opening = iteration(self.clubs[:1])
        kept = [self._stage(opening, none)]
        kept += [self._stage(iteration([club]), none) for club in self.clubs[1:]]
        choices = np.array([stage.to_go[: space.count] for stage in kept])
        bounds = np.array([stage.bound_only for stage in kept])
        bound_only = bounds[choices.argmin(axis=0), np.arange(space.count)]
        opening.fix(space.on_green, choices.min(axis=0))
        return [self._stage(opening, bound_only & space.on_green), *kept]

    def _stage(self, iteration: PolicyIteration, bound_only: Mask) -> Stage:
        """Iterates to convergence, and then marks the states that are lost."""
        clubs, ceiling = iteration.clubs, iteration.ceiling

        def converge(iteration: PolicyIteration) -> Mask:
            iteration.converge()
            gave_up = iteration.open & (iteration.values[: len(bound_only)] > ceiling - 1e-6)
            return iteration.leading_to(bound_only | gave_up) & iteration.open

        doubtful = converge(iteration)
        to_go = iteration.values.copy()
        own = to_go[: len(bound_only)]
        if doubtful.any():
            needed = self._matters(to_go, doubtful)
            analysis = AlmostSure(clubs, doubtful, own >= NEVER, self.work, needed=needed)
            with suppress(TooDeepError):
                if ((lost := analysis.uncertain()) & doubtful).any():
                    own[doubtful], own[lost] = ceiling, NEVER
                    again = PolicyIteration(clubs, to_go, doubtful & ~lost, ceiling, self.work)
                    doubtful = converge(again)
        return Stage(clubs, to_go, doubtful | bound_only)

    def _is_settled(self, stages: list[Stage]) -> bool:
        return not any(self._matters(stage.to_go, stage.bound_only) for stage in stages)

    @staticmethod
    def _matters(to_go: Floats, states: Mask) -> bool:
        return bool((to_go[: len(states)][states] <= limits.BEST_PLAY_MEAN + 1).any())
