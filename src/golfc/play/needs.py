"""What a round waits for, a node of a stroke's tree, and the plays that it may be fed."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias, assert_never

from pydantic import StrictBool, StrictInt, StrictStr

from golfc.analysis.survey import GeneralHole
from golfc.english import listed
from golfc.model import Die, Direction
from golfc.model.base import Frozen
from golfc.rules.board import BoardRules
from golfc.rules.dice import Face, weights_of
from golfc.rules.flight import Shot
from golfc.rules.flowchart import Showing, Story, thrown_with
from golfc.rules.geometry import Square, square_name
from golfc.rules.hole import HoleRules
from golfc.rules.stroke import (
    AimChoice,
    Chance,
    Choice,
    ClubChoice,
    Done,
    MayChoice,
    MoveChoice,
    Node,
    Option,
    Position,
)


class Thrown(Frozen):
    """What a die showed. For `2d6`, the total."""

    die: str
    face: StrictInt | StrictStr


class ClubPicked(Frozen):
    """The club picked, where there was more than one to pick from."""

    club: str


class Decided(Frozen):
    """Whether the player took the `may` line that was offered."""

    take: StrictBool


class Aimed(Frozen):
    """The direction picked at an `aim`."""

    aim: Direction


class Moved(Frozen):
    """The move made on a board."""

    direction: Direction
    distance: StrictInt


class Conceded(Frozen):
    """The player picked up the ball."""

    pick_up: Literal[True]


class HoleConceded(Frozen):
    """In a match: the player's side conceded the hole."""

    concede: Literal[True]


GivingUp: TypeAlias = Conceded | HoleConceded
Play: TypeAlias = Thrown | ClubPicked | Decided | Aimed | Moved | GivingUp


class IllegalPlayError(ValueError):
    """The play does not meet what the round needs. The round is as it was."""


@dataclass(frozen=True)
class BoardView:
    """The board as a player sees it before a stroke."""

    board: BoardRules
    position: Position
    # The other balls that are in play, and so may be in the way.
    others: Mapping[int, Square]
    # Where this ball has been played from since any other was.
    trail: tuple[Square, ...]


@dataclass(frozen=True)
class Turn:
    """One stroke of one ball."""

    hole: int
    ball: int
    player: int
    # The ball's turns and strokes on this hole before this one. A stroke taken back was a turn.
    number: int
    strokes: int
    rules: HoleRules
    lie: str
    # What the ball scores if it is picked up now.
    pick_up_score: int
    view: BoardView | None = None
    # In a game that needs a general solver: best play on this hole, in this ball's round.
    solved: "GeneralHole | None" = None


@dataclass(frozen=True)
class _Need:
    turn: Turn

    @property
    def view(self) -> BoardView:
        assert self.turn.view
        return self.turn.view


@dataclass(frozen=True)
class NeedDie(_Need):
    """A die of the round has no `node`. It is thrown for everyone, in the first player's turn."""

    die: Die
    node: Chance | None = None
    # Whether nothing else was asked before it in this stroke.
    opens: bool = False

    @property
    def weights(self) -> dict[Face, int]:
        return weights_of(self.die)

    @property
    def story(self) -> Story:
        return self.node.story if self.node else ()

    @property
    def following(self) -> tuple[Die, ...]:
        """The dice that will be read next, whatever this one shows."""
        return thrown_with(self.node.step, self.node.state) if self.node else ()

    @property
    def fresh(self) -> bool:
        """Whether the player picks up the dice here. Per-hole dice were all thrown on the tee."""
        first = self.node is not None and not any(isinstance(e, tuple) for e in self.story)
        return first and not (self.turn.number and self.die.per_hole)

    @property
    def times_thrown(self) -> int:
        """How often this die has been thrown already in this turn."""
        return sum(isinstance(e, tuple) and e[0].name == self.die.name for e in self.story)

    def after(self, play: Play) -> Node | Thrown:
        if not isinstance(play, Thrown) or play.die != self.die.name:
            raise IllegalPlayError(f"the die {self.die.name} is to be thrown")
        if play.face not in self.weights:
            raise IllegalPlayError(f"the die {self.die.name} cannot show {play.face!r}")
        return self.node.then(play.face) if self.node else play


@dataclass(frozen=True)
class NeedClub(_Need):
    node: ClubChoice

    @property
    def clubs(self) -> tuple[str, ...]:
        return self.node.options

    def after(self, play: Play) -> Node:
        if not isinstance(play, ClubPicked) or play.club not in self.clubs:
            raise IllegalPlayError(f"the {listed(self.clubs, 'or')} is to be picked")
        return self.node.then(play.club)


@dataclass(frozen=True)
class NeedMay(_Need):
    node: MayChoice

    @property
    def label(self) -> str | None:
        return (self.node.line.line.label or "").strip() or None

    def after(self, play: Play) -> Node:
        if not isinstance(play, Decided):
            offer = f"“{self.label}”" if self.label else "a choice"
            raise IllegalPlayError(f"{offer} is to be taken or declined")
        return self.node.then(play.take)


@dataclass(frozen=True)
class NeedAim(_Need):
    node: AimChoice

    def after(self, play: Play) -> Node:
        if not isinstance(play, Aimed) or play.aim not in self.node.options:
            raise IllegalPlayError(f"the ball is to be aimed {listed(self.node.options, 'or')}")
        return self.node.then(play.aim)


@dataclass(frozen=True)
class NeedMove(_Need):
    node: MoveChoice

    @cached_property
    def shots(self) -> list[Shot]:
        return self.node.options

    def after(self, play: Play) -> Node:
        if not isinstance(play, Moved):
            raise IllegalPlayError("the ball is to be moved")
        if (shot := self.node.shot(play.direction, play.distance)) is None:
            start = square_name(*self.view.position.square)
            move = f"{play.direction} {play.distance}"
            raise IllegalPlayError(f"{move} is not a legal move from {start}")
        return self.node.then(shot)


NeedChoice: TypeAlias = NeedClub | NeedMay | NeedAim | NeedMove
Need: TypeAlias = NeedDie | NeedChoice


def need_at(turn: Turn, node: Chance | Choice, *, opens: bool) -> Need:
    match node:
        case Chance():
            return NeedDie(turn, node.die, node, opens)
        case ClubChoice():
            return NeedClub(turn, node)
        case MayChoice():
            return NeedMay(turn, node)
        case AimChoice():
            return NeedAim(turn, node)
        case MoveChoice():
            return NeedMove(turn, node)
    assert_never(node)


def play_of(need: NeedChoice, option: Option) -> Play:
    """The play that takes one of the options of the need's node."""
    if isinstance(option, Shot):
        return Moved(direction=option.direction, distance=option.distance)
    if isinstance(option, bool):
        return Decided(take=option)
    if isinstance(need, NeedAim):
        return Aimed(aim=next(way for way in need.node.options if way == option))
    return ClubPicked(club=option)


def lasting_at(node: Node) -> Showing:
    """The dice and counters that last, as they stand at this point of a stroke."""
    if isinstance(node, Done | ClubChoice):
        return node.lasting if isinstance(node, Done) else node.stroke.start.lasting
    state = node.reading.state if isinstance(node, MoveChoice) else node.state
    slots = node.stroke.strokes.rules.lasting
    return tuple((slot, state[slot]) for slot in slots if state[slot] is not None)


def standing_at(need: Need) -> dict[str, Face]:
    """The counters that last, and the dice that do and have been thrown, by name."""
    return dict(need.turn.rules.showing(lasting_at(need.node))) if need.node else {}
