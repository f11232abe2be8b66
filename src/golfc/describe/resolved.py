"""Partial evaluation: lines with whatever is known filled in, and only the rest left to test.

What is known may be a hole's facts, the facts that several holes share, or a throw of the dice.
"""

from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any, Literal

from golfc.model import (
    ACTIONS,
    NAMED_FACTS,
    Action,
    Calculation,
    Comparison,
    Condition,
    CountAs,
    Die,
    Expression,
    Has,
    Logic,
    Membership,
    Range,
    Rethrow,
    Spend,
    closes,
    dice_named,
)
from golfc.rules.dice import Face
from golfc.rules.hole import HoleRules
from golfc.rules.mentions import all_names
from golfc.rules.terms import combine
from golfc.rules.written import WrittenBlock, WrittenLine, let_off

_OPPOSITE = {
    "is": "is not", "is not": "is", "<": ">=", ">=": "<", ">": "<=", "<=": ">",
    "in": "not in", "not in": "in", "and": "or", "or": "and",
}  # fmt: skip
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}


@dataclass(frozen=True)
class Resolved:
    """A line. It applies if `when` holds and none of the lines `unless` has applied."""

    written: WrittenLine = field(compare=False)
    when: Condition | None
    actions: tuple[Action, ...]
    unless: tuple[WrittenLine, ...] = ()
    may: bool = False
    label: str | None = None

    @property
    def closes(self) -> bool:
        return closes(self.actions[-1])

    @property
    def spends(self) -> list[str]:
        return dice_named(*(action for action in self.actions if isinstance(action, Spend)))

    @property
    def is_certain(self) -> bool:
        """Whether it applies whenever reading gets to it."""
        return self.when is None and not (self.unless or self.may or self.spends)


@dataclass(frozen=True)
class Gate:
    """Lines that are read only if `when` holds on reaching them."""

    written: WrittenBlock = field(compare=False)
    when: Condition
    lines: tuple[Resolved, ...]


Entries = tuple[Resolved | Gate, ...]


@dataclass(frozen=True)
class Known:
    """What holds on some holes: facts and faces, and what all of them have and any may have."""

    dice: Mapping[str, Die]
    # A sum of dice may be known where the dice are not.
    values: Mapping[Expression, Face]
    hazards: frozenset[str]
    possible_hazards: frozenset[str]
    possible_greens: frozenset[str | None]
    # Dice that a later choice may turn on. A test of one stays even if it can change nothing,
    # since making it throws the die.
    telling: frozenset[str] = frozenset()

    @classmethod
    def on(cls, holes: Collection[HoleRules], dice: Mapping[str, Die]) -> "Known":
        facts = set.intersection(*(set(rules.facts.items()) for rules in holes))
        hazards = {rules.hazard_set for rules in holes}
        return cls(
            dice,
            {name: value for name, value in facts if value is not None},
            frozenset.intersection(*hazards),
            frozenset.union(*hazards),
            frozenset(rules.green_kind for rules in holes),
        )

    def given(self, values: Mapping[Any, Face | None]) -> "Known":
        """With these values too. One that is None is no longer known."""
        merged = {**self.values, **values}
        return replace(self, values={k: v for k, v in merged.items() if v is not None})

    def is_named(self, name: Expression) -> bool:
        if not isinstance(name, str):
            return False
        return self.dice[name].is_named if name in self.dice else name in NAMED_FACTS


def resolve(
    rules: HoleRules,
    lie: str,
    club: str | None = None,
    live: Container[WrittenLine] | None = None,
) -> Entries:
    """One hole's `from` lines in the order of reading. Any not in `live` are left out."""
    known = Known.on([rules], rules.dice).given({"lie": lie, "club": club})
    return simplified(as_written(rules.blocks("from", lie), live), known, must_close=True)


def reached(rules: HoleRules, live: Container[WrittenLine]) -> list[str]:
    """In a dice game: the tee, and each lie that its lines lead on to."""
    lies, charted = ["tee"], {lie for lie, _ in rules.swings}
    for lie in lies:
        onward = lies_reached(resolve(rules, lie, live=live))
        lies += [each for each in onward if each not in lies and each in charted]
    return lies


def as_written(
    blocks: Iterable[WrittenBlock],
    live: Container[WrittenLine] | None = None,
    lies: Sequence[str] = (),
) -> Entries:
    """A `from` block that is for only some of these `lies` comes to ask which it is."""
    entries: list[Resolved | Gate] = []
    for written in blocks:
        block = written.block
        lines = tuple(
            Resolved(
                w,
                w.line.when,
                w.line.actions,
                tuple(o for o in written.lines[:i] if o.guards_otherwise)
                if w.line.otherwise
                else (),
                w.line.may,
                w.line.label,
            )
            for i, w in enumerate(written.lines)
            if live is None or w in live
        )
        gates = [block.when] if block.when else []
        places = tuple(lie for lie in lies if lie in block.places or "any" in block.places)
        if len(places) < len(lies):
            gates.insert(0, Membership(test="in", left="lie", values=places))
        entries += [Gate(written, _joined("and", gates), lines)] if gates else lines
    return tuple(entries)


def simplified(entries: Entries, known: Known, *, must_close: bool = False) -> Entries:
    """With `must_close`, reading that gets as far as the last gate is known to go through it."""
    left: list[Resolved | Gate] = []
    last_gate: tuple[Resolved, ...] = ()
    reading = _Reading(known)
    for entry in entries:
        gate = _settled(entry.when, reading.known) if isinstance(entry, Gate) else True
        lines = entry.lines if isinstance(entry, Gate) else (entry,)
        if gate is True:
            if kept := reading.through(lines):
                left, last_gate = [*left, *kept], ()
                if always_closes(kept):
                    break
        elif gate is not False and (kept := _Reading(reading.known).through(lines)):
            assert isinstance(entry, Gate)
            reading.forget(kept)
            left.append(_gated(entry.written, gate, kept))
            last_gate = kept
    return (*left[:-1], *last_gate) if must_close and last_gate else tuple(left)


def always_closes(entries: Entries) -> bool:
    last = entries[-1] if entries else None
    return isinstance(last, Resolved) and last.closes and last.is_certain


def flattened(entries: Entries) -> Iterator[Resolved | Gate]:
    """Each gate is followed by its lines."""
    for entry in entries:
        yield entry
        if isinstance(entry, Gate):
            yield from entry.lines


def lines_of(entries: Entries) -> list[Resolved]:
    return [entry for entry in flattened(entries) if isinstance(entry, Resolved)]


def actions_of(entries: Entries) -> list[Action]:
    return [action for line in lines_of(entries) for action in line.actions]


def lies_reached(entries: Entries) -> list[str]:
    return list(dict.fromkeys(a.lie for a in actions_of(entries) if a.do == "reach"))


def shift_of(action: Action) -> int | None:
    """The number that it adds to a die or a counter, if that is all it does."""
    if not isinstance(action, CountAs):
        return None
    base, offset = offset_of(action.value)
    return offset if base == action.die else None


def offset_of(value: Expression) -> tuple[Expression | None, int]:
    """A sum as its first part and the number that is added to that."""
    if isinstance(value, Calculation) and value.op in "+-" and isinstance(value.of[1], int):
        return value.of[0], value.of[1] if value.op == "+" else -value.of[1]
    return None, 0


def names_read(entries: Entries, known: Known) -> list[str]:
    """The dice, counters and facts that they need, in the order of reading."""
    names: list[str] = []
    for entry in flattened(entries):
        names += _names_in(entry.when, known)
        for action in entry.actions if isinstance(entry, Resolved) else ():
            if not isinstance(action, CountAs):
                names += dice_named(action)
            if not (isinstance(action, CountAs) and known.is_named(action.die)):
                names += sorted(all_names([action]))
    return list(dict.fromkeys(names))


def _names_in(condition: Condition | None, known: Known) -> list[str]:
    if isinstance(condition, Logic):
        return [name for part in condition.of for name in _names_in(part, known)]
    if isinstance(condition, Comparison | Membership) and known.is_named(condition.left):
        return [str(condition.left), *filter(None, [_other_die(condition, known)])]
    return sorted(all_names([condition]))


def _gated(written: WrittenBlock, gate: Condition, lines: tuple[Resolved, ...]) -> Resolved | Gate:
    if len(lines) > 1:
        return Gate(written, gate, lines)
    return replace(lines[0], when=_joined("and", [gate, *filter(None, [lines[0].when])]))


class _Reading:
    """Goes down lines, following what they do to the faces that are known."""

    def __init__(self, known: Known) -> None:
        self.known = known
        # Of each line that was kept, whether it is certain to apply.
        self._certain: dict[WrittenLine, bool] = {}

    def through(self, lines: Iterable[Resolved]) -> tuple[Resolved, ...]:
        kept: list[Resolved] = []
        for line in lines:
            when = _settled(line.when, self.known)
            if when is False or any(self._certain.get(other) for other in line.unless):
                continue
            unless = tuple(other for other in line.unless if other in self._certain)
            before, actions = self.known, tuple(map(self._after, line.actions))
            now = replace(line, when=None if when is True else when, actions=actions, unless=unless)
            kept.append(now)
            self._certain[line.written] = now.is_certain
            if not now.is_certain:
                self.known = before
                self.forget([now])
            elif now.closes:
                break
        return tuple(kept)

    def forget(self, lines: Iterable[Resolved]) -> None:
        """They may or may not have applied. One that closed would have ended the reading."""
        actions = [action for line in lines if not line.closes for action in line.actions]
        changed = dice_named(*(a for a in actions if isinstance(a, CountAs | Rethrow | Spend)))
        self.known = self.known.given(dict.fromkeys(changed))

    def _after(self, action: Action) -> Action:
        action, known = _action(action, self.known), self.known
        if isinstance(action, CountAs) and action.die in known.values:
            face, is_named = action.value, known.is_named(action.die)
            is_face = isinstance(face, int) or (is_named and isinstance(face, str))
            self.known = known.given({action.die: face if is_face else None})  # type: ignore[dict-item]
        elif isinstance(action, Rethrow):
            self.known = known.given(dict.fromkeys(action.dice))
        return action


def _settled(condition: Condition | None, known: Known) -> Condition | bool:
    """What is left of a condition, with no `not` in it but before `has`."""
    if condition is None:
        return True
    if isinstance(condition, Logic):
        parts = [_settled(part, known) for part in condition.of]
        if condition.test == "not":
            return not parts[0] if isinstance(parts[0], bool) else _opposite(parts[0])
        decider = condition.test == "or"
        end = next((i for i, part in enumerate(parts) if part is decider), len(parts))
        left = [part for part in parts[:end] if not isinstance(part, bool)]
        if end < len(parts):
            if known.telling.isdisjoint(name for part in left for name in _names_in(part, known)):
                return decider
            left.append(condition.of[end])
        return _joined(condition.test, left) if left else not decider
    if isinstance(condition, Has):
        return _has(condition, known)
    if known.is_named(condition.left):
        return _with_faces(condition, known)
    return _with_numbers(condition, known)


def _has(condition: Has, known: Known) -> Condition | bool:
    if condition.test == "has hazard":
        possible, is_sure = known.possible_hazards, condition.name in known.hazards
        return condition.name in possible and (is_sure or condition)
    return condition.name in known.possible_greens and (
        len(known.possible_greens) == 1 or condition
    )


def _other_die(condition: Comparison | Membership, known: Known) -> str | None:
    """The second die, in `blue is yellow`."""
    die = known.dice.get(str(condition.left))
    right = condition.right if isinstance(condition, Comparison) else None
    return str(right) if die and right in known.dice and right not in die.faces else None


def _with_faces(condition: Comparison | Membership, known: Known) -> Condition | bool:
    face, other = known.values.get(condition.left), _other_die(condition, known)
    values = condition.values if isinstance(condition, Membership) else (condition.right,)
    if other and other in known.values:
        values = (known.values[other],)
        condition = condition.model_copy(update={"right": values[0]})
    elif other and face is not None:
        return condition.model_copy(update={"left": other, "right": face})
    return condition if face is None else (face in values) == (condition.test in ("is", "in"))


def _with_numbers(condition: Comparison | Membership, known: Known) -> Condition | bool:
    left = filled(condition.left, known)
    if isinstance(condition, Membership):
        values = filled(condition.values, known)
        ends = [(v.low, v.high) if isinstance(v, Range) else (v, v) for v in values]
        if all(isinstance(number, int) for pair in ends for number in (left, *pair)):
            return any(low <= left <= high for low, high in ends) == (condition.test == "in")
        return condition.model_copy(update={"left": left, "values": values})
    test, right = str(condition.test), filled(condition.right, known)
    if isinstance(left, int) and isinstance(right, int):
        return bool(combine(test, left, right))
    if isinstance(left, int):
        # "Red is 3 or more" reads better than "3 is Red or less".
        test, left, right = _MIRRORED.get(test, test), right, left
    return condition.model_copy(update={"test": test, "left": left, "right": right})


def _opposite(condition: Condition) -> Condition:
    if isinstance(condition, Has):
        return Logic(test="not", of=(condition,))
    if not isinstance(condition, Logic):
        return condition.model_copy(update={"test": _OPPOSITE[condition.test]})
    if condition.test == "not":
        return condition.of[0]
    parts = tuple(map(_opposite, condition.of))
    return condition.model_copy(update={"test": _OPPOSITE[condition.test], "of": parts})


def _joined(test: Literal["and", "or"], parts: list[Condition]) -> Condition:
    flat: list[Condition] = []
    for part in parts:
        flat += part.of if isinstance(part, Logic) and part.test == test else (part,)
    return flat[0] if len(flat) == 1 else Logic(test=test, of=tuple(flat))


def filled(value: Any, known: Known) -> Any:
    """An expression, a range or a tuple of them, with a number for all that is known."""
    if isinstance(value, tuple):
        return tuple(filled(part, known) for part in value)
    if isinstance(value, Range):
        return Range(low=filled(value.low, known), high=filled(value.high, known))
    # Only a sum of dice is ever known, and a deep expression is slow to hash.
    is_flat = not any(isinstance(part, Calculation) for part in getattr(value, "of", ()))
    if not isinstance(value, Calculation) or (is_flat and value in known.values):
        return known.values.get(value, value)
    op, parts = value.op, filled(value.of, known)
    if all(isinstance(part, int) for part in parts):
        if op in ("negate", "abs"):
            return abs(parts[0]) if op == "abs" else -parts[0]
        # A proved course can divide by zero, or overflow, only where no ball can get.
        with suppress(ArithmeticError):
            return reduce(lambda a, b: combine(op, a, b), parts)
    return Calculation(op=op, of=parts)


def _action(action: Action, known: Known) -> Action:
    kind, fields = ACTIONS[action.do], dict(action)
    if absent := let_off(via := fields.get("via", ()), known.possible_hazards):
        fields["via"] = tuple(hazard for hazard in via if hazard not in absent)
        fields["strokes"] = Calculation(op="-", of=(fields["strokes"], len(absent)))
    # Opposite a named die, a name is one of its faces.
    if not (isinstance(action, CountAs) and known.is_named(action.die)):
        fields |= {name: filled(fields[name], known) for name in kind.expressions}
    return action.model_copy(update=fields)
