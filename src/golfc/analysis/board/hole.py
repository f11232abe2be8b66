"""One hole on a board, from one tee: its figures, each worked out when first asked for."""

from collections.abc import Collection, Hashable, Sequence
from functools import cached_property
from itertools import product
from math import inf

import numpy as np

from golfc import limits
from golfc.analysis.board.arrays import Floats, keep_freed_memory
from golfc.analysis.board.chain import Chain
from golfc.analysis.board.plan import Plan, Plans
from golfc.analysis.board.reach import Reach
from golfc.analysis.board.solution import NEVER, Solution, Stage
from golfc.analysis.board.tables import Tables, Watch
from golfc.analysis.board.travel import Travel
from golfc.analysis.board.walk import Walk, walk
from golfc.analysis.board.work import board_budget
from golfc.analysis.mishaps import Mishap
from golfc.analysis.result import Casual
from golfc.analysis.scores import FloatScores
from golfc.rules.board import BoardRules
from golfc.rules.geometry import Square
from golfc.rules.hole import HoleRules
from golfc.rules.steps import Fail
from golfc.rules.written import WrittenLine

# A shot played less often than this in a round of the hole is not worth drawing.
_LIKELY = 0.005
_STEPS_A_READING = 2_000
# About what an ordinary solve comes to.
_STEPS_A_MOVE = 40


class BoardSolver:
    """Holes share a solve when they share a green, rules and the facts that those rules read."""

    def __init__(self) -> None:
        self.work = board_budget("Finding best play on this course")
        self.travel = Travel()
        self._tables: dict[Hashable, Tables] = {}
        self._plans: dict[Hashable, Plans] = {}
        self._moves = 0
        keep_freed_memory()

    def hole(self, rules: HoleRules) -> "BoardHole":
        board = BoardRules(rules)
        key = (rules.reading_key, rules.hole.green)
        if key not in self._plans:
            # Each terrain's lines are read for each lie and club.
            self.work.spend(_STEPS_A_READING * len(rules.terrains) ** 2 * len(board.clubs))
            tables = self._tables.setdefault(rules.reading_key, Tables(board))
            solution = Solution(board, tables, self.work)
            # Refuses now what would run out later.
            if (self._moves + solution.moves) * _STEPS_A_MOVE > limits.BOARD_STEPS:
                raise self.work.error()
            self._moves += solution.moves
            self._plans[key] = Plans(solution)
        return BoardHole(board, self._plans[key], self.travel)


class BoardHole:
    """The figures are best play's, and mean something only if the hole is `playable`."""

    def __init__(self, board: BoardRules, plans: Plans, travel: Travel | None = None) -> None:
        self._travel = travel or Travel()
        self.board, self.rules, self.plans = board, board.rules, plans
        self.solution, self.ground = plans.solution, plans.solution.ground
        self._tee = self.ground.state_of(board.tee)

    @cached_property
    def mishaps(self) -> list[Mishap]:
        """The faults in the lines that a ball can meet. If there are any, there are no figures."""
        if self.plans.can_fail is None:
            self.plans.can_fail = self._lines_can_fail()
        return self.reach.mishaps if self.plans.can_fail else []

    @property
    def playable(self) -> bool:
        return not self.mishaps and self.uncapped_mean <= limits.BEST_PLAY_MEAN + 1e-9

    @property
    def uncapped_mean(self) -> float:
        """Infinite if the cup is not certain. Past the limit of 500 it may be too low."""
        at_least = self._strokes(self.solution.outline[0], self.board.tee)
        return at_least if at_least > limits.BEST_PLAY_MEAN + 1 else self.to_go(self.board.tee)

    @property
    def mean(self) -> float:
        return self.uncapped_mean if self.rules.pick_up is None else self.scores.mean

    @cached_property
    def scores(self) -> FloatScores:
        chances = self._walk.scores
        mean = self.uncapped_mean if self.rules.pick_up is None else _mean_of(chances)
        return FloatScores(chances, mean)

    def to_go(self, square: Square, kept: str | None = None) -> float:
        """Infinite where the cup is not certain. Past the limit of 500 it may be too low."""
        return self._strokes(self.solution.stages[self.solution.stage_of(kept)], square)

    @cached_property
    def to_go_grid(self) -> Floats:
        """`to_go` for each square, with no club kept, and nan where a ball cannot rest."""
        to_go = self.solution.stages[0].to_go
        return self.ground.as_grid(np.where(to_go >= NEVER, inf, to_go), 0.0, np.nan)

    @cached_property
    def visits_grid(self) -> Floats:
        """The strokes played from each square, on average."""
        visits = np.bincount(self._chain.states, self._walk.visits, self.ground.count)
        return self.ground.as_grid(visits.astype(float), 0.0, 0.0)

    def routes(self) -> list[tuple[Square, Square, float]]:
        """The likely shots, likeliest first: from where, to where, and how often on average."""
        chain, ground = self._chain, self.ground
        cells = np.append(ground.cells[chain.states], ground.cup).astype(np.int64)
        shots, which = np.unique(
            cells[chain.source] * ground.size + cells[chain.target], return_inverse=True
        )
        times = np.bincount(which, self._walk.visits[chain.source] * chain.chance)
        starts, ends = np.divmod(shots, ground.size)
        likely = np.flatnonzero((times >= _LIKELY) & (starts != ends))
        return [
            (ground.square_of(int(starts[i])), ground.square_of(int(ends[i])), float(times[i]))
            for i in likely[np.argsort(-times[likely], kind="stable")]
        ]

    def likely_route(self) -> list[Square]:
        """One way that best play is likely to go, from the tee to the cup."""
        cells = self.ground.cells[self._chain.states[self._chain.likely_nodes()]]
        return [*map(self.ground.square_of, cells.tolist()), self.board.cup]

    @cached_property
    def bites(self) -> dict[str, float]:
        """The chance that each bites at least once: the hole's hazards, and costly terrains."""
        watches = {name: _hazard_watch(name) for name in self.rules.hazards}
        for terrain in self.rules.terrains:
            if terrain in self.ground.terrains and self._punishes(terrain):
                watches.setdefault(terrain, _terrain_watch(terrain))
        return {name: self._chance_of(watch) for name, watch in watches.items()}

    def chances(self, groups: Sequence[Collection[WrittenLine]]) -> list[float]:
        """For each group, the chance that one of its lines applies at least once."""
        return [self._chance_of(_lines_watch(frozenset(group))) for group in groups]

    @property
    def applied(self) -> set[WrittenLine]:
        """The lines that apply under some legal play."""
        return self.reach.applied

    def applied_among_balls(self) -> set[WrittenLine]:
        """The `over` and `onto` lines that might apply with other balls on the board.

        Those can send a ball where it never goes alone, so every lie is tried with every terrain.
        """
        ground, effect = self.ground, self.solution.tables.board.effect
        squares = [(name, False) for name in ground.terrains] + [(n, True) for n in ground.lies]
        cases = product(("over", "onto"), squares, ground.lies, self.board.clubs)
        return {
            line
            for trigger, (terrain, ball), lie, club in cases
            for line in effect(trigger, terrain, lie, club, ball=ball).lines
        }

    @cached_property
    def reach(self) -> Reach:
        return self._travel.reach(self.solution, self._tee)

    @cached_property
    def casual(self) -> Casual:
        work = self._travel.job(f"Following the casual player round hole {self.rules.hole.number}")
        chain, pick_up = Chain(self.plans.casual, self._tee, work), self.rules.pick_up
        stuck_at = np.append(chain.stuck(), False)
        free = np.where(stuck_at[chain.source], 0, chain.chance)
        if not stuck_at.any() or pick_up is not None:
            chances = walk(chain, chain.chance, pick_up, work).scores
            if not stuck_at.any():
                return Casual(mean=_mean_of(chances), stuck=0, distribution=chances)
        uncapped = walk(chain, free, None, work)
        stuck = min(float(uncapped.visits[stuck_at[:-1]].sum()), 1)
        if pick_up is None:
            return Casual(mean=None, stuck=stuck, distribution=uncapped.scores)
        return Casual(mean=_mean_of(chances), stuck=stuck, distribution=chances)

    @property
    def _best(self) -> Plan:
        if not self.playable:
            raise ValueError(f"Hole {self.rules.hole.number} was not checked, and has no figures")
        return self.plans.best

    @property
    def _chain(self) -> Chain:
        return self._travel.chain(self._best, self._tee)

    @cached_property
    def _walk(self) -> Walk:
        return self._travel.walk(self._best, self._tee, self.rules.pick_up)

    def _strokes(self, stage: Stage, square: Square) -> float:
        strokes = float(stage.to_go[self.ground.state_of(square)])
        return inf if strokes >= NEVER else strokes

    def _chance_of(self, watch: Watch) -> float:
        chain = self._chain
        watched = chain.watched(watch)
        if not watched.any():
            return 0.0
        unmet = walk(chain, chain.chance - watched, self.rules.pick_up, self._travel.job())
        return min(float((unmet.visits[chain.source] * watched).sum()), 1.0)

    def _punishes(self, terrain: str) -> bool:
        watch = _terrain_watch(terrain)
        triggers = ("from", "over", "onto")
        blocks = [block for trigger in triggers for block in self.rules.blocks(trigger, terrain)]
        return any(watch(line, terrain) for block in blocks for line in block.lines)

    def _lines_can_fail(self) -> bool:
        """Whether any lie, club and terrain hold a fault, whether or not a ball gets there."""
        tables, ground = self.solution.tables, self.ground
        swings = [(lie, club) for lie in ground.lies for club in self.board.clubs]
        return any(tables.swing(*swing).mishaps for swing in swings) or any(
            isinstance(tables.board.effect(trigger, terrain, *swing, ball=ball).end, Fail)
            for swing in swings
            for trigger in ("over", "onto")
            for terrain in ground.terrains
            for ball in (False, True)
        )


def _mean_of(chances: dict[int, float]) -> float:
    return sum(score * chance for score, chance in chances.items())


def _lines_watch(lines: Collection[WrittenLine]) -> Watch:
    return lambda line, terrain: line in lines


def _hazard_watch(hazard: str) -> Watch:
    return lambda line, terrain: hazard in line.hazards


def _terrain_watch(name: str) -> Watch:
    """A terrain bites when a line written for it adds strokes or sends the ball back."""

    def watch(line: WrittenLine, terrain: str) -> bool:
        return (terrain == name and name in line.block.places) and any(
            action.do in ("add", "drop back", "replay") for action in line.line.actions
        )

    return watch
