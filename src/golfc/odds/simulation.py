"""Plays many rounds alone, and sets what came of them beside the analysis."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import sqrt

import numpy as np

from golfc.analysis.scores import ExactScores
from golfc.analysis.survey import Survey
from golfc.diagnostics import refusal
from golfc.english import named_holes
from golfc.odds.intervals import Interval, mean_interval
from golfc.odds.throwing.course import CourseThrower, Progress, batches

# Few enough that a batch's arrays stay in the processor's cache.
_ROUNDS_AT_ONCE = 1 << 15
_USUAL_ROUNDS, _USUAL_STROKES = 100_000, 100_000_000
# What lasts a round multiplies a board's positions, and each must be read when it is first met.
_STROKES_WITH_MEMORY = 200_000


@dataclass(frozen=True)
class Sample:
    rounds: int
    seed: int
    # How many rounds came to each score, lowest first.
    counts: dict[int, int]
    hole_means: list[float]

    @cached_property
    def mean(self) -> float:
        return self._sum_of_powers(1) / self.rounds

    @cached_property
    def standard_deviation(self) -> float | None:
        """None for one round, which shows nothing of how rounds differ."""
        if self.rounds == 1:
            return None
        scatter = self.rounds * self._sum_of_powers(2) - self._sum_of_powers(1) ** 2
        return sqrt(scatter / (self.rounds * (self.rounds - 1)))

    @property
    def standard_error(self) -> float | None:
        return self.standard_deviation and self.standard_deviation / sqrt(self.rounds)

    @property
    def interval(self) -> Interval | None:
        error = self.standard_error
        return None if error is None else mean_interval(self.mean, error, self.rounds)

    def _sum_of_powers(self, power: int) -> int:
        return sum(int(score**power) * times for score, times in self.counts.items())


@dataclass(frozen=True)
class Expected:
    """What the analysis says that a simulation should find."""

    hole_means: list[float]
    # Only where the analysis is exact.
    mean_exact: Fraction | None

    @property
    def mean(self) -> float:
        return sum(self.hole_means) if self.mean_exact is None else float(self.mean_exact)


def usual_rounds(survey: Survey, expected: Expected) -> int:
    """Fewer on a course of very many strokes or positions, so that it takes no longer."""
    is_slow = survey.has_memory and survey.course.on_board
    rounds = min(
        _USUAL_ROUNDS, (_STROKES_WITH_MEMORY if is_slow else _USUAL_STROKES) / expected.mean
    )
    return max(2, int(float(f"{rounds:.0e}")))


def simulate(
    survey: Survey,
    tee: str | None,
    rounds: int,
    seed: int,
    *,
    casual: bool = False,
    progress: Progress = lambda rounds: None,
) -> Sample:
    """A casual player must be sure to finish, which `expected_of` checks."""
    thrower = CourseThrower(survey, seed, casual=casual)
    holes = [survey.rules(hole.number, tee) for hole in survey.course.holes]
    strokes = [0] * len(holes)
    counts: Counter[int] = Counter()
    for balls in batches(rounds, _ROUNDS_AT_ONCE):
        totals = np.zeros(balls, np.int64)
        for hole, scores in enumerate(thrower.round(holes, thrower.days(balls))):
            totals += scores
            strokes[hole] += int(scores.sum())
            progress(balls / len(holes))
        lowest = int(totals.min())
        counts.update(dict(enumerate(np.bincount(totals - lowest).tolist(), lowest)))
    made = {score: counts[score] for score in sorted(counts) if counts[score]}
    return Sample(rounds, seed, made, [total / rounds for total in strokes])


def expected_of(survey: Survey, tee: str | None, *, casual: bool = False) -> Expected:
    numbers = [hole.number for hole in survey.course.holes]
    if casual and survey.has_choices:
        return Expected(_casual_means(survey, tee, numbers), None)
    holes = [survey.hole(number, tee) for number in numbers]
    exact = None
    if survey.is_exact:
        scores = (hole.scores for hole in holes)
        exact = sum((s.mean_exact for s in scores if isinstance(s, ExactScores)), Fraction(0))
    return Expected([hole.mean for hole in holes], exact)


def _casual_means(survey: Survey, tee: str | None, numbers: list[int]) -> list[float]:
    choosing = survey.general_hole if survey.is_general else survey.plain_board_hole
    means = {number: choosing(survey.rules(number, tee)).casual.mean for number in numbers}
    if endless := [number for number, mean in means.items() if mean is None]:
        raise refusal(
            "casual-player-stuck",
            f"The casual player can get stuck on {named_holes(endless)} and never picks up, so "
            "some rounds would not end.",
            "Give the course a `pick up at`, or leave out --casual.",
        )
    return [mean for mean in means.values() if mean is not None]
