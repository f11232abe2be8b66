"""Best play to one green, shared by the holes that play to it under the same rules."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from golfc import limits
from golfc.analysis.board.arrays import Floats, Mask
from golfc.analysis.board.certainty import Certainty, TooDeepError
from golfc.analysis.board.club import Club
from golfc.analysis.board.ground import Ground
from golfc.analysis.board.tables import Tables
from golfc.analysis.board.values import Search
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
    rough: Mask

    @property
    def lost(self) -> Mask:
        return self.to_go[: len(self.rough)] >= NEVER


class Solution:
    """Stage 0 has no club kept. Under `choose club once`, stage n + 1 keeps club n."""

    def __init__(self, board: BoardRules, tables: Tables, work: Budget) -> None:
        self.tables, self.work = tables, work
        work.spend(_STEPS_A_SQUARE * board.height * board.width)
        self.ground = Ground(board, tables)
        self.clubs = [Club(self.ground, tables, name, work) for name in board.clubs]
        self.keeps_club = board.rules.choose_club_once and len(self.clubs) > 1
        self.moves = self.ground.count * sum(club.weight for club in self.clubs)
        if self.moves > limits.BOARD_MOVES:
            raise OverBudgetError(
                "board-too-hard",
                f"This board and game have {self.moves:,} moves to weigh, "
                f"which is past the limit of {limits.BOARD_MOVES:,}.",
                "Use a smaller board, fewer clubs, or dice that give fewer distances.",
            )

    def stage_of(self, kept: str | None) -> int:
        return self.ground.board.clubs.index(kept) + 1 if kept and self.keeps_club else 0

    def stage_after(self, stage: int, club: int, on_green: bool) -> int:
        return stage or (club + 1 if on_green and self.keeps_club else 0)

    def clubs_at(self, stage: int, on_green: bool) -> list[int]:
        if self.keeps_club and (stage or not on_green):
            return [max(stage - 1, 0)]
        return list(range(len(self.clubs)))

    def ordinary_lies(self) -> list[str]:
        """The lies that are landed on and played from just as the commonest one is."""
        lies = self.ground.lies
        ways = [
            [(club.throws[n], self.tables.effects([lie], "tee", club.name)) for club in self.clubs]
            for n, lie in enumerate(lies)
        ]
        commonest = ways[int(np.bincount(self.ground.lie).argmax())]
        return [lie for lie, way in zip(lies, ways, strict=True) if way == commonest]

    @property
    def stage_count(self) -> int:
        return 1 + len(self.clubs) * self.keeps_club

    @cached_property
    def outline(self) -> list[Stage]:
        """Enough to tell which holes cannot be played. Its `rough` values may yet rise."""
        return self._solve(_CEILING, np.float64)

    @cached_property
    def stages(self) -> list[Stage]:
        """No value within the limit is rough."""
        if self._is_exact(self.outline):
            return self.outline
        if self._is_exact(stages := self._solve(_HIGH_CEILING, np.longdouble)):
            return stages
        raise OverBudgetError(
            "board-too-hard",
            "Best play on this board risks a square that is worth more than the limit of "
            f"{_HIGH_CEILING:,.0f} strokes.",
            "Look for a square that the ball almost never leaves, and give it a better way out.",
        )

    def _solve(self, ceiling: float, kind: type) -> list[Stage]:
        ground, none = self.ground, np.zeros(self.ground.count, bool)

        def search(clubs: list[Club]) -> Search:
            to_go = ground.with_endings(np.full(ground.count, ceiling, kind))
            return Search(clubs, to_go, ~none, ceiling, self.work)

        if not self.keeps_club:
            return [self._stage(search(self.clubs), none)]
        # Up to the green, play is the first club's with a choice still to come. That can only
        # help, so the search for it goes on from where the first club's stopped.
        opening = search(self.clubs[:1])
        kept = [
            self._stage(opening, none),
            *(self._stage(search([c]), none) for c in self.clubs[1:]),
        ]
        choices = np.array([stage.to_go[: ground.count] for stage in kept])
        rough = np.array([stage.rough for stage in kept])[
            choices.argmin(axis=0), np.arange(ground.count)
        ]
        opening.give(ground.on_green, choices.min(axis=0))
        return [self._stage(opening, rough & ground.on_green), *kept]

    def _stage(self, search: Search, rough: Mask) -> Stage:
        """Settles the search, and then marks the states that are lost. Some given are `rough`."""
        ceiling, to_go = search.ceiling, search.values

        def settle(search: Search) -> Mask:
            search.settle()
            gave_up = search.open & (search.values[: len(rough)] > ceiling - 1e-6)
            return search.leading_to(rough | gave_up) & search.open

        doubtful = settle(search)
        to_go = to_go.copy()
        own = to_go[: len(rough)]
        if doubtful.any():
            needed = self._matters(to_go, doubtful)
            with suppress(TooDeepError):
                lost = Certainty(
                    search.clubs, doubtful, own >= NEVER, self.work, needed=needed
                ).uncertain()
                if (lost & doubtful).any():
                    own[doubtful], own[lost] = ceiling, NEVER
                    doubtful = settle(
                        Search(search.clubs, to_go, doubtful & ~lost, ceiling, self.work)
                    )
        return Stage(search.clubs, to_go, doubtful | rough)

    def _is_exact(self, stages: list[Stage]) -> bool:
        return not any(self._matters(stage.to_go, stage.rough) for stage in stages)

    @staticmethod
    def _matters(to_go: Floats, states: Mask) -> bool:
        return bool((to_go[: len(states)][states] <= limits.BEST_PLAY_MEAN + 1).any())
