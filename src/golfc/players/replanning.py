"""Replanning: best play among other balls, taken to stay where they are."""

from collections.abc import Collection
from functools import lru_cache
from itertools import count, pairwise
from math import isinf

from golfc.analysis.board.hole import BoardHole
from golfc.analysis.board.policy import Policies
from golfc.analysis.board.solution import Solution
from golfc.analysis.board.tables import LineTables
from golfc.budget import OverBudgetError, board_budget
from golfc.play.needs import BoardView
from golfc.rules.board import BoardRules
from golfc.rules.flowchart import Flowchart, Reading
from golfc.rules.geometry import Square

# No terrain's name has a space.
_WITH_BALL = " with a ball"
_PRIVATE_USE = 0xE000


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
            solution = Solution(
                board, LineTables(board), board_budget("Finding a way past the other balls")
            )
            hole = BoardHole(board, Policies(solution))
            # Solving is lazy, and must be done within this budget.
            hole.to_go(board.tee)
    except OverBudgetError:
        return None
    return hole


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

    def swing(self, lie: str, club: str | None) -> Flowchart:
        return self._empty.swing(lie.removesuffix(_WITH_BALL), club)

    def read(
        self, trigger: str, terrain: str, lie: str, club: str | None, *, ball: bool = False
    ) -> Reading:
        under, lie = terrain.removesuffix(_WITH_BALL), lie.removesuffix(_WITH_BALL)
        return self._empty.read(trigger, under, lie, club, ball=ball or under != terrain)
