"""Compiles a run of blocks to a flowchart: the order of reading, and what each action does.

It works from the last line to the first, so that each step can point at those after it.
"""

from collections.abc import Sequence
from operator import itemgetter
from typing import Literal, assert_never

from golfc import limits
from golfc.budget import Budget
from golfc.diagnostics import FieldPath
from golfc.model import (
    Action,
    Add,
    Condition,
    CountAs,
    Drift,
    HoleOut,
    Move,
    Reach,
    Ruling,
    Slide,
    closes,
    dice_named,
)
from golfc.rules.flowchart import (
    ADDED,
    BLANK,
    HAZARDS,
    LEGS,
    MATCHED,
    Aim,
    Apply,
    Ask,
    Close,
    Fail,
    Flowchart,
    Leg,
    May,
    Put,
    State,
    Step,
    Throw,
    Value,
)
from golfc.rules.terms import Environment, MissingFactError, Needs, Term, combine
from golfc.rules.written import WrittenBlock, WrittenLine, let_off

Purpose = Literal["stroke", "other", "look"]

_NOTHING = itemgetter(BLANK)
_ADDED = Term(itemgetter(ADDED), 1 << ADDED, (ADDED,))


def build_flowchart(
    blocks: Sequence[WrittenBlock],
    scope: Environment,
    budget: Budget,
    *,
    on_board: bool,
    purpose: Purpose,
    leaves_map: bool = False,
) -> Flowchart:
    """A `stroke` starts its counters and must close. A `look` throws, changes and offers nothing.

    Where a ball `leaves_map`, the edge does not limit the length of a move.
    """
    builder = _Builder(scope, on_board, purpose == "look", leaves_map)
    if purpose == "stroke":
        step = scope.make(Fail((), "uncovered"))
    else:
        step = scope.make(Close((), Ruling(do="play on"), _always(0), 0))
    for block in reversed(blocks):
        budget.spend(block.size)
        step = builder.block(block, step)
    for name, counter in scope.counters.items() if purpose == "stroke" else ():
        if not (counter.per_hole or counter.per_round):
            start = _always(scope.number(counter.start) or 0)
            step = scope.make(Put((), scope.slots[name], start, 0, step))
    budget.spend(len(scope.made))
    return Flowchart(_reachable(step, scope.made), scope.width, scope.hazards)


def _reachable(first: Step, made: list[Step]) -> list[Step]:
    reached, steps = {first}, []
    for step in reversed(made):
        if step in reached:
            steps.append(step)
            if type(step) is Ask or type(step) is May:
                reached.add(step.yes)
                reached.add(step.no)
            elif isinstance(step, (Throw, Apply, Put, Aim)):
                reached.add(step.next)
    return steps


def _always(value: object) -> Value:
    return lambda state: value


def _as_term(value: int | Term) -> Term:
    return Term(_always(value), 0, ("always", value)) if isinstance(value, int) else value


def _absent(via: tuple[str, ...]) -> Term:
    return Term(lambda state: len(let_off(via, state[HAZARDS])), 1 << HAZARDS)


class _Builder:
    def __init__(self, scope: Environment, on_board: bool, looking: bool, leaves_map: bool) -> None:
        self.scope, self.on_board = scope, on_board
        self.looking, self.leaves_map = looking, leaves_map

    def block(self, written: WrittenBlock, after: Step) -> Step:
        when = written.block.when
        if when is None:
            return self._lines(written, after)
        if (settled := self.scope.settle(when)) is not None:
            return self._lines(written, after) if settled else after
        return self._branch(when, written.at, self._lines(written, after), after)

    def _branch(self, when: Condition, at: FieldPath, yes: Step, no: Step) -> Step:
        self.scope.unseen = no if self.looking else None
        return self.scope.branch(when, at, yes, no)

    def _lines(self, written: WrittenBlock, step: Step) -> Step:
        scope = self.scope
        lines = written.block.lines
        open_when = next((i for i, w in enumerate(written.lines) if w.guards_otherwise), len(lines))
        remembered = False
        for i in reversed(range(len(lines))):
            line, at = lines[i], written.lines[i].at
            if line.may and self.looking:
                continue
            body = step
            if remembered and line.when is not None:
                body = scope.make(Put(at, MATCHED, _always(True), 0, body, True))
            for action in reversed(line.actions):
                body = self._action(action, at, body)
            body = scope.make(Apply(at, written.lines[i], body))
            body = self._offer(written.lines[i], body, step)
            if line.when is not None:
                body = self._branch(line.when, at, body, step)
            elif line.otherwise and open_when < i:
                body = scope.make(
                    Ask(at, itemgetter(MATCHED), 1 << MATCHED, step, body, (MATCHED,))
                )
                remembered = True
            step = body
        return (
            scope.make(Put(written.at, MATCHED, _NOTHING, 0, step, _NOTHING))
            if remembered
            else step
        )

    def _offer(self, written: WrittenLine, take: Step, leave: Step) -> Step:
        """Whether the line can be paid for, then any die that it rethrows, then the choice."""
        scope, at, actions = self.scope, written.at, written.line.actions
        if written.line.may:
            take = scope.make(May(at, written, take, leave))
            take = scope.throwing(dice_named(*[a for a in actions if a.do == "rethrow"]), at, take)
        for name in written.spends:
            left = _as_term(combine(">=", scope.term(name, []), 1))
            take = scope.make(Ask(at, left.value, left.reads, take, leave))
        return take

    def _action(self, action: Action, at: FieldPath, after: Step) -> Step:
        scope = self.scope
        if self.looking:
            return scope.make(Close(at, action, _always(0), 0)) if closes(action) else after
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
                        after = scope.make(Put(at, scope.slots[die], _NOTHING, 0, after, _NOTHING))
                    return after
                case "throw":
                    return scope.throwing(action.dice, at, after)
                case "spend":
                    for name in action.counters:
                        less = _as_term(combine("-", scope.term(name, []), 1))
                        after = scope.make(
                            Put(at, scope.slots[name], less.value, less.reads, after)
                        )
                    return after
                case "aim":
                    return scope.make(Aim(at, after))
                case "drift":
                    return self._drift(action, at, after)
                case "slide":
                    needs: Needs = []
                    way = self._way(action, needs)
                    return scope.after(needs, scope.make(Close(at, action, way.value, way.reads)))
                case "forbidden" | "play on" | "drop back" | "replay" | "retake":
                    return scope.make(Close(at, action, _always(0), 0))
                case _:
                    assert_never(action.do)
        except (MissingFactError, ArithmeticError) as error:
            return scope.failure(error, at)

    def _strokes(self, action: Reach | HoleOut | Add, at: FieldPath, after: Step) -> Step:
        scope = self.scope
        needs: Needs = []
        strokes = scope.term(action.strokes, needs)
        step: Step
        if action.do == "add":
            total = _as_term(combine("+", _ADDED, strokes))
            step = Put(at, ADDED, total.value, total.reads, after, total.form)
        else:
            cost = _as_term(combine("-", strokes, _absent(action.via)) if action.via else strokes)
            lie = action.lie if action.do == "reach" else None
            step = Close(at, action, cost.value, cost.reads, lie)
        scope.make(step)
        least = 0 if self.on_board else -limits.STROKES
        if isinstance(strokes, int) and least <= strokes <= limits.STROKES:
            return step
        value, reads, _ = _as_term(strokes)
        if self.on_board:
            negative = scope.make(Fail(at, "negative-penalty"))
            step = scope.make(Ask(at, lambda state: value(state) >= 0, reads, step, negative))
        excess = scope.make(Fail(at, "too-many-strokes"))
        within = Ask(at, lambda state: abs(value(state)) <= limits.STROKES, reads, step, excess)
        return scope.after(needs, scope.make(within))

    def _count_as(self, action: CountAs, at: FieldPath, after: Step) -> Step:
        scope = self.scope
        needs: Needs = []
        if action.die in scope.dice and scope.dice[action.die].is_named:
            face = Term(_always(action.value), 0, ("always", action.value))
        else:
            face = _as_term(scope.term(action.value, needs))
        return scope.after(
            needs,
            scope.make(Put(at, scope.slots[action.die], face.value, face.reads, after, face.form)),
        )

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
        step = scope.make(Close(at, action, distances, reads | 1 << LEGS))
        if self.leaves_map:
            longest = Term(lambda state: max(distances(state), default=0), reads)
            step = self._within_reach(longest, at, step)
        return scope.after(needs, step)

    def _drift(self, action: Drift, at: FieldPath, after: Step) -> Step:
        scope = self.scope
        needs: Needs = []
        squares = _as_term(scope.spill(scope.term(action.squares, needs), needs, 0, always=True))
        way = self._way(action, needs)

        def legs(state: State) -> tuple[Leg, ...] | None:
            so_far: tuple[Leg, ...] | None = state[LEGS]
            far = squares.value(state)
            return (*(so_far or ()), Leg(far, way.value(state))) if far else so_far

        step = scope.make(Put(at, LEGS, legs, squares.reads | way.reads | 1 << LEGS, after))
        return scope.after(needs, self._within_reach(squares, at, step))

    def _way(self, action: Drift | Slide, needs: Needs) -> Term:
        given = action.die if action.turning is None else action.turning
        if given is None:
            return Term(_always(action.direction), 0)
        return _as_term(self.scope.spill(self.scope.term(given, needs, 1), needs, 1, always=True))

    def _within_reach(self, squares: Term, at: FieldPath, step: Step) -> Step:
        def holds(state: State) -> bool:
            return bool(abs(squares.value(state)) <= limits.FLIGHT)

        too_far = self.scope.make(Fail(at, "too-far"))
        return self.scope.make(Ask(at, holds, squares.reads, step, too_far))
