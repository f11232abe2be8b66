"""Warns of what is written or listed but makes no difference."""

from collections.abc import Callable, Iterator

from golfc.analysis.survey import Survey
from golfc.check.wording import Place, places_of
from golfc.diagnostics import Fault, FieldPath
from golfc.english import listed
from golfc.model import Course, closes
from golfc.rules.hole import HoleRules
from golfc.rules.layers import declared_hazards, rules_on
from golfc.rules.written import WrittenBlock, WrittenLayer, WrittenLine


def dead_lines(survey: Survey) -> Iterator[Fault]:
    applied: set[WrittenLine] = set()
    holes: dict[WrittenLayer, dict[object, HoleRules]] = {}
    for number, tee in places_of(survey.course):
        rules = survey.rules(number, tee)
        for layer in rules.layers:
            if not layer.layer.built_in:
                holes.setdefault(layer, {}).setdefault(rules.reading_key, rules)
                applied |= survey.hole(number, tee).applied
    for layer, places in holes.items():
        for block in layer.blocks:
            dead = [line for line in block.lines if line not in applied]
            if dead and not _is_for_other_balls(block):
                yield from _dead_in(block, dead, applied, list(places.values()))


def _is_for_other_balls(block: WrittenBlock) -> bool:
    """The analysis plays alone, so it never meets another ball."""
    return block.block.trigger != "from" and "ball" in block.block.places


def _dead_in(
    block: WrittenBlock, dead: list[WrittenLine], applied: set[WrittenLine], holes: list[HoleRules]
) -> Iterator[Fault]:
    for line in dead:
        above = [other for other in block.lines if other in applied and other.at < line.at]
        closer = next((w for w in reversed(above) if closes(w.line.actions[-1])), None)
        others: tuple[tuple[FieldPath, str], ...] = ()
        if _ruled_out(line, holes):
            hint = "No hole that it is in force on meets its condition. Check it, or remove it."
        elif closer:
            hint = "Lines above take every throw that it is for. Move it up, or remove it."
            others = ((closer.at, "this line is read first"),) if len(above) == 1 else ()
        elif len(dead) == len(block.lines):
            hint = (
                "The ball never gets here, no throw meets its condition, or a rule that lies "
                "above it always decides first."
            )
        else:
            hint = "No throw that gets this far meets its condition. Check it, or remove it."
        message = "This line can never apply on this course."
        yield Fault(
            "dead-line", message, line.at, hint, "never applies", others, severity="warning"
        )


def _ruled_out(line: WrittenLine, holes: list[HoleRules]) -> bool:
    """Whether the facts of the holes rule the line out, before any die is thrown."""
    conditions = [when for when in (line.block.when, line.line.when) if when is not None]
    if holes[0].course.on_board or "any" in line.block.places:
        return False
    return all(
        any(rules.scope(lie).settle(when) is False for when in conditions)
        for rules in holes
        for lie in line.block.places
    )


def idle_rules(survey: Survey) -> Iterator[Fault]:
    course = survey.course
    for name, at in _listings(course, "rules").items():
        places = _where(survey, lambda rules: name in rules_on(course, rules.hole))  # noqa: B023
        if all(_plays_alike(survey, rules, rules.without(rule=name)) for rules in places):
            message = f"The rule `{name}` changes nothing on any hole that it is listed for."
            hint = (
                "Check that those holes have the par, hazards or green that it needs, or remove it."
            )
            yield Fault("idle-rule", message, at, hint, "no score changes", severity="warning")


def idle_hazards(survey: Survey) -> Iterator[Fault]:
    for name, at in _listings(survey.course, "hazards").items():
        places = _where(survey, lambda rules: name in rules.hazards)  # noqa: B023
        if all(_plays_alike(survey, rules, rules.without(hazard=name)) for rules in places):
            message = f"The hazard `{name}` changes nothing on any hole that it is listed for."
            hint = "No throw on those holes finds it. Put it on another hole, or remove it."
            yield Fault("idle-hazard", message, at, hint, "no score changes", severity="warning")


def no_hazards(course: Course) -> Iterator[Fault]:
    said = (
        course.hazards or course.no_hazards or any(h.hazards or h.no_hazards for h in course.holes)
    )
    if not said and any(game.hazards for game in course.games):
        names = declared_hazards(course)
        message = f"This course lists no hazards, so {listed(names)} never cost a stroke."
        hint = (
            f"A hole has only the hazards that are listed. Write `hazards {', '.join(names)}`, "
            "or `hazards none` if you mean it."
        )
        yield Fault("no-hazards", message, (), hint, severity="warning")


def _listings(course: Course, kind: str) -> dict[str, FieldPath]:
    """Each hazard or rule that is listed, with the first place where it is."""
    found: dict[str, FieldPath] = {}
    for i, listing in enumerate(getattr(course, kind)):
        found.setdefault(listing.name, (kind, i, "name"))
    for h, hole in enumerate(course.holes):
        for i, name in enumerate(getattr(hole, kind)):
            found.setdefault(name, ("holes", h, kind, i))
    return found


def _where(survey: Survey, wanted: Callable[[HoleRules], bool]) -> Iterator[HoleRules]:
    places: list[Place] = places_of(survey.course)
    return filter(wanted, (survey.rules(*place) for place in places))


def _plays_alike(survey: Survey, rules: HoleRules, other: HoleRules) -> bool:
    if _leans_on_what_is_gone(rules, other):
        return False
    if survey.course.on_board:
        from golfc.check.board import plays_alike

        return plays_alike(rules, other)
    changed = survey.dice_hole(other)
    return not changed.mishaps and changed.scores == survey.dice_hole(rules).scores


def _leans_on_what_is_gone(rules: HoleRules, other: HoleRules) -> bool:
    """Whether the layers that are left could not be read without the one taken away."""
    if other.pick_up_setting and (other.pick_up or 0) < 1:
        return True
    gone = {
        name
        for name, die in rules.dice.items()
        if name not in other.dice or other.dice[name].is_named != die.is_named
    }
    return any(gone & layer.names for layer in other.layers)
