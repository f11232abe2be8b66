"""Computed odds: from each hole's distribution, which holds where no ball affects another."""

from golfc.analysis.survey import Survey
from golfc.budget import OverBudgetError
from golfc.odds.by_holes import match_tally, skins_tally
from golfc.odds.by_totals import totals_tally
from golfc.odds.field import Field
from golfc.odds.result import Tally
from golfc.odds.weights import ProductCosts, TooLongError
from golfc.scoring.competition import Competition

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
