"""Replanning: best play among other balls, taken to stay where they are."""

from collections.abc import Collection
from functools import lru_cache
from itertools import count, pairwise
from math import inf, isinf

from golfc import limits
from golfc.analysis.board.hole import BoardHole
from golfc.analysis.board.policy import Policies
from golfc.analysis.board.solution import Solution
from golfc.analysis.board.tables import LineTables
from golfc.analysis.general.board.ground import Ground, LineLotteries
from golfc.analysis.general.board.hole import GeneralBoardHole
from golfc.analysis.general.board.problem import BoardProblem
from golfc.analysis.general.board.solution import BoardSolution
from golfc.budget import OverBudgetError, board_budget, dice_budget
from golfc.play.needs import BoardView
from golfc.rules.board import BoardRules, FlightLines
from golfc.rules.flowchart import Flowchart
from golfc.rules.geometry import Square
from golfc.rules.stroke import Position

# No terrain's name has a space.
_WITH_BALL = " with a ball"
_PRIVATE_USE = 0xE000
_FINDING = "Finding a way past the other balls"


def hole_to_plan_by(alone: BoardHole, view: BoardView) -> BoardHole:
    """The plan for an empty board serves until it stops bringing the ball on.

    A ball that is held up stays the farthest, so the others really do stay where they are, and
    that plan would shuffle behind them for good.
    """
    if not view.others or not alone.rules.minds_balls:
        return alone
    if all(alone.to_go(later) < alone.to_go(earlier) for earlier, later in pairwise(view.trail)):
        return alone
    among = _solved(view.board, frozenset(view.others.values()))
    return (
        alone
        if among is None or isinf(among.to_go(view.position.square, view.position.kept))
        else among
    )


@lru_cache(maxsize=4)
def _solved(empty: BoardRules, balls: frozenset[Square]) -> BoardHole | None:
    board = _Crowded(empty, balls)
    try:
        with board.rules.book.budget.apart():
            solution = Solution(board, LineTables(board), board_budget(_FINDING))
            hole = BoardHole(board, Policies(solution))
            # Solving is lazy, and must be done within this budget.
            hole.to_go(board.tee)
    except OverBudgetError:
        return None
    return hole


def solution_to_plan_by(alone: GeneralBoardHole, view: BoardView) -> BoardSolution | None:
    """The same for a general game. None while the plan for an empty board serves."""
    at = view.position
    values = [alone.value(at._replace(place=square)) for square in view.trail]
    if all(later < earlier for earlier, later in pairwise(values)):
        return None
    balls = frozenset(view.others.values())
    known = _solutions(alone, balls)
    # One serves for every square, with the counters that it began with and all that they lead to.
    if not known or (known[-1] and known[-1].value(at, 0) is None):
        known[:] = [_solved_from(alone, at, balls)]
    return None if known[-1] is None or known[-1].value(at, 0) == inf else known[-1]


@lru_cache(maxsize=4)
def _solutions(alone: GeneralBoardHole, balls: frozenset[Square]) -> list[BoardSolution | None]:
    """Holds the latest."""
    return []


def _solved_from(
    alone: GeneralBoardHole, start: Position, balls: frozenset[Square]
) -> BoardSolution | None:
    board = _Crowded(alone.board, balls)
    try:
        with board.rules.book.budget.apart():
            ground = Ground(board, LineLotteries(board, dice_budget(limits.CHOICE_STEPS)))
            return BoardProblem(ground, [start], board_budget(_FINDING)).solve(alone.solution.rest)
    except OverBudgetError:
        return None


class _Crowded(BoardRules):
    """The same board, on which a square with a ball is a terrain of its own."""

    def __init__(self, empty: BoardRules, balls: Collection[Square]) -> None:
        super().__init__(empty.rules)
        self._empty, rows = empty, list(self.board.rows)
        unused = (chr(point) for point in count(_PRIVATE_USE) if chr(point) not in empty.legend)
        for (row, column), character in zip(balls, unused, strict=False):
            self.legend[character] = empty.terrain((row, column)) + _WITH_BALL
            rows[row] = rows[row][:column] + character + rows[row][column + 1 :]
        self.board = self.board.model_copy(update={"rows": tuple(rows)})
        self.green = self.green.difference(balls)
        self._among: dict[FlightLines, FlightLines] = {}

    def swing(self, lie: str, club: str | None) -> Flowchart:
        return self._empty.swing(lie.removesuffix(_WITH_BALL), club)

    def flight_lines(self, lie: str, club: str | None) -> FlightLines:
        lines = self._empty.flight_lines(lie.removesuffix(_WITH_BALL), club)
        if lines not in self._among:
            self._among[lines] = _CrowdedLines(lines)
        return self._among[lines]


class _CrowdedLines(FlightLines):
    """An empty board's lines, which are read for a ball on the terrains that have one."""

    def __init__(self, empty: FlightLines) -> None:
        vars(self).update(vars(empty))

    def chart(
        self, trigger: str, terrain: str, ball: bool = False, look: bool = False
    ) -> Flowchart:
        under = terrain.removesuffix(_WITH_BALL)
        return super().chart(trigger, under, ball or under != terrain, look)
