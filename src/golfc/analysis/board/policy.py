"""One way of playing a run of squares, and what it is worth to keep to it."""

from collections.abc import Sequence

import numpy as np

from golfc.analysis.board.arrays import Floats, Ints
from golfc.analysis.board.work import Work

# Sweeps between tries at guessing where slow ones are heading.
_CYCLE = 12
_MOST_CYCLES = 12
# The guess is fitted to this many of the values that are changing most.
_WATCHED = 1_000


class Block:
    """A run of states. Each is worth `cost`, plus the worth of `to` weighted by `chance`.

    Strokes that leave the ball where it is are folded into `cost`, so they need no sweeps.
    """

    def __init__(self, run: slice, offers: int) -> None:
        self.run, size = run, run.stop - run.start
        self.to: Ints = np.zeros((offers, size), np.intp)
        self.chance: Floats = np.zeros(self.to.shape)
        self.cost: Floats = np.zeros(size)
        # The chance of leaving the square. It is 0 for a state that keeps the worth it has.
        self.leaves: Floats = np.zeros(size)

    def play(self, states: Ints, to: Ints, chance: Floats, cost: Floats) -> None:
        columns = slice(None) if len(states) == len(self.cost) else states - self.run.start
        chance = chance * (to != states)
        leaves = chance.sum(axis=0)
        self.leaves[columns] = leaves
        leaves[leaves == 0] = 1
        self.to[: len(to), columns] = to
        self.chance[: len(to), columns] = chance / leaves
        self.chance[len(to) :, columns] = 0
        self.cost[columns] = cost / leaves

    def hold(self, states: Ints) -> None:
        """These states keep the worth that they have."""
        self.leaves[states - self.run.start] = 0
        self.chance[:, states - self.run.start] = 0

    def onward(self, correction: Floats) -> Floats:
        """The average correction where the ball goes next. The last stands for all after it."""
        onward: Floats = np.einsum("os,os->s", self.chance, correction.take(self.to, mode="clip"))
        return onward

    def shortfall(self, values: Floats) -> Floats:
        """What one more stroke of this play would add to each state's value."""
        change = values.take(self.to) - values[self.run]
        shortfall = self.cost + np.einsum("os,os->s", self.chance, change)
        return np.where(self.leaves > 0, shortfall, 0).astype(float)


def evaluate(blocks: Sequence[Block], values: Floats, precision: float, work: Work) -> None:
    """Moves `values` towards the worth of the blocks' play.

    It solves for the correction, which is small, and so can be found to the last bit of a value.
    """
    blocks = [block for block in blocks if block.leaves.any()]
    shortfalls = [block.shortfall(values) for block in blocks]
    end = max((block.run.stop for block in blocks), default=0)
    steps = end + sum(block.to.size for block in blocks)

    def sweep(correction: Floats) -> Floats:
        work.spend(steps, len(blocks) // 4 + 1)
        swept = correction.copy()
        for block, shortfall in zip(blocks, shortfalls, strict=True):
            np.add(shortfall, block.onward(swept), out=swept[block.run])
        return swept

    trail: list[Floats] = [np.zeros(end + 1)]
    for _ in range(_CYCLE * _MOST_CYCLES):
        trail.append(sweep(trail[-1]))
        change = _change(trail[-2], trail[-1])
        if change <= precision:
            break
        if len(trail) > _CYCLE:
            slow = change > _change(trail[-3], trail[-2]) * 0.7
            work.spend(slow * _CYCLE * end, slow * 20)
            guess = _heading(trail) if slow else trail[-1]
            swept = sweep(guess)
            trail = [swept if _change(guess, swept) < change else trail[-1]]
    values[:end] += trail[-1][:end]


def _change(before: Floats, after: Floats) -> float:
    return float(abs(after - before).max())


def _heading(trail: list[Floats]) -> Floats:
    """The blend of the sweeps so far that a further sweep would change least."""
    points = np.array(trail)
    changes = np.diff(points, axis=0)
    unwatched = max(points.shape[1] - _WATCHED, 0)
    seen = changes[:, np.argpartition(abs(changes[-1]), unwatched)[unwatched:]]
    weights = np.linalg.lstsq(np.diff(seen, axis=0).T, seen[-1], rcond=1e-13)[0]
    heading: Floats = points[-1] - np.einsum("k,ks->s", weights, changes[1:])
    return heading
