"""The saved round, as a model from which its schema is generated."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from golfc import limits
from golfc.model import Course
from golfc.model.base import Frozen
from golfc.play.plays import Play
from golfc.scoring.handicaps import LARGEST_HANDICAP

KIND = "golfc-round"
FORMAT = 1
LARGEST_SEED = 2**64 - 1


class SavedPlayer(Frozen):
    name: str
    handicap: Annotated[StrictInt, Field(ge=-LARGEST_HANDICAP, le=LARGEST_HANDICAP)] = Field(
        default=0, description="Negative for a plus handicap."
    )
    tee: str | None = None
    computer: Literal["best", "casual"] | None = None


class SavedTurn(Frozen):
    """What one player threw and chose in one turn. The last turn may be unfinished."""

    hole: StrictInt
    player: str
    plays: tuple[Play, ...] = Field(min_length=1)


class RoundRecord(Frozen):
    kind: Literal["golfc-round"]
    format: Literal[1]
    format_of_play: str = Field(description="As `golfc play --format` spells it.")
    seed: StrictInt = Field(
        ge=-LARGEST_SEED,
        le=LARGEST_SEED,
        description="For dice not yet thrown. Those thrown are in `turns`.",
    )
    real_dice: StrictBool = False
    players: tuple[SavedPlayer, ...] = Field(min_length=1, max_length=limits.PLAYERS)
    scores: tuple[tuple[StrictInt, ...], ...] = Field(
        description="Each ball's gross score on the holes that it has finished, as `turns` gives."
    )
    turns: tuple[SavedTurn, ...]


class SavedRound(RoundRecord):
    """A round of golfc, finished or not. It needs no other file."""

    course: Course
