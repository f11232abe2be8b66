"""The group that plays a round: who is a computer, and where the dice come from."""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import blake2b
from typing import Literal, TypeAlias

from golfc.analysis.survey import Survey
from golfc.play.needs import Decided, Need, NeedDie, Thrown
from golfc.play.round import LogEntry, Round
from golfc.rules.dice import Face
from golfc.scoring.competition import Competition

Skill: TypeAlias = Literal["best", "casual"]


@dataclass
class Group:
    round: Round
    seed: int
    # For each player; None for a person.
    computers: tuple[Skill | None, ...]
    # Whether people type in what their dice show. Computers always throw from the seed.
    real_dice: bool = False
    # Whether what they type is always the pips of ordinary dice.
    plain_dice: bool = False

    @property
    def survey(self) -> Survey:
        return self.round.survey

    @property
    def competition(self) -> Competition:
        return self.round.competition

    def asks(self, need: Need) -> bool:
        """Whether the round waits for a person here, if only for them to throw."""
        if isinstance(need, NeedDie) and need.node is None:
            return self.real_dice and None in self.computers
        if self.computers[need.turn.player]:
            return False
        if isinstance(need, NeedDie) and not self.real_dice:
            # On a board, or after a choice, the wait for that is pause enough.
            return need.opens and need.fresh and need.turn.view is None
        return True

    def undo(self) -> LogEntry | None:
        """Goes back to the last thing that a person was asked, and returns their answer."""
        for place, entry in reversed(list(enumerate(self.round.log))):
            if self.asks(entry.need):
                # Offers that were declined on the way to it were part of the same question.
                while place and _is_declined_in(self.round.log[place - 1], entry.need):
                    place -= 1
                self.round.rewind(place)
                return entry
        return None


def _is_declined_in(entry: LogEntry, later: Need) -> bool:
    declined = entry.play == Decided(take=False) and entry.need.turn is later.turn
    return declined and not isinstance(later, NeedDie)


def seeded_throw(seed: int, need: NeedDie) -> Thrown:
    """A face that depends only on the seed and on which throw of the round this is.

    So neither undoing nor resuming throws a die again, and no player's choice changes another's
    luck.
    """
    turn, die = need.turn, need.die
    which = f"{seed} {turn.hole} {turn.ball} {turn.number} {need.times_thrown} {die.name}"
    return Thrown(die=die.name, face=seeded_face(which, need.weights))


def seeded_face(which: str, weights: Mapping[Face, int]) -> Face:
    drawn = int.from_bytes(blake2b(which.encode()).digest()) * sum(weights.values()) >> 512
    for face, weight in weights.items():
        if (drawn := drawn - weight) < 0:
            return face
    raise AssertionError("The draw is less than the total weight")
