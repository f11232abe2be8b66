"""Takes a turn through its chart, stopping for each die as it is first read."""

from typing import Any

from golfc.model import Die
from golfc.play.events import Playing
from golfc.play.needs import NeedDie, Turn
from golfc.play.plays import Thrown
from golfc.rules.steps import (
    Apply,
    Chart,
    Kept,
    Put,
    Reading,
    State,
    Throw,
    advance,
    with_slot,
)


def throw_for(turn: Turn, chart: Chart, kept: Kept = ()) -> Playing[Reading | None]:
    """The reading, or None if the player concedes the hole instead."""
    story: list[Any] = []
    first = True
    step, state = advance(chart.steps[0], chart.start(kept), story)
    while isinstance(step, Throw):
        # Dice that are kept for the hole were all thrown on the tee.
        fresh = first and not (turn.number and step.die.per_hole)
        play = yield NeedDie(turn, step.die, tuple(story), _following(step, state), fresh)
        if not isinstance(play, Thrown):
            return None
        first = False
        story.append((step.die, play.face))
        step, state = advance(step.next, with_slot(state, step.slot, play.face), story)
    return Reading(tuple(story), step, state)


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
