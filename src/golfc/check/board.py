"""Finds what ruins a board: a cup out of reach, a pocket, a par far from the truth."""

from collections.abc import Iterable, Iterator
from math import inf

from golfc import limits
from golfc.analysis.board.pockets import Pocket, pockets_of
from golfc.analysis.board.states import StateSpace
from golfc.analysis.board.tables import LineTables
from golfc.analysis.scores import round_half_up
from golfc.analysis.survey import AnyBoardHole, Survey
from golfc.budget import OverBudgetError
from golfc.check.counterexamples import too_much_work
from golfc.check.wording import Place, on_holes, places_of
from golfc.diagnostics import Fault, FieldPath
from golfc.english import counted, listed
from golfc.rules.board import BoardRules
from golfc.rules.geometry import Square, square_name
from golfc.rules.hole import HoleRules

# A board with more pockets than this has a fault in its rules, which one warning shows.
_MOST_POCKETS = 20
_SQUARES_NAMED = 4


def board_errors(survey: Survey, numbers: Iterable[int]) -> list[Fault]:
    """The holes that cannot be played. Those that fail alike at one cup share an error."""
    failing: dict[tuple[str | None, bool], list[Place]] = {}
    over_budget = []
    for place in places_of(survey.course, numbers):
        rules = survey.rules(*place)
        try:
            hole = survey.board_hole(rules)
            if not hole.counterexamples and not hole.playable:
                failing.setdefault((rules.hole.green, hole.uncapped_mean == inf), []).append(place)
        except OverBudgetError as error:
            over_budget = [too_much_work(rules, error)]
            break
    faults = []
    for (_, lost), places in failing.items():
        describe = _cup_out_of_reach if lost else _too_long
        faults.append(describe(_hole_at(survey, places[0]), on_holes(survey.course, places)))
    return faults + over_budget


def board_warnings(survey: Survey) -> list[Fault]:
    return [*_pockets(survey), *_odd_pars(survey)]


def plays_alike(a: HoleRules, b: HoleRules) -> bool:
    """Whether the two give the same throws, moves and pick-up on this hole's board."""
    first, second = BoardRules(a), BoardRules(b)
    if _settings(first) != _settings(second):
        return False
    one, other = LineTables(first), LineTables(second)
    space = StateSpace(first, one)
    for lie in space.lies:
        for club in first.clubs:
            swing, changed = one.swing(lie, club), other.swing(lie, club)
            faults = len(swing.counterexamples), len(changed.counterexamples)
            if swing.chances != changed.chances or faults[0] != faults[1]:
                return False
            readings = (board.readings(space.terrains, lie, club) for board in (first, second))
            if swing.chances and any(x.effect != y.effect for x, y in zip(*readings, strict=True)):
                return False
    return True


def _settings(board: BoardRules) -> tuple[object, ...]:
    rules, on_map = board.rules, set().union(*board.board.rows)
    # A rule that only recolours a terrain shows on the printed board, so it is not idle.
    drawn = {name: (t.character, t.colour) for name, t in rules.terrains.items()}
    return (
        {name: look for name, look in drawn.items() if look[0] in on_map},
        board.clubs,
        rules.choose_club_once,
        board.directions,
        board.cup_catches,
        rules.pick_up,
    )


def _hole_at(survey: Survey, place: Place) -> AnyBoardHole:
    return survey.board_hole(survey.rules(*place))


def _square_path(hole: AnyBoardHole, square: Square) -> FieldPath:
    number = hole.rules.course.boards.index(hole.board.board)
    return ("boards", number, "rows", *square)


def _cup_out_of_reach(hole: AnyBoardHole, holes: str) -> Fault:
    board = hole.board
    cup, tee = square_name(*board.cup), square_name(*board.tee)
    others = [(_square_path(hole, board.cup), f"the cup, {cup}")]
    pockets = pockets_of(hole)
    if not pockets or any(board.tee in p.squares and not p.kept for p in pockets):
        message = f"On {holes}, the cup at {cup} cannot be reached from the tee at {tee}."
        hint = (
            "No run of legal moves leads there. Open a way through whatever walls in the cup or "
            "the tee, and check that the dice give a distance that can stop the ball on the cup."
        )
    else:
        trap = pockets[0].squares[0]
        message = (
            f"On {holes}, the cup at {cup} cannot be reached for certain: however the ball is "
            f"played from {tee}, it may get stuck for good, as it would at {square_name(*trap)}."
        )
        hint = "A player must move if any move is legal. Give that square a way out, or fill it in."
        if not hole.board.has_plain_flight:
            hint = "Bad luck can leave the ball there. Give that square a way out, or fill it in."
        others.append((_square_path(hole, trap), "no way to the cup from here"))
    at = hole.rules.at
    return Fault("unreachable-cup", message, at, hint, "cannot be finished", tuple(others))


def _too_long(hole: AnyBoardHole, holes: str) -> Fault:
    board = hole.board
    cup, tee = square_name(*board.cup), square_name(*board.tee)
    message = (
        f"On {holes}, even best play from {tee} to the cup at {cup} averages more than the limit "
        f"of {limits.BEST_PLAY_MEAN} strokes."
    )
    hint = "Move the tee nearer, or make the cup easier to hit, for instance with `cup catches 1`."
    others = ((_square_path(hole, board.cup), f"the cup, {cup}"),)
    return Fault("hole-too-long", message, hole.rules.at, hint, "takes too long", others)


def _pockets(survey: Survey) -> Iterator[Fault]:
    found: dict[FieldPath, tuple[Pocket, list[Place]]] = {}
    for place in places_of(survey.course):
        hole = _hole_at(survey, place)
        for pocket in pockets_of(hole):
            found.setdefault(_square_path(hole, pocket.squares[0]), (pocket, []))[1].append(place)
    for at, (pocket, places) in list(found.items())[:_MOST_POCKETS]:
        names = [square_name(*square) for square in pocket.squares[: _SQUARES_NAMED + 1]]
        if len(names) > _SQUARES_NAMED:
            names[-2:] = [counted(len(pocket.squares) - _SQUARES_NAMED + 1, "more square")]
        keeping = f" once the {pocket.kept} is kept" if pocket.kept else ""
        message = (
            f"On {on_holes(survey.course, places)}, a ball can enter the pocket at {listed(names)} "
            f"and never leave it{keeping}."
        )
        hint = "Best play keeps out, but a player may not. Give it a way out, or fill it in."
        yield Fault("pocket", message, at, hint, "no way to the cup from here", severity="warning")


def _odd_pars(survey: Survey) -> Iterator[Fault]:
    course = survey.course
    odd: dict[FieldPath, list[Place]] = {}
    for place in places_of(course):
        rules = survey.rules(*place)
        if rules.par and abs(rules.par - survey.board_hole(rules).uncapped_mean) >= 1 - 1e-9:
            written = course.tee_sets.index(place[1]) if len(rules.hole.par) > 1 else 0
            odd.setdefault((*rules.at, "par", written), []).append(place)
    for at, places in odd.items():
        hole = _hole_at(survey, places[0])
        mean, par = hole.uncapped_mean, round_half_up(hole.uncapped_mean)
        message = (
            f"On {on_holes(course, places[:1])}, par is {hole.rules.par} but best play averages "
            f"{mean:.2f} strokes."
        )
        hint = f"Make it par {par}, or leave `par` out to have it worked out."
        yield Fault("odd-par", message, at, hint, f"plays as a par {par}", severity="warning")
