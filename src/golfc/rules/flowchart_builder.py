"""Compiles a run of blocks to a flowchart: the order of reading, and what each action does.

It works from the last line to the first, so that each step can point at those after it.
"""

from collections.abc import Sequence
from operator import itemgetter
from typing import assert_never

from golfc import limits
from golfc.budget import Budget
from golfc.diagnostics import FieldPath
from golfc.model import Action, Add, CountAs, HoleOut, Move, Reach, Ruling
from golfc.rules.flowchart import (
    ADDED,
    BLANK,
    HAZARDS,
    MATCHED,
    Apply,
    Ask,
    Close,
    Fail,
    Flowchart,
    Put,
    State,
    Step,
    Throw,
    Value,
)
from golfc.rules.terms import Environment, MissingFactError, Needs, Term, combine
from golfc.rules.written import WrittenBlock, let_off

_NOTHING = itemgetter(BLANK)
_ADDED = Term(itemgetter(ADDED), 1 << ADDED)


def build_flowchart(
    blocks: Sequence[WrittenBlock],
    scope: Environment,
    budget: Budget,
    *,
    on_board: bool,
    must_close: bool,
) -> Flowchart:
    builder = _Builder(scope, on_board)
    if must_close:
        step = scope.make(Fail((), "uncovered"))
    else:
        step = scope.make(Close((), Ruling(do="play on"), _always(0), 0))
    for block in reversed(blocks):
        budget.spend(block.size)
        step = builder.block(block, step)
    budget.spend(len(scope.made))
    return Flowchart(_reachable(step, scope.made), scope.width, scope.hazards)


def _reachable(first: Step, made: list[Step]) -> list[Step]:
    reached, steps = {first}, []
    for step in reversed(made):
        if step in reached:
            steps.append(step)
            if type(step) is Ask:
                reached.add(step.yes)
                reached.add(step.no)
            elif isinstance(step, (Throw, Apply, Put)):
                reached.add(step.next)
    return steps


def _always(value: object) -> Value:
    return lambda state: value


def _as_term(value: int | Term) -> Term:
    return Term(_always(value), 0) if isinstance(value, int) else value


def _absent(via: tuple[str, ...]) -> Term:
    return Term(lambda state: len(let_off(via, state[HAZARDS])), 1 << HAZARDS)


class _Builder:
    def __init__(self, scope: Environment, on_board: bool) -> None:
        self.scope, self.on_board = scope, on_board

    def block(self, written: WrittenBlock, after: Step) -> Step:
        when = written.block.when
        if when is None:
            return self._lines(written, after)
        if (settled := self.scope.settle(when)) is not None:
            return self._lines(written, after) if settled else after
        return self.scope.branch(when, written.at, self._lines(written, after), after)

    def _lines(self, written: WrittenBlock, step: Step) -> Step:
        scope = self.scope
        lines = written.block.lines
        open_when = next((i for i, w in enumerate(written.lines) if w.guards_otherwise), len(lines))
        remembered = False
        for i in reversed(range(len(lines))):
            line, at = lines[i], written.lines[i].at
            body = step
            if remembered and line.when is not None:
                body = scope.make(Put(at, MATCHED, _always(True), 0, body))
            for action in reversed(line.actions):
                body = self._action(action, at, body)
            body = scope.make(Apply(at, written.lines[i], body))
            if line.when is not None:
                body = scope.branch(line.when, at, body, step)
            elif line.otherwise and open_when < i:
                body = scope.make(Ask(at, itemgetter(MATCHED), 1 << MATCHED, step, body))
                remembered = True
            step = body
        return scope.make(Put(written.at, MATCHED, _NOTHING, 0, step)) if remembered else step

    def _action(self, action: Action, at: FieldPath, after: Step) -> Step:
        scope = self.scope
        try:
            match action.do:
                case "reach" | "hole out" | "add":
                    return self._strokes(action, at, after)
                case "count as":
                    return self._count_as(action, at, after)
                case "move":
                    return self._move(action, at)
                case "rethrow":
                    for die in action.dice:
                        after = scope.make(Put(at, scope.slots[die], _NOTHING, 0, after))
                    return after
                case "forbidden" | "play on" | "drop back" | "replay" | "slide":
                    return scope.make(Close(at, action, _always(0), 0))
                case _:
                    assert_never(action.do)
        except (MissingFactError, OverflowError) as error:
            return scope.failure(error, at)

    def _strokes(self, action: Reach | HoleOut | Add, at: FieldPath, after: Step) -> Step:
        scope = self.scope
        needs: Needs = []
        strokes = scope.term(action.strokes, needs)
        step: Step
        if action.do == "add":
            total = _as_term(combine("+", _ADDED, strokes))
            step = Put(at, ADDED, total.value, total.reads, after)
        else:
            cost = _as_term(combine("-", strokes, _absent(action.via)) if action.via else strokes)
            lie = action.lie if action.do == "reach" else None
            step = Close(at, action, cost.value, cost.reads, lie)
        scope.make(step)
        least = 0 if self.on_board else -limits.STROKES
        if isinstance(strokes, int) and least <= strokes <= limits.STROKES:
            return step
        value, reads = _as_term(strokes)
        if self.on_board:
            negative = scope.make(Fail(at, "negative-penalty"))
            step = scope.make(Ask(at, lambda state: value(state) >= 0, reads, step, negative))
        excess = scope.make(Fail(at, "too-many-strokes"))
        within = Ask(at, lambda state: abs(value(state)) <= limits.STROKES, reads, step, excess)
        return scope.after(needs, scope.make(within))

    def _count_as(self, action: CountAs, at: FieldPath, after: Step) -> Step:
        scope = self.scope
        needs: Needs = []
        if scope.dice[action.die].is_named:
            face = Term(_always(action.value), 0)
        else:
            face = _as_term(scope.term(action.value, needs))
        return scope.after(needs, scope.make(Put(at, scope.slots[action.die], *face, after)))

    def _move(self, action: Move, at: FieldPath) -> Step:
        scope = self.scope
        needs: Needs = []
        terms = [
            _as_term(scope.spill(scope.term(distance, needs, i), needs, i, always=True))
            for i, distance in enumerate(action.distances)
        ]

        def distances(state: State) -> tuple[int, ...]:
            return tuple(sorted({squares for term in terms if (squares := term.value(state)) > 0}))

        reads = sum({term.reads for term in terms})
        return scope.after(needs, scope.make(Close(at, action, distances, reads)))
