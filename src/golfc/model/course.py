"""A course, with the game and house rules that it is played under."""

from collections.abc import Sequence
from typing import Literal, TypeVar

from pydantic import Field

from golfc.model.base import Frozen, Name
from golfc.model.expressions import Expression
from golfc.model.layers import Layer

T = TypeVar("T")


class Marker(Frozen):
    """A tee, or the cup of a green, and the character that shows where it is on the map."""

    name: Name
    character: str


class Board(Frozen):
    title: str | None = None
    rows: tuple[str, ...]
    tees: tuple[Marker, ...] = ()
    greens: tuple[Marker, ...] = ()


class Listing(Frozen):
    """A hazard or house rule that the course puts on these holes, or on all if `holes` is null."""

    name: Name
    holes: tuple[int, ...] | None = None

    def covers(self, number: int) -> bool:
        return self.holes is None or number in self.holes


class Hole(Frozen):
    """`par`, `yards`, `metres`, `index` and `tee` hold no value, one, or one for each tee set."""

    number: int
    name: str | None = None
    par: tuple[int, ...] = ()
    yards: tuple[int, ...] = ()
    metres: tuple[int, ...] = ()
    index: tuple[int, ...] = ()
    tee: tuple[Name, ...] = ()
    green: Name | None = None
    hazards: tuple[Name, ...] = ()
    no_hazards: bool = Field(default=False, description="Leaves out the course's hazards.")
    rules: tuple[Name, ...] = ()
    notes: tuple[str, ...] = ()


class Course(Frozen):
    """A compiled course. It needs no other file."""

    format: Literal[1]
    title: str
    games: tuple[Layer, ...] = Field(
        min_length=1, description="The game played, then the game that it extends, and so on."
    )
    house_rules: tuple[Layer, ...] = Field(
        default=(), description="Every rule that the course or one of its holes lists."
    )
    tees: tuple[Name, ...] = ()
    hazards: tuple[Listing, ...] = ()
    no_hazards: bool = Field(default=False, description="There are no hazards, on purpose.")
    rules: tuple[Listing, ...] = ()
    pick_up: Expression | None = None
    notes: tuple[str, ...] = ()
    boards: tuple[Board, ...] = ()
    holes: tuple[Hole, ...] = Field(description="In the order of play.")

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
