"""Checks what lasts a round: it must be the same die or counter on every hole."""

from collections.abc import Iterator

from golfc.compiler.validate.findings import Findings
from golfc.compiler.validate.names import kind_of
from golfc.compiler.validate.scope import Declared, HoleGroup, declarations
from golfc.diagnostics import Fault, FieldPath
from golfc.model import Counter, Course, Die
from golfc.rules.layers import rules_on

_Declared = Declared[Die | Counter]


def check_lasting(course: Course, groups: list[HoleGroup], findings: Findings) -> None:
    layers = (*course.games, *course.house_rules)
    declared: list[Die | Counter] = [die for layer in layers for die in layer.dice]
    declared += [counter for layer in layers for counter in layer.counters]
    if not course.holes or not any(each.per_round for each in declared):
        return
    everywhere = set.intersection(*({*rules_on(course, hole)} for hole in course.holes))
    # A rule that does not suit is one mistake, wherever it is listed and whatever it declares.
    misplaced: dict[FieldPath, Fault] = {}
    unlike: dict[str, Fault] = {}
    first: dict[tuple[str | None, str], tuple[_Declared, HoleGroup]] = {}
    for group in groups:
        for name, top in declarations(group, "dice", "counters").items():
            for each in top.downwards():
                for fault in _placing_faults(course, group, each, everywhere):
                    misplaced.setdefault(each.at[:2], fault)
            other, its_group = first.setdefault((group.golfer, name), (top, group))
            if other.at != top.at and (top.it.per_round or other.it.per_round):
                unlike.setdefault(name, _unlike(course, (other, its_group), (top, group)))
    findings.add((misplaced or unlike).values())


def _placing_faults(
    course: Course, group: HoleGroup, declared: _Declared, everywhere: set[str]
) -> Iterator[Fault]:
    both = (declared.it, *([declared.beneath.it] if declared.beneath else []))
    lasting = [each for each in both if each.per_round]
    if not lasting or declared.at[0] == "games" or (declared.beneath and not declared.it.replace):
        return
    rule, name = declared.layer.name, declared.it.name
    verb = "replace" if declared.it.replace else "declare"
    at, others = group.listing(course, rule), (((*declared.at, "name"), f"{verb}d here"),)
    if rule == group.golfer and any(isinstance(each, Die) for each in lasting):
        message = f"The golfer `{rule}` cannot {verb} `{name}`: a `per round` die is thrown once "
        hint = "Declare it in the game, or in one of the course's `rules`. A golfer may read it."
        yield Fault("misplaced-per-round", f"{message}for everyone.", at, hint, others=others)
    elif rule != group.golfer and rule not in everywhere:
        message = f"`{rule}` is not in force on every hole, so it cannot {verb} the `per round` "
        message += f"{kind_of(lasting[0])} `{name}`."
        hint = f"List `{rule}` for the whole course, and limit its lines with a condition such as "
        hint += f"`when hole is {group.numbers[0]}`."
        yield Fault("misplaced-per-round", message, at, hint, others=others)


def _unlike(course: Course, *two: tuple[_Declared, HoleGroup]) -> Fault:
    """Rules that are on every hole, but in another order on some."""
    declared, group = two[1]
    sources = (f"`{each.layer.name}` on hole {its.numbers[0]}" for each, its in two)
    message = f"`{declared.it.name}` lasts the round, but comes from {' and from '.join(sources)}."
    hint = "List those rules once, for the whole course, so that their order is always the same."
    is_listed = declared.at[0] == "house_rules"
    at = group.listing(course, declared.layer.name) if is_listed else (*declared.at, "name")
    return Fault("misplaced-per-round", message, at, hint)
