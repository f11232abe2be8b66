"""Tallies: what lasts a round, as boxes for the players to tick or write in."""

from collections.abc import Iterator
from typing import Any

from golfc.describe.in_force import InForce
from golfc.describe.resolved import actions_of, as_written
from golfc.describe.tabulation import faces_in_order
from golfc.describe.wording import face_words, spoken
from golfc.model import Counter, dice_turned

MOST_TICKS = 12


def round_counters(in_force: InForce) -> Iterator[dict[str, Any]]:
    """One that is only ever spent has `ticks`. Any other is written in, after its `start`."""
    own = [counter for golfer in in_force.golfers for counter in golfer.layer.counters]
    counters: list[Counter] = [c for c in (*in_force.counters, *own) if c.per_round]
    blocks = [block for layer in in_force.everyones for block in layer.blocks] if counters else []
    changed = dice_turned(*actions_of(as_written(blocks)))
    for name in dict.fromkeys(counter.name for counter in counters):
        start, *others = {
            in_force.survey.rules(1).scope().number(c.start) or 0
            for c in counters
            if c.name == name
        }
        is_ticked = not others and name not in changed and 0 < start <= MOST_TICKS
        yield {
            "name": spoken(name, capital=True),
            "ticks": start * is_ticked,
            "start": "" if others else str(start),
        }


def round_dice(in_force: InForce) -> Iterator[dict[str, Any]]:
    """A die with few faces has a box to tick for each."""
    for die in in_force.dice:
        if die.per_round:
            faces = [face_words(die, face) for face in faces_in_order([die])]
            yield {"name": spoken(die.name, capital=True), "faces": faces * (len(faces) <= 8)}
