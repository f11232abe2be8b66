"""Editing: a change to a course's text, and the house rules that could be put on or taken off."""

from dataclasses import dataclass
from typing import Any

from golfc.check.examine import OpenCourse, open_source
from golfc.compiler.definitions import gather
from golfc.compiler.result import Compiled
from golfc.compiler.source_map import plain
from golfc.compiler.validate import validate
from golfc.describe.wording import spoken
from golfc.design.edits import CourseEditor
from golfc.design.variants import with_rule
from golfc.diagnostics import GolfError, Source, has_errors, refusal
from golfc.model import Layer
from golfc.rules.layers import rules_in_force

_CHANGES = ("title", "name", "figure", "green", "hazard", "rule", "add_hole", "remove_hole")


@dataclass(frozen=True)
class RuleOffer:
    name: str
    title: str
    description: str | None
    # Where it is in force.
    holes: list[int]
    # The hazards and kinds of green that it lets a hole have.
    brings: list[str]


def edited(compiled: Compiled, change: str, **details: Any) -> str:
    """`change` names a method of `CourseEditor`, which is given the details."""
    if change not in _CHANGES:
        raise refusal("bad-argument", f"There is no change called {change}.")
    editor = CourseEditor(compiled)
    getattr(editor, change)(**details)
    return editor.finished()


def rule_offers(compiled: Compiled) -> list[RuleOffer]:
    """The rules in force, and every other that suits the game, in an order that ticking keeps."""
    if (course := compiled.course) is None or has_errors(compiled.diagnostics):
        raise GolfError(compiled.diagnostics)
    in_force = {rule.name: holes for rule, holes in rules_in_force(course)}
    known, offers = gather(compiled.source, compiled.files), []
    for name in known.names("rule"):
        definition = known.find("rule", name)
        assert definition
        rule = Layer.model_validate(plain(definition.lowered[0]))
        if name in course.golfers or (
            name not in in_force and has_errors(validate(with_rule(course, rule)).faults)
        ):
            continue
        brings = [spoken(hazard) for hazard in rule.hazards]
        brings += [f"{spoken(kind)} greens" for kind in rule.greens]
        title = spoken(name, capital=True)
        offers.append(RuleOffer(name, title, rule.description, in_force.get(name, []), brings))
    return offers


def rule_worth(
    opened: OpenCourse, name: str, on: bool, tee: str | None = None, golfer: str | None = None
) -> float:
    """What the round's mean would gain from the very edit that puts a rule on, or takes it off."""
    compiled = opened.compiled
    source = Source(compiled.source.name, edited(compiled, "rule", name=name, on=on))
    before, after = opened.survey, open_source(source, compiled.files).survey
    return after.for_golfer(golfer).mean(tee) - before.for_golfer(golfer).mean(tee)
