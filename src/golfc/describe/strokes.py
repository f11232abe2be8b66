"""One throw or one move as a sentence. Nothing here is styled or made safe to print."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from golfc.describe.wording import Wording, capitalised, face_words, lie_words, spoken
from golfc.english import counted, listed
from golfc.model import (
    ACTIONS,
    Action,
    Die,
    HoleOut,
    Layer,
    Reach,
    dice_turned,
)
from golfc.play.needs import NeedDie, Turn
from golfc.rules.board import BoardRules
from golfc.rules.flight import Shot
from golfc.rules.flowchart import Reading
from golfc.rules.geometry import Square, square_name
from golfc.rules.mentions import inner_parts
from golfc.rules.written import WrittenLine, let_off

_PUTTS = {0: "No putt needed", 1: "One putt", 2: "Two putts", 3: "Three putts", 4: "Four putts"}


def house_rules(lines: Iterable[WrittenLine]) -> list[str]:
    rules = {line.layer.name: line.layer for line in lines if line.at[0] != "games"}
    return [_rule_words(rule) for rule in rules.values()]


def _rule_words(rule: Layer) -> str:
    about = f": {rule.description.rstrip('.')}" if rule.description else ""
    return f"House rule {rule.name}{about}."


def reasons_to_throw(need: NeedDie) -> Iterator[str]:
    """Why this die is wanted, where the face just typed would not lead a player to expect it."""
    since = takewhile(lambda event: not isinstance(event, tuple), reversed(need.node.story))
    lines = [line for line in since if isinstance(line, WrittenLine)][::-1]
    wording = Wording(need.turn.rules.dice)
    changes = [wording.action(action) for line in lines for action in _changes(line)]
    if changes:
        yield f"{capitalised(listed(changes))}."
    rules = house_rules(line for line in lines if _changes(line))
    for written in need.turn.rules.layers:
        if written.at[0] != "games" and need.die in written.layer.dice and not need.die.replace:
            rules.append(_rule_words(written.layer))
    yield from dict.fromkeys(rules)


def _changes(line: WrittenLine) -> list[Action]:
    """Those that do something to a die."""
    return [action for action in line.line.actions if ACTIONS[action.do].dice]


def die_words(die: Die) -> str:
    """A capital sets `Green` apart from the green, but would make a player of the die `a`."""
    return spoken(die.name, capital=len(die.name) > 1)


def place_words(turn: Turn) -> str:
    place = f"{'on' if turn.lie == 'green' else 'from'} {lie_words(turn.lie)}"
    return f"{place} at {square_name(*turn.view.position.square)}" if turn.view else place


def throw_words(turn: Turn, reading: Reading, club: str | None) -> str:
    """What follows the player's name: `from the tee: Red 250 yards. On the green in 2.`"""
    place = place_words(turn)
    if club and len(turn.rules.clubs) > 1:
        place += f", with the {spoken(club)}"
    sentences = [story] if (story := "".join(_story(turn, reading)).lstrip(", ")) else []
    if turn.view is None:
        sentences += _trouble(turn, reading)
    if reading.added:
        sentences.append(
            f"{counted(abs(reading.added), 'stroke')} {'added' if reading.added > 0 else 'off'}"
        )
    if turn.view is None:
        sentences.append(_outcome(turn, reading))
    return f"{place}: {'. '.join(sentences)}." if sentences else f"{place}:"


def _story(turn: Turn, reading: Reading) -> Iterator[str]:
    """`Red 250 yards, White short`, or for dice that are only letters, `throws 4 and 5`."""
    wording = Wording(turn.rules.dice)
    changed = any(_changes(line) for line in reading.lines)
    pips, worked_out = [], []
    for event in reading.story:
        if isinstance(event, tuple):
            die, face = event
            if len(die.name) == 1 and not die.is_named and not changed:
                pips.append(face)
            else:
                yield f", {die_words(die)} {face_words(die, face)}"
            continue
        for action in _changes(event) if isinstance(event, WrittenLine) else ():
            # A line applies before the dice that its own actions read are thrown.
            is_given = any(isinstance(part, int | str) for part, _ in inner_parts(action, ()))
            if dice_turned(action) and not is_given:
                worked_out.append(f" ({wording.action(action)})")
            else:
                yield f" ({wording.action(action)})"
    yield from worked_out
    if pips:
        yield f", throws {listed(pips)}"


def _trouble(turn: Turn, reading: Reading) -> Iterator[str]:
    action, present = reading.closing.action, turn.rules.hazards
    bitten = {hazard for line in reading.lines for hazard in line.hazards}
    for hazard in present:
        if hazard in bitten and hazard != reading.closing.lie:
            place = spoken(hazard)
            yield (
                capitalised(place) if place.startswith(("out ", "lost ")) else f"Finds the {place}"
            )
    via = action.via if isinstance(action, Reach | HoleOut) else ()
    if absent := [spoken(hazard) for hazard in let_off(via, present)]:
        yield f"No {listed(absent, 'or')} on this hole, so no stroke for that"


def _outcome(turn: Turn, reading: Reading) -> str:
    lie, strokes = reading.closing.lie, turn.strokes + reading.strokes
    if lie == turn.lie:
        return f"Must play from {lie_words(lie)} again, lying {strokes}"
    if lie:
        return f"{'On' if lie == 'green' else 'Reaches'} {lie_words(lie)} in {strokes}"
    if turn.lie != "green":
        return "Into the cup"
    return _putts(reading.strokes - reading.added)


def _putts(putts: int) -> str:
    return _PUTTS.get(putts, f"{putts} putts")


def move_words(turn: Turn, shot: Shot, strokes: int) -> str:
    """`East 5 to K3: water, penalty 2, drop at J3. Lies 4.`"""
    assert turn.view
    move = f"{capitalised(shot.direction)} {shot.distance} to {square_name(*shot.lands)}"
    ending = "" if shot.holed else f" Lies {strokes}."
    return f"{move}: {shot_outcome(turn.view.board, turn.view.position.square, shot)}.{ending}"


def shot_outcome(board: BoardRules, start: Square, shot: Shot) -> str:
    """What comes of a move: `fairway`, or `water, penalty 2, drop at J3`."""
    parts = []
    sent_back = [
        s for s, read in shot.readings if ACTIONS[read.effect.ruling].effect == "sends back"
    ]
    if sent_back:
        parts.append(spoken(board.terrain(sent_back[-1])))
    elif shot.rests != shot.lands:
        parts.append(f"rolls to {square_name(*shot.rests)}")
    if shot.holed:
        parts.append("in the cup" if shot.rests == board.cup else _putts(shot.putts).lower())
    elif not sent_back:
        parts.append(spoken(board.terrain(shot.rests)))
    if shot.penalty:
        parts.append(f"penalty {shot.penalty}")
    if sent_back:
        parts.append(
            f"{'back to' if shot.rests == start else 'drop at'} {square_name(*shot.rests)}"
        )
    return ", ".join(parts)
