"""What a round waits for, a node of a stroke's tree, and the plays that it may be fed."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

from pydantic import StrictInt, StrictStr

from golfc.english import listed
from golfc.model import Die, Direction
from golfc.model.base import Frozen
from golfc.rules.board import BoardRules
from golfc.rules.flight import Shot
from golfc.rules.flowchart import thrown_with
from golfc.rules.geometry import Square, square_name
from golfc.rules.hole import HoleRules
from golfc.rules.stroke import Chance, ClubChoice, MoveChoice, Node, Position


class Thrown(Frozen):
    """What a die showed. For `2d6`, the total."""

    die: str
    face: StrictInt | StrictStr


class ClubPicked(Frozen):
    """The club picked, where there was more than one to pick from."""

    club: str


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
Play: TypeAlias = Thrown | ClubPicked | Moved | GivingUp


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
    # The ball's turns and strokes on this hole before this one.
    number: int
    strokes: int
    rules: HoleRules
    lie: str
    # What the ball scores if it is picked up now.
    pick_up_score: int
    view: BoardView | None = None


@dataclass(frozen=True)
class NeedDie:
    turn: Turn
    node: Chance

    @property
    def die(self) -> Die:
        return self.node.die

    @property
    def following(self) -> tuple[Die, ...]:
        """The dice that will be read next, whatever this one shows."""
        return thrown_with(self.node.step, self.node.state)

    @property
    def fresh(self) -> bool:
        """Whether the player picks up the dice here. Per-hole dice were all thrown on the tee."""
        first = not any(isinstance(event, tuple) for event in self.node.story)
        return first and not (self.turn.number and self.die.per_hole)

    @property
    def times_thrown(self) -> int:
        """How often this die has been thrown already in this turn."""
        return sum(isinstance(e, tuple) and e[0].name == self.die.name for e in self.node.story)

    def after(self, play: Play) -> Node:
        if not isinstance(play, Thrown) or play.die != self.die.name:
            raise IllegalPlayError(f"the die {self.die.name} is to be thrown")
        if play.face not in self.node.weights:
            raise IllegalPlayError(f"the die {self.die.name} cannot show {play.face!r}")
        return self.node.then(play.face)


@dataclass(frozen=True)
class NeedClub:
    turn: Turn
    node: ClubChoice
    view: BoardView

    @property
    def clubs(self) -> tuple[str, ...]:
        return self.node.options

    def after(self, play: Play) -> Node:
        if not isinstance(play, ClubPicked) or play.club not in self.clubs:
            raise IllegalPlayError(f"the {listed(self.clubs, 'or')} is to be picked")
        return self.node.then(play.club)


@dataclass(frozen=True)
class NeedMove:
    turn: Turn
    node: MoveChoice
    view: BoardView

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


Need: TypeAlias = NeedDie | NeedClub | NeedMove


def need_at(turn: Turn, node: Chance | ClubChoice | MoveChoice) -> Need:
    if isinstance(node, Chance):
        return NeedDie(turn, node)
    assert turn.view
    if isinstance(node, ClubChoice):
        return NeedClub(turn, node, turn.view)
    return NeedMove(turn, node, turn.view)
