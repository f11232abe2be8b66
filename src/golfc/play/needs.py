"""What a round is waiting for. Each need knows which plays would meet it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from golfc.english import listed
from golfc.model import Die
from golfc.play.plays import ClubPicked, Conceded, Moved, Play, Thrown
from golfc.rules.board import BoardRules, Shot
from golfc.rules.dice import Face, weights_of
from golfc.rules.geometry import Square, square_name
from golfc.rules.hole import HoleRules
from golfc.rules.written import WrittenLine

Story: TypeAlias = tuple[tuple[Die, Face] | WrittenLine, ...]


@dataclass(frozen=True)
class Position:
    """A ball about to be played on a board."""

    board: BoardRules
    square: Square
    # The club kept for the rest of the hole, under `choose club once on green`.
    kept: str | None
    # The other balls that are in play, and so may be in the way.
    others: Mapping[int, Square]
    # Where this ball has been played from since any other was.
    trail: tuple[Square, ...]


@dataclass(frozen=True)
class Turn:
    """One reading of the `from` lines, and on a board the move that follows."""

    hole: int
    ball: int
    player: int
    # The ball's turns and strokes on this hole before this one.
    number: int
    strokes: int
    rules: HoleRules
    lie: str
    position: Position | None = None


@dataclass(frozen=True)
class NeedDie:
    turn: Turn
    die: Die
    # The dice thrown and the lines that have applied in this turn so far.
    story: Story
    # The dice that will be read next, whatever this one shows.
    following: tuple[Die, ...]
    # Whether the player picks up the dice here, as opposed to reading on in a throw.
    fresh: bool

    @property
    def times_thrown(self) -> int:
        """How often this die has been thrown already in this turn."""
        return sum(isinstance(e, tuple) and e[0].name == self.die.name for e in self.story)

    def objection(self, play: Play) -> str | None:
        if not isinstance(play, Thrown) or play.die != self.die.name:
            return _unless_conceded(self.turn, play, f"the die {self.die.name} is to be thrown")
        if play.face not in weights_of(self.die):
            return f"the die {self.die.name} cannot show {play.face!r}"
        return None


@dataclass(frozen=True)
class NeedClub:
    turn: Turn
    position: Position
    clubs: tuple[str, ...]

    def objection(self, play: Play) -> str | None:
        if isinstance(play, ClubPicked) and play.club in self.clubs:
            return None
        return _unless_conceded(self.turn, play, f"the {listed(self.clubs, 'or')} is to be picked")


@dataclass(frozen=True)
class NeedMove:
    turn: Turn
    position: Position
    club: str | None
    distances: tuple[int, ...]

    def legal_shots(self) -> Iterator[Shot]:
        at = self.position
        return at.board.shots(at.square, self.club, self.distances, at.others.values())

    @cached_property
    def shots(self) -> list[Shot]:
        return list(self.legal_shots())

    @property
    def kept(self) -> str | None:
        """The club that is kept once this stroke is played."""
        at = self.position
        return at.board.kept_club(at.square, self.club, at.kept)

    def shot(self, move: Moved) -> Shot | None:
        at = self.position
        if move.distance not in self.distances or move.direction not in at.board.directions:
            return None
        return at.board.shot(
            at.square, self.club, move.direction, move.distance, at.others.values()
        )

    def objection(self, play: Play) -> str | None:
        if not isinstance(play, Moved):
            return _unless_conceded(self.turn, play, "the ball is to be moved")
        if self.shot(play) is None:
            start = square_name(*self.position.square)
            return f"{play.direction} {play.distance} is not a legal move from {start}"
        return None


Need: TypeAlias = NeedDie | NeedClub | NeedMove


def _unless_conceded(turn: Turn, play: Play, objection: str) -> str | None:
    return None if turn.position and isinstance(play, Conceded) else objection
