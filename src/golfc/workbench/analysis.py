"""Analysis: how a course plays, with the extras that `analyze` can be asked for."""

from collections.abc import Sequence
from typing import Literal

from golfc.analysis.result import Analysis
from golfc.analysis.summary import narrowed, summarise
from golfc.analysis.survey import Survey


def analyze(
    survey: Survey,
    tee: str | None = None,
    *,
    hole: int | None = None,
    targets: Sequence[int] = (),
    casual: bool = False,
    impact: bool = False,
    advice: Literal["none", "brief", "full"] = "none",
) -> Analysis:
    """`targets` are scores to break. For a rule put in or left out, analyse what `tried` gives."""
    tee = survey.tee_named(tee)
    if hole is not None:
        survey.require_hole(hole)
    analysis = summarise(survey, tee, casual=casual)
    if impact:
        from golfc.design.impact import impacts

        analysis = analysis.model_copy(update={"impact": tuple(impacts(survey, tee))})
    if advice != "none" and survey.is_general:
        from golfc.advice import advise

        given = advise(survey, tee, hole, full=advice == "full")
        analysis = analysis.model_copy(update={"advice": given})
    return narrowed(analysis, hole, targets)
