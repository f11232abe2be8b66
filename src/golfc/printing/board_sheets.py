"""A board at playing size: on one sheet if it fits, and otherwise cut into tiles."""

from dataclasses import dataclass
from itertools import pairwise, product
from math import ceil
from typing import Any

from golfc.describe.wording import capitalised, spoken
from golfc.diagnostics import refusal
from golfc.english import listed, named_holes
from golfc.model import Board, Course
from golfc.printing.board_art import View, board_key, board_svg
from golfc.printing.paper import PAWN_SQUARE, SMALLEST_SQUARE, Paper
from golfc.rules.geometry import Grid

MOST_SHEETS = 200
# Millimetres, which the template keeps to: a page's margin, and the room for its head and key.
_MARGIN, _HEAD, _KEY = 8, 8, 22
_LETTERING = 2.8
_ROOMY_SQUARE = 28


@dataclass(frozen=True)
class Tiling:
    landscape: bool
    # The side of a square, in millimetres.
    square: float
    rows: list[range]
    columns: list[range]

    @property
    def sheets(self) -> int:
        return len(self.rows) * len(self.columns)


def tiling(board: Board, paper: Paper, square: float | None) -> Tiling:
    """The fewest sheets. With no size asked for, squares grow to fill them."""
    ways = [_tiled(board, paper, square, landscape) for landscape in (True, False)]
    return min(ways, key=lambda way: (way.sheets, -way.square))


def board_sheets(course: Course, paper: Paper, square: float | None) -> list[dict[str, Any]]:
    tilings = [tiling(board, paper, square) for board in course.boards]
    if (sheets := sum(way.sheets for way in tilings)) > MOST_SHEETS:
        message = f"The board would take {sheets:,} sheets, and the limit is {MOST_SHEETS}."
        hint = (
            f"Print smaller squares with --square: they are {square or PAWN_SQUARE:g} mm, and can "
            f"be as small as {SMALLEST_SQUARE}."
        )
        raise refusal("too-many-sheets", message, hint)
    return [_sheets(course, number, way) for number, way in enumerate(tilings, 1)]


def _tiled(board: Board, paper: Paper, square: float | None, landscape: bool) -> Tiling:
    across, down = (paper.long, paper.short) if landscape else paper
    frame = 2 * _MARGIN + 4 * _LETTERING
    across, down = across - frame, down - frame - _HEAD
    least = square or PAWN_SQUARE
    height, width = len(board.rows), len(board.rows[0])
    rows, columns = _cut(height, int(down / least)), _cut(width, int(across / least))
    # A lone sheet has the key under the board if there is room, and else on the page after.
    if len(rows) == len(columns) == 1 and height * least <= down - _KEY:
        down -= _KEY
    filling = min(across / max(map(len, columns)), down / max(map(len, rows)), _ROOMY_SQUARE)
    return Tiling(landscape, square or int(filling * 10) / 10, rows, columns)


def _cut(squares: int, most: int) -> list[range]:
    """As few parts as will do, of nearly equal size."""
    parts = ceil(squares / most)
    return [range(a, b) for a, b in pairwise(ceil(squares * i / parts) for i in range(parts + 1))]


def _sheets(course: Course, number: int, way: Tiling) -> dict[str, Any]:
    board = course.boards[number - 1]
    greens = {marker.name for marker in board.greens}
    holes = [hole.number for hole in course.holes if hole.green in greens]
    several = len(course.boards) > 1
    title = ": ".join(filter(None, [f"Board {number}" * several, board.title])) or course.title
    views = [View(Grid.of(board.rows), *part) for part in product(way.rows, way.columns)]
    overview = board_svg(course, board, overlay=_sheet_marks(views)) if len(views) > 1 else None
    return {
        "title": title,
        "holes": capitalised(named_holes(holes)) if several and holes else "",
        "landscape": way.landscape,
        "wide": len(board.rows[0]) > len(board.rows),
        "key": [
            (capitalised(listed(map(spoken, names), "or")), svg)
            for names, svg in board_key(course, board)
        ],
        "overview": overview,
        "tiles": [_tile(course, board, view, way.square) for view in views],
    }


def _tile(course: Course, board: Board, view: View, square: float) -> dict[str, Any]:
    return {
        "svg": board_svg(course, board, view=view, lettering=_LETTERING / square),
        "width": len(view.columns) * square + 4 * _LETTERING,
        "height": len(view.rows) * square + 4 * _LETTERING,
        "squares": " to ".join(view.corners),
    }


def _sheet_marks(views: list[View]) -> str:
    """Each sheet's outline and number, to go over the whole board."""
    narrowest = min(min(len(view.rows), len(view.columns)) for view in views)
    size = min(narrowest / 4, max(views[-1].rows.stop, views[-1].columns.stop) / 28)
    marks = []
    for number, view in enumerate(views, 1):
        x, y, width, height = view.frame(1)
        marks.append(
            f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="none" '
            f'stroke="#111" stroke-width="{size / 16:.3f}"/>'
            f'<g transform="translate({x} {y}) scale({size / 20:.4f})">'
            '<rect width="24" height="20" fill="#111"/><text x="12" y="15" font-size="15" '
            f'font-weight="bold" text-anchor="middle" fill="#fff">{number}</text></g>'
        )
    return "".join(marks)
