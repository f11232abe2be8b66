"""Gathers faults, and keeps track of the holes that they leave sound."""

from collections.abc import Iterable
from itertools import islice

from golfc import limits
from golfc.diagnostics import Fault, FieldPath
from golfc.model import Course

# Past this many, a file is wrong throughout, and finding a hint for each fault would be slow.
MOST_FAULTS = 2_000


class TooManyFaultsError(Exception):
    """There are enough faults to be going on with."""


class Findings:
    def __init__(self, course: Course) -> None:
        self.faults: list[Fault] = []
        # The numbers of the holes that no fault touches.
        self.sound_holes = frozenset(hole.number for hole in course.holes)

    def add(self, faults: Iterable[Fault], holes: Iterable[int] | None = None) -> bool:
        """Records faults that touch these holes, or all if none are given. Were there any?"""
        self.faults += (new := list(islice(faults, MOST_FAULTS)))
        if len(self.faults) >= MOST_FAULTS:
            self.sound_holes = frozenset()
            raise TooManyFaultsError
        if new:
            self.sound_holes -= self.sound_holes if holes is None else set(holes)
        return bool(new)


def shown(number: int) -> str:
    """A number for a message. Python refuses to write out one that is huge."""
    return f"{number:,}" if abs(number) < 10**18 else "a huge number"


def out_of_range(
    what: str, number: int, at: FieldPath, low: int, high: int = limits.NUMBER
) -> list[Fault]:
    """The fault, if any, in a number that must be from `low` to `high`."""
    if low <= number <= high:
        return []
    bound = f"at least {low:,}" if number < low else f"at most {high:,}"
    message = f"{what} must be {bound}, but this is {shown(number)}."
    hint = f"Choose a number from {low:,} to the limit of {high:,}." if high < limits.NUMBER else ""
    return [Fault("out-of-range", message, at, hint or f"Choose a number that is {bound}.")]


def past_limit(what: str, count: int, limit: int, at: FieldPath, hint: str) -> Fault:
    """`what` has a `{}` where the count goes."""
    message = f"{what.format(shown(count))}, and the limit is {limit:,}."
    return Fault("past-limit", message, at, hint)
