"""Where a move ends on a board, one square at a time."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import NoReturn, assert_never

from golfc.model import GREEN_CHARACTER, Board, Course, Die, Direction, Marker, Move
from golfc.rules.flowchart import Effect, Fail, Flowchart, Reading, UnsoundError
from golfc.rules.geometry import Grid, Square, find_marker, green_squares
from golfc.rules.hole import HoleRules
from golfc.rules.mentions import names_used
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
    def as_typed(self) -> str:
        """How a player asks for it, such as `north 3`."""
        return f"{self.direction} {self.distance}"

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
        self.tee = self._marked(board.tees, tee)
        self.cup = self._marked(board.greens, rules.hole.green)
        self.green = green_squares(board.rows, self.cup, self.grid.ways)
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

    def from_cup(self, square: Square) -> float:
        return self.grid.distance(square, self.cup)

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

    def read(
        self, trigger: str, terrain: str, lie: str, club: str | None, *, ball: bool = False
    ) -> Reading:
        """The `over` or `onto` lines for a square of this terrain, which read no dice."""
        places = (terrain, "ball") if ball and self.rules.minds_balls else (terrain,)
        if (trigger, places) not in self._effects:
            names = names_used(written.block for written in self.rules.blocks(trigger, *places))
            self._effects[trigger, places] = ("lie" in names, "club" in names, {})
        reads_lie, reads_club, readings = self._effects[trigger, places]
        key = (lie if reads_lie else None, club if reads_club else None)
        if key not in readings:
            readings[key] = self.rules.chart(trigger, places, lie, club).read(_no_dice)
        return readings[key]

    def readings(self, terrains: Iterable[str], lie: str, club: str | None) -> Iterator[Reading]:
        """Over and onto each of these terrains, without another ball there and with one."""
        for trigger, terrain, ball in product(("over", "onto"), terrains, (False, True)):
            yield self.read(trigger, terrain, lie, club, ball=ball)

    def shot(
        self,
        start: Square,
        club: str | None,
        direction: Direction,
        distance: int,
        balls: Collection[Square] = (),
    ) -> Shot | None:
        """What comes of a move among the other players' `balls`, or None if it is not legal."""
        grid = self.grid
        to_cup = grid.steps_between(start, self.cup)
        within = 0 < to_cup <= distance <= to_cup + self.cup_catches
        length = to_cup if within and grid.step(start, direction, to_cup) == self.cup else distance
        if length < 1 or (lands := grid.step(start, direction, length)) not in grid:
            return None
        flight = _Flight(self, start, club, balls, (direction, distance, lands))
        return flight.fly([grid.step(start, direction, steps) for steps in range(1, length)])

    def _marked(self, markers: tuple[Marker, ...], name: str | None) -> Square:
        square = find_marker(self.board.rows, next(m.character for m in markers if m.name == name))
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
        aim: tuple[Direction, int, Square],
    ) -> None:
        self.board, self.start, self.club, self.balls, self.aim = board, start, club, balls, aim
        self.lie = board.terrain(start)
        self.passed: list[Square] = []
        self.penalty = 0
        self.readings: list[tuple[Square, Reading]] = []

    def fly(self, over: list[Square]) -> Shot | None:
        for square in over:
            ruling = self._apply("over", square).ruling
            if ruling == "forbidden":
                return None
            if ruling != "play on":
                return self._go_back(drop=ruling == "drop back")
            self.passed.append(square)
        return None if self._barred(self.aim[2]) else self._land(self.aim[2])

    def _land(self, square: Square) -> Shot:
        grid, touched = self.board.grid, set()
        while square != self.board.cup:
            touched.add(square)
            effect = self._apply("onto", square)
            match effect.ruling:
                case "play on":
                    return self._rest(square)
                case "hole out":
                    return self._rest(square, holed=True, putts=effect.putts)
                case "drop back" | "replay" | "forbidden":
                    return self._go_back(drop=effect.ruling == "drop back")
                case "slide":
                    assert effect.towards
                    below = grid.step(square, effect.towards)
                    if below not in grid or below in touched or self._barred(below):
                        return self._rest(square)
                    self.passed.append(square)
                    square = below
                case _:
                    assert_never(effect.ruling)
        return self._rest(square, holed=True)

    def _go_back(self, *, drop: bool) -> Shot:
        for square in reversed(self.passed) if drop else ():
            if square != self.board.cup and self._read("onto", square).effect.holds_ball:
                return self._rest(square)
        return self._rest(self.start)

    def _barred(self, square: Square) -> bool:
        return square != self.board.cup and self._read("onto", square).effect.ruling == "forbidden"

    def _read(self, trigger: str, square: Square) -> Reading:
        terrain, ball = self.board.terrain(square), square in self.balls
        reading = self.board.read(trigger, terrain, self.lie, self.club, ball=ball)
        if isinstance(reading.end, Fail):
            raise UnsoundError(f"{reading.end.reason} at {reading.end.at}")
        return reading

    def _apply(self, trigger: str, square: Square) -> Effect:
        reading = self._read(trigger, square)
        self.penalty += reading.effect.added
        if reading.story:
            self.readings.append((square, reading))
        return reading.effect

    def _rest(self, square: Square, *, holed: bool = False, putts: int = 0) -> Shot:
        return Shot(*self.aim, square, holed, self.penalty, putts, tuple(self.readings))


def _no_dice(die: Die) -> NoReturn:
    raise UnsoundError(f"{die.name} is read in `over` or `onto`")
