"""Remarks: sentences for what a table of figures would leave a designer to wonder at."""

from collections.abc import Mapping

from golfc.analysis import pick_up
from golfc.analysis.overview import tees_alike
from golfc.analysis.result import Analysis
from golfc.analysis.survey import Survey
from golfc.english import listed, named_holes


def on_tees(survey: Survey, analysis: Analysis) -> list[str]:
    """Where tee sets of different lengths play alike. That which covers most holes comes first."""
    found = tees_alike(survey, analysis.tee, [hole.number for hole in analysis.holes])
    remarks = []
    for others, numbers in sorted(found.items(), key=lambda item: -len(item[1])):
        where = (
            "every hole" if len(numbers) == len(survey.course.holes) > 1 else named_holes(numbers)
        )
        remarks.append(
            f"The {listed([analysis.tee, *others])} tees play alike on {where}: "
            "no rule tells their lengths apart."
        )
    return remarks


def on_hazards(survey: Survey, analysis: Analysis) -> list[str]:
    """Where a hazard bites and yet changes no score."""
    found = pick_up.hidden_hazards(survey, analysis.tee, [hole.number for hole in analysis.holes])
    return [on_pick_up(name, holes) for name, holes in found.items()]


def on_pick_up(name: str, pick_ups: Mapping[int, int]) -> str:
    """`pick_ups` are by hole."""
    why = pick_up.reason(set(pick_ups.values()))
    return f"On {named_holes(pick_ups)}, {name} changes no score: {why}."
