"""One hole of a board, from one tee: its figures, each worked out when first asked for."""

from collections.abc import Collection
from functools import cached_property
from itertools import product
from math import inf
from typing import cast

import numpy as np

from golfc import limits
from golfc.analysis.board.arrays import Floats, Ints
from golfc.analysis.board.hole import LIKELY
from golfc.analysis.board.pockets import Pocket, patches
from golfc.analysis.general.board.chain import InducedChain
from golfc.analysis.general.board.problem import BoardProblem
from golfc.analysis.general.board.solution import BoardSolution
from golfc.analysis.general.problem import BEST, CASUAL, Style
from golfc.analysis.general.round import HoleInRound, RoundProblem
from golfc.analysis.result import Casual
from golfc.model import FLIGHT
from golfc.rules.board import BoardRules
from golfc.rules.flowchart import Apply
from golfc.rules.geometry import Square
from golfc.rules.hole import HoleRules
from golfc.rules.stroke import Position, Strokes
from golfc.rules.written import WrittenLine


class GeneralBoardHole(HoleInRound[BoardProblem, BoardSolution]):
    """The figures are best play's, and mean something only if every hole is `playable`."""

    def __init__(self, round: RoundProblem, place: int, rules: HoleRules) -> None:
        super().__init__(round, place, rules)
        self.board = BoardRules(rules, self.strokes.board)
        self.strokes = Strokes(rules, self.board)

    @property
    def playable(self) -> bool:
        return not self.counterexamples and self._hardest <= limits.BEST_PLAY_MEAN + 1e-9

    @cached_property
    def uncapped_mean(self) -> float:
        """The mean in a round with no pick-up. Infinite if the cup is not certain."""
        round = self.round
        if not self.playable:
            return self._hardest
        if len(round.holes) == 1:
            return sum(p * round.from_tee(0, c) for c, p in round.opening.carried.items())
        picks_up = all(hole.rules.pick_up is None for hole in round.holes)
        return round.total([self.place], Style(picks_up=picks_up)).mean

    @property
    def mean(self) -> float:
        alone = len(self.round.holes) == 1 and self.rules.pick_up is None
        return self.uncapped_mean if alone else self.scores.mean

    @cached_property
    def _hardest(self) -> float:
        """The most that the hole is worth from its tee, where the hole itself is to blame."""
        round, solution = self.round, self.solution
        if any(round.from_tee(0, carried) == inf for carried in round.opening.weights):
            solution = self.problem.solve({})
        values = solution.values[self.problem.starts]
        return float(values[(values < inf) | (solution is not self.solution)].max(initial=0))

    @property
    def applied(self) -> set[WrittenLine]:
        """Those that rule a club or a move out count too."""
        return self.problem.applied | self.problem.built.barring

    @property
    def lies(self) -> list[str]:
        return self.problem.ground.lies

    def ordinary_lies(self) -> list[str]:
        """The lies that are landed on and played from just as the commonest one is."""
        built, ground = self.problem.built, self.problem.ground
        commonest = ground.terrains[np.bincount(ground.terrain[ground.rests]).argmax()]
        places = built.swings[self.problem.layers[0], commonest][1]
        return [
            lie
            for (_, lie), (_, its) in built.swings.items()
            if its is places
            and all(self.rules.blocks(t, lie) == self.rules.blocks(t, commonest) for t in FLIGHT)
        ]

    def to_go(self, square: Square, kept: str | None = None) -> float:
        """With the counters as they stand on the tee. Infinite where the cup is not certain."""
        strokes = float(self.to_go_grid[square])
        return inf if np.isnan(strokes) else strokes

    def strands(self, position: Position) -> bool:
        """Whether no throws and no play could hole a ball from here."""
        if self.value(position) < inf:
            return False
        problem = cast(BoardSolution, self._solution_from(position, 0)).problem
        return bool(problem.hopeless[problem.state_of(position)])

    @cached_property
    def to_go_grid(self) -> Floats:
        """`to_go` for each square, and nan where a ball cannot rest."""
        problem, grid = self.problem, np.zeros(1)
        by_layer = self.solution.strokes_to_go.reshape(-1, len(problem.layers))
        for carried, chance in self.entering.carried.items():
            grid = (
                grid + chance * by_layer[:, problem.built.layers[self.rules.on_tee(carried), None]]
            )
        return problem.ground.as_grid(grid, 0.0, np.nan)

    @cached_property
    def visits_grid(self) -> Floats:
        """The strokes played from each square, on average."""
        ground, (start, _, times) = self.problem.ground, self._shots
        return np.bincount(start, times, ground.size).astype(float).reshape(self.board.height, -1)

    def visited(self) -> dict[tuple[Position, int], float]:
        """How often best play plays from each position. The strokes taken are given as 0."""
        times = self._chain.visits(self.entering, self.rules.pick_up)
        states = self._positions(self._chain.states[times > 0])
        return dict(zip(states, times[times > 0].tolist(), strict=True))

    def reachable(self) -> list[tuple[Position, int]]:
        """The same under any play."""
        return self._positions(np.flatnonzero(self.problem.reached))

    def _positions(self, states: Ints) -> list[tuple[Position, int]]:
        ground, layers = self.problem.ground, self.problem.layers
        places, which = np.divmod(states, len(layers))
        pairs = zip(ground.rests[places].tolist(), which.tolist(), strict=True)
        return [(Position(ground.square(number), *layers[layer]), 0) for number, layer in pairs]

    def routes(self) -> list[tuple[Square, Square, float]]:
        """The likely shots, likeliest first: from where, to where, and how often on average."""
        return [route for route in self._routes if route[2] >= LIKELY]

    def likely_route(self) -> list[Square]:
        """One way from the tee to the cup: each time, the likeliest square that leads on."""
        onward: dict[Square, list[Square]] = {}
        for start, end, _ in self._routes:
            onward.setdefault(start, []).append(end)
        route, tried = [self.board.tee], {self.board.tee}
        while route and route[-1] != self.board.cup:
            if fresh := [end for end in onward.get(route[-1], ()) if end not in tried]:
                route.append(fresh[0])
                tried.add(fresh[0])
            else:
                route.pop()
        return route or [self.board.tee, self.board.cup]

    def scatter(self) -> dict[Square, float]:
        """The chance of each square on which best play's first stroke may leave the ball."""
        chain, ground = self._chain, self.problem.ground
        first = chain.visits(self.entering, 1)[chain.source] * chain.chance * (chain.cost > 0)
        chances = np.bincount(self.problem.square[chain.leaf], first)
        return {ground.square(int(i)): float(chances[i]) for i in np.flatnonzero(chances)}

    def applied_among_balls(self) -> set[WrittenLine]:
        """The `over` and `onto` lines that might apply with other balls on the board."""
        cases = product(self.lies, self.board.clubs, FLIGHT, self.lies)
        charts = [self.board.flight_lines(*case[:2]).chart(*case[2:], ball=True) for case in cases]
        return {step.line for chart in charts for step in chart.steps if type(step) is Apply}

    @cached_property
    def pockets(self) -> list[Pocket]:
        problem, ground = self.problem, self.problem.ground
        if self.solution.all_certain:
            return []
        stuck = (problem.hopeless & problem.reached).reshape(-1, len(problem.layers))
        found, told = [], np.zeros(len(stuck), bool)
        for kept in dict.fromkeys(kept for _, kept in problem.layers):
            here = stuck[:, [layer[1] == kept for layer in problem.layers]].any(axis=1) & ~told
            told |= here
            squares = set(map(ground.square, ground.rests[here].tolist()))
            found += [Pocket(patch, kept) for patch in patches(ground.grid, squares)]
        return found

    @cached_property
    def casual(self) -> Casual:
        scores, stuck = self.round.total([self.place], CASUAL), 0.0
        if (chain := self.solution.chain(CASUAL)).stuck.any():
            holed = chain.advance(self.round.entering(self.place, CASUAL), None)
            stuck = max(1 - sum(holed.strokes.values()), 0.0)
        mean = None if stuck > 1e-9 and self.rules.pick_up is None else scores.mean
        return Casual(mean=mean, stuck=stuck, distribution=scores.chances)

    @property
    def _terrains(self) -> Collection[str]:
        return self.problem.ground.terrains

    @property
    def _chain(self) -> InducedChain:
        return self.solution.chain(BEST)

    @cached_property
    def _shots(self) -> tuple[Ints, Ints, Floats]:
        """For each edge that counts a stroke: from which square, to which, and how often."""
        chain, problem = self._chain, self.problem
        times = chain.visits(self.entering, self.rules.pick_up)[chain.source] * chain.chance
        starts = problem.ground.rests[chain.states[chain.source] // len(problem.layers)]
        return starts, problem.square[chain.leaf], times * (chain.cost > 0)

    @cached_property
    def _routes(self) -> list[tuple[Square, Square, float]]:
        ground, (starts, ends, times) = self.problem.ground, self._shots
        pairs, which = np.unique(starts * ground.size + ends, return_inverse=True)
        often, (starts, ends) = np.bincount(which, times), np.divmod(pairs, ground.size)
        played = np.flatnonzero((often > 0) & (starts != ends))
        return [
            (ground.square(starts[i]), ground.square(ends[i]), float(often[i]))
            for i in played[np.argsort(-often[played].round(12), kind="stable")]
        ]
