"""What happens in a round, as values. Holes, balls and players count from 0."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Literal, TypeAlias, TypeVar

from golfc.model import Die, Direction
from golfc.play.needs import GivingUp, Need, Thrown, Turn
from golfc.rules.dice import Face
from golfc.rules.flight import Shot
from golfc.rules.flowchart import Reading
from golfc.rules.stroke import Node
from golfc.rules.written import WrittenLine
from golfc.scoring.standing import Standing

Ending: TypeAlias = Literal["holed", "limit", "stranded", "picked up", "conceded"]


@dataclass(frozen=True)
class RoundDieThrown:
    die: Die
    face: Face


@dataclass(frozen=True)
class HoleBegun:
    hole: int
    # The balls in the order that they tee off, and the strokes that each ball receives.
    order: tuple[int, ...]
    received: tuple[int, ...]


@dataclass(frozen=True)
class DiceRead:
    """In a dice game this is the whole turn. On a board a move follows, unless it is retaken."""

    turn: Turn
    reading: Reading
    club: str | None = None
    aim: Direction | None = None


@dataclass(frozen=True)
class BallMoved:
    """The shot may have been `retaken` on its way. `reading` is of the `from` lines."""

    turn: Turn
    shot: Shot
    # The ball's strokes on the hole, with this one and all that it cost.
    strokes: int
    reading: Reading


@dataclass(frozen=True)
class BallStayed:
    turn: Turn
    lacking: Literal["club", "move"]
    strokes: int


@dataclass(frozen=True)
class CountersChanged:
    """The lasting counters that a stroke changed, or else these `after hole` lines did."""

    ball: int
    # Each one's name, what it was and what it is.
    changes: tuple[tuple[str, Face, Face], ...]
    lines: tuple[WrittenLine, ...] = ()


@dataclass(frozen=True)
class BallsIgnored:
    """Other balls keep having this ball's stroke taken back, so it plays one as if alone."""

    ball: int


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
    RoundDieThrown
    | HoleBegun
    | DiceRead
    | BallMoved
    | BallStayed
    | CountersChanged
    | BallsIgnored
    | BallsBlocked
    | BallFinished
    | HoleFinished
)

T = TypeVar("T")
# What comes of a play: the next node of the stroke, a die of the round, or how the player gave up.
Onward: TypeAlias = Node | Thrown | GivingUp
# A part of a round. It yields what happens and what it needs, and is sent what comes of each need.
Playing: TypeAlias = Generator[Event | Need, Onward | None, T]
