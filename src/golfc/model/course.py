"""A course, with the game and house rules that it is played under."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeVar

from pydantic import ConfigDict, Field

from golfc import limits
from golfc.model.base import Character, Frozen, Name, Positive, checked
from golfc.model.layers import Layer, PickUp

T = TypeVar("T")

# The codes of warnings, which a course may `allow`.
WARNINGS = (
    "counts-as-chain", "dead-line", "endless-loop", "idle-choice", "idle-hazard", "idle-rule",
    "no-hazards", "not-fully-checked", "odd-par", "pocket", "retake-before-throw",
)  # fmt: skip

_HoleNumber = Annotated[int, checked(minimum=1, maximum=limits.HOLES)]
_PER_TEE = checked(maxItems=limits.TEE_SETS)


def _having(*lists: str) -> dict[str, Any]:
    """The schema of an object in which these lists are not empty."""
    return {"required": [*lists], "properties": {name: {"minItems": 1} for name in lists}}


def _complete_schema(schema: dict[str, Any]) -> None:
    schema["properties"]["$schema"] = {"type": "string", "description": "For editors. Not read."}
    on_board = {
        "required": ["tee", "green"],
        "properties": {"tee": {"minItems": 1}, "green": {"type": "string"}},
    }
    with_dice = {"allOf": [_having("par"), {"not": _having("tee")}]}
    schema["allOf"] = [
        {"properties": {"holes": {"items": {"not": _having("yards", "metres")}}}},
        {
            "if": {"properties": {"games": {"contains": _having("terrains")}}},
            "then": {"allOf": [_having("boards")], "properties": {"holes": {"items": on_board}}},
            "else": {"not": _having("boards"), "properties": {"holes": {"items": with_dice}}},
        },
    ]


class Marker(Frozen):
    """A tee, or the cup of a green, and the character that shows where it is on the map."""

    name: Name
    character: Character


class Board(Frozen):
    title: str | None = None
    rows: Annotated[tuple[str, ...], checked(minItems=1)]
    tees: tuple[Marker, ...] = ()
    greens: tuple[Marker, ...] = ()


class Listing(Frozen):
    """A hazard or house rule that the course puts on these holes, or on all if `holes` is null."""

    name: Name
    holes: tuple[_HoleNumber, ...] | None = None

    def covers(self, number: int) -> bool:
        return self.holes is None or number in self.holes


class Hole(Frozen):
    """`par`, `yards`, `metres`, `index` and `tee` hold no value, one, or one for each tee set."""

    number: _HoleNumber
    name: str | None = None
    par: Annotated[tuple[Positive, ...], _PER_TEE] = ()
    yards: Annotated[tuple[Positive, ...], _PER_TEE] = ()
    metres: Annotated[tuple[Positive, ...], _PER_TEE] = ()
    index: Annotated[tuple[_HoleNumber, ...], _PER_TEE] = ()
    tee: Annotated[tuple[Name, ...], _PER_TEE] = ()
    green: Name | None = None
    hazards: tuple[Name, ...] = ()
    no_hazards: bool = Field(default=False, description="Leaves out the course's hazards.")
    rules: tuple[Name, ...] = ()
    notes: tuple[str, ...] = ()


class Course(Frozen):
    """A compiled course. It needs no other file."""

    model_config = ConfigDict(json_schema_extra=_complete_schema)

    format: Literal[1]
    title: str
    games: tuple[Layer, ...] = Field(
        min_length=1, description="The game played, then the game that it extends, and so on."
    )
    house_rules: tuple[Layer, ...] = Field(
        default=(), description="Every rule and golfer that the course or a hole lists."
    )
    tees: Annotated[tuple[Name, ...], checked(uniqueItems=True, maxItems=limits.TEE_SETS)] = ()
    hazards: tuple[Listing, ...] = ()
    no_hazards: bool = Field(default=False, description="There are no hazards, on purpose.")
    rules: tuple[Listing, ...] = ()
    golfers: Annotated[tuple[Name, ...], checked(uniqueItems=True)] = Field(
        default=(), description="House rules, of which each player takes one."
    )
    pick_up: PickUp = None
    notes: tuple[str, ...] = ()
    allow: tuple[Annotated[Name, checked(enum=[*WARNINGS])], ...] = Field(
        default=(), description="The codes of warnings that are not to be given."
    )
    boards: tuple[Board, ...] = ()
    holes: Annotated[tuple[Hole, ...], checked(minItems=1, maxItems=limits.HOLES)] = Field(
        description="In the order of play."
    )

    @property
    def on_board(self) -> bool:
        return any(game.terrains for game in self.games)

    @property
    def tee_sets(self) -> tuple[str | None, ...]:
        """A course that names no tee sets has one, called None."""
        return self.tees or (None,)

    def for_tee(self, values: Sequence[T], tee: str | None) -> T | None:
        """The value that a tee set takes from one of a hole's per-tee fields."""
        if not values:
            return None
        return values[self.tees.index(tee) if tee and len(values) > 1 else 0]
