"""Each board, and for each hole on it a map of strokes to go with the likely routes.

A board's ground is drawn once and shared by its holes' maps, each of which adds only a small
picture and a few lines. That keeps the page small at 144 holes on a large board.
"""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import TypeVar

import numpy as np
from markupsafe import Markup

from golfc.analysis.board import BoardHole
from golfc.analysis.board.arrays import Floats
from golfc.analysis.result import Analysis, HoleAnalysis
from golfc.analysis.survey import Survey
from golfc.model import GREEN_CHARACTER, Board, Course
from golfc.printing import board_art
from golfc.printing.board_art import SIDE, View, board_key, board_svg
from golfc.printing.report.heat import HeatMap, heat
from golfc.rules.geometry import Square, square_name

# A board up to this many squares across is shown whole. Of a larger one, just the hole's part.
_WHOLE = 48
# A map has room for a figure in each square up to this size, and a page for this many in all.
_FIGURES_ACROSS = 14
_MOST_FIGURES = 4_000
# `board_svg` leaves a margin of twice its lettering, which this makes exactly one square.
_LETTERING = 0.5
T = TypeVar("T")

_MOST_SHOTS = 90
_MOST_LANDINGS = 160
_WEIGHTS = 4
# On a longer hole the ball spreads so widely that no single shot in the middle is common, so
# the places where it lies are shown as well, gathered into this many blocks along the hole.
_LONG_HOLE = 10
_BLOCKS = 36


@dataclass(frozen=True)
class HoleRoutes:
    """`shots` and `landings` are grouped by the weight to draw them in, from 0 to 1."""

    route: list[Square]
    shots: dict[float, list[tuple[Square, Square]]]
    landings: dict[float, list[Square]]

    @property
    def squares(self) -> list[Square]:
        ends = [end for shots in self.shots.values() for shot in shots for end in shot]
        return [*self.route, *ends, *(s for squares in self.landings.values() for s in squares)]


@dataclass(frozen=True)
class HoleMap:
    """Places are in squares. `holes` are all those that would have the very same map."""

    holes: list[HoleAnalysis]
    view: View
    tee: Square
    cup: Square
    heat: HeatMap
    routes: HoleRoutes
    figures: list[tuple[Square, str]]
    partial: bool

    @property
    def caption(self) -> str:
        return f"{square_name(*self.tee)} to {square_name(*self.cup)}"

    def at(self, square: Square) -> tuple[float, float]:
        """Its centre, from that of the first square."""
        point = self.view.grid.centre(square) - self.view.grid.centre((0, 0))
        return point.real, point.imag

    @property
    def unit(self) -> float:
        """A length that looks the same on every map."""
        return max(len(self.view.columns), len(self.view.rows), 12) / 100


@dataclass(frozen=True)
class Atlas:
    board: Board
    picture: Markup
    key: list[tuple[tuple[str, ...], Markup]]
    # The board with no tees or flags, and a margin of one square all round, as a `data:` address.
    ground: str
    maps: list[HoleMap]
    tee_sign = Markup(f'<g transform="scale({1 / SIDE})">{board_art.TEE}</g>')
    flag_sign = Markup(f'<g transform="scale({1 / SIDE})">{board_art.FLAG}</g>')


def atlases(survey: Survey, analysis: Analysis) -> list[Atlas]:
    """One for each board that a hole is played on."""
    course = survey.course
    maps: dict[int, list[HoleMap]] = {}
    room = _MOST_FIGURES // len(analysis.holes)
    for hole in analysis.holes:
        solved = survey.board_hole(survey.rules(hole.number, analysis.tee))
        place = course.boards.index(solved.board.board)
        _add(maps.setdefault(place, []), _hole_map(hole, solved, room))
    return [_atlas(course, course.boards[place], found) for place, found in maps.items()]


def _add(maps: list[HoleMap], new: HoleMap) -> None:
    for known in maps:
        if replace(known, holes=new.holes) == new:
            known.holes.extend(new.holes)
            return
    maps.append(new)


def _atlas(course: Course, board: Board, maps: list[HoleMap]) -> Atlas:
    # board_art escapes what it writes of users' text.
    key = [(names, Markup(swatch)) for names, swatch in board_key(course, board)]
    ground = board_svg(course, _bare(board), lettering=_LETTERING)
    uri = f"data:image/svg+xml;base64,{b64encode(ground.encode()).decode()}"
    return Atlas(board, Markup(board_svg(course, board)), key, uri, maps)


def _bare(board: Board) -> Board:
    cups = {ord(marker.character): GREEN_CHARACTER for marker in board.greens}
    rows = tuple(row.translate(cups) for row in board.rows)
    return board.model_copy(update={"rows": rows, "tees": (), "greens": ()})


def _hole_map(hole: HoleAnalysis, solved: BoardHole, room_for_figures: int) -> HoleMap:
    board = solved.board
    routes = _likely_routes(solved)
    view = _view(board.board, [board.tee, board.cup, *routes.squares])
    to_go = solved.to_go_grid[
        view.rows.start : view.rows.stop, view.columns.start : view.columns.stop
    ]
    roomy = max(to_go.shape) <= _FIGURES_ACROSS and to_go.size <= room_for_figures
    return HoleMap(
        holes=[hole],
        view=view,
        tee=board.tee,
        cup=board.cup,
        heat=heat(to_go),
        routes=routes,
        figures=_figures(to_go, view, {board.tee, board.cup}) if roomy else [],
        partial=view != View.of(board.board),
    )


def _view(board: Board, squares: list[Square]) -> View:
    whole = View.of(board)
    if max(whole.grid.height, whole.grid.width) <= _WHOLE:
        return whole
    rows, columns = zip(*squares, strict=True)
    # Four across to three down, so that maps line up on the page.
    across = 8 + 1.15 * max(max(columns) - min(columns), (max(rows) - min(rows)) * 4 / 3, 12)
    return View(
        whole.grid,
        _around(rows, ceil(across * 3 / 4), len(whole.rows)),
        _around(columns, ceil(across), len(whole.columns)),
    )


def _around(places: Sequence[int], length: int, limit: int) -> range:
    start = max(0, min((min(places) + max(places) + 1 - length) // 2, limit - length))
    return range(start, min(limit, start + length))


def _figures(to_go: Floats, view: View, marked: set[Square]) -> list[tuple[Square, str]]:
    return [
        (square, f"{value:.1f}" if value < 99 else f"{value:.0f}")
        for (r, c), value in np.ndenumerate(to_go)
        if np.isfinite(value) and (square := (view.rows[r], view.columns[c])) not in marked
    ]


def _likely_routes(hole: BoardHole) -> HoleRoutes:
    """What is worth drawing, of all the shots that best play makes."""
    route = hole.likely_route()
    shots = _by_weight([((start, end), times) for start, end, times in hole.routes()], _MOST_SHOTS)
    landings = _landings(hole, route) if len(route) > _LONG_HOLE else []
    return HoleRoutes(route, shots, _by_weight(landings, _MOST_LANDINGS))


def _landings(hole: BoardHole, route: list[Square]) -> list[tuple[Square, float]]:
    """The middle of each block of squares, and the strokes played from that block."""
    block = ceil((int(np.ptp(route, axis=0).max()) + 1) / _BLOCKS)
    visits = hole.visits_grid
    for axis, side in enumerate(visits.shape):
        visits = np.add.reduceat(visits, np.arange(0, side, block), axis)
    return [
        ((r * block + block // 2, c * block + block // 2), float(visits[r, c]))
        for r, c in np.argwhere(visits > 0.01).tolist()
    ]


def _by_weight(counted: Sequence[tuple[T, float]], most: int) -> dict[float, list[T]]:
    ranked = sorted(counted, key=lambda item: -round(item[1], 9))[:most]
    groups: dict[float, list[T]] = {}
    for thing, times in ranked:
        weight = max(1, round(_WEIGHTS * (times / ranked[0][1]) ** 0.5)) / _WEIGHTS
        groups.setdefault(weight, []).append(thing)
    return groups
