"""Bands: the ranges of a number between which some lines' conditions change their answer."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from golfc.describe.wording import number_words
from golfc.model import Comparison, Condition, Logic, Membership, Range
from golfc.rules.mentions import all_names

ANY_OTHER = "Any other"


@dataclass(frozen=True)
class Bands:
    """A table's rows or columns for a counter, or for a die that may be turned to any number."""

    of: str
    labels: tuple[str, ...]


def samples(name: str, conditions: Sequence[Condition | None]) -> list[int] | None:
    """A value from each end of each band, or None unless it is compared only with numbers."""
    numbers = [value for each in conditions for value in _compared_with(name, each)]
    whole = [number for number in numbers if isinstance(number, int)]
    if len(whole) < len(numbers):
        return None
    return sorted({number + step for number in whole for step in (-1, 0, 1)})


def banded(
    name: str, values: Sequence[int], results: Sequence[Hashable]
) -> tuple[Bands, list[int]]:
    """Joins samples that come to the same. With the bands goes the place of a sample in each."""
    runs = [list(run) for _, run in groupby(range(len(values)), results.__getitem__)]
    labels = {}
    for first, *_, last in (run * 2 for run in runs):
        low, high = number_words(values[first]), number_words(values[last])
        if results[0] == results[-1] == results[first]:
            continue
        if first == 0 or last == len(values) - 1:
            labels[first] = f"{low} or more" if first else f"{high} or less"
        else:
            labels[first] = low if low == high else f"{low} to {high}"
    if results[0] == results[-1]:
        labels[0] = ANY_OTHER
    return Bands(name, tuple(labels.values())), list(labels)


def _compared_with(name: str, condition: Condition | None) -> Iterator[object]:
    if isinstance(condition, Logic):
        for part in condition.of:
            yield from _compared_with(name, part)
    elif isinstance(condition, Comparison | Membership) and name in all_names([condition]):
        if condition.left != name:
            yield condition.left
        for value in condition.values if isinstance(condition, Membership) else [condition.right]:
            yield from (value.low, value.high) if isinstance(value, Range) else (value,)
