"""What a die can show, and how likely each result is."""

from collections import Counter
from functools import lru_cache
from math import gcd

from golfc.model import Die

Face = int | str


def weights_of(die: Die) -> dict[Face, int]:
    """Each result with its weight, in lowest terms."""
    return _weights(die.faces, die.count)


@lru_cache(maxsize=256)
def _weights(faces: tuple[Face, ...], count: int) -> dict[Face, int]:
    one = weights = Counter(faces)
    for _ in range(count - 1):
        sums: Counter[Face] = Counter()
        for total, weight in weights.items():
            for face, times in one.items():
                sums[int(total) + int(face)] += weight * times
        weights = sums
    common = gcd(*weights.values())
    return {face: weight // common for face, weight in weights.items()}
