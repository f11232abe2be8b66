"""Squares and directions on a map. A square is (row, column), from (0, 0) in the north-west."""

from collections.abc import Sequence
from functools import lru_cache

from golfc.model import GREEN_CHARACTER, Direction

Square = tuple[int, int]

# Clockwise from north, the order in which best play settles ties.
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


def column_name(column: int) -> str:
    rest, letter = divmod(column, 26)
    return (column_name(rest - 1) if rest else "") + chr(ord("A") + letter)


def square_name(row: int, column: int) -> str:
    """As in a spreadsheet: `A1` is top left."""
    return f"{column_name(column)}{row + 1}"


def find_marker(rows: Sequence[str], character: str) -> Square | None:
    return next(((r, row.index(character)) for r, row in enumerate(rows) if character in row), None)


@lru_cache(maxsize=32)
def green_squares(rows: tuple[str, ...], cup: Square) -> frozenset[Square]:
    """The cup, and the green squares joined to it side to side."""
    green, edge = {cup}, [cup]
    while edge:
        row, column = edge.pop()
        for r, c in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            on_map = 0 <= r < len(rows) and 0 <= c < len(rows[r])
            if on_map and rows[r][c] == GREEN_CHARACTER and (r, c) not in green:
                green.add((r, c))
                edge.append((r, c))
    return frozenset(green)
