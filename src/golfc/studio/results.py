"""Results: a course's mistakes and figures, cut down to what the page shows."""

from dataclasses import replace
from math import isinf, isnan
from typing import TypedDict

from golfc.analysis.summary import _require_few_scores
from golfc.analysis.survey import Survey
from golfc.check.examine import Examined, examine_compiled
from golfc.compiler.result import Compiled
from golfc.diagnostics import Diagnostic, Source
from golfc.files import name_of

_MOST_MISTAKES = 50
# What stands in a heat map for a square from which the ball may never be holed.
_TRAPPED = -1
# The chart leaves out the scores that are this much rarer than the likeliest.
_TOO_RARE = 150


class Whose(TypedDict):
    """Whose figures are wanted. One that the course no longer has means its first."""

    tee: str | None
    golfer: str | None


def survey_for(survey: Survey, whose: Whose) -> tuple[Survey, str | None]:
    course, tee, golfer = survey.course, whose["tee"], whose["golfer"]
    own = survey.for_golfer(golfer if golfer in course.golfers else None)
    return own, tee if tee in course.tees else course.tee_sets[0]


def units(text: str, offset: int) -> int:
    """An offset as JavaScript counts it."""
    return len(text[:offset].encode("utf-16-le", "surrogatepass")) // 2


def figures(examined: Examined, whose: Whose, hole: int | None) -> dict[str, object]:
    """With errors there are only the mistakes. `hole` is the one that is being painted."""
    found = hole_figures(examined, whose, hole)
    return found | {"figures": examined.survey and _round(*survey_for(examined.survey, whose))}


def hole_figures(examined: Examined, whose: Whose, hole: int | None) -> dict[str, object]:
    found = sorted(examined.diagnostics, key=lambda each: each.severity != "error")
    mistakes = [_mistake(each, examined.compiled.source) for each in found[:_MOST_MISTAKES]]
    survey = examined.survey
    if survey and hole and survey.course.on_board and hole <= len(survey.course.holes):
        return {"mistakes": mistakes, "hole": _painted(*survey_for(survey, whose), hole)}
    return {"mistakes": mistakes, "hole": None}


def examine_hole(compiled: Compiled, hole: int) -> Examined:
    """One hole alone, which is quick enough to follow a brush. Nothing may last the round."""
    alone = replace(compiled, sound_holes=compiled.sound_holes & {hole})
    return examine_compiled(alone, warnings=False)


def _round(survey: Survey, tee: str | None) -> dict[str, object]:
    """Not a whole analysis, which spends a fifth of its time on hazards that the page omits."""
    numbers = [hole.number for hole in survey.course.holes]
    solved = [survey.hole(number, tee) for number in numbers]
    with survey.book.budget.apart(shared=True):
        scores = [hole.scores for hole in solved]
    _require_few_scores(scores)
    total, par = survey.total(numbers, tee), survey.total_par(tee)
    least = max(total.chances.values()) / _TOO_RARE
    return {
        "par": par,
        "mean": total.mean,
        "under_par": total.chance_under(par),
        "likely": list(total.percentiles((5, 95)).values()),
        "chances": [each for each in total.chances.items() if each[1] > least],
        "holes": [
            {"par": survey.par(number, tee), "mean": own.mean, "index": index}
            for number, own, index in zip(numbers, scores, survey.indexes(tee), strict=True)
        ],
    }


def _mistake(found: Diagnostic, source: Source) -> dict[str, object]:
    span, fix = found.span, found.fix
    is_here = span is not None and span.source.name == source.name
    return {
        "severity": found.severity,
        "message": found.message,
        "hint": found.hint,
        "where": f"Line {found.line}" if is_here else f"{name_of(found.file)}, line {found.line}",
        "span": span and is_here and [units(source.text, at) for at in (span.start, span.end)],
        "fix": fix
        and is_here
        and {
            "from": units(source.text, fix.span.start),
            "to": units(source.text, fix.span.end),
            "insert": fix.replacement,
        },
    }


def _painted(survey: Survey, tee: str | None, number: int) -> dict[str, object]:
    solved = survey.board_hole(survey.rules(number, tee))
    to_go = [
        [None if isnan(left) else _TRAPPED if isinf(left) else round(left, 2) for left in row]
        for row in solved.to_go_grid.tolist()
    ]
    return {"number": number, "par": survey.par(number, tee), "mean": solved.mean, "to_go": to_go}
