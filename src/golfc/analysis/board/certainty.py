"""From which squares the cup can be reached at all, and from which for certain."""

from collections.abc import Sequence

import numpy as np

from golfc.analysis.board.arrays import Ints, Mask
from golfc.analysis.board.club import Club
from golfc.analysis.board.work import Work


class TooDeepError(Exception):
    """The way to the cup is more strokes long than it was worth following."""


class Certainty:
    """Decides the `doubtful` states. Of the others, all but the `lost` hole out for certain."""

    def __init__(
        self, clubs: Sequence[Club], doubtful: Mask, lost: Mask, work: Work, depth: float
    ) -> None:
        self.clubs, self.work, self.depth = clubs, work, depth
        self.ground = clubs[0].ground
        self.doubtful, self.lost = doubtful & ~lost, lost

    def hopeless(self) -> Mask:
        """The states from which no throws and no play lead to the cup."""
        return self._cut_off(self.lost, careful=False)

    def uncertain(self) -> Mask:
        """The states from which every play has a chance of never holing out."""
        lost = self.lost
        while (lost != (lost := self._cut_off(lost, careful=True))).any():
            pass
        return lost

    def _cut_off(self, lost: Mask, *, careful: bool) -> Mask:
        """The states with no way to the cup. A careful way picks no club that risks being lost."""
        count = self.ground.count
        # As scores: 0 leads to the cup, 1 is not known to, 2 is lost, and 3 is no move.
        rank = np.zeros(len(self.ground.with_endings(np.zeros(count))), np.int8)
        rank[:count][self.doubtful], rank[:count][lost], rank[count] = 1, 2, 3
        waiting = np.flatnonzero(rank[:count] == 1)
        while len(waiting):
            for states in max(self.clubs, key=lambda club: club.weight).pieces(waiting):
                while len(states) and (found := self._lead_on(rank, states, careful)).any():
                    rank[states[found]] = 0
                    states = states[~found]
                    self.depth -= 1
                    if self.depth < 0:
                        raise TooDeepError
            if len(waiting) == len(waiting := waiting[rank[waiting] == 1]):
                break
        return rank[:count] > 0

    def _lead_on(self, rank: Ints, states: Ints, careful: bool) -> Mask:
        found = np.zeros(len(states), bool)
        for club in self.clubs:
            self.work.spend(len(states) * club.weight, 2)
            best = club.best_of_offers(rank.take(club.rests[:, :, states]).min(axis=0))
            thrown = club.chances_at(states) > 0
            leads = (thrown & (best == 0)).any(axis=0)
            found |= leads & ~(thrown & (best == 2)).any(axis=0) if careful else leads
        return found
