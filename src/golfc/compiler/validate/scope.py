"""Scopes: the layers that holes are played under, and what names mean there."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from golfc.diagnostics import FieldPath
from golfc.model import BUILT_IN_TERRAINS, Course, Die, Layer, Reach, Terrain, closes
from golfc.rules.layers import layers_in_force

T = TypeVar("T", Die, Terrain)


@dataclass
class HoleGroup:
    """Holes that have the same layers in force, and those layers, topmost first."""

    layers: list[tuple[FieldPath, Layer]]
    # The places of those holes in the course's list.
    places: list[int] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    # A rule listed here does not exist, so any name might have been one of its own.
    incomplete: bool = False


def hole_groups(course: Course) -> list[HoleGroup]:
    known = {rule.name for rule in course.house_rules}
    unknown = [listing for listing in course.rules if listing.name not in known]
    groups: dict[object, HoleGroup] = {}
    for place, hole in enumerate(course.holes):
        layers = layers_in_force(course, hole)
        incomplete = not known.issuperset(hole.rules) or any(
            listing.covers(hole.number) for listing in unknown
        )
        key = (incomplete, *(at for at, _ in layers))
        group = groups.setdefault(key, HoleGroup(layers, incomplete=incomplete))
        group.places.append(place)
        group.numbers.append(hole.number)
    return list(groups.values())


@dataclass(frozen=True)
class Declared(Generic[T]):
    """A die or terrain, where it is declared, and the one of that name beneath it."""

    it: T
    at: FieldPath
    layer: Layer
    beneath: "Declared[T] | None"


def declare(found: dict[str, Declared[T]], new: Iterable[T], at: FieldPath, layer: Layer) -> None:
    for place, each in enumerate(new):
        beneath = found.get(each.name)
        # A name given twice in one layer has been reported, and the first stands.
        if beneath is None or beneath.layer is not layer:
            found[each.name] = Declared(each, (*at, place), layer, beneath)


def terrains_in(group: HoleGroup) -> dict[str, Declared[Terrain]]:
    terrains: dict[str, Declared[Terrain]] = {}
    for at, layer in reversed(group.layers):
        declare(terrains, layer.terrains, (*at, "terrains"), layer)
    return terrains


@dataclass(frozen=True)
class CourseNames:
    """The names that are the same on every hole."""

    hazards: Collection[str]
    greens: Collection[str]
    terrains: Collection[str]
    # None in a library, where no course has said.
    tee_sets: Collection[str] | None
    # A rule that the course lists does not exist, so more might have been declared.
    incomplete: bool


def course_names(course: Course, groups: list[HoleGroup]) -> CourseNames:
    layers = (*reversed(course.games), *course.house_rules)
    if course.on_board:
        greens = [green.name for board in course.boards for green in board.greens]
    else:
        greens = [name for layer in layers for name in layer.greens]
    return CourseNames(
        hazards=dict.fromkeys(name for layer in layers for name in layer.hazards),
        greens=dict.fromkeys(greens),
        terrains={terrain.name for layer in layers for terrain in layer.terrains},
        tee_sets=course.tees if course.holes else None,
        incomplete=any(group.incomplete for group in groups),
    )


@dataclass
class NameScope:
    """What names mean on one group of holes."""

    course: Course
    on_board: bool
    names: CourseNames
    incomplete: bool
    dice: dict[str, Declared[Die]]
    terrains: dict[str, Declared[Terrain]]
    # On a board these are the terrains.
    lies: Collection[str]
    played_from: Collection[str]
    # Some line under `from any` closes, so even a lie with no block of its own can be played.
    plays_any_lie: bool
    clubs: Collection[str]
    # Dice that are at fault themselves, so that nothing more is said of how they are used.
    doubtful: set[str] = field(default_factory=set)


def scope_of(course: Course, names: CourseNames, group: HoleGroup) -> NameScope:
    dice: dict[str, Declared[Die]] = {}
    for at, layer in reversed(group.layers):
        declare(dice, layer.dice, (*at, "dice"), layer)
    terrains = terrains_in(group)
    blocks = [b for _, layer in reversed(group.layers) for b in layer.blocks if b.trigger == "from"]
    played_from = dict.fromkeys(place for block in blocks for place in block.places)
    lines = (line for block in blocks if "any" in block.places for line in block.lines)
    plays_any_lie = any(closes(action) for line in lines for action in line.actions)
    if course.on_board:
        lies = dict.fromkeys((*BUILT_IN_TERRAINS, *terrains))
    else:
        actions = (line.actions[-1] for block in blocks for line in block.lines)
        reached = (action.lie for action in actions if isinstance(action, Reach))
        lies = dict.fromkeys(("tee", *played_from, *reached))
        lies.pop("any", None)
    # A rule may take a club out of the bag without upsetting the lines that mention it.
    clubs = dict.fromkeys(club for _, layer in group.layers for club in layer.clubs)
    return NameScope(
        course, course.on_board, names, group.incomplete, dice, terrains, lies, played_from,
        plays_any_lie, clubs,
    )  # fmt: skip
