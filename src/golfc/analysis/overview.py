"""Overviews of an analysis: its holes by kind of score, by hazard, by tee set and by difficulty."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from golfc.analysis.result import Analysis, HoleAnalysis
from golfc.analysis.survey import Survey
from golfc.model import Course
from golfc.rules.hole import HoleRules

# From two under par or better, to three over or worse.
SCORE_KINDS = ("eagle", "birdie", "par", "bogey", "double", "worse")
# Chances, and averages, that are this near are taken to be equal.
_SAME_CHANCE, _SAME_MEAN = 1e-9, 1e-7


@dataclass(frozen=True)
class HazardTotal:
    name: str
    holes: list[int]
    # On how many holes of a round it bites, on average.
    bites: float
    worst_chance: float
    worst_holes: list[int]


@dataclass(frozen=True)
class TeeSetTotal:
    name: str
    length: int | None
    par: int
    mean: float
    # The par and the mean of each hole.
    holes: list[tuple[int, float]]


def score_kind(score: int, par: int) -> str:
    return SCORE_KINDS[min(max(score - par + 2, 0), 5)]


def make_up(hole: HoleAnalysis) -> dict[str, float]:
    """The chance of each kind of score."""
    chances = dict.fromkeys(SCORE_KINDS, 0.0)
    for score, chance in hole.distribution.items():
        chances[score_kind(score, hole.par)] += chance
    return chances


def length_unit(course: Course) -> Literal["yards", "metres"]:
    """The one that the course was written in."""
    in_metres = any(h.metres for h in course.holes) and not any(h.yards for h in course.holes)
    return "metres" if in_metres else "yards"


def total_length(holes: Sequence[HoleAnalysis | HoleRules], unit: str) -> int | None:
    """None unless every hole has a length."""
    lengths = [getattr(hole, unit) for hole in holes]
    return None if None in lengths else sum(lengths)


def hazard_totals(analysis: Analysis) -> list[HazardTotal]:
    """The one that bites most comes first."""
    chances: dict[str, dict[int, float]] = {}
    for hole in analysis.holes:
        for name, chance in hole.hazards.items():
            chances.setdefault(name, {})[hole.number] = chance
    found = []
    for name, by_hole in chances.items():
        worst = max(by_hole.values())
        worst_holes = [
            number for number, chance in by_hole.items() if chance >= worst - _SAME_CHANCE
        ]
        found.append(HazardTotal(name, list(by_hole), sum(by_hole.values()), worst, worst_holes))
    return sorted(found, key=lambda hazard: (-round(hazard.bites, 9), hazard.name))


def tee_set_totals(survey: Survey) -> list[TeeSetTotal]:
    numbers, unit = [hole.number for hole in survey.course.holes], length_unit(survey.course)
    return [
        TeeSetTotal(
            name=tee,
            length=total_length([survey.rules(n, tee) for n in numbers], unit),
            par=survey.total_par(tee),
            mean=survey.mean(tee),
            holes=[(survey.par(n, tee), survey.hole(n, tee).mean) for n in numbers],
        )
        for tee in survey.course.tees
    ]


def over_par(hole: HoleAnalysis) -> float:
    return hole.mean - hole.par


def hardest_and_easiest(holes: Sequence[HoleAnalysis]) -> list[list[HoleAnalysis]]:
    ends = max(map(over_par, holes)), min(map(over_par, holes))
    return [[hole for hole in holes if abs(over_par(hole) - end) <= _SAME_MEAN] for end in ends]


def misplaced(holes: Sequence[HoleAnalysis]) -> list[HoleAnalysis]:
    """By index: those that are over a third of the course from any place that they earn."""
    found = []
    for rank, hole in enumerate(sorted(holes, key=lambda hole: hole.index)):
        harder = sum(over_par(other) > over_par(hole) + _SAME_MEAN for other in holes)
        as_hard = sum(over_par(other) >= over_par(hole) - _SAME_MEAN for other in holes)
        astray = max(harder - rank, rank - (as_hard - 1))
        if hole.index != hole.derived_index and astray > len(holes) / 3:
            found.append(hole)
    return found


def tees_alike(
    survey: Survey, tee: str | None, numbers: list[int]
) -> dict[tuple[str, ...], list[int]]:
    """The tee sets that score just as this one does from another length, and on which holes."""
    found: dict[tuple[str, ...], list[int]] = {}
    for number in numbers:
        length = survey.rules(number, tee).yards
        alike = tuple(
            other
            for other in survey.course.tees
            if survey.rules(number, other).yards != length
            and survey.par(number, other) == survey.par(number, tee)
            and survey.hole(number, other).scores == survey.hole(number, tee).scores
        )
        if alike:
            found.setdefault(alike, []).append(number)
    return found
