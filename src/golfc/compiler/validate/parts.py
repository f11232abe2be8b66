"""Ways into the parts of a line."""

from collections.abc import Iterator
from math import prod

from golfc import limits
from golfc.diagnostics import FieldPath
from golfc.model import (
    Action,
    Add,
    Calculation,
    Comparison,
    Condition,
    CountAs,
    Expression,
    HoleOut,
    Logic,
    Membership,
    Move,
    Range,
    Reach,
    Rethrow,
)

Part = Expression | Range | Condition


def inner_parts(part: Part, at: FieldPath) -> list[tuple[Part, FieldPath]]:
    if isinstance(part, int | str):
        return []
    match part:
        case Comparison():
            return [(part.left, (*at, "left")), (part.right, (*at, "right"))]
        case Calculation() | Logic():
            return [(inner, (*at, "of", place)) for place, inner in enumerate(part.of)]
        case Membership():
            values = [(value, (*at, "values", place)) for place, value in enumerate(part.values)]
            return [(part.left, (*at, "left")), *values]
        case Range():
            return [(part.low, (*at, "low")), (part.high, (*at, "high"))]
    return []


def expressions_of(action: Action, at: FieldPath) -> Iterator[tuple[Expression, FieldPath]]:
    match action:
        case Reach() | HoleOut() | Add():
            yield action.strokes, (*at, "strokes")
        case CountAs():
            yield action.value, (*at, "value")
        case Move():
            for place, distance in enumerate(action.distances):
                yield distance, (*at, "distances", place)


def constant(expression: Expression) -> int | None:
    """The value of a well-formed expression that reads nothing, unless it is out of all bounds."""
    if isinstance(expression, str):
        return None
    if isinstance(expression, int):
        return expression
    values = []
    for inner in expression.of:
        value = constant(inner)
        if value is None or abs(value) > limits.NUMBER**2:
            return None
        values.append(value)
    match expression.op:
        case "+":
            return sum(values)
        case "-":
            return values[0] - values[1]
        case "*":
            return prod(values)
        case "negate":
            return -values[0]
        case "abs":
            return abs(values[0])
    return min(values) if expression.op == "min" else max(values)


def action_words(action: Action) -> str:
    """The words by which an author knows an action."""
    match action:
        case Reach():
            return f"{action.lie} in"
        case HoleOut():
            return "holed in"
        case CountAs():
            return f"{action.die} counts as"
        case Rethrow():
            return "rethrow"
    return action.do
