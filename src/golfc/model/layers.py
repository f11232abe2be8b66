"""Games and house rules, which hold the same things and are laid one on another."""

from pydantic import Field, StrictInt

from golfc.model.actions import Action, Trigger
from golfc.model.base import Frozen, Name
from golfc.model.expressions import Condition, Expression

BUILT_IN_TERRAINS = ("tee", "green", "other-green")
GREEN_CHARACTER = "g"


class FaceLabel(Frozen):
    face: Name
    label: str


class Die(Frozen):
    """Equally likely faces, all numbers or all names. `2d6` is faces 1 to 6 with a count of 2."""

    name: Name
    faces: tuple[StrictInt | Name, ...] = Field(min_length=1)
    count: int = 1
    labels: tuple[FaceLabel, ...] = ()
    per_hole: bool = False
    replace: bool = False

    @property
    def is_named(self) -> bool:
        return isinstance(self.faces[0], str)


class Terrain(Frozen):
    name: Name
    character: str
    colour: str | None = None
    replace: bool = False


class Line(Frozen):
    """With neither `when` nor `otherwise`, a line always applies."""

    when: Condition | None = None
    otherwise: bool = False
    actions: tuple[Action, ...] = Field(min_length=1)


class Block(Frozen):
    """Lines read `from` a lie, or `over` or `onto` a terrain. The place `any` matches all."""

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
    hazards: tuple[Name, ...] = ()
    greens: tuple[Name, ...] = ()
    pars: tuple[int, ...] = ()
    pick_up: Expression | None = None
    terrains: tuple[Terrain, ...] = ()
    directions: int | None = None
    clubs: tuple[Name, ...] = ()
    choose_club_once: bool = False
    cup_catches: int | None = None
    ignore_other_balls: bool = False
    blocks: tuple[Block, ...] = ()
