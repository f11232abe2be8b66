"""Tallies: what lasts a hole or a round, as boxes for the players to tick or write in."""

from collections.abc import Iterator
from typing import Any

from golfc.describe.grouping import grouped
from golfc.describe.in_force import InForce
from golfc.describe.resolved import actions_of, as_written
from golfc.describe.tabulation import faces_in_order
from golfc.describe.wording import face_words, spoken
from golfc.model import dice_turned

_MOST_TICKS = 12


def counter_tallies(in_force: InForce, hole: int | None = None) -> Iterator[dict[str, Any]]:
    """Of those that last the round and, if a hole is given, of those that last that hole.

    One that is only ever spent has `ticks`. Any other is written in, after its `start` if that is
    the same for every player.
    """
    played = [(hole or 1, tee) for tee in in_force.course.tee_sets]
    counters = [counter for counter, holes in in_force.counters.items() if played[0] in holes]
    counters += [counter for golfer in in_force.golfers for counter in golfer.layer.counters]
    lasting = grouped((c.name, c) for c in counters if c.per_round or (hole and c.per_hole))
    blocks = [block for layer in in_force.everyones for block in layer.blocks] if lasting else []
    changed = dice_turned(*actions_of(as_written(blocks)))
    for name, alike in lasting.items():
        scopes = [in_force.holes[each].scope() for each in played]
        start, *others = {scope.number(c.start) for c in alike for scope in scopes}
        is_ticked = not others and name not in changed and 0 < (start or 0) <= _MOST_TICKS
        yield {
            "name": spoken(name, capital=True),
            "ticks": start if is_ticked else 0,
            "start": "" if others or start is None else str(start),
            "carried": alike[0].per_round,
        }


def round_dice(in_force: InForce) -> Iterator[dict[str, Any]]:
    """A die with few faces has a box to tick for each."""
    for die in in_force.dice:
        if die.per_round:
            faces = [face_words(die, face) for face in faces_in_order([die])]
            yield {"name": spoken(die.name, capital=True), "faces": faces * (len(faces) <= 8)}
