"""A view of a board: the part that is drawn, and where its squares and their outlines fall."""

from collections.abc import Iterable
from typing import NamedTuple

from golfc.rules.geometry import Edge, Grid, Point, Square, square_name

# A square's height in the drawing. Large enough that whole numbers are smooth.
SIDE = 40
# How far from a corner, in squares, an outline starts to turn. Hexes have sides of 0.58.
_ROUNDING, _HEX_ROUNDING = 0.4, 0.22


class View(NamedTuple):
    grid: Grid
    rows: range
    columns: range

    @classmethod
    def whole(cls, grid: Grid) -> "View":
        return cls(grid, range(grid.height), range(grid.width))

    @classmethod
    def around(cls, grid: Grid, squares: Iterable[Square], margin: int) -> "View":
        rows, columns = zip(*squares, strict=True)
        return cls(grid, _span(rows), _span(columns)).grown(margin, margin)

    def grown(self, down: int, across: int) -> "View":
        """By this many squares on each side, as far as the map goes."""
        grid, rows, columns = self
        return View(
            grid,
            range(max(rows.start - down, 0), min(rows.stop + down, grid.height)),
            range(max(columns.start - across, 0), min(columns.stop + across, grid.width)),
        )

    def filling(self, room: Point, most: int) -> "View":
        """Grown by up to `most` on each side, while it fits a box of this size, in squares."""
        view = self
        for way in [(1, 0), (0, 1)] * most:
            if view.grown(*way).scale_in(room) > 1 - 1e-9:
                view = view.grown(*way)
        return view

    def scale_in(self, room: Point) -> float:
        """The size of a square at which it just fits a box."""
        size = self.box[1]
        return min(room.real / size.real, room.imag / size.imag)

    def shows(self, square: Square) -> bool:
        return square[0] in self.rows and square[1] in self.columns

    @property
    def is_whole(self) -> bool:
        return self == View.whole(self.grid)

    @property
    def corners(self) -> list[str]:
        """The names of its first square and its last."""
        return [square_name(self.rows[end], self.columns[end]) for end in (0, -1)]

    def centre(self, square: Square) -> Point:
        return self.grid.centre(square) * SIDE

    @property
    def box(self) -> tuple[Point, Point]:
        """Its corner and size, in squares. It ends where the next begins, even through hexes."""
        grid, rows, columns = self

        def start(row: int, column: int) -> Point:
            across = grid.bounds(rows, range(column, column + 1))[0].real
            return complex(across, grid.bounds(range(row, row + 1), range(1))[0].imag)

        corner, end = start(rows.start, columns.start), start(rows.stop, columns.stop)
        last = sum(grid.bounds(range(grid.height), range(grid.width)))
        right = end.real if columns.stop < grid.width else last.real
        return corner, complex(right, end.imag if rows.stop < grid.height else last.imag) - corner

    @property
    def frame(self) -> tuple[float, float, float, float]:
        """Its left, top, width and height in the drawing."""
        corner, size = (point * SIDE for point in self.box)
        return (
            round(corner.real, 1),
            round(corner.imag, 1),
            round(size.real, 1),
            round(size.imag, 1),
        )


def _span(places: tuple[int, ...]) -> range:
    return range(min(places), max(places) + 1)


def exact_path(grid: Grid, squares: set[Square]) -> str:
    """The outline of a patch of squares, in SVG path data."""
    loops = ([start for start, _ in _sides(loop)] for loop in grid.outlines(squares))
    return "".join(_path(corners, "l" * len(corners)) for corners in loops)


def rounded_path(grid: Grid, squares: set[Square]) -> str:
    """The same with round corners. It keeps to the sides, so no square's terrain is in doubt."""
    rounding, paths = _HEX_ROUNDING if grid.ways == 6 else _ROUNDING, []
    for loop in grid.outlines(squares):
        sides, points = _sides(loop), []
        for start, way in sides:
            along = way / abs(way) * rounding
            points += [start + along, start + way - along, start + way]
        paths.append(_path([*points, points[0]], "lq" * len(sides)))
    return "".join(paths)


def _sides(loop: list[Edge]) -> list[Edge]:
    """With each straight run as one."""
    sides: list[Edge] = []
    first = next(i for i, (_, way) in enumerate(loop) if way != loop[i - 1][1])
    for i in range(first - len(loop), first):
        start, way = loop[i]
        if way == loop[(i - 1) % len(loop)][1]:
            start, run = sides.pop()
            way += run
        sides.append((start, way))
    return sides


def _path(points: list[Point], commands: str) -> str:
    """A closed path in whole numbers. `l` takes one point, and `q` takes two."""
    at = [complex(round(point.real * SIDE), round(point.imag * SIDE)) for point in points]
    parts, i = [f"M{pair(at[0])}"], 0
    for command in commands:
        taken = at[i + 1 : i + (3 if command == "q" else 2)]
        if taken:
            parts.append(command + " ".join(pair(point - at[i]) for point in taken))
        i += len(taken)
    return "".join(parts).replace(" -", "-") + "z"


def pair(point: Point) -> str:
    return f"{round(point.real)} {round(point.imag)}"
