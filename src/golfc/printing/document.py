"""Documents: all that goes on a scorecard and in a kit, as data for the templates."""

from dataclasses import dataclass, field
from typing import Any

from golfc.analysis.survey import Survey
from golfc.describe import local_rules
from golfc.describe.local_rules import card_name
from golfc.describe.tallies import counter_tallies, round_dice
from golfc.describe.wording import spoken
from golfc.english import counted
from golfc.printing.board_sheets import board_sheets
from golfc.printing.booklet import booklet
from golfc.printing.card_table import CourseRows, Players, bands_of, hazards_listed, player_rows
from golfc.printing.look import Look, credits_of
from golfc.printing.paper import Paper
from golfc.printing.rules_pages import rules_pages
from golfc.printing.symbols import hazard_symbols
from golfc.scoring.words import result_text

# The rows that a booklet's card does without.
_ON_HOLES_PAGES = ("Board", "From tee", "To green")


@dataclass(frozen=True)
class CardOptions:
    pocket: bool = False
    booklet: bool = False
    expected: bool = False
    date: str = ""
    event: str = ""
    look: Look = field(default_factory=Look)


def scorecard(survey: Survey, players: Players, options: CardOptions) -> dict[str, Any]:
    course, competition = survey.course, players.competition
    about = CourseRows(survey)
    rows = [*about.rows(expected=options.expected), *player_rows(players)]
    if options.booklet:
        rows = [row for row in rows if row.kind == "score" or row.label not in _ON_HOLES_PAGES]
    hazards = hazards_listed(course)
    cells = [cell for row in rows for cell in row.cells]
    rules = list(local_rules.marked_rules(about.in_force))
    if len(pick_ups := about.pick_ups()) == 1 and (most := pick_ups.pop()):
        rules.append(("Pick up", "", f"No hole scores more than {most}."))
    game, credits = course.games[0], credits_of(course)
    scoring = local_rules.format_note(competition, handicapped=players.handicapped)
    return {
        "game": game.description or spoken(game.name, capital=True),
        "facts": _facts(about, competition.entrants[0].tee),
        "date": options.date,
        "event": options.event,
        "bands": bands_of(rows, len(course.holes), nines=options.pocket or options.booklet),
        "hazards": [
            {"name": spoken(name, capital=True), **symbol}
            for name, symbol in zip(hazards, hazard_symbols(hazards), strict=True)
        ],
        "receives": any(cell.dots > 0 for cell in cells),
        "gives": any(cell.dots < 0 for cell in cells),
        "filled": any(players.scores),
        "result": result_text(players.standing) if any(players.scores) else "",
        "rules": rules,
        "lasting": _lasting(about, players),
        "notes": [*(note for note in local_rules.notes(course) if note[2] not in credits), scoring],
    }


def _lasting(about: CourseRows, players: Players) -> dict[str, Any]:
    """What lasts the round: the day's dice, and each ball's golfer and counters."""
    return {
        "dice": list(round_dice(about.in_force)),
        "golfers": [spoken(name, capital=True) for name in about.course.golfers],
        "counters": list(counter_tallies(about.in_force)),
        "balls": [
            {
                "name": ball.name,
                "faint": not players.named,
                "golfer": spoken(ball.golfer or "", capital=True) if players.played else "",
            }
            for ball in players.competition.balls
        ],
    }


def _facts(about: CourseRows, tee: str | None) -> list[str]:
    facts = [counted(len(about.numbers), "hole"), f"Par {sum(about.pars(tee))}"]
    lengths = [length for length in about.lengths(tee) if length is not None]
    if len(lengths) == len(about.numbers):
        facts.append(f"{sum(lengths):,} {about.unit}")
    facts.append(f"Standard scratch score {about.scratch_score(tee)}")
    if tee and len(about.course.tees) > 1:
        facts.append(f"{spoken(tee, capital=True)} tees")
    return facts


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
        **options.look.data(survey.course),
    }


def kit_document(
    survey: Survey, balls: int, paper: Paper, square: float | None, low_ink: bool
) -> dict[str, Any]:
    """What to add to a card's document for the rules sheet and the boards."""
    return {
        "rules": rules_pages(survey, balls),
        "boards": board_sheets(survey, paper, square, low_ink),
    }


def booklet_document(
    survey: Survey, players: Players, paper: Paper, low_ink: bool
) -> dict[str, Any]:
    """What to add to a card's document to make it a booklet."""
    return {
        "rules": rules_pages(survey, len(players.competition.balls)),
        "booklet": booklet(survey, players, paper, low_ink),
    }
