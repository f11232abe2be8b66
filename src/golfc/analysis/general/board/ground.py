"""A hole's map as arrays, and its lines as lotteries."""

from collections.abc import Hashable
from functools import cached_property
from itertools import product

import numpy as np

from golfc.analysis.board.arrays import Floats, Ints, Mask
from golfc.analysis.board.states import numbered_terrains
from golfc.analysis.general.lotteries import Item, Leaf, Lotteries, parts
from golfc.budget import Budget
from golfc.model import FLIGHT
from golfc.rules.board import BoardRules, FlightLines
from golfc.rules.flight import HOLDS_BALL
from golfc.rules.flowchart import Showing
from golfc.rules.geometry import Square
from golfc.rules.hole import OFF_MAP
from golfc.rules.written import WrittenLine

# The lines that applied, each with the terrain that it applied for if its block names that.
Applied = frozenset[tuple[WrittenLine, str]]


class LineLotteries:
    """Serves every hole whose lines read like this one's. Each line has a bit of the marks."""

    def __init__(self, board: BoardRules, budget: Budget) -> None:
        self.board = board
        layers = board.rules.layers
        self.lines = [line for layer in layers for block in layer.blocks for line in block.lines]
        marks = {line: 1 << bit for bit, line in enumerate(self.lines)}
        self.lotteries = Lotteries(board.rules.hazard_set, budget, marks)
        self._applied: dict[tuple[int, str], Applied] = {}
        self._swings: dict[tuple[str, str | None, Showing], tuple[Item, str]] = {}
        self._alike: dict[Hashable, FlightLines] = {}
        self._flights: dict[FlightLines, FlightLines] = {}

    def applied(self, marks: int, terrain: str) -> Applied:
        if (key := (marks, terrain)) not in self._applied:
            lines = [self.lines[bit] for bit in range(marks.bit_length()) if marks >> bit & 1]
            self._applied[key] = frozenset(
                (w, terrain * (terrain in w.block.places)) for w in lines
            )
        return self._applied[key]

    def swing(self, lie: str, club: str | None, lasting: Showing) -> tuple[Item, str]:
        """With the lie, if it matters which that is: a line names it, or there is a fault."""
        if (key := (lie, club, lasting)) not in self._swings:
            item, lines = self.lotteries.of(self.board.swing(lie, club), lasting)
            fails = any(type(x) is Leaf and x.do in ("fail", "forbidden") for x in parts(item))
            self._swings[key] = item, lie * (fails or any(lie in w.block.places for w in lines))
        return self._swings[key]

    def square(self, lines: FlightLines, trigger: str, terrain: str, showing: Showing) -> Item:
        return self.lotteries.of(lines.chart(trigger, terrain), showing)[0]

    def flight(self, lie: str, club: str | None) -> FlightLines:
        """The same for all the lies and clubs whose `over` and `onto` lines come to the same."""
        lines = self.board.flight_lines(lie, club)
        if lines not in self._flights:
            terrains = dict.fromkeys(["green", OFF_MAP, *self.board.legend.values()])
            places = product(FLIGHT, terrains)
            key = lines if lines.touched else tuple(self.square(lines, *at, ()) for at in places)
            self._flights[lines] = self._alike.setdefault(key, lines)
        return self._flights[lines]

    def rulings(self, trigger: str, terrain: str, lie: str, club: str | None) -> set[str]:
        """Every way in which a square's lines may close, in flight or in a look."""
        lines = self.board.flight_lines(lie, club)
        charts = [lines.chart(trigger, terrain, look=look) for look in (False, True)]
        return {close.action.do for chart in charts for close in chart.closings()}


class Ground:
    """Squares are numbered row by row. `size` stands for every square that is off the map."""

    def __init__(self, board: BoardRules, lines: LineLotteries) -> None:
        self.board, self.lines, self.grid = board, lines, board.grid
        self.size = board.height * board.width
        self.cup = self.number(board.cup)
        names, terrain = numbered_terrains(board)
        self.terrains = [*names, OFF_MAP]
        self.terrain: Ints = np.append(terrain, len(names))
        self.lies = self._lies()
        rests = np.array([name in self.lies for name in self.terrains])[self.terrain]
        rests[self.cup] = False
        # The squares where a ball can rest, nearest the cup first, and each one's place among them.
        squares = np.flatnonzero(rests)
        self.rests: Ints = squares[np.argsort(self._squared(squares), kind="stable")]
        self.place: Ints = np.full(self.size + 1, -1)
        self.place[self.rests] = np.arange(len(self.rests))
        self._readings: dict[Hashable, Mask] = {}

    def number(self, square: Square) -> int:
        return square[0] * self.board.width + square[1]

    def square(self, number: int) -> Square:
        return divmod(int(number), self.board.width)

    def numbers(self, rows: Ints, columns: Ints) -> Ints:
        height, width = self.board.height, self.board.width
        on_map = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
        return np.where(on_map, rows * width + columns, self.size)

    def looks(self, lines: FlightLines, trigger: str, showing: Showing, *wanted: str) -> Mask:
        """For each square, whether looking at it finds one of these."""
        if (key := (lines, trigger, showing, wanted)) not in self._readings:
            found = [lines.look(trigger, name, showing) in wanted for name in self.terrains]
            self._readings[key] = np.array(found)
        return self._readings[key].take(self.terrain)

    def acts(self, lines: FlightLines, trigger: str, showing: Showing) -> Mask:
        """For each square, whether its lines do anything. The edge always does, on landing."""
        if (key := (lines, trigger, showing)) not in self._readings:
            idle = Leaf("play on", 0, kept=showing)
            found = [
                (trigger, name) == ("onto", OFF_MAP)
                or self.lines.square(lines, trigger, name, showing) != idle
                for name in self.terrains
            ]
            self._readings[key] = np.array(found)
        return self._readings[key].take(self.terrain)

    def places_on(self, lie: str) -> Ints:
        return np.flatnonzero(self.terrain[self.rests] == self.terrains.index(lie))

    def as_grid(self, values: Floats, cup: float, elsewhere: float) -> Floats:
        """From a value for each of the `rests`."""
        squares = np.full(self.size, elsewhere)
        squares[self.rests], squares[self.cup] = values, cup
        return squares.reshape(self.board.height, self.board.width)

    @cached_property
    def nearness(self) -> Floats:
        """For each square: the steps to the cup round what could stop every club, and a fraction
        for the straight line."""

        def stops(terrain: str, club: str | None) -> bool:
            rulings = (self.lines.rulings("over", terrain, lie, club) for lie in self.lies)
            return any(found != {"play on"} for found in rulings)

        clear = [not all(stops(name, club) for club in self.board.clubs) for name in self.terrains]
        steps = np.full(self.size + 1, self.size)
        steps[[self.cup, self.size]] = 0
        front, length = np.array([self.cup]), 0
        while len(front):
            rows, columns = np.divmod(front, self.board.width)
            ways = (self.grid.steps_from(rows, columns, way) for way in self.grid.directions)
            near = np.concatenate([self.numbers(*way) for way in ways])
            near = np.flatnonzero(np.bincount(near[steps[near] == self.size]))
            steps[near] = length = length + 1
            front = near[np.array(clear)[self.terrain[near]]]
        squared = self._squared(np.arange(self.size))
        return np.asarray(steps[:-1] + np.sqrt(squared) / (self.board.height + self.board.width))

    def _squared(self, squares: Ints) -> Ints:
        rows, columns = np.divmod(squares, self.board.width)
        squared: Ints = self.grid.lengths(rows, columns, self.board.cup)[1]
        return squared

    def _lies(self) -> list[str]:
        """The terrains on which the lines may ever leave a ball."""
        lies = [self.board.terrain(self.board.tee)]
        for lie in lies:
            for club, terrain in product(self.board.clubs, self.terrains[:-1]):
                holds = self.lines.rulings("onto", terrain, lie, club).intersection(HOLDS_BALL)
                lies += [terrain] if holds and terrain not in lies else []
        return lies
