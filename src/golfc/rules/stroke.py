"""The stroke: from a position, a game tree whose nodes are chance, choice or done.

This is the one statement of what a stroke is. Whatever plays, explains or simulates one walks the
tree with `then`, which makes the next node and leaves its own as it was.
"""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias, assert_never

from golfc.model import Die, Direction
from golfc.rules.board import BoardRules, Shot
from golfc.rules.dice import Face, weights_of
from golfc.rules.flowchart import HoleDice, Reading, State, Step, Story, Throw, UnsoundError
from golfc.rules.geometry import Square
from golfc.rules.hole import HoleRules


class Position(NamedTuple):
    """All that matters between strokes: a place, and what lasts for the hole."""

    # A square where there is a map, and otherwise a lie.
    place: Square | str
    hole_dice: HoleDice = ()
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
        return Position(self.board.tee if self.board else "tee")

    def start(self, position: Position, balls: Collection[Square] = ()) -> "Node":
        """The root of the tree. `balls` are the other players' that are in play."""
        if self.board is None:
            return Stroke(self, position, str(position.place)).swing(None)
        stroke = Stroke(self, position, self.board.terrain(position.square), balls)
        clubs = self.board.clubs_at(position.square, position.kept)
        if len(clubs) > 1:
            return ClubChoice(stroke, tuple(map(str, clubs)))
        return stroke.swing(clubs[0]) if clubs else Done(stroke, 1, position)


@dataclass(slots=True, eq=False)
class Stroke:
    """What is settled so far: then the club, and then the reading of the `from` lines."""

    strokes: Strokes
    start: Position
    lie: str
    balls: Collection[Square] = ()
    club: str | None = None
    reading: Reading | None = None
    # The moves flown so far, which every throw with this club shares.
    flown: dict[tuple[Direction, int], Shot | None] = field(default_factory=dict)

    def swing(self, club: str | None) -> "Node":
        rules, board = self.strokes.rules, self.strokes.board
        chart = board.swing(self.lie, club) if board else rules.lies[self.lie]
        stroke = Stroke(self.strokes, self.start, self.lie, self.balls, club)
        return stroke.read_on(chart.steps[0], chart.start(self.start.hole_dice), ())

    def read_on(self, step: Step, state: State, story: Story) -> "Node":
        told = list(story)
        step, state = step.advance(state, told)
        if isinstance(step, Throw):
            return Chance(self, step, state, tuple(told))
        return self.close(Reading(tuple(told), step, state))

    def close(self, reading: Reading) -> "Node":
        """What follows once the `from` lines have been read so."""
        stroke = Stroke(
            self.strokes, self.start, self.lie, self.balls, self.club, reading, self.flown
        )
        action = reading.closing.action
        match action.do:
            case "hole out":
                return _counted(stroke, reading.strokes, None)
            case "reach":
                return _counted(stroke, reading.strokes, Position(action.lie, reading.hole_dice))
            case "move":
                assert self.strokes.board
                move = MoveChoice(stroke, self.strokes.board, reading)
                return move if next(move.legal(), None) else move.then(None)
            case "forbidden" | "play on" | "drop back" | "replay" | "slide":
                raise UnsoundError(f"`{action.do}` ends a throw at {reading.end.at}")
            case _:
                assert_never(action.do)


def _counted(stroke: Stroke, cost: int, to: Position | None) -> "Done":
    if cost < (to is not None):
        raise UnsoundError(f"a stroke from the {stroke.lie} costs {cost}")
    return Done(stroke, cost, to)


@dataclass(slots=True, eq=False)
class Chance:
    """A die is thrown. `story` is the dice thrown and the lines applied so far."""

    stroke: Stroke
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
        return self.stroke.start, self.stroke.club, self.step, self.step.forget_dead(self.state)

    def then(self, face: Face) -> "Node":
        step = self.step
        state = step.showing(face, self.state)
        return self.stroke.read_on(step.next, state, (*self.story, (step.die, face)))


@dataclass(slots=True, eq=False)
class ClubChoice:
    """The player picks a club, before any die is thrown."""

    stroke: Stroke
    options: tuple[str, ...]

    def then(self, club: str) -> "Node":
        return self.stroke.swing(club)


class MoveChoice:
    """The player picks a direction and one of the `distances`. Some move is legal."""

    def __init__(self, stroke: Stroke, board: BoardRules, reading: Reading) -> None:
        self.stroke, self.board, self.distances = stroke, board, reading.distances
        # The stroke and the `from` lines' penalties, whatever the move.
        self.cost = 1 + reading.added
        self.kept = board.kept_club(stroke.start.square, stroke.club, stroke.start.kept)

    @property
    def options(self) -> list[Shot]:
        """Shortest first and then clockwise from north, which is the order that settles ties."""
        return list(self.legal())

    def distinct(self) -> list[Shot]:
        """The first option for each square that can be landed on."""
        first: dict[Square, Shot] = {}
        return [shot for shot in self.legal() if first.setdefault(shot.lands, shot) is shot]

    def legal(self) -> Iterator[Shot]:
        ways = self.board.directions
        return filter(None, (self.shot(way, far) for far in self.distances for way in ways))

    def shot(self, direction: Direction, distance: int) -> Shot | None:
        """The option that goes so, if there is one."""
        if distance not in self.distances or direction not in self.board.directions:
            return None
        stroke, aim = self.stroke, (direction, distance)
        if aim not in stroke.flown:
            square = stroke.start.square
            stroke.flown[aim] = self.board.shot(square, stroke.club, *aim, stroke.balls)
        return stroke.flown[aim]

    def then(self, shot: Shot | None) -> "Done":
        """With no shot, the ball stays."""
        start = self.stroke.start
        if shot is None:
            return Done(self.stroke, self.cost, Position(start.place, start.hole_dice, self.kept))
        to = None if shot.holed else Position(shot.rests, start.hole_dice, self.kept)
        return Done(self.stroke, self.cost + shot.penalty + shot.putts, to, shot)


@dataclass(slots=True, eq=False)
class Done:
    """The stroke is over. `to` is None once the ball is holed."""

    stroke: Stroke
    cost: int
    to: Position | None
    shot: Shot | None = None


Choice: TypeAlias = ClubChoice | MoveChoice
Node: TypeAlias = Chance | Choice | Done


def hole_ends(strokes: int, holed: bool, pick_up: int | None) -> Literal["holed", "limit"] | None:
    """Whether a ball is finished with after so many strokes. At the limit, it scores `pick_up`."""
    if holed and (pick_up is None or strokes <= pick_up):
        return "holed"
    return "limit" if pick_up is not None and strokes >= pick_up else None
