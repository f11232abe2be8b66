"""Strokes to go from every square, by policy iteration in blocks outward from the cup.

The player may also give up, at a cost of `ceiling`. That makes every value finite, and lets the
values start at the ceiling and only fall, so that no play which is tried goes on for ever.

The proof: say one more stroke of best play changes no value by more than r. Every stroke costs
at least 1, so V / (1 + r) is a lower bound and V / (1 - r) an upper one. The error in a value
within the limit of 500 is then at most about 500 r.
"""

from collections.abc import Sequence

import numpy as np

from golfc import limits
from golfc.analysis.board.arrays import Floats, Ints, Mask, first_true, runs
from golfc.analysis.board.club import AT_ONCE, Club
from golfc.analysis.board.policy import Block, evaluate
from golfc.analysis.board.work import Work

ERROR = 1e-9
_RESIDUAL = 0.9 * ERROR / limits.BEST_PLAY_MEAN
# While a block's values still fall by this much, it is worth staying with it.
_PLUNGE = 100


class Search:
    """Lowers `values` in place, on the states that are `open`."""

    def __init__(
        self, clubs: Sequence[Club], values: Floats, open: Mask, ceiling: float, work: Work
    ) -> None:
        self.clubs, self.values, self.open = clubs, values, open
        self.ceiling, self.work = ceiling, work
        self.ground = clubs[0].ground
        self.weight = sum(club.weight for club in clubs)
        offers = max(len(club.chance) for club in clubs)
        size = min(max(2 * AT_ONCE // self.weight, 16), 2048)
        self.blocks = [
            Block(run, offers, values[run])
            for run in runs(self.ground.count, size)
            if open[run].any()
        ]

    def settle(self) -> None:
        while residual := max(map(self._improve, self.blocks), default=0):
            precision = max(min(residual, 1) ** 2 * 1e-3, _RESIDUAL / 16)
            evaluate(self.blocks, self.values, precision, self.work)
            own = self.values[: self.ground.count]
            np.clip(own, 1, self.ceiling, out=own, where=self.open)

    def leading_to(self, marked: Mask) -> Mask:
        """The marked states, and those from which the play found may come to one."""
        found = np.zeros(len(self.values), bool)
        found[: len(marked)] = marked
        count = 0
        while count < (count := np.count_nonzero(found)):
            for block in self.blocks:
                self.work.spend(block.to.size)
                found[block.run] |= (found.take(block.to) & (block.chance > 0)).any(axis=0)
        return found[: len(marked)]

    def _improve(self, block: Block) -> float:
        """Returns how far the block was from settled, or else 0, having changed no value."""
        residual = first = self._back_up(block)
        while residual > _PLUNGE:
            own = self.values[block.run]
            for _ in range(4):
                worth = np.minimum(block.cost + block.onward(self.values), self.ceiling)
                np.copyto(own, worth, where=block.moving)
            residual = self._back_up(block)
        return first

    def _back_up(self, block: Block) -> float:
        run, values = block.run, self.values
        now, open = values[run], self.open[run]
        self.work.spend(len(now) * self.weight, 4 * len(self.clubs))
        costs = [club.costs(values, run) for club in self.clubs]
        gains = np.array(
            [
                club.gain(club.best_of_offers(cost), now, run)
                for club, cost in zip(self.clubs, costs, strict=True)
            ]
            + [self.ceiling - now]
        )
        gain = np.where(open, gains.min(axis=0), 0)
        residual = float(abs(gain).max())
        if residual <= _RESIDUAL:
            return 0

        changed = np.flatnonzero(abs(gain) > _RESIDUAL / 2)
        picked = first_true(gains[:, changed] == gain[changed])
        for number, (club, cost) in enumerate(zip(self.clubs, costs, strict=True)):
            if len(columns := changed[picked == number]):
                self._adopt(block, club, cost.take(columns, axis=2), columns + run.start)
        block.hold(changed[picked == len(self.clubs)] + run.start)
        now[changed] += gain[changed]
        return residual

    def _adopt(self, block: Block, club: Club, costs: Floats, states: Ints) -> None:
        self.work.spend(2 * len(states) * club.weight, 6)
        to, added = club.follow(*club.choose(costs, 0), states)
        lies = self.ground.lie[states]
        chance = club.chance[:, lies]
        block.play(states, to, chance, club.cost[lies] + np.einsum("os,os->s", chance, added))
