"""One hole on its board: what is on each square, and the lines that are read there."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Literal, cast

from golfc.model import BUILT_IN_TERRAINS, FLIGHT, GREEN_CHARACTER, Board, Course, Marker
from golfc.rules.flowchart import Close, EffectKind, Flowchart, Put, Reading, Showing, no_dice
from golfc.rules.geometry import Grid, Square, find_marker, green_squares
from golfc.rules.hole import OFF_MAP, HoleRules
from golfc.rules.mentions import names_used

# What looking at a square's lines finds.
Look = EffectKind | Literal["fault"]


def board_of(course: Course, green: str | None) -> Board:
    return next(b for b in course.boards if any(marker.name == green for marker in b.greens))


class BoardRules:
    """One hole on its board. A club is None in a game that has none.

    It shares its flowcharts with a hole whose lines read `alike`, if one is given.
    """

    def __init__(self, rules: HoleRules, alike: "BoardRules | None" = None) -> None:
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
        self._swings: dict[tuple[str, str | None], Flowchart] = alike._swings if alike else {}
        self.has_plain_flight = rules.book.features.has_plain_flight
        self._lines: dict[tuple[str | None, str | None], FlightLines] = (
            alike._lines if alike else {}
        )
        flight = (b for w in rules.layers for b in w.layer.blocks if b.trigger in FLIGHT)
        self._flight_reads = names_used(flight) & {"lie", "club"}

    def terrain(self, square: Square) -> str:
        row, column = square
        return "green" if square in self.green else self.legend[self.board.rows[row][column]]

    def from_cup(self, square: Square) -> float:
        return self.grid.distance(square, self.cup)

    def swing(self, lie: str, club: str | None) -> Flowchart:
        """The `from` lines, to `read` a throw through."""
        if (lie, club) not in self._swings:
            chart = self._swings[lie, club] = self.rules.chart("from", (lie,), lie, club)
            chart.keep(self.rules.lasting)
            for close in chart.closings():
                if close.action.do == "move":
                    close.keeps = self.flight_lines(lie, club).at_move
            chart.find_live()
        return self._swings[lie, club]

    def allows(self, lie: str, club: str | None, lasting: Showing = ()) -> bool:
        """Whether the club may be picked on this terrain."""
        return not self.swing(lie, club).forbids(lasting)

    def clubs_at(
        self, square: Square, kept: str | None = None, lasting: Showing = ()
    ) -> tuple[str | None, ...]:
        """The clubs to pick from. With none, the stroke counts and the ball stays.

        Under `choose club once on green`, `kept` is the club picked on the green, if any yet.
        """
        clubs = self.clubs
        if self.rules.choose_club_once:
            clubs = (kept,) if kept else clubs if square in self.green else clubs[:1]
        return tuple(club for club in clubs if self.allows(self.terrain(square), club, lasting))

    def kept_club(self, square: Square, club: str | None, kept: str | None) -> str | None:
        """The club kept for the rest of the hole, after playing `club` from `square`."""
        return kept or (club if self.rules.choose_club_once and square in self.green else None)

    def flight_lines(self, lie: str, club: str | None) -> "FlightLines":
        """Strokes share them, as far as the lines do not ask for the lie or the club."""
        reads = self._flight_reads
        key = (lie if "lie" in reads else None, club if "club" in reads else None)
        if key not in self._lines:
            self._lines[key] = FlightLines(self.rules, lie, club)
        return self._lines[key]

    def read(
        self, trigger: str, terrain: str, lie: str, club: str | None, *, ball: bool = False
    ) -> Reading:
        """The `over` or `onto` lines for a square of this terrain, where flight is plain."""
        return self.flight_lines(lie, club).read(trigger, terrain, ball)

    def readings(self, terrains: Iterable[str], lie: str, club: str | None) -> Iterator[Reading]:
        """Over and onto each of these terrains, without another ball there and with one."""
        for trigger, terrain, ball in product(("over", "onto"), terrains, (False, True)):
            yield self.read(trigger, terrain, lie, club, ball=ball)

    def _marked(self, markers: tuple[Marker, ...], name: str | None) -> Square:
        square = find_marker(self.board.rows, next(m.character for m in markers if m.name == name))
        assert square is not None
        return square


class FlightLines:
    """The `over` and `onto` lines, for a ball that is hit from one lie with one club."""

    def __init__(self, rules: HoleRules, lie: str, club: str | None) -> None:
        self.rules, self._lie, self._club = rules, lie, club
        self._charts: dict[tuple[str, str, bool, bool], Flowchart] = {}
        self._readings: dict[tuple[str, str, bool], Reading] = {}
        self._looks: dict[tuple[str, str, bool, Showing], Look] = {}
        # The slots to keep from one square to the next, and from the `from` lines.
        self.in_flight = self.at_move = rules.lasting
        # The slots that these lines read or change.
        self.touched: frozenset[int] = frozenset()
        if not rules.book.features.has_plain_flight:
            self._find_what_is_read()

    def chart(
        self, trigger: str, terrain: str, ball: bool = False, look: bool = False
    ) -> Flowchart:
        if (key := (trigger, terrain, ball, look)) not in self._charts:
            places = (terrain, "ball") if ball and self.rules.minds_balls else (terrain,)
            chart = self._charts[key] = self.rules.chart(
                trigger, places, self._lie, self._club, look
            )
            chart.keep(() if look else self.in_flight)
        return self._charts[key]

    def read(self, trigger: str, terrain: str, ball: bool = False) -> Reading:
        """For lines that read no die or counter."""
        if (key := (trigger, terrain, ball)) not in self._readings:
            self._readings[key] = self.chart(trigger, terrain, ball).read(no_dice)
        return self._readings[key]

    def look(self, trigger: str, terrain: str, showing: Showing, ball: bool = False) -> Look:
        """How the lines close, with nothing thrown, changed or chosen."""
        if (key := (trigger, terrain, ball, showing)) not in self._looks:
            end = self.chart(trigger, terrain, ball, look=True).read(no_dice, showing).end
            self._looks[key] = cast(Look, end.action.do if isinstance(end, Close) else "fault")
        return self._looks[key]

    def _find_what_is_read(self) -> None:
        """Liveness across squares: any square's lines may be read after any other's."""
        rules, in_flight, at_move, written = self.rules, 0, 0, 0
        places = (*BUILT_IN_TERRAINS, *rules.terrains, OFF_MAP, "ball")
        for trigger, place, look in product(FLIGHT, places, (False, True)):
            chart = rules.chart(trigger, (place,), self._lie, self._club, look)
            at_move |= (live := chart.find_live())
            # `over` lines are looked at only before the ball is hit.
            in_flight |= 0 if look and trigger == "over" else live
            written |= sum({1 << step.slot for step in chart.steps if type(step) is Put})
        slots = rules.scope().slots.values()
        self.in_flight = tuple(s for s in slots if in_flight >> s & 1 or s in rules.lasting)
        self.at_move = tuple(s for s in slots if at_move >> s & 1 or s in rules.lasting)
        self.touched = frozenset(slot for slot in slots if (at_move | written) >> slot & 1)
