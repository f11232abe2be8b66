"""The worked hole: one that the engine played, told as a reader of the rules sheet would see it."""

from collections.abc import Container, Iterator, Sequence
from itertools import groupby, pairwise
from operator import itemgetter
from typing import Any

from golfc.describe.dice_key import face_with_pips
from golfc.describe.rules_sheet import RulesSheet
from golfc.describe.strokes import drift_words, shot_outcome
from golfc.describe.wording import Wording, capitalised, spoken
from golfc.english import listed
from golfc.model import Action, CountAs, Die, HoleOut, Reach, dice_named
from golfc.play.events import BallFinished, BallMoved, BallStayed, DiceRead, Event, RoundDieThrown
from golfc.rules.dice import Face
from golfc.rules.flowchart import Story
from golfc.rules.geometry import square_name
from golfc.rules.mentions import all_names
from golfc.rules.written import WrittenLine
from golfc.scoring.words import score_name


def worked_hole(sheet: RulesSheet, events: Sequence[Event]) -> dict[str, Any]:
    """Each turn is a place, what happened there, and the strokes so far."""
    turns: list[list[str]] = []
    for event in events:
        if isinstance(event, RoundDieThrown):
            turns.append(["First", f"{_shows(event.die, event.face)}, all round.", ""])
        elif isinstance(event, DiceRead):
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
    yards = sheet.survey.rules(1).yards
    starts = all_names(counter.start for counter in sheet.counters)
    length = f", {yards} yards" if "yards" in starts else ""
    return {"title": f"Hole 1, par {par}{length}{tee}{golfer}", "turns": turns, "ending": ending}


def _throw(sheet: RulesSheet, event: DiceRead) -> list[str]:
    turn, reading = event.turn, event.reading
    place = spoken(turn.lie, capital=True)
    if turn.view:
        place += f" {square_name(*turn.view.position.square)}"
    words = Wording(
        turn.rules.dice, face_with_pips, sheet.in_force.cell, turn.rules.hazard_set, instructs=True
    )
    said = [spoken(event.club)] if event.club and turn.rules.clubs[1:] else []
    said += [*_story(event, words, sheet.charts.visible), *_counters(event)]
    closing, last = reading.closing.action, reading.lines[-1]
    if not isinstance(closing, Reach | HoleOut):
        taken_back = closing.do == "retake"
        return [place, _sentences(said + [words.action(closing)] * taken_back), str(turn.strokes)]
    via = tuple(hazard for hazard in closing.via if hazard in turn.rules.hazard_set)
    result = closing.model_copy(update={"strokes": reading.strokes - reading.added, "via": via})
    source = spoken(last.layer.name)
    if last.at[0] == "games":
        source = f"chart {sheet.charts.number_for(turn.lie, turn.rules.par)}"
    said.append(f"{source}: {words.action(result, turn.lie)}")
    return [place, _sentences(said), str(turn.strokes + reading.strokes)]


def _story(event: DiceRead, words: Wording, visible: Container[WrittenLine]) -> Iterator[str]:
    """The dice, the choices, and what was made of them."""
    for is_throw, parts in groupby(_told(event, words, visible), key=itemgetter(0)):
        said = [text for _, text in parts]
        yield from [", ".join(said)] if is_throw else said


def _told(
    event: DiceRead, words: Wording, visible: Container[WrittenLine]
) -> Iterator[tuple[bool, str]]:
    for part in _dice_first(event.reading.story):
        if isinstance(part, tuple):
            yield True, _shows(*part)
        elif isinstance(part, WrittenLine):
            line, is_games = part.line, part.at[0] == "games"
            if line.may and line.label:
                yield False, f"choose “{line.label}”"
            if told := [a for a in line.actions if _is_worth_telling(a, part, words, visible)]:
                rule = "" if is_games else f"{spoken(part.layer.name)}: "
                yield False, rule + words.actions(told, event.turn.lie)
            if any(action.do == "aim" for action in line.actions):
                yield False, f"aim {event.aim}"


def _dice_first(story: Story) -> Story:
    """A line that adds to a die applies before it throws it, but is told after."""
    parts = list(story)
    for i, (line, throw) in enumerate(pairwise(story)):
        if isinstance(line, WrittenLine) and isinstance(throw, tuple) and not line.line.may:
            turns = [action for action in line.line.actions if isinstance(action, CountAs)]
            if len(turns) == len(line.line.actions) and throw[0].name in all_names(turns):
                parts[i : i + 2] = throw, line
    return tuple(parts)


def _is_worth_telling(
    action: Action, line: WrittenLine, words: Wording, visible: Container[WrittenLine]
) -> bool:
    """The game's counters are told once they are settled, and its tables hide turns of dice."""
    if isinstance(action, CountAs) and line.at[0] == "games":
        return action.die in words.dice and line in visible
    return action.do in ("add", "rethrow", "count as")


def _counters(event: DiceRead) -> Iterator[str]:
    """Those that the stroke's lines changed, as they now stand."""
    rules, reading = event.turn.rules, event.reading
    named = dice_named(*(action for line in reading.lines for action in line.line.actions))
    values = {
        name: reading.state[rules.scope().slots[name]] for name in named if name in rules.counters
    }
    if said := [f"{spoken(name, capital=True)} is now {n}" for name, n in values.items()]:
        yield ", ".join(said)


def _move(event: BallMoved) -> str:
    shot, view = event.shot, event.turn.view
    assert view
    move = [f"Move {shot.distance} {shot.direction}", drift_words(view.board, shot, event.reading)]
    move.append(
        f"to {square_name(*shot.lands)}" if shot.lands in view.board.grid else "off the map"
    )
    luck = [_shows(*throw) for _, reading in shot.readings for throw in reading.throws]
    outcome = shot_outcome(view.board, view.position.square, shot)
    return f"{', '.join(filter(None, move))}{f' ({listed(luck)})' * bool(luck)}: {outcome}."


def _shows(die: Die, face: Face) -> str:
    return f"{spoken(die.name, capital=True)} is {face_with_pips(die, face)}"


def _sentences(parts: Sequence[str]) -> str:
    return " ".join(f"{capitalised(part)}." for part in parts)
