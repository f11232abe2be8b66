"""The mean that is wanted, and the cheapest set of choices that comes near it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor
from typing import Generic, TypeVar

from golfc.diagnostics import GolfError, refusal

T = TypeVar("T")

# Sums of changes that fall in one cell of this many are taken to be as good as each other.
_CELLS = 20_000


@dataclass(frozen=True)
class Goal:
    mean: float
    within: float
    tee: str | None

    def is_met(self, mean: float) -> bool:
        return abs(mean - self.mean) <= self.within + 1e-12

    def require_in(self, low: float, high: float, means: str, hint: str) -> None:
        """`means` says what was allowed, as in "by moving tees"."""
        if not low - self.within <= self.mean <= high + self.within:
            message = (
                f"An average of {self.mean:g} is out of reach: {means}, "
                f"{low:.2f} to {high:.2f} is in reach."
            )
            raise refusal("out-of-reach", message, hint)

    def require(self, mean: float) -> None:
        if not self.is_met(mean):
            raise self.missed(mean)

    def missed(self, nearest: float) -> GolfError:
        message = (
            f"No changes were found that bring the average within {self.within:g} of "
            f"{self.mean:g}. The nearest is {nearest:.3f}."
        )
        enough = ceil(abs(nearest - self.mean) * 100) / 100
        return refusal("out-of-reach", message, f"To accept that, add --within {enough:g}.")


@dataclass(frozen=True)
class Choice(Generic[T]):
    what: T
    change: float
    cost: float


def cheapest(slots: Sequence[Sequence[Choice[T]]], wanted: float, within: float) -> list[Choice[T]]:
    """One choice from each slot: the cheapest whose changes come `within` of `wanted`.

    If none does, the nearest. This is a knapsack problem, solved on a grid of sums.
    """
    # Not above, since the studio's edits of a dice course share this package and must not wait.
    import numpy as np

    spread = sum(max(c.change for c in slot) - min(c.change for c in slot) for slot in slots)
    cell = spread / _CELLS or 1.0
    cost, total = np.zeros(1), np.zeros(1)
    steps = []
    for slot in slots:
        least = min(choice.change for choice in slot)
        shifts = [floor((choice.change - least) / cell + 0.5) for choice in slot]
        size = len(cost) + max(shifts)
        costs, totals, taken = np.full(size, np.inf), np.zeros(size), np.zeros(size, np.int32)
        for i, (choice, shift) in enumerate(zip(slot, shifts, strict=True)):
            window = slice(shift, shift + len(cost))
            better = cost + choice.cost < costs[window]
            np.copyto(costs[window], cost + choice.cost, where=better)
            np.copyto(totals[window], total + choice.change, where=better)
            np.copyto(taken[window], i, where=better)
        cost, total = costs, totals
        steps.append((slot, shifts, taken))
    miss = np.where(np.isinf(cost), np.inf, abs(total - wanted))
    at = int(np.lexsort((miss, np.where(miss <= within, cost, np.inf)))[0])
    chosen = []
    for slot, shifts, taken in reversed(steps):
        chosen.append(slot[taken[at]])
        at -= shifts[taken[at]]
    return chosen[::-1]
