"""The lines that a hole reads from one lie, as one list with the hole's facts filled in.

Whatever the par, length, hazards or club decide is decided, so only the dice are left to test.
"""

from collections.abc import Container
from dataclasses import dataclass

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
    closes,
)
from golfc.rules.hole import HoleRules
from golfc.rules.terms import Environment
from golfc.rules.written import WrittenBlock, WrittenLine

_OPPOSITE = {
    "is": "is not", "is not": "is", "<": ">=", ">=": "<", ">": "<=", "<=": ">",
    "in": "not in", "not in": "in", "and": "or", "or": "and",
}  # fmt: skip
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}


@dataclass(frozen=True)
class Resolved:
    """Applies if `when` holds and none of the entries at the places `unless` has applied."""

    written: WrittenLine
    when: Condition | None
    actions: tuple[Action, ...]
    unless: tuple[int, ...] = ()

    @property
    def closes(self) -> bool:
        return closes(self.actions[-1])


@dataclass(frozen=True)
class Gate:
    """The next `length` entries are read only if `when` holds on reaching this one."""

    written: WrittenBlock
    when: Condition
    length: int

    @property
    def skips(self) -> Condition:
        """When they are skipped."""
        return _opposite(self.when)


def resolve(
    rules: HoleRules,
    lie: str,
    club: str | None = None,
    live: Container[WrittenLine] | None = None,
) -> list[Resolved | Gate]:
    """The `from` lines in the order of reading. Any not in `live` are left out."""
    scope = rules.scope(lie, club)
    gates = {block: settled(block.block.when, scope) for block in rules.blocks("from", lie)}
    blocks = [b for b, gate in gates.items() if gate is not False and _lines(b, scope, live, 0)]
    entries: list[Resolved | Gate] = []
    for block in blocks:
        given = gates[block]
        # Every throw closes, so one that gets as far as the last block goes into it.
        gate = None if isinstance(given, bool) or block is blocks[-1] else given
        lines = _lines(block, scope, live, len(entries) + (gate is not None))
        if gate is None:
            entries += lines
            if _always_closes(lines[-1]):
                break
        elif len(lines) == 1:
            when = gate if lines[0].when is None else _joined("and", [gate, lines[0].when])
            entries.append(Resolved(lines[0].written, when, lines[0].actions))
        else:
            entries += [Gate(block, gate, len(lines)), *lines]
    return entries


def _always_closes(line: Resolved) -> bool:
    return line.closes and line.when is None and not line.unless


def _lines(
    block: WrittenBlock, scope: Environment, live: Container[WrittenLine] | None, first: int
) -> list[Resolved]:
    lines: list[Resolved] = []
    # The `when` lines that an `otherwise` can come after: those that apply without closing.
    open_whens: list[int] = []
    matched = False
    for written in block.lines:
        line = written.line
        when = settled(line.when, scope)
        if (
            when is False
            or (line.otherwise and matched)
            or (live is not None and written not in live)
        ):
            continue
        actions = tuple(_action(action, scope) for action in line.actions)
        unless = tuple(open_whens) if line.otherwise else ()
        lines.append(Resolved(written, None if when is True else when, actions, unless))
        if _always_closes(lines[-1]):
            break
        if line.when is not None and not lines[-1].closes:
            open_whens.append(first + len(lines) - 1)
            matched = matched or when is True
    return lines


def settled(condition: Condition | None, scope: Environment) -> Condition | bool:
    """What is left of a condition once the facts are known, with no `not` in it."""
    if condition is None:
        return True
    if isinstance(condition, Logic):
        parts = [settled(part, scope) for part in condition.of]
        if condition.test == "not":
            return not parts[0] if isinstance(parts[0], bool) else _opposite(parts[0])
        decider = condition.test == "or"
        if any(part is decider for part in parts):
            return decider
        left = [part for part in parts if not isinstance(part, bool)]
        return _joined(condition.test, left) if left else not decider
    if (known := scope.settle(condition)) is not None:
        return known
    assert isinstance(condition, Comparison | Membership)
    return condition if _is_named_die(condition.left, scope) else _with_numbers(condition, scope)


def _with_numbers(condition: Comparison | Membership, scope: Environment) -> Condition:
    left = _filled(condition.left, scope)
    if isinstance(condition, Membership):
        values = tuple(
            Range(low=_filled(value.low, scope), high=_filled(value.high, scope))
            if isinstance(value, Range)
            else _filled(value, scope)
            for value in condition.values
        )
        return condition.model_copy(update={"left": left, "values": values})
    test, right = str(condition.test), _filled(condition.right, scope)
    if isinstance(left, int):
        # "Red is 3 or more" reads better than "3 is Red or less".
        test, left, right = _MIRRORED.get(test, test), right, left
    return condition.model_copy(update={"test": test, "left": left, "right": right})


def _opposite(condition: Condition) -> Condition:
    update: dict[str, object] = {"test": _OPPOSITE[condition.test]}
    if isinstance(condition, Logic):
        update["of"] = tuple(map(_opposite, condition.of))
    return condition.model_copy(update=update)


def _joined(test: str, parts: list[Condition]) -> Condition:
    flat = [
        inner
        for part in parts
        for inner in (part.of if isinstance(part, Logic) and part.test == test else (part,))
    ]
    return (
        flat[0] if len(flat) == 1 else Logic(test="or" if test == "or" else "and", of=tuple(flat))
    )


def _is_named_die(name: Expression, scope: Environment) -> bool:
    return isinstance(name, str) and name in scope.dice and scope.dice[name].is_named


def _filled(expression: Expression, scope: Environment) -> Expression:
    if (number := scope.number(expression)) is not None:
        return number
    if isinstance(expression, Calculation):
        return Calculation(op=expression.op, of=tuple(_filled(e, scope) for e in expression.of))
    return expression


def _action(action: Action, scope: Environment) -> Action:
    update: dict[str, object] = {}
    if isinstance(action, Reach | HoleOut):
        # A hazard that the hole lacks takes its stroke with it.
        via = tuple(hazard for hazard in action.via if hazard in scope.hazards)
        absent = len(action.via) - len(via)
        strokes = Calculation(op="-", of=(action.strokes, absent)) if absent else action.strokes
        update = {"strokes": _filled(strokes, scope), "via": via}
    elif isinstance(action, Add):
        update = {"strokes": _filled(action.strokes, scope)}
    elif isinstance(action, CountAs) and not _is_named_die(action.die, scope):
        update = {"value": _filled(action.value, scope)}
    elif isinstance(action, Move):
        update = {"distances": tuple(_filled(distance, scope) for distance in action.distances)}
    return action.model_copy(update=update)
