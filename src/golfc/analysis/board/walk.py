"""Follows every ball down a chain at once, a stroke at a time."""

from dataclasses import dataclass

import numpy as np

from golfc.analysis.board.arrays import Floats
from golfc.analysis.board.chain import Chain
from golfc.analysis.board.work import Work

TAIL = 5e-13


@dataclass
class Walk:
    # The chance of each score. Those who pick up are counted at that score.
    scores: dict[int, float]
    # The strokes played from each node, on average.
    visits: Floats


def walk(chain: Chain, chance: Floats, pick_up: int | None, work: Work) -> Walk:
    """`chance` is for each edge. Where it is less than the chain's, those balls drop out."""
    size = chain.size
    costs = np.flatnonzero(np.bincount(chain.cost))
    slots = np.searchsorted(costs, chain.cost) * (size + 1) + chain.target
    # By strokes played so far: the chance of resting at each node, and last of being holed.
    waiting: dict[int, Floats] = {0: np.zeros(size + 1)}
    waiting[0][0] = 1
    unfinished = {0: 1.0}
    found = Walk({}, np.zeros(size))
    while waiting:
        played = min(waiting)
        if pick_up is not None and played >= pick_up:
            if picked_up := sum(float(balls.sum()) for balls in waiting.values()):
                found.scores[pick_up] = picked_up
            break
        if pick_up is None and sum(unfinished.values()) < TAIL:
            break
        balls = waiting.pop(played)
        del unfinished[played]
        if balls[size]:
            found.scores[played] = float(balls[size])
        found.visits += balls[:size]
        work.spend(2 * len(slots) + 2 * size * len(costs), 1 + len(costs) // 4)
        flows = np.bincount(slots, balls.take(chain.source) * chance, len(costs) * (size + 1))
        onward = flows.astype(float, copy=False).reshape(len(costs), size + 1)
        for cost, arrivals, total in zip(
            costs.tolist(), onward, onward.sum(axis=1).tolist(), strict=True
        ):
            if total:
                waiting[played + cost] = waiting.get(played + cost, 0) + arrivals
                unfinished[played + cost] = unfinished.get(played + cost, 0) + total
    return found
