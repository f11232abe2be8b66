"""Partial evaluation: the lines that a hole reads from one lie, with its facts filled in.

Whatever the par, length, hazards or club decide is decided, so only the dice are left to test.
"""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import Any, Literal

from golfc.model import (
    ACTIONS,
    Action,
    Calculation,
    Comparison,
    Condition,
    Expression,
    Logic,
    Membership,
    Range,
    closes,
)
from golfc.rules.hole import HoleRules
from golfc.rules.terms import Environment
from golfc.rules.written import WrittenBlock, WrittenLine, let_off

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


def resolve(
    rules: HoleRules,
    lie: str,
    club: str | None = None,
    live: Container[WrittenLine] | None = None,
) -> list[Resolved | Gate]:
    """The `from` lines in the order of reading. Any not in `live` are left out."""
    scope = rules.scope(lie, club)
    gates = {block: _settled(block.block.when, scope) for block in rules.blocks("from", lie)}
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


def reached(rules: HoleRules, live: Container[WrittenLine]) -> dict[str, list[Resolved | Gate]]:
    """In a dice game: the resolved lines of the tee, and of each lie that they lead on to."""
    lies: dict[str, list[Resolved | Gate]] = {}
    waiting = ["tee"]
    for lie in waiting:
        if lie not in lies and lie in rules.lies:
            lies[lie] = resolve(rules, lie, live=live)
            waiting += [action.lie for action in actions_of(lies[lie]) if hasattr(action, "lie")]
    return lies


def actions_of(entries: Iterable[Resolved | Gate]) -> list[Action]:
    return [action for entry in entries if isinstance(entry, Resolved) for action in entry.actions]


def _always_closes(line: Resolved) -> bool:
    return line.closes and line.when is None and not line.unless


def _lines(
    block: WrittenBlock, scope: Environment, live: Container[WrittenLine] | None, first: int
) -> list[Resolved]:
    lines: list[Resolved] = []
    # The places of the lines that an `otherwise` must ask about.
    open_whens: list[int] = []
    matched = False
    for written in block.lines:
        line = written.line
        when = _settled(line.when, scope)
        is_live = live is None or written in live
        if when is False or (line.otherwise and matched) or not is_live:
            continue
        actions = tuple(_action(action, scope) for action in line.actions)
        unless = tuple(open_whens) if line.otherwise else ()
        lines.append(Resolved(written, None if when is True else when, actions, unless))
        if _always_closes(lines[-1]):
            break
        if written.guards_otherwise:
            open_whens.append(first + len(lines) - 1)
            matched = matched or when is True
    return lines


def _settled(condition: Condition | None, scope: Environment) -> Condition | bool:
    """What is left of a condition once the facts are known, with no `not` in it."""
    if condition is None:
        return True
    if isinstance(condition, Logic):
        parts = [_settled(part, scope) for part in condition.of]
        if condition.test == "not":
            return not parts[0] if isinstance(parts[0], bool) else opposite(parts[0])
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
        values = _filled(condition.values, scope)
        return condition.model_copy(update={"left": left, "values": values})
    test, right = str(condition.test), _filled(condition.right, scope)
    if isinstance(left, int):
        # "Red is 3 or more" reads better than "3 is Red or less".
        test, left, right = _MIRRORED.get(test, test), right, left
    return condition.model_copy(update={"test": test, "left": left, "right": right})


def opposite(condition: Condition) -> Condition:
    update: dict[str, object] = {"test": _OPPOSITE[condition.test]}
    if isinstance(condition, Logic):
        update["of"] = tuple(map(opposite, condition.of))
    return condition.model_copy(update=update)


def _joined(test: Literal["and", "or"], parts: list[Condition]) -> Condition:
    flat: list[Condition] = []
    for part in parts:
        flat += part.of if isinstance(part, Logic) and part.test == test else (part,)
    return flat[0] if len(flat) == 1 else Logic(test=test, of=tuple(flat))


def _is_named_die(name: Expression, scope: Environment) -> bool:
    return isinstance(name, str) and name in scope.dice and scope.dice[name].is_named


def _filled(value: Any, scope: Environment) -> Any:
    """An expression, a range or a tuple of them, with a number for all that the facts settle."""
    if isinstance(value, tuple):
        return tuple(_filled(part, scope) for part in value)
    if isinstance(value, Range):
        return Range(low=_filled(value.low, scope), high=_filled(value.high, scope))
    if (number := scope.number(value)) is not None:
        return number
    if isinstance(value, Calculation):
        return Calculation(op=value.op, of=_filled(value.of, scope))
    return value


def _action(action: Action, scope: Environment) -> Action:
    kind, fields = ACTIONS[action.do], dict(action)
    if absent := let_off(via := fields.get("via", ()), scope.hazards):
        fields["via"] = tuple(hazard for hazard in via if hazard not in absent)
        fields["strokes"] = Calculation(op="-", of=(fields["strokes"], len(absent)))
    # Opposite a named die, a name is one of its faces.
    if not any(_is_named_die(fields[field], scope) for field in kind.dice):
        fields |= {field: _filled(fields[field], scope) for field in kind.expressions}
    return action.model_copy(update=fields)
