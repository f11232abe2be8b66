"""What `golfc.match_odds` and `golfc.simulate` return, and their commands' `--json` prints."""

from fractions import Fraction
from typing import Any

from pydantic import Field

from golfc.analysis.result import optional_field
from golfc.analysis.scores import fraction_text
from golfc.analysis.survey import Survey
from golfc.model import Frozen
from golfc.odds.intervals import Interval
from golfc.odds.result import Method, Odds, Weight
from golfc.odds.simulation import Expected, Sample
from golfc.scoring.handicaps import whole_handicap

_OUTCOMES = {1: "win", 0: "halve", -1: "lose"}
_EXACT, _SIMULATED = "A reduced fraction, where exact.", "The 95% interval, where simulated."
_GOLFER = "Where the course has golfers."


class WinChances(Frozen):
    """One side's chances. Listed first among a model's bases, its fields follow the others'."""

    win: float
    halve: float
    lose: float
    win_exact: str | None = optional_field(_EXACT)
    halve_exact: str | None = optional_field(_EXACT)
    lose_exact: str | None = optional_field(_EXACT)
    win_interval: Interval | None = optional_field(_SIMULATED)
    halve_interval: Interval | None = optional_field(_SIMULATED)
    lose_interval: Interval | None = optional_field(_SIMULATED)


class SidePlayer(Frozen):
    name: str
    handicap: int
    tee: str | None
    golfer: str | None = optional_field(_GOLFER)


class _SideHead(Frozen):
    name: str
    players: tuple[SidePlayer, ...]


class SideChances(WinChances, _SideHead):
    """A side, its players and its chances."""


class _FairestHead(Frozen):
    handicaps: tuple[int, ...]


class FairestChances(WinChances, _FairestHead):
    """The first side's chances, off the handicaps that bring the sides closest."""


class ResultChance(Frozen):
    outcome: str
    margin: str
    by: int
    holes_left: int
    chance: float
    chance_exact: str | None = optional_field(_EXACT)
    chance_interval: Interval | None = optional_field(_SIMULATED)


class _OddsHead(Frozen):
    course: str
    format: str
    method: Method
    reason: str | None = optional_field("Why the odds are not exact.")
    rounds: int | None = optional_field("Where simulated.")
    seed: int | None = optional_field("Where simulated.")


class MatchOdds(WinChances, _OddsHead):
    """The first side's chances, and every side's."""

    level: float | None = optional_field("In a medal, that the best total is shared.")
    level_exact: str | None = optional_field(_EXACT)
    level_interval: Interval | None = optional_field(_SIMULATED)
    unblocked: WinChances | None = optional_field("If each ball had the board to itself.")
    sides: tuple[SideChances, ...]
    results: tuple[ResultChance, ...]
    fairest: FairestChances | None


class SimulatedHole(Frozen):
    number: int
    mean: float
    expected_mean: float


class Simulation(Frozen):
    """Many rounds, beside what the analysis expects. One round has no spread, so those are null."""

    course: str
    tee: str | None
    golfer: str | None = optional_field(_GOLFER)
    casual: bool
    rounds: int
    seed: int
    mean: float
    standard_error: float | None
    mean_interval: Interval | None
    standard_deviation: float | None
    expected_mean: float
    expected_mean_exact: str | None = optional_field(_EXACT)
    holes: tuple[SimulatedHole, ...]
    counts: dict[int, int] = Field(description="How many rounds came to each score.")

    @property
    def standard_errors_off(self) -> float | None:
        """How far the mean is from the one expected. None if every round scored the same."""
        error = self.standard_error
        return abs(self.mean - self.expected_mean) / error if error else None


def odds_data(title: str, odds: Odds, fairest: Odds | None) -> MatchOdds:
    competition = odds.competition
    data: dict[str, Any] = {
        "course": title,
        "format": competition.format.name,
        "method": odds.method,
        "reason": odds.reason,
        "rounds": odds.rounds,
        "seed": odds.seed,
        **_chances(odds, odds.outcomes()),
    }
    if competition.format.contest == "medal":
        data |= _chances(odds, {"level": odds.tally.level})
    if odds.alone:
        data["unblocked"] = _chances(odds.alone, odds.alone.outcomes())
    data["sides"] = [_side(odds, side) for side in range(len(competition.sides))]
    data["results"] = [
        {
            "outcome": _OUTCOMES[margin.sign],
            "margin": margin.text(competition.format.contest),
            "by": margin.by,
            "holes_left": margin.left,
            **_chances(odds, {"chance": weight}),
        }
        for margin, weight in odds.results
    ]
    data["fairest"] = fairest and {
        "handicaps": [entrant.handicap for entrant in fairest.competition.entrants],
        **_chances(fairest, fairest.outcomes()),
    }
    return MatchOdds.model_validate(data)


def simulation_data(
    survey: Survey, tee: str | None, found: Sample, expected: Expected, *, casual: bool
) -> Simulation:
    means = zip(found.hole_means, expected.hole_means, strict=True)
    return Simulation(
        course=survey.course.title,
        tee=tee,
        golfer=survey.golfer,
        casual=casual,
        rounds=found.rounds,
        seed=found.seed,
        mean=found.mean,
        standard_error=found.standard_error,
        mean_interval=found.interval,
        standard_deviation=found.standard_deviation,
        expected_mean=expected.mean,
        expected_mean_exact=_text(expected.mean_exact),
        holes=tuple(
            SimulatedHole(number=number, mean=mean, expected_mean=analysed)
            for number, (mean, analysed) in enumerate(means, 1)
        ),
        counts=found.counts,
    )


def _side(odds: Odds, number: int) -> dict[str, Any]:
    side = odds.competition.sides[number]
    players = [odds.competition.entrants[player] for player in side.players]
    return {
        "name": side.name,
        "players": [
            {
                "name": p.name,
                "handicap": whole_handicap(p.handicap),
                "tee": p.tee,
                "golfer": p.golfer,
            }
            for p in players
        ],
        **_chances(odds, odds.outcomes(number)),
    }


def _chances(odds: Odds, weights: dict[str, Weight]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for name, weight in weights.items():
        data[name] = odds.chance(weight)
        data[f"{name}_exact"] = _text(odds.exactly(weight))
        data[f"{name}_interval"] = odds.interval(weight)
    return data


def _text(value: Fraction | None) -> str | None:
    return None if value is None else fraction_text(value.numerator, value.denominator)
