"""Checks the way that a `drift` or a `slide` goes: a point of the compass, or a die of them."""

from collections.abc import Iterator
from dataclasses import replace

from golfc.compiler.validate.lookups import declared_elsewhere
from golfc.compiler.validate.names import near_miss, quoted
from golfc.compiler.validate.scope import NameScope
from golfc.diagnostics import Fault, FieldPath
from golfc.model import Drift, Slide
from golfc.rules.geometry import COMPASS, Grid

_HEX_WAYS = Grid(1, 1, 6).directions
_ALSO_CALLED = {
    "up": "north",
    "down": "south",
    "left": "west",
    "right": "east",
    **{"".join(word[0] for word in way.split("-")): way for way in COMPASS},
}
# From the way in which the ball was hit, with the number of turns that each suggests.
_RELATIVE = {"on": 0, "forward": 0, "forwards": 0, "ahead": 0, "left": -1, "right": 1}


def way_faults(scope: NameScope, action: Drift | Slide, at: FieldPath) -> Iterator[Fault]:
    name, ways = action.die, _HEX_WAYS if scope.directions == 6 else tuple(COMPASS)
    if action.direction and action.direction not in ways:
        message = f"On hexes there is no `{action.direction}`."
        yield _not_on_hexes(scope, message, action.direction, (*at, "direction"))
    if name is None or name in scope.doubtful:
        return
    die, at = scope.dice.get(name), (*at, "die")
    if name not in scope.dice_and_counters:
        fault = _unknown_way(scope, name, ways, at)
        yield from [fault] if fault.replacement or not scope.incomplete else []
    elif not die or not die.it.is_named:
        message = f"`{name}` is a number, not a direction."
        hint = f"To turn by that many directions from the line of the shot, write `turning {name}`."
        yield Fault("not-a-direction", message, at, hint)
    elif strays := [place for place, face in enumerate(die.it.faces) if face not in ways]:
        face = str(die.it.faces[strays[0]])
        message = f"The die `{name}` cannot say which way to go: its face `{face}` is not a "
        fault = Fault("not-a-direction", f"{message}direction.", at)
        if face in COMPASS:
            fault = _not_on_hexes(scope, f"{message}direction on hexes.", face, at)
        elif meant := _meant(face, ways):
            fault = replace(fault, hint=f"Call that face `{meant}`.")
        else:
            hint = f"Every face must be {quoted(ways, 'or')}. For a throw that moves nothing, "
            fault = replace(fault, hint=f"{hint}use a second die.")
        yield replace(fault, others=(((*die.at, "faces", strays[0]), "this face"), *fault.others))


def _not_on_hexes(scope: NameScope, message: str, way: str, at: FieldPath) -> Fault:
    hint = f"Use `north-{way}` or `south-{way}`. A hex's six sides face {quoted(_HEX_WAYS)}."
    others = ((scope.group.directions_at, "this makes the map one of hexes"),)
    return Fault("not-a-direction", message, at, hint, others=others)


def _meant(name: str, ways: tuple[str, ...]) -> str | None:
    return _ALSO_CALLED[name] if _ALSO_CALLED.get(name) in ways else near_miss(name, ways)


def _unknown_way(scope: NameScope, name: str, ways: tuple[str, ...], at: FieldPath) -> Fault:
    fault = Fault("unknown-direction", f"There is no direction or die called `{name}`.", at)
    if explained := declared_elsewhere(scope, fault, name):
        return explained
    meant = _meant(name, ways) or near_miss(name, scope.dice)
    hint = f"Did you mean `{meant}`?" if meant else f"The directions are {quoted(ways)}."
    if name in _RELATIVE:
        hint += f" To go by the line of the shot, use `turning {_RELATIVE[name]}`."
    return replace(fault, hint=hint, replacement=meant)
