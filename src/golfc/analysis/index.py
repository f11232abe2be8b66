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
    left = sorted(range(len(over_par)), key=over_par.__getitem__, reverse=True)
    for rank in range(1, len(over_par) + 1):
        level = over_par[left[0]] - _TIE
        first = min([hole for hole in left if over_par[hole] >= level])
        ranks[first] = rank
        left.remove(first)
    return ranks
