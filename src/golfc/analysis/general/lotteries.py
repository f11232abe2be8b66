"""Lotteries: a flowchart's throws and choices as a graph, with all that comes to the same merged.

A run of throws between two choices is one `Lottery`. No throw moves past a choice.
"""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import gcd, lcm
from typing import Any, NamedTuple

from golfc.analysis.throws import ThrowDistribution, throw_distribution
from golfc.budget import Budget
from golfc.rules.flowchart import (
    ADDED,
    HAZARDS,
    LEGS,
    MARKS,
    Aim,
    Close,
    EndTest,
    Fail,
    Flowchart,
    Leg,
    May,
    Showing,
    State,
    Step,
    with_slot,
)
from golfc.rules.written import WrittenLine

# Each choice in a stroke is a few frames of Python's stack.
_MOST_CHOICES = 100


class Leaf(NamedTuple):
    """How a reading ends. `do` is the closing action's, or `fail`."""

    do: str
    # As `Close.value` gives it. For a failure, its reason and its place.
    value: Any
    added: int = 0
    lie: str | None = None
    legs: tuple[Leg, ...] = ()
    kept: Showing = ()
    marks: int = 0


@dataclass(frozen=True, eq=False)
class Decision:
    """A `may` line, declined and taken; an `aim`, which has one option; or a club."""

    kind: str
    options: "tuple[Item, ...]"
    line: WrittenLine | None = None


@dataclass(frozen=True, eq=False)
class Lottery:
    items: "tuple[Item, ...]"
    weights: tuple[int, ...]

    @cached_property
    def chances(self) -> tuple[float, ...]:
        total = sum(self.weights)
        # A chance too small for a float must still count as a chance.
        return tuple(max(weight / total, 1e-200) for weight in self.weights)


Item = Leaf | Decision | Lottery
ThrowCache = dict[tuple[Step, State], ThrowDistribution]


def leaf_of(end: Close | Fail, state: State, hazards: frozenset[str]) -> Leaf:
    if isinstance(end, Fail):
        return Leaf("fail", (end.reason, end.at))
    value = end.value(with_slot(state, HAZARDS, hazards) if end.reads >> HAZARDS & 1 else state)
    do, legs = end.action.do, state[LEGS] if end.action.do == "move" else None
    added = 0 if do == "retake" else state[ADDED]
    return Leaf(do, value, added, end.lie, legs or (), end.kept(state), state[MARKS])


def ending_as(leaf: Leaf, hazards: frozenset[str]) -> EndTest:
    return lambda end, state: leaf_of(end, state, hazards) == leaf._replace(marks=0)


def parts(item: Item) -> Iterator[Item]:
    """The item, and each that it leads to, once."""
    seen, waiting = {item}, [item]
    for each in waiting:
        yield each
        if not isinstance(each, Leaf):
            inner = each.items if isinstance(each, Lottery) else each.options
            waiting += [part for part in dict.fromkeys(inner) if part not in seen]
            seen.update(inner)


def common_total(item: Item, known: dict[Item, int]) -> int:
    """A weight that the chance of every leaf divides exactly, whatever is chosen."""
    if isinstance(item, Leaf):
        return 1
    if item not in known:
        inner = item.items if isinstance(item, Lottery) else item.options
        below = lcm(*[common_total(part, known) for part in inner])
        known[item] = below * (sum(item.weights) if isinstance(item, Lottery) else 1)
    return known[item]


class Lotteries:
    """Makes them for a hole with these hazards. Equal items are the same object.

    A line in `marks` sets its bits in a leaf's marks. `throws` may be shared by holes that differ
    only in their hazards.
    """

    def __init__(
        self,
        hazards: frozenset[str],
        budget: Budget,
        marks: Mapping[WrittenLine, int],
        throws: ThrowCache | None = None,
    ) -> None:
        self._hazards, self._budget, self._marks = hazards, budget, marks
        self._throws = {} if throws is None else throws
        self._made: dict[tuple[Step, State], tuple[Item, frozenset[WrittenLine]]] = {}
        self._interned: dict[Hashable, Item] = {}
        # What a choice or a move stands for, by its step and its state less the marks.
        self._at: dict[tuple[Step, State], Item] = {}

    def of(self, chart: Flowchart, showing: Showing) -> tuple[Item, frozenset[WrittenLine]]:
        """With the lines that apply under some throws and choices."""
        return self._from(chart, chart.steps[0], chart.start(showing), 0)

    def at(self, step: Step, state: State) -> Item | None:
        """The item for a node of the stroke's tree, if it has been made."""
        return self._at.get(_unmarked(step, state))

    def clubs(self, options: tuple[Item, ...]) -> Item:
        if len(options) == 1:
            return options[0]
        return self._interned.setdefault(("club", options), Decision("club", options))

    def _from(
        self, chart: Flowchart, first: Step, state: State, depth: int
    ) -> tuple[Item, frozenset[WrittenLine]]:
        key = (first, first.forget_dead(with_slot(state, HAZARDS, None)))
        if key in self._made:
            return self._made[key]
        if depth > _MOST_CHOICES:
            raise self._budget.error()
        if key not in self._throws:
            self._throws[key] = throw_distribution(chart, self._budget, (), self._marks, key)
        throws, weights = self._throws[key], dict[Item, int]()
        applied = set(throws.applied)
        self._budget.spend(len(chart.steps) // 2 + 3 * (len(throws.ends) + len(throws.choices)))
        item: Item
        for end, shown, weight in throws.ends:
            item = leaf_of(end, shown, self._hazards)
            weights[item] = weights.get(item, 0) + weight
            if item.do == "move":
                self._at[_unmarked(end, shown)] = item
        for step, shown, weight in throws.choices:
            onward = (step.next,) if isinstance(step, Aim) else (step.no, step.yes)
            made = [self._from(chart, each, shown, depth + 1) for each in onward]
            applied.update(*[lines for _, lines in made])
            line = step.line if isinstance(step, May) else None
            options = tuple(option for option, _ in made)
            fresh = Decision("may" if line else "aim", options, line)
            item = self._at[_unmarked(step, shown)] = self._interned.setdefault(
                (line, options), fresh
            )
            weights[item] = weights.get(item, 0) + weight
        self._made[key] = self._lottery(weights), frozenset(applied)
        return self._made[key]

    def _lottery(self, weights: dict[Item, int]) -> Item:
        if len(weights) == 1:
            return next(iter(weights))
        common = gcd(*weights.values())
        fields = (tuple(weights), tuple([weight // common for weight in weights.values()]))
        return self._interned.setdefault(fields, Lottery(*fields))


def _unmarked(step: Step, state: State) -> tuple[Step, State]:
    return step, with_slot(with_slot(step.forget_dead(state), MARKS, 0), HAZARDS, None)
