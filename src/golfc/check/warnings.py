"""What is legal but probably not meant."""

from collections.abc import Collection, Iterable, Iterator

from golfc.analysis.survey import Survey
from golfc.budget import OverBudgetError
from golfc.check import idle
from golfc.check.choices import choice_warnings
from golfc.check.counterexamples import Found, describe, merged
from golfc.check.errors import sound_among
from golfc.check.feeding import feeding
from golfc.check.wording import places_of
from golfc.diagnostics import Fault


def warn_despite_errors(survey: Survey, validated: Iterable[int]) -> list[Fault]:
    """The warnings that stand however the errors are mended: those on holes that have none."""
    if survey.has_memory:
        # No hole can be judged without the others.
        return warn(survey, ())
    sound = set(sound_among(survey, validated))
    return [fault for fault in warn(survey, sound) if fault.code != "not-fully-checked"]


def warn(survey: Survey, sound: Collection[int] | None = None) -> list[Fault]:
    """`sound` are the holes that are proved, all by default."""
    if sound is None:
        sound = {hole.number for hole in survey.course.holes}
    faults: list[Fault] = []
    try:
        with survey.book.budget.apart():
            # One at a time, so that those found before the budget runs out are kept.
            for fault in _warnings(survey, sound):
                faults.append(fault)
    except OverBudgetError:
        message = "The rules are sound, but too large to try without each rule and hazard."
        hint = "Some warnings may be missing. The figures are still exact."
        faults.append(Fault("not-fully-checked", message, (), hint, severity="warning"))
    return [fault for fault in faults if fault.code not in survey.course.allow]


def _warnings(survey: Survey, sound: Collection[int]) -> Iterator[Fault]:
    yield from idle.no_hazards(survey.course)
    if not sound:
        return
    yield from idle.dead_lines(survey, sound)
    if not survey.course.on_board:
        yield from merged(_endless_loops(survey, sound))
    elif all(hole.number in sound for hole in survey.course.holes):
        from golfc.check.board import board_warnings

        yield from board_warnings(survey)
    yield from feeding(survey, sound)
    choices = list(choice_warnings(survey, sound)) if survey.is_general else []
    yield from choices
    yield from idle.idle_rules(survey, sound, {fault.at[:2] for fault in choices})
    yield from idle.idle_hazards(survey, sound)


def _endless_loops(survey: Survey, sound: Collection[int]) -> Iterator[Found]:
    loops = {}
    for place in places_of(survey.course, sound):
        rules = survey.rules(*place)
        hole = survey.dice_hole(rules)
        if rules.pick_up is not None and hole not in loops:
            loops[hole] = hole.endless_loop()
        if loop := loops.get(hole):
            yield describe(rules, loop)
