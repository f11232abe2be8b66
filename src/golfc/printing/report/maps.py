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

from golfc.analysis.board.arrays import Floats
from golfc.analysis.result import Analysis, HoleAnalysis
from golfc.analysis.survey import AnyBoardHole, Survey
from golfc.model import Course
from golfc.model.markers import is_own_map
from golfc.printing.board_art import board_key, board_layer, hole_numbers, lines_of_play
from golfc.printing.board_ground import INK
from golfc.printing.board_holes import Plan, plans
from golfc.printing.board_sheets import marker_names
from golfc.printing.board_view import View
from golfc.printing.report.heat import HeatMap, heat
from golfc.printing.report.map_frame import MapFrame
from golfc.printing.report.scatter import TeeShot, tee_shot
from golfc.printing.symbols import flag_svg, tee_svg
from golfc.rules.geometry import Square, square_name

T = TypeVar("T")

# The squares shown round those that a hole uses.
_MARGIN = 2
# A map has room for a figure in each square up to this size, and a page for this many in all.
_FIGURES_ACROSS = 17
_MOST_FIGURES = 4_000
# More numbers than this would hide the board.
_MOST_BADGES = 72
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
    """`holes` are all those that would have the very same map."""

    holes: list[HoleAnalysis]
    frame: MapFrame
    tee: Square
    cup: Square
    heat: HeatMap
    routes: HoleRoutes
    figures: list[tuple[Square, str]]
    tee_shot: TeeShot

    @property
    def caption(self) -> str:
        return f"{square_name(*self.tee)} to {square_name(*self.cup)}"


@dataclass(frozen=True)
class Atlas:
    plan: Plan
    frame: MapFrame
    # The board's ground, and the outlines to lay over a heat map, as `data:` addresses.
    ground: str
    outlines: str
    lines: Markup
    # The holes' numbers: whether each is on a tee or a cup, its square and its text.
    badges: list[tuple[str, Square, str]]
    key: dict[str, Markup]
    names: list[tuple[str, str]]
    maps: list[HoleMap]
    tee_sign = Markup(tee_svg("", "#ffffff", 6, None))
    flag_sign = Markup(flag_svg("", None))

    @property
    def is_one_hole(self) -> bool:
        return is_own_map(self.plan.board)


def atlases(survey: Survey, analysis: Analysis) -> list[Atlas]:
    """One for each board that a hole is played on."""
    holes, found = {hole.number: hole for hole in analysis.holes}, []
    for plan in plans(survey):
        maps: list[HoleMap] = []
        for number in (hole.number for hole in plan.holes):
            solved = survey.board_hole(survey.rules(number, analysis.tee))
            _add(maps, _hole_map(holes[number], solved, _MOST_FIGURES // len(holes)))
        if maps:
            found.append(_atlas(survey.course, plan, maps))
    return sorted(found, key=lambda atlas: atlas.plan.holes[0].number)


def _add(maps: list[HoleMap], new: HoleMap) -> None:
    for known in maps:
        if replace(known, holes=new.holes) == new:
            known.holes.extend(new.holes)
            return
    maps.append(new)


def _atlas(course: Course, plan: Plan, maps: list[HoleMap]) -> Atlas:
    frame = MapFrame(View.whole(plan.grid), 900 + 620j)
    ends: dict[tuple[str, Square], list[int]] = {}
    for found in maps:
        for end in (("tee", found.tee), ("cup", found.cup)):
            ends.setdefault(end, []).extend(hole.number for hole in found.holes)
    badges = [(*end, hole_numbers(sorted(numbers))) for end, numbers in ends.items()]
    # Nothing that these draw comes from a user's text.
    return Atlas(
        plan,
        frame,
        ground=_address(board_layer(course, plan)),
        outlines=_address(board_layer(course, plan, INK)),
        lines=Markup("".join(lines_of_play(plan.holes, max(1, frame.unit / 8), low_ink=False))),
        badges=badges if len(badges) <= _MOST_BADGES else [],
        key={name: Markup(swatch) for name, swatch in board_key(course, plan, holes=())},
        names=marker_names(plan.board),
        maps=maps,
    )


def _address(svg: str) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"


def _hole_map(hole: HoleAnalysis, solved: AnyBoardHole, room_for_figures: int) -> HoleMap:
    board, routes = solved.board, _likely_routes(solved)
    frame = MapFrame.around(board.grid, [board.tee, *board.green, *routes.squares], _MARGIN)
    _, rows, columns = view = frame.view
    to_go = solved.to_go_grid[rows.start : rows.stop, columns.start : columns.stop]
    roomy = max(to_go.shape) <= _FIGURES_ACROSS and to_go.size <= room_for_figures
    return HoleMap(
        holes=[hole],
        frame=frame,
        tee=board.tee,
        cup=board.cup,
        heat=heat(to_go, view),
        routes=routes,
        figures=_figures(to_go, view, {board.tee, board.cup}) if roomy else [],
        tee_shot=tee_shot(solved),
    )


def _figures(to_go: Floats, view: View, marked: set[Square]) -> list[tuple[Square, str]]:
    return [
        (square, f"{value:.1f}" if value < 99 else f"{value:.0f}")
        for (r, c), value in np.ndenumerate(to_go)
        if np.isfinite(value) and (square := (view.rows[r], view.columns[c])) not in marked
    ]


def _likely_routes(hole: AnyBoardHole) -> HoleRoutes:
    """What is worth drawing, of all the shots that best play makes."""
    route = hole.likely_route()
    shots = _by_weight([((start, end), times) for start, end, times in hole.routes()], _MOST_SHOTS)
    landings = _landings(hole, route) if len(route) > _LONG_HOLE else []
    return HoleRoutes(route, shots, _by_weight(landings, _MOST_LANDINGS))


def _landings(hole: AnyBoardHole, route: list[Square]) -> list[tuple[Square, float]]:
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
