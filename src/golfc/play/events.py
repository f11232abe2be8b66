"""What happens in a round, as values. Holes, balls and players count from 0."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Literal, TypeAlias, TypeVar

from golfc.play.needs import GivingUp, Need, Turn
from golfc.rules.flight import Shot
from golfc.rules.flowchart import Reading
from golfc.rules.stroke import Node
from golfc.scoring.standing import Standing

Ending: TypeAlias = Literal["holed", "limit", "stranded", "picked up", "conceded"]


@dataclass(frozen=True)
class HoleBegun:
    hole: int
    # The balls in the order that they tee off, and the strokes that each ball receives.
    order: tuple[int, ...]
    received: tuple[int, ...]


@dataclass(frozen=True)
class DiceRead:
    """In a dice game this is the whole turn. On a board, a move follows."""

    turn: Turn
    reading: Reading
    club: str | None = None


@dataclass(frozen=True)
class BallMoved:
    turn: Turn
    shot: Shot
    # The ball's strokes on the hole, with this one and all that it cost.
    strokes: int


@dataclass(frozen=True)
class BallStayed:
    turn: Turn
    lacking: Literal["club", "move"]
    strokes: int


@dataclass(frozen=True)
class BallsBlocked:
    """These balls, the farthest first, have no way to the cup past the others."""

    balls: tuple[int, ...]
    # If that is all of them, the farthest plays as if alone.
    deadlock: bool


@dataclass(frozen=True)
class BallFinished:
    """`conceded` is for every ball still out when a side concedes the hole."""

    hole: int
    ball: int
    score: int
    how: Ending


@dataclass(frozen=True)
class HoleFinished:
    hole: int
    # As it stood at that moment.
    standing: Standing


Event: TypeAlias = (
    HoleBegun | DiceRead | BallMoved | BallStayed | BallsBlocked | BallFinished | HoleFinished
)

T = TypeVar("T")
# A part of a round. It yields what happens and what it needs. For each need it is sent the next
# node of the stroke, or else how the player gave up.
Playing: TypeAlias = Generator[Event | Need, Node | GivingUp | None, T]
