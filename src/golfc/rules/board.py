"""Where a move ends on a board, one square at a time."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import NoReturn

from golfc.model import (
    GREEN_CHARACTER,
    Action,
    Board,
    Course,
    Die,
    Direction,
    HoleOut,
    Move,
    Slide,
)
from golfc.rules.flowchart import Flowchart, Reading, read
from golfc.rules.geometry import COMPASS, Grid, Square, find_marker, green_squares
from golfc.rules.hole import HoleRules
from golfc.rules.mentions import names_in
from golfc.rules.written import WrittenLine

# Whether some lines read the lie, whether the club, and their reading for each that they do.
_Readings = tuple[bool, bool, dict[tuple[str | None, str | None], Reading]]


@dataclass(frozen=True)
class Shot:
    """A legal move and what comes of it."""

    direction: Direction
    distance: int
    # The square aimed at, or the cup if that catches the ball.
    lands: Square
    rests: Square
    holed: bool = False
    # From `add` in `over` and `onto`. The stroke itself and the `from` lines' are not included.
    penalty: int = 0
    # From `holed in N`.
    putts: int = 0
    # What was read on the way, wherever some line applied.
    readings: tuple[tuple[Square, Reading], ...] = field(default=(), compare=False)

    @property
    def lines(self) -> list[tuple[Square, WrittenLine]]:
        """The lines that applied on the way, each with its square."""
        return [(square, line) for square, reading in self.readings for line in reading.lines]


def board_of(course: Course, green: str | None) -> Board:
    return next(b for b in course.boards if any(marker.name == green for marker in b.greens))


class BoardRules:
    """One hole on its board. A club is None in a game that has none."""

    def __init__(self, rules: HoleRules) -> None:
        self.rules = rules
        self.board = board = board_of(rules.course, rules.hole.green)
        self.grid = Grid.of(board.rows, rules.directions)
        self.height, self.width = self.grid.height, self.grid.width
        tee = rules.course.for_tee(rules.hole.tee, rules.tee)
        self.tee = self._square(next(m.character for m in board.tees if m.name == tee))
        self.cup = self._square(
            next(m.character for m in board.greens if m.name == rules.hole.green)
        )
        self.green = green_squares(board.rows, self.cup)
        self.clubs: tuple[str | None, ...] = rules.clubs or (None,)
        self.directions = self.grid.directions
        self.cup_catches = rules.cup_catches
        # What each character stands for, off this hole's green.
        self.legend = {
            **{terrain.character: name for name, terrain in rules.terrains.items()},
            **{marker.character: "tee" for marker in board.tees},
            **{marker.character: "other-green" for marker in board.greens},
            GREEN_CHARACTER: "other-green",
        }
        self._swings: dict[tuple[str, str | None], Flowchart] = {}
        self._effects: dict[tuple[str, tuple[str, ...]], _Readings] = {}

    def terrain(self, square: Square) -> str:
        row, column = square
        return "green" if square in self.green else self.legend[self.board.rows[row][column]]

    def swing(self, lie: str, club: str | None) -> Flowchart:
        """The `from` lines, to `read` a throw through."""
        if (lie, club) not in self._swings:
            self._swings[lie, club] = self.rules.chart("from", (lie,), lie, club)
        return self._swings[lie, club]

    def allows(self, lie: str, club: str | None) -> bool:
        """Whether the club may be picked on this terrain."""
        actions = [close.action for close in self.swing(lie, club).closings()]
        return not actions or any(isinstance(action, Move) for action in actions)

    def clubs_at(self, square: Square, kept: str | None = None) -> tuple[str | None, ...]:
        """The clubs to pick from. With none, the stroke counts and the ball stays.

        Under `choose club once on green`, `kept` is the club picked on the green, if any yet.
        """
        clubs = self.clubs
        if self.rules.choose_club_once:
            clubs = (kept,) if kept else clubs if square in self.green else clubs[:1]
        return tuple(club for club in clubs if self.allows(self.terrain(square), club))

    def kept_club(self, square: Square, club: str | None, kept: str | None) -> str | None:
        """The club kept for the rest of the hole, after playing `club` from `square`."""
        return kept or (club if self.rules.choose_club_once and square in self.green else None)

    def effect(
        self, trigger: str, terrain: str, lie: str, club: str | None, *, ball: bool = False
    ) -> Reading:
        """The `over` or `onto` lines for a square of this terrain, which read no dice."""
        places = (terrain, "ball") if ball else (terrain,)
        if (trigger, places) not in self._effects:
            blocks = [written.block for written in self.rules.blocks(trigger, *places)]
            parts = [part for block in blocks for part in (block.when, *block.lines)]
            names = {name for part in parts for name, _ in names_in(part)}
            self._effects[trigger, places] = ("lie" in names, "club" in names, {})
        reads_lie, reads_club, readings = self._effects[trigger, places]
        key = (lie if reads_lie else None, club if reads_club else None)
        if key not in readings:
            readings[key] = read(self.rules.chart(trigger, places, lie, club), _no_dice)
        return readings[key]

    def shots(
        self,
        start: Square,
        club: str | None,
        distances: Collection[int],
        balls: Collection[Square] = (),
    ) -> Iterator[Shot]:
        """The legal moves, shortest first and then clockwise from north."""
        for distance in sorted(distances):
            for direction in self.directions:
                if shot := self.shot(start, club, direction, distance, balls):
                    yield shot

    def shot(
        self,
        start: Square,
        club: str | None,
        direction: Direction,
        distance: int,
        balls: Collection[Square] = (),
    ) -> Shot | None:
        """What comes of a move among the other players' `balls`, or None if it is not legal."""
        down, across = COMPASS[direction]

        def along(squares: int) -> Square:
            return start[0] + down * squares, start[1] + across * squares

        to_cup = max(abs(self.cup[0] - start[0]), abs(self.cup[1] - start[1]))
        caught = along(to_cup) == self.cup and 0 < to_cup <= distance <= to_cup + self.cup_catches
        length = to_cup if caught else distance
        if length < 1 or along(length) not in self.grid:
            return None
        flight = _Flight(self, start, club, balls, Shot(direction, distance, along(length), start))
        return flight.fly([along(squares) for squares in range(1, length)])

    def _square(self, character: str) -> Square:
        square = find_marker(self.board.rows, character)
        assert square is not None
        return square


class _Flight:
    """One ball on its way."""

    def __init__(
        self,
        board: BoardRules,
        start: Square,
        club: str | None,
        balls: Collection[Square],
        aim: Shot,
    ) -> None:
        self.board, self.start, self.club, self.balls, self.aim = board, start, club, balls, aim
        self.lie = board.terrain(start)
        self.passed: list[Square] = []
        self.penalty = 0
        self.readings: list[tuple[Square, Reading]] = []

    def fly(self, over: list[Square]) -> Shot | None:
        for square in over:
            action = self._suffer("over", square)
            if action.do == "forbidden":
                return None
            if action.do != "play on":
                return self._go_back(action)
            self.passed.append(square)
        return None if self._barred(self.aim.lands) else self._land(self.aim.lands)

    def _land(self, square: Square) -> Shot:
        touched = set()
        while square != self.board.cup:
            touched.add(square)
            action = self._suffer("onto", square)
            if isinstance(action, HoleOut):
                reading = self._read("onto", square)
                return self._rest(square, holed=True, putts=reading.strokes - reading.added)
            if not isinstance(action, Slide):
                return self._rest(square) if action.do == "play on" else self._go_back(action)
            down, across = COMPASS[action.direction]
            below = (square[0] + down, square[1] + across)
            if below not in self.board.grid or below in touched or self._barred(below):
                return self._rest(square)
            self.passed.append(square)
            square = below
        return self._rest(square, holed=True)

    def _go_back(self, action: Action) -> Shot:
        if action.do == "drop back":
            for square in reversed(self.passed):
                if square != self.board.cup and self._ruling(square) in ("play on", "slide"):
                    return self._rest(square)
        return self._rest(self.start)

    def _barred(self, square: Square) -> bool:
        return square != self.board.cup and self._ruling(square) == "forbidden"

    def _ruling(self, square: Square) -> str:
        return self._read("onto", square).closing.action.do

    def _read(self, trigger: str, square: Square) -> Reading:
        terrain, ball = self.board.terrain(square), square in self.balls
        return self.board.effect(trigger, terrain, self.lie, self.club, ball=ball)

    def _suffer(self, trigger: str, square: Square) -> Action:
        reading = self._read(trigger, square)
        self.penalty += reading.added
        if reading.story:
            self.readings.append((square, reading))
        return reading.closing.action

    def _rest(self, square: Square, *, holed: bool = False, putts: int = 0) -> Shot:
        read = tuple(self.readings)
        return replace(
            self.aim, rests=square, holed=holed, penalty=self.penalty, putts=putts, readings=read
        )


def _no_dice(die: Die) -> NoReturn:
    raise ValueError(f"The rules were not checked: {die.name} is read in `over` or `onto`")
