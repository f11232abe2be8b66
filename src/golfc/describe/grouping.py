"""Gathers cases that play alike, and says which they are."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import Any, TypeVar

from golfc.describe.wording import spoken
from golfc.english import listed, named_holes
from golfc.model import Course

T = TypeVar("T", bound=Hashable)
V = TypeVar("V")

# A hole's number and a tee set.
HoleAndTee = tuple[int, str | None]


def grouped(pairs: Iterable[tuple[T, V]]) -> dict[T, list[V]]:
    """The values that go with each key, in the order that they came."""
    groups: dict[T, list[V]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups


def gathered(cases: Mapping[tuple[Any, ...], T]) -> list[tuple[tuple[tuple[Any, ...], ...], T]]:
    """Joins cases with equal values: along their keys' first part, then the second, and so on.

    Each result has a tuple for each part of the key, and stands for every combination of them.
    """
    groups = [(tuple((part,) for part in key), value) for key, value in cases.items()]
    for axis in range(len(next(iter(cases), ()))):
        joined: dict[tuple[tuple[tuple[Any, ...], ...], T], list[Any]] = {}
        for key, value in groups:
            joined.setdefault(((*key[:axis], *key[axis + 1 :]), value), []).extend(key[axis])
        groups = [
            ((*rest[:axis], tuple(parts), *rest[axis:]), value)
            for (rest, value), parts in joined.items()
        ]
    return groups


def holes_words(course: Course, played: Collection[HoleAndTee]) -> str:
    """`holes 1 and 4; hole 3 from the red tees`. Empty when it is every hole from every tee."""
    if len(played) == len(course.holes) * len(course.tee_sets):
        return ""
    by_tees: dict[tuple[str | None, ...], list[int]] = {}
    among = set(played)
    for number in sorted({number for number, _ in among}):
        tees = tuple(tee for tee in course.tee_sets if (number, tee) in among)
        by_tees.setdefault(tees, []).append(number)
    return "; ".join(
        named_holes(numbers)
        if tees == course.tee_sets
        else f"{named_holes(numbers)} from the {listed(spoken(tee or '') for tee in tees)} tees"
        for tees, numbers in by_tees.items()
    )
