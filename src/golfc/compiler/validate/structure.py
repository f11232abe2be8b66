"""Well-formedness: what can be wrong with a line, whatever its names mean."""

import operator
from collections.abc import Callable, Iterator

from golfc import limits, model
from golfc.compiler.validate.findings import out_of_range, past_limit
from golfc.compiler.validate.names import naming_faults, with_paths
from golfc.diagnostics import Fault, FieldPath
from golfc.english import counted
from golfc.rules.mentions import Part, inner_parts

# How many values each operator takes, with None for two or more, and what it makes of them.
_OPERATORS: dict[str, tuple[int | None, Callable[..., int]]] = {
    "+": (2, operator.add),
    "-": (2, operator.sub),
    "*": (2, operator.mul),
    "/": (2, operator.floordiv),
    "negate": (1, operator.neg),
    "abs": (1, abs),
    "min": (None, min),
    "max": (None, max),
}


def is_well_formed(part: Part) -> bool:
    """Whether it is safe to look into an expression or condition."""
    return not part_faults(part, ())


def part_faults(whole: Part, at: FieldPath) -> list[Fault]:
    faults: list[Fault] = []
    ranges, divisors = [], []
    waiting = [(whole, at, 0)]
    while waiting:
        part, path, depth = waiting.pop()
        if isinstance(part, int):
            faults += out_of_range("A number", part, path, -limits.NUMBER)
        elif isinstance(part, model.Calculation | model.Logic):
            faults += _arity_faults(part, path)
            depth += 1
            if isinstance(part, model.Calculation) and part.op == "/":
                divisors.append((part.of[-1], (*path, "of", 1)))
        elif isinstance(part, model.Range):
            ranges.append((part, path))
        chain = len(part.of) - 1 if isinstance(part, model.Logic) else 0
        if max(depth, chain) > limits.EXPRESSION_DEPTH:
            return [too_deep(at)]
        waiting += [(*inner, depth) for inner in inner_parts(part, path)]
    return faults or [
        *(fault for found in ranges for fault in _range_faults(*found)),
        *(_by_zero(path) for divisor, path in divisors if constant(divisor) == 0),
    ]


def _by_zero(at: FieldPath) -> Fault:
    return Fault("divide-by-zero", "This divides by zero.", at, "Divide by some other number.")


def too_deep(at: FieldPath) -> Fault:
    message = f"This expression is deeper than the limit of {limits.EXPRESSION_DEPTH}."
    hint = "Each step of a chain counts. Split it over several lines, or use `in (a, b, c)`."
    return Fault("past-limit", message, at, hint)


def pick_up_faults(most: model.Expression, at: FieldPath) -> list[Fault]:
    if faults := part_faults(most, at):
        return faults
    value = constant(most)
    return [] if value is None else out_of_range("`pick up at`", value, at, 1, limits.STROKES)


def block_faults(block: model.Block, at: FieldPath) -> Iterator[Fault]:
    if block.trigger == "after" and block.places != ("hole",):
        message, hint = "An `after` block is read only after a hole.", 'Its `places` are ["hole"].'
        yield Fault("bad-value", message, (*at, "places"), hint)
    if block.when is not None:
        yield from part_faults(block.when, (*at, "when"))
    for place, line in enumerate(block.lines):
        yield from _line_faults(line, (*at, "lines", place))


def _arity_faults(part: model.Calculation | model.Logic, at: FieldPath) -> list[Fault]:
    word, noun = (part.test, "condition") if isinstance(part, model.Logic) else (part.op, "value")
    takes = _OPERATORS[word][0] if noun == "value" else {"not": 1}.get(word)
    given = len(part.of)
    if given == takes or (takes is None and given >= 2):
        return []
    wanted = counted(takes, noun) if takes else f"2 or more {noun}s"
    hint = {"abs": "abs(a - b)", "min": "min(a, b)", "max": "max(a, b)"}.get(word)
    hint = f"Write it like `{hint}`." if hint else f"Give it {wanted}."
    return [Fault("wrong-value-count", f"`{word}` takes {wanted}, but has {given} here.", at, hint)]


def _range_faults(numbers: model.Range, at: FieldPath) -> Iterator[Fault]:
    low, high = constant(numbers.low), constant(numbers.high)
    if low is not None and high is not None and low > high:
        message = f"The range {low}..{high} runs backwards, so there is nothing in it."
        hint = f"Put the smaller number first: `{high}..{low}`."
        yield Fault("empty-range", message, at, hint, replacement=f"{high}..{low}")


def _line_faults(line: model.Line, at: FieldPath) -> Iterator[Fault]:
    if line.when is not None:
        yield from part_faults(line.when, (*at, "when"))
        if line.otherwise:
            message = "A line cannot have both `when` and `otherwise`."
            yield Fault("when-and-otherwise", message, at, "Keep one of the two.")
    if line.label is not None and not line.may:
        message, hint = "Only a `may` line has a label.", "Set `may`, or remove the label."
        yield Fault("bad-value", message, (*at, "label"), hint)
    elif line.label is not None and not line.label.strip():
        hint = 'Name the choice, as in `may "Mulligan"`, or leave the label out.'
        yield Fault("bad-value", "This label is blank.", (*at, "label"), hint)
    yield from _spent_twice(line, at)
    for place, action in enumerate(line.actions):
        yield from _action_faults(action, (*at, "actions", place))
    for place, action in enumerate(line.actions[:-1]):
        if model.closes(action):
            yield _after_closing(line, place, (*at, "actions"))
            break


def _spent_twice(line: model.Line, at: FieldPath) -> Iterator[Fault]:
    first: dict[str, FieldPath] = {}
    for place, action in enumerate(line.actions):
        spent = action.counters if isinstance(action, model.Spend) else ()
        for name, path in with_paths(spent, (*at, "actions", place, "counters")):
            if first.setdefault(name, path) != path:
                message = f"This line spends `{name}` twice."
                hint = f"Name it once. To take 2, ask `when {name} >= 2` and write "
                hint += f"`{name} counts as {name} - 2`."
                others = ((first[name], "first spent here"),)
                yield Fault("spent-twice", message, path, hint, "spent again here", others)


def _after_closing(line: model.Line, place: int, at: FieldPath) -> Fault:
    closing, late = (model.action_words(action) for action in line.actions[place : place + 2])
    message = f"`{late}` comes after `{closing}`, which closes the line, so it would never happen."
    if model.closes(line.actions[place + 1]):
        hint = "A line has one closing action. Remove one of the two, or give it a line of its own."
    else:
        hint = f"Put `{late}` before `{closing}`: the closing action comes last."
    others = (((*at, place), "the line closes here"),)
    return Fault("action-after-closing", message, (*at, place + 1), hint, "never reached", others)


def _action_faults(action: model.Action, at: FieldPath) -> Iterator[Fault]:
    if isinstance(action, model.Reach):
        yield from naming_faults("lie", action.lie, (*at, "lie"))
    if isinstance(action, model.Drift | model.Slide):
        ways = [way for way in (action.direction, action.die, action.turning) if way is not None]
        if len(ways) != 1:
            message = f"`{action.do}` goes one way, but this has {len(ways) or 'none'}."
            hint = "Give just one of `direction`, `die` and `turning`."
            yield Fault("wrong-value-count", message, at, hint)
    malformed = [fault for found in inner_parts(action, at) for fault in part_faults(*found)]
    yield from malformed
    if malformed or (strokes := constant_strokes(action)) is None:
        return
    via = getattr(action, "via", ())
    if abs(strokes) > limits.STROKES:
        what = "This action counts {} strokes" if strokes > 0 else "This takes off {} strokes"
        hint = "Use fewer strokes in one action."
        yield past_limit(what, abs(strokes), limits.STROKES, (*at, "strokes"), hint)
    elif len(via) > max(strokes, 0):
        message = (
            f"Each hazard after `via` is one of the action's strokes, but this has "
            f"{counted(len(via), 'hazard')} and {counted(strokes, 'stroke')}."
        )
        hint = f"Count the penalties in: `{model.action_words(action)} {len(via)}` or more."
        yield Fault("too-many-via", message, (*at, "strokes"), hint)


def constant_strokes(action: model.Action) -> int | None:
    """The strokes that a well-formed action counts, if it counts any and they never vary."""
    return constant(vars(action)["strokes"]) if "strokes" in vars(action) else None


def constant(expression: model.Expression) -> int | None:
    """The value of a well-formed expression that reads nothing, unless it is out of all bounds."""
    if not isinstance(expression, model.Calculation):
        return expression if isinstance(expression, int) else None
    values = [constant(inner) for inner in expression.of]
    if any(value is None or abs(value) > limits.NUMBER**2 for value in values):
        return None
    if expression.op == "/" and not values[1]:
        return None
    return _OPERATORS[expression.op][1](*values)
