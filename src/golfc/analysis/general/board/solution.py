"""Best play on a board: value iteration, and policy iteration where that is slow.

The error bound: say the Bellman residual is at most r. A stroke costs at least 1, and at most D
retakes come before it, so play from a state of value V takes at most (D + 1) V steps on average.
The error in V is then at most about (D + 1) V r, and iteration goes on until that is 1e-9.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from math import inf
from typing import TypeVar

import numpy as np

from golfc import limits
from golfc.analysis.board.arrays import Floats, Ints, Mask, distinct, slices
from golfc.analysis.board.policy_evaluation import PolicyBlock, evaluate
from golfc.analysis.general.board.chain import InducedChain
from golfc.analysis.general.board.problem import BoardProblem
from golfc.analysis.general.lotteries import Item, Leaf
from golfc.analysis.general.problem import BEST, CASUAL_TIE, Joint, Rest, Style
from golfc.analysis.tolerances import ERROR, TIE
from golfc.analysis.watches import Watch
from golfc.budget import OverBudgetError
from golfc.rules.hole import Carried
from golfc.rules.stroke import (
    Choice,
    ClubChoice,
    Done,
    InFlight,
    MayChoice,
    MoveChoice,
    Option,
    Position,
)
from golfc.rules.written import WrittenLine

T = TypeVar("T")

# The player may give up at this cost, so that values can start there and only fall.
CEILING = 2000.0
# Most games are solved within this many sweeps of value iteration.
_SWEEPS = 90
_SWEEPS_BETWEEN_EVALUATIONS = 6
_BLOCK = 2048
# To the casual player, one penalty stroke outweighs any distance from the cup.
_PENALTY = 2.0**20


class BoardSolution:
    def __init__(self, problem: BoardProblem, rest: Rest) -> None:
        self.problem, self.graph, self.rules = problem, problem.graph, problem.rules
        self.rest, self._work = rest, problem.work
        # Layers that no ball comes to must have some value too, for the heat map.
        spare = [rest.get(self.rules.carried(o.layer[0]), 0.0) for o in problem.outcomes]
        ending = np.where(problem.holed, problem.by_leaf(spare, inf), inf)
        # Each leaf's value, but for that of its next state.
        self._base: Floats = problem.cost + np.where(problem.goes_on, 0, ending)
        # By state, and then a 0 for the leaves that have no next state.
        self.values: Floats = np.zeros(problem.count + 1)
        self.all_certain = self._iterate_values()
        if not self.all_certain:
            self._iterate_policies()
        self._chains: dict[str, InducedChain] = {}
        self._picks: dict[str, Ints] = {}

    def value(self, position: Position, taken: int) -> float | None:
        state = self.problem.state_of(position)
        return None if state is None else float(self.values[state])

    def is_sure_of(self, tee: Position) -> bool:
        state = self.problem.state_of(tee)
        return self.all_certain and state is not None and bool(self.problem.reached[state])

    def after(self, done: Done, taken: int) -> float | None:
        if done.to is None:
            return done.cost + self.rest.get(self.rules.carried(done.lasting), 0.0)
        value = self.value(done.to, taken)
        return None if value is None else done.cost + value

    def pick(self, choice: Choice, taken: int, style: Style) -> Option | None:
        stroke, problem = choice.stroke, self.problem
        in_flight = isinstance(choice, MayChoice) and isinstance(choice.reader, InFlight)
        if in_flight or (stroke.balls and self.rules.minds_balls and style.player == "best"):
            return None
        layer, lotteries = (stroke.start.lasting, stroke.start.kept), problem.ground.lines.lotteries
        _, places = problem.built.swings[layer, stroke.lie]
        place = problem.ground.place.item(problem.ground.number(stroke.start.square))
        column, swing = bisect_left(places.data, place), (layer, places.item(0))
        if stroke.aim:
            column += len(places) * problem.ground.grid.directions.index(stroke.aim)

        def picked(item: Item | None, among: Sequence[T]) -> T | None:
            key = ((*swing, stroke.club), item, bool(stroke.aim))
            first = problem.built.choices.get(swing if isinstance(choice, ClubChoice) else key)
            if len(among) == 1 or first is None:
                return among[0] if len(among) == 1 else None
            return among[self.picks(style).item(self.graph.node(first + column))]

        if isinstance(choice, ClubChoice):
            return picked(None, choice.options)
        if not isinstance(choice, MoveChoice):
            return picked(lotteries.at(choice.step, choice.state), choice.options)
        move = lotteries.at(choice.reading.end, choice.reading.state)
        if not isinstance(move, Leaf) or not (distance := picked(move, choice.distances)):
            return None
        direction = picked(move._replace(value=(distance,)), choice.directions)
        return choice.shot(direction, distance) if direction else None

    def advance(self, before: Joint, style: Style) -> Joint:
        return self.chain(style).advance(before, self.rules.pick_up if style.picks_up else None)

    def kernel(self, carried: Carried) -> Joint:
        """The score, and what is carried on, for a ball that carries this to the tee."""
        return self.chain(BEST).kernel(carried, self.rules.pick_up)

    def chances(
        self, entering: Joint, watches: Sequence[Watch], retaken: bool, lie: str | None
    ) -> list[float]:
        found = []
        for watch in watches:
            watched = [
                (retaken or outcome.kind != "retake") and any(watch(*x) for x in outcome.applied)
                for outcome in self.problem.outcomes
            ]
            leaves = self.problem.by_leaf(watched, False)
            found.append(self.chain(BEST).chance_of(leaves, entering, self.rules.pick_up))
        return found

    def taken(self, entering: Joint) -> set[WrittenLine]:
        chain = self.chain(BEST)
        leaves = chain.leaf[chain.visits(entering, self.rules.pick_up)[chain.source] > 0]
        outcomes = [self.problem.outcomes[i] for i in distinct(self.problem.outcome[leaves])]
        return {line for outcome in outcomes for line, _ in outcome.applied if line.line.may}

    def picks(self, style: Style) -> Ints:
        """The option taken at each choice."""
        if style.player not in self._picks:
            values = self._backup()
            best = style.player == "best"
            self._picks[style.player] = (
                self.graph.pick(values, TIE) if best else self._casual(values)
            )
        return self._picks[style.player]

    def chain(self, style: Style) -> InducedChain:
        if style.player not in self._chains:
            edges = self.graph.follow(self.picks(style), self.graph.roots, self._work)
            self._chains[style.player] = chain = InducedChain(self.problem, *edges)
            if style.player == "best" and not self.all_certain:
                self._require_settled(chain)
        return self._chains[style.player]

    @cached_property
    def strokes_to_go(self) -> Floats:
        """For each state: the strokes that best play takes on this hole alone."""
        if not any(self.rest.values()):
            return self.values[:-1]
        edges = self.graph.follow(self.picks(BEST), self.graph.roots, self._work)
        values, certain = self.values.copy(), np.isfinite(self.values[:-1])
        values[:-1][~certain] = 0
        for _ in range(3):
            self._evaluate(edges, self.problem.cost.astype(float), values, certain, 1e-7)
        return np.where(certain, values[:-1], inf)

    def _backup(self) -> Floats:
        self._work.spend(self.graph.edges, len(self.graph.blocks) // 2)
        return self.graph.backup(self._base + self.values.take(self.problem.target))

    def _is_solved(self, residual: float, most: float) -> bool:
        steps = (self.problem.retakes + 1) * min(most + 1, limits.BEST_PLAY_MEAN)
        # Each hole's error is passed on to those before it.
        holes = len(self.rules.course.holes) if self.rules.book.features.has_memory else 1
        return residual <= max(0.9 * ERROR / (steps * holes), 4 * float(np.spacing(most)))

    def _iterate_values(self) -> bool:
        """From below. It comes to an end only if the cup is certain from every state."""
        own = self.values[:-1]
        for _ in range(_SWEEPS):
            onward = self._backup().take(self.graph.roots)
            if (most := float(onward.max())) == inf:
                break
            residual = float(abs(onward - own).max())
            own[:] = onward
            if self._is_solved(residual, most):
                return True
        return False

    def _iterate_policies(self) -> None:
        """Modified policy iteration from above, on the states from which the cup can be certain."""
        problem, own = self.problem, self.values[:-1]
        ends, certain = problem.holed & np.isfinite(self._base), np.ones(problem.count, bool)
        while not np.array_equal(kept := problem.with_a_way(ends, certain), certain):
            certain = kept
        own[:] = np.where(certain, CEILING, inf)
        while certain.any():
            for _ in range(_SWEEPS_BETWEEN_EVALUATIONS):
                nodes = self._backup()
                onward = np.minimum(nodes.take(self.graph.roots[certain]), CEILING)
                residual = float(abs(onward - own[certain]).max())
                own[certain] = onward
            if self._is_solved(residual, float(onward.max())):
                return
            edges = self.graph.follow(self.graph.pick(nodes, 0), self.graph.roots, self._work)
            values = np.where(np.isfinite(self.values), self.values, 0)
            self._evaluate(edges, self._base, values, own < CEILING, min(residual, 1) * 1e-4)
            own[certain] = values[:-1][certain].clip(1, CEILING)

    def _evaluate(
        self,
        edges: tuple[Ints, Ints, Floats],
        base: Floats,
        values: Floats,
        open: Mask,
        precision: float,
    ) -> None:
        """Policy evaluation, on the states that are `open`."""
        kept = open[edges[0]]
        source, leaf, chance = edges[0][kept], edges[1][kept], edges[2][kept]
        blocks = []
        for run in slices(self.problem.count, _BLOCK):
            some = slice(*source.searchsorted([run.start, run.stop]))
            if len(states := distinct(source[some])):
                column = states.searchsorted(source[some])
                row = np.arange(len(column)) - column.searchsorted(column)
                to = np.zeros((row.max() + 1, len(states)), np.intp)
                self._work.spend(10 * to.size)
                to[row, column] = self.problem.target[leaf[some]]
                chances = np.zeros(to.shape)
                chances[row, column] = chance[some]
                cost = np.bincount(column, chance[some] * base[leaf[some]]).astype(float)
                blocks.append(PolicyBlock(run, len(to)))
                blocks[-1].play(states, to, chances, cost)
        evaluate(blocks, values, precision, self._work)

    def _require_settled(self, chain: InducedChain) -> None:
        values = self.values[chain.states]
        if ((values > CEILING - 1e-6) & (values < inf)).any():
            raise OverBudgetError(
                "board-too-hard",
                "Best play on this board risks a square worth more than the limit of "
                f"{CEILING:,.0f} strokes.",
                "Look for a square that the ball almost never leaves, and give it a way out.",
            )

    def _casual(self, best: Floats) -> Ints:
        """Clubs and aims get nearest the cup. Moves take the fewest penalties first."""
        graph, problem = self.graph, self.problem
        near = np.where(problem.holed, 0, np.append(problem.ground.nearness, inf)[problem.square])
        near[~(problem.holed | problem.goes_on)] = inf
        careful = near + np.where(problem.holed, 1 / _PENALTY, _PENALTY) * (problem.cost - 1).clip(
            0
        )
        picks = graph.pick(best, CASUAL_TIE, None, "may")
        graph.pick(graph.backup(careful, picks), TIE, picks, "move")
        return graph.pick(graph.backup(near, picks), TIE, picks, "aim", "club")
