"""Takes a turn through its chart, stopping for each die as it is first read."""

from golfc.model import Die
from golfc.play.events import Playing
from golfc.play.needs import NeedDie, Turn
from golfc.play.plays import Thrown
from golfc.rules.flowchart import Apply, Flowchart, HoleDice, Put, Reader, Reading, State, Throw


def throw_for(turn: Turn, chart: Flowchart, kept: HoleDice = ()) -> Playing[Reading | None]:
    """The reading, or None if the player concedes the hole instead."""
    reader, first = Reader(chart, kept), True
    while isinstance(step := reader.step, Throw):
        # Dice that are kept for the hole were all thrown on the tee.
        fresh = first and not (turn.number and step.die.per_hole)
        following = _following(step, reader.state)
        play = yield NeedDie(turn, step.die, tuple(reader.story), following, fresh)
        if not isinstance(play, Thrown):
            return None
        first = False
        reader.show(play.face)
    return reader.reading()


def _following(first: Throw, state: State) -> tuple[Die, ...]:
    """The dice thrown after this one before anything is asked of them."""
    dice, settled, step = [], {first.slot}, first.next
    while isinstance(step, Throw | Put | Apply):
        if isinstance(step, Throw) and step.slot not in settled and state[step.slot] is None:
            dice.append(step.die)
        if not isinstance(step, Apply):
            settled.add(step.slot)
        step = step.next
    return tuple(dice)
