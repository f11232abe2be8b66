"""The names of markers that no statement declares. None of them can be typed as a name.

On a hole's own map they are `hole 3` and, with a tee for each set, `hole 3 tee 2`. On a board, a
marker is named by its character: `1`, or `1 on board 2` if other boards have a `1` as well.
"""

import re
from collections.abc import Container, Sequence

from golfc.model.base import name_key
from golfc.model.course import Board, Course, Hole, Marker

CUP_CHARACTER = "A"
TEE_CHARACTERS = "123456789"
_ON_OWN_MAP = re.compile("hole [0-9]{1,10}( tee [1-9])?")


def with_own_map(
    hole: Hole, rows: Sequence[str], tee_sets: int = 1, terrains: Container[str] = ()
) -> tuple[Hole, Board]:
    """The hole as played on this map, and its board, which goes last in the course's `boards`.

    `terrains` are the characters that the game has taken, in case any is a digit.
    """
    name, characters = f"hole {hole.number}", TEE_CHARACTERS[:tee_sets]
    tees = [Marker(name=name, character=TEE_CHARACTERS[0])]
    if any(c in row for c in characters[1:] if c not in terrains for row in rows):
        tees = [Marker(name=f"{name} tee {c}", character=c) for c in characters]
    green = Marker(name=name, character=CUP_CHARACTER)
    played = hole.model_copy(update={"tee": tuple(tee.name for tee in tees), "green": name})
    return played, Board(rows=tuple(rows), tees=tuple(tees), greens=(green,))


def is_on_own_map(name: str) -> bool:
    """Whether a tee or green of this name is on a map that a hole holds."""
    return _ON_OWN_MAP.fullmatch(name) is not None


def is_own_map(board: Board) -> bool:
    return len(board.greens) == 1 and is_on_own_map(board.greens[0].name)


def own_map(course: Course, hole: Hole) -> Board | None:
    boards = (board for board in course.boards if is_own_map(board))
    return next((board for board in boards if board.greens[0].name == hole.green), None)


def self_name(character: str, board: int | None = None) -> str:
    """`board` is counted from 1, and is given if the character alone would not be enough."""
    return name_key(character) + (f" on board {board}" if board else "")


def names_itself(marker: Marker) -> bool:
    """Whether its name says no more than its character does."""
    name = re.sub(" on board [0-9]{1,10}$", "", marker.name)
    return marker.character.isalnum() and name == name_key(marker.character)
