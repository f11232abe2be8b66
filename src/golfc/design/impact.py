"""What each house rule and hazard is worth: the course as it is, less the course without it."""

from collections.abc import Mapping

from golfc import limits
from golfc.analysis.pick_up import is_hidden
from golfc.analysis.result import HoleImpact, Impact
from golfc.analysis.scores import ExactScores, Scores
from golfc.analysis.survey import Survey
from golfc.design import variants
from golfc.diagnostics import GolfError, refusal
from golfc.model import Course

# On a board: the least chance of a score worth naming, and one that only an endless tail falls to.
_RARE, _FAINT = 1e-6, 1e-9


def impacts(survey: Survey, tee: str | None) -> list[Impact]:
    course = survey.course
    hazards, terrains = variants.listed_hazards(course), variants.costly_terrains(survey, tee)
    rules = variants.listed_rules(course)
    _require_few_enough(survey, len(rules) + len(hazards) + len(terrains))
    found = []
    for rule, holes in rules:
        applies = {n: _rule_chance(survey, n, tee, rule.name) for n in holes}
        without = variants.without_rule(course, rule.name)
        found.append(_impact(survey, tee, "rule", rule.name, applies, without))
    bites = {hole.number: survey.hole(hole.number, tee).bites for hole in course.holes}
    others = [("hazard", name, variants.without_hazard(course, name)) for name in hazards]
    # A board's hazards are its costly terrains, which are tried as ordinary ground.
    for name in terrains:
        if levelled := variants.without_terrain(course, name, terrains):
            others.append(("terrain", name, levelled))
    for kind, name, without in others:
        applies = {number: hole[name] for number, hole in bites.items() if name in hole}
        found.append(_impact(survey, tee, kind, name, applies, without))
    return found


def _require_few_enough(survey: Survey, count: int) -> None:
    """Each rule and hazard means working out the whole course again."""
    most = min(limits.IMPACTS, int(limits.IMPACT_BUDGETS / max(survey.effort, 1e-9)))
    if count > most:
        message = (
            f"There are {count:,} rules and hazards to try the course without, and for a course "
            f"that takes this much work the limit is {most:,}."
        )
        raise refusal("too-much-work", message, "Try them one at a time, with --without.")


def _rule_chance(survey: Survey, number: int, tee: str | None, name: str) -> float | None:
    layers = survey.rules(number, tee).layers
    rule = next(w for w in layers if w.at[0] == "house_rules" and w.layer.name == name)
    lines = [line for block in rule.blocks for line in block.lines]
    return survey.hole(number, tee).chances([lines])[0] if lines else None


def _impact(
    survey: Survey,
    tee: str | None,
    kind: str,
    name: str,
    applies: Mapping[int, float | None],
    without: Course,
) -> Impact:
    try:
        other = variants.surveyed(without, "without it").for_golfer(survey.golfer)
    except GolfError as error:
        needed = error.diagnostics[0].message
        holes = [HoleImpact(number=n, change=None, applies=p) for n, p in applies.items()]
        return Impact(kind=kind, name=name, change=None, holes=tuple(holes), needed=needed)
    holes = []
    for number in (hole.number for hole in survey.course.holes):
        now, then = survey.hole(number, tee).scores, other.hole(number, tee).scores
        rules, changed = survey.rules(number, tee), other.rules(number, tee)
        if number in applies or abs(now.mean - then.mean) > 1e-9:
            holes.append(
                HoleImpact(
                    number=number,
                    change=now.mean - then.mean,
                    applies=applies.get(number),
                    makes_possible=_only_in(now, then, changed.pick_up),
                    makes_impossible=_only_in(then, now, rules.pick_up),
                    hidden_at=rules.pick_up if is_hidden(survey, rules, other, changed) else None,
                )
            )
    return Impact(
        kind=kind, name=name, change=survey.mean(tee) - other.mean(tee), holes=tuple(holes)
    )


def _only_in(these: Scores, those: Scores, their_pick_up: int | None) -> tuple[int, ...]:
    """On a board, a score in or past a tail is not impossible, only too rare to list."""
    missing = [score for score in these.chances if score not in those.chances]
    if isinstance(these, ExactScores):
        return tuple(missing)
    last = max(those.chances)
    # With a pick-up every score is worked out, however rare.
    has_an_end = their_pick_up is not None or those.chances[last] > _FAINT
    return tuple(s for s in missing if these.chances[s] > _RARE and (s < last or has_an_end))
