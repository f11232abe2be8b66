"""Expressions and conditions."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field, StrictInt

from golfc.model.base import Frozen, Name

NUMBER_FACTS = ("hole", "par", "yards", "metres")
NAMED_FACTS = ("tee", "lie", "club")
FUNCTIONS = ("abs", "min", "max")


class Calculation(Frozen):
    """`negate` and `abs` take one value, `min` and `max` two or more, and the others two."""

    op: Literal["+", "-", "*", "/", "negate", "abs", "min", "max"]
    of: "tuple[Expression, ...]" = Field(min_length=1)


# A name is a die or counter, or else a fact. Opposite a named die, `tee`, `lie` or `club`, it is
# a value, or failing that another named die.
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
