"""Odds and simulations as the data that `--json` prints."""

from fractions import Fraction
from typing import Any

from golfc.analysis.scores import fraction_text
from golfc.analysis.survey import Survey
from golfc.odds.result import Odds, Weight
from golfc.odds.simulation import Expected, Simulation

_OUTCOMES = {1: "win", 0: "halve", -1: "lose"}


def odds_data(survey: Survey, odds: Odds, fairest: Odds | None) -> dict[str, Any]:
    competition = odds.competition
    data: dict[str, Any] = {
        "course": survey.course.title,
        "format": competition.format.name,
        "method": odds.method,
    }
    if odds.reason:
        data["reason"] = odds.reason
    if odds.rounds:
        data |= {"rounds": odds.rounds, "seed": odds.seed}
    data |= _chances(odds, odds.outcomes())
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
    return data


def simulation_data(
    survey: Survey, tee: str | None, found: Simulation, expected: Expected, *, casual: bool
) -> dict[str, Any]:
    means = zip(found.hole_means, expected.hole_means, strict=True)
    return {
        "course": survey.course.title,
        "tee": tee,
        "casual": casual,
        "rounds": found.rounds,
        "seed": found.seed,
        "mean": found.mean,
        "standard_error": found.standard_error,
        "mean_interval": found.interval,
        "standard_deviation": found.standard_deviation,
        "expected_mean": expected.mean,
        **_exact("expected_mean", expected.mean_exact),
        "holes": [
            {"number": number, "mean": mean, "expected_mean": analysed}
            for number, (mean, analysed) in enumerate(means, 1)
        ],
        "counts": found.counts,
    }


def _side(odds: Odds, number: int) -> dict[str, Any]:
    side = odds.competition.sides[number]
    players = [odds.competition.entrants[player] for player in side.players]
    return {
        "name": side.name,
        "players": [{"name": p.name, "handicap": p.handicap, "tee": p.tee} for p in players],
        **_chances(odds, odds.outcomes(number)),
    }


def _chances(odds: Odds, weights: dict[str, Weight]) -> dict[str, Any]:
    data: dict[str, Any] = {name: odds.chance(weight) for name, weight in weights.items()}
    for name, weight in weights.items():
        data |= _exact(name, odds.exactly(weight))
        if interval := odds.interval(weight):
            data[f"{name}_interval"] = interval
    return data


def _exact(name: str, value: Fraction | None) -> dict[str, str]:
    if value is None:
        return {}
    return {f"{name}_exact": fraction_text(value.numerator, value.denominator)}
