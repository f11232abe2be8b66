"""Which games, rules and hazards are in force on a hole."""

from collections.abc import Iterable

from golfc.diagnostics import FieldPath
from golfc.model import Course, Hole, Layer

# The built-in rule under which balls never block.
MARK_YOUR_BALL = "mark-your-ball"


def rules_on(course: Course, hole: Hole) -> list[str]:
    """The house rules in force, topmost first. One listed twice counts at its higher place."""
    listed = [rule.name for rule in course.rules if rule.covers(hole.number)]
    return list(dict.fromkeys(reversed([*listed, *hole.rules])))


def rules_in_force(course: Course) -> list[tuple[Layer, list[int]]]:
    """Each house rule, with the holes that it is in force on."""
    in_force = {hole.number: rules_on(course, hole) for hole in course.holes}
    return [
        (rule, [number for number, names in in_force.items() if rule.name in names])
        for rule in course.house_rules
    ]


def listing_of(course: Course, place: int, rule: str) -> FieldPath:
    """Where a house rule is first put in force on the hole at this place in the course."""
    hole = course.holes[place]
    for i, listing in enumerate(course.rules):
        if listing.name == rule and listing.covers(hole.number):
            return ("rules", i, "name")
    if rule not in hole.rules:
        return ("golfers", course.golfers.index(rule))
    return ("holes", place, "rules", hole.rules.index(rule))


def layers_in_force(course: Course, hole: Hole) -> list[tuple[FieldPath, Layer]]:
    """Each layer with its place in the course, topmost first."""
    return layers_under(course, rules_on(course, hole))


def layers_under(course: Course, names: Iterable[str]) -> list[tuple[FieldPath, Layer]]:
    """These house rules, and below them the course's game."""
    places = {rule.name: i for i, rule in enumerate(course.house_rules)}
    rules = [places[name] for name in names if name in places]
    return [
        *((("house_rules", i), course.house_rules[i]) for i in rules),
        *((("games", i), game) for i, game in enumerate(course.games)),
    ]


def declared_hazards(course: Course) -> list[str]:
    """The hazards that holes may list, the game's first."""
    layers = [*reversed(course.games), *course.house_rules]
    return list(dict.fromkeys(name for layer in layers for name in layer.hazards))


def hazards_on(course: Course, hole: Hole) -> list[str]:
    shared = () if hole.no_hazards else course.hazards
    listed = [hazard.name for hazard in shared if hazard.covers(hole.number)]
    return list(dict.fromkeys([*listed, *hole.hazards]))


def playable_pars(layers: Iterable[Layer]) -> tuple[int, ...]:
    """Those of the topmost layer that names any. With none, every par can be played."""
    return next((layer.pars for layer in layers if layer.pars), ())
