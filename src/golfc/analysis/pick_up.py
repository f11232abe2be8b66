"""What a pick-up hides: a hazard or rule that costs strokes only where they no longer count."""

from contextlib import suppress
from copy import copy

from golfc.analysis.survey import Survey
from golfc.budget import OverBudgetError
from golfc.english import listed
from golfc.rules.hole import HoleRules

# Boards are solved to this, so anything less is no change.
_PRECISION = 1e-8


def is_hidden(survey: Survey, rules: HoleRules, other_survey: Survey, other: HoleRules) -> bool:
    """Whether two versions of a hole score alike only because the ball is picked up."""
    if rules.pick_up is None or rules.pick_up != other.pick_up:
        return False
    pairs = ((survey, rules), (other_survey, other))
    if survey.has_memory or other_survey.has_memory:
        return False
    if survey.course.on_board:
        a, b = (its.board_hole(hole) for its, hole in pairs)
        return abs(a.mean - b.mean) <= _PRECISION < abs(a.uncapped_mean - b.uncapped_mean)

    def differ(pick_up: int | None) -> bool | None:
        """None if either is unsound, as a ball that can go round in a loop is with no pick-up."""
        a, b = (its.dice_hole(_picking_up(hole, pick_up)) for its, hole in pairs)
        return None if a.counterexamples or b.counterexamples else a.scores != b.scores

    try:
        with survey.book.budget.apart():
            if differ(rules.pick_up) is not False:
                return False
            unlimited = differ(None)
            return bool(differ(2 * rules.pick_up + 1) if unlimited is None else unlimited)
    except OverBudgetError:
        return False


def hidden_hazards(
    survey: Survey, tee: str | None, numbers: list[int]
) -> dict[str, dict[int, int]]:
    """Each hazard that bites without changing a score on some holes, with the pick-up on each."""
    found: dict[str, dict[int, int]] = {}
    # Each would mean finding best play again.
    if survey.course.on_board or survey.is_general:
        return found
    # What is found before the work runs out is kept.
    with suppress(OverBudgetError), survey.book.budget.apart(shared=True):
        for number in numbers:
            if (pick_up := (rules := survey.rules(number, tee)).pick_up) is None:
                continue
            for name, chance in survey.hole(number, tee).bites.items():
                if chance and is_hidden(survey, rules, survey, rules.without(hazard=name)):
                    found.setdefault(name, {})[number] = pick_up
    return found


def reason(pick_ups: set[int]) -> str:
    most = listed(sorted(pick_ups), "or")
    return f"whenever it applies, the score reaches the pick-up at {most} anyway"


def _picking_up(rules: HoleRules, most: int | None) -> HoleRules:
    changed = copy(rules)
    changed.pick_up = most
    return changed
