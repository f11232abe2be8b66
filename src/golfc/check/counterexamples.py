"""Counterexamples as faults: each said once for all the holes that share it.

A fault points at the author's own text that lies behind it, and never at a built-in's.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from golfc import limits
from golfc.analysis.counterexamples import Counterexample, PlayedThrow
from golfc.budget import OverBudgetError, TooManyPositionsError
from golfc.check.wording import Place, on_holes, route_text, throw_text
from golfc.diagnostics import Fault, FieldPath
from golfc.english import counted, listed
from golfc.model import Add, Course, HoleOut, Reach, closes, dice_turned
from golfc.rules.flowchart import Close, Fail
from golfc.rules.hole import HoleRules
from golfc.rules.layers import listing_of
from golfc.rules.mentions import Part, all_names, names_in
from golfc.rules.written import WrittenLine, let_off

# Stands in a message for the holes that share the fault, which are not all known until the end.
HOLES = "\0"


class Found(NamedTuple):
    fault: Fault
    rules: HoleRules


def merged(found: Iterable[Found]) -> list[Fault]:
    first: dict[tuple[str, FieldPath], tuple[Found, list[Place]]] = {}
    for one in found:
        _, places = first.setdefault((one.fault.code, one.fault.at), (one, []))
        places.append((one.rules.hole.number, one.rules.tee))
    return [
        replace(fault, message=fault.message.replace(HOLES, on_holes(rules.course, places)))
        for (fault, rules), places in first.values()
    ]


def too_much_work(rules: HoleRules, error: OverBudgetError) -> Fault:
    said = error.diagnostics[0]
    if isinstance(error, TooManyPositionsError):
        return Fault(said.code, said.message, cause(rules, error.at), said.hint, "too many values")
    return Fault(said.code, said.message, rules.at, said.hint, "the work runs out on this hole")


def describe(rules: HoleRules, example: Counterexample) -> Found:
    return Found(_FAULTS[example.reason](rules, example), rules)


def _is_built_in(course: Course, at: FieldPath) -> bool:
    if len(at) < 2 or at[0] not in ("games", "house_rules") or not isinstance(at[1], int):
        return False
    return (course.games if at[0] == "games" else course.house_rules)[at[1]].built_in


def _lines_of(route: Sequence[PlayedThrow]) -> list[WrittenLine]:
    """The lines that applied, latest first."""
    return [line for played in reversed(route) for line in reversed(played.reading.lines)]


def cause(rules: HoleRules, at: FieldPath, route: Sequence[PlayedThrow] = ()) -> FieldPath:
    """`at` if the author wrote it, and otherwise what they wrote that brought it about."""
    if at and not _is_built_in(rules.course, at):
        return at
    return next(_suspects(rules, at, route), rules.at)


def _uncovered_block(rules: HoleRules, lie: str, club: str | None) -> FieldPath:
    """The author's block that comes nearest to dealing with every throw from this lie."""
    scope = rules.scope(lie, club)
    own = [written for written in rules.blocks("from", lie) if not written.layer.built_in]
    best = max(
        reversed(own),
        key=lambda written: (
            any(closes(line.actions[-1]) for line in written.block.lines),
            written.block.when is None or scope.settle(written.block.when) is not False,
            lie in written.block.places,
        ),
        default=None,
    )
    return best.at if best else ()


def _suspects(rules: HoleRules, at: FieldPath, route: Sequence[PlayedThrow]) -> Iterator[FieldPath]:
    yield from (line.at for line in _lines_of(route) if not line.layer.built_in)
    thrown = [die for played in reversed(route) for die, _ in played.reading.throws]
    own = [written for written in rules.layers if not written.layer.built_in]
    if counters := {name for name in rules.counters if rules.declaration(name) == at}:
        lines = (line for written in own for block in written.blocks for line in block.lines)
        yield from (line.at for line in lines if counters & set(dice_turned(*line.line.actions)))
    for written in own:
        dice = enumerate(written.layer.dice)
        yield from ((*written.at, "dice", i, "name") for i, die in dice if die in thrown)
    for written in rules.layers:
        if written.at == at[:2] and at[0] == "house_rules":
            yield listing_of(rules.course, int(rules.at[1]), written.layer.name)
    if not at:
        yield from (written.at for written in own if written.at[0] == "games")


def missing_fact(rules: HoleRules, fact: str, at: FieldPath) -> Fault:
    if fact == "par":
        message = f"This reads `par`, but on {HOLES} the par is to be derived from these rules."
        hint, lack = "Give the hole a par of its own, such as `par 4`.", "this hole states no par"
    else:
        message = f"This reads `{fact}`, but no length is given for {HOLES}."
        hint = f"Give the hole a length, such as `{fact} 350`, or do not ask for it there."
        lack = "this hole has no length"
    blamed = cause(rules, at)
    others = () if blamed == rules.at else ((rules.at, lack),)
    return Fault("missing-fact", message, blamed, hint, f"needs `{fact}`", others)


def _missing_fact(rules: HoleRules, example: Counterexample) -> Fault:
    end = example.end
    assert isinstance(end, Fail)
    mentions = names_in(*_part_at(rules, end.at))
    return missing_fact(rules, end.fact, next((at for n, at in mentions if n == end.fact), end.at))


def _part_at(rules: HoleRules, at: FieldPath) -> tuple[Part, FieldPath]:
    """The line at this place, or the condition of the block there."""
    block = next(layer for layer in rules.layers if layer.at == at[:2]).blocks[int(at[3])].block
    return (block.lines[int(at[5])], at) if len(at) > 4 else (block.when, (*at, "when"))


def _uncovered(rules: HoleRules, example: Counterexample) -> Fault:
    last = example.route[-1]
    block = _uncovered_block(rules, last.lie, example.club)
    ending = "move 1" if rules.course.on_board else "holed in 2"
    place = f"from the {last.lie}" + (f" with the {example.club}" if example.club else "")
    when = f" when {throw}" if (throw := throw_text(last)) else ""
    message = f"On {HOLES}, no line says where the ball goes {place}{when}."
    if any(map(throw_text, example.route[:-1])):
        message += f" The ball gets there like this: {route_text(example.route[:-1])}."
    if block:
        hint = f"Add a line for that throw, or end the block with one like `otherwise -> {ending}`."
        if any(line.line.otherwise or line.line.when for line in last.reading.lines):
            hint = (
                "A line applied, but did not say where the ball goes. End the block with a line "
                f"that has no `when` or `otherwise`, such as `{ending}`."
            )
    else:
        hint = f"Add a block such as `from {last.lie} {{ {ending} }}`."
    at = cause(rules, block, example.route)
    label = "a throw gets past all of these lines" if block else ""
    return Fault("uncovered-throw", message, at, hint, label)


def _too_cheap(rules: HoleRules, example: Counterexample) -> Fault:
    reading, end = example.route[-1].reading, example.end
    assert isinstance(end, Close)
    cost = counted(reading.strokes, "stroke")
    if end.lie is not None:
        what, rule = f"reach the {end.lie} in {cost}", "Reaching a lie must cost at least 1 stroke."
    elif len(example.route) == 1:
        what, rule = f"score {reading.strokes}", "A hole must score at least 1."
    else:
        what, rule = f"hole out in {cost}", "Holing out must cost at least 0 strokes."
    at = cause(rules, _taking_off(rules, example) or end.at, example.route)
    via = end.action.via if isinstance(end.action, Reach | HoleOut) else ()
    if absent := let_off(via, rules.hazards):
        hint = f"{rule} The hole has no {listed(absent, 'or')}, so `via` takes a stroke off."
    else:
        change = "Take fewer strokes off" if reading.added < 0 else "Count more strokes"
        hint = f"{rule} {change}, or use `when` to keep this from such throws."
    ends_elsewhere = at != end.at and not _is_built_in(rules.course, end.at)
    others = ((end.at, "and ends here"),) if ends_elsewhere else ()
    message = f"On {HOLES}, the ball can {what}: {route_text(example.route)}."
    return Fault("score-under-one", message, at, hint, "this brings the count too low", others)


def _taking_off(rules: HoleRules, example: Counterexample) -> FieldPath:
    """The author's line that took strokes off, which is more to blame than the one that closed."""
    last = example.route[-1]
    scope = rules.scope(last.lie)
    for written in _lines_of([last]) if last.reading.added < 0 else ():
        added = [scope.number(a.strokes) for a in written.line.actions if isinstance(a, Add)]
        if not written.layer.built_in and any(n is None or n < 0 for n in added):
            return written.at
    if last.reading.added >= 0 and _is_built_in(rules.course, example.end.at):
        # The built-in counts strokes on a die, which the author has turned.
        closing = {name for name, _ in names_in(last.reading.lines[-1].line.actions[-1])}
        for written in _lines_of(example.route):
            turned = set(dice_turned(*written.line.actions))
            if turned & closing and not written.layer.built_in:
                return written.at
    return ()


def _loop_cause(rules: HoleRules, example: Counterexample) -> tuple[str, FieldPath]:
    """The lie that the ball comes back to, and the author's line that sends it on its way."""
    lie = example.route[-1].reading.closing.lie
    start = max(i for i, played in enumerate(example.route) if played.lie == lie)
    ends = [played.reading.end.at for played in reversed(example.route[start:])]
    own = next((at for at in ends if not _is_built_in(rules.course, at)), ends[0])
    return str(lie), cause(rules, own, example.route)


def _loop(rules: HoleRules, example: Counterexample) -> Fault:
    lie, at = _loop_cause(rules, example)
    message = (
        f"On {HOLES}, the ball can come back to the {lie}, and nothing says when to pick up: "
        f"{route_text(example.route)}."
    )
    hint = "A loop needs a highest score. Put `pick up at 10`, say, in the course, game or rule."
    return Fault("loop-without-pick-up", message, at, hint, f"this leads back to the {lie}")


def _endless(rules: HoleRules, example: Counterexample) -> Fault:
    lie, at = _loop_cause(rules, example)
    message = (
        f"On {HOLES}, the ball can come back to the {lie} again and again, until it is picked up: "
        f"{route_text(example.route)}."
    )
    hint = "Only `pick up at` ends this loop. Add a line that lets some throw out of it."
    lasting = [name for name, _ in rules.showing(example.route[-1].reading.kept)]
    if dice := [name for name in lasting if name in rules.dice and rules.dice[name].per_hole]:
        hint = (
            "A die that is thrown `per hole` keeps its face, so the same line applies every time "
            "and only `pick up at` ends the loop. "
            f"Put `rethrow {' and '.join(dice)},` before the line's last action."
        )
    label = "no throw ever gets the ball out"
    return Fault("endless-loop", message, at, hint, label, severity="warning")


def _on_a_throw(rules: HoleRules, example: Counterexample, what: str) -> tuple[str, FieldPath]:
    throw = f": {route_text(example.route, example.club)}" if throw_text(example.route[-1]) else ""
    return f"On {HOLES}, {what}{throw}.", cause(rules, example.end.at, example.route)


def _past_limit(rules: HoleRules, example: Counterexample, what: str, hint: str) -> Fault:
    """On a board, a counter that runs away is to blame, and not the line that first feels it."""
    said, at = _on_a_throw(rules, example, what)
    if rules.course.on_board and example.route[-1].showing:
        from golfc.analysis.general.problem import bounding_hint
        from golfc.analysis.general.runaway import unbounded_counters

        read = unbounded_counters(rules) & all_names([_part_at(rules, example.end.at)[0]])
        for name, value in example.route[-1].showing:
            if name in read and value != rules.scope().number(rules.counters[name].start):
                message = f"The counter `{name}` goes too far for a line that reads it. "
                message += said.replace(", this ", ", that line ", 1)
                hint, others = (
                    bounding_hint(name, int(value) < 0),
                    ((at, "the limit is passed here"),),
                )
                declared = cause(rules, rules.declaration(name), example.route)
                return Fault("past-limit", message, declared, hint, others=others)
    return Fault("past-limit", said, at, hint)


def _too_many_strokes(rules: HoleRules, example: Counterexample) -> Fault:
    what = f"this can come to more than the limit of {limits.STROKES} strokes in one action"
    hint = f"Use smaller numbers, or cap it with `min(…, {limits.STROKES})`."
    return _past_limit(rules, example, what, hint)


def _negative_penalty(rules: HoleRules, example: Counterexample) -> Fault:
    what = "this penalty can come to a negative number of strokes"
    hint = "On a board, strokes can only be added. Keep it at 0 or more with `max(…, 0)`."
    return Fault("out-of-range", *_on_a_throw(rules, example, what), hint)


def _overflow(rules: HoleRules, example: Counterexample) -> Fault:
    what = "this multiplies to a number of more than 18 digits, which is the limit"
    return _past_limit(rules, example, what, "Use smaller numbers.")


def _divide_by_zero(rules: HoleRules, example: Counterexample) -> Fault:
    hint = "Keep the line from such throws with `when`, or divide by `max(…, 1)`."
    return Fault("divide-by-zero", *_on_a_throw(rules, example, "this divides by zero"), hint)


def _too_far(rules: HoleRules, example: Counterexample) -> Fault:
    what = f"this can send the ball farther than the limit of {limits.FLIGHT} squares"
    hint = f"Use smaller numbers, or cap it with `min(…, {limits.FLIGHT})`."
    return _past_limit(rules, example, what, hint)


def _retake_loop(rules: HoleRules, example: Counterexample) -> Fault:
    what = "a stroke can be taken back again and again for ever, by `retake`"
    hint = (
        "A `retake` counts no stroke, so something must run out. Declare a counter, such as "
        "`counter goes per hole = 1`, and put `spend goes,` before `retake`."
    )
    return Fault("endless-retake", *_on_a_throw(rules, example, what), hint, "can go on for ever")


def _no_club(rules: HoleRules, example: Counterexample) -> Fault:
    last = example.route[-1]
    when = f" when {showing}" if (showing := throw_text(last)) else ""
    ruled_out = "every club is" if rules.clubs else "the stroke is"
    message = f"On {HOLES}, {ruled_out} `forbidden` from the {last.lie}{when}."
    if example.route[:-1]:
        message += f" The ball gets there like this: {route_text(example.route[:-1])}."
    hint = "Leave the player one club that can be played from there."
    at = cause(rules, example.end.at, example.route)
    return Fault("no-club", message, at, hint, "this rules out the last club")


def _chancy_club(rules: HoleRules, example: Counterexample) -> Fault:
    what = "whether the club is `forbidden` depends on a die"
    hint = "A club is picked before the throw. Put this line above those that read a die."
    if not example.route[-1].reading.throws:
        what = "whether the club is `forbidden` depends on a choice"
        hint = "A club is picked first of all. Put this line above those with `may` or `aim`."
    return Fault("forbidden-by-die", *_on_a_throw(rules, example, what), hint)


_FAULTS: dict[str, Callable[[HoleRules, Counterexample], Fault]] = {
    "uncovered": _uncovered,
    "missing-fact": _missing_fact,
    "too-cheap": _too_cheap,
    "loop": _loop,
    "endless": _endless,
    "too-many-strokes": _too_many_strokes,
    "negative-penalty": _negative_penalty,
    "overflow": _overflow,
    "chancy-club": _chancy_club,
    "divide-by-zero": _divide_by_zero,
    "too-far": _too_far,
    "retake-loop": _retake_loop,
    "no-club": _no_club,
}
