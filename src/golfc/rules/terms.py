"""Partial evaluation: expressions and conditions as steps, with the hole's facts folded in."""

import operator
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, NamedTuple

from golfc.budget import Budget
from golfc.diagnostics import FieldPath
from golfc.model import NAMED_FACTS, Condition, Counter, Die, Expression, Membership, Range
from golfc.rules.flowchart import FIRST_DIE, Ask, Fail, Put, Step, Throw, Value, failure_of
from golfc.rules.mentions import names_in

LARGEST_PRODUCT = 10**18


def _times(a: int, b: int) -> int:
    # Squaring line after line would soon outgrow any machine.
    if abs(product := a * b) > LARGEST_PRODUCT:
        raise OverflowError
    return product


_UNARY: dict[str, Callable[[int], int]] = {"negate": operator.neg, "abs": abs}
_BINARY: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": _times,
    "/": operator.floordiv,
    "min": min,
    "max": max,
    "is": operator.eq,
    "is not": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Term(NamedTuple):
    """A value that depends on the dice. `reads` has a bit for each slot that it needs."""

    value: Value
    reads: int
    # Equal for terms that are the same function, where that is known.
    form: Hashable = None


# What must happen before a term can be read: a die is thrown, or a part-result is spilled.
Needs = list[str | tuple[int, Term]]


class MissingFactError(Exception):
    """The hole has no such fact: no length, or a par that is derived."""


class Environment:
    """What names mean for one stroke on one hole.

    With `whole_lists`, all the dice that a list names are thrown before it is read, which matters
    only to a player who has a choice to make.
    """

    def __init__(
        self,
        dice: Mapping[str, Die],
        facts: Mapping[str, int | str | None],
        hazards: frozenset[str],
        green: str | None,
        budget: Budget,
        counters: Mapping[str, Counter],
        whole_lists: bool,
    ) -> None:
        self.budget, self.counters, self._whole_lists = budget, counters, whole_lists
        self.dice, self.facts, self.hazards, self.green = dice, facts, hazards, green
        self.slots = {name: slot for slot, name in enumerate([*dice, *counters], FIRST_DIE)}
        self.width = self._spare = FIRST_DIE + len(self.slots)
        self.made: list[Step] = []
        # In a look, where reading goes on when a condition needs a die that shows no face.
        self.unseen: Step | None = None

    def settle(self, condition: Condition) -> bool | None:
        """Whether the condition holds, or None if that depends on the dice."""
        yes, no = Step(()), Step(())
        return {yes: True, no: False}.get(self.branch(condition, (), yes, no))

    def number(self, expression: Expression) -> int | None:
        """The expression's value, or None if it depends on the dice or on a missing fact."""
        try:
            value = self.term(expression, [])
        except (MissingFactError, ArithmeticError):
            return None
        return value if isinstance(value, int) else None

    def make(self, step: Step) -> Step:
        self.made.append(step)
        return step

    def branch(self, condition: Condition, at: FieldPath, yes: Step, no: Step) -> Step:
        """The step that starts to test the condition, and leads on to `yes` or `no`."""
        match condition.test:
            case "is" | "is not" | "<" | "<=" | ">" | ">=":
                return self._compare(condition.test, condition.left, condition.right, at, yes, no)
            case "in":
                return self._among(condition, at, yes, no)
            case "not in":
                return self._among(condition, at, no, yes)
            case "has green":
                return yes if condition.name == self.green else no
            case "has hazard":
                return yes if condition.name in self.hazards else no
        self.budget.spend(len(condition.of))
        if condition.test == "not":
            return self.branch(condition.of[0], at, no, yes)
        for part in reversed(condition.of):
            first = self.branch(part, at, yes, no)
            yes, no = (first, no) if condition.test == "and" else (yes, first)
        return first

    def term(self, expression: Expression, needs: Needs, depth: int = 0) -> int | Term:
        if isinstance(expression, int):
            return expression
        if isinstance(expression, str):
            if (slot := self.slots.get(expression)) is not None:
                needs.append(expression)
                return Term(operator.itemgetter(slot), 1 << slot, (slot,))
            if not isinstance(fact := self.facts.get(expression), int):
                raise MissingFactError(expression)
            return fact
        self.budget.spend(len(expression.of))
        result = self.term(expression.of[0], needs, depth)
        if unary := _UNARY.get(expression.op):
            if isinstance(result, int):
                return unary(result)
            inner = result.value
            return Term(
                lambda state: unary(inner(state)),
                result.reads,
                result.form and (unary, result.form),
            )
        for i, operand in enumerate(expression.of[1:]):
            result = self.spill(result, needs, depth, always=i > 0)
            result = combine(expression.op, result, self.term(operand, needs, depth + 1))
        return result

    def spill(self, term: int | Term, needs: Needs, depth: int, *, always: bool) -> int | Term:
        """Keeps a part-result in a spare slot, so that the dice behind it can be forgotten."""
        if isinstance(term, int):
            return term
        if not always and term.reads.bit_count() == 1 and term.reads < 1 << self._spare:
            return term
        slot = self._spare + depth
        self.width = max(self.width, slot + 1)
        needs.append((slot, term))
        return Term(operator.itemgetter(slot), 1 << slot, (slot,))

    def after(self, needs: Needs, step: Step) -> Step:
        """The step that starts to meet `needs`, and leads on to `step`."""
        at = step.at
        for need in reversed(needs):
            if isinstance(need, str):
                step = self.throwing([need], at, step)
            else:
                step = self.make(Put(at, need[0], need[1].value, need[1].reads, step, need[1].form))
        return step

    def throwing(self, names: Iterable[str], at: FieldPath, step: Step) -> Step:
        """The step that starts to throw the dice among these names, and leads on to `step`."""
        for name in reversed([name for name in names if name in self.dice]):
            slot = self.slots[name]
            if self.unseen is None:
                step = self.make(Throw(at, slot, self.dice[name], step))
            else:
                step = self.make(Ask(at, _shows(slot), 1 << slot, step, self.unseen))
        return step

    def failure(self, error: MissingFactError | ArithmeticError, at: FieldPath) -> Step:
        if isinstance(error, ArithmeticError):
            return self.make(failure_of(error, at))
        return self.make(Fail(at, "missing-fact", error.args[0]))

    def _is_named(self, left: Expression) -> bool:
        if not isinstance(left, str):
            return False
        return die.is_named if (die := self.dice.get(left)) else left in NAMED_FACTS

    def _one_of(
        self, name: str, values: frozenset[object], at: FieldPath, yes: Step, no: Step
    ) -> Step:
        slot = self.slots.get(name)
        if slot is None:
            return yes if self.facts.get(name) in values else no
        ask = self.make(
            Ask(at, lambda state: state[slot] in values, 1 << slot, yes, no, (slot, values))
        )
        return self.throwing([name], at, ask)

    def _is_other_die(self, left: Expression, right: Expression) -> bool:
        """Whether two named dice are compared. A face of the first hides a die of its name."""
        one, other = (self.dice.get(n) if isinstance(n, str) else None for n in (left, right))
        return bool(one and other and other.is_named and right not in one.faces)

    def _compare(
        self, test: str, left: Expression, right: Expression, at: FieldPath, yes: Step, no: Step
    ) -> Step:
        if self._is_named(left) and not self._is_other_die(left, right):
            if test == "is not":
                yes, no = no, yes
            return self._one_of(str(left), frozenset([right]), at, yes, no)
        needs: Needs = []
        try:
            first = self.spill(self.term(left, needs), needs, 0, always=False)
            holds = combine(test, first, self.term(right, needs, 1))
        except (MissingFactError, ArithmeticError) as error:
            return self.failure(error, at)
        if isinstance(holds, int):
            return yes if holds else no
        return self.after(needs, self.make(Ask(at, holds.value, holds.reads, yes, no, holds.form)))

    def _among(self, condition: Membership, at: FieldPath, yes: Step, no: Step) -> Step:
        left = condition.left
        self.budget.spend(len(condition.values) // 4)
        if self._is_named(left):
            return self._one_of(str(left), frozenset(condition.values), at, yes, no)
        if isinstance(left, str) and left in self.slots:
            numbers = frozenset(condition.values)
            if all(isinstance(value, int) for value in numbers):
                return self._one_of(left, numbers, at, yes, no)
        for value in reversed(condition.values):
            if isinstance(value, Range):
                low_enough = self._compare("<=", left, value.high, at, yes, no)
                no = self._compare(">=", left, value.low, at, low_enough, no)
            else:
                no = self._compare("is", left, value, at, yes, no)
        if not self._whole_lists:
            return no
        return self.throwing([name for name, _ in names_in(condition)], at, no)


def _shows(slot: int) -> Value:
    return lambda state: state[slot] is not None


def combine(op: str, left: int | Term, right: int | Term) -> int | Term:
    do = _BINARY[op]
    if isinstance(left, int):
        if isinstance(right, int):
            return int(do(left, right))
        only = right.value
        return Term(
            lambda state: do(left, only(state)), right.reads, right.form and (op, left, right.form)
        )
    first = left.value
    if isinstance(right, int):
        return Term(
            lambda state: do(first(state), right), left.reads, left.form and (op, left.form, right)
        )
    second = right.value
    form = left.form and right.form and (op, left.form, right.form)
    return Term(lambda state: do(first(state), second(state)), left.reads | right.reads, form)
