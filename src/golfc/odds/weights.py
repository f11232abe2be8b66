"""The weight of each score, as long whole numbers or as floats, and the cost of using them.

All the odds are sums of products of weights, so one piece of code gives either kind of answer.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from golfc.budget import Budget
from golfc.odds.result import Weight

Array: TypeAlias = NDArray[Any]

# A step is about one product of two short whole numbers.
ODDS_STEPS = 60_000_000
# Two numbers whose lengths in bits multiply to this take a step longer.
_BITS_A_STEP = 60_000
_FLOATS_A_STEP = 20
_MOST_AT_ONCE = 20_000_000
_NEGLIGIBLE = 1e-18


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

    def _price(self, factor: Weight) -> float:
        return 1 + self.bits / 2 * (60 + int(factor).bit_length()) / _BITS_A_STEP


@dataclass(frozen=True)
class Weights:
    """`of[i]` is the weight of the score `low + i`."""

    low: int
    of: Array

    @classmethod
    def from_pairs(cls, pairs: Iterable[tuple[int, Weight]], *, exact: bool) -> "Weights":
        """A score may come more than once."""
        given = list(pairs)
        low, high = min(score for score, _ in given), max(score for score, _ in given)
        of = np.zeros(high - low + 1, object if exact else float)
        for score, weight in given:
            of[score - low] += weight
        return cls(low, of).trimmed()

    @property
    def exact(self) -> bool:
        return bool(self.of.dtype == object)

    @property
    def scores(self) -> Array:
        return np.arange(self.low, self.low + len(self.of))

    @cached_property
    def total(self) -> Weight:
        total: Weight = sum(self.of.tolist())
        return total

    def as_dict(self) -> Mapping[int, Weight]:
        return dict(enumerate(self.of.tolist(), self.low))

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

    def plus(self, other: "Weights", work: ProductCosts) -> "Weights":
        """The sum of two independent scores."""
        work.on_arrays(len(self.of) * len(other.of), min(self.total, other.total))
        return Weights(self.low + other.low, np.convolve(self.of, other.of))

    def better(self, other: "Weights") -> "Weights":
        """The lower of two independent scores."""
        low = min(self.low, other.low)
        scores = np.arange(low, min(self.low + len(self.of), other.low + len(other.of)))
        first = self.at(scores) * other.above(scores - 1)
        return Weights(low, first + other.at(scores) * self.above(scores)).trimmed()

    def trimmed(self) -> "Weights":
        """Without the ends that have no weight, or in floats none to speak of."""
        kept = np.flatnonzero(self.of > _NEGLIGIBLE)
        return Weights(self.low + int(kept[0]), self.of[kept[0] : kept[-1] + 1])


def tails(weights: Array) -> Array:
    """The sum of each row and all that follow it, and then a row of zeros."""
    return np.concatenate([np.cumsum(weights[::-1], axis=0)[::-1], np.zeros_like(weights[:1])])
