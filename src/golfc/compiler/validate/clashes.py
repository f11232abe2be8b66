"""What goes wrong between layers that are in force together."""

from collections.abc import Iterator
from typing import Any

from golfc import limits
from golfc.compiler.validate.findings import past_limit
from golfc.compiler.validate.names import near_miss
from golfc.compiler.validate.scope import Declared, Scope
from golfc.diagnostics import Fault
from golfc.model import BUILT_IN_TERRAINS, GREEN_CHARACTER, Terrain


def clash_faults(scope: Scope) -> Iterator[Fault]:
    yield from _replacement_faults("die", scope.dice, scope.incomplete)
    if len(scope.dice) > limits.DICE:
        at = (*list(scope.dice.values())[limits.DICE].at, "name")
        hint = "Let rules share dice: one die can be thrown again with `rethrow`."
        yield past_limit("There are {} dice in force", len(scope.dice), limits.DICE, at, hint)
    if len(scope.terrains) > limits.TERRAINS:
        at = (*list(scope.terrains.values())[limits.TERRAINS].at, "name")
        what, hint = "There are {} terrains in force", "Join terrains that play alike."
        yield past_limit(what, len(scope.terrains), limits.TERRAINS, at, hint)
    elif scope.on_board:
        yield from _replacement_faults("terrain", scope.terrains, scope.incomplete)
        yield from _character_clashes(scope)


def clashes(declared: Declared[Any]) -> bool:
    return any(each.beneath and not each.it.replace for each in _downwards(declared))


def _downwards(top: Declared[Any]) -> Iterator[Declared[Any]]:
    declared: Declared[Any] | None = top
    while declared:
        yield declared
        declared = declared.beneath


def _replacement_faults(
    kind: str, found: dict[str, Declared[Any]], incomplete: bool
) -> Iterator[Fault]:
    for name, top in found.items():
        for declared in _downwards(top):
            at = (*declared.at, "name")
            if (beneath := declared.beneath) and not declared.it.replace:
                message = f"There is already a {kind} called `{name}`, in `{beneath.layer.name}`."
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


def _character_clashes(scope: Scope) -> Iterator[Fault]:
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
