"""Qualitative reachability: from which states the cup is possible, and from which almost sure."""

from collections.abc import Sequence
from math import inf

import numpy as np

from golfc.analysis.board.arrays import Ints, Mask, slices
from golfc.analysis.board.club import AT_ONCE, Club
from golfc.budget import Budget

# A run is gone over once for each stroke of its depth, so it must not be long.
_RUN = 512
_SPARE_WORK, _SPARE_PASSES = 50_000_000, 3


class TooDeepError(Exception):
    """The way to the cup is longer than it was worth following."""


class AlmostSure:
    """Decides the `doubtful` states. Of the others, all but the `lost` hole out for certain.

    Unless the answer is `needed`, it gives up after a little work, with `TooDeepError`.
    """

    def __init__(
        self, clubs: Sequence[Club], doubtful: Mask, lost: Mask, work: Budget, *, needed: bool
    ) -> None:
        self.clubs, self.work = clubs, work
        self.space = clubs[0].space
        self.doubtful, self.lost = doubtful & ~lost, lost
        self.weight = sum(club.weight for club in clubs)
        spare = _SPARE_WORK + _SPARE_PASSES * self.weight * int(doubtful.sum())
        self._stop_at = -inf if needed else work.left - spare

    def hopeless(self) -> Mask:
        """The states from which no throws and no play lead to the cup."""
        return self._cut_off(self.lost, safe=False)

    def uncertain(self) -> Mask:
        """The states from which every play has a chance of never holing out."""
        lost = self.lost
        while (lost != (lost := self._cut_off(lost, safe=True))).any():
            pass
        return lost

    def _cut_off(self, lost: Mask, *, safe: bool) -> Mask:
        """The states with no way to the cup. A safe way picks no club that risks being lost."""
        count = self.space.count
        # As scores: 0 leads to the cup, 1 is not known to, 2 is lost, and 3 is no move.
        rank = np.zeros(len(self.space.with_endings(np.zeros(count))), np.int8)
        rank[:count][self.doubtful], rank[:count][lost], rank[count] = 1, 2, 3
        waiting = np.flatnonzero(rank[:count] == 1)
        size = min(AT_ONCE // self.weight, _RUN)
        while len(waiting):
            for run in slices(len(waiting), size):
                states = waiting[run]
                while len(states) and (found := self._lead_on(rank, states, safe)).any():
                    rank[states[found]] = 0
                    states = states[~found]
                    if self.work.left < self._stop_at:
                        raise TooDeepError
            if len(waiting) == len(waiting := waiting[rank[waiting] == 1]):
                break
        return rank[:count] > 0

    def _lead_on(self, rank: Ints, states: Ints, safe: bool) -> Mask:
        found = np.zeros(len(states), bool)
        for club in self.clubs:
            self.work.spend(len(states) * club.weight, 2)
            best = club.best_of_offers(rank.take(club.rests[:, :, states]).min(axis=0))
            thrown = club.chances_at(states) > 0
            leads = (thrown & (best == 0)).any(axis=0)
            found |= leads & ~(thrown & (best == 2)).any(axis=0) if safe else leads
        return found
