"""Policy evaluation: block Gauss-Seidel sweeps, with Anderson extrapolation where they are slow."""

from collections.abc import Sequence

import numpy as np

from golfc.analysis.board.arrays import Floats, Ints
from golfc.budget import Budget

# Sweeps between tries at guessing where slow ones are heading.
_CYCLE = 12
_MOST_CYCLES = 12
# Sweeps are slow if each still changes this share of what the last did.
_SLOW = 0.7
# The guess is fitted to at most this many of the values that are changing most.
_WATCHED = 1_000


class PolicyBlock:
    """A run of states. Each has the value `cost`, plus the value of `to` weighted by `chance`.

    Strokes that leave the ball where it is are folded into `cost`, so they need no sweeps.
    """

    def __init__(self, run: slice, offers: int) -> None:
        self.run, size = run, run.stop - run.start
        self.to: Ints = np.zeros((offers, size), np.intp)
        self.chance: Floats = np.zeros(self.to.shape)
        self.cost: Floats = np.zeros(size)
        # The chance of leaving the square. It is 0 for a state that keeps the value it has.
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
        """These states keep the value that they have."""
        self.leaves[states - self.run.start] = 0
        self.chance[:, states - self.run.start] = 0

    def onward(self, correction: Floats) -> Floats:
        """The average correction where the ball goes next. The last stands for all after it."""
        onward: Floats = np.einsum("os,os->s", self.chance, correction.take(self.to, mode="clip"))
        return onward

    def residual(self, values: Floats) -> Floats:
        """What one more stroke of this play would add to each state's value."""
        change = values.take(self.to) - values[self.run]
        residual = self.cost + np.einsum("os,os->s", self.chance, change)
        return np.where(self.leaves > 0, residual, 0).astype(float)


def evaluate(blocks: Sequence[PolicyBlock], values: Floats, precision: float, work: Budget) -> None:
    """Moves `values` towards the value of the blocks' play.

    It solves for the correction, which is small, and so can be found to the last bit of a value.
    """
    outward = [(block, block.residual(values)) for block in blocks if block.leaves.any()]
    end = max((block.run.stop for block, _ in outward), default=0)
    order = outward

    def sweep(correction: Floats) -> Floats:
        work.spend(2 * end + sum(block.to.size for block, _ in order), len(order) // 2 + 1)
        swept = correction.copy()
        for block, residual in order:
            np.add(residual, block.onward(swept), out=swept[block.run])
        return swept

    iterates: list[Floats] = [np.zeros(end + 1)]
    for _ in range(_CYCLE * _MOST_CYCLES):
        iterates.append(sweep(iterates[-1]))
        change = _change(iterates[-2], iterates[-1])
        if change <= precision:
            break
        if len(iterates) > _CYCLE:
            best = iterates[-1]
            if change > _SLOW * _change(iterates[-3], iterates[-2]):
                work.spend(_CYCLE * end, 20)
                swept = sweep(guess := _extrapolated(iterates))
                best = swept if _change(guess, swept) < change else best
                # Play that heads away from the cup is only learnt of quickly on the way back.
                order = [*outward, *outward[-2::-1]]
            iterates = [best]
    values[:end] += iterates[-1][:end]


def _change(before: Floats, after: Floats) -> float:
    return float(abs(after - before).max())


def _extrapolated(iterates: list[Floats]) -> Floats:
    """The blend of the sweeps so far that a further sweep would change least."""
    moving = abs(iterates[-1] - iterates[-2])
    watched = np.flatnonzero(moving >= moving.max() / 1000)
    watched = watched[:: len(watched) // _WATCHED + 1]
    changes = np.diff([point[watched] for point in iterates], axis=0)
    weights = np.linalg.lstsq(np.diff(changes, axis=0).T, changes[-1], rcond=1e-13)[0]
    guess = iterates[-1].copy()
    for weight, before, after in zip(weights, iterates[1:], iterates[2:], strict=False):
        guess -= weight * (after - before)
    return guess
