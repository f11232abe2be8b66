"""The geometry of a map: directions, steps, distances, neighbours, and the names of squares.

A square is (row, column), from (0, 0) in the north-west. The rules know its shape only from here.
With six directions a "square" is a hex, and columns B, D, F and so on sit half a cell lower.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from itertools import product
from math import sqrt
from typing import Any

from golfc.model import GREEN_CHARACTER, Direction

Square = tuple[int, int]
# For drawing: x + yj, with y running down the page, and a square one unit high.
Point = complex
# A straight line: its start, and the way from there to its end.
Edge = tuple[Point, Point]

# The rows and columns of one step. Clockwise from north, the order in which best play settles ties.
COMPASS: dict[Direction, Square] = {
    "north": (-1, 0),
    "north-east": (-1, 1),
    "east": (0, 1),
    "south-east": (1, 1),
    "south": (1, 0),
    "south-west": (1, -1),
    "west": (0, -1),
    "north-west": (-1, -1),
}
_DIRECTION_OF = {step: direction for direction, step in COMPASS.items()}

# The same for hexes, in axial coordinates, where a row runs south-east and every step is alike.
_AXIAL: dict[Direction, Square] = {
    "north": (-1, 0),
    "north-east": (-1, 1),
    "south-east": (0, 1),
    "south": (1, 0),
    "south-west": (1, -1),
    "north-west": (0, -1),
}
_AXIAL_DIRECTION_OF = {step: direction for direction, step in _AXIAL.items()}
# A hex's corners from its centre, clockwise from the top left: x in half sides, y in half rows.
_HEX_CORNERS = (-1 - 1j, 1 - 1j, 2 + 0j, 1 + 1j, -1 + 1j, -2 + 0j)
_HALF_SIDE = 1 / sqrt(12)


@dataclass(frozen=True)
class Grid:
    """A map's squares. `ways` is the number of directions in which a ball may be hit."""

    height: int
    width: int
    ways: int = 8

    def __new__(cls, height: int, width: int, ways: int = 8) -> "Grid":
        return object.__new__(_HexGrid if ways == 6 else Grid)

    def __getnewargs__(self) -> tuple[int, int, int]:
        return self.height, self.width, self.ways

    @classmethod
    def of(cls, rows: Sequence[str], ways: int = 8) -> "Grid":
        return cls(len(rows), len(rows[0]), ways)

    @cached_property
    def directions(self) -> tuple[Direction, ...]:
        return tuple(COMPASS)[:: len(COMPASS) // self.ways]

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[0] < self.height and 0 <= square[1] < self.width

    def __iter__(self) -> Iterator[Square]:
        return ((row, column) for row in range(self.height) for column in range(self.width))

    def step(self, square: Square, direction: Direction, steps: int = 1) -> Square:
        """It may be off the map."""
        down, across = self.vector(direction)
        return self.moved(square[0], square[1], down * steps, across * steps)

    def vector(self, direction: Direction) -> tuple[int, int]:
        """One step, for `moved`."""
        return COMPASS[direction]

    def moved(self, row: Any, column: Any, down: Any, across: Any) -> tuple[Any, Any]:
        """By a multiple of a `vector`. Each of them may be an array."""
        return row + down, column + across

    def steps_from(
        self, rows: Any, columns: Any, direction: Direction, steps: Any = 1
    ) -> tuple[Any, Any]:
        """`step`, for arrays of rows and columns. `steps` may be an array too."""
        return self.step((rows, columns), direction, steps)

    def turned(self, direction: Direction, turns: int) -> Direction:
        """The direction that is this many of the game's directions clockwise from another."""
        return self.directions[(self.directions.index(direction) + turns) % self.ways]

    def has_room(self, direction: Direction) -> bool:
        """Whether a step that way can stay on the map."""
        down, across = COMPASS[direction]
        return abs(down) < self.height and abs(across) < self.width

    def steps_between(self, start: Square, end: Square) -> int:
        """The fewest steps from one to the other, diagonal ones included."""
        return max(abs(end[0] - start[0]), abs(end[1] - start[1]))

    def direction_to(self, start: Square, end: Square) -> Direction | None:
        """The way that leads straight from one to the other, if any does."""
        down, across, steps = end[0] - start[0], end[1] - start[1], self.steps_between(start, end)
        if not steps or down % steps or across % steps:
            return None
        return _DIRECTION_OF[down // steps, across // steps]

    def touching(self, square: Square) -> set[Square]:
        """The squares that share a side or a corner with it, on the map or off."""
        return {self.step(square, direction) for direction in COMPASS}

    def distance(self, start: Square, end: Square) -> float:
        """Between their centres, as the crow flies. Equal distances are equal floats."""
        return sqrt((end[0] - start[0]) ** 2 + (end[1] - start[1]) ** 2)

    def lengths(self, rows: Any, columns: Any, end: Square) -> tuple[Any, Any]:
        """`steps_between`, and `distance` squared, from arrays of rows and columns to a square."""
        down, across = end[0] - rows, end[1] - columns
        return abs(down).clip(min=abs(across)), down**2 + across**2

    def neighbours(self, square: Square) -> list[Square]:
        """The squares of the map that share a side with it."""
        row, column = square
        beside = ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1))
        return [other for other in beside if other in self]

    def within(self, square: Square, radius: int) -> list[Square]:
        """The squares of the map that are no farther from it than this, row by row."""
        down, across = (
            range(max(0, middle - radius), min(size, middle + radius + 1))
            for middle, size in zip(square, (self.height, self.width), strict=True)
        )
        return [(r, c) for r in down for c in across if self.distance(square, (r, c)) <= radius]

    def centre(self, square: Square) -> Point:
        return complex(square[1] + 0.5, square[0] + 0.5)

    def corners(self, square: Square) -> list[Point]:
        """Clockwise from the top left."""
        return [complex(square[1], square[0]) + corner for corner in (0, 1, 1 + 1j, 1j)]

    def bounds(self, rows: range, columns: range) -> tuple[Point, Point]:
        """The top left corner and the size of the box that holds these squares."""
        return complex(columns.start, rows.start), complex(len(columns), len(rows))

    def lattice(self, rows: range, columns: range, every: int = 1) -> list[Edge]:
        """The lines that rule these squares off, one to `every` rows or columns."""
        down = [(complex(c, rows.start), len(rows) * 1j) for c in columns if c % every == 0]
        return down + [(complex(columns.start, r), len(columns)) for r in rows if r % every == 0]

    def outlines(self, squares: set[Square]) -> Iterator[list[Edge]]:
        """The loops that bound a patch, each walked with the patch on its right."""
        sides: dict[Edge, None] = {}
        for row, column in sorted(squares):
            corner = complex(column, row)
            for direction, way in zip(tuple(COMPASS)[::2], (1, 1j, -1, -1j), strict=True):
                if self.step((row, column), direction) not in squares:
                    sides[corner, way] = None
                corner += way
        walked: set[Edge] = set()
        for side in sides:
            loop = []
            while side not in walked:
                walked.add(side)
                loop.append(side)
                # Right first, so that squares that meet only at a corner stay apart.
                onward = ((side[0] + side[1], side[1] * turn) for turn in (1j, 1, -1j))
                side = next(way for way in onward if way in sides)
            if loop:
                yield loop


class _HexGrid(Grid):
    """What `Grid` makes for six directions: flat-topped hexes, one unit between centres."""

    @cached_property
    def directions(self) -> tuple[Direction, ...]:
        return tuple(_AXIAL)

    def vector(self, direction: Direction) -> tuple[int, int]:
        return _AXIAL[direction]

    def moved(self, row: Any, column: Any, down: Any, across: Any) -> tuple[Any, Any]:
        return row + down + (column + across) // 2 - column // 2, column + across

    def has_room(self, direction: Direction) -> bool:
        corner = Grid(min(self.height, 2), min(self.width, 3), self.ways)
        return any(self.step(square, direction) in corner for square in corner)

    def steps_between(self, start: Square, end: Square) -> int:
        down, across = _axial_offset(start, end)
        return max(abs(down), abs(across), abs(down + across))

    def direction_to(self, start: Square, end: Square) -> Direction | None:
        (down, across), steps = _axial_offset(start, end), self.steps_between(start, end)
        if not steps or down % steps or across % steps:
            return None
        return _AXIAL_DIRECTION_OF[down // steps, across // steps]

    def touching(self, square: Square) -> set[Square]:
        return {self.step(square, direction) for direction in _AXIAL}

    def distance(self, start: Square, end: Square) -> float:
        down, across = _axial_offset(start, end)
        return sqrt(down**2 + down * across + across**2)

    def lengths(self, rows: Any, columns: Any, end: Square) -> tuple[Any, Any]:
        offset: tuple[Any, Any] = _axial_offset((rows, columns), end)
        down, across = offset
        steps = (abs(down) + abs(across) + abs(down + across)) // 2
        return steps, down**2 + down * across + across**2

    def neighbours(self, square: Square) -> list[Square]:
        return [other for way in _AXIAL if (other := self.step(square, way)) in self]

    def within(self, square: Square, radius: int) -> list[Square]:
        reach = radius + radius // 6  # Columns are closer together than rows.
        down, across = (
            range(max(0, middle - reach), min(size, middle + reach + 1))
            for middle, size in zip(square, (self.height, self.width), strict=True)
        )
        return [(r, c) for r in down for c in across if self.distance(square, (r, c)) <= radius]

    def centre(self, square: Square) -> Point:
        return _scaled(_whole_centre(square))

    def corners(self, square: Square) -> list[Point]:
        return [_scaled(_whole_centre(square) + corner) for corner in _HEX_CORNERS]

    def bounds(self, rows: range, columns: range) -> tuple[Point, Point]:
        drops = {column % 2 for column in columns[:2]} or {0}
        corner = complex(3 * columns.start, 2 * rows.start + min(drops))
        size = complex(3 * len(columns) + 1, 2 * len(rows) + len(drops) - 1)
        return _scaled(corner), _scaled(size)

    def lattice(self, rows: range, columns: range, every: int = 1) -> list[Edge]:
        """Each side of these hexes, once. No heavier lines can be ruled through hexes."""
        if every != 1:
            return []
        return [
            (_scaled(start), _scaled(end - start))
            for square in product(rows, columns)
            for turn, ((row, column), start, end) in enumerate(self._sides(square))
            if turn < 3 or row not in rows or column not in columns
        ]

    def outlines(self, squares: set[Square]) -> Iterator[list[Edge]]:
        # Three sides meet at a corner, so only one of a patch's leads on from it.
        onward = {
            start: end
            for square in sorted(squares)
            for beyond, start, end in self._sides(square)
            if beyond not in squares
        }
        for corner in list(onward):
            loop = []
            while corner in onward:
                start, corner = corner, onward.pop(corner)
                loop.append((_scaled(start), _scaled(corner - start)))
            if loop:
                yield loop

    def _sides(self, square: Square) -> Iterator[tuple[Square, Point, Point]]:
        """Clockwise from the top: the hex beyond each side, and its ends in whole numbers."""
        corners = [_whole_centre(square) + corner for corner in _HEX_CORNERS]
        for turn, direction in enumerate(_AXIAL):
            yield self.step(square, direction), corners[turn], corners[(turn + 1) % 6]


def _axial_offset(start: Square, end: Square) -> Square:
    return end[0] - end[1] // 2 - start[0] + start[1] // 2, end[1] - start[1]


def _whole_centre(square: Square) -> Point:
    """A hex's centre in half sides and half rows, where corners are whole and compare exactly."""
    return complex(3 * square[1] + 2, 2 * square[0] + 1 + square[1] % 2)


def _scaled(whole: Point) -> Point:
    return complex(whole.real * _HALF_SIDE, whole.imag / 2)


def column_name(column: int) -> str:
    rest, letter = divmod(column, 26)
    return (column_name(rest - 1) if rest else "") + chr(ord("A") + letter)


def square_name(row: int, column: int) -> str:
    """As in a spreadsheet: `A1` is top left."""
    return f"{column_name(column)}{row + 1}"


def square_called(name: str) -> Square | None:
    """The inverse of `square_name`, in either case. It may be off the map."""
    if not (found := re.fullmatch(r"([A-Z]{1,5})([0-9]{1,6})", name.upper())):
        return None
    column = reduce(lambda high, letter: 26 * high + ord(letter) - ord("A") + 1, found[1], 0)
    return int(found[2]) - 1, column - 1


def find_marker(rows: Sequence[str], character: str) -> Square | None:
    return next(((r, row.index(character)) for r, row in enumerate(rows) if character in row), None)


@lru_cache(maxsize=32)
def green_squares(rows: tuple[str, ...], cup: Square, ways: int = 8) -> frozenset[Square]:
    """The cup, and the green squares joined to it side to side. The rows may be ragged."""
    grid = Grid(len(rows), max(map(len, rows)), ways)
    green, edge = {cup}, [cup]
    while edge:
        for row, column in grid.neighbours(edge.pop()):
            if rows[row][column : column + 1] == GREEN_CHARACTER and (row, column) not in green:
                green.add((row, column))
                edge.append((row, column))
    return frozenset(green)
