"""Handicap strokes. A plus handicap is a negative number: +2 is -2."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor

LARGEST_HANDICAP = 999
Handicap = int | Fraction


def as_written(handicap: float) -> Fraction:
    """10.1 is not quite that as a float, and a half must round as one."""
    return Fraction(str(float(handicap)))


def whole_handicap(handicap: Handicap) -> int:
    """Rounded as golf does, with .5 going up: 12.5 is 13, and +2.5 is +2."""
    return floor(handicap + Fraction(1, 2))


def handicap_text(handicap: Handicap) -> str:
    return f"{'+' * (handicap < 0)}{abs(float(handicap)):g}"


def strokes_received(handicap: int, indexes: Sequence[int]) -> tuple[int, ...]:
    """The strokes on each hole, negative where a plus handicap gives them back.

    Only the order of the indexes counts, so a nine may be indexed 1, 3, ... 17.
    """
    everywhere, extra = divmod(handicap, len(indexes))
    hardest = set(sorted(range(len(indexes)), key=indexes.__getitem__)[:extra])
    return tuple(everywhere + (hole in hardest) for hole in range(len(indexes)))
