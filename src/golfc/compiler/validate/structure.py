"""Well-formedness: what can be wrong with a line, whatever its names mean."""

from collections.abc import Iterator
from math import prod

from golfc import limits
from golfc.compiler.validate.findings import out_of_range, past_limit
from golfc.compiler.validate.names import naming_faults
from golfc.diagnostics import Fault, FieldPath
from golfc.english import counted
from golfc.model import (
    Action,
    Add,
    Block,
    Calculation,
    Condition,
    CountAs,
    Expression,
    HoleOut,
    Line,
    Logic,
    Range,
    Reach,
    Rethrow,
    closes,
)
from golfc.rules.mentions import inner_parts

# How many values each operator takes. Those not here take two or more.
_TAKES = {"+": 2, "-": 2, "*": 2, "negate": 1, "abs": 1, "not": 1}
Part = Expression | Range | Condition


def is_well_formed(part: Part) -> bool:
    """Whether it is safe to look into an expression or condition."""
    return not part_faults(part, ())


def part_faults(whole: Part, at: FieldPath) -> list[Fault]:
    faults: list[Fault] = []
    ranges = []
    waiting = [(whole, at, 0)]
    while waiting:
        part, path, depth = waiting.pop()
        if isinstance(part, str):
            continue
        if isinstance(part, int):
            faults += out_of_range("A number", part, path, -limits.NUMBER)
            continue
        if isinstance(part, Calculation | Logic):
            faults += _arity_faults(part, path)
            depth += 1
        elif isinstance(part, Range):
            ranges.append((part, path))
        if depth > limits.EXPRESSION_DEPTH or _is_long_chain(part):
            return [too_deep(at)]
        waiting += [(*inner, depth) for inner in inner_parts(part, path)]
    return faults or [fault for found in ranges for fault in _range_faults(*found)]


def too_deep(at: FieldPath) -> Fault:
    message = f"This expression is deeper than the limit of {limits.EXPRESSION_DEPTH}."
    hint = "Each step of a chain counts. Split it over several lines, or use `in (a, b, c)`."
    return Fault("past-limit", message, at, hint)


def pick_up_faults(most: Expression, at: FieldPath) -> list[Fault]:
    if faults := part_faults(most, at):
        return faults
    value = constant(most)
    return [] if value is None else out_of_range("`pick up at`", value, at, 1, limits.STROKES)


def block_faults(block: Block, at: FieldPath) -> Iterator[Fault]:
    if block.when is not None:
        yield from part_faults(block.when, (*at, "when"))
    for place, line in enumerate(block.lines):
        yield from _line_faults(line, (*at, "lines", place))


def _is_long_chain(part: Part) -> bool:
    return isinstance(part, Logic) and len(part.of) - 1 > limits.EXPRESSION_DEPTH


def _arity_faults(part: Calculation | Logic, at: FieldPath) -> list[Fault]:
    word, noun = (part.test, "condition") if isinstance(part, Logic) else (part.op, "value")
    takes, given = _TAKES.get(word), len(part.of)
    if given == takes or (takes is None and given >= 2):
        return []
    wanted = counted(takes, noun) if takes else f"2 or more {noun}s"
    hint = {"abs": "abs(a - b)", "min": "min(a, b)", "max": "max(a, b)"}.get(word)
    hint = f"Write it like `{hint}`." if hint else f"Give it {wanted}."
    return [Fault("wrong-value-count", f"`{word}` takes {wanted}, but has {given} here.", at, hint)]


def _range_faults(numbers: Range, at: FieldPath) -> Iterator[Fault]:
    low, high = constant(numbers.low), constant(numbers.high)
    if low is not None and high is not None and low > high:
        message = f"The range {low}..{high} runs backwards, so there is nothing in it."
        hint = f"Put the smaller number first: `{high}..{low}`."
        yield Fault("empty-range", message, at, hint, replacement=f"{high}..{low}")


def _line_faults(line: Line, at: FieldPath) -> Iterator[Fault]:
    if line.when is not None:
        yield from part_faults(line.when, (*at, "when"))
        if line.otherwise:
            message = "A line cannot have both `when` and `otherwise`."
            yield Fault("when-and-otherwise", message, at, "Keep one of the two.")
    for place, action in enumerate(line.actions):
        yield from _action_faults(action, (*at, "actions", place))
    for place, action in enumerate(line.actions[:-1]):
        if closes(action):
            yield _after_closing(line, place, (*at, "actions"))
            break


def _after_closing(line: Line, place: int, at: FieldPath) -> Fault:
    closing, late = (action_words(action) for action in line.actions[place : place + 2])
    message = f"`{late}` comes after `{closing}`, which closes the line, so it would never happen."
    if closes(line.actions[place + 1]):
        hint = "A line has one closing action. Remove one of the two, or give it a line of its own."
    else:
        hint = f"Put `{late}` before `{closing}`: the closing action comes last."
    others = (((*at, place), "the line closes here"),)
    return Fault("action-after-closing", message, (*at, place + 1), hint, "never reached", others)


def _action_faults(action: Action, at: FieldPath) -> Iterator[Fault]:
    if isinstance(action, Reach):
        yield from naming_faults("lie", action.lie, (*at, "lie"))
    malformed = [fault for found in inner_parts(action, at) for fault in part_faults(*found)]
    yield from malformed
    if malformed or not isinstance(action, Reach | HoleOut | Add):
        return
    strokes = constant(action.strokes)
    if strokes is None:
        return
    if abs(strokes) > limits.STROKES:
        what = "This action counts {} strokes" if strokes > 0 else "This takes off {} strokes"
        hint = "Use fewer strokes in one action."
        yield past_limit(what, abs(strokes), limits.STROKES, (*at, "strokes"), hint)
    elif not isinstance(action, Add) and len(action.via) > max(strokes, 0):
        message = (
            f"Each hazard after `via` is one of the action's strokes, but this has "
            f"{counted(len(action.via), 'hazard')} and {counted(strokes, 'stroke')}."
        )
        hint = f"Count the penalties in: `{action_words(action)} {len(action.via)}` or more."
        yield Fault("too-many-via", message, (*at, "strokes"), hint)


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
