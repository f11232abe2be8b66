"""Games and house rules, which hold the same things and are laid one on another."""

from typing import Annotated

from pydantic import Field, StrictInt

from golfc import limits
from golfc.model.actions import Action, Trigger
from golfc.model.base import Character, Frozen, Name, Positive, checked
from golfc.model.expressions import Condition, Expression

BUILT_IN_TERRAINS = ("tee", "green", "other-green")
GREEN_CHARACTER = "g"
# All that is off the map, unless a terrain has this name.
OUTSIDE = "outside"

PickUp = Annotated[Expression | None, checked(minimum=1, maximum=limits.STROKES)]
_Names = Annotated[tuple[Name, ...], checked(uniqueItems=True)]
_FACES = checked(
    maxItems=limits.FACES,
    items={"minimum": -limits.NUMBER, "maximum": limits.NUMBER},
    anyOf=[{"items": {"type": "integer"}}, {"items": {"type": "string"}}],
)


class FaceLabel(Frozen):
    face: Name
    label: str


class Die(Frozen):
    """Equally likely faces, all numbers or all names. `2d6` is faces 1 to 6 with a count of 2."""

    name: Name
    faces: Annotated[tuple[StrictInt | Name, ...], _FACES] = Field(min_length=1)
    count: Annotated[int, checked(minimum=1, maximum=limits.FACES)] = 1
    labels: tuple[FaceLabel, ...] = ()
    per_hole: bool = False
    per_round: bool = False
    replace: bool = False

    @property
    def is_named(self) -> bool:
        return isinstance(self.faces[0], str)


class Counter(Frozen):
    """A whole number. It lasts a stroke, unless it lasts a hole or a round."""

    name: Name
    start: Expression
    per_hole: bool = False
    per_round: bool = False
    replace: bool = False


class Terrain(Frozen):
    name: Name
    character: Character
    colour: Annotated[str | None, checked(pattern="^#[0-9a-fA-F]{6}$")] = None
    replace: bool = False


class Line(Frozen):
    """With neither `when` nor `otherwise`, a line always applies."""

    when: Condition | None = None
    otherwise: bool = False
    may: bool = Field(default=False, description="The player chooses whether it applies.")
    label: str | None = Field(default=None, description="What the choice is called.")
    actions: tuple[Action, ...] = Field(min_length=1)


class Block(Frozen):
    """Lines read `from` a lie, `over` or `onto` a terrain, or `after` the place `hole`.

    The place `any` matches every lie and terrain.
    """

    trigger: Trigger
    places: tuple[Name, ...] = Field(min_length=1)
    when: Condition | None = None
    lines: tuple[Line, ...] = ()


class Layer(Frozen):
    """A game or a house rule. A setting that is null or empty is left to the layers below."""

    name: Name
    description: str | None = None
    built_in: bool = False
    dice: tuple[Die, ...] = ()
    counters: tuple[Counter, ...] = ()
    hazards: _Names = ()
    greens: _Names = ()
    pars: tuple[Positive, ...] = ()
    pick_up: PickUp = None
    terrains: tuple[Terrain, ...] = ()
    directions: Annotated[int | None, checked(enum=[4, 6, 8, None])] = None
    clubs: Annotated[tuple[Name, ...], checked(uniqueItems=True, maxItems=limits.CLUBS)] = ()
    choose_club_once: bool = False
    cup_catches: Annotated[int | None, checked(minimum=0, maximum=limits.NUMBER)] = None
    ignore_other_balls: bool = False
    blocks: tuple[Block, ...] = ()
