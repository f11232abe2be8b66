"""A round with those who sit at it: who is a computer, and where the dice come from."""

from dataclasses import dataclass

from golfc.analysis.survey import Survey
from golfc.play.computer import Skill, computer_play
from golfc.play.needs import Need, NeedDie
from golfc.play.plays import Play
from golfc.play.round import Entry, Round
from golfc.scoring.competition import Competition


@dataclass
class Table:
    round: Round
    seed: int
    # For each player; None for a person.
    computers: tuple[Skill | None, ...]
    # Whether people type in what their dice show. Computers always throw from the seed.
    real_dice: bool = False

    @property
    def survey(self) -> Survey:
        return self.round.survey

    @property
    def competition(self) -> Competition:
        return self.round.competition

    def asks(self, need: Need) -> bool:
        """Whether the round waits for a person here, if only for them to throw."""
        if self.computers[need.turn.player]:
            return False
        if isinstance(need, NeedDie) and not self.real_dice:
            # On a board, the wait for the move is pause enough.
            return need.fresh and need.turn.position is None
        return True

    def automatic_play(self, need: Need) -> Play:
        skill = self.computers[need.turn.player] or "best"
        return computer_play(self.survey, need, self.seed, skill)

    def undo(self) -> Entry | None:
        """Goes back to the last thing that a person was asked, and returns their answer."""
        for place, entry in reversed(list(enumerate(self.round.log))):
            if self.asks(entry.need):
                self.round.rewind(place)
                return entry
        return None
