"""The rules sheet's pages: its words, with a hole played by the computer and a board's diagrams."""

from typing import Any

from golfc.analysis.survey import Survey
from golfc.describe.rules_sheet import RulesSheet
from golfc.describe.worked_hole import worked_hole
from golfc.model import Drift
from golfc.play.events import BallFinished, BallMoved, DiceRead, Event
from golfc.play.round import Round, line_up
from golfc.players.computer import computer_play
from golfc.printing.diagrams import drift_diagram, stroke_diagram
from golfc.scoring.formats import FORMATS

# A board's hole takes longer to play, and varies less.
_SEEDS, _SEEDS_ON_A_BOARD = 24, 6
_MOST_TURNS = 7


def rules_pages(survey: Survey, balls: int) -> dict[str, Any]:
    sheet = RulesSheet(survey)
    seeds = _SEEDS_ON_A_BOARD if survey.course.on_board else _SEEDS
    with survey.book.budget.apart():
        playings = [_first_hole(survey, seed) for seed in range(seeds)]
    par = survey.par(1)
    data = sheet.data(balls) | {
        "worked": worked_hole(sheet, min(playings, key=lambda events: _oddness(events, par)))
    }
    if survey.course.on_board:
        ways, actions = survey.rules(1).directions, sheet.prose.actions
        data["stroke"] = stroke_diagram(ways, sheet.in_force.cell, actions)
        if drifts := [action for action in actions if isinstance(action, Drift)]:
            picture = drift_diagram(ways, drifts, sheet.prose.dice)
            data["drift"] = picture | {"words": sheet.prose.drift()}
    return data


def _first_hole(survey: Survey, seed: int) -> list[Event]:
    """What happens until the ball is finished with, or has had as many turns as will be told."""
    round = Round(survey, line_up(survey, FORMATS["medal"], ["You"]))
    while (need := round.need) and not need.turn.hole and need.turn.number < _MOST_TURNS:
        round.feed(computer_play(survey, need, seed, "best"))
    ends = [i for i, event in enumerate(round.events, 1) if isinstance(event, BallFinished)]
    return round.events[: min(ends, default=None)]


def _oddness(events: list[Event], par: int) -> tuple[bool, int, int]:
    """The best example is holed in par, clear of house rules and hazards, with the fewest dice."""
    end, readings = events[-1], [event.reading for event in events if isinstance(event, DiceRead)]
    if not isinstance(end, BallFinished) or end.how != "holed":
        return True, 0, 0
    house = sum(
        line.at[0] != "games" or bool(line.hazards) for each in readings for line in each.lines
    )
    trouble = sum(e.shot.rests != e.shot.lands for e in events if isinstance(e, BallMoved))
    return (
        False,
        abs(end.score - par) + house + 2 * trouble,
        sum(len(reading.throws) for reading in readings),
    )
