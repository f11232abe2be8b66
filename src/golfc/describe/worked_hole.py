"""The worked hole: one that the engine played, told as a reader of the rules sheet would see it."""

from collections.abc import Iterator, Sequence
from typing import Any

from golfc.describe.dice_key import face_with_pips
from golfc.describe.rules_sheet import RulesSheet
from golfc.describe.strokes import shot_outcome
from golfc.describe.wording import Wording, capitalised, spoken
from golfc.model import Action, HoleOut, Reach, closes
from golfc.play.events import BallFinished, BallMoved, BallStayed, DiceRead, Event
from golfc.rules.geometry import square_name
from golfc.rules.written import WrittenLine
from golfc.scoring.words import score_name


def worked_hole(sheet: RulesSheet, events: Sequence[Event]) -> dict[str, Any]:
    """Each turn is a place, what happened there, and the strokes so far."""
    turns: list[list[str]] = []
    for event in events:
        if isinstance(event, DiceRead):
            turns.append(_throw(sheet, event))
        elif isinstance(event, BallMoved):
            turns[-1][1:] = f"{turns[-1][1]} {_move(event)}".strip(), str(event.strokes)
        elif isinstance(event, BallStayed) and event.lacking == "move":
            turns[-1][1:] = f"{turns[-1][1]} No move is allowed.".strip(), str(event.strokes)
    par, end = sheet.survey.par(1), events[-1]
    ending = "And so on, until the ball is holed."
    if isinstance(end, BallFinished):
        how = f", {score_name(end.score, par)}" if end.how == "holed" else ": you pick up"
        ending = f"Write {end.score} on the card{how}."
    golfer = "".join(f", {spoken(name)} golfer" for name in sheet.course.golfers[:1])
    tee = "".join(
        f", {spoken(name)} tees" for name in sheet.course.tees[:1] if sheet.course.tees[1:]
    )
    return {"title": f"Hole 1, par {par}{tee}{golfer}", "turns": turns, "ending": ending}


def _throw(sheet: RulesSheet, event: DiceRead) -> list[str]:
    turn, reading = event.turn, event.reading
    place = spoken(turn.lie, capital=True)
    if turn.view:
        place += f" {square_name(*turn.view.position.square)}"
    words = Wording(turn.rules.dice, face_with_pips, sheet.in_force.cell, turn.rules.hazard_set)
    said = [spoken(event.club)] if event.club and turn.rules.clubs[1:] else []
    said += _story(event, words)
    closing = reading.closing.action
    if not isinstance(closing, Reach | HoleOut):
        return [place, _sentences(said), ""]
    via = tuple(hazard for hazard in closing.via if hazard in turn.rules.hazard_set)
    result = closing.model_copy(update={"strokes": reading.strokes - reading.added, "via": via})
    chart = sheet.charts.number_for(turn.lie, turn.rules.par)
    source = (
        f"chart {chart}: "
        if (last := reading.lines[-1]).at[0] == "games"
        else f"{spoken(last.layer.name)}: "
    )
    said.append(source + words.action(result, turn.lie))
    return [place, _sentences(said), str(turn.strokes + reading.strokes)]


def _story(event: DiceRead, words: Wording) -> Iterator[str]:
    """The dice, and what the house rules made of them."""
    thrown: list[str] = []
    for part in event.reading.story:
        if isinstance(part, tuple):
            thrown.append(f"{words.expression(part[0].name)} is {face_with_pips(*part)}")
        elif isinstance(part, WrittenLine) and (told := _worth_telling(part)):
            yield from [", ".join(thrown)] * bool(thrown)
            rule = f"{spoken(part.layer.name)}: " * (part.at[0] != "games")
            yield rule + words.actions(told, event.turn.lie)
            thrown = []
    yield from [", ".join(thrown)] * bool(thrown)


def _worth_telling(line: WrittenLine) -> list[Action]:
    """The game's turning of dice is hidden in its charts, and a closing action is told apart."""
    actions = [action for action in line.line.actions if not closes(action)]
    return [a for a in actions if line.at[0] != "games" or a.do in ("add", "rethrow")]


def _move(event: BallMoved) -> str:
    shot, view = event.shot, event.turn.view
    assert view
    outcome = shot_outcome(view.board, view.position.square, shot)
    return f"Move {shot.distance} {shot.direction}, to {square_name(*shot.lands)}: {outcome}."


def _sentences(parts: Sequence[str]) -> str:
    return " ".join(f"{capitalised(part)}." for part in parts)
