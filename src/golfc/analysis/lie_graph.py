"""The graph of lies: a dice hole's states and transitions, its cycles and its faults."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import pairwise

from golfc.analysis.counterexamples import Counterexample, PlayedThrow, ending_at
from golfc.analysis.throws import Checkpoints, Ends, ThrowDistribution, throw_distribution
from golfc.rules.flowchart import (
    ADDED,
    HAZARDS,
    MARKS,
    Close,
    EndTest,
    Fail,
    Showing,
    State,
    with_slot,
)
from golfc.rules.hole import HoleRules
from golfc.rules.written import WrittenLine

# All that matters between strokes: the lie, and the per-hole dice still to be read.
LieState = tuple[str, Showing]
TEE: LieState = ("tee", ())
# The next state (None when holed), the strokes taken, and the marks set.
Transition = tuple[LieState | None, int, int]


@dataclass
class Transitions:
    """The throws from one state. Each weight is out of `total`."""

    total: int
    results: dict[Transition, int]
    onward: list[LieState]
    # The ends that are faults: a `Fail`, or a `Close` that can cost too little.
    wrong: list[Close | Fail]
    applied: Collection[WrittenLine]


def result_of(end: Close, state: State) -> tuple[LieState | None, int]:
    target = None if end.lie is None else (end.lie, end.kept(state) if end.keeps else ())
    return target, state[ADDED] + end.value(state)


def least_cost(start: LieState, target: LieState | None) -> int:
    return 1 if target or start == TEE else 0


class TransitionCache:
    """The throws from each state, for all the holes that share this one's `steps_key`.

    When a line of one of the `watched` groups applies, it sets that group's bit in the marks.
    If a `lie` is given, it does so only from there.
    """

    def __init__(
        self,
        rules: HoleRules,
        watched: Sequence[Collection[WrittenLine]],
        lie: str | None = None,
        checkpoints: Checkpoints | None = None,
    ) -> None:
        self._rules, self._lie, self._checkpoints = rules, lie, checkpoints
        self.lie_bits = {name: 1 << i for i, name in enumerate(rules.lies)}
        self._throws: dict[LieState, _Throws] = {}
        self._transitions: dict[tuple[LieState, frozenset[str]], Transitions] = {}
        self._marks: defaultdict[WrittenLine, int] = defaultdict(int)
        for bit, group in enumerate(watched):
            for line in group:
                self._marks[line] |= 1 << bit

    def transitions(self, start: LieState, hazards: frozenset[str]) -> Transitions:
        """On a hole with these hazards. Only those named after a `via` here make a difference."""
        if start not in self._throws:
            chart, budget = self._rules.lies[start[0]], self._rules.book.budget
            marks = self._marks if self._lie in (None, start[0]) else {}
            found = throw_distribution(chart, budget, start[1], marks, None, self._checkpoints)
            self._throws[start] = _Throws(start, found)
        throws = self._throws[start]
        key = (start, throws.hazards & hazards)
        if key not in self._transitions:
            self._rules.book.budget.spend(len(throws.throws.ends))
            self._transitions[key] = throws.transitions(hazards)
        return self._transitions[key]


class _Throws:
    """The throws from one state. Only its ends that have a `via` differ from hole to hole."""

    def __init__(self, start: LieState, throws: ThrowDistribution) -> None:
        self.start, self.throws = start, throws
        self.hazards = frozenset([name for line in throws.applied for name in line.hazards])
        self._via = [end for end in throws.ends if end[1][HAZARDS] is not None]
        rest = [end for end in throws.ends if end[1][HAZARDS] is None]
        self._results: dict[Transition, int] = {}
        self._wrong = self._add_up(rest, self._results)

    def transitions(self, hazards: frozenset[str]) -> Transitions:
        results = self._results.copy()
        via = [(end, with_slot(state, HAZARDS, hazards), w) for end, state, w in self._via]
        wrong = self._wrong + self._add_up(via, results)
        onward = list({target: None for target, _, _ in results if target})
        return Transitions(self.throws.total, results, onward, wrong, self.throws.applied)

    def _add_up(self, ends: Ends, results: dict[Transition, int]) -> list[Close | Fail]:
        """Adds the sound ends' weights to `results`, and returns the others."""
        wrong: dict[Close | Fail, None] = {}
        for end, state, weight in ends:
            if isinstance(end, Fail):
                wrong[end] = None
                continue
            target, cost = result_of(end, state)
            if cost < 1 and cost < least_cost(self.start, target):
                wrong[end] = None
            else:
                key = (target, cost, state[MARKS])
                results[key] = results.get(key, 0) + weight
        return list(wrong)


class LieGraph:
    """`transitions` holds every state that the ball is really played from."""

    def __init__(self, rules: HoleRules, cache: TransitionCache) -> None:
        self.rules, self._cache = rules, cache
        self.transitions: dict[LieState, Transitions] = {}
        # No lie is played from twice, unless the ball can be picked up.
        self.most_throws = rules.pick_up or len(cache.lie_bits)
        self._came_from: dict[LieState, LieState] = {}
        loop = self._depth_first() if rules.pick_up is None else self._dijkstra(rules.pick_up)
        self.counterexamples = self._wrong_throws()
        if loop:
            self.counterexamples.append(Counterexample("loop", self._route(loop)))

    def endless_loop(self) -> Counterexample | None:
        """A path into a loop from which the ball is never holed, and once round it."""
        earlier: defaultdict[LieState | None, list[LieState]] = defaultdict(list)
        for start, transitions in self.transitions.items():
            for target, _, _ in transitions.results:
                # Play stops short of a state past the pick-up, which may yet lead to the cup.
                earlier[target if target in self.transitions else None].append(start)
        hopeless, waiting = dict(self.transitions), earlier[None]
        while waiting:
            if hopeless.pop(start := waiting.pop(), None):
                waiting += earlier[start]
        if not hopeless:
            return None
        path = self._path_to(next(iter(hopeless)))
        seen = set(path[:-1])
        while path[-1] not in seen:
            seen.add(path[-1])
            path.append(self.transitions[path[-1]].onward[0])
        return Counterexample("endless", self._route(path))

    def _leaving(self, start: LieState) -> Transitions:
        if start not in self.transitions:
            self.transitions[start] = found = self._cache.transitions(start, self.rules.hazard_set)
            self.rules.book.budget.spend(len(found.results))
        return self.transitions[start]

    def _dijkstra(self, pick_up: int) -> list[LieState]:
        """Finds each state reached in fewer strokes than `pick_up`. No loop is then a fault."""
        fewest, waiting = {TEE: 0}, [(0, 0, TEE)]
        found = 0
        while waiting:
            taken, _, start = heappop(waiting)
            if start not in self.transitions:
                for target, cost, _ in self._leaving(start).results:
                    if target and taken + cost < fewest.get(target, pick_up):
                        fewest[target], self._came_from[target] = taken + cost, start
                        heappush(waiting, (taken + cost, found := found + 1, target))
        return []

    def _depth_first(self) -> list[LieState]:
        """Finds each state, and returns the first path on which the ball comes back to a lie."""
        bits = self._cache.lie_bits
        lies_from: dict[LieState, int] = {}
        path, visited = [(TEE, iter(self._leaving(TEE).onward))], bits["tee"]
        loop: list[LieState] = []
        while path:
            start, onward = path[-1]
            if (target := next(onward, None)) is None:
                lies_from[start] = bits[start[0]]
                for later in self.transitions[start].onward:
                    lies_from[start] |= lies_from.get(later, 0)
                visited &= ~bits[path.pop()[0][0]]
            elif visited & bits[target[0]]:
                loop = loop or [*(place for place, _ in path), target]
            elif target not in lies_from or (lies_from[target] & visited and not loop):
                self._came_from.setdefault(target, start)
                path.append((target, iter(self._leaving(target).onward)))
                visited |= bits[target[0]]
        return loop

    def _wrong_throws(self) -> list[Counterexample]:
        first: dict[Close | Fail, LieState] = {}
        for start, transitions in self.transitions.items():
            for end in transitions.wrong:
                first.setdefault(end, start)
        return [self._counterexample(start, end) for end, start in first.items()]

    def _counterexample(self, start: LieState, wrong: Close | Fail) -> Counterexample:
        def too_cheap(end: Close | Fail, state: State) -> bool:
            if end is not wrong or isinstance(end, Fail):
                return False
            target, cost = result_of(end, state)
            return cost < least_cost(start, target)

        last = self._throw(start, ending_at(wrong) if isinstance(wrong, Fail) else too_cheap)
        reason = wrong.reason if isinstance(wrong, Fail) else "too-cheap"
        return Counterexample(reason, (*self._route(self._path_to(start)), last))

    def _path_to(self, target: LieState) -> list[LieState]:
        path = [target]
        while path[-1] != TEE:
            path.append(self._came_from[path[-1]])
        return path[::-1]

    def _route(self, path: list[LieState]) -> tuple[PlayedThrow, ...]:
        """A throw for each stroke on the path."""
        return tuple(self._played(start, target) for start, target in pairwise(path))

    def _played(self, start: LieState, goal: LieState) -> PlayedThrow:
        def arrives(end: Close | Fail, state: State) -> bool:
            if isinstance(end, Fail):
                return False
            target, cost = result_of(end, state)
            return target == goal and cost >= 1

        self.rules.book.budget.spend(len(self.rules.lies[start[0]].steps))
        return self._throw(start, arrives)

    def _throw(self, start: LieState, wanted: EndTest) -> PlayedThrow:
        lie, lasting = start
        reading = self.rules.lies[lie].find(wanted, lasting)
        return PlayedThrow(lie, reading, self.rules.showing(lasting))
