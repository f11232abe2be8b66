"""Proves that every throw on every hole leads to a score."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import log10

from golfc import limits
from golfc.analysis.scores import digits_of_total
from golfc.analysis.survey import Survey
from golfc.budget import OverBudgetError
from golfc.check.counterexamples import (
    HOLES,
    Found,
    cause,
    describe,
    merged,
    missing_fact,
    too_much_work,
)
from golfc.check.forecast import forecast
from golfc.check.wording import places_of
from golfc.compiler.validate import validate
from golfc.diagnostics import Diagnostic, Fault, FieldPath, GolfError, path_text
from golfc.model import Course, Expression
from golfc.rules.hole import HoleRules
from golfc.rules.mentions import names_in

_LONG_FRACTION = 10_000
# Holes that depend on each other are all laid out first. Solving then takes this share of the work.
_TO_SOLVE_DICE, _TO_SOLVE_A_BOARD = 0.5, 0.25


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
    numbers = None if numbers is None else list(numbers)
    first, *others = survey.every_golfer
    if faults := _prove_for(first, numbers):
        return faults
    for golfer in others:
        if faults := _prove_for(golfer, numbers):
            said = f" The golfer is `{golfer.golfer}`."
            return [replace(fault, message=fault.message + said) for fault in faults]
    return []


def _prove_for(survey: Survey, numbers: list[int] | None) -> list[Fault]:
    course = survey.course
    places = places_of(course, numbers)
    holes: list[HoleRules] = []
    found: list[Found] = []
    try:
        for place in places:
            holes.append(survey.rules(*place))
    except OverBudgetError as error:
        said, numbered = error.diagnostics[0], [hole.number for hole in course.holes]
        at = ("holes", numbered.index(place[0]))
        return [Fault(said.code, said.message, at, said.hint)]
    # Each hole starts from where the last left off, so none can be run until all can.
    if survey.has_memory and (found := [Found(f, x) for x in holes if (f := _bad_setting(x))]):
        return merged(found)
    is_whole = len(places) == len(places_of(course))
    spare = survey.has_memory * (_TO_SOLVE_A_BOARD if course.on_board else _TO_SOLVE_DICE)
    if refused := forecast(survey, holes, partial(_work_on, survey), spare):
        return [refused]
    for rules in holes:
        try:
            found += faults_on(survey, rules)
        except OverBudgetError as error:
            return [*merged(found), too_much_work(rules, error)]
    if survey.has_memory and is_whole and not found:
        refused = forecast(survey, holes[::-1], lambda rules: survey.general_hole(rules).solution)
        if refused:
            return [refused]
    faults = merged(found)
    if course.on_board:
        from golfc.check.board import board_errors

        unsound = {one.rules.hole.number for one in found}
        return faults + board_errors(survey, sorted({n for n, _ in places} - unsound))
    if faults or not is_whole:
        return faults
    try:
        return list(_too_many_digits(survey))[:1]
    except OverBudgetError as error:
        said = error.diagnostics[0]
        return [Fault(said.code, said.message, (), said.hint)]


def _work_on(survey: Survey, rules: HoleRules) -> object:
    """All that proving a hole takes, but for solving one that depends on those after it."""
    if faults_on(survey, rules) or survey.has_memory:
        return None
    return (
        survey.board_hole(rules).playable if survey.course.on_board else survey.solved(rules).scores
    )


def sound_among(survey: Survey, validated: Iterable[int]) -> list[int]:
    """The holes that prove sound, on a course that has errors. Dependent ones must all do so."""
    numbers, sound = sorted(validated), []
    for group in [numbers] if survey.has_memory else [[number] for number in numbers]:
        with suppress(GolfError):
            sound += [] if prove(survey, group) else group
    return sound


def faults_on(survey: Survey, rules: HoleRules) -> list[Found]:
    if fault := _bad_setting(rules):
        return [Found(fault, rules)]
    return [describe(rules, example) for example in survey.solved(rules).counterexamples]


def _bad_setting(rules: HoleRules) -> Fault | None:
    """A `pick up at`, or a counter's start, that cannot be worked out on this hole."""
    for name, counter in rules.counters.items():
        if rules.scope().number(counter.start) is None:
            at = (*rules.declaration(name)[:-1], "start")
            if fault := _missing_in(rules, counter.start, at):
                return fault
            message = f"On {HOLES}, the start of `{name}` {_no_number(rules, counter.start)}."
            return Fault("out-of-range", message, cause(rules, at), "Give it another start.")
    return _bad_pick_up(rules)


def _no_number(rules: HoleRules, expression: Expression) -> str:
    try:
        with suppress(OverflowError):
            rules.scope().term(expression, [])
    except ZeroDivisionError:
        return "divides by zero"
    return "comes to too large a number"


def _missing_in(rules: HoleRules, expression: Expression, at: FieldPath) -> Fault | None:
    lacking = (each for each in names_in(expression, at) if rules.facts.get(each[0]) is None)
    return next((missing_fact(rules, name, place) for name, place in lacking), None)


def _bad_pick_up(rules: HoleRules) -> Fault | None:
    if rules.pick_up_setting is None or 1 <= (rules.pick_up or 0) <= limits.STROKES:
        return None
    at, expression = rules.pick_up_setting
    if fault := _missing_in(rules, expression, at):
        return fault
    what = _no_number(rules, expression) if rules.pick_up is None else f"comes to {rules.pick_up:,}"
    message = f"On {HOLES}, `pick up at` {what}."
    hint = f"It must be from 1 to the limit of {limits.STROKES}."
    return Fault("out-of-range", message, cause(rules, at), hint)


def _too_many_digits(survey: Survey) -> Iterator[Fault]:
    course = survey.course
    for tee in course.tee_sets:
        holes = [survey.dice_hole(survey.rules(hole.number, tee)) for hole in course.holes]
        digits = digits_of_total([hole.scores for hole in holes])
        length = int(sum(log10(hole.scores.total) for hole in holes))
        if survey.has_memory:
            # Each hole's fractions already hold those of the holes before it.
            most = int(max(log10(hole.scores.total) for hole in holes))
            digits, length = digits * (1 + most) // (1 + length), most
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
