"""Absorption: the distribution of the cost to holing out in a Markov chain, and its mean visits."""

from dataclasses import dataclass
from math import ceil, log

import numpy as np

from golfc.analysis.board.arrays import Floats, distinct
from golfc.analysis.board.chain import MarkovChain
from golfc.budget import Budget

# Half of 1e-12 is left out at the end, and the other half allows for the geometric tail.
TAIL = 5e-13
# Strokes between tests for a geometric tail.
_LOOK = 32
# What one more score in a table counts as, in steps.
_SCORE = 3_000


@dataclass
class Absorption:
    # The chance of each score. Those who pick up are counted at that score.
    scores: dict[int, float]
    # The strokes played from each node, on average.
    visits: Floats


def absorption(chain: MarkovChain, chance: Floats, pick_up: int | None, work: Budget) -> Absorption:
    """`chance` is for each edge. Where it is less than the chain's, those balls drop out."""
    balls = _Distribution(chain, chance, work)
    while balls.waiting:
        played = min(balls.waiting)
        if pick_up is not None:
            if played >= pick_up:
                balls.found.scores[pick_up] = balls.unfinished()
                break
            balls.play(played)
        elif balls.unfinished() < TAIL:
            break
        elif balls.rounds % _LOOK < _LOOK - 1:
            balls.play(played)
        elif balls.play_out_if_geometric(played):
            break
    return balls.found


class _Distribution:
    def __init__(self, chain: MarkovChain, chance: Floats, work: Budget) -> None:
        self.chain, self.chance, self.work = chain, chance, work
        self.found = Absorption({}, np.zeros(chain.size))
        self.rounds = 0
        costs = distinct(chain.cost)
        self._costs: list[int] = costs.tolist()
        self._slots = np.searchsorted(costs, chain.cost) * (chain.size + 1) + chain.target
        # By strokes played so far: the chance of resting at each node, and last of being holed.
        self.waiting: dict[int, Floats] = {0: np.zeros(chain.size + 1)}
        self.waiting[0][0] = 1
        self._totals = {0: 1.0}

    def unfinished(self) -> float:
        return sum(self._totals.values())

    def play(self, played: int) -> None:
        """Plays a stroke with the balls that have had this many."""
        balls, slots = self.waiting.pop(played), len(self._costs) * (self.chain.size + 1)
        del self._totals[played]
        self.rounds += 1
        self._record(played, balls)
        self.work.spend(len(self._slots) + slots, 1 + len(self._costs) // 4)
        flows = np.bincount(self._slots, balls.take(self.chain.source) * self.chance, slots)
        onward = flows.astype(float, copy=False).reshape(len(self._costs), -1)
        totals = onward.sum(axis=1).tolist()
        for cost, arrivals, total in zip(self._costs, onward, totals, strict=True):
            if total:
                self.waiting[played + cost] = self.waiting.get(played + cost, 0) + arrivals
                self._totals[played + cost] = self._totals.get(played + cost, 0) + total

    def play_out_if_geometric(self, played: int) -> bool:
        """Plays a stroke. If it only shrinks every chance by one ratio, so will all the rest."""
        before, unfinished = dict(self.waiting), self.unfinished()
        self.play(played)
        ratio = self.unfinished() / unfinished
        if not 0 < ratio < 1 or {strokes + 1 for strokes in before} != self.waiting.keys():
            return False
        drift = sum(abs(self.waiting[s + 1] - ratio * balls).sum() for s, balls in before.items())
        if drift / (1 - ratio) > TAIL / 2:
            return False
        balls = self.waiting[played + 1]
        self.found.visits += balls[:-1] / (1 - ratio)
        if balls[-1]:
            more = max(ceil(log(TAIL / self.unfinished(), ratio)), 1)
            self.work.spend(more * _SCORE)
            chances = balls[-1] * ratio ** np.arange(more)
            self.found.scores.update(enumerate(chances.tolist(), played + 1))
        return True

    def _record(self, played: int, balls: Floats) -> None:
        if balls[-1]:
            self.found.scores[played] = float(balls[-1])
        self.found.visits += balls[:-1]
