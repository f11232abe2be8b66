"""Who plays which ball, on which side, and where they receive strokes.

Players, balls, sides and holes are all counted from 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from golfc.scoring.entries import require_names
from golfc.scoring.formats import EntryError, Format
from golfc.scoring.handicaps import Handicap, strokes_received, whole_handicap


@dataclass(frozen=True)
class Entrant:
    """A player, with the pars and stroke indexes of the tee set that they play from."""

    name: str
    pars: tuple[int, ...]
    indexes: tuple[int, ...]
    handicap: Handicap = 0
    tee: str | None = None
    golfer: str | None = None


@dataclass(frozen=True)
class Ball:
    """One line of the card: a player's, or in foursomes a pair's."""

    name: str
    players: tuple[int, ...]
    side: int
    # What it plays off: in a match, the difference from the lowest.
    handicap: int
    # Hole by hole. Partners who share a ball play from the tee set of the one who drives.
    strokes: tuple[int, ...]
    pars: tuple[int, ...]
    tees: tuple[str | None, ...]
    # Partners who share a ball share the first-named's.
    golfer: str | None

    def striker(self, hole: int, turns: int) -> int:
        """The player whose turn it is on a hole, after so many turns there."""
        return self.players[(hole + turns) % len(self.players)]


@dataclass(frozen=True)
class Side:
    name: str
    players: tuple[int, ...]
    balls: tuple[int, ...]


class Competition:
    """`allowance` is the percentage of each ball's handicap that it gets."""

    def __init__(self, format: Format, entrants: Sequence[Entrant], allowance: int = 100) -> None:
        require_names([entrant.name for entrant in entrants])
        format.require_players(len(entrants))
        if format.catch_up and any(whole_handicap(entrant.handicap) for entrant in entrants):
            raise EntryError(
                "Sunningdale is played without handicaps: a side that is two down receives a "
                "stroke instead. Leave the handicaps out, or play match."
            )
        self.format, self.entrants, self.allowance = format, tuple(entrants), allowance
        self.holes = len(entrants[0].pars)
        groups = self._groups(2 if format.pairing == "one-ball" else 1)
        self.balls = tuple(map(self._ball, groups, self._handicaps(groups)))
        self.sides = tuple(
            Side(
                self._name(players),
                players,
                tuple(b for b, ball in enumerate(self.balls) if ball.side == side),
            )
            for side, players in enumerate(self._groups(format.side_size))
        )

    @property
    def has_handicaps(self) -> bool:
        return any(ball.handicap for ball in self.balls)

    def _groups(self, size: int) -> list[tuple[int, ...]]:
        return [tuple(range(first, first + size)) for first in range(0, len(self.entrants), size)]

    def _name(self, players: tuple[int, ...]) -> str:
        return " and ".join(self.entrants[player].name for player in players)

    def _handicaps(self, groups: list[tuple[int, ...]]) -> list[int]:
        """A shared ball has half the partners' total. Nothing is rounded twice."""
        exact = [Fraction(sum(self.entrants[p].handicap for p in g), len(g)) for g in groups]
        share = Fraction(self.allowance, 100)
        if self.format.contest != "match":
            return [whole_handicap(handicap * share) for handicap in exact]
        if share == 1 and self.format.pairing != "one-ball":
            # With no share to be taken, it is the difference between whole handicaps.
            exact = [Fraction(whole_handicap(handicap)) for handicap in exact]
        return [whole_handicap((handicap - min(exact)) * share) for handicap in exact]

    def _ball(self, players: tuple[int, ...], handicap: int) -> Ball:
        drivers = [self.entrants[players[hole % len(players)]] for hole in range(self.holes)]
        return Ball(
            name=self._name(players),
            players=players,
            side=players[0] // self.format.side_size,
            handicap=handicap,
            strokes=strokes_received(handicap, drivers[0].indexes),
            pars=tuple(driver.pars[hole] for hole, driver in enumerate(drivers)),
            tees=tuple(driver.tee for driver in drivers),
            golfer=drivers[0].golfer,
        )
