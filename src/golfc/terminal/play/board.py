"""The map, with the balls and some marks on it. A square is two columns wide, a hex three."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import click

from golfc.describe.styles import GREEN, is_dark, terrain_styles
from golfc.describe.text import plain, width
from golfc.describe.wording import spoken
from golfc.play.needs import BoardView
from golfc.rules.flight import Shot
from golfc.rules.geometry import Square, square_name
from golfc.scoring.competition import Ball
from golfc.terminal.board import column_heads, filled, lines_a_row, map_rows
from golfc.terminal.play.moves import NUMBERED

_TEE, _OTHER_GREEN = ("=", "#e8e8e8"), ("o", "#b9c7ab")
_BALL_COLOURS = (30, 127, 136, 26, 160, 28, 240, 94)
_SMALLEST = 9


class Marks(NamedTuple):
    """One or two characters for some squares, those that matter most first, and their meaning."""

    squares: Mapping[Square, str]
    meaning: str
    always_keyed: bool = False


def move_marks(moves: Sequence[Shot]) -> Marks:
    squares = {move.lands: f"*{n}" if n <= NUMBERED else "*" for n, move in enumerate(moves, 1)}
    return Marks(squares, "* a legal move")


def aim_marks(view: BoardView) -> Marks:
    board, ball = view.board, view.position.square
    squares = {board.grid.step(ball, way): f"*{n}" for n, way in enumerate(board.directions, 1)}
    return Marks(squares, "* a way to aim")


def ball_letters(balls: Sequence[Ball]) -> list[str]:
    """Initials, or numbers if those would not tell the balls apart."""
    initials = [ball.name[0].upper() for ball in balls]
    usable = len(set(initials)) == len(balls) and all(width(i) == 1 for i in initials)
    return initials if usable else [str(number + 1) for number in range(len(balls))]


def map_lines(
    view: BoardView,
    ball: int,
    balls: Sequence[Ball],
    marks: Marks,
    room: tuple[int, int],
    *,
    key: bool,
) -> Iterator[str]:
    """As much of the board as there is `room` for, in columns and lines."""
    board, (across, down) = view.board, room
    margin, tall = len(str(board.height)) + 3, lines_a_row(board.grid)
    size = 1 + tall
    marked = [square for square in marks.squares if square in board.grid]
    wanted = [view.position.square, *marked[:NUMBERED], board.cup, *marked, *view.others.values()]
    columns = _window(
        [column for _, column in wanted],
        board.cup[1],
        board.width,
        max((across - margin) // size, _SMALLEST),
    )
    heads = list(column_heads(columns, margin, size))
    shown, letters, looks = {**marks.squares, board.cup: "()"}, ball_letters(balls), _looks(view)
    lying = {**view.others, ball: view.position.square}
    tokens = {square: _token(b, letters[b]) for b, square in lying.items()}
    items = []
    for b, square in sorted(lying.items()):
        token = _token(b, letters[b])
        hidden = f", also on {square_name(*square)}" * (tokens[square] != token)
        items.append(f"{token} {plain(balls[b].name)}{hidden}")
    items.append(f"{_cell(looks['green'], '()')} cup, {square_name(*board.cup)}")
    items += [marks.meaning] * bool(marked and (key or marks.always_keyed))
    if key:
        items += [f"{_cell(look)} {plain(spoken(name))}" for name, look in looks.items()]
    legend = list(filled(items, across))
    yield from heads
    lines = down - len(heads + legend) - (tall - 1)
    rows = _window(
        [row for row, _ in wanted],
        board.cup[0],
        board.height,
        max(lines, _SMALLEST + tall - 1) // tall,
    )

    def cell(square: Square) -> str:
        return tokens.get(square) or _cell(looks[board.terrain(square)], shown.get(square))

    for number, cells in map_rows(board.grid, rows, columns, cell, size):
        yield f"{number:>{margin - 1}} {cells}"
    yield from legend


def _window(wanted: list[int], cup: int, size: int, room: int) -> range:
    """Takes in as many of the wanted places as fit, the first ones first, and centres them.

    If the cup does not fit, the room that is left over goes to the ground on the way to it.
    """
    low = high = wanted[0]
    for place in wanted:
        if max(high, place) - min(low, place) < room:
            low, high = min(low, place), max(high, place)
    room = min(room, size)
    spare = room - (high - low + 1)
    behind = min(spare, 1)
    before = spare - behind if cup < low else behind if cup > high else (spare + 1) // 2
    start = max(0, min(low - before, size - room))
    return range(start, start + room)


def _looks(view: BoardView) -> dict[str, tuple[str, str]]:
    """The character and colour of each terrain: the colours are those of the printed board."""
    rules = view.board.rules
    printed = terrain_styles(rules.course, view.board.board)
    looks = {
        name: (terrain.character, printed[terrain.character].colour)
        for name, terrain in rules.terrains.items()
        if terrain.character in printed
    }
    return {**looks, "tee": _TEE, "green": ("g", GREEN.colour), "other-green": _OTHER_GREEN}


def _cell(look: tuple[str, str], mark: str | None = None) -> str:
    character, colour = plain(look[0]), look[1]
    if mark == "()":
        return click.style(mark, fg=231, bg=160, bold=True)
    if mark:
        text = mark if len(mark) == 2 else mark + (character if width(character) == 1 else " ")
        return click.style(text, fg=16, bg=226 if len(mark) == 2 else _nearest(colour), bold=True)
    text = " " * (2 - width(character)) + character
    return click.style(text, fg=151 if is_dark(colour) else 65, bg=_nearest(colour))


def _token(ball: int, letter: str) -> str:
    return click.style(f"@{plain(letter)}", fg=231, bg=_BALL_COLOURS[ball], bold=True)


def _nearest(colour: str) -> int:
    """Among the 216 colours that nearly every terminal has."""
    levels = (0, 95, 135, 175, 215, 255)
    red, green, blue = (
        min(range(6), key=lambda level: abs(levels[level] - part))
        for part in bytes.fromhex(colour[1:])
    )
    return 16 + 36 * red + 6 * green + blue
