"""Drawing: real ground laid on a grid, a kind of terrain to each square or hex."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Point
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from golfc.importing.maps.ground import Ground
from golfc.importing.maps.hazards import is_own
from golfc.importing.maps.holes import RealHole
from golfc.importing.maps.shapes import Points, mended, middle
from golfc.rules.geometry import Grid, Square

Mask = NDArray[np.bool_]

THICKETS = ("tree", "gorse", "rock", "bounds")
# Each is painted over those before it, on the squares of which it covers this share.
_COVER = {
    "bounds": 0.6, "marsh": 0.5, "gorse": 0.45, "rock": 0.45, "tree": 0.3, "path": 0.05,
    "fairway": 0.4, "water": 0.45, "sand": 0.4,
}  # fmt: skip
# Where a square is sampled, from its centre.
_SAMPLES = np.array([(x, y) for x in range(-2, 3) for y in range(-2, 3)]) / 5
# In yards: what is drawn beside a hole and behind its green, and how far its fairway can spread.
_BESIDE, _BEHIND, _FAIRWAY, _MOWN, _GREEN = 70, 45, 50, 18, 30
_FEWEST_BESIDE, _FEWEST_BEHIND = 4, 3
# A coarse hole is drawn up to this much wider than life, to bring a square down to so many yards.
_WIDENING, _FINE = 1.6, 16
# The least radius of a green: that of about eight squares, and of seven hexes.
_PUTTING, _PUTTING_ON_HEXES = 1.6, 1.35


@dataclass
class Drawing:
    grid: Grid
    kinds: NDArray[np.str_]
    # For each hole.
    tees: list[Square]
    cups: list[Square]
    yards_a_square: float


class Scene:
    """What is to be seen of some holes: one with its tee at the foot, or all with north up."""

    def __init__(
        self,
        holes: Sequence[RealHole],
        course: Sequence[RealHole],
        ground: Ground,
        kinds: Collection[str],
        ways: int,
    ) -> None:
        self.holes, self.ways, self.is_alone = holes, ways, len(holes) == 1
        self.lines = shapely.MultiLineString([hole.line for hole in holes])
        # Far enough for the corners of the coarsest map.
        view = self.lines.envelope.buffer(3 * _BESIDE)
        self.shapes = {
            kind: [found.shape & view for found in ground.near(kind, view)]
            for kind in _COVER
            if kind in kinds
        }
        if "bounds" in kinds and (club := ground.near("course", self.lines)):
            self.shapes["bounds"].append(view - shapely.union_all([part.shape for part in club]))
        if self.is_alone and "sand" in kinds:
            near = ground.near("sand", self.lines, _BESIDE)
            self.shapes["sand"] = [
                f.shape & view for f in near if is_own(f.shape, holes[0], course)
            ]
        fairways = [_fairway(hole, course, ground) for hole in holes]
        self.unmown = [
            h for h, found in zip(holes, fairways, strict=True) if not found and h.par > 3
        ]
        self.shapes["fairway"] = [part for found in fairways for part in found] + [
            substring(hole.line, 0.3 * hole.line.length, -_MOWN).buffer(_MOWN)
            for hole in self.unmown
        ]
        self.unions = {
            kind: shapely.union_all(self.shapes[kind]).simplify(0.5).segmentize(10)
            for kind in _COVER
            if self.shapes.get(kind)
        }
        self.greens = [(hole.green & hole.cup.buffer(_GREEN)).segmentize(5) for hole in holes]


def _fairway(hole: RealHole, course: Sequence[RealHole], ground: Ground) -> list[BaseGeometry]:
    """The fairway beside a hole's line, less what is nearer to a neighbour's."""
    reach = hole.line.buffer(_FAIRWAY)
    if not (found := ground.near("fairway", hole.line, _MOWN)):
        return []
    others = [other.line for other in course if not other.shares_green(hole)]
    theirs = shapely.MultiLineString(others).buffer(_MOWN + 5) - hole.line.buffer(_MOWN + 5)
    parts = shapely.get_parts(shapely.union_all([f.shape for f in found]) & (reach - theirs))
    own = [part for part in parts if part.area and part.distance(hole.line) < _MOWN]
    is_enough = sum(part.area for part in own) > _MOWN * hole.line.length / 8
    return own if is_enough or hole.par <= 3 else []


class Raster:
    """A scene at one scale. `length` is that of all its holes together, in squares."""

    def __init__(self, scene: Scene, length: int) -> None:
        self.scene = scene
        self.scale = scene.lines.length / length
        first = scene.holes[0]
        self._cup = np.array(first.cup.coords[0])
        up, across, self._swell = np.array([0.0, 1.0]), self.scale, 0.0
        if scene.is_alone:
            up = (self._cup - first.tee.coords[0]) / first.cup.distance(first.tee)
            across = min(self.scale, max(self.scale / _WIDENING, _FINE))
        self._across = across
        self._turn = np.array([(up[1], -up[0]), -up]).T / (across, self.scale)
        self._radius = max((scene.greens[0].area / np.pi / across / self.scale) ** 0.5, 0.2)
        if scene.is_alone:
            least = _PUTTING_ON_HEXES if scene.ways == 6 else _PUTTING
            self._swell = max(least - self._radius, 0)
        self._fade = max(min(6, length - self._radius), 3)
        self._lines = self._placed(scene.lines.segmentize(10))
        self.grid, self._centres = self._framed()

    def drawn(self, clearing: float, *, dry: bool = False) -> Drawing:
        """With no thicket for `clearing` yards beside the lines, and if `dry`, no water on them."""
        kinds = np.full(self._centres.shape[:2], "rough", "U8")
        on_line = self._from_lines <= 0.75
        cleared = on_line | (self._from_lines * self._across <= clearing)
        for kind, mask in self._masks.items():
            gone = cleared if kind in THICKETS else on_line & (dry and kind in ("water", "marsh"))
            kinds[mask & ~gone] = kind
        tees, cups, greens = self._marks
        for tee in tees:
            for square in (tee, *self.grid.neighbours(tee)):
                if kinds[square] in THICKETS or square == tee:
                    kinds[square] = "rough"
        kinds[greens] = "green"
        for kind, square in self._small_hazards:
            if not (dry and kind == "water" and on_line[square]):
                kinds[square] = kind
        return Drawing(self.grid, kinds, tees, cups, self.scale)

    def _place(self, points: Points) -> Points:
        """Yards to squares. A small green swells, and pushes back what lies round it."""
        flat = (points - self._cup) @ self._turn
        away = np.hypot(flat[:, :1], flat[:, 1:]).clip(min=1e-9)
        push = np.interp(away, (0, self._radius, self._radius + self._fade), (0, self._swell, 0))
        return np.asarray(flat * (1 + push / away))

    def _placed(self, shape: BaseGeometry) -> BaseGeometry:
        return shapely.transform(shape, self._place)

    def _framed(self) -> tuple[Grid, Points]:
        """The grid that holds the holes, and its centres, with the first cup on one of them."""
        west, north, east, south = self._lines.bounds
        beside = max(_BESIDE / self._across, _FEWEST_BESIDE)
        behind = max(_BEHIND / self.scale, _FEWEST_BEHIND)
        below = 0.6 if self.scene.is_alone else behind
        sample = Grid(1, 2, self.scene.ways)
        pitch = (sample.centre((0, 1)) - sample.centre((0, 0))).real
        cup = (round(behind - north), round((beside - west) / pitch))
        height, width = cup[0] + ceil(south + below), cup[1] + round((east + beside) / pitch)
        grid = Grid(height + 1, width + 1, self.scene.ways)
        centres = np.array([grid.centre(square) for square in grid]) - grid.centre(cup)
        return grid, np.stack([centres.real, centres.imag], -1).reshape(grid.height, grid.width, 2)

    @cached_property
    def _from_lines(self) -> Points:
        return np.asarray(shapely.distance(self._lines, shapely.points(self._centres)))

    @cached_property
    def _masks(self) -> dict[str, Mask]:
        masks = {}
        for kind, union in self.scene.unions.items():
            shape = mended(self._placed(union))
            masks[kind] = self._cover(shape) >= _COVER[kind]
            if kind == "water":
                # A stream covers little of any square, so it takes those that it runs through.
                masks[kind] |= self._near(shape, 0.5) & ~self._near(shape.buffer(-0.3), 1)
        return masks

    def _cover(self, shape: BaseGeometry) -> Points:
        shapely.prepare(shape)
        points = self._centres[:, :, None] + _SAMPLES
        return np.asarray(shapely.contains_xy(shape, points[..., 0], points[..., 1]).mean(axis=2))

    def _near(self, shape: BaseGeometry, squares: float) -> Mask:
        shapely.prepare(shape)
        return np.asarray(shapely.dwithin(shape, shapely.points(self._centres), squares))

    def _nearest(self, point: Point, among: Mask) -> Square:
        away = ((self._centres - self._place(shapely.get_coordinates(point))) ** 2).sum(axis=2)
        row, column = np.unravel_index(np.where(among, away, np.inf).argmin(), away.shape)
        return int(row), int(column)

    @cached_property
    def _marks(self) -> tuple[list[Square], list[Square], Mask]:
        """The tees, the cups and the greens. Greens never touch, but holes may share one."""
        holes, grid = self.scene.holes, self.grid
        free = np.ones(self._centres.shape[:2], bool)
        cups: list[Square] = []
        for hole in holes:
            shared = (
                cup for other, cup in zip(holes, cups, strict=False) if hole.shares_green(other)
            )
            cups.append(next(shared, None) or self._nearest(hole.cup, free))
            for square in grid.within(cups[-1], 3):
                free[square] = False
        owners = {square: cup for cup in cups for square in (cup, *grid.neighbours(cup))}
        for cup, shape in zip(cups, self.scene.greens, strict=True):
            covered, green = self._cover(mended(self._placed(shape))) >= 0.45, grid.neighbours(cup)
            for square in green:
                for beside in grid.neighbours(square):
                    is_apart = all(owners.get(s, cup) == cup for s in grid.neighbours(beside))
                    if covered[beside] and beside not in owners and is_apart:
                        owners[beside] = cup
                        green.append(beside)
        greens = np.zeros_like(free)
        greens[tuple(np.array(list(owners)).T)] = True
        free = ~greens
        tees = []
        for hole in holes:
            tees.append(self._nearest(hole.tee, free))
            free[tees[-1]] = False
        return tees, cups, greens

    @cached_property
    def _small_hazards(self) -> list[tuple[str, Square]]:
        return list(self._squares_for_the_unseen())

    def _squares_for_the_unseen(self) -> Iterator[tuple[str, Square]]:
        """Each bunker and pond beside a hole has a square, if need be the nearest that is free."""
        tees, _, greens = self._marks
        free = ~greens
        free[tuple(np.array(tees).T)] = False
        beside = self.scene.lines.buffer(_FAIRWAY)
        shown = {kind: self._masks.get(kind, ~free) & free for kind in ("water", "sand")}
        shown["water"] &= ~shown["sand"]
        for kind, other in (("water", "sand"), ("sand", "water")):
            for shape in self.scene.shapes.get(kind, ()):
                if (part := shape & beside).area:
                    square = self._nearest(middle(part), free & ~shown[other])
                    if not (self._near(self._placed(part), 0.5) & shown[kind]).any():
                        shown[kind][square] = True
                        yield kind, square
