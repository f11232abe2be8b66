"""What can be told of an expression or an action by itself."""

from math import prod

from golfc import limits
from golfc.model import (
    Action,
    Condition,
    CountAs,
    Expression,
    HoleOut,
    Range,
    Reach,
    Rethrow,
)

Part = Expression | Range | Condition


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
