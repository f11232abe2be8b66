"""What putting hazards and rules on a hole, or taking them off, does to its mean."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from golfc.analysis.survey import Survey
from golfc.check.errors import faults_on
from golfc.compiler.validate import validate
from golfc.design.variants import unlisted, with_hazard, with_rule, without_rule
from golfc.diagnostics import GolfError
from golfc.english import named_holes
from golfc.model import Course, Layer
from golfc.rules.hole import HoleRules
from golfc.rules.layers import hazards_on, rules_on

Listed = Literal["hazards", "rules"]
Thing = tuple[Listed, str]
# What differs on one hole from the course as written.
Flips = frozenset[Thing]


@dataclass(frozen=True)
class Toggle:
    kind: Listed
    name: str
    on: bool
    holes: frozenset[int]

    def text(self, holes: int) -> str:
        """`holes` is how many the course has."""
        thing = f"the {self.kind[:-1]} {self.name}"
        where = "every hole" if len(self.holes) == holes > 1 else named_holes(self.holes)
        return f"Put {thing} on {where}" if self.on else f"Took {thing} off {where}"


def with_toggles(course: Course, toggles: Sequence[Toggle], rules: Sequence[Layer]) -> Course:
    for toggle in toggles:
        if not toggle.on:
            course = unlisted(course, toggle.kind, toggle.name, toggle.holes)
        elif toggle.kind == "hazards":
            course = with_hazard(course, toggle.name, toggle.holes)
        else:
            rule = next(rule for rule in rules if rule.name == toggle.name)
            course = with_rule(course, rule, toggle.holes)
    for rule in course.house_rules:
        if not holes_with(course, ("rules", rule.name)) and rule.name not in course.golfers:
            course = without_rule(course, rule.name)
    return course


def holes_with(course: Course, thing: Thing) -> set[int]:
    listed = hazards_on if thing[0] == "hazards" else rules_on
    return {hole.number for hole in course.holes if thing[1] in listed(course, hole)}


class Effects:
    """Each is worked out when first asked for, with the same flips on every hole that is `free`.

    That is exact, unless something lasts the round: then it is a guess at flipping only some.
    """

    def __init__(
        self, survey: Survey, tee: str | None, free: Sequence[int], rules: Sequence[Layer]
    ) -> None:
        self.survey, self.tee, self.free, self.rules = survey, tee, free, rules
        self.changes, self._variant = cache(self._changes), cache(self._with_rules_flipped)

    def overrules(self, rule: Layer) -> bool:
        """Whether, laid on every hole, it leaves a line of the course's own rules nothing to do."""
        before, after = (
            {
                line.at
                for number in self.free
                for line in survey.dice_hole(survey.rules(number, self.tee)).applied
                if line.at[0] == "house_rules"
            }
            for survey in (self.survey, self._variant(frozenset([rule.name]))[0])
        )
        return not before <= after

    def _changes(self, flips: Flips) -> dict[int, float]:
        """By hole, leaving out those that would then be unsound."""
        hazards = sorted(name for kind, name in flips if kind == "hazards")
        variant, sound = self._variant(frozenset(n for kind, n in flips if kind == "rules"))
        means: Mapping[int, float | None]
        if variant.is_general:
            is_valid = len(sound) == len(variant.course.holes)
            means = self._in_a_round(variant, hazards) if is_valid else {}
        else:
            means = {n: self._mean(variant, n, hazards) for n in self.free if n in sound}
        now = self._now()
        return {number: mean - now[number] for number, mean in means.items() if mean is not None}

    def _now(self) -> dict[int, float]:
        return {number: self.survey.hole(number, self.tee).mean for number in self.free}

    def _with_rules_flipped(self, names: frozenset[str]) -> tuple[Survey, Collection[int]]:
        course = self.survey.course
        everywhere = {hole.number for hole in course.holes}
        for rule in (rule for rule in self.rules if rule.name in names):
            has = holes_with(course, ("rules", rule.name))
            # Off its last hole, a rule would take the hazards and greens that it declares with it.
            if not (rule.hazards or rule.greens):
                course = unlisted(course, "rules", rule.name, has)
            if everywhere - has:
                course = with_rule(course, rule, everywhere - has)
        return (
            (Survey(course), validate(course).sound_holes) if names else (self.survey, everywhere)
        )

    def _in_a_round(self, variant: Survey, hazards: Sequence[str]) -> dict[int, float]:
        course = variant.course
        for name in hazards:
            has = holes_with(course, ("hazards", name)).intersection(self.free)
            course = with_hazard(unlisted(course, "hazards", name, has), name, set(self.free) - has)
        # The other golfers and tee sets take as long again, and are proved only for the result.
        survey = Survey(course) if hazards else variant
        try:
            if any(faults_on(survey, survey.rules(h.number, self.tee)) for h in course.holes):
                return {}
            return {number: survey.hole(number, self.tee).mean for number in self.free}
        except GolfError:
            return {}

    def _mean(self, survey: Survey, number: int, flipped: Sequence[str]) -> float | None:
        """None if the hole would then be unsound, from any tee set and for any golfer."""
        tried: list[HoleRules] = []
        with survey.book.budget.apart():
            for golfer in survey.every_golfer:
                for each in dict.fromkeys((self.tee, *survey.course.tee_sets)):
                    rules = golfer.rules(number, each)
                    both = set(rules.hazards) & set(flipped)
                    hazards = [name for name in (*rules.hazards, *flipped) if name not in both]
                    tried.append(rules.with_hazards(hazards))
                    if faults_on(golfer, tried[-1]):
                        return None
        return survey.dice_hole(tried[0]).mean
