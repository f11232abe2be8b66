"""The exact score distribution of a dice hole, by a forward pass over its graph of lies."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from heapq import heappop, heappush
from math import lcm

from golfc.analysis.counterexamples import Counterexample
from golfc.analysis.lie_graph import TEE, LieGraph, LieState, TransitionCache
from golfc.analysis.scores import ExactScores
from golfc.analysis.throws import Checkpoints
from golfc.rules.flowchart import Apply
from golfc.rules.hole import HoleRules
from golfc.rules.written import WrittenLine

# Each group of lines watched in one pass may double its work.
_WATCHED_AT_ONCE = 4

Groups = Sequence[Collection[WrittenLine]]
# The weight of each score, by the watched groups that applied on the way to it.
Outcomes = dict[tuple[int, int], int]


class SharedSteps:
    """What is worked out once for all the holes that have the same `steps_key`."""

    def __init__(self, rules: HoleRules, checkpoints: Checkpoints) -> None:
        self.checkpoints = checkpoints
        self.hazard_lines: defaultdict[str, list[WrittenLine]] = defaultdict(list)
        for chart in rules.lies.values():
            for line in [step.line for step in chart.steps if type(step) is Apply]:
                for hazard in line.hazards:
                    self.hazard_lines[hazard].append(line)
        # These come with the scores at no extra pass.
        self.watched = sorted(self.hazard_lines)[:_WATCHED_AT_ONCE]
        watched = [self.hazard_lines[name] for name in self.watched]
        self.cache = TransitionCache(rules, watched, None, checkpoints)


class DiceHole:
    """Its figures mean nothing while it has `counterexamples`."""

    def __init__(self, rules: HoleRules, shared: SharedSteps) -> None:
        self.rules, self._shared = rules, shared
        self.graph = LieGraph(rules, shared.cache)
        self.counterexamples = self.graph.counterexamples
        self._outcomes = {} if self.counterexamples else _outcomes(self.graph)

    def endless_loop(self) -> Counterexample | None:
        return self.graph.endless_loop()

    @cached_property
    def applied(self) -> set[WrittenLine]:
        return {line for stroke in self.graph.transitions.values() for line in stroke.applied}

    @cached_property
    def scores(self) -> ExactScores:
        weights: dict[int, int] = {}
        for (score, _), weight in self._outcomes.items():
            weights[score] = weights.get(score, 0) + weight
        return ExactScores.reduced(weights)

    @property
    def mean(self) -> float:
        return self.scores.mean

    @cached_property
    def bites(self) -> dict[str, float]:
        """For each hazard, the chance that a line which depends on it applies."""
        shared, hazards = self._shared, self.rules.hazards
        found = {
            name: _chance(self._outcomes, bit)
            for bit, name in enumerate(shared.watched)
            if name in hazards
        }
        if rest := [name for name in hazards if name not in found]:
            found |= zip(rest, self.chances([shared.hazard_lines[n] for n in rest]), strict=True)
        return {name: found[name] for name in hazards}

    @cached_property
    def applied_from(self) -> dict[str, set[WrittenLine]]:
        """For each lie that the ball is played from, the lines that can apply there."""
        found: dict[str, set[WrittenLine]] = {}
        for (lie, _), stroke in self.graph.transitions.items():
            found.setdefault(lie, set()).update(stroke.applied)
        return found

    def chances(self, groups: Groups, lie: str | None = None) -> list[float]:
        """For each group, the chance that one of its lines applies at least once, from `lie`."""
        found = [0.0] * len(groups)
        wanted = [i for i, group in enumerate(groups) if not self.applied.isdisjoint(group)]
        with self.rules.book.budget.apart():
            for first in range(0, len(wanted), _WATCHED_AT_ONCE):
                batch = wanted[first : first + _WATCHED_AT_ONCE]
                cache = TransitionCache(
                    self.rules, [groups[i] for i in batch], lie, self._shared.checkpoints
                )
                outcomes = _outcomes(LieGraph(self.rules, cache))
                for bit, i in enumerate(batch):
                    found[i] = _chance(outcomes, bit)
        return found


def _chance(outcomes: Outcomes, bit: int) -> float:
    marked = sum([weight for (_, marks), weight in outcomes.items() if marks >> bit & 1])
    return marked / sum(outcomes.values())


def _outcomes(graph: LieGraph) -> Outcomes:
    """Pushes the weights forward, fewest strokes first: every stroke to a lie costs at least 1."""
    rules, strokes = graph.rules, graph.transitions
    pick_up, budget = rules.pick_up, rules.book.budget
    # So large that every stroke's total divides what is left of it.
    unit, most_throws = lcm(*[s.total for s in strokes.values()]), graph.most_throws
    effort = 1 + unit.bit_length() * most_throws // 2048
    budget.spend(effort)
    outcomes: Outcomes = {}
    balls: dict[int, dict[tuple[LieState, int], int]] = {0: {(TEE, 0): unit**most_throws}}
    waiting = [0]
    while waiting:
        taken = heappop(waiting)
        for (start, marked), weight in balls.pop(taken).items():
            stroke = strokes[start]
            budget.spend(effort * len(stroke.results))
            share = weight // stroke.total
            for (target, cost, marks), times in stroke.results.items():
                score = taken + cost
                if pick_up and score >= pick_up:
                    target, score = None, pick_up
                if target is None:
                    end = (score, marked | marks)
                    outcomes[end] = outcomes.get(end, 0) + share * times
                    continue
                if score not in balls:
                    balls[score] = {}
                    heappush(waiting, score)
                ball = (target, marked | marks)
                balls[score][ball] = balls[score].get(ball, 0) + share * times
    return outcomes
