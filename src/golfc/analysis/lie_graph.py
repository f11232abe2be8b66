"""The graph of lies: a dice hole's states and transitions, its cycles and its faults."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import pairwise

from golfc.analysis.counterexamples import Counterexample, PlayedThrow, example, example_of
from golfc.analysis.throws import ThrowDistribution, throw_distribution
from golfc.rules.flowchart import (
    ADDED,
    HAZARDS,
    MARKS,
    Close,
    Fail,
    HoleDice,
    Reading,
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


class LieGraph:
    """`strokes` holds every spot that the ball is really played from."""

    def __init__(self, rules: HoleRules, cache: TransitionCache) -> None:
        self.rules, self._cache = rules, cache
        self.strokes: dict[LieState, Transitions] = {}
        self._hazards = rules.hazard_set
        # No lie is played from twice, unless the ball can be picked up.
        self.most_throws = rules.pick_up or len(cache.lie_bits)
        self._came_from: dict[LieState, LieState] = {}
        loop = (
            self._follow_to_the_cup() if rules.pick_up is None else self._follow_to(rules.pick_up)
        )
        self.counterexamples = self._wrong_throws()
        if loop:
            self.counterexamples.append(Counterexample("loop", self._route(loop)))

    def endless_loop(self) -> Counterexample | None:
        """A way into a loop from which the ball is never holed, and once round it."""
        earlier: defaultdict[LieState | None, list[LieState]] = defaultdict(list)
        for start, stroke in self.strokes.items():
            for spot, _, _ in stroke.results:
                # Play stops short of a spot past the pick-up, which may yet lead to the cup.
                earlier[spot if spot in self.strokes else None].append(start)
        hopeless, waiting = dict(self.strokes), earlier[None]
        while waiting:
            if hopeless.pop(start := waiting.pop(), None):
                waiting += earlier[start]
        if not hopeless:
            return None
        way = self._way_to(next(iter(hopeless)))
        seen = set(way[:-1])
        while way[-1] not in seen:
            seen.add(way[-1])
            way.append(self.strokes[way[-1]].onward[0])
        return Counterexample("endless", self._route(way))

    def _stroke(self, start: LieState) -> Transitions:
        if start in self.strokes:
            return self.strokes[start]
        stroke = self._cache.stroke(start, self._hazards)
        self.rules.book.budget.spend(len(stroke.results))
        self.strokes[start] = stroke
        return stroke

    def _follow_to(self, pick_up: int) -> list[LieState]:
        """Finds each spot that can be reached in fewer strokes than `pick_up`."""
        fewest, waiting = {TEE: 0}, [(0, 0, TEE)]
        found = 0
        while waiting:
            taken, _, start = heappop(waiting)
            if start not in self.strokes:
                for spot, cost, _ in self._stroke(start).results:
                    if spot and taken + cost < fewest.get(spot, pick_up):
                        fewest[spot], self._came_from[spot] = taken + cost, start
                        heappush(waiting, (taken + cost, found := found + 1, spot))
        return []

    def _follow_to_the_cup(self) -> list[LieState]:
        """Finds each spot, and returns the first way on which the ball comes back to a lie."""
        bits = self._cache.lie_bits
        lies_from: dict[LieState, int] = {}
        way, visited = [(TEE, iter(self._stroke(TEE).onward))], bits["tee"]
        loop: list[LieState] = []
        while way:
            start, onward = way[-1]
            if (spot := next(onward, None)) is None:
                lies_from[start] = bits[start[0]]
                for later in self.strokes[start].onward:
                    lies_from[start] |= lies_from.get(later, 0)
                visited &= ~bits[way.pop()[0][0]]
            elif visited & bits[spot[0]]:
                loop = loop or [*(place for place, _ in way), spot]
            elif spot not in lies_from or (lies_from[spot] & visited and not loop):
                self._came_from.setdefault(spot, start)
                way.append((spot, iter(self._stroke(spot).onward)))
                visited |= bits[spot[0]]
        return loop

    def _wrong_throws(self) -> list[Counterexample]:
        first: dict[Close | Fail, LieState] = {}
        for start, stroke in self.strokes.items():
            for end in stroke.wrong:
                first.setdefault(end, start)
        return [self._counterexample(start, end) for end, start in first.items()]

    def _counterexample(self, start: LieState, wrong: Close | Fail) -> Counterexample:
        def too_cheap(end: Close | Fail, state: State) -> bool:
            if end is not wrong or isinstance(end, Fail):
                return False
            spot, cost = result_of(end, state)
            return cost < least_cost(start, spot)

        lie, hole_dice = start
        chart = self.rules.lies[lie]
        if isinstance(wrong, Fail):
            reading = example_of(chart, wrong, hole_dice)
        else:
            reading = example(chart, too_cheap, hole_dice)
        route = (*self._route(self._way_to(start)), self._told(start, reading))
        return Counterexample(self.strokes[start].wrong[wrong], route)

    def _way_to(self, spot: LieState) -> list[LieState]:
        way = [spot]
        while way[-1] != TEE:
            way.append(self._came_from[way[-1]])
        return way[::-1]

    def _route(self, way: list[LieState]) -> tuple[PlayedThrow, ...]:
        """A throw for each stroke along the way."""
        return tuple(self._played(start, spot) for start, spot in pairwise(way))

    def _played(self, start: LieState, goal: LieState) -> PlayedThrow:
        def arrives(end: Close | Fail, state: State) -> bool:
            if isinstance(end, Fail):
                return False
            spot, cost = result_of(end, state)
            return spot == goal and cost >= 1

        self.rules.book.budget.spend(len(self.rules.lies[start[0]].steps))
        return self._told(start, example(self.rules.lies[start[0]], arrives, start[1]))

    def _told(self, start: LieState, reading: Reading) -> PlayedThrow:
        return PlayedThrow(start[0], reading, self.rules.showing(start[1]))
