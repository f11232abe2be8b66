"""The handicap that brings two sides' chances closest together."""

from dataclasses import replace
from functools import cache

from golfc.analysis.survey import Survey
from golfc.odds.computed import computed_tally
from golfc.odds.result import Odds
from golfc.odds.weights import TooLongError
from golfc.scoring.competition import Competition
from golfc.scoring.handicaps import LARGEST_HANDICAP

# Chances this close are equal but for rounding.
_LEVEL = 1e-12


def fairest_odds(survey: Survey, competition: Competition) -> Odds | None:
    """The odds with one side off scratch and the other off the fairest handicap.

    Every ball is taken to play as if alone. None for more than two sides, in a format without
    handicaps, or where the odds are too long to work out.
    """
    if len(competition.sides) != 2 or competition.format.catch_up:
        return None

    @cache
    def odds_giving(strokes: int) -> Odds:
        handicapped = _giving(competition, strokes)
        if (tally := computed_tally(survey, handicapped, exact=False)) is None:
            raise TooLongError
        return Odds(handicapped, tally, "calculated")

    def edge(strokes: int) -> float:
        odds = odds_giving(strokes)
        return odds.chance(odds.tally.wins[0]) - odds.chance(odds.tally.wins[1])

    try:
        if abs(edge(0)) < _LEVEL:
            return odds_giving(0)
        way = 1 if edge(0) > 0 else -1
        too_few, enough = 0, 1
        while enough < LARGEST_HANDICAP and way * edge(way * enough) > _LEVEL:
            too_few, enough = enough, min(2 * enough, LARGEST_HANDICAP)
        while (middle := (too_few + enough) // 2) > too_few:
            if way * edge(way * middle) > _LEVEL:
                too_few = middle
            else:
                enough = middle
        closer = abs(edge(way * enough)) < abs(edge(way * too_few)) - _LEVEL
        return odds_giving(way * (enough if closer else too_few))
    except TooLongError:
        return None


def _giving(competition: Competition, strokes: int) -> Competition:
    """The first side gives the second so many strokes, or receives them if that is negative."""
    handicaps = (max(0, -strokes), max(0, strokes))
    entrants = [
        replace(competition.entrants[player], handicap=handicap)
        for side, handicap in zip(competition.sides, handicaps, strict=True)
        for player in side.players
    ]
    return Competition(competition.format, entrants)
