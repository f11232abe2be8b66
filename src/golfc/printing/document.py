"""Puts a card, and the kit if it is wanted, on paper."""

from collections.abc import Sequence
from typing import Any

from golfc.analysis.survey import Survey
from golfc.describe.local_rules import card_name
from golfc.describe.rules_sheet import RulesSheet
from golfc.play.lineup import line_up
from golfc.printing.board_sheets import board_sheets
from golfc.printing.paper import Paper
from golfc.printing.player_rows import Players
from golfc.printing.scorecard import CardOptions, scorecard
from golfc.printing.typeset import typeset
from golfc.scoring.entries import default_names
from golfc.scoring.formats import FORMATS

BLANK_ROWS = 4


def card_document(
    survey: Survey, players: Players, options: CardOptions, paper: Paper | None
) -> dict[str, Any]:
    """What `typeset` takes. With no paper, the card is one page as tall as it needs to be."""
    return {
        "title": survey.course.title,
        "short_title": card_name(survey.course.title),
        "paper": paper,
        "pocket": options.pocket,
        "card": scorecard(survey, players, options),
    }


def kit_document(survey: Survey, paper: Paper, square: float | None) -> dict[str, Any]:
    """What to add to a card's document for the rules sheet and the boards."""
    return {
        "rules": RulesSheet(survey).data(),
        "boards": board_sheets(survey.course, paper, square),
    }


def card_svg(survey: Survey, tee: str | None = None, fonts: Sequence[str] = ()) -> bytes:
    """A blank card as one picture, for a screen."""
    competition = line_up(survey, FORMATS["medal"], default_names(BLANK_ROWS), tees=[tee])
    document = card_document(survey, Players(competition, named=False), CardOptions(), None)
    return typeset(document, "svg", fonts=fonts)[0]
