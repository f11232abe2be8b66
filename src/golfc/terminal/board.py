"""A hole's board as a map of strokes to go. The figures tell it; colour only helps."""

import math
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import click

from golfc.describe.text import plain, width
from golfc.describe.wording import spoken
from golfc.english import listed
from golfc.rules.geometry import Grid, Square, column_name, square_name
from golfc.terminal.text import say

if TYPE_CHECKING:
    from golfc.analysis.survey import AnyBoardHole, Survey

# Of the 256 terminal colours, from near the cup to far. Black text shows on all of them.
_HEAT = (40, 76, 112, 148, 184, 220, 214, 208, 209, 210)
_NO_REST, _LOST, _MARKED = (250, 238), (231, 52), (231, 20)
_TALLEST = 80
_MARGIN = 12
_COLOUR_CODES = re.compile(r"(?:\x1b\[[0-9;]*m)+")


@dataclass(frozen=True)
class _Window:
    """The squares drawn, and the columns that each takes. A stepped range skips squares."""

    rows: range
    columns: range
    cell: int
    decimals: int


def show_board(survey: "Survey", number: int, tee: str | None) -> None:
    hole = survey.board_hole(survey.rules(number, tee))
    board, screen = hole.board, shutil.get_terminal_size((100, 60)).columns
    view = _view_of(hole, screen)
    heading = (
        f"Strokes to go with best play, from the tee at {square_name(*board.tee)} "
        f"({hole.uncapped_mean:.2f}) to the cup at {square_name(*board.cup)}"
    )
    say(click.style(heading, bold=True))
    heat, margin = _HeatText(hole, view), len(str(board.height)) + 1
    for line in column_heads(view.columns, margin, view.cell):
        say(click.style(line, dim=True))
    for label, cells in map_rows(board.grid, view.rows, view.columns, heat.cell, view.cell):
        say(click.style(f"{label:>{margin - 1}} ", dim=True) + cells)
    for line in filled(heat.key(), screen):
        say(line)
    if (step := max(view.rows.step, view.columns.step)) > 1:
        say(f"The board is too big for the screen, so this shows one square in {step} each way.")
    if hole.rules.pick_up is not None:
        say(f"These figures play on past the pick-up at {hole.rules.pick_up}.")


def column_heads(columns: range, margin: int, cell: int = 2) -> Iterator[str]:
    """Names too long for a square are read downwards."""
    names = [column_name(column) for column in columns]
    longest = len(names[-1])
    if longest < cell:
        yield " " * margin + "".join(name.rjust(cell) for name in names)
        return
    for place in range(longest):
        yield " " * margin + "".join(name.rjust(longest)[place].rjust(cell) for name in names)


def lines_a_row(grid: Grid) -> int:
    """Hexes take two, so that every other column can sit half a row lower."""
    return 2 if grid.ways == 6 else 1


def map_rows(
    grid: Grid, rows: range, columns: range, cell: Callable[[Square], str], size: int
) -> Iterator[tuple[str, str]]:
    """Each line of a map: the row's number if it starts there, and cells `size` columns wide."""
    tall = lines_a_row(grid)
    drawn, stacks = [[cell((row, column)) for column in columns] for row in rows], []
    for column, texts in zip(columns, zip(*drawn, strict=True), strict=True):
        lower = tall > 1 and column % 2 == 1
        stack = [" " * size] * lower
        for text in texts:
            stack.append(_blank(text, size - width(click.unstyle(text))) + text)
            stack += [_blank(text, size)] * (tall - 1)
        stacks.append(stack + [" " * size] * (tall - 1 - lower))
    for line, cells in enumerate(zip(*stacks, strict=True)):
        row, below = divmod(line, tall)
        if "".join(cells).strip() or row < len(rows):
            yield "" if below or row == len(rows) else str(rows[row] + 1), "".join(cells)


def _blank(cell: str, size: int) -> str:
    """Spaces in a cell's colour."""
    colour = _COLOUR_CODES.match(cell)
    return f"{colour[0]}{' ' * size}\x1b[0m" if colour and size > 0 else " " * size


def filled(items: Sequence[str], columns: int) -> Iterator[str]:
    """A map's key, in as few lines as will hold it."""
    line = ""
    for item in items:
        if line and width(click.unstyle(f"{line}  {item}")) >= columns:
            yield line
            line = ""
        line += f"  {item}"
    yield line


def _view_of(hole: "AnyBoardHole", screen: int) -> _Window:
    """The whole board if it fits, or else the part that is played, thinned out as need be."""
    board = hole.board
    room = max(screen - len(str(board.height)) - 1, 20)
    tallest = _TALLEST // lines_a_row(board.grid)
    whole = range(board.height), range(board.width)
    played = (
        _around(board.tee[0], board.cup[0], board.height),
        _around(board.tee[1], board.cup[1], board.width),
    )
    for rows, columns in (whole, played):
        digits = len(f"{_highest(hole, rows, columns):.0f}")
        for decimals, cell in ((1, digits + 4), (1, digits + 3), (0, digits + 2), (0, digits + 1)):
            if len(columns) * cell <= room and len(rows) <= tallest:
                return _Window(rows, columns, cell, decimals)
    step = math.ceil(max(len(columns) / (room // cell), len(rows) / tallest))
    return _Window(rows[::step], columns[::step], cell, 0)


def _around(first: int, second: int, size: int) -> range:
    return range(max(min(first, second) - _MARGIN, 0), min(max(first, second) + _MARGIN + 1, size))


def _highest(hole: "AnyBoardHole", rows: range, columns: range) -> float:
    to_go = hole.to_go_grid[rows.start : rows.stop, columns.start : columns.stop]
    return float(to_go[to_go < math.inf].max())


class _HeatText:
    """Draws squares, and remembers what the key will have to explain."""

    def __init__(self, hole: "AnyBoardHole", view: _Window) -> None:
        self.hole, self.view, self.board = hole, view, hole.board
        self.highest = _highest(hole, view.rows, view.columns)
        self.signs = self._signs()
        self._key = {"tee": "", "cup": ""}
        self._marks = {
            self._drawn_at(self.board.tee): ("@", "tee"),
            self._drawn_at(self.board.cup): ("()", "cup"),
        }

    def cell(self, square: Square) -> str:
        size, terrain = self.view.cell, self.board.terrain(square)
        to_go, sign = float(self.hole.to_go_grid[square]), self.signs.get(terrain, "")
        mark, meaning = self._marks.get(square, ("", ""))
        if mark == "()":
            return self._explained(mark, meaning, _MARKED, mark)
        if math.isnan(to_go) and not mark:
            return self._explained(sign * 2, _name_of(terrain), _NO_REST, sign * size)
        if to_go == math.inf and not mark:
            return self._explained("!!", "the cup is not certain from here", _LOST, "!!")
        figure = f"{self.hole.uncapped_mean if mark else to_go:.{self.view.decimals}f}"
        if mark:
            return self._explained(mark, meaning, _MARKED, mark + figure)
        if sign:
            self._key[_name_of(terrain)] = sign
        return _painted((sign + figure).rjust(size), (16, self._colour(to_go)))

    def key(self) -> list[str]:
        items = [f"{sign} {plain(meaning)}" for meaning, sign in self._key.items() if sign]
        bare = [name for name in self.hole.lies[1:] if name not in self.signs]
        return [*items, plain(f"no sign: {listed(map(spoken, bare))}")] if bare else items

    def _explained(self, sign: str, meaning: str, colours: tuple[int, int], text: str) -> str:
        self._key[meaning] = _painted(sign, colours)
        return _painted(text.rjust(self.view.cell), colours)

    def _colour(self, to_go: float) -> int:
        share = (to_go - 1) / max(self.highest - 1, 1)
        return _HEAT[max(0, min(int(share * len(_HEAT)), len(_HEAT) - 1))]

    def _drawn_at(self, square: Square) -> Square:
        rows, columns = self.view.rows, self.view.columns
        row, column = square[0] - rows.start, square[1] - columns.start
        return rows[row // rows.step], columns[column // columns.step]

    def _signs(self) -> dict[str, str]:
        """A character for each terrain, but none for those that play like most of the board."""
        ordinary = self.hole.ordinary_lies()
        signs = {name: plain(t.character) for name, t in self.hole.rules.terrains.items()}
        signs = {name: sign if width(sign) == 1 else name[0] for name, sign in signs.items()}
        signs = {"tee": "=", "other-green": "o", **signs}
        return {**{n: s for n, s in signs.items() if n not in ordinary}, "green": "g"}


def _name_of(terrain: str) -> str:
    return "another tee" if terrain == "tee" else spoken(terrain)


def _painted(text: str, colours: tuple[int, int]) -> str:
    return click.style(text, fg=colours[0], bg=colours[1])
