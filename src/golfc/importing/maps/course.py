"""A map's elements as a course for a game, with the credit that the map's licence asks for."""

from collections.abc import Callable
from math import isfinite

from golfc.budget import OverBudgetError
from golfc.diagnostics import FieldPath, refusal
from golfc.english import listed, named_holes
from golfc.importing.account import Account
from golfc.importing.course_file import hazards_in
from golfc.importing.maps.boards import fitted_boards, with_boards
from golfc.importing.maps.courses import chosen_courses
from golfc.importing.maps.formats import MapElement
from golfc.importing.maps.ground import ground_round
from golfc.importing.maps.hazards import hazards_of
from golfc.importing.maps.holes import RealHole, real_holes
from golfc.importing.maps.legend import legend_of
from golfc.importing.scorecard import Choices
from golfc.model import Course, Hole, Layer
from golfc.model.markers import is_own_map
from golfc.rules.hole import metres_of
from golfc.rules.layers import playable_pars

CREDIT = "Map data © OpenStreetMap contributors, under the ODbL: openstreetmap.org/copyright"


def course_of(
    elements: list[MapElement],
    games: tuple[Layer, ...],
    choices: Choices,
    account: Account,
    progress: Callable[[float], None],
) -> tuple[Course, dict[FieldPath, list[str]]]:
    """The course, with no title if the map has none, and the comments that go in its file."""
    picked, flat = chosen_courses(elements, choices.courses, account)
    lines = [hole.line for course in picked for hole in course.holes]
    ground = ground_round(lines, elements, flat, account)
    real = real_holes(picked, ground, playable_pars(games), account)
    names = hazards_in(games)
    hazards = hazards_of(real, ground, names, account)
    club, parts = picked[0].club, listed(filter(None, (course.part for course in picked)))
    course = Course(
        format=1,
        title=", ".join(filter(None, (club, parts))) if club else "",
        games=games,
        no_hazards=bool(names) and not any(hazards),
        notes=(CREDIT,),
        holes=tuple(
            _hole(hole, found, choices, is_joined=len(picked) > 1)
            for hole, found in zip(real, hazards, strict=True)
        ),
    )
    if not course.on_board:
        return course, {}
    legend = legend_of(games)
    try:
        fitted = fitted_boards(
            course, real, ground, legend, account, progress, one_board=choices.one_board
        )
    except OverBudgetError as error:
        if not choices.one_board:
            raise
        message = f"One board for the whole course is too much to solve in {games[0].name}."
        hint = "Import it without --one-board, for a small map to each hole."
        raise refusal(error.diagnostics[0].code, message, hint) from None
    if not isfinite(fitted[-1].strokes):
        holes = named_holes(hole.number for hole in fitted[-1].holes)
        message = f"In {games[0].name}, {holes} cannot be finished at any scale that was tried."
        hint = (
            "Try the game on a small board with `golfc check`. The ball must be able to cross"
            f" {legend.terrains['rough'].name} and stop on the cup, as with a move of 1."
        )
        raise refusal("game-not-playable", message, hint)
    comments: dict[FieldPath, list[str]] = {("boards",): [f"On the map:   {legend.key}"]}
    for at, board in enumerate(fitted):
        place = "holes" if is_own_map(board.board) else "boards"
        comments[place, at] = [f"A {legend.cell} is {board.yards_a_square:.0f} yards long."]
    return with_boards(course, fitted), comments


def _hole(real: RealHole, hazards: tuple[str, ...], choices: Choices, *, is_joined: bool) -> Hole:
    in_metres = choices.units == "metres"
    is_moved = real.real_number != real.number and not is_joined
    return Hole(
        number=real.number,
        name=real.mapped.name or None,
        par=(real.par,),
        yards=() if in_metres else (real.yards,),
        metres=(metres_of(real.yards),) if in_metres else (),
        index=(real.index,) if real.index else (),
        hazards=hazards,
        notes=(f"Hole {real.real_number} on the real course.",) * is_moved,
    )
