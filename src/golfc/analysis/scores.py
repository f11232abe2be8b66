"""The chance of each score: exact whole-number weights for dice, floats for boards."""

import decimal
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import floor, gcd, log10, prod

from golfc.analysis.tolerances import NEGLIGIBLE

_LONGEST_INT = 10**4000
# From this many digits on, the decimal module multiplies faster than int does.
_LONG_PRODUCT = 200_000
# From this many products on, a Fourier transform adds up two long tails faster.
_LONG_CONVOLUTION = 200_000_000
# Floating-point sums stray by about this much from the figures that they stand for.
_ROUNDING = 1e-9


class Scores:
    """A score distribution. `chances` has the lowest score first."""

    chances: dict[int, float]
    mean: float

    @property
    def standard_deviation(self) -> float:
        mean = self.mean
        return float(sum([p * (score - mean) ** 2 for score, p in self.chances.items()]) ** 0.5)

    def chance_under(self, target: int) -> float:
        return sum(chance for score, chance in self.chances.items() if score < target)

    def percentiles(self, wanted: Sequence[int]) -> dict[int, int]:
        """For each of `wanted`: the lowest score that so many in 100 match or beat."""
        possible, so_far = list(self.chances), list(accumulate(self.chances.values()))
        return {share: possible[bisect_left(so_far, share / 100 - 1e-12)] for share in wanted}


@dataclass
class ExactScores(Scores):
    """`weights[score] / total` is the chance of the score, in lowest terms, lowest score first."""

    weights: dict[int, int]
    total: int

    def __post_init__(self) -> None:
        total, weights = self.total, self.weights.items()
        self.chances = {score: weight / total for score, weight in weights}
        self.moment = sum([score * weight for score, weight in weights])
        self.mean = self.moment / total
        self.low, self.high = min(self.weights), max(self.weights)

    @classmethod
    def reduced(cls, weights: Mapping[int, int]) -> "ExactScores":
        common = gcd(*weights.values())
        lowest = {score: weights[score] // common for score in sorted(weights) if weights[score]}
        return cls(lowest, sum(lowest.values()))

    @property
    def mean_exact(self) -> Fraction:
        return Fraction(self.moment, self.total)

    def chance_under(self, target: int) -> float:
        return sum([w for score, w in self.weights.items() if score < target]) / self.total


@dataclass
class FloatScores(Scores):
    """The chances leave out a tail too thin to matter. The mean does not."""

    chances: dict[int, float]
    mean: float


def round_half_up(value: float) -> int:
    return floor(value + 0.5 + _ROUNDING)


def fraction_text(weight: int, total: int) -> str:
    """In lowest terms, as `Fraction` reads it, however many digits that takes."""
    common = gcd(weight, total)
    top, bottom = weight // common, total // common
    if bottom < _LONGEST_INT:
        return f"{top}/{bottom}" if bottom > 1 else str(top)
    # Decimal has no limit on the digits that it will write, and int has.
    return f"{decimal.Decimal(top)}/{_long_text(bottom)}"


@lru_cache(maxsize=64)
def _long_text(number: int) -> str:
    """Many of a distribution's fractions have the same denominator."""
    return str(decimal.Decimal(number))


def digits_of_total(parts: Sequence[ExactScores]) -> int:
    """About how many digits the exact distribution of their total takes to write down."""
    scores = 1 + sum([part.high - part.low for part in parts])
    return scores * (1 + int(sum(log10(part.total) for part in parts)))


def total_of(parts: Sequence[Scores]) -> Scores:
    """The scores of independent holes, added up."""
    exact = [part for part in parts if isinstance(part, ExactScores)]
    return exact_total(exact) if len(exact) == len(parts) else _float_total(parts)


def exact_total(parts: Sequence[ExactScores]) -> ExactScores:
    """Packs each part's weights into one long number, so that one product does all the sums."""
    total = prod(part.total for part in parts)
    low, high = sum([part.low for part in parts]), sum([part.high for part in parts])
    multiply = _by_decimal if digits_of_total(parts) > _LONG_PRODUCT else _by_int
    weights = multiply(parts, total, high - low + 1)
    return ExactScores({low + i: weight for i, weight in enumerate(weights) if weight}, total)


def _by_int(parts: Sequence[ExactScores], total: int, count: int) -> list[int]:
    size = total.bit_length() // 8 + 1
    product = 1
    for part in parts:
        product *= sum([weight << 8 * size * (s - part.low) for s, weight in part.weights.items()])
    packed = product.to_bytes(size * count, "little")
    return [int.from_bytes(packed[i : i + size], "little") for i in range(0, len(packed), size)]


def _by_decimal(parts: Sequence[ExactScores], total: int, count: int) -> list[int]:
    size = int(log10(total)) + 2
    context = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX)

    def product(group: Sequence[ExactScores]) -> decimal.Decimal:
        if half := len(group) // 2:
            return context.multiply(product(group[:half]), product(group[half:]))
        weights = group[0].weights
        falling = range(group[0].high, group[0].low - 1, -1)
        digits = (str(decimal.Decimal(weights.get(score, 0))).zfill(size) for score in falling)
        return decimal.Decimal("".join(digits))

    packed = str(product(parts)).zfill(size * count)
    return [_int_of(packed[i - size : i]) for i in range(len(packed), 0, -size)]


def _int_of(digits: str) -> int:
    if len(digits) < 4000:
        return int(digits)
    half = len(digits) // 2
    return _int_of(digits[:-half]) * int(10**half) + _int_of(digits[-half:])


def _float_total(parts: Sequence[Scores]) -> FloatScores:
    import numpy as np

    low, chances = 0, np.ones(1)
    for part in parts:
        first, last = min(part.chances), max(part.chances)
        hole = np.array([part.chances.get(score, 0.0) for score in range(first, last + 1)])
        if len(chances) * len(hole) < _LONG_CONVOLUTION:
            chances = np.convolve(chances, hole)
        else:
            size = len(chances) + len(hole) - 1
            padded = 1 << size.bit_length()
            waves = np.fft.rfft(chances, padded) * np.fft.rfft(hole, padded)
            chances = np.fft.irfft(waves, padded)[:size]
            # What is left of the transform's rounding, where there is really no chance.
            chances[chances < 1e-16] = 0
        chances = chances[: np.flatnonzero(chances > NEGLIGIBLE)[-1] + 1]
        low += first
    found = {low + i: chance for i, chance in enumerate(chances.tolist()) if chance > 0}
    return FloatScores(found, sum(part.mean for part in parts))
