"""Entries: who plays, in which format, and with which handicaps, tee sets and golfers."""

from collections.abc import Sequence
from dataclasses import dataclass

from golfc.analysis.survey import Survey
from golfc.play.round import line_up
from golfc.scoring.competition import Competition
from golfc.scoring.entries import default_names
from golfc.scoring.formats import format_named
from golfc.scoring.handicaps import Handicap


@dataclass(frozen=True)
class Entries:
    format: str = "medal"
    # Unnamed players are A, B and so on: as many as the other entries call for.
    players: Sequence[str] = ()
    handicaps: Sequence[Handicap] = ()
    tees: Sequence[str] = ()
    allowance: int = 100
    golfers: Sequence[str] = ()

    def competition(self, survey: Survey, usual_players: int) -> Competition:
        """Raises `EntryError` if the entries do not fit together."""
        format = format_named(self.format)
        count = len(self.handicaps) or max(
            len(self.tees), len(self.golfers), usual_players, format.fewest
        )
        names = self.players or default_names(
            format.most if format.fewest == format.most else count
        )
        return line_up(
            survey, format, names, self.handicaps, self.tees, self.allowance, self.golfers
        )
