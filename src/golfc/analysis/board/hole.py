"""One hole on a board, from one tee: its figures, each worked out when first asked for."""

from collections.abc import Collection, Hashable, Sequence
from functools import cached_property
from itertools import product
from math import inf

import numpy as np

from golfc import limits
from golfc.analysis.board.absorption import Absorption, absorption
from golfc.analysis.board.arrays import Floats, keep_freed_memory
from golfc.analysis.board.chain import MarkovChain
from golfc.analysis.board.policy import Policies, Policy
from golfc.analysis.board.reachable import Reachable
from golfc.analysis.board.solution import NEVER, Solution, Stage
from golfc.analysis.board.tables import LineTables, Swing
from golfc.analysis.counterexamples import Counterexample
from golfc.analysis.result import Casual
from golfc.analysis.scores import FloatScores
from golfc.analysis.watches import Watch, hazard_watches, lines_watch
from golfc.budget import Budget, board_budget
from golfc.rules.board import BoardRules
from golfc.rules.flight import Shot
from golfc.rules.flowchart import Fail
from golfc.rules.geometry import Square
from golfc.rules.hole import HoleRules
from golfc.rules.stroke import Strokes
from golfc.rules.written import WrittenLine

# A chain on a large board takes tens of megabytes, so only the latest are kept.
_EDGES_KEPT = 4_000_000


class ChainCache:
    """Holes with the same policy and tee share what is found."""

    def __init__(self) -> None:
        self._work = board_budget("Finding the chances on this course", most=limits.SCORE_STEPS)
        self._chains: dict[tuple[Policy, int], MarkovChain] = {}
        self._absorptions: dict[tuple[Policy, int, int | None], Absorption] = {}
        self._reaching = board_budget("Finding where the ball can go on this course")
        self._reaches: dict[tuple[Solution, int], Reachable] = {}
        self._alike: dict[tuple[Solution, bytes], Reachable] = {}

    def reachable(self, solution: Solution, tee: int) -> Reachable:
        """From most tees a ball can get to the very same squares, and so meets the same lines."""
        if (solution, tee) not in self._reaches:
            reach = Reachable(solution, tee, self._reaching)
            squares = reach.rests.tobytes() + reach.played.tobytes()
            self._reaches[solution, tee] = self._alike.setdefault((solution, squares), reach)
        return self._reaches[solution, tee]

    def job(self, doing: str = "Finding the chance of every score on one hole") -> Budget:
        return board_budget(doing, part_of=self._work)

    def chain(self, policy: Policy, tee: int) -> MarkovChain:
        if (policy, tee) not in self._chains:
            while sum(len(chain.chance) for chain in self._chains.values()) > _EDGES_KEPT:
                del self._chains[next(iter(self._chains))]
            self._chains[policy, tee] = MarkovChain(policy, tee, self.job())
        return self._chains[policy, tee]

    def absorption(self, policy: Policy, tee: int, pick_up: int | None) -> Absorption:
        if (key := (policy, tee, pick_up)) not in self._absorptions:
            chain = self.chain(policy, tee)
            self._absorptions[key] = absorption(chain, chain.chance, pick_up, self.job())
        return self._absorptions[key]


# A shot played less often than this in a round of the hole is not worth drawing.
LIKELY = 0.005
_STEPS_A_READING = 2_000
# About what an ordinary solve comes to.
_STEPS_A_MOVE = 40


class BoardSolver:
    """Holes share a solve when they share a green, rules and the facts that those rules read."""

    def __init__(self) -> None:
        self.work = board_budget("Finding best play on this course")
        self.chains = ChainCache()
        self._tables: dict[Hashable, LineTables] = {}
        self._policies: dict[Hashable, Policies] = {}
        self._moves = 0
        keep_freed_memory()

    def hole(self, rules: HoleRules) -> "BoardHole":
        board = BoardRules(rules)
        key = (rules.reading_key, rules.hole.green)
        if key not in self._policies:
            # Each terrain's lines are read for each lie and club.
            self.work.spend(_STEPS_A_READING * len(rules.terrains) ** 2 * len(board.clubs))
            tables = self._tables.setdefault(rules.reading_key, LineTables(board))
            solution = Solution(board, tables, self.work)
            # Refuses now what would run out later.
            if (self._moves + solution.moves) * _STEPS_A_MOVE > limits.BOARD_STEPS:
                raise self.work.error()
            self._moves += solution.moves
            self._policies[key] = Policies(solution)
        return BoardHole(board, self._policies[key], self.chains)


class BoardHole:
    """The figures are best play's, and mean something only if the hole is `playable`."""

    def __init__(
        self, board: BoardRules, policies: Policies, chains: ChainCache | None = None
    ) -> None:
        self._chains = chains or ChainCache()
        self.board, self.rules, self.policies = board, board.rules, policies
        self.solution, self.space = policies.solution, policies.solution.space
        self.strokes = Strokes(board.rules, board)
        self._tee = self.space.state_of(board.tee)

    @cached_property
    def counterexamples(self) -> list[Counterexample]:
        """The faults in the lines that a ball can meet. If there are any, there are no figures."""
        if self.policies.can_fail is None:
            self.policies.can_fail = self._lines_can_fail()
        return self.reachable.counterexamples if self.policies.can_fail else []

    @property
    def playable(self) -> bool:
        return not self.counterexamples and self.uncapped_mean <= limits.BEST_PLAY_MEAN + 1e-9

    @property
    def uncapped_mean(self) -> float:
        """Infinite if the cup is not certain. Past the limit of 500 it may be too low."""
        at_least = self._strokes(self.solution.first_solve[0], self.board.tee)
        return at_least if at_least > limits.BEST_PLAY_MEAN + 1 else self.to_go(self.board.tee)

    @property
    def mean(self) -> float:
        return self.uncapped_mean if self.rules.pick_up is None else self.scores.mean

    @cached_property
    def scores(self) -> FloatScores:
        chances = self._absorption.scores
        mean = self.uncapped_mean if self.rules.pick_up is None else _mean_of(chances)
        return FloatScores(chances, mean)

    @property
    def lies(self) -> list[str]:
        return self.space.lies

    def ordinary_lies(self) -> list[str]:
        return self.solution.ordinary_lies()

    def to_go(self, square: Square, kept: str | None = None) -> float:
        """Infinite where the cup is not certain. Past the limit of 500 it may be too low."""
        return self._strokes(self.solution.stages[self.solution.stage_of(kept)], square)

    def after(self, shot: Shot, kept: str | None) -> float:
        """The shot's penalty and putts, plus the strokes to go. `kept` is as after this stroke."""
        return shot.penalty + shot.putts + (0.0 if shot.holed else self.to_go(shot.rests, kept))

    def swing(self, lie: str, club: str | None) -> Swing:
        """The chance nodes of a stroke in one step, with throws that come to the same merged."""
        with self.rules.book.budget.apart():
            return self.solution.tables.swing(lie, club)

    @cached_property
    def to_go_grid(self) -> Floats:
        """`to_go` for each square, with no club kept, and nan where a ball cannot rest."""
        to_go = self.solution.stages[0].to_go
        return self.space.as_grid(np.where(to_go >= NEVER, inf, to_go), 0.0, np.nan)

    @cached_property
    def visits_grid(self) -> Floats:
        """The strokes played from each square, on average."""
        visits = np.bincount(self._chain.states, self._absorption.visits, self.space.count)
        return self.space.as_grid(visits.astype(float), 0.0, 0.0)

    def routes(self) -> list[tuple[Square, Square, float]]:
        """The likely shots, likeliest first: from where, to where, and how often on average."""
        chain, space = self._chain, self.space
        cells = np.append(space.cells[chain.states], space.cup).astype(np.int64)
        pairs = cells[chain.source] * space.size + cells[chain.target]
        shots, which = np.unique(pairs, return_inverse=True)
        times = np.bincount(which, self._absorption.visits[chain.source] * chain.chance)
        starts, ends = np.divmod(shots, space.size)
        likely = np.flatnonzero((times >= LIKELY) & (starts != ends))
        return [
            (space.square_of(int(starts[i])), space.square_of(int(ends[i])), float(times[i]))
            for i in likely[np.argsort(-times[likely], kind="stable")]
        ]

    def scatter(self) -> dict[Square, float]:
        """The chance of each square on which best play's first stroke may leave the ball."""
        chain, space = self._chain, self.space
        cells = np.append(space.cells[chain.states], space.cup)[chain.target[chain.source == 0]]
        chances = np.bincount(cells, chain.chance[chain.source == 0])
        return {space.square_of(int(i)): float(chances[i]) for i in np.flatnonzero(chances)}

    def likely_route(self) -> list[Square]:
        """One way that best play is likely to go, from the tee to the cup."""
        cells = self.space.cells[self._chain.states[self._chain.likely_nodes()]]
        return [*map(self.space.square_of, cells.tolist()), self.board.cup]

    @cached_property
    def bites(self) -> dict[str, float]:
        """The chance that each bites at least once: the hole's hazards, and costly terrains."""
        watches = hazard_watches(self.rules, self.space.terrains)
        return {name: self._chance_of(watch) for name, watch in watches.items()}

    def chances(self, groups: Sequence[Collection[WrittenLine]]) -> list[float]:
        """For each group, the chance that one of its lines applies at least once."""
        return [self._chance_of(lines_watch(frozenset(group))) for group in groups]

    @property
    def applied(self) -> set[WrittenLine]:
        """The lines that apply under some legal play."""
        return self.reachable.applied

    def applied_among_balls(self) -> set[WrittenLine]:
        """The `over` and `onto` lines that might apply with other balls on the board.

        Those can send a ball where it never goes alone, so every lie is tried with every terrain.
        """
        space, read = self.space, self.solution.tables.board.read
        squares = [(name, False) for name in space.terrains] + [(n, True) for n in space.lies]
        cases = product(("over", "onto"), squares, space.lies, self.board.clubs)
        return {
            line
            for trigger, (terrain, ball), lie, club in cases
            for line in read(trigger, terrain, lie, club, ball=ball).lines
        }

    @cached_property
    def reachable(self) -> Reachable:
        return self._chains.reachable(self.solution, self._tee)

    @cached_property
    def casual(self) -> Casual:
        work = self._chains.job(f"Following the casual player round hole {self.rules.hole.number}")
        chain, pick_up = MarkovChain(self.policies.casual, self._tee, work), self.rules.pick_up
        stuck_at = np.append(chain.stuck(), False)
        free = np.where(stuck_at[chain.source], 0, chain.chance)
        if not stuck_at.any() or pick_up is not None:
            chances = absorption(chain, chain.chance, pick_up, work).scores
        if not stuck_at.any():
            return Casual(mean=_mean_of(chances), stuck=0, distribution=chances)
        uncapped = absorption(chain, free, None, work)
        stuck = min(float(uncapped.visits[stuck_at[:-1]].sum()), 1)
        if pick_up is None:
            return Casual(mean=None, stuck=stuck, distribution=uncapped.scores)
        return Casual(mean=_mean_of(chances), stuck=stuck, distribution=chances)

    @property
    def _best(self) -> Policy:
        if not self.playable:
            raise ValueError(f"Hole {self.rules.hole.number} was not checked, and has no figures")
        return self.policies.best

    @property
    def _chain(self) -> MarkovChain:
        return self._chains.chain(self._best, self._tee)

    @cached_property
    def _absorption(self) -> Absorption:
        return self._chains.absorption(self._best, self._tee, self.rules.pick_up)

    def _strokes(self, stage: Stage, square: Square) -> float:
        strokes = float(stage.to_go[self.space.state_of(square)])
        return inf if strokes >= NEVER else strokes

    def _chance_of(self, watch: Watch) -> float:
        chain = self._chain
        watched = chain.watched(watch)
        if not watched.any():
            return 0.0
        unmet = absorption(chain, chain.chance - watched, self.rules.pick_up, self._chains.job())
        return min(float((unmet.visits[chain.source] * watched).sum()), 1.0)

    def _lines_can_fail(self) -> bool:
        """Whether any lie, club and terrain hold a fault, whether or not a ball gets there."""
        tables, space = self.solution.tables, self.space
        swings = [(lie, club) for lie in space.lies for club in self.board.clubs]
        if any(tables.swing(*swing).counterexamples for swing in swings):
            return True
        ends = (r.end for swing in swings for r in tables.board.readings(space.terrains, *swing))
        return any(isinstance(end, Fail) for end in ends)


def _mean_of(chances: dict[int, float]) -> float:
    return sum(score * chance for score, chance in chances.items())
