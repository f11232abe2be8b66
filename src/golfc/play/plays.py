"""What a round is fed with: the faces that dice show, and what players choose."""

from typing import Literal, TypeAlias

from pydantic import StrictInt, StrictStr

from golfc.model import Direction
from golfc.model.base import Frozen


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
    """The player gave the hole up, and picked up the ball."""

    pick_up: Literal[True]


Play: TypeAlias = Thrown | ClubPicked | Moved | Conceded
