"""Checks each game and rule on the holes that use it, and finds whom to blame."""

from collections.abc import Iterator
from dataclasses import replace

from golfc.compiler.validate.clashes import clash_faults, clashes
from golfc.compiler.validate.findings import MOST_FAULTS, Findings
from golfc.compiler.validate.layers import layer_faults
from golfc.compiler.validate.lines import line_faults, pick_up_name_faults
from golfc.compiler.validate.names import quoted
from golfc.compiler.validate.scope import Declared, Scope, Stack, course_names, scope_of
from golfc.diagnostics import Fault, FieldPath
from golfc.english import named_holes
from golfc.model import Course, Die, Layer
from golfc.rules.layers import listing_of
from golfc.rules.mentions import all_names


def check_stacks(course: Course, stacks: list[Stack], findings: Findings) -> None:
    holes_of: dict[FieldPath, set[int]] = {}
    for stack in stacks:
        for at, _ in stack.layers:
            holes_of.setdefault(at, set()).update(stack.numbers)
    own_faults = {at: layer_faults(layer, at) for at, layer in _layers(course)}
    for at, faults in own_faults.items():
        findings.add(faults, holes_of.get(at, ()))

    names = course_names(course, stacks)
    met: dict[object, tuple[Fault, set[int]]] = {}
    for stack in stacks:
        for fault in _stack_faults(scope_of(course, names, stack), stack, own_faults):
            blamed = _blame_the_author(course, stack, fault)
            # A built-in that does not suit is one mistake, however many of its lines show it.
            key = (fault.code, fault.at) if blamed is fault else fault.at[:2]
            met.setdefault(key, (blamed, set()))[1].update(stack.numbers)
        if len(met) >= MOST_FAULTS:
            break
    for fault, holes in met.values():
        if holes < holes_of.get(fault.at[:2], set()):
            where = f"{fault.message.removesuffix('.')} (on {named_holes(holes)})."
            fault = replace(fault, message=where)
        findings.add([fault], holes)


def _layers(course: Course) -> Iterator[tuple[FieldPath, Layer]]:
    for field, layers in (("games", course.games), ("house_rules", course.house_rules)):
        for place, layer in enumerate(layers):
            yield (field, place), layer


def _stack_faults(
    scope: Scope, stack: Stack, own_faults: dict[FieldPath, list[Fault]]
) -> Iterator[Fault]:
    course = scope.course
    faulty = {fault.at[:4] for at, _ in stack.layers for fault in own_faults[at]}
    scope.doubtful.update(
        name for name, die in scope.dice.items() if die.at in faulty or clashes(die)
    )
    yield from clash_faults(scope)
    if course.pick_up is not None:
        yield from pick_up_name_faults(scope, course.pick_up, ("pick_up",))
    if course.boards and not course.on_board:
        # The board is reported. Until it is known which kind of game was meant, no more is said.
        return
    yield from _start_faults(scope)
    above: set[FieldPath] = set()
    for at, layer in stack.layers:
        well_formed = not own_faults[at]
        if faults := line_faults(scope, layer, at, well_formed=well_formed):
            for name, die in scope.dice.items():
                if die.beneath and die.at[:2] in above:
                    before = replace(scope, dice={**scope.dice, name: _as_seen(die, above)})
                    still = line_faults(before, layer, at, well_formed=well_formed)
                    faults = _blame_replacement(faults, still, die, layer)
            yield from faults
        above.add(at)


def _start_faults(scope: Scope) -> Iterator[Fault]:
    if not (scope.incomplete or "tee" in scope.played_from or "any" in scope.played_from):
        game = scope.course.games[0].name
        message = f"Play starts from the tee, but `{game}` has no `from tee` block."
        action = "move 1" if scope.on_board else "holed in 4"
        yield Fault("no-tee-block", message, ("games", 0), f"Add one: `from tee {{ {action} }}`.")


def _as_seen(die: Declared[Die], above: set[FieldPath]) -> Declared[Die]:
    """The die that a layer was written for, before those above replaced it."""
    while die.beneath and die.at[:2] in above:
        die = die.beneath
    return die


def _blame_replacement(
    faults: list[Fault], still: list[Fault], die: Declared[Die], layer: Layer
) -> list[Fault]:
    """Turns the faults that come only of replacing a die into one, on the replacement."""
    layers_own = {fault.at for fault in still}
    caused = [f for f in faults if f.at not in layers_own and f.code != "replacement-misfit"]
    if not caused:
        return faults
    name, first = die.it.name, caused[0]
    message = f"This `{name}` cannot stand in for the one that `{layer.name}` reads."
    if die.beneath and die.beneath.it.is_named != die.it.is_named:
        hint = f"Keep its faces {'numbers' if die.it.is_named else 'names'}, as they were."
    elif lost := _faces_lost(die, layer):
        message += f" It has no face called {quoted(lost, 'or')}."
        hint = f"Keep every face that `{layer.name}` mentions. To stop one from coming up, turn "
        hint += f"it into another with `{name} counts as`."
    else:
        hint = first.message
    others = ((first.at, "read here"),)
    misfit = Fault("replacement-misfit", message, (*die.at, "name"), hint, others=others)
    gone = {fault.at for fault in caused}
    return [misfit, *(fault for fault in faults if fault.at not in gone)]


def _faces_lost(die: Declared[Die], layer: Layer) -> list[str]:
    """The faces of the dice beneath that this one lacks and the layer mentions."""
    mentioned = all_names(part for block in layer.blocks for part in (block.when, *block.lines))
    lost = mentioned.difference(die.it.faces)
    faces: list[int | str] = []
    while die.beneath:
        die = die.beneath
        faces += die.it.faces
    return [str(face) for face in dict.fromkeys(faces) if face in lost]


def _blame_the_author(course: Course, stack: Stack, fault: Fault) -> Fault:
    """Moves a fault that shows in a built-in to the text that brought the built-in in."""
    layer = next((layer for at, layer in stack.layers if at == fault.at[:2]), None)
    if layer is None or not layer.built_in:
        return fault
    others = ((fault.at, "the built-in needs this"),)
    if fault.at[0] == "house_rules":
        message = f"The rule `{layer.name}` does not suit the game `{course.games[0].name}`."
        hint = f"Leave it out, or write a rule of your own. `golfc show {layer.name}` prints it."
        at = listing_of(course, stack.places[0], layer.name)
        return Fault("rule-misfit", f"{message} {fault.message}", at, hint, others=others)
    for place in reversed(range(int(fault.at[1]))):
        if not course.games[place].built_in:
            message = f"This game does not suit `{layer.name}`, which it extends. {fault.message}"
            hint = "Extend a game of the same kind, or leave out `extends`."
            return Fault("game-misfit", message, ("games", place), hint, others=others)
    return fault
