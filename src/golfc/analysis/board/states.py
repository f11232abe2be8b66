"""The state space: one hole's board as arrays, with the squares numbered from the cup."""

import numpy as np

from golfc import limits
from golfc.analysis.board.arrays import Floats, Ints, Mask, steps_to
from golfc.analysis.board.tables import LineTables
from golfc.model import Direction
from golfc.rules.board import BoardRules
from golfc.rules.geometry import Square

# A clear path longer than this counts as none. Each step is a round of numpy calls.
LONGEST_PATH = 20_000


def numbered_terrains(board: BoardRules) -> tuple[list[str], Ints]:
    """The terrains that are on the map, and the map with each square's place among them."""
    text = "".join(board.board.rows).encode("utf-32-le", "surrogatepass")
    points = np.frombuffer(text, np.uint32).reshape(board.height, board.width)
    names = list(dict.fromkeys([*board.legend.values(), "green"]))
    by_point = np.zeros(max(map(ord, board.legend)) + 1, np.int32)
    by_point[list(map(ord, board.legend))] = list(map(names.index, board.legend.values()))
    grid = by_point[points]
    grid[tuple(np.array(list(board.green), int).reshape(-1, 2).T)] = names.index("green")
    present = np.flatnonzero(np.bincount(grid.ravel()))
    return [names[i] for i in present], np.searchsorted(present, grid)


class StateSpace:
    """A *cell* is a square's place in a flat array with a border, so a step is one addition.

    A *state* numbers a square where a ball can rest, nearest the cup first. After those come
    `nowhere`, for a move that is not legal, and `holed + n` for holed with n putts more.
    """

    def __init__(self, board: BoardRules, tables: LineTables) -> None:
        self.board = board
        self.span = board.width + 2
        self.size = (board.height + 2) * self.span
        self.cup = self.cell_of(board.cup)
        # Those in which the map has room for a move.
        self.directions = [way for way in board.directions if board.grid.has_room(way)]
        self.steps = [self.offset(way) for way in self.directions]
        # `terrain` indexes `terrains`, and the border has the next number.
        self.terrains, squares = numbered_terrains(board)
        self.terrain: Ints = np.pad(squares, 1, constant_values=len(self.terrains)).ravel()
        self.edge: Mask = self.terrain == len(self.terrains)
        self._room: dict[int, Ints] = {}
        self.lies = tables.lies(self.terrains)
        self.path = self._clear_paths(tables)

        lie_of = [self.lies.index(name) if name in self.lies else -1 for name in self.terrains]
        lies = np.array([*lie_of, -1])[self.terrain]
        lies[self.cup] = -1
        cells = np.flatnonzero(lies >= 0)
        self.cells: Ints = cells[np.argsort(self.nearness(cells), kind="stable")].astype(np.int32)
        self.lie: Ints = lies[self.cells]
        self.on_green: Mask = self.terrain[self.cells] == self.terrains.index("green")

        self.count = self.nowhere = len(self.cells)
        self.holed = self.count + 1
        self.state: Ints = np.full(self.size, self.nowhere, np.int32)
        self.state[self.cells] = np.arange(self.count)
        self.state[self.cup] = self.holed

    def cell_of(self, square: Square) -> int:
        return (square[0] + 1) * self.span + square[1] + 1

    def offset(self, direction: Direction) -> int:
        """What one step adds to a cell."""
        return self.cell_of(self.board.grid.step((0, 0), direction)) - self.cell_of((0, 0))

    def square_of(self, cell: int) -> Square:
        return cell // self.span - 1, cell % self.span - 1

    def state_of(self, square: Square) -> int:
        return int(self.state[self.cell_of(square)])

    def from_cup(self, cells: Ints) -> tuple[Ints, Ints]:
        """The fewest steps from each cell to the cup, and the square of its distance."""
        rows, columns = np.divmod(cells.astype(np.int64), self.span)
        return self.board.grid.lengths(rows - 1, columns - 1, self.board.cup)

    def terrains_on(self, cells: Mask) -> list[str]:
        return [self.terrains[n] for n in np.flatnonzero(np.bincount(self.terrain[cells]))]

    def room(self, step: int) -> Ints:
        """From each square, the steps in this direction to the border."""
        if step not in self._room:
            self._room[step] = steps_to(self.edge, step)
        return self._room[step]

    def nearness(self, cells: Ints) -> Floats:
        """The length of the clear path to the cup, plus a fraction for the straight line."""
        _, squared = self.from_cup(cells)
        return np.asarray(self.path[cells] + squared / 2**36, float)

    def with_endings(self, values: Floats) -> Floats:
        """Strokes to go for each state, followed by those for `nowhere` and for being holed."""
        return np.concatenate([values, [np.inf], np.arange(limits.STROKES + 1)])

    def as_grid(self, values: Floats, cup: float, elsewhere: float) -> Floats:
        cells = np.full(self.size, elsewhere)
        cells[self.cells] = values[: self.count]
        cells[self.cup] = cup
        return cells.reshape(-1, self.span)[1:-1, 1:-1].copy()

    def _clear_paths(self, tables: LineTables) -> Ints:
        """The steps from each cell to the cup, going round what could stop every club."""

        def stops(terrain: str, club: str | None) -> bool:
            readings = (tables.board.read("over", terrain, lie, club) for lie in self.lies)
            return any(reading.effect.ruling != "play on" for reading in readings)

        clear = [not all(stops(t, club) for club in self.board.clubs) for t in self.terrains]
        passable = np.array([*clear, False])[self.terrain]
        path = np.where(self.edge, 0, LONGEST_PATH).astype(np.int32)
        path[self.cup] = 0
        steps, front = np.array(self.steps)[:, None], np.array([self.cup])
        claims = np.empty(self.size, np.intp)
        for length in range(1, LONGEST_PATH):
            near = (front + steps).ravel()
            near = near[path[near] == LONGEST_PATH]
            if not len(near):
                break
            path[near] = length
            # Of a cell met twice only the last claim stands, which is quicker than sorting.
            claims[near] = order = np.arange(len(near))
            front = near[(claims[near] == order) & passable[near]]
        return path
