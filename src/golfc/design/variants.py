"""A course with a rule or hazard put in or taken out, without touching its file."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from golfc.analysis.survey import Survey
from golfc.check.errors import proved
from golfc.compiler import is_compiled_file
from golfc.compiler.definitions import Definitions, gather
from golfc.compiler.source_map import plain
from golfc.diagnostics import GolfError, refusal
from golfc.english import closest, listed
from golfc.loading import OpenCourse
from golfc.model import Course, Layer, Listing, name_key
from golfc.rules.layers import declared_hazards


def rules_named(opened: OpenCourse, names: Iterable[str]) -> list[Layer]:
    """The house rules that a user means: the course's own, its libraries' or built-ins."""
    source = opened.compiled.source
    known = Definitions() if is_compiled_file(source) else gather(source)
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


def hazards_named(course: Course, names: Iterable[str]) -> list[str]:
    """The hazards that a user means: all that the course could list, if none is named."""
    known, wanted = declared_hazards(course), list(dict.fromkeys(map(name_key, names)))
    if unknown := [name for name in wanted if name not in (*known, "none")]:
        hint = f"The course can have {listed(known) or 'no hazards'}."
        raise refusal("unknown-hazard", f"There is no hazard called `{unknown[0]}`.", hint)
    return [name for name in known if name in wanted or not wanted]


def listed_hazards(course: Course) -> list[str]:
    own = [name for hole in course.holes for name in hole.hazards]
    return list(dict.fromkeys([*(listing.name for listing in course.hazards), *own]))


def with_rule(course: Course, rule: Layer, holes: Collection[int] | None = None) -> Course:
    """The rule lies above the course's other rules, on these holes or on all."""
    known = rule in course.house_rules
    listing = Listing(name=rule.name, holes=None if holes is None else tuple(sorted(holes)))
    return course.model_copy(
        update={
            "house_rules": course.house_rules if known else (*course.house_rules, rule),
            "rules": (*course.rules, listing),
        }
    )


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
    left = tuple(rule for rule in course.house_rules if rule.name != name)
    course = course.model_copy(update={"house_rules": left})
    for hazard in set(listed_hazards(course)) - set(declared_hazards(course)):
        course = without_hazard(course, hazard)
    if course.on_board:
        return course
    greens = {kind for layer in (*course.games, *left) for kind in layer.greens}
    holes = [h if h.green in greens else h.model_copy(update={"green": None}) for h in course.holes]
    return course.model_copy(update={"holes": tuple(holes)})


def tried(opened: OpenCourse, adding: Iterable[str], removing: Iterable[str]) -> Survey:
    """The course with rules put on every hole, and rules or hazards taken off all."""
    course, changes = opened.course, []
    for name in dict.fromkeys(map(name_key, removing)):
        if any(rule.name == name for rule in course.house_rules):
            course = without_rule(course, name)
        elif name in listed_hazards(opened.course):
            course = without_hazard(course, name)
        else:
            has = [rule.name for rule in opened.course.house_rules] + listed_hazards(opened.course)
            message = f"This course has no rule or hazard called `{name}` to leave out."
            raise refusal("not-listed", message, f"It has {listed(has) or 'none at all'}.")
        changes.append(f"without `{name}`")
    for rule in rules_named(opened, adding):
        course = with_rule(course, rule)
        changes.append(f"with `{rule.name}`")
    return surveyed(course, listed(changes)) if changes else opened.survey


def surveyed(course: Course, change: str) -> Survey:
    """`change` says what was done to the course, for any error that comes of it."""
    try:
        return proved(course)
    except GolfError as error:
        raise GolfError(
            replace(found, message=f"The course does not work {change}. {found.message}", path=None)
            for found in error.diagnostics
        ) from None
