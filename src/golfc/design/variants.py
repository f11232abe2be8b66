"""A course with a rule or hazard put in or taken out, without touching its file."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from golfc.analysis.survey import Survey
from golfc.check.errors import proved
from golfc.check.examine import OpenCourse
from golfc.compiler import is_compiled_file
from golfc.compiler.definitions import Definitions, gather
from golfc.compiler.source_map import plain
from golfc.diagnostics import GolfError, refusal
from golfc.english import closest, listed
from golfc.model import Course, Layer, Listing, name_key
from golfc.rules.layers import declared_hazards, hazards_on, rules_in_force


def rules_named(opened: OpenCourse, names: Iterable[str]) -> list[Layer]:
    """The house rules that a user means: the course's own, its libraries' or built-ins."""
    source = opened.compiled.source
    known = Definitions() if is_compiled_file(source) else gather(source, opened.compiled.files)
    in_use = {rule.name: rule for rule in opened.course.house_rules}
    rules = []
    for name in dict.fromkeys(map(name_key, names)):
        if name in in_use:
            rules.append(in_use[name])
        elif definition := known.find("rule", name):
            rules.append(Layer.model_validate(plain(definition.lowered[0])))
        else:
            meant = closest(name, [*in_use, *known.names("rule")])
            hint = f"Did you mean `{meant}`?" if meant else "`golfc list` shows the built-in rules."
            raise refusal("unknown-rule", f"There is no rule called `{name}`.", hint)
    return rules


def hazards_named(course: Course, names: Iterable[str], rules: Sequence[Layer] = ()) -> list[str]:
    """The hazards that a user means: if none is named, all that the course and `rules` declare."""
    brought = (name for rule in rules for name in rule.hazards)
    known = list(dict.fromkeys([*declared_hazards(course), *brought]))
    wanted = list(dict.fromkeys(map(name_key, names)))
    if unknown := [name for name in wanted if name not in (*known, "none")]:
        hint = f"The course can have {listed(known) or 'no hazards'}."
        raise refusal("unknown-hazard", f"There is no hazard called `{unknown[0]}`.", hint)
    return [name for name in known if name in wanted or not wanted]


def listed_rules(course: Course) -> list[tuple[Layer, list[int]]]:
    """Each house rule with its holes, but for those that are only golfers."""
    return [(r, on) for r, on in rules_in_force(course) if on or r.name not in course.golfers]


def listed_hazards(course: Course) -> list[str]:
    own = [name for hole in course.holes for name in hole.hazards]
    return list(dict.fromkeys([*(listing.name for listing in course.hazards), *own]))


def with_rule(course: Course, rule: Layer, holes: Collection[int] | None = None) -> Course:
    """The rule lies above the course's other rules, on these holes or on all."""
    known = course.house_rules if rule in course.house_rules else (*course.house_rules, rule)
    listing = Listing(name=rule.name, holes=None if holes is None else tuple(sorted(holes)))
    return course.model_copy(update={"house_rules": known, "rules": (*course.rules, listing)})


def with_hazard(course: Course, name: str, numbers: Collection[int]) -> Course:
    holes = tuple(
        hole.model_copy(update={"hazards": (*hole.hazards, name)})
        if hole.number in numbers and name not in hazards_on(course, hole)
        else hole
        for hole in course.holes
    )
    return course.model_copy(update={"holes": holes})


def unlisted(course: Course, kind: str, name: str, numbers: Collection[int]) -> Course:
    """These holes no longer list one of their `hazards` or `rules`."""
    listings = []
    for listing in getattr(course, kind):
        left = tuple(n for h in course.holes if listing.covers(n := h.number) and n not in numbers)
        if listing.name != name:
            listings.append(listing)
        elif left:
            listings.append(Listing(name=name, holes=left))
    holes = tuple(
        hole.model_copy(update={kind: tuple(n for n in getattr(hole, kind) if n != name)})
        if hole.number in numbers
        else hole
        for hole in course.holes
    )
    return course.model_copy(update={kind: tuple(listings), "holes": holes})


def without_hazard(course: Course, name: str) -> Course:
    return unlisted(course, "hazards", name, range(len(course.holes) + 1))


def without_rule(course: Course, name: str) -> Course:
    """The hazards and kinds of green that only this rule declares go with it."""
    course = unlisted(course, "rules", name, range(len(course.holes) + 1))
    left = tuple(r for r in course.house_rules if r.name != name or name in course.golfers)
    course = course.model_copy(update={"house_rules": left})
    for hazard in set(listed_hazards(course)) - set(declared_hazards(course)):
        course = without_hazard(course, hazard)
    if course.on_board:
        return course
    greens = {kind for layer in (*course.games, *left) for kind in layer.greens}
    holes = [h if h.green in greens else h.model_copy(update={"green": None}) for h in course.holes]
    return course.model_copy(update={"holes": tuple(holes)})


def costly_terrains(survey: Survey, tee: str | None) -> list[str]:
    """A board's hazards."""
    holes = [(survey.rules(h.number, tee), survey.hole(h.number, tee)) for h in survey.course.holes]
    names = (name for rules, hole in holes for name in hole.bites if name in rules.terrains)
    hazards = listed_hazards(survey.course)
    return [name for name in dict.fromkeys(names) if name not in hazards]


def without_terrain(course: Course, name: str, costly: Collection[str]) -> Course | None:
    """The commonest terrain that does nothing to a ball takes its place, if there is one."""
    layers = (*reversed(course.games), *course.house_rules)
    characters = {t.name: t.character for layer in layers for t in layer.terrains}
    blocks = [block for layer in layers for block in layer.blocks if block.trigger != "from"]
    special = {*costly, *(place for block in blocks for place in block.places)}
    counts = Counter("".join(row for board in course.boards for row in board.rows))
    ordinary = [character for each, character in characters.items() if each not in special]
    if not ordinary or name not in characters:
        return None
    swap = (characters[name], max(ordinary, key=counts.__getitem__))
    boards = tuple(
        board.model_copy(update={"rows": tuple(row.replace(*swap) for row in board.rows)})
        for board in course.boards
    )
    return course.model_copy(update={"boards": boards})


def tried(
    opened: OpenCourse,
    adding: Iterable[str],
    removing: Iterable[str],
    tee: str | None = None,
    golfer: str | None = None,
) -> Survey:
    """The course with rules or hazards put on every hole, or taken off all, for one golfer."""
    written, course, changes = opened.survey.for_golfer(golfer), opened.course, []
    for name in dict.fromkeys(map(name_key, removing)):
        course = _without(written, course, name, tee)
        changes.append(f"without `{name}`")
    for name in dict.fromkeys(map(name_key, adding)):
        _require_no_golfer(course, name)
        in_force = any(rule.name == name for rule in course.house_rules)
        if name in declared_hazards(course) and not in_force:
            course = with_hazard(course, name, range(len(course.holes) + 1))
        else:
            course = with_rule(course, rules_named(opened, [name])[0])
        changes.append(f"with `{name}`")
    return surveyed(course, listed(changes)).for_golfer(golfer) if changes else written


def _require_no_golfer(course: Course, name: str) -> None:
    if name in course.golfers:
        message = f"`{name}` is one of the course's golfers, and not a rule for everyone."
        raise refusal("not-listed", message, f"For its figures, use --golfer {name}.")


def _without(written: Survey, course: Course, name: str, tee: str | None) -> Course:
    rules = [rule.name for rule, _ in listed_rules(written.course)]
    hazards = listed_hazards(written.course)
    if name in rules:
        return without_rule(course, name)
    if name in hazards:
        return without_hazard(course, name)
    _require_no_golfer(course, name)
    costly = costly_terrains(written, tee)
    if name in costly and (levelled := without_terrain(course, name, costly)):
        return levelled
    has = [*rules, *hazards, *(each for each in costly if each != name)]
    message = f"This course has no rule or hazard called `{name}` that can be left out."
    raise refusal("not-listed", message, f"It has {listed(has) or 'none at all'}.")


def surveyed(course: Course, change: str) -> Survey:
    """`change` says what was done to the course, for any error that comes of it."""
    try:
        return proved(course)
    except GolfError as error:
        raise GolfError(
            replace(found, message=f"The course does not work {change}. {found.message}", path=None)
            for found in error.diagnostics
        ) from None
