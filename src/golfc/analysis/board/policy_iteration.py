"""Policy iteration: the strokes to go from every square, in blocks outward from the cup.

The player may also give up, at a cost of `ceiling`. That makes every value finite, and lets the
values start at the ceiling and only fall, so that no play which is tried goes on for ever.

The error bound: say the Bellman residual is at most r. Every stroke costs at least 1, so
V / (1 + r) is a lower bound and V / (1 - r) an upper one. The error in a value
within the limit of 500 is then at most about 500 r.
"""

from collections.abc import Sequence

import numpy as np

from golfc import limits
from golfc.analysis.board.arrays import Floats, Ints, Mask, first_true, slices
from golfc.analysis.board.club import AT_ONCE, Club
from golfc.analysis.board.policy_evaluation import PolicyBlock, evaluate
from golfc.analysis.tolerances import ERROR
from golfc.budget import Budget

_RESIDUAL = 0.9 * ERROR / limits.BEST_PLAY_MEAN
# While a block's values still fall by this share of the ceiling, it is worth staying with it.
_STEEP_FALL = 0.004
_LONGEST_BLOCK = 2048
# A solve that takes more rounds than this starts to go inward and outward by turns.
_USUAL_ROUNDS = 6


class PolicyIteration:
    """Lowers `values` in place, on the states that are `open`."""

    def __init__(
        self, clubs: Sequence[Club], values: Floats, open: Mask, ceiling: float, work: Budget
    ) -> None:
        self.clubs, self.values, self.open = clubs, values, open
        self.ceiling, self.work = ceiling, work
        self.space = clubs[0].space
        # A longer float takes several times as long.
        self.weight = sum(club.weight for club in clubs) * (values.itemsize // 8) ** 2
        offers = max(len(club.chance) for club in clubs)
        size = min(2 * AT_ONCE // self.weight, _LONGEST_BLOCK)
        self.blocks = [
            PolicyBlock(run, offers) for run in slices(self.space.count, size) if open[run].any()
        ]

    def converge(self) -> None:
        order, rounds = self.blocks, 0
        while residual := max(map(self._improve, order), default=0):
            self._evaluate(max(min(residual, 1) ** 2 * 1e-3, _RESIDUAL / 16))
            if (rounds := rounds + 1) >= _USUAL_ROUNDS:
                order = order[::-1]

    def fix(self, states: Mask, values: Floats) -> None:
        """Fixes the values of these states. The rest carry on from where they are, if they can."""
        own = self.values[: len(states)]
        # Values may only fall, so after a rise everything starts again.
        held = states | (values[states] > own[states] + ERROR).any()
        own[held] = self.ceiling
        own[states] = values[states]
        self.open = self.open & ~states
        for block in self.blocks:
            block.hold(np.flatnonzero(held[block.run]) + block.run.start)
        self._evaluate(1e-3)

    def leading_to(self, marked: Mask) -> Mask:
        """The marked states, and those from which the play found may come to one."""
        found = np.zeros(len(self.values), bool)
        found[: len(marked)] = marked
        count = 0
        while count < (count := int(found.sum())):
            for block in self.blocks:
                self.work.spend(block.to.size)
                found[block.run] |= (found.take(block.to) & (block.chance > 0)).any(axis=0)
        return found[: len(marked)]

    def _evaluate(self, precision: float) -> None:
        evaluate(self.blocks, self.values, precision, self.work)
        own = self.values[: self.space.count]
        np.clip(own, 1, self.ceiling, out=own, where=self.open)

    def _improve(self, block: PolicyBlock) -> float:
        """Policy improvement. Returns the Bellman residual, or 0 if no value had to change."""
        costs, gains, gain = self._backup(block.run)
        residual = float(abs(gain).max())
        if residual <= _RESIDUAL:
            return 0
        now = self.values[block.run]
        while gain.min() < -_STEEP_FALL * self.ceiling:
            now += gain
            costs, gains, gain = self._backup(block.run)

        so_far = np.where(block.leaves > 0, block.residual(self.values) * block.leaves, gains[-1])
        better = np.flatnonzero((gain < so_far - _RESIDUAL / 4) & self.open[block.run])
        if len(better):
            picked = first_true(gains[:, better] == gain[better])
            for number, (club, cost) in enumerate(zip(self.clubs, costs, strict=True)):
                if len(columns := better[picked == number]):
                    self._adopt(block, club, cost, columns)
            block.hold(better[picked == len(self.clubs)] + block.run.start)
        now += gain
        return residual

    def _backup(self, run: slice) -> tuple[list[Floats], Floats, Floats]:
        """Bellman backup: the moves' costs; the gain by each club and by giving up; the best."""
        now = self.values[run]
        self.work.spend(len(now) * self.weight, 3 * len(self.clubs))
        costs = [club.costs(self.values, run) for club in self.clubs]
        by_club = [club.gain(cost, now, run) for club, cost in zip(self.clubs, costs, strict=True)]
        gains = np.array([*by_club, self.ceiling - now])
        return costs, gains, np.where(self.open[run], gains.min(axis=0), 0)

    def _adopt(self, block: PolicyBlock, club: Club, costs: Floats, columns: Ints) -> None:
        self.work.spend(2 * len(columns) * club.weight, 8)
        states = columns + block.run.start
        if len(columns) < costs.shape[2]:
            costs = costs.take(columns, axis=2)
        to, added = club.follow(club.choose(costs, 0), states)
        chance = club.chances_at(states)
        cost = club.cost[self.space.lie[states]] + np.einsum("os,os->s", chance, added)
        block.play(states, to, chance, cost)
