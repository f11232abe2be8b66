"""The stroke index that a course's means give."""

from collections.abc import Sequence

_TIE = 1e-7


def derive_indexes(over_par: Sequence[float]) -> list[int]:
    """The hole that plays most over par comes first. Of 18, the front nine take the odd numbers."""
    if len(over_par) != 18:
        return _ranks(over_par)
    front, back = _ranks(over_par[:9]), _ranks(over_par[9:])
    return [2 * rank - 1 for rank in front] + [2 * rank for rank in back]


def _ranks(over_par: Sequence[float]) -> list[int]:
    ranks = [0] * len(over_par)
    left = dict(enumerate(over_par))
    for rank in range(1, len(over_par) + 1):
        hardest = max(left.values())
        first = next(hole for hole, excess in left.items() if excess >= hardest - _TIE)
        ranks[first] = rank
        del left[first]
    return ranks
