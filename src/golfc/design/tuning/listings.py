"""Tunes a dice course by putting hazards and rules on holes, or taking them off."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal, TypeVar

from golfc.analysis.survey import Survey
from golfc.check.errors import faults_on
from golfc.compiler.validate import validate
from golfc.design.tuning.goal import Choice, Goal, cheapest
from golfc.design.variants import surveyed, unlisted, with_hazard, with_rule, without_rule
from golfc.diagnostics import refusal
from golfc.english import named_holes
from golfc.model import Course, Layer
from golfc.rules.hole import HoleRules
from golfc.rules.layers import hazards_on, rules_on

T = TypeVar("T")
Listed = Literal["hazards", "rules"]
# What differs on one hole from the course as written.
Flips = tuple[tuple[Listed, str], ...]

# Every combination is tried on every hole.
MOST_ALLOWED = 8


@dataclass(frozen=True)
class Toggle:
    kind: Listed
    name: str
    on: bool
    holes: frozenset[int]

    @property
    def text(self) -> str:
        thing, holes = f"the {self.kind[:-1]} {self.name}", named_holes(self.holes)
        return f"Put {thing} on {holes}" if self.on else f"Took {thing} off {holes}"


def choose_listings(
    survey: Survey,
    goal: Goal,
    locked: Collection[int],
    hazards: Sequence[str],
    rules: Sequence[Layer],
) -> list[Toggle]:
    if len(hazards) + len(rules) > MOST_ALLOWED:
        message = (
            f"tune can try at most {MOST_ALLOWED} hazards and rules at once, "
            f"and here there are {len(hazards) + len(rules)}."
        )
        raise refusal("too-many-to-try", message, "Name fewer with --hazards and --rules.")
    course = survey.course
    free = [hole.number for hole in course.holes if hole.number not in locked]
    for rule in rules:
        # A rule for another game is a mistake to point out, not a choice to pass over.
        if not validate(trial := with_rule(course, rule)).sound_holes:
            surveyed(trial, f"with `{rule.name}`")
    slots = _slots(survey, goal.tee, free, hazards, rules)
    now = survey.mean(goal.tee)
    low, high = (now + sum(end(c.change for c in slot) for slot in slots) for end in (min, max))
    means = "with these hazards and rules" if rules else "with hazards alone"
    hint = f"Allow {'other' if rules else 'house'} rules with --rules (`golfc list` shows some)"
    hint += ", or lock fewer holes." if locked else "."
    goal.require_in(low, high, means, hint)
    chosen = cheapest(slots, goal.mean - now, goal.within)
    goal.require(now + sum(choice.change for choice in chosen))
    toggles = []
    for kind, name in _flips(hazards, rules):
        flipped = frozenset(n for n, c in zip(free, chosen, strict=True) if (kind, name) in c.what)
        has = _holes_with(course, kind, name)
        toggles += [
            Toggle(kind, name, True, flipped - has),
            Toggle(kind, name, False, flipped & has),
        ]
    return [toggle for toggle in toggles if toggle.holes]


def with_toggles(course: Course, toggles: Sequence[Toggle], rules: Sequence[Layer]) -> Course:
    """For a course that has no text to edit."""
    for toggle in toggles:
        if not toggle.on:
            course = unlisted(course, toggle.kind, toggle.name, toggle.holes)
        elif toggle.kind == "hazards":
            course = with_hazard(course, toggle.name, toggle.holes)
        else:
            rule = next(rule for rule in rules if rule.name == toggle.name)
            course = with_rule(course, rule, toggle.holes)
    for rule in course.house_rules:
        if not _holes_with(course, "rules", rule.name):
            course = without_rule(course, rule.name)
    return course


def _holes_with(course: Course, kind: Listed, name: str) -> set[int]:
    listed = hazards_on if kind == "hazards" else rules_on
    return {hole.number for hole in course.holes if name in listed(course, hole)}


def _flips(hazards: Sequence[str], rules: Sequence[Layer]) -> Flips:
    return (*(("hazards", name) for name in hazards), *(("rules", rule.name) for rule in rules))


def _subsets(items: Sequence[T]) -> Iterator[tuple[T, ...]]:
    return (subset for size in range(len(items) + 1) for subset in combinations(items, size))


def _slots(
    survey: Survey, tee: str | None, free: list[int], hazards: Sequence[str], rules: Sequence[Layer]
) -> list[list[Choice[Flips]]]:
    """For each hole, the cheapest way to each mean that it can have."""
    found: dict[int, dict[float, Choice[Flips]]] = {number: {} for number in free}
    for flipped in _subsets(rules):
        variant = Survey(_with_flipped(survey.course, flipped))
        sound = validate(variant.course).sound_holes
        for number in (n for n in free if n in sound):
            for subset in _subsets(hazards):
                if (mean := _mean(variant, number, tee, subset)) is None:
                    continue
                what = _flips(subset, flipped)
                choice = Choice(what, mean - survey.hole(number, tee).mean, len(what))
                if mean not in found[number] or choice.cost < found[number][mean].cost:
                    found[number][mean] = choice
    return [list(choices.values()) for choices in found.values()]


def _with_flipped(course: Course, rules: Sequence[Layer]) -> Course:
    everywhere = {hole.number for hole in course.holes}
    for rule in rules:
        has = _holes_with(course, "rules", rule.name)
        # Off its last hole, a rule would take the hazards and greens that it declares with it.
        if not (rule.hazards or rule.greens):
            course = unlisted(course, "rules", rule.name, has)
        if everywhere - has:
            course = with_rule(course, rule, everywhere - has)
    return course


def _mean(survey: Survey, number: int, tee: str | None, flipped: Sequence[str]) -> float | None:
    """None if the hole would then be unsound, from any tee set."""
    tried: dict[str | None, HoleRules] = {}
    with survey.book.budget.apart():
        for each in survey.course.tee_sets:
            rules = survey.rules(number, each)
            both = set(rules.hazards) & set(flipped)
            tried[each] = rules.with_hazards(
                [n for n in (*rules.hazards, *flipped) if n not in both]
            )
            if faults_on(survey, tried[each]):
                return None
    return survey.dice_hole(tried[tee]).mean
