"""Checks what is worked out between strokes: `pick up at`, a counter's start and `after hole`."""

from collections.abc import Iterator

from golfc import model
from golfc.compiler.validate.names import kind_of
from golfc.compiler.validate.scope import NameScope
from golfc.compiler.validate.structure import is_well_formed
from golfc.compiler.validate.types import Mentions, TypeChecker
from golfc.diagnostics import Fault, FieldPath

_ONLY_COUNTERS = "`after hole` may only `spend` and change `per round` counters."


def pick_up_name_faults(scope: NameScope, most: model.Expression, at: FieldPath) -> list[Fault]:
    types = _checked(scope, most, at)
    for name, path in [read for read in types.read if read[0] in scope.dice_and_counters][:1]:
        message = f"`pick up at` is settled before play, so it cannot read {_the(scope, name)}."
        hint = "Use numbers and facts of the hole, as in `pick up at 2 * par`."
        types.faults.append(Fault("die-not-allowed", message, path, hint))
    return types.faults


def start_faults(scope: NameScope, counter: model.Counter, at: FieldPath) -> list[Fault]:
    types = _checked(scope, counter.start, (*at, "start"))
    barred = [r for r in types.read if counter.per_round or r[0] in scope.dice_and_counters]
    for name, path in barred[:1]:
        message = f"A counter's start cannot read {_the(scope, name)}."
        hint = f"Start it at a number, and set it in a line: `{counter.name} counts as {name}`."
        if name not in scope.dice_and_counters:
            message = f"A `per round` counter starts before any hole, so it cannot read `{name}`."
            hint = "Start it at a number. To start afresh on each hole, make it `per hole`."
        types.faults.append(Fault("die-not-allowed", message, path, hint))
    return types.faults


def after_hole_action_faults(
    scope: NameScope, action: model.Action, at: FieldPath
) -> Iterator[Fault]:
    if not isinstance(action, model.Spend | model.CountAs):
        message = f"`{model.action_words(action)}` cannot be used once the hole is over."
        hint = f"{_ONLY_COUNTERS} A `from` block on the next hole can then read them."
        yield Fault("wrong-block", message, at, hint)
        return
    for place, name in enumerate(model.dice_named(action)):
        declared = scope.dice_and_counters.get(name)
        # Spending a die, or turning one that is `per round`, is wrong in any block.
        is_reported = name in scope.dice and isinstance(action, model.Spend)
        if declared and not (declared.it.per_round or is_reported or name in scope.doubtful):
            message = f"Changing {_the(scope, name)} does nothing once the hole is over."
            path = (*at, "die") if isinstance(action, model.CountAs) else (*at, "counters", place)
            others = (((*declared.at, "name"), "declared here"),)
            yield Fault("wrong-block", message, path, _ONLY_COUNTERS, others=others)


def after_hole_reading_faults(scope: NameScope, read: Mentions) -> Iterator[Fault]:
    for name, at in dict(reversed(read)).items():
        declared = scope.dice_and_counters.get(name)
        if name in scope.doubtful or not (declared or name in ("lie", "club")):
            continue
        it = declared.it if declared else None
        if it and (it.per_round or (it.per_hole and name in scope.counters)):
            continue
        message = f"`after hole` cannot read {_the(scope, name)}, which is gone by then."
        hint = "It reads `score`, the hole's facts, `per round` dice, and counters that last a "
        hint += "hole or a round. Keep what you need in a `per hole` counter."
        if name == "score":
            hint = "That hides the hole's `score`. Give it another name."
        yield Fault("die-not-allowed", message, at, hint)


def _checked(scope: NameScope, number: model.Expression, at: FieldPath) -> TypeChecker:
    types = TypeChecker(scope)
    if is_well_formed(number):
        types.number(number, at)
    return types


def _the(scope: NameScope, name: str) -> str:
    declared = scope.dice_and_counters.get(name)
    return f"the {kind_of(declared.it)} `{name}`" if declared else f"`{name}`"
