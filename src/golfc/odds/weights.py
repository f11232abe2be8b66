"""The weight of each score, as long whole numbers or as floats, and the cost of using them.

All the odds are sums of products of weights, so one piece of code gives either kind of answer.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from golfc.analysis.tolerances import NEGLIGIBLE
from golfc.budget import Budget
from golfc.odds.result import Weight

Array: TypeAlias = NDArray[Any]

# A step is about one product of two short whole numbers.
ODDS_STEPS = 60_000_000
# Two numbers whose lengths in bits multiply to this take a step longer.
_BITS_A_STEP = 60_000
_FLOATS_A_STEP = 20
_STEPS_A_CALL = 50
_MOST_AT_ONCE = 20_000_000


class TooLongError(Exception):
    """Working it out this way would take more than the budget."""


class ProductCosts:
    """Charges products to a budget. `bits` is the length of the denominator, and 0 for floats."""

    def __init__(self, bits: int = 0) -> None:
        self.bits, self._spend = bits, Budget(ODDS_STEPS, TooLongError).spend

    def on_arrays(self, products: int, factor: Weight) -> None:
        """Pays, beforehand, for products whose shorter factor is about as long as this."""
        if products > _MOST_AT_ONCE:
            raise TooLongError
        self._spend(products * (self._price(factor) if self.bits else 1 / _FLOATS_A_STEP))

    def one_by_one(self, products: int, factor: Weight) -> None:
        self._spend(products * (10 + self._price(factor)))

    def in_calls(self, calls: int) -> None:
        """Pays for calls on arrays, which take some time however small those are."""
        self._spend(calls * _STEPS_A_CALL)

    def _price(self, factor: Weight) -> float:
        return 1 + self.bits / 2 * (60 + int(factor).bit_length()) / _BITS_A_STEP


@dataclass(frozen=True)
class Weights:
    """`of[i, a, b]` is the weight that a ball that comes in state a scores `low + i`, and leaves
    in state b. A *state* is what it carries, and there is only one where holes are independent.

    The weights from each state add up to the same `total`.
    """

    low: int
    of: Array

    @classmethod
    def from_cells(cls, cells: Mapping[tuple[int, int, int], Weight], *, exact: bool) -> "Weights":
        """From the weight of each score, state before and state after."""
        scores, before, after = zip(*cells, strict=True)
        low = min(scores)
        shape = (max(scores) - low + 1, max(before) + 1, max(after) + 1)
        if prod(shape) > _MOST_AT_ONCE:
            raise TooLongError
        of = np.zeros(shape, object if exact else float)
        for (score, start, end), weight in cells.items():
            of[score - low, start, end] = weight
        return cls(low, of).trimmed()

    @property
    def scores(self) -> Array:
        return np.arange(self.low, self.low + len(self.of))

    @cached_property
    def total(self) -> Weight:
        return total_of(self.of[:, 0])

    @cached_property
    def edges(self) -> tuple[Array, ...]:
        """The states that a ball may come in and leave in, pair by pair."""
        return np.nonzero(np.count_nonzero(self.of, axis=0))

    def as_dict(self) -> Mapping[int, Weight]:
        """For a whole round, which starts and ends in one state."""
        return dict(enumerate(self.of[:, 0, 0].tolist(), self.low))

    def at(self, scores: Array) -> Array:
        padded = np.concatenate([self.of, np.zeros_like(self.of[:1])])
        found: Array = padded[np.clip(scores - self.low, -1, len(self.of))]
        return found

    def above(self, scores: Array) -> Array:
        """The weight of all the scores higher than each."""
        found: Array = tails(self.of)[np.clip(scores + 1 - self.low, 0, len(self.of))]
        return found

    def less(self, strokes: int) -> "Weights":
        return Weights(self.low - strokes, self.of)

    def negated(self) -> "Weights":
        return Weights(1 - self.low - len(self.of), self.of[::-1])

    def mapped(self, scoring: Callable[[int], int]) -> "Weights":
        scores = np.array([scoring(score) for score in self.scores.tolist()])
        of = np.zeros((np.ptp(scores) + 1, *self.of.shape[1:]), self.of.dtype)
        np.add.at(of, scores - scores.min(), self.of)
        return Weights(int(scores.min()), of)

    def then(self, later: "Weights", work: ProductCosts) -> "Weights":
        """The sum of this score and the next, which starts in the state that this ends in."""
        before, between = self.edges
        onward = np.count_nonzero(later.of, axis=0)[between]
        paths = int(np.count_nonzero(onward))
        work.on_arrays(paths * len(self.of) * len(later.of), min(self.total, later.total))
        work.in_calls(paths - 1)
        shape = (len(self.of) + len(later.of) - 1, self.of.shape[1], later.of.shape[2])
        of = np.zeros(shape, self.of.dtype)
        for edge, end in np.argwhere(onward).tolist():
            start, middle = before[edge], between[edge]
            of[:, start, end] += np.convolve(self.of[:, start, middle], later.of[:, middle, end])
        return Weights(self.low + later.low, of)

    def better(self, other: "Weights", work: ProductCosts) -> "Weights":
        """The lower of two balls' scores. A state is then a pair of theirs."""
        low = min(self.low, other.low)
        scores = np.arange(low, min(self.low + len(self.of), other.low + len(other.of)))
        work.on_arrays(2 * len(scores) * self.of[0].size * other.of[0].size, self.total)

        def paired(own: Array, others: Array) -> Array:
            pairs: Array = own[:, :, None, :, None] * others[:, None, :, None, :]
            return pairs.reshape(len(scores), own.shape[1] * others.shape[1], -1)

        first = paired(self.at(scores), other.above(scores - 1))
        return Weights(low, first + paired(self.above(scores), other.at(scores))).trimmed()

    def trimmed(self) -> "Weights":
        """Without the ends that have no weight, or in floats none to speak of."""
        kept = np.flatnonzero((self.of > NEGLIGIBLE).any(axis=(1, 2)))
        return Weights(self.low + int(kept[0]), self.of[kept[0] : kept[-1] + 1])


def total_of(weights: Array) -> Weight:
    total: Weight = sum(weights.ravel().tolist())
    return total


def tails(weights: Array) -> Array:
    """The sum of each row and all that follow it, and then a row of zeros."""
    return np.concatenate([np.cumsum(weights[::-1], axis=0)[::-1], np.zeros_like(weights[:1])])
