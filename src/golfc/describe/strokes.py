"""One throw or one move as a sentence. Nothing here is styled or made safe to print."""

from collections.abc import Container, Iterable, Iterator, Mapping
from itertools import takewhile

from golfc.describe.wording import Wording, capitalised, face_words, lie_words, number_words, spoken
from golfc.english import counted, listed
from golfc.model import (
    ACTIONS,
    Action,
    Die,
    Direction,
    HoleOut,
    Layer,
    Reach,
    dice_turned,
)
from golfc.play.needs import NeedChoice, NeedDie, NeedMay, Turn
from golfc.rules.board import BoardRules
from golfc.rules.dice import Face
from golfc.rules.flight import Shot, direction_of
from golfc.rules.flowchart import Reading, Story
from golfc.rules.geometry import Square, square_name
from golfc.rules.hole import HoleRules
from golfc.rules.mentions import inner_parts
from golfc.rules.stroke import AimChoice, Chance, Done, InFlight, MayChoice
from golfc.rules.written import WrittenLine, let_off

_PUTTS = {0: "No putt needed", 1: "One putt", 2: "Two putts", 3: "Three putts", 4: "Four putts"}


def house_rules(lines: Iterable[WrittenLine], golfers: Container[str] = ()) -> list[str]:
    rules = {line.layer.name: line.layer for line in lines if line.at[0] != "games"}
    return [rule_words(rule, golfers) for rule in rules.values()]


def rule_words(rule: Layer, golfers: Container[str]) -> str:
    about = f": {rule.description.rstrip('.')}" if rule.description else ""
    return f"{'Golfer' if rule.name in golfers else 'House rule'} {rule.name}{about}."


def reasons_to_throw(need: NeedDie) -> Iterator[str]:
    """Why this die is wanted, where the face just typed would not lead a player to expect it."""
    since = takewhile(lambda event: not isinstance(event, tuple), reversed(need.story))
    lines = [line for line in since if isinstance(line, WrittenLine)][::-1]
    wording = Wording(dice := need.turn.rules.dice)
    changes = [wording.action(action) for line in lines for action in _changes(line, dice)]
    if changes:
        yield f"{capitalised(listed(changes))}."
    golfers = need.turn.rules.course.golfers
    rules = house_rules((line for line in lines if _changes(line, dice)), golfers)
    for written in need.turn.rules.layers:
        if written.at[0] != "games" and need.die in written.layer.dice and not need.die.replace:
            rules.append(rule_words(written.layer, golfers))
    yield from dict.fromkeys(rules)


def _changes(line: WrittenLine, dice: Mapping[str, Die]) -> list[Action]:
    """Those that turn a die or have it thrown again. In flight, a `rethrow` is only a new test."""
    again = line.block.trigger == "from"
    return [
        action
        for action in line.line.actions
        if (again and action.do == "rethrow") or dice.keys() & dice_turned(action)
    ]


def die_words(die: Die) -> str:
    """A capital sets `Green` apart from the green, but would make a player of the die `a`."""
    return spoken(die.name, capital=len(die.name) > 1)


def place_words(turn: Turn) -> str:
    place = f"{'on' if turn.lie == 'green' else 'from'} {lie_words(turn.lie)}"
    return f"{place} at {square_name(*turn.view.position.square)}" if turn.view else place


def standing_words(rules: HoleRules, standing: Mapping[str, Face]) -> str:
    """What lasts, counters first: `Mulligans 5, Wind north`."""
    counters = [counter_words(name, standing[name]) for name in rules.counters if name in standing]
    dice = [die for name, die in rules.dice.items() if name in standing]
    return ", ".join(counters + [f"{die_words(d)} {face_words(d, standing[d.name])}" for d in dice])


def counter_words(name: str, value: Face) -> str:
    return f"{counter_name(name)} {number_words(int(value))}"


def counter_name(name: str) -> str:
    return spoken(name, capital=len(name) > 1)


def offer_words(need: NeedMay) -> str:
    """What taking a `may` line does: `spend 1 Mulligans and throw Red again`."""
    turn = need.turn
    cell = "hex" if turn.rules.directions == 6 else "square"
    offer = Wording(turn.rules.dice, cell=cell).choice(None, need.node.line.line.actions, turn.lie)
    return offer.removeprefix("you may ")


def so_far_words(need: NeedChoice | NeedDie) -> str:
    """What the stroke has shown before this need, if that is yet to be told."""
    turn, node = need.turn, need.node
    if not isinstance(node, MayChoice | AimChoice | Chance):
        return ""
    if isinstance(node, AimChoice) or not isinstance(flying := node.reader, InFlight):
        thrown = any(isinstance(event, tuple) for event in node.story)
        return f"{capitalised(_told(turn.rules, node.story))}." if thrown else ""
    flight, told = flying.flight, _told(turn.rules, node.story[flying.told :])
    over = len(flight.passed) < len(flight.path) - 1
    where = _square_words(flight.board, flying.square, "flies over" if over else "comes to")
    return f"The ball {where}{f': {told}' * bool(told)}."


def declined_words(turn: Turn, done: Done) -> str:
    """How the stroke ends if what is on offer is declined."""
    if turn.view and (shot := done.shot):
        outcome = shot_outcome(turn.view.board, turn.view.position.square, shot)
        lying = "" if shot.holed or shot.retaken else f", lying {turn.strokes + done.cost}"
        return f"As it stands: {outcome}{lying}."
    if turn.view or done.retaken or not (reading := done.stroke.reading):
        return ""
    outcome = ". ".join(_result(turn, reading))
    return f"As it stands: {outcome[0].lower()}{outcome[1:]}."


def _square_words(board: BoardRules, square: Square, verb: str) -> str:
    if square not in board.grid:
        return f"{verb} a place off the map"
    return f"{verb} {square_name(*square)} ({spoken(board.terrain(square))})"


def throw_words(turn: Turn, reading: Reading, club: str | None, aim: Direction | None) -> str:
    """What follows the player's name: `from the tee: Red 250 yards. On the green in 2.`"""
    place = place_words(turn)
    if club and len(turn.rules.clubs) > 1:
        place += f", with the {spoken(club)}"
    if aim:
        place += f", aiming {aim}"
    sentences = [story] if (story := _told(turn.rules, reading.story)) else []
    if reading.closing.action.do == "retake":
        return f"{place}: {'. '.join([*sentences, 'The stroke is taken back'])}."
    sentences += _result(turn, reading)
    return f"{place}: {'. '.join(sentences)}." if sentences else f"{place}:"


def _result(turn: Turn, reading: Reading) -> Iterator[str]:
    if turn.view is None:
        yield from _trouble(turn, reading)
    if added := reading.added:
        yield f"{counted(abs(added), 'stroke')} {'added' if added > 0 else 'off'}"
    if turn.view is None:
        yield _outcome(turn, reading)


def _told(rules: HoleRules, story: Story) -> str:
    return "".join(_story(rules, story)).lstrip(", ")


def _story(rules: HoleRules, story: Story) -> Iterator[str]:
    """`Red 250 yards, White short`, or for dice that are only letters, `throws 4 and 5`."""
    wording = Wording(rules.dice)
    changed = any(_changes(e, rules.dice) for e in story if isinstance(e, WrittenLine))
    pips, worked_out = list[Face](), []
    for event in story:
        if isinstance(event, tuple):
            die, face = event
            if len(die.name) == 1 and not die.is_named and not changed:
                pips.append(face)
            else:
                yield f", {die_words(die)} {face_words(die, face)}"
        if not isinstance(event, WrittenLine):
            continue
        if event.line.may:
            if pips:
                yield f", throws {listed(pips)}"
                pips.clear()
            yield f", {_taken(event, wording)}"
        for action in (
            () if event.line.may and not event.line.label else _changes(event, rules.dice)
        ):
            # A line applies before the dice that its own actions read are thrown.
            is_given = any(isinstance(part, int | str) for part, _ in inner_parts(action, ()))
            if dice_turned(action) and not is_given:
                worked_out.append(f" ({wording.action(action)})")
            else:
                yield f" ({wording.action(action)})"
    yield from worked_out
    if pips:
        yield f", throws {listed(pips)}"


def _taken(written: WrittenLine, wording: Wording) -> str:
    if written.line.label:
        return f"chooses “{written.line.label}”"
    return wording.choice(None, written.line.actions).replace("you may", "chooses to", 1)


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
    # Where a counter such as the yards to go has changed, the same lie is not the same place.
    turned = dice_turned(*(action for line in reading.lines for action in line.line.actions))
    moved = any(counter.per_hole for name, counter in turn.rules.counters.items() if name in turned)
    if lie == turn.lie and not moved:
        return f"Must play from {lie_words(lie)} again, lying {strokes}"
    if lie:
        return f"{'On' if lie == 'green' else 'Reaches'} {lie_words(lie)} in {strokes}"
    if turn.lie != "green":
        return "Into the cup"
    return _putts(reading.strokes - reading.added)


def _putts(putts: int) -> str:
    return _PUTTS.get(putts, f"{putts} putts")


def move_words(turn: Turn, shot: Shot, strokes: int, reading: Reading) -> str:
    """`East 5 to K3: water, penalty 2, drop at J3. Lies 4.`"""
    assert turn.view
    board, start = turn.view.board, turn.view.position.square
    move = f"{capitalised(shot.direction)} {shot.distance}"
    drift = drift_words(board, shot, reading)
    move += f", {drift}" * bool(drift)
    if shot.lands in board.grid:
        move += f"{',' * bool(drift)} to {square_name(*shot.lands)}"
    ending = "" if shot.holed or shot.retaken else f" Lies {strokes}."
    return f"{move}: {shot_outcome(board, start, shot)}.{ending}"


def drift_words(board: BoardRules, shot: Shot, reading: Reading) -> str:
    """`drifting 1 north-east and 2 south`, or nothing for a ball that flies straight."""
    grid, legs = board.grid, []
    for squares, way in reading.legs:
        direction = direction_of(way, shot.direction, grid)
        if squares < 0:
            direction = grid.turned(direction, len(grid.directions) // 2)
        legs += [f"{abs(squares)} {direction}"] * bool(squares)
    return f"drifting {listed(legs)}" if legs else ""


def luck_words(turn: Turn, shot: Shot) -> Iterator[str]:
    """The dice thrown and the choices taken in flight: `Over D2 (trees): Branch 5.`"""
    assert turn.view
    landed = False
    for square, reading in shot.readings:
        landed |= square == shot.lands
        if told := _told(turn.rules, reading.story):
            yield f"{_square_words(turn.view.board, square, 'Onto' if landed else 'Over')}: {told}."


def shot_outcome(board: BoardRules, start: Square, shot: Shot) -> str:
    """What comes of a move: `fairway`, or `water, penalty 2, drop at J3`."""
    if not shot.certain:
        return f"{_terrain_words(board, shot.lands)}, but not for certain"
    if shot.retaken:
        return f"{_terrain_words(board, shot.readings[-1][0])}, and the stroke is taken back"
    parts = []
    sent_back = [
        square
        for square, read in shot.readings
        if ACTIONS[read.effect.ruling].effect == "sends back" or read.effect.ruling == "forbidden"
    ]
    if not sent_back and shot.lands not in board.grid:
        sent_back = [] if shot.holed else [shot.lands]
    if sent_back:
        parts.append(_terrain_words(board, sent_back[-1]))
    elif shot.rests != shot.lands and shot.lands in board.grid:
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


def _terrain_words(board: BoardRules, square: Square) -> str:
    return spoken(board.terrain(square)) if square in board.grid else "off the map"


def landing_name(board: BoardRules, shot: Shot) -> str:
    """The square that a move is played to, or `out` if that is off the map."""
    return square_name(*shot.lands) if shot.lands in board.grid else "out"
