"""The holes on each board: where they start and end, and the ground that play uses."""

from dataclasses import dataclass, field

from golfc.analysis.survey import Survey
from golfc.describe.styles import tee_colours
from golfc.model import Board
from golfc.printing.board_view import View
from golfc.rules.geometry import Grid, Point, Square

# A line of play bends only for a stroke that strays this many squares from the straight.
_STRAIGHT = 2
# It leaves out the chips and putts from this near the cup.
_APPROACH = 4
# A square is used if best play takes a stroke from it once in this many rounds.
_ROUNDS = 40
_MARGIN = 2


@dataclass(frozen=True)
class DrawnHole:
    number: int
    # Where each tee set starts.
    tees: dict[str | None, Square]
    cup: Square
    # The line of play, from the first tee set's tee, in squares.
    line: list[Point]
    # The part of the board that the hole uses.
    view: View


@dataclass(frozen=True)
class Plan:
    """A board with its holes."""

    board: Board
    grid: Grid
    colours: dict[str, str]
    holes: list[DrawnHole] = field(default_factory=list)


def plans(survey: Survey) -> list[Plan]:
    """In the course's order. A board that is played as squares and as hexes has one for each."""
    course, colours = survey.course, tee_colours(survey.course.tees)
    found: dict[int, dict[bool, Plan]] = {id(board): {} for board in course.boards}
    for hole in course.holes:
        drawn, board = _drawn(survey, hole.number)
        plan = Plan(board, drawn.view.grid, colours)
        found[id(board)].setdefault(plan.grid.ways == 6, plan).holes.append(drawn)
    ways = survey.rules(course.holes[0].number).directions
    return [
        plan
        for board in course.boards
        for plan in found[id(board)].values() or [Plan(board, Grid.of(board.rows, ways), colours)]
    ]


def _drawn(survey: Survey, number: int) -> tuple[DrawnHole, Board]:
    solved = {tee: survey.board_hole(survey.rules(number, tee)) for tee in survey.course.tee_sets}
    first = next(iter(solved.values()))
    board = first.board
    tees, route = {tee: hole.board.tee for tee, hole in solved.items()}, first.likely_route()
    used = [*route, *tees.values(), *board.green]
    for hole in solved.values():
        rows, columns = (hole.visits_grid * _ROUNDS >= 1).nonzero()
        used += zip(rows.tolist(), columns.tolist(), strict=True)
    far = [square for square in route[1:] if board.from_cup(square) > _APPROACH]
    line = _simplified([board.grid.centre(square) for square in (board.tee, *far, board.cup)])
    view = View.around(board.grid, used, _MARGIN)
    return DrawnHole(number, tees, board.cup, line, view), board.board


def _simplified(points: list[Point]) -> list[Point]:
    """The Douglas-Peucker algorithm."""
    kept, spans = {0, len(points) - 1}, [(0, len(points) - 1)]
    while spans:
        first, last = spans.pop()
        way = points[last] - points[first] or 1
        strays = [
            (abs(((points[i] - points[first]) / way).imag * way), i) for i in range(first + 1, last)
        ]
        stray, bend = max(strays, default=(0, 0))
        if stray > _STRAIGHT:
            kept.add(bend)
            spans += [(first, bend), (bend, last)]
    return [points[i] for i in sorted(kept)]
