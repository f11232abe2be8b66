"""Scopes: the layers that holes are played under, and what names mean there."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from golfc.diagnostics import FieldPath
from golfc.model import BUILT_IN_TERRAINS, Counter, Course, Die, HoleOut, Layer, Reach, Terrain
from golfc.rules.layers import declared_hazards, layers_under, listing_of, rules_on

T = TypeVar("T", bound=Die | Counter | Terrain)


@dataclass
class HoleGroup:
    """Holes that have the same layers in force for a golfer, and those layers, topmost first."""

    layers: list[tuple[FieldPath, Layer]]
    # The places of those holes in the course's list.
    places: list[int] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    # A rule listed here does not exist, so any name might have been one of its own.
    incomplete: bool = False
    golfer: str | None = None

    @property
    def directions(self) -> int:
        return next((layer.directions for _, layer in self.layers if layer.directions), 8)

    @property
    def directions_at(self) -> FieldPath:
        return next(((*at, "directions") for at, layer in self.layers if layer.directions), ())

    def listing(self, course: Course, rule: str) -> FieldPath:
        """Where the course puts one of these layers in force."""
        if rule == self.golfer:
            return ("golfers", course.golfers.index(rule))
        return listing_of(course, self.places[0], rule)


def hole_groups(course: Course) -> list[HoleGroup]:
    known = {rule.name for rule in course.house_rules}
    unknown = [listing for listing in course.rules if listing.name not in known]
    groups: dict[object, HoleGroup] = {}
    for place, hole in enumerate(course.holes):
        rules = rules_on(course, hole)
        incomplete = not known.issuperset(hole.rules) or any(
            listing.covers(hole.number) for listing in unknown
        )
        for golfer in dict.fromkeys(course.golfers) or [None]:
            layers = layers_under(course, dict.fromkeys([golfer, *rules]) if golfer else rules)
            lacks_rule = incomplete or (golfer is not None and golfer not in known)
            key = (lacks_rule, golfer, *(at for at, _ in layers))
            group = groups.setdefault(key, HoleGroup(layers, incomplete=lacks_rule, golfer=golfer))
            group.places.append(place)
            group.numbers.append(hole.number)
    return list(groups.values())


@dataclass(frozen=True)
class Declared(Generic[T]):
    """A die, counter or terrain, where it is declared, and the one of that name beneath it."""

    it: T
    at: FieldPath
    layer: Layer
    beneath: "Declared[T] | None"

    def downwards(self) -> "Iterator[Declared[T]]":
        """This one, and all that lie beneath it."""
        each: Declared[T] | None = self
        while each:
            yield each
            each = each.beneath


def declarations(group: HoleGroup, *fields: str) -> dict[str, Declared[Any]]:
    """The topmost of each name, among these fields of the layers, which share their names."""
    found: dict[str, Declared[Any]] = {}
    for at, layer in reversed(group.layers):
        for key in fields:
            for place, each in enumerate(getattr(layer, key)):
                beneath = found.get(each.name)
                # A name given twice in one layer has been reported, and the first stands.
                if beneath is None or beneath.layer is not layer:
                    found[each.name] = Declared(each, (*at, key, place), layer, beneath)
    return found


class CourseNames:
    """The names that are the same on every hole."""

    def __init__(self, course: Course, groups: list[HoleGroup]) -> None:
        layers = (*reversed(course.games), *course.house_rules)
        self.hazards = dict.fromkeys(declared_hazards(course))
        self.greens = dict.fromkeys(name for layer in layers for name in layer.greens)
        if course.on_board:
            self.greens = dict.fromkeys(g.name for board in course.boards for g in board.greens)
        self.terrains = {terrain.name for layer in layers for terrain in layer.terrains}
        # None in a library, where no course has said.
        self.tee_sets = course.tees if course.holes else None
        # A rule that the course lists does not exist, so more might have been declared.
        self.incomplete = any(group.incomplete for group in groups)


class NameScope:
    """What names mean on one group of holes."""

    def __init__(self, course: Course, names: CourseNames, group: HoleGroup) -> None:
        self.course, self.names, self.group = course, names, group
        self.on_board, self.incomplete = course.on_board, group.incomplete
        self.directions = group.directions
        self.declare(declarations(group, "dice", "counters"))
        self.terrains: dict[str, Declared[Terrain]] = declarations(group, "terrains")
        # Dice and counters that are at fault themselves, so nothing is said of how they are used.
        self.doubtful: set[str] = set()
        # A rule may take a club out of the bag without upsetting the lines that mention it.
        self.clubs = dict.fromkeys(club for _, layer in group.layers for club in layer.clubs)
        blocks = [b for _, each in group.layers[::-1] for b in each.blocks if b.trigger == "from"]
        self.played_from = dict.fromkeys(place for block in blocks for place in block.places)
        # If some line under `from any` plays the ball, even a lie with no block can be played.
        lines = (line for block in blocks if "any" in block.places for line in block.lines)
        self.plays_any_lie = any(
            isinstance(action, Reach | HoleOut) for line in lines for action in line.actions
        )
        if self.on_board:
            self.lies = dict.fromkeys((*BUILT_IN_TERRAINS, *self.terrains))
        else:
            actions = (line.actions[-1] for block in blocks for line in block.lines)
            reached = (action.lie for action in actions if isinstance(action, Reach))
            self.lies = dict.fromkeys(("tee", *self.played_from, *reached))
            self.lies.pop("any", None)

    def declare(self, found: dict[str, Declared[Any]]) -> None:
        self.dice_and_counters: dict[str, Declared[Die | Counter]] = found
        self.dice: dict[str, Declared[Die]] = {
            name: each for name, each in found.items() if isinstance(each.it, Die)
        }
        self.counters: dict[str, Declared[Counter]] = {
            name: each for name, each in found.items() if isinstance(each.it, Counter)
        }
