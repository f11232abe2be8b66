"""The geometry of a map: directions, steps, distances, neighbours, and the names of squares.

A square is (row, column), from (0, 0) in the north-west. The rules know its shape only from here.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from math import sqrt
from typing import Any

from golfc.model import GREEN_CHARACTER, Direction

Square = tuple[int, int]
# For drawing: x + yj, with y running down the page, and a square one unit across.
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


@dataclass(frozen=True)
class Grid:
    """A map's squares. `ways` is the number of directions in which a ball may be hit."""

    height: int
    width: int
    ways: int = 8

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
        down, across = COMPASS[direction]
        return square[0] + down * steps, square[1] + across * steps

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

    def lengths(self, down: Any, across: Any) -> tuple[Any, Any]:
        """`steps_between`, and `distance` squared, for arrays of rows and columns apart."""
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
def green_squares(rows: tuple[str, ...], cup: Square) -> frozenset[Square]:
    """The cup, and the green squares joined to it side to side. The rows may be ragged."""
    grid = Grid(len(rows), max(map(len, rows)))
    green, edge = {cup}, [cup]
    while edge:
        for row, column in grid.neighbours(edge.pop()):
            if rows[row][column : column + 1] == GREEN_CHARACTER and (row, column) not in green:
                green.add((row, column))
                edge.append((row, column))
    return frozenset(green)
