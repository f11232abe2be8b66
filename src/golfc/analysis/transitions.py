"""The transitions of a dice hole's Markov chain: what comes of all the throws from one state."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from golfc.analysis.throws import ThrowDistribution, throw_distribution
from golfc.rules.flowchart import (
    ADDED,
    HAZARDS,
    MARKS,
    Close,
    Fail,
    HoleDice,
    State,
    hole_dice_after,
    with_slot,
)
from golfc.rules.hole import HoleRules
from golfc.rules.written import WrittenLine

# All that matters between strokes: the lie, and the per-hole dice still to be read.
LieState = tuple[str, HoleDice]
TEE: LieState = ("tee", ())
# The next spot (None when holed), the strokes taken, and the marks set.
Transition = tuple[LieState | None, int, int]


@dataclass
class Transitions:
    """The throws from one spot. Each weight is out of `total`."""

    total: int
    results: dict[Transition, int]
    onward: list[LieState]
    wrong: dict[Close | Fail, str]
    applied: Collection[WrittenLine]


def result_of(end: Close, state: State) -> tuple[LieState | None, int]:
    spot = None if end.lie is None else (end.lie, hole_dice_after(end, state) if end.keeps else ())
    return spot, state[ADDED] + end.value(state)


def least_cost(start: LieState, spot: LieState | None) -> int:
    return 1 if spot or start == TEE else 0


class TransitionCache:
    """The throws from each spot, for all the holes that share this one's `steps_key`.

    When a line of one of the `watched` groups applies, it sets that group's bit in the marks.
    If a `lie` is given, it does so only from there.
    """

    def __init__(
        self, rules: HoleRules, watched: Sequence[Collection[WrittenLine]], lie: str | None = None
    ) -> None:
        self._rules, self._lie = rules, lie
        self.lie_bits = {name: 1 << i for i, name in enumerate(rules.lies)}
        self._throws: dict[LieState, _Throws] = {}
        self._strokes: dict[tuple[LieState, frozenset[str]], Transitions] = {}
        self._marks: defaultdict[WrittenLine, int] = defaultdict(int)
        for bit, group in enumerate(watched):
            for line in group:
                self._marks[line] |= 1 << bit

    def stroke(self, start: LieState, hazards: frozenset[str]) -> Transitions:
        """On a hole with these hazards. Only those named after a `via` here make a difference."""
        if start not in self._throws:
            chart, budget = self._rules.lies[start[0]], self._rules.book.budget
            marks = self._marks if self._lie in (None, start[0]) else {}
            found = throw_distribution(chart, budget, start[1], marks)
            self._throws[start] = _Throws(start, found)
        throws = self._throws[start]
        key = (start, throws.hazards & hazards)
        if key not in self._strokes:
            self._rules.book.budget.spend(len(throws.throws.ends))
            self._strokes[key] = throws.stroke(hazards)
        return self._strokes[key]


class _Throws:
    """The throws from one spot. Only its ends that have a `via` differ from hole to hole."""

    def __init__(self, start: LieState, throws: ThrowDistribution) -> None:
        self.start, self.throws = start, throws
        self.hazards = frozenset([name for line in throws.applied for name in line.hazards])
        self._via = [end for end in throws.ends if end[1][HAZARDS] is not None]
        self._results: dict[Transition, int] = {}
        self._wrong: dict[Close | Fail, str] = {}
        rest = [end for end in throws.ends if end[1][HAZARDS] is None]
        self._sort(rest, self._results, self._wrong)

    def stroke(self, hazards: frozenset[str]) -> Transitions:
        results, wrong = self._results.copy(), self._wrong.copy()
        via = [(end, with_slot(state, HAZARDS, hazards), w) for end, state, w in self._via]
        self._sort(via, results, wrong)
        onward = list({spot: None for spot, _, _ in results if spot})
        return Transitions(self.throws.total, results, onward, wrong, self.throws.applied)

    def _sort(
        self,
        ends: list[tuple[Close | Fail, State, int]],
        results: dict[Transition, int],
        wrong: dict[Close | Fail, str],
    ) -> None:
        for end, state, weight in ends:
            if isinstance(end, Fail):
                wrong[end] = end.reason
                continue
            spot, cost = result_of(end, state)
            if cost < 1 and cost < least_cost(self.start, spot):
                wrong[end] = "too-cheap"
            else:
                key = (spot, cost, state[MARKS])
                results[key] = results.get(key, 0) + weight
