"""Expressions, conditions and actions: what the lines of a game or rule are made of."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field, StrictInt

from golfc.model.base import Frozen, Name

NUMBER_FACTS = ("hole", "par", "yards", "metres")
NAMED_FACTS = ("tee", "lie", "club")
FUNCTIONS = ("abs", "min", "max")

Direction = Literal[
    "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"
]


class Calculation(Frozen):
    """`+`, `-` and `*` take two values, `negate` and `abs` one, `min` and `max` two or more."""

    op: Literal["+", "-", "*", "negate", "abs", "min", "max"]
    of: "tuple[Expression, ...]" = Field(min_length=1)


# A name is a die, or else a fact. Opposite a named die, `tee`, `lie` or `club`, it is a value.
Expression: TypeAlias = StrictInt | Name | Calculation


class Range(Frozen):
    """The whole numbers from `low` to `high`, both included."""

    low: Expression
    high: Expression


class Comparison(Frozen):
    test: Literal["is", "is not", "<", "<=", ">", ">="]
    left: Expression
    right: Expression


class Membership(Frozen):
    test: Literal["in", "not in"]
    left: Expression
    values: tuple[Expression | Range, ...] = Field(min_length=1)


class Has(Frozen):
    """Whether the hole has this hazard, or this kind of green."""

    test: Literal["has hazard", "has green"]
    name: Name


class Logic(Frozen):
    """`not` takes one condition. `and` and `or` read theirs in order, only as far as needed."""

    test: Literal["not", "and", "or"]
    of: "tuple[Condition, ...]" = Field(min_length=1)


Condition: TypeAlias = Annotated[Comparison | Membership | Has | Logic, Field(discriminator="test")]


class Reach(Frozen):
    """`LIE in N via HAZARD`."""

    do: Literal["reach"]
    lie: Name
    strokes: Expression
    via: tuple[Name, ...] = ()


class HoleOut(Frozen):
    """`holed in N via HAZARD`."""

    do: Literal["hole out"]
    strokes: Expression
    via: tuple[Name, ...] = ()


class Add(Frozen):
    """`add N`."""

    do: Literal["add"]
    strokes: Expression


class CountAs(Frozen):
    """`DIE counts as X`."""

    do: Literal["count as"]
    die: Name
    value: Expression


class Rethrow(Frozen):
    """`rethrow a and b`."""

    do: Literal["rethrow"]
    dice: tuple[Name, ...] = Field(min_length=1)


class Move(Frozen):
    """`move E or E`."""

    do: Literal["move"]
    distances: tuple[Expression, ...] = Field(min_length=1)


class Slide(Frozen):
    """`slide north`."""

    do: Literal["slide"]
    direction: Direction


class Ruling(Frozen):
    """A board action that needs no more than its name."""

    do: Literal["forbidden", "play on", "drop back", "replay"]


Action: TypeAlias = Annotated[
    Reach | HoleOut | Add | CountAs | Rethrow | Move | Slide | Ruling, Field(discriminator="do")
]


def closes(action: Action) -> bool:
    return action.do not in ("add", "count as", "rethrow")


class Line(Frozen):
    """With neither `when` nor `otherwise`, a line always applies."""

    when: Condition | None = None
    otherwise: bool = False
    actions: tuple[Action, ...] = Field(min_length=1)


class Block(Frozen):
    """Lines read `from` a lie, or `over` or `onto` a terrain. The place `any` matches all."""

    trigger: Literal["from", "over", "onto"]
    places: tuple[Name, ...] = Field(min_length=1)
    when: Condition | None = None
    lines: tuple[Line, ...] = ()
