"""The holes on each board: where they start and end, and the ground that play uses."""

from dataclasses import dataclass, field
from itertools import product

from golfc.analysis.survey import Survey
from golfc.describe.styles import tee_colours
from golfc.model import Board
from golfc.printing.board_view import View
from golfc.rules.geometry import Grid, Point, Square
from golfc.rules.terrains import kind_of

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
    view, centre = View.around(board.grid, used, _MARGIN), board.grid.centre
    squares = product(view.rows, view.columns)
    wooded = {name for name in board.rules.terrains if kind_of(name) == "tree"}
    trees = [centre(square) for square in squares if board.terrain(square) in wooded]
    line = _simplified(list(map(centre, route)), trees)
    return DrawnHole(number, tees, board.cup, line, view), board.board


def _simplified(points: list[Point], trees: list[Point]) -> list[Point]:
    """The Douglas-Peucker algorithm, which here also keeps a bend that goes round a tree."""
    kept, spans = {0, len(points) - 1}, [(0, len(points) - 1)]
    while spans:
        first, last = spans.pop()
        start, way = points[first], points[last] - points[first] or 1
        strays = [(abs(((points[i] - start) / way).imag * way), i) for i in range(first + 1, last)]
        # For each tree: how far along the line it is, and how far to the side.
        places = ((tree - start) / way for tree in trees if strays)
        blocked = any(0 < place.real < 1 and abs(place.imag * way) < 0.5 for place in places)
        if not blocked:
            strays = [(far, i) for far, i in strays if abs(points[i] - points[-1]) > _APPROACH]
        stray, bend = max(strays, default=(0, 0))
        if stray > (0.1 if blocked else _STRAIGHT):
            kept.add(bend)
            spans += [(first, bend), (bend, last)]
    return [points[i] for i in sorted(kept)]
