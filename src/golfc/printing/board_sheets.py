"""A board at playing size: on one sheet if it fits, and otherwise cut into tiles."""

import re
from dataclasses import dataclass
from itertools import pairwise, product
from math import ceil
from typing import Any

from golfc.analysis.survey import Survey
from golfc.describe.text import shortened
from golfc.describe.wording import capitalised, spoken
from golfc.diagnostics import refusal
from golfc.english import named_holes
from golfc.model import Board, Course
from golfc.model.markers import is_own_map, names_itself
from golfc.printing.board_art import board_key, board_svg
from golfc.printing.board_holes import Plan, plans
from golfc.printing.board_view import View
from golfc.printing.paper import PAWN_SQUARE, PENCIL_SQUARE, SMALLEST_SQUARE, Paper
from golfc.rules.geometry import Grid, find_marker, square_name

MOST_SHEETS = 200
# Millimetres, which the template keeps to: a page's margin, and the room for its head and key.
_MARGIN, _HEAD, _KEY = 9, 8, 22
_LETTERING = 2.8
_ROOMY_SQUARE = 28
_MOST_NAMES, _LONGEST_NAME = 18, 24
# Such a name says no more than the hole's number on the marker does.
_NUMBERED = re.compile(r"(tee|green)-[0-9]+")


@dataclass(frozen=True)
class Tiling:
    landscape: bool
    # The height of a square, in millimetres.
    square: float
    rows: list[range]
    columns: list[range]

    @property
    def sheets(self) -> int:
        return len(self.rows) * len(self.columns)


def tiling(plan: Plan, paper: Paper, square: float | None) -> Tiling:
    """The fewest sheets. With no size asked for, squares grow to fill them.

    A hole's own map is kept to one sheet if its squares can still take a pencil.
    """

    def best(least: float) -> Tiling:
        ways = [_tiled(plan.grid, paper, least, not square, wide) for wide in (True, False)]
        return min(ways, key=lambda way: (way.sheets, -way.square))

    if is_own_map(plan.board) and (whole := best(square or PENCIL_SQUARE)).sheets == 1:
        return whole
    return best(square or PAWN_SQUARE)


def board_sheets(
    survey: Survey, paper: Paper, square: float | None, low_ink: bool = False
) -> list[dict[str, Any]]:
    boards = plans(survey) if survey.course.on_board else []
    tilings = [tiling(plan, paper, square) for plan in boards]
    if (sheets := sum(way.sheets for way in tilings)) > MOST_SHEETS:
        message = f"The board would take {sheets:,} sheets, and the limit is {MOST_SHEETS}."
        hint = (
            f"Print a --booklet, or smaller squares with --square: they are "
            f"{square or PAWN_SQUARE:g} mm, and can be as small as {SMALLEST_SQUARE}."
        )
        raise refusal("too-many-sheets", message, hint)
    return [_sheets(survey, plan, way, low_ink) for plan, way in zip(boards, tilings, strict=True)]


def board_title(course: Course, plan: Plan) -> str:
    if is_own_map(plan.board) and plan.holes:
        hole = next(hole for hole in course.holes if hole.number == plan.holes[0].number)
        return ": ".join(filter(None, [f"Hole {hole.number}", hole.name]))
    number = next(n for n, board in enumerate(course.boards, 1) if board is plan.board)
    parts = [f"Board {number}" * (len(course.boards) > 1), plan.board.title]
    return ": ".join(filter(None, parts)) or course.title


def marker_names(board: Board) -> list[tuple[str, str]]:
    """The tees and greens that have names, with their squares. On the map they would hide it."""
    found = []
    for kind, markers in (("Tees", board.tees), ("Greens", board.greens)):
        named = [
            f"{shortened(spoken(m.name, capital=True), _LONGEST_NAME)} {square_name(*square)}"
            for m in markers
            if not (names_itself(m) or _NUMBERED.fullmatch(m.name) or is_own_map(board))
            and (square := find_marker(board.rows, m.character))
        ]
        if 0 < len(named) <= _MOST_NAMES:
            found.append((kind, ", ".join(named)))
    return found


def _tiled(grid: Grid, paper: Paper, least: float, grow: bool, landscape: bool) -> Tiling:
    frame = 2 * _MARGIN + 4 * _LETTERING
    room = complex(*(reversed(paper) if landscape else paper)) - complex(frame, frame + _HEAD)
    # Hexes are closer across than down, and the last of them overhang.
    one, two = (grid.bounds(range(1), range(count))[1] for count in (1, 2))
    pitch = (two - one).real
    most = (room / least - complex(one.real - pitch, two.imag - 1)).conjugate()
    rows = _cut(grid.height, max(1, int(-most.imag)))
    columns = _cut(grid.width, max(1, int(most.real / pitch)))
    views = [View(grid, *part) for part in product(rows, columns[:: max(1, len(columns) - 1)])]
    # A lone sheet has the key under the board if there is room, and else on the page after.
    if len(views) == 1 and views[0].scale_in(room - _KEY * 1j) >= least:
        room -= _KEY * 1j
    filling = min(_ROOMY_SQUARE, *(view.scale_in(room) for view in views))
    return Tiling(landscape, int(filling * 10) / 10 if grow else least, rows, columns)


def _cut(squares: int, most: int) -> list[range]:
    """As few parts as will do, of nearly equal size, and a largest first."""
    parts = ceil(squares / most)
    return [range(a, b) for a, b in pairwise(ceil(squares * i / parts) for i in range(parts + 1))]


def _sheets(survey: Survey, plan: Plan, way: Tiling, low_ink: bool) -> dict[str, Any]:
    course, numbers = survey.course, [hole.number for hole in plan.holes]
    views = [View(plan.grid, *part) for part in product(way.rows, way.columns)]
    about = capitalised(named_holes(numbers)) if len(course.boards) > 1 and numbers else ""
    if is_own_map(plan.board) and numbers:
        about = f"Par {survey.par(numbers[0])}  ·  {course.title}"
    overview = None
    if len(views) > 1:
        overview = board_svg(course, plan, low_ink=low_ink, overlay=_sheet_marks(plan, views))

    def tile(view: View) -> dict[str, Any]:
        size = view.box[1] * way.square
        return {
            "svg": board_svg(
                course, plan, view, lettering=_LETTERING / way.square, low_ink=low_ink
            ),
            "width": size.real + 4 * _LETTERING,
            "height": size.imag + 4 * _LETTERING,
            "squares": " to ".join(view.corners),
        }

    return {
        "title": board_title(course, plan),
        "about": about,
        "landscape": way.landscape,
        "wide": plan.grid.width > plan.grid.height,
        "key": board_key(course, plan, low_ink=low_ink),
        "names": marker_names(plan.board),
        "overview": overview,
        "across": len(way.columns),
        "tiles": list(map(tile, views)),
    }


def _sheet_marks(plan: Plan, views: list[View]) -> str:
    """Each sheet's outline and name, to go over the whole board."""
    right, bottom = (sum(views[-1].frame[axis::2]) for axis in (0, 1))
    size = min(min(view.frame[2] for view in views) / 5, max(right, bottom) / 55)
    label, marks = (70 + 19j) * size / 15, []
    spots = [views[0].centre(s) for hole in plan.holes for s in (hole.cup, *hole.tees.values())]

    def covered(corner: complex) -> int:
        """How many tees and flags a name there would hide."""
        offsets = (spot - corner - label / 2 for spot in spots)
        reach = label / 2 + size * (0.5 + 0.5j)
        return sum(abs(o.real) < reach.real and abs(o.imag) < reach.imag for o in offsets)

    for number, view in enumerate(views, 1):
        x, y, width, height = view.frame
        corners = product((y, y + height - label.imag), (x, x + width - label.real))
        place = min((complex(left, top) for top, left in corners), key=covered)
        marks.append(
            f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="none" '
            f'stroke="#333" stroke-width="{size / 9:.1f}"/>'
            f'<g transform="translate({place.real:.1f} {place.imag:.1f}) scale({size / 15:.3f})">'
            '<path d="M0 0h70v19h-70z" fill="#fff" stroke="#333"/><text x="5" y="14" '
            f'font-size="14" font-style="italic" fill="#333">Sheet {number}</text></g>'
        )
    return "".join(marks)
