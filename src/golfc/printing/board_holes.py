"""The holes on each board: where they start and end, and the ground that play uses."""

from collections.abc import Callable
from dataclasses import dataclass, field

from golfc.analysis.survey import Survey
from golfc.describe.styles import tee_colours
from golfc.model import Board
from golfc.printing.board_view import View
from golfc.printing.line_of_play import cheapest_line
from golfc.rules.board import BoardRules
from golfc.rules.geometry import Grid, Point, Square
from golfc.rules.terrains import kind_of

# What a square costs the line of play, by its kind. The fairway costs 1.
_ROUGH, _IN_THE_WAY = 3, 20
_COSTS = {
    "fairway": 1,
    "slope": 1,
    # Hazards are there to be carried.
    **dict.fromkeys(("sand", "water", "marsh"), 1.5),
    **dict.fromkeys(("rough", "path"), _ROUGH),
    **dict.fromkeys(("tree", "gorse", "rock", "bounds"), _IN_THE_WAY),
}
# How many squares outside the ground that best play uses the line may go.
_DETOUR = 6
# Over more squares than this, the line is best play's likeliest route.
_MOST_SEARCHED = 6000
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
    line, search = route, View.around(board.grid, used, _DETOUR)
    if len(search.rows) * len(search.columns) <= _MOST_SEARCHED:
        line = cheapest_line(search, _ground(board, used), board.tee, board.cup)
    view = View.around(board.grid, [*used, *line], _MARGIN)
    return DrawnHole(number, tees, board.cup, list(map(board.grid.centre, line)), view), board.board


def _ground(board: BoardRules, used: list[Square]) -> Callable[[Square], float]:
    """Ground of no known kind counts as fairway if best play uses it, and otherwise as trees."""
    played = set(map(board.terrain, used))
    costs = {
        name: _COSTS.get(kind_of(name), 1 if name in played else _IN_THE_WAY)
        for name in (*board.rules.terrains, *played)
    }
    return lambda square: costs.get(board.terrain(square), _ROUGH)
