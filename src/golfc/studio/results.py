"""Results: a course's mistakes and figures, cut down to what the page shows."""

from math import isinf, isnan

from golfc import workbench
from golfc.analysis.survey import Survey
from golfc.check.examine import Examined
from golfc.diagnostics import Diagnostic, Source
from golfc.files import name_of

_MOST_MISTAKES = 50
# What stands in a heat map for a square from which the ball may never be holed.
_TRAPPED = -1


def units(text: str, offset: int) -> int:
    """An offset as JavaScript counts it."""
    return len(text[:offset].encode("utf-16-le", "surrogatepass")) // 2


def figures(examined: Examined, tee: str | None, hole: int | None) -> dict[str, object]:
    """With errors there are only the mistakes. `hole` is the one whose heat map is wanted."""
    found = sorted(examined.diagnostics, key=lambda each: each.severity != "error")
    mistakes = [_mistake(each, examined.compiled.source) for each in found[:_MOST_MISTAKES]]
    if (survey := examined.survey) is None:
        return {"mistakes": mistakes, "figures": None}
    analysis = workbench.analyze(survey, tee if tee in survey.course.tees else None)
    shown = {"par", "mean", "distribution", "under_par", "percentiles"}
    of_hole = {"number", "name", "index", "yards", "metres", "hazards", *shown}
    parts = {"round": shown, "holes": {"__all__": of_hole}, "course": True, "tee": True}
    data = analysis.model_dump(mode="json", include=parts)  # type: ignore[arg-type]
    if hole and survey.course.on_board and hole <= len(survey.course.holes):
        data["heat"] = {"hole": hole, "to_go": _to_go(survey, hole, analysis.tee)}
    return {"mistakes": mistakes, "figures": data}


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


def _to_go(survey: Survey, number: int, tee: str | None) -> list[list[float | None]]:
    grid = survey.board_hole(survey.rules(number, tee)).to_go_grid
    return [
        [None if isnan(left) else _TRAPPED if isinf(left) else round(left, 2) for left in row]
        for row in grid.tolist()
    ]
