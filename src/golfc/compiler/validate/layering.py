"""Checks the games and rules that are in force together, and which of them a fault is in."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from typing import Any

from golfc import limits
from golfc.compiler.validate.findings import MOST_FAULTS, Findings, past_limit
from golfc.compiler.validate.layers import layer_faults
from golfc.compiler.validate.lines import line_faults
from golfc.compiler.validate.names import kind_of, near_miss, quoted
from golfc.compiler.validate.scope import CourseNames, Declared, HoleGroup, NameScope
from golfc.compiler.validate.timing import pick_up_name_faults
from golfc.diagnostics import Fault, FieldPath
from golfc.english import named_holes
from golfc.model import BUILT_IN_TERRAINS, GREEN_CHARACTER, Counter, Course, Die, Layer, Terrain
from golfc.rules.mentions import names_used


def check_layering(course: Course, groups: list[HoleGroup], findings: Findings) -> None:
    holes_of: dict[FieldPath, set[int]] = {}
    golfers_of: dict[FieldPath, set[str | None]] = {}
    for group in groups:
        for at, _ in group.layers:
            holes_of.setdefault(at, set()).update(group.numbers)
            golfers_of.setdefault(at, set()).add(group.golfer)
    own_faults: dict[FieldPath, list[Fault]] = {
        (field, place): layer_faults(layer, (field, place))
        for field in ("games", "house_rules")
        for place, layer in enumerate(getattr(course, field))
    }
    for at, faults in own_faults.items():
        findings.add(faults, holes_of.get(at, ()))

    names = CourseNames(course, groups)
    met: dict[object, tuple[Fault, set[int], set[str | None]]] = {}
    for group in groups:
        for fault in _group_faults(NameScope(course, names, group), group, own_faults):
            blamed = _blame_the_author(course, group, fault)
            # A built-in that does not suit is one mistake, however many of its lines show it.
            key = (fault.code, fault.at) if blamed is fault else fault.at[:2]
            _, holes, golfers = met.setdefault(key, (blamed, set(), set()))
            holes.update(group.numbers)
            golfers.add(group.golfer)
        if len(met) >= MOST_FAULTS:
            break
    for fault, holes, golfers in met.values():
        where = [f"on {named_holes(holes)}"] if holes < holes_of.get(fault.at[:2], set()) else []
        if golfers < golfers_of.get(fault.at[:2], set()):
            where.append(f"for {quoted([name for name in course.golfers if name in golfers])}")
        if where:
            message = f"{fault.message.removesuffix('.')} ({', '.join(where)})."
            fault = replace(fault, message=message)
        findings.add([fault], holes)


def _group_faults(
    scope: NameScope, group: HoleGroup, own_faults: dict[FieldPath, list[Fault]]
) -> Iterator[Fault]:
    course = scope.course
    faulty = {fault.at[:4] for at, _ in group.layers for fault in own_faults[at]}
    scope.doubtful.update(
        name for name, it in scope.dice_and_counters.items() if it.at in faulty or _clashes(it)
    )
    yield from _clash_faults(scope)
    if course.pick_up is not None:
        yield from pick_up_name_faults(scope, course.pick_up, ("pick_up",))
    if course.boards and not course.on_board:
        # The board is reported. Until it is known which kind of game was meant, no more is said.
        return
    yield from _start_faults(scope)
    above: set[FieldPath] = set()
    for at, layer in group.layers:
        well_formed = not own_faults[at]
        if faults := line_faults(scope, layer, at, well_formed=well_formed):
            for name, die in scope.dice_and_counters.items():
                if die.beneath and die.at[:2] in above:
                    # The die that the layer was written for, before those above replaced it.
                    seen = next(d for d in die.downwards() if not (d.beneath and d.at[:2] in above))
                    before = copy(scope)
                    before.declare({**scope.dice_and_counters, name: seen})
                    still = line_faults(before, layer, at, well_formed=well_formed)
                    faults = _blame_replacement(faults, still, die, layer)
            yield from faults
        above.add(at)


def _start_faults(scope: NameScope) -> Iterator[Fault]:
    if not (scope.incomplete or "tee" in scope.played_from or "any" in scope.played_from):
        game = scope.course.games[0].name
        message = f"Play starts from the tee, but `{game}` has no `from tee` block."
        action = "move 1" if scope.on_board else "holed in 4"
        yield Fault("no-tee-block", message, ("games", 0), f"Add one: `from tee {{ {action} }}`.")


def _blame_replacement(
    faults: list[Fault], still: list[Fault], die: Declared[Die | Counter], layer: Layer
) -> list[Fault]:
    """Turns the faults that come only of a `replace` into one, on the replacement."""
    layers_own = {fault.at for fault in still} | {(*die.at, "faces")}
    caused = [f for f in faults if f.at not in layers_own and f.code != "replacement-misfit"]
    if not caused:
        return faults
    gone = {fault.at for fault in caused}
    left = [fault for fault in faults if fault.at not in gone]
    if not die.it.replace:
        # It was not meant to stand in, and the clash of names is reported.
        return left
    name, first = die.it.name, caused[0]
    message = f"This `{name}` cannot stand in for the one that `{layer.name}` reads."
    new, old = die.it, (die.beneath or die).it
    if not (isinstance(new, Die) and isinstance(old, Die)):
        hint = first.message
    elif old.is_named != new.is_named:
        hint = f"Keep its faces {'numbers' if new.is_named else 'names'}, as they were."
    elif lost := _faces_lost(die, layer):
        message += f" It has no face called {quoted(lost, 'or')}."
        hint = f"Keep every face that `{layer.name}` mentions. To stop one from coming up, turn "
        hint += f"it into another with `{name} counts as`."
    else:
        hint = first.message
    others = ((first.at, "read here"),)
    misfit = Fault("replacement-misfit", message, (*die.at, "name"), hint, others=others)
    return [misfit, *left]


def _faces_lost(die: Declared[Any], layer: Layer) -> list[str]:
    """The faces of the dice beneath that this one lacks and the layer mentions."""
    lost = names_used(layer.blocks).difference(die.it.faces)
    faces = (face for each in die.downwards() for face in getattr(each.it, "faces", ()))
    return [str(face) for face in dict.fromkeys(faces) if face in lost]


def _blame_the_author(course: Course, group: HoleGroup, fault: Fault) -> Fault:
    """Moves a fault that shows in a built-in to the text that brought the built-in in."""
    layer = next((layer for at, layer in group.layers if at == fault.at[:2]), None)
    if layer is None or not layer.built_in:
        return fault
    others = ((fault.at, "the built-in needs this"),)
    if fault.at[0] == "house_rules":
        message = f"The rule `{layer.name}` does not suit the game `{course.games[0].name}`."
        hint = f"Leave it out, or write a rule of your own. `golfc show {layer.name}` prints it."
        at = group.listing(course, layer.name)
        return Fault("rule-misfit", f"{message} {fault.message}", at, hint, others=others)
    for place in reversed(range(int(fault.at[1]))):
        if not course.games[place].built_in:
            message = f"This game does not suit `{layer.name}`, which it extends. {fault.message}"
            hint = "Extend a game of the same kind, or leave out `extends`."
            return Fault("game-misfit", message, ("games", place), hint, others=others)
    return fault


def _clash_faults(scope: NameScope) -> Iterator[Fault]:
    yield from _replacement_faults(scope.dice_and_counters, scope.incomplete)
    if (count := len(scope.counters)) > limits.COUNTERS:
        at = (*list(scope.counters.values())[limits.COUNTERS].at, "name")
        hint = "Let rules share counters."
        yield past_limit("There are {} counters in force", count, limits.COUNTERS, at, hint)
    if len(scope.dice) > limits.DICE:
        at = (*list(scope.dice.values())[limits.DICE].at, "name")
        hint = "Let rules share dice: one die can be thrown again with `rethrow`."
        yield past_limit("There are {} dice in force", len(scope.dice), limits.DICE, at, hint)
    if len(scope.terrains) > limits.TERRAINS:
        at = (*list(scope.terrains.values())[limits.TERRAINS].at, "name")
        what, hint = "There are {} terrains in force", "Join terrains that play alike."
        yield past_limit(what, len(scope.terrains), limits.TERRAINS, at, hint)
    elif scope.on_board:
        yield from _replacement_faults(scope.terrains, scope.incomplete)
        yield from _character_clashes(scope)


def _clashes(declared: Declared[Any]) -> bool:
    return any(each.beneath and not each.it.replace for each in declared.downwards())


def _replacement_faults(found: dict[str, Declared[Any]], incomplete: bool) -> Iterator[Fault]:
    for name, top in found.items():
        for declared in top.downwards():
            at, kind = (*declared.at, "name"), kind_of(declared.it)
            if (beneath := declared.beneath) and not declared.it.replace:
                message = f"There is already a {kind_of(beneath.it)} called `{name}`, "
                message += f"in `{beneath.layer.name}`."
                hint = f"To stand in for it, write `replace {kind} {name}`. For a second {kind}, "
                hint += "choose another name."
                others = (((*beneath.at, "name"), "first declared here"),)
                yield Fault("name-clash", message, at, hint, "declared again here", others)
            elif declared.it.replace and not declared.beneath and not incomplete:
                if kind == "terrain" and name in BUILT_IN_TERRAINS:
                    continue
                message = f"There is no {kind} called `{name}` beneath this to replace."
                lower = (key for key, other in found.items() if other.layer is not declared.layer)
                meant = near_miss(name, lower)
                hint = f"Did you mean `{meant}`?" if meant else "For a new one, remove `replace`."
                yield Fault("nothing-to-replace", message, at, hint, replacement=meant)


def _character_clashes(scope: NameScope) -> Iterator[Fault]:
    taken: dict[str, Declared[Terrain]] = {}
    # Lowest layer first, so that the one laid on top takes the blame.
    for declared in sorted(scope.terrains.values(), key=_height):
        character = declared.it.character
        first = taken.setdefault(character, declared)
        if first is not declared and character != GREEN_CHARACTER:
            message = f'"{character}" already stands for the terrain `{first.it.name}`.'
            hint = f"Choose another character for `{declared.it.name}`."
            others = (((*first.at, "character"), "first used here"),)
            yield Fault("character-clash", message, (*declared.at, "character"), hint, "", others)


def _height(declared: Declared[Terrain]) -> tuple[bool, int, int]:
    kind, layer, _, place = declared.at
    return (False, -int(layer), int(place)) if kind == "games" else (True, int(layer), int(place))
