"""One hole of a board under all choices: where a ball can get to, and the faults that it meets."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from golfc import limits
from golfc.analysis.board.arrays import Ints, Mask, distinct, keep_freed_memory
from golfc.analysis.counterexamples import Counterexample, PlayedThrow
from golfc.analysis.general.board.graph import Graph
from golfc.analysis.general.board.ground import Ground, LineLotteries
from golfc.analysis.general.board.strokes import Outcome, StrokeBuilder
from golfc.analysis.general.lotteries import ending_as
from golfc.analysis.general.problem import Rest, too_many_positions
from golfc.analysis.general.runaway import refuse_runaway
from golfc.budget import Budget, OverBudgetError, board_budget, dice_budget, without_collecting
from golfc.rules.board import BoardRules
from golfc.rules.flowchart import Fail, Flowchart, Showing
from golfc.rules.hole import HoleRules
from golfc.rules.stroke import Position, Strokes

if TYPE_CHECKING:
    from golfc.analysis.general.board.solution import BoardSolution

# What it counts as to keep an edge for as long as the course is open.
_STEPS_AN_EDGE = 60
# With more layers than this, a counter is to blame when the work runs out.
_FEW_LAYERS = 20


class GeneralBoardSolver:
    """Holes share the reading of their lines as far as they share rules and facts."""

    def __init__(self) -> None:
        self.work = board_budget("Finding best play on this course")
        self._reading = dice_budget(limits.CHOICE_STEPS)
        self._lines: dict[Hashable, LineLotteries] = {}
        keep_freed_memory()

    def strokes(self, rules: HoleRules) -> Strokes:
        """Those of holes that read alike share their flowcharts."""
        if rules.reading_key not in self._lines:
            self._lines[rules.reading_key] = LineLotteries(BoardRules(rules), self._reading)
        return Strokes(rules, BoardRules(rules, self._lines[rules.reading_key].board))

    def problem(self, strokes: Strokes, starts: Sequence[Position]) -> "BoardProblem":
        assert strokes.board
        refuse_runaway(strokes, starts[0])
        ground = Ground(strokes.board, self._lines[strokes.rules.reading_key])
        with without_collecting():
            return BoardProblem(ground, starts, self.work)

    def adopt(self, problem: "BoardProblem") -> None:
        self._lines.setdefault(problem.rules.reading_key, problem.ground.lines)
        problem.work.refill()


class BoardProblem:
    """States are numbered by square, nearest the cup first, and then by layer."""

    def __init__(self, ground: Ground, starts: Sequence[Position], work: Budget) -> None:
        self.ground, self.work, self.rules = ground, work, ground.board.rules
        built, roots = self._build(starts)
        self.built = built
        self.layers, self.outcomes = list(built.layers), list(built.graph.outcomes)
        self.graph = graph = Graph(built.graph, roots.ravel())
        built.graph.blocks.clear()
        self.count = len(graph.roots)
        # For each leaf: its outcome, its cost, and its next state, which is `count` if it has none.
        self.outcome: Ints = np.append(len(self.outcomes), graph.outcome)
        self.square: Ints = np.append(ground.size, graph.square)
        self.cost = self.by_leaf([outcome.cost for outcome in self.outcomes], 0)
        onward = [o.kind in ("rest", "retake") and o.layer in built.layers for o in self.outcomes]
        layer = self.by_leaf([built.layers.get(outcome.layer, 0) for outcome in self.outcomes], 0)
        self.goes_on: Mask = self.by_leaf(onward, False) & (ground.place[self.square] >= 0)
        states = ground.place[self.square] * len(self.layers) + layer
        self.target: Ints = np.where(self.goes_on, states, self.count)
        self.holed: Mask = self.by_leaf([o.kind == "holed" for o in self.outcomes], False)
        self.starts = [state for at in starts if (state := self.state_of(at)) is not None]
        self._reach()
        met = [
            self.outcomes[i] for i in distinct(self.outcome[self._met]) if i < len(self.outcomes)
        ]
        if len(self.starts) < len(starts) or built.beyond & {
            o.layer for o in met if o.kind != "holed"
        }:
            most = f"{limits.COUNTER_VALUES} values"
            if len(self.layers) == limits.BOARD_LAYERS:
                most = f"{limits.BOARD_LAYERS:,} ways for all that lasts to stand"
            raise too_many_positions(
                self.rules, [x[0] for x in (*self.layers, *built.beyond)], most
            )
        self.applied = {line for outcome in met for line, _ in outcome.applied}
        self.counterexamples = [self._shown(o, None) for o in met if o.kind == "fault"]
        self.counterexamples += self._retake_loop(met)
        ends = [o for o in met if o.kind == "holed" or (o.kind == "rest" and self.rules.pick_up)]
        self.leaving = sorted({self.rules.carried(outcome.layer[0]) for outcome in ends}, key=repr)

    def solve(self, rest: Rest) -> "BoardSolution":
        from golfc.analysis.general.board.solution import BoardSolution

        return BoardSolution(self, rest)

    def by_leaf(self, by_outcome: Sequence[object], illegal: object) -> NDArray[Any]:
        return np.array([*by_outcome, illegal])[self.outcome]

    def state_of(self, at: Position) -> int | None:
        place = int(self.ground.place[self.ground.number(at.square)])
        layer = self.built.layers.get((at.lasting, at.kept))
        return None if layer is None or place < 0 else place * len(self.layers) + layer

    def swings(self) -> Iterator[tuple[str, Flowchart, Showing]]:
        reached = self.reached.reshape(-1, len(self.layers))
        for (layer, lie), (clubs, _) in self.built.swings.items():
            if reached[self.ground.places_on(lie), self.built.layers[layer]].any():
                yield from ((lie, self.ground.board.swing(lie, club), layer[0]) for club in clubs)

    def with_a_way(self, ends: Mask, safe: Mask | None = None) -> Mask:
        """The states with a chance of one of these leaves, by play that keeps to `safe` states."""
        found = np.zeros(self.count + 1, bool)
        allowed = (
            np.ones(len(ends), bool) if safe is None else ends | np.append(safe, False)[self.target]
        )
        allowed[0] = False
        while True:
            self.work.spend(self.graph.edges // 2, len(self.graph.blocks))
            ways = self.graph.ways(allowed, ends | found[self.target])[self.graph.roots]
            if np.array_equal(ways, found[:-1]):
                return ways
            found[:-1] = ways

    @cached_property
    def hopeless(self) -> Mask:
        """The states from which no throws and no play lead to the cup."""
        return ~self.with_a_way(self.holed)

    def _build(self, starts: Sequence[Position]) -> tuple[StrokeBuilder, Ints]:
        work = board_budget(
            "Laying out the strokes of one hole", limits.BOARD_MOVES * 10, self.work
        )
        built = StrokeBuilder(self.ground, work)
        try:
            roots = built.build([(at.lasting, at.kept) for at in starts])
        except OverBudgetError:
            if len(built.layers) <= _FEW_LAYERS or work.left >= 0:
                raise
            seen = [lasting for lasting, _ in built.layers]
            raise too_many_positions(self.rules, seen, f"{work.most:,} steps of work") from None
        self.work.spend(_STEPS_AN_EDGE * sum(block.children.size for block in built.graph.blocks))
        return built, roots

    def _reach(self) -> None:
        """Breadth-first search, under all choices and with no pick-up."""
        graph = self.graph
        seen, self.reached = np.zeros(graph.size, bool), np.zeros(self.count, bool)
        front: Ints = np.array(self.starts, np.intp)
        while len(front):
            self.work.spend(graph.size, len(graph.blocks))
            self.reached[front] = True
            fresh = np.zeros(graph.size, bool)
            fresh[graph.roots[front]] = True
            onward = self.target[graph.spread(fresh, seen) & self.goes_on]
            front = onward[~self.reached[onward]]
        self._met: Mask = seen[: graph.leaves]

    def _retake_loop(self, met: list[Outcome]) -> list[Counterexample]:
        """Also counts the most retakes in a row."""
        onward: dict[Hashable, set[Hashable]] = {}
        for outcome in [outcome for outcome in met if outcome.kind == "retake"]:
            onward.setdefault(outcome.origin, set()).add(outcome.layer)
        try:
            depth: dict[Hashable, int] = {}
            for layer in TopologicalSorter(onward).static_order():
                depth[layer] = max([depth[later] + 1 for later in onward.get(layer, ())], default=0)
            self.retakes = max(depth.values(), default=0)
            return []
        except CycleError:
            # The layers go round, but perhaps not on any one square.
            self.retakes = len(self.layers)
        retakes = self.by_leaf([outcome.kind == "retake" for outcome in self.outcomes], False)
        looping, anywhere = np.append(self.reached, False), np.arange(len(retakes)) > 0
        for _ in self.layers:
            self.work.spend(self.graph.edges // 2, len(self.graph.blocks))
            again = retakes & looping[self.target]
            looping[:-1] &= self.graph.ways(anywhere, again)[self.graph.roots]
        leaves = np.flatnonzero(retakes & looping[self.target] & self._met)
        # A retake that only leads into the loop, and is not part of it, comes from a layer above.
        found = [self.outcomes[i] for i in distinct(self.outcome[leaves])] if len(leaves) else []
        found = sorted(found, key=lambda each: all(each.origin != other.layer for other in found))
        return [self._shown(outcome, "retake-loop") for outcome in found[:1]]

    def _shown(self, outcome: Outcome, reason: str | None) -> Counterexample:
        lie, club, (chart, showing, leaf) = self.built.witnesses[outcome]
        wanted = ending_as(leaf, self.rules.hazard_set) if leaf else lambda end, state: True
        reading = chart.find(wanted, showing)
        reason = reason or (reading.end.reason if isinstance(reading.end, Fail) else "chancy-club")
        # In flight, the stroke's own dice show too. They are told as thrown, not as kept.
        fresh = {n: d for n, d in self.rules.dice.items() if not (d.per_hole or d.per_round)}
        shown = self.rules.showing(showing)
        thrown = [(fresh[name], face) for name, face in shown if name in fresh]
        kept = tuple(each for each in shown if each[0] not in fresh)
        played = PlayedThrow(lie, replace(reading, story=(*thrown, *reading.story)), kept, club)
        return Counterexample(reason, (played,), club)
