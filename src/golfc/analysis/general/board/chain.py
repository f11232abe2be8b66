"""The Markov chain that a policy induces on a board, and the distribution of its score."""

from collections import defaultdict
from functools import cached_property

import numpy as np

from golfc import limits
from golfc.analysis.board.absorption import TAIL
from golfc.analysis.board.arrays import Floats, Ints, Mask, distinct
from golfc.analysis.general.board.problem import BoardProblem
from golfc.analysis.general.problem import Joint
from golfc.analysis.tolerances import NEGLIGIBLE
from golfc.budget import board_budget
from golfc.rules.hole import Carried
from golfc.rules.stroke import Position


class InducedChain:
    """A *node* is one of the `states` that the policy comes to from a tee.

    An *edge* goes from `source` by a `leaf` to `target`. After the nodes, there is a target for
    each thing that a holed ball may carry on.
    """

    def __init__(self, problem: BoardProblem, source: Ints, leaf: Ints, chance: Floats) -> None:
        self.problem, rules = problem, problem.rules
        self._work = board_budget(
            "Finding the chance of every score on one hole", limits.SCORE_STEPS // 5
        )
        onward = problem.target[leaf]
        reached = _closure(source, onward, np.array(problem.starts), problem.count + 1)[:-1]
        self.states: Ints = np.flatnonzero(reached)
        self.size, node = len(self.states), np.append(reached.cumsum() - 1, 0)
        kept = reached[source] & (problem.goes_on | problem.holed)[leaf]
        self.source, self.leaf, self.chance = node[source[kept]], leaf[kept], chance[kept]
        self.cost: Ints = problem.cost[self.leaf]
        layers = [*problem.layers, *(outcome.layer for outcome in problem.outcomes)]
        carried = {lasting: rules.carried(lasting) for lasting in {layer[0] for layer in layers}}
        self._carried = sorted(set(carried.values()), key=repr)
        number = {each: i for i, each in enumerate(self._carried)}
        numbers = [number[carried[lasting]] for lasting, _ in layers]
        ends = problem.by_leaf(numbers[len(problem.layers) :], 0)[self.leaf] + self.size
        self.target: Ints = np.where(problem.holed[self.leaf], ends, node[onward[kept]])
        # What a ball carries on if it is picked up at each target.
        held = np.array(numbers)[self.states % len(problem.layers)]
        self._carries: Ints = np.concatenate([held, np.arange(len(number))])
        self._kernels: dict[tuple[Carried, int | None], Joint] = {}

    def tee(self, carried: Carried) -> int:
        problem = self.problem
        at = Position(problem.ground.board.tee, problem.rules.on_tee(carried))
        return int(self.states.searchsorted(problem.state_of(at) or 0))

    def advance(self, before: Joint, pick_up: int | None) -> Joint:
        """Adds the hole's score. Balls that are never holed or picked up drop out."""
        if pick_up is None or all(strokes.keys() == {0} for strokes in before.weights.values()):
            return self._run(before, self.chance, pick_up)[0]
        # A pick-up goes by the hole's own strokes, so those before it must be added afterwards.
        after: dict[Carried, Floats] = {}
        longest = max(max(strokes) for strokes in before.weights.values()) + pick_up + 1
        for carried, so_far in before.weights.items():
            for onward, scores in self.kernel(carried, pick_up).weights.items():
                sums = np.convolve(_dense(so_far), _dense(scores))
                after.setdefault(onward, np.zeros(longest))[: len(sums)] += sums
        found = {
            c: {s: p for s, p in enumerate(x.tolist()) if p > NEGLIGIBLE} for c, x in after.items()
        }
        return Joint({carried: chances for carried, chances in found.items() if chances}, 1)

    def kernel(self, carried: Carried, pick_up: int | None) -> Joint:
        if (key := (carried, pick_up)) not in self._kernels:
            self._kernels[key] = self.advance(Joint({carried: {0: 1.0}}, 1), pick_up)
        return self._kernels[key]

    def visits(self, entering: Joint, pick_up: int | None) -> Floats:
        """How often the ball is played from each node, on average."""
        return self._run(entering, self.chance, pick_up)[1]

    def chance_of(self, leaves: Mask, entering: Joint, pick_up: int | None) -> float:
        """The chance of coming to one of these leaves at least once."""
        watched = self.chance * leaves[self.leaf]
        if not watched.any():
            return 0.0
        _, unmet = self._run(entering, self.chance - watched, pick_up)
        return min(float((unmet[self.source] * watched).sum()), 1.0)

    @cached_property
    def stuck(self) -> Mask:
        """The targets from which this policy never holes out."""
        holed = np.arange(self.size, len(self._carries))
        return ~_closure(self.target, self.source, holed, len(self._carries))

    @cached_property
    def _retakes(self) -> list[Ints]:
        """The edges that cost nothing, in groups, each before any that it leads to."""
        edges, depth = np.flatnonzero(self.cost == 0), np.zeros(self.size, np.intp)
        source, target = self.source[edges], self.target[edges]
        while (late := depth[target] <= depth[source]).any():
            np.maximum.at(depth, target[late], depth[source[late]] + 1)
        return [edges[depth[source] == each] for each in range(int(depth.max()))]

    def _run(self, before: Joint, chance: Floats, pick_up: int | None) -> tuple[Joint, Floats]:
        """Pushes the chances forward, fewest strokes first. Returns the visits too."""
        width = len(self._carries)
        waiting: defaultdict[int, Floats] = defaultdict(lambda: np.zeros(width))
        for carried, strokes in before.weights.items():
            tee = self.tee(carried)
            for taken, weight in strokes.items():
                waiting[taken][tee] += weight
        if pick_up is None:
            chance = np.where(self.stuck[self.target], 0, chance)
        retakes = [(self.source[e], self.target[e], chance[e]) for e in self._retakes]
        paid = np.flatnonzero(self.cost > 0)
        costs, source, chance = distinct(self.cost[paid]), self.source[paid], chance[paid]
        slots = costs.searchsorted(self.cost[paid]) * width + self.target[paid]
        ends: defaultdict[Carried, dict[int, float]] = defaultdict(dict)
        visits, last_start = np.zeros(self.size), max(waiting, default=0)
        while waiting:
            balls = waiting.pop(taken := min(waiting))
            if pick_up is not None and taken >= pick_up:
                balls = sum(waiting.values(), balls)
                self._record(ends, pick_up, np.bincount(self._carries, balls).astype(float))
                break
            self._record(ends, taken, balls[self.size :])
            self._work.spend(len(self.source) + width * len(costs), 2 + len(retakes) // 2)
            for origin, target, weight in retakes:
                np.add.at(balls, target, balls.take(origin) * weight)
            visits += balls[: self.size]
            flows = np.bincount(slots, balls.take(source) * chance, len(costs) * width)
            for cost, arrivals in zip(costs.tolist(), flows.reshape(-1, width), strict=True):
                if arrivals.any():
                    waiting[taken + cost] += arrivals
            if (
                taken >= last_start
                and not pick_up
                and sum(map(np.sum, waiting.values())) < TAIL / 10
            ):
                break
        return Joint(dict(ends), 1), visits

    def _record(self, ends: dict[Carried, dict[int, float]], score: int, chances: Floats) -> None:
        for number in np.flatnonzero(chances > NEGLIGIBLE).tolist():
            ends[self._carried[number]][score] = float(chances[number])


def _dense(chances: dict[int, float]) -> Floats:
    return np.bincount(list(chances), list(chances.values())).astype(float)


def _closure(source: Ints, target: Ints, starts: Ints, size: int) -> Mask:
    """All that these edges lead to from the starts."""
    seen = np.zeros(size, bool)
    seen[starts] = True
    while len(source) and (found := seen[source]).any():
        seen[target[found]] = True
        source, target = source[~found], target[~found]
    return seen
