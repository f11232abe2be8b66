"""Odds: who wins a competition, and what many simulated rounds come to."""

from collections.abc import Callable
from dataclasses import dataclass

from golfc.analysis.survey import Survey
from golfc.odds import simulation
from golfc.odds.data import MatchOdds, Simulation, odds_data, simulation_data
from golfc.odds.forecast import fairest_odds, simulated, usual_rounds, worked_out
from golfc.odds.result import Odds
from golfc.odds.throwing.course import Progress
from golfc.scoring.formats import OneSideError
from golfc.workbench import seed_or_new
from golfc.workbench.entries import Entries


@dataclass(frozen=True)
class Forecast:
    """The odds as whole-number weights, which a view can add up without rounding."""

    course: str
    odds: Odds
    fairest: Odds | None

    def data(self) -> MatchOdds:
        return odds_data(self.course, self.odds, self.fairest)


def forecast(
    survey: Survey,
    entries: Entries,
    rounds: int | None = None,
    seed: int = 1,
    progress: Progress = lambda share: None,
    meanwhile: Callable[[Odds], None] = lambda alone: None,
) -> Forecast:
    """The last four count only where the odds must be simulated.

    Where balls meet, `meanwhile` is given the odds if they did not, before any round is played.
    """
    competition = entries.competition(survey, 2)
    if len(competition.sides) < 2:
        raise OneSideError("Odds take two players or more.")
    if (odds := worked_out(survey, competition)) is None:
        total = rounds or usual_rounds(survey, competition)
        odds = simulated(survey, competition, total, seed, lambda n: progress(n / total), meanwhile)
    return Forecast(survey.course.title, odds, fairest_odds(survey, competition))


def simulate(
    survey: Survey,
    tee: str | None = None,
    rounds: int | None = None,
    seed: int | None = None,
    *,
    casual: bool = False,
    progress: Progress = lambda share: None,
) -> Simulation:
    tee, casual = survey.tee_named(tee), casual and survey.has_choices
    expected = simulation.expected_of(survey, tee, casual=casual)
    total = rounds or simulation.usual_rounds(survey, expected)
    progress(0)
    found = simulation.simulate(
        survey, tee, total, seed_or_new(seed), casual=casual, progress=lambda n: progress(n / total)
    )
    return simulation_data(survey, tee, found, expected, casual=casual)
