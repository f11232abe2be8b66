"""What is legal but probably not meant, in a course that has no errors."""

from collections.abc import Iterator

from golfc.analysis.dice import DiceHole
from golfc.analysis.survey import Survey
from golfc.check import idle
from golfc.check.feeding import feeding
from golfc.check.mishaps import Found, describe, merged
from golfc.check.wording import places_of
from golfc.diagnostics import Fault
from golfc.rules.budget import OverBudgetError


def warn(survey: Survey) -> list[Fault]:
    faults: list[Fault] = []
    try:
        with survey.book.budget.apart():
            # One at a time, so that those found before the budget runs out are kept.
            for fault in _warnings(survey):
                faults.append(fault)
    except OverBudgetError:
        message = "The rules are sound, but too large to try without each rule and hazard."
        hint = "Some warnings may be missing. The figures are still exact."
        faults.append(Fault("not-fully-checked", message, (), hint, severity="warning"))
    return faults


def _warnings(survey: Survey) -> Iterator[Fault]:
    yield from idle.no_hazards(survey.course)
    yield from idle.dead_lines(survey)
    if survey.course.on_board:
        from golfc.check.board import board_warnings

        yield from board_warnings(survey)
    else:
        yield from merged(_endless_loops(survey))
    yield from feeding(survey)
    yield from idle.idle_rules(survey)
    yield from idle.idle_hazards(survey)


def _endless_loops(survey: Survey) -> Iterator[Found]:
    loops = {}
    for place in places_of(survey.course):
        rules = survey.rules(*place)
        hole: DiceHole = survey.dice_hole(rules)
        if rules.pick_up is not None and hole not in loops:
            loops[hole] = hole.journey.endless_loop()
        if loop := loops.get(hole):
            yield describe(rules, loop)
