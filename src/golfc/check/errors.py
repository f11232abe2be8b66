"""Proves that every throw on every hole leads to a score."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from math import log10

from golfc import limits
from golfc.analysis.scores import digits_of_total
from golfc.analysis.survey import Survey
from golfc.budget import OverBudgetError
from golfc.check.counterexamples import HOLES, Found, cause, describe, merged, missing_fact
from golfc.check.wording import places_of
from golfc.compiler.validate import validate
from golfc.diagnostics import Diagnostic, Fault, GolfError, path_text
from golfc.model import Course
from golfc.rules.hole import HoleRules
from golfc.rules.mentions import names_in

_LONG_FRACTION = 10_000


def proved(course: Course) -> Survey:
    """For a course that was made or changed in Python, and so has no text to point into."""
    survey = Survey(course)
    if faults := validate(course).faults or prove(survey):
        raise GolfError(
            Diagnostic(fault.code, fault.message, hint=fault.hint, path=path_text(fault.at))
            for fault in faults
        )
    return survey


def prove(survey: Survey, numbers: Iterable[int] | None = None) -> list[Fault]:
    """The errors in running these holes, all by default. They must have been validated."""
    course = survey.course
    found: list[Found] = []
    places = places_of(course, numbers)
    for number, tee in places:
        try:
            found += faults_on(survey, survey.rules(number, tee))
        except OverBudgetError as error:
            said = error.diagnostics[0]
            label = "the work runs out on this hole"
            at = ("holes", [hole.number for hole in course.holes].index(number))
            return [*merged(found), Fault(said.code, said.message, at, said.hint, label)]
    faults = merged(found)
    if course.on_board:
        from golfc.check.board import board_errors

        unsound = {one.rules.hole.number for one in found}
        return faults + board_errors(survey, sorted({n for n, _ in places} - unsound))
    if faults or len(places) < len(places_of(course)):
        return faults
    return list(_too_many_digits(survey))[:1]


def sound_among(survey: Survey, validated: Iterable[int]) -> list[int]:
    """The holes that prove sound, each by itself, on a course that has errors."""
    sound = []
    for number in sorted(validated):
        with suppress(GolfError):
            sound += [] if prove(survey, [number]) else [number]
    return sound


def faults_on(survey: Survey, rules: HoleRules) -> list[Found]:
    if fault := _bad_pick_up(rules):
        return [Found(fault, rules)]
    return [describe(rules, example) for example in survey.solved(rules).counterexamples]


def _bad_pick_up(rules: HoleRules) -> Fault | None:
    if rules.pick_up_setting is None or 1 <= (rules.pick_up or 0) <= limits.STROKES:
        return None
    at, expression = rules.pick_up_setting
    for name, place in names_in(expression, at):
        if rules.facts.get(name) is None:
            return missing_fact(rules, name, place)
    comes_to = "too large a number" if rules.pick_up is None else f"{rules.pick_up:,}"
    message = f"On {HOLES}, `pick up at` comes to {comes_to}."
    hint = f"It must be from 1 to the limit of {limits.STROKES}."
    return Fault("out-of-range", message, cause(rules, at), hint)


def _too_many_digits(survey: Survey) -> Iterator[Fault]:
    course = survey.course
    for tee in course.tee_sets:
        holes = [survey.dice_hole(survey.rules(hole.number, tee)) for hole in course.holes]
        digits = digits_of_total([hole.scores for hole in holes])
        length = int(sum(log10(hole.scores.total) for hole in holes))
        # Reducing a fraction takes time that grows with the square of its length.
        most = limits.EXACT_DIGITS * _LONG_FRACTION // max(length, _LONG_FRACTION)
        if digits > most:
            longest = max(holes, key=lambda hole: hole.scores.total).rules
            at = cause(longest, longest.pick_up_setting[0]) if longest.pick_up_setting else ()
            message = (
                f"The exact chances for a round would take {digits:,} digits to write down, "
                f"which is past the limit of {most:,}"
                f"{' for fractions so long' * (most < limits.EXACT_DIGITS)}."
            )
            yield Fault("too-many-digits", message, at, "Pick up sooner, or play fewer holes.")
