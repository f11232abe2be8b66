"""A random source that is the same on every platform, and in every version of Python and numpy."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import TypeVar

import numpy as np

from golfc.analysis.board.arrays import Floats

T = TypeVar("T")


class RandomSource:
    """SplitMix64, started from a hash of the labels."""

    def __init__(self, *labels: object) -> None:
        self._labels = labels
        digest = sha256("/".join(map(str, labels)).encode()).digest()
        self._start = np.uint64(int.from_bytes(digest[:8], "big"))
        self._drawn = 0

    def of(self, *labels: object) -> "RandomSource":
        """A stream of its own, which does not depend on how much of this one has been used."""
        return RandomSource(*self._labels, *labels)

    def many(self, count: int, low: float = 0, high: float = 1) -> Floats:
        turns = np.arange(self._drawn + 1, self._drawn + count + 1, dtype=np.uint64)
        self._drawn += count
        bits = turns * np.uint64(0x9E3779B97F4A7C15) + self._start
        bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
        bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
        bits ^= bits >> np.uint64(31)
        shares: Floats = (bits >> np.uint64(11)).astype(np.float64) / 2**53
        return low + shares * (high - low)

    def between(self, low: float, high: float) -> float:
        return float(self.many(1, low, high)[0])

    def chance(self, chance: float) -> bool:
        return self.between(0, 1) < chance

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.between(0, len(choices)))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        listed = list(items)
        return [listed[at] for at in np.argsort(self.many(len(listed)), kind="stable")]
