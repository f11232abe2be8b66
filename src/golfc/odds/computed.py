"""Computed odds and the fairest handicap, from the holes' distributions where no balls meet."""

from dataclasses import replace
from functools import cache

from golfc.analysis.survey import Survey
from golfc.budget import OverBudgetError
from golfc.odds.by_holes import match_tally, skins_tally
from golfc.odds.by_totals import totals_tally
from golfc.odds.field import Field
from golfc.odds.result import Odds, Tally
from golfc.odds.weights import ProductCosts, TooLongError
from golfc.scoring.competition import Competition
from golfc.scoring.handicaps import LARGEST_HANDICAP

# Reducing and printing the fractions takes time too: this is about 20,000 digits.
EXACT_BITS = 66_500

_TALLIES = {
    "match": match_tally,
    "skins": skins_tally,
    "medal": totals_tally,
    "stableford": totals_tally,
}


def computed_tally(survey: Survey, competition: Competition, *, exact: bool) -> Tally | None:
    """In whole numbers if `exact`, and else in floats. None if it would take too long."""
    try:
        field = Field(survey, competition, exact=exact)
        if exact and field.bits > EXACT_BITS:
            return None
        return _TALLIES[competition.format.contest](field, ProductCosts(field.bits if exact else 0))
    except (TooLongError, OverBudgetError):
        return None


def balls_meet(survey: Survey) -> bool:
    """Whether one ball can affect another on some hole."""
    holes = survey.course.holes
    return any(survey.rules(hole.number).minds_balls for hole in holes)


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
