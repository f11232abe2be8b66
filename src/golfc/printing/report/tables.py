"""Gathers the rows of the report's tables: hazards, house rules and tee sets."""

from dataclasses import dataclass
from typing import Literal

from golfc.analysis.result import Analysis, HoleAnalysis
from golfc.analysis.survey import Survey
from golfc.describe.styles import tee_colours
from golfc.model import Course
from golfc.rules.hole import HoleRules

_TIE = 1e-9


@dataclass(frozen=True)
class Lengths:
    """Lengths in the unit that the course was written in."""

    unit: Literal["yards", "metres"]

    @classmethod
    def of(cls, course: Course) -> "Lengths":
        in_metres = any(h.metres for h in course.holes) and not any(h.yards for h in course.holes)
        return cls("metres" if in_metres else "yards")

    def total(self, *holes: HoleAnalysis | HoleRules) -> int | None:
        """None unless every hole has a length."""
        lengths = [getattr(hole, self.unit) for hole in holes]
        return None if None in lengths else sum(lengths)


@dataclass(frozen=True)
class Hazard:
    name: str
    holes: list[int]
    # On how many holes of a round it bites, on average.
    bites: float
    worst_chance: float
    worst_holes: list[int]


@dataclass(frozen=True)
class TeeSet:
    name: str
    colour: str
    length: int | None
    par: int
    mean: float
    # The par and the mean of each hole.
    holes: list[tuple[int, float]]


def hazards(analysis: Analysis) -> list[Hazard]:
    """The one that bites most comes first."""
    chances: dict[str, dict[int, float]] = {}
    for hole in analysis.holes:
        for name, chance in hole.hazards.items():
            chances.setdefault(name, {})[hole.number] = chance
    found = []
    for name, by_hole in chances.items():
        worst = max(by_hole.values())
        worst_holes = [number for number, chance in by_hole.items() if chance >= worst - _TIE]
        found.append(Hazard(name, list(by_hole), sum(by_hole.values()), worst, worst_holes))
    return sorted(found, key=lambda hazard: (-round(hazard.bites, 9), hazard.name))


def tee_sets(survey: Survey) -> list[TeeSet]:
    course = survey.course
    numbers = [hole.number for hole in course.holes]
    return [
        TeeSet(
            name=tee,
            colour=colour,
            length=Lengths.of(course).total(*(survey.rules(n, tee) for n in numbers)),
            par=survey.total_par(tee),
            mean=survey.mean(tee),
            holes=[(survey.par(n, tee), survey.hole(n, tee).mean) for n in numbers],
        )
        for tee, colour in tee_colours(course.tees).items()
    ]
