"""The stroke: from a position, a game tree whose nodes are chance, choice or done.

This is the one statement of what a stroke is. Whatever plays, explains or simulates one walks the
tree with `then`, which makes the next node and leaves its own as it was.
"""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias, assert_never

from golfc.model import Die, Direction
from golfc.rules.board import BoardRules
from golfc.rules.dice import Face, weights_of
from golfc.rules.flight import Flight, Hit, Pause, Shot, path_of, shot_of
from golfc.rules.flowchart import (
    Aim,
    Declined,
    May,
    Reading,
    Showing,
    State,
    Step,
    Story,
    Throw,
    UnsoundError,
)
from golfc.rules.geometry import Square
from golfc.rules.hole import Carried, HoleRules
from golfc.rules.written import WrittenLine


class Position(NamedTuple):
    """All that matters between strokes: a place, and the dice and counters that last."""

    # A square where there is a map, and otherwise a lie.
    place: Square | str
    lasting: Showing = ()
    # The club picked under `choose club once on green`.
    kept: str | None = None

    @property
    def square(self) -> Square:
        assert isinstance(self.place, tuple)
        return self.place


@dataclass(frozen=True, eq=False)
class Strokes:
    """The strokes of one hole. `board` is None in a game that has no map."""

    rules: HoleRules
    board: BoardRules | None = None

    @property
    def tee(self) -> Position:
        """Where nothing lasts the round."""
        return self.tee_with(())

    def tee_with(self, carried: Carried) -> Position:
        return Position(self.board.tee if self.board else "tee", self.rules.on_tee(carried))

    def carried(self, lasting: Showing, score: int) -> Carried:
        """What goes on to the next hole, once the ball is holed or picked up for this score."""
        rules = self.rules
        return rules.carried(rules.after_hole(lasting, score).kept) if lasting else ()

    def start(self, position: Position, balls: Collection[Square] = ()) -> "Node":
        """The root of the tree. `balls` are the other players' that are in play."""
        if self.board:
            lie = self.board.terrain(position.square)
            clubs = self.board.clubs_at(position.square, position.kept, position.lasting)
        else:
            lie = str(position.place)
            clubs = self.rules.clubs_from(lie, position.lasting)
        stroke = Stroke(self, position, lie, balls)
        if len(clubs) > 1:
            return ClubChoice(stroke, tuple(map(str, clubs)))
        if not clubs and not self.board:
            raise UnsoundError(f"no club may be played from the {lie}")
        return stroke.swing(clubs[0]) if clubs else Done(stroke, 1, position, position.lasting)


@dataclass(slots=True, eq=False)
class Stroke:
    """What is settled so far: the club, the aim, and then the reading of the `from` lines."""

    strokes: Strokes
    start: Position
    lie: str
    balls: Collection[Square] = ()
    club: str | None = None
    aim: Direction | None = None
    reading: Reading | None = None
    # The moves flown so far, which every throw with this club shares.
    flown: dict[Hashable, Shot | None] = field(default_factory=dict)

    @property
    def key(self) -> Hashable:
        return self.start, self.club, self.aim

    def swing(self, club: str | None) -> "Node":
        rules, board = self.strokes.rules, self.strokes.board
        chart = board.swing(self.lie, club) if board else rules.swings[self.lie, club]
        stroke = Stroke(self.strokes, self.start, self.lie, self.balls, club)
        return stroke.read_on(chart.steps[0], chart.start(self.start.lasting), ())

    def read_on(self, step: Step, state: State, story: Story) -> "Node":
        told = list(story)
        step, state = step.advance(state, told)
        if isinstance(step, Throw):
            return Chance(self, self, step, state, tuple(told))
        if isinstance(step, May):
            return MayChoice(self, self, step, state, tuple(told))
        if isinstance(step, Aim):
            choice = AimChoice(self, step, state, tuple(told))
            return choice.then(self.aim) if self.aim else choice
        return self.close(Reading(tuple(told), step, state))

    def close(self, reading: Reading) -> "Node":
        """What follows once the `from` lines have been read so."""
        settled = (self.strokes, self.start, self.lie, self.balls, self.club, self.aim)
        stroke = Stroke(*settled, reading, self.flown)
        action = reading.closing.action
        match action.do:
            case "hole out":
                return _counted(stroke, reading, None)
            case "reach":
                return _counted(stroke, reading, Position(action.lie, reading.kept))
            case "retake":
                return stroke.retaken(reading.kept)
            case "move":
                assert self.strokes.board
                move = MoveChoice(stroke, self.strokes.board, reading)
                return move if next(move.legal(), None) else move.end(None)
            case "forbidden" | "play on" | "drop back" | "replay" | "slide":
                raise UnsoundError(f"`{action.do}` ends a throw at {reading.end.at}")
            case _:
                assert_never(action.do)

    def retaken(self, lasting: Showing, shot: Shot | None = None) -> "Done":
        return Done(self, 0, self.start._replace(lasting=lasting), lasting, shot, retaken=True)


def _counted(stroke: Stroke, reading: Reading, to: Position | None) -> "Done":
    if (cost := reading.strokes) < (to is not None):
        raise UnsoundError(f"a stroke from the {stroke.lie} costs {cost}")
    return Done(stroke, cost, to, reading.kept)


@dataclass(slots=True, eq=False)
class InFlight:
    """A ball whose `over` or `onto` lines for `square` wait for a throw or a choice."""

    move: "MoveChoice"
    flight: Flight
    square: Square
    # How much of the stroke's story came before this square.
    told: int

    @property
    def key(self) -> Hashable:
        flight, hit = self.flight, self.flight.hit
        so_far = (self.move.cost, flight.penalty, *flight.passed, self.square)
        return self.move.stroke.key, hit.direction, hit.distance, hit.legs, so_far

    def read_on(self, step: Step, state: State, story: Story) -> "Node":
        told = list(story)
        step, state = step.advance(state, told)
        if isinstance(step, Throw):
            return Chance(self.move.stroke, self, step, state, tuple(told))
        if isinstance(step, May):
            return MayChoice(self.move.stroke, self, step, state, tuple(told))
        assert not isinstance(step, Aim)
        flight, reading = self.flight, Reading(tuple(told[self.told :]), step, state)
        return self.move.fly(Flight(flight.board, flight.hit, flight.path, [*flight.made, reading]))


@dataclass(slots=True, eq=False)
class Chance:
    """A die is thrown. `story` is the dice thrown and the lines applied so far in the stroke."""

    stroke: Stroke
    reader: Stroke | InFlight
    step: Throw
    state: State
    story: Story

    @property
    def die(self) -> Die:
        return self.step.die

    @property
    def weights(self) -> dict[Face, int]:
        return weights_of(self.step.die)

    @property
    def key(self) -> Hashable:
        """Equal for nodes among the same balls that have the same future."""
        return self.reader.key, self.step, self.step.forget_dead(self.state)

    def then(self, face: Face) -> "Node":
        step = self.step
        state = step.showing(face, self.state)
        return self.reader.read_on(step.next, state, (*self.story, (step.die, face)))


@dataclass(slots=True, eq=False)
class ClubChoice:
    """The player picks a club, before any die is thrown."""

    stroke: Stroke
    options: tuple[str, ...]

    def then(self, club: str) -> "Node":
        return self.stroke.swing(club)


@dataclass(slots=True, eq=False)
class MayChoice:
    """The player declines a `may` line or takes it, which is the order that settles ties."""

    stroke: Stroke
    reader: Stroke | InFlight
    step: May
    state: State
    story: Story
    options = (False, True)

    @property
    def line(self) -> WrittenLine:
        return self.step.line

    def then(self, take: bool) -> "Node":
        if take:
            return self.reader.read_on(self.step.yes, self.state, self.story)
        return self.reader.read_on(self.step.no, self.state, (*self.story, Declined(self.line)))


@dataclass(slots=True, eq=False)
class AimChoice:
    """The player picks a direction, before the dice that are still to be read."""

    stroke: Stroke
    step: Aim
    state: State
    story: Story

    @property
    def options(self) -> tuple[Direction, ...]:
        assert self.stroke.strokes.board
        return self.stroke.strokes.board.directions

    def then(self, direction: Direction) -> "Node":
        return replace(self.stroke, aim=direction).read_on(self.step.next, self.state, self.story)


class MoveChoice:
    """The player picks one of the `directions` and one of the `distances`. Some move is legal."""

    def __init__(self, stroke: Stroke, board: BoardRules, reading: Reading) -> None:
        self.stroke, self.board, self.reading = stroke, board, reading
        self.directions = (stroke.aim,) if stroke.aim else board.directions
        self.distances = reading.distances
        # The stroke and the `from` lines' penalties, whatever the move.
        self.cost = 1 + reading.added
        self.kept = board.kept_club(stroke.start.square, stroke.club, stroke.start.kept)
        self._settled = (reading.legs, reading.kept)

    @property
    def options(self) -> list[Shot]:
        """Shortest first and then clockwise from north, which is the order that settles ties."""
        return list(self.legal())

    def distinct(self) -> list[Shot]:
        """The first option for each square that can be landed on."""
        first: dict[Square, Shot] = {}
        return [shot for shot in self.legal() if first.setdefault(shot.lands, shot) is shot]

    def legal(self) -> Iterator[Shot]:
        ways = self.directions
        return filter(None, (self.shot(way, far) for far in self.distances for way in ways))

    def shot(self, direction: Direction, distance: int) -> Shot | None:
        """The option that goes so, if there is one."""
        if distance not in self.distances or direction not in self.directions:
            return None
        flown, key = self.stroke.flown, (direction, distance, self._settled)
        if key not in flown:
            flown[key] = shot_of(self.board, self._hit(direction, distance))
        return flown[key]

    def then(self, shot: Shot) -> "Node":
        if shot.certain:
            return self.end(shot)
        hit = self._hit(shot.direction, shot.distance)
        return self.fly(Flight(self.board, hit, path_of(self.board, hit)))

    def fly(self, flight: Flight) -> "Node":
        try:
            return self.end(flight.fly())
        except Pause as pause:
            before = [event for reading in (self.reading, *flight.made) for event in reading.story]
            waiting = InFlight(self, flight, pause.square, len(before))
            return waiting.read_on(pause.step, pause.state, (*before, *pause.story))

    def end(self, shot: Shot | None) -> "Done":
        """For a shot that is certain. With none, the ball stays."""
        stroke, slots = self.stroke, self.stroke.strokes.rules.lasting
        showing = shot.showing if shot else self.reading.kept
        lasting = showing and tuple(each for each in showing if each[0] in slots)
        if shot is None:
            return Done(
                stroke, self.cost, Position(stroke.start.place, lasting, self.kept), lasting
            )
        if shot.retaken:
            return stroke.retaken(lasting, shot)
        to = None if shot.holed else Position(shot.rests, lasting, self.kept)
        return Done(stroke, self.cost + shot.penalty + shot.putts, to, lasting, shot)

    def _hit(self, direction: Direction, distance: int) -> Hit:
        stroke = self.stroke
        aim = (stroke.start.square, stroke.club, direction, distance)
        return Hit(*aim, stroke.balls, *self._settled)


@dataclass(slots=True, eq=False)
class Done:
    """The stroke is over, or `retaken` at no cost. `to` is None once the ball is holed."""

    stroke: Stroke
    cost: int
    to: Position | None
    # The dice and counters that last, as the stroke left them.
    lasting: Showing = ()
    shot: Shot | None = None
    retaken: bool = False


Choice: TypeAlias = ClubChoice | MayChoice | AimChoice | MoveChoice
Option: TypeAlias = str | bool | Shot
Node: TypeAlias = Chance | Choice | Done


def hole_ends(strokes: int, holed: bool, pick_up: int | None) -> Literal["holed", "limit"] | None:
    """Whether a ball is finished with after so many strokes. At the limit, it scores `pick_up`."""
    if holed and (pick_up is None or strokes <= pick_up):
        return "holed"
    return "limit" if pick_up is not None and strokes >= pick_up else None
