"""What comes of all the throws from one spot on a dice hole."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from golfc.analysis.spread import Spread, spread_of
from golfc.rules.hole import HoleRules
from golfc.rules.steps import (
    ADDED,
    HAZARDS,
    MARKS,
    Close,
    Fail,
    Kept,
    State,
    kept_after,
    with_slot,
)
from golfc.rules.written import WrittenLine

# All that matters between strokes: the lie, and the per-hole dice still to be read.
Spot = tuple[str, Kept]
TEE: Spot = ("tee", ())
# The next spot (None when holed), the strokes taken, and the marks set.
Result = tuple[Spot | None, int, int]


@dataclass
class Stroke:
    """The throws from one spot. Each weight is out of `total`."""

    total: int
    results: dict[Result, int]
    onward: list[Spot]
    wrong: dict[Close | Fail, str]
    applied: Collection[WrittenLine]


def result_of(end: Close, state: State) -> tuple[Spot | None, int]:
    spot = None if end.lie is None else (end.lie, kept_after(end, state) if end.keeps else ())
    return spot, state[ADDED] + end.value(state)


def least_cost(start: Spot, spot: Spot | None) -> int:
    return 1 if spot or start == TEE else 0


class Spreads:
    """The throws from each spot, for all the holes that share this one's `steps_key`.

    When a line of one of the `watched` groups applies, it sets that group's bit in the marks.
    If a `lie` is given, it does so only from there.
    """

    def __init__(
        self, rules: HoleRules, watched: Sequence[Collection[WrittenLine]], lie: str | None = None
    ) -> None:
        self._rules, self._lie = rules, lie
        self.lie_bits = {name: 1 << i for i, name in enumerate(rules.lies)}
        self._throws: dict[Spot, _Throws] = {}
        self._strokes: dict[tuple[Spot, frozenset[str]], Stroke] = {}
        self._marks: defaultdict[WrittenLine, int] = defaultdict(int)
        for bit, group in enumerate(watched):
            for line in group:
                self._marks[line] |= 1 << bit

    def stroke(self, start: Spot, hazards: frozenset[str]) -> Stroke:
        """On a hole with these hazards. Only those named after a `via` here make a difference."""
        if start not in self._throws:
            chart, budget = self._rules.lies[start[0]], self._rules.book.budget
            marks = self._marks if self._lie in (None, start[0]) else {}
            spread = spread_of(chart, budget, start[1], marks)
            self._throws[start] = _Throws(start, spread)
        throws = self._throws[start]
        key = (start, throws.hazards & hazards)
        if key not in self._strokes:
            self._rules.book.budget.spend(len(throws.spread.ends))
            self._strokes[key] = throws.stroke(hazards)
        return self._strokes[key]


class _Throws:
    """A spread from one spot. Only its ends that have a `via` differ from hole to hole."""

    def __init__(self, start: Spot, spread: Spread) -> None:
        self.start, self.spread = start, spread
        self.hazards = frozenset([name for line in spread.applied for name in line.hazards])
        self._via = [end for end in spread.ends if end[1][HAZARDS] is not None]
        self._results: dict[Result, int] = {}
        self._wrong: dict[Close | Fail, str] = {}
        rest = [end for end in spread.ends if end[1][HAZARDS] is None]
        self._sort(rest, self._results, self._wrong)

    def stroke(self, hazards: frozenset[str]) -> Stroke:
        results, wrong = self._results.copy(), self._wrong.copy()
        via = [(end, with_slot(state, HAZARDS, hazards), w) for end, state, w in self._via]
        self._sort(via, results, wrong)
        onward = list({spot: None for spot, _, _ in results if spot})
        return Stroke(self.spread.total, results, onward, wrong, self.spread.applied)

    def _sort(
        self,
        ends: list[tuple[Close | Fail, State, int]],
        results: dict[Result, int],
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
