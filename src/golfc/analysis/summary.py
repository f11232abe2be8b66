"""Gathers a survey's figures for one tee set into an `Analysis`."""

from collections.abc import Sequence
from math import prod
from typing import Any

from golfc import limits
from golfc.analysis.result import Analysis, Casual
from golfc.analysis.scores import ExactScores, FloatScores, Scores, fraction_text, total_of
from golfc.analysis.survey import Survey
from golfc.diagnostics import refusal
from golfc.english import named_holes

PERCENTILES = (5, 25, 50, 75, 95)


def summarise(survey: Survey, tee: str | None = None, *, casual: bool = False) -> Analysis:
    course = survey.course
    tee = tee or course.tee_sets[0]
    numbers = [hole.number for hole in course.holes]
    rules = {number: survey.rules(number, tee) for number in numbers}
    solved = {number: survey.hole(number, tee) for number in numbers}
    scores, bites = {}, {}
    # Both at once, because a large board keeps only its latest holes' workings.
    with survey.book.budget.apart(shared=True):
        for number, worked in solved.items():
            scores[number], bites[number] = worked.scores, worked.bites
    pars = {number: survey.par(number, tee) for number in numbers}
    casuals = {}
    if casual and survey.has_choices:
        choosing = survey.general_hole if survey.is_general else survey.plain_board_hole
        casuals = {n: choosing(rules[n]).casual for n in numbers}

    indexes = zip(survey.indexes(tee), survey.derived_indexes(tee), strict=True)
    holes = [
        {
            **_figures(scores[hole.number], pars[hole.number]),
            "number": hole.number,
            "name": hole.name,
            "index": index,
            "derived_index": derived,
            "yards": rules[hole.number].yards,
            "metres": rules[hole.number].metres,
            "hazards": bites[hole.number],
            "casual": casuals.get(hole.number),
        }
        for hole, (index, derived) in zip(course.holes, indexes, strict=True)
    ]
    _require_few_scores(list(scores.values()))
    nines = [numbers[i : i + 9] for i in range(0, len(numbers), 9)]
    totals = [survey.total(nine, tee) for nine in nines]
    whole = survey.total(numbers, tee) if survey.has_memory and nines[1:] else total_of(totals)
    return Analysis.model_validate(
        {
            "course": course.title,
            "game": course.games[0].name,
            "tee": tee,
            "golfer": survey.golfer,
            "tees": course.tees,
            "holes": holes,
            "nines": [
                {
                    **_figures(total, sum(pars[number] for number in nine)),
                    "name": _name_of(nine, len(nines)),
                    "holes": nine,
                }
                for nine, total in zip(nines, totals, strict=True)
                if len(nines) > 1
            ],
            "round": {
                **_figures(whole, sum(pars.values())),
                "standard_scratch_score": whole.mean,
                "casual": _casual_round(survey, tee, list(casuals.values())) if casuals else None,
            },
        }
    )


def narrowed(analysis: Analysis, hole: int | None, targets: Sequence[int]) -> Analysis:
    """Keeps just one hole, if given, and adds its or the round's chance of breaking each target."""
    part = analysis.round if hole is None else analysis.holes[hole - 1]
    chances = part.distribution.items()
    breaking = {target: min(1.0, sum(p for s, p in chances if s < target)) for target in targets}
    changes: dict[str, object] = {"breaking": breaking or None}
    if hole is not None:
        changes["holes"] = (part,)
        changes["impact"] = analysis.impact and tuple(
            impact.model_copy(update={"holes": here})
            for impact in analysis.impact
            if (here := tuple(each for each in impact.holes if each.number == hole))
        )
    return analysis.model_copy(update=changes)


def _require_few_scores(holes: Sequence[Scores]) -> None:
    """Exact rounds are limited by their digits, but on a board a rare square makes a long tail."""
    span = sum(max(hole.chances) - min(hole.chances) for hole in holes)
    if span > limits.SCORE_SPAN and isinstance(holes[0], FloatScores):
        message = (
            f"The holes' scores range over {span:,} strokes in all, which is past the limit of "
            f"{limits.SCORE_SPAN:,}."
        )
        hint = "Add a `pick up at`, or look for a square that the ball almost never leaves."
        raise refusal("board-too-hard", message, hint)


def _name_of(nine: Sequence[int], nines: int) -> str:
    if nines == 2:
        return "Out" if nine[0] == 1 else "In"
    return named_holes(nine).capitalize()


def _figures(scores: Scores, par: int) -> dict[str, Any]:
    figures = {
        "par": par,
        "mean": scores.mean,
        "standard_deviation": scores.standard_deviation,
        "percent_over_par": 100 * (scores.mean - par) / par,
        "under_par": scores.chance_under(par),
        "percentiles": scores.percentiles(PERCENTILES),
        "distribution": scores.chances,
    }
    if isinstance(scores, ExactScores):
        figures["mean_exact"] = fraction_text(scores.moment, scores.total)
        figures["distribution_exact"] = {
            score: fraction_text(weight, scores.total) for score, weight in scores.weights.items()
        }
    return figures


def _casual_round(survey: Survey, tee: str | None, holes: list[Casual]) -> Casual:
    means = [hole.mean for hole in holes if hole.mean is not None]
    distribution = {}
    if survey.has_memory and all(hole.distribution for hole in holes):
        from golfc.analysis.general.problem import CASUAL

        round = survey.general_hole(survey.rules(1, tee)).round
        distribution = round.total(range(len(holes)), CASUAL).chances
    elif all(hole.distribution for hole in holes):
        parts = [FloatScores(hole.distribution, 0) for hole in holes]
        _require_few_scores(parts)
        distribution = total_of(parts).chances
    return Casual(
        mean=sum(means) if len(means) == len(holes) else None,
        stuck=1 - prod(1 - hole.stuck for hole in holes),
        distribution=distribution,
    )
