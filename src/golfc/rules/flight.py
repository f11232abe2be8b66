"""A ball's flight: whether a move is legal, and where it ends, one square at a time."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, assert_never

from golfc.model import Direction
from golfc.rules.board import BoardRules, Look
from golfc.rules.flowchart import (
    Close,
    Effect,
    Fail,
    Leg,
    Reading,
    Showing,
    State,
    Stop,
    Story,
    UnsoundError,
    Way,
)
from golfc.rules.geometry import Grid, Square
from golfc.rules.hole import OFF_MAP
from golfc.rules.written import WrittenLine

# What looking at `onto` lines may find where a ball can be dropped, and where it may leave the map.
HOLDS_BALL = ("play on", "slide")
CLOSED_EDGE = ("play on", "forbidden")


@dataclass(frozen=True)
class Shot:
    """A legal move and what comes of it."""

    direction: Direction
    distance: int
    # The end of its path, or the cup if that catches the ball. It may be off the map.
    lands: Square
    rests: Square
    holed: bool = False
    # From `add` in `over` and `onto`. The stroke itself and the `from` lines' are not included.
    penalty: int = 0
    # From `holed in N`.
    putts: int = 0
    # What was read on the way, wherever some line applied.
    readings: tuple[tuple[Square, Reading], ...] = field(default=(), compare=False)
    # False while a throw or a choice on the way is still to come. It then rests where it started.
    certain: bool = True
    retaken: bool = False
    # The dice and counters as the flight left them.
    showing: Showing = ()

    @property
    def as_typed(self) -> str:
        """How a player asks for it, such as `north 3`."""
        return f"{self.direction} {self.distance}"

    @property
    def lines(self) -> list[tuple[Square, WrittenLine]]:
        """The lines that applied on the way, each with its square."""
        return [(square, line) for square, reading in self.readings for line in reading.lines]


class Hit(NamedTuple):
    """A move, with all that the `from` lines settled and the other players' `balls`."""

    start: Square
    club: str | None
    direction: Direction
    distance: int
    balls: Collection[Square] = ()
    legs: tuple[Leg, ...] = ()
    showing: Showing = ()


class Pause(Exception):
    """The lines for a square have come to a throw or a choice."""

    def __init__(self, square: Square, step: Stop, state: State, story: Story) -> None:
        self.square, self.step, self.state, self.story = square, step, state, story


def direction_of(way: Way, hit: Direction, grid: Grid) -> Direction:
    return grid.turned(hit, way) if isinstance(way, int) else way


def shot_of(board: BoardRules, hit: Hit) -> Shot | None:
    """What comes of a move, as far as that is certain, or None if it is not legal."""
    if not (path := path_of(board, hit)):
        return None
    flight = Flight(board, hit, path)
    if not flight.is_legal():
        return None
    try:
        return flight.fly()
    except Pause:
        return Shot(hit.direction, hit.distance, path[-1], hit.start, certain=False)


def path_of(board: BoardRules, hit: Hit) -> list[Square]:
    """The squares of the move and its legs, as far as the cup if that catches the ball."""
    grid, start, length = board.grid, hit.start, hit.distance
    if not board.rules.book.features.leaves_map:
        # A move may then be of any length, so it is not laid out unless it ends on the map.
        to_cup = grid.steps_between(start, board.cup)
        within = 0 < to_cup <= length <= to_cup + board.cup_catches
        if within and grid.step(start, hit.direction, to_cup) == board.cup:
            length = to_cup
        if grid.step(start, hit.direction, length) not in grid:
            return []
        return [grid.step(start, hit.direction, steps) for steps in range(1, length + 1)]
    path = [start]
    for squares, way in (Leg(length, hit.direction), *hit.legs):
        corner, sign = path[-1], 1 if squares > 0 else -1
        direction = direction_of(way, hit.direction, grid)
        path += [grid.step(corner, direction, steps) for steps in range(sign, squares + sign, sign)]
    caught = range(max(len(path) - 1 - board.cup_catches, 1), len(path))
    return path[1 : next((i for i in caught if path[i] == board.cup), len(path)) + 1]


class Flight:
    """One ball on its way. After a `Pause`, a new flight goes on from the readings `made`."""

    def __init__(
        self, board: BoardRules, hit: Hit, path: list[Square], made: Sequence[Reading] = ()
    ) -> None:
        self.board, self.hit, self.path, self.made = board, hit, path, list(made)
        self.lines = board.flight_lines(board.terrain(hit.start), hit.club)
        self.showing = hit.showing
        self.passed: list[Square] = []
        self.penalty = self._read = 0
        self.readings: list[tuple[Square, Reading]] = []

    def is_legal(self) -> bool:
        last = self.path[-1]
        if last not in self.board.grid and self._look("onto", last) in CLOSED_EDGE:
            return False
        for square in self.path[:-1]:
            if (found := self._look("over", square)) != "play on":
                return found != "forbidden"
        return not self._is_barred(last)

    def fly(self) -> Shot:
        for square in self.path[:-1]:
            if (effect := self._apply("over", square)).ruling != "play on":
                return self._end(square, effect)
            self.passed.append(square)
        grid, square, touched = self.board.grid, self.path[-1], set()
        while square != self.board.cup:
            touched.add(square)
            if (effect := self._apply("onto", square)).towards is None:
                return self._end(square, effect)
            below = grid.step(square, direction_of(effect.towards, self.hit.direction, grid))
            if below not in grid or below in touched or self._is_barred(below):
                return self._end(square, effect)
            self.passed.append(square)
            square = below
        return self._shot(square, holed=True)

    def _end(self, square: Square, effect: Effect) -> Shot:
        grid, start = self.board.grid, self.hit.start
        match effect.ruling:
            case "play on" | "slide":
                return self._shot(square if square in grid else start)
            case "hole out":
                return self._shot(square if square in grid else start, True, effect.putts)
            case "drop back":
                passed = (s for s in reversed(self.passed) if s in grid and s != self.board.cup)
                held = (s for s in passed if self._look("onto", s) in HOLDS_BALL)
                return self._shot(next(held, start))
            case "replay" | "forbidden":
                return self._shot(start)
            case "retake":
                return self._shot(start, retaken=True)
        assert_never(effect.ruling)

    def _is_barred(self, square: Square) -> bool:
        return square != self.board.cup and self._look("onto", square) == "forbidden"

    def _terrain(self, square: Square) -> str:
        return self.board.terrain(square) if square in self.board.grid else OFF_MAP

    def _look(self, trigger: str, square: Square) -> Look:
        ball = square in self.hit.balls
        found = self.lines.look(trigger, self._terrain(square), self.showing, ball)
        if found == "fault":
            raise UnsoundError(f"a fault in the `{trigger}` lines for {square}")
        return found

    def _apply(self, trigger: str, square: Square) -> Effect:
        terrain, ball = self._terrain(square), square in self.hit.balls
        if self.board.has_plain_flight:
            reading = self.lines.read(trigger, terrain, ball)
        else:
            if self._read == len(self.made):
                chart = self.lines.chart(trigger, terrain, ball)
                story: list[WrittenLine] = []
                step, state = chart.steps[0].advance(chart.start(self.showing), story)
                if not isinstance(step, (Close, Fail)):
                    raise Pause(square, step, state, tuple(story))
                self.made.append(Reading(tuple(story), step, state))
            reading = self.made[self._read]
            self._read, self.showing = self._read + 1, reading.kept
        if isinstance(reading.end, Fail):
            raise UnsoundError(f"{reading.end.reason} at {reading.end.at}")
        self.penalty += reading.effect.added
        if reading.story:
            self.readings.append((square, reading))
        return reading.effect

    def _shot(
        self, rests: Square, holed: bool = False, putts: int = 0, retaken: bool = False
    ) -> Shot:
        aim = (self.hit.direction, self.hit.distance, self.path[-1])
        readings = tuple(self.readings)
        return Shot(*aim, rests, holed, self.penalty, putts, readings, True, retaken, self.showing)
