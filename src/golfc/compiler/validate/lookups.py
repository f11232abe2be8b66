"""Looks up hazards, greens and terrains, and explains a name that is not in force."""

from dataclasses import replace

from golfc.compiler.validate.names import kind_of, suggesting
from golfc.compiler.validate.scope import CourseNames, NameScope
from golfc.diagnostics import Fault, FieldPath
from golfc.model import OUTSIDE


def declared_elsewhere(scope: NameScope, fault: Fault, name: str) -> Fault | None:
    """The fault, explained, if the die or counter belongs to a rule that is not in force."""
    for place, rule in enumerate(scope.course.house_rules):
        for field in ("dice", "counters"):
            for number, declared in enumerate(getattr(rule, field)):
                if declared.name != name:
                    continue
                hint = f"It belongs to the rule `{rule.name}`. List that rule there too."
                if rule.name in scope.course.golfers:
                    hint = f"It belongs to the golfer `{rule.name}`. Declare it in the game or a "
                    hint += f"rule, and give the golfer `replace {kind_of(declared)} {name}`."
                at = ("house_rules", place, field, number, "name")
                return replace(fault, hint=hint, others=((at, "declared here"),))
    return None


def hazard_faults(names: CourseNames, name: str, at: FieldPath) -> list[Fault]:
    if name in names.hazards:
        return []
    hint = "A new one does nothing until a rule declares it and has a line for what it costs."
    fault = Fault("unknown-hazard", f"There is no hazard called `{name}`.", at, hint)
    if name in names.greens:
        hint = f"It is a green. A hole says `green {name}`, and a line asks `has green {name}`."
        return [replace(fault, hint=hint)]
    if name in names.terrains:
        hint = f"`{name}` is a terrain, so it is drawn on the map and not listed. A rule acts on "
        return [replace(fault, hint=f"{hint}it with `onto {name} {{ ... }}`.")]
    fault = suggesting(fault, name, names.hazards, "The hazards are")
    return [fault] if fault.replacement or not names.incomplete else []


def green_faults(names: CourseNames, name: str, at: FieldPath) -> list[Fault]:
    if name in names.greens:
        return []
    hint = f"In a dice game, the game or a listed rule declares one with `greens {name}`."
    fault = Fault("unknown-green", f"There is no kind of green called `{name}`.", at, hint)
    fault = suggesting(fault, name, names.greens, "The greens are")
    return [fault] if fault.replacement or not names.incomplete else []


def unknown_terrain(scope: NameScope, name: str, at: FieldPath, *also: str) -> Fault:
    """`also` are the places besides terrains that could stand here."""
    fault = Fault("unknown-terrain", f"There is no terrain called `{name}`.", at)
    if name in ("ball", OUTSIDE):
        return replace(fault, hint=f"`{name}` has a meaning only after `over` and `onto`.")
    likely = suggesting(fault, name, [*scope.lies, *also], "")
    return likely if likely.replacement else suggesting(fault, name, scope.lies, "The terrains are")
