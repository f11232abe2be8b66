"""A hole of a dice game: each ball is played out in its turn."""

from itertools import count

from golfc.play.events import BallFinished, DiceRead, Playing
from golfc.play.needs import Turn
from golfc.play.throwing import throw_for
from golfc.rules.flowchart import HoleDice, Throw
from golfc.rules.hole import HoleRules
from golfc.scoring.competition import Ball


def play_dice_ball(hole: int, index: int, ball: Ball, rules: HoleRules) -> Playing[None]:
    lie, strokes, throws, limit = "tee", 0, 0, rules.pick_up
    kept: HoleDice = ()
    for number in count():
        chart = rules.lies[lie]
        # Partners change over when there are dice to throw afresh.
        throws += number > 0 and throws_afresh(rules, lie)
        turn = Turn(hole, index, ball.striker(hole, throws), number, strokes, rules, lie)
        reading = yield from throw_for(turn, chart, kept)
        assert reading is not None
        yield DiceRead(turn, reading)
        strokes += reading.strokes
        onward = reading.closing.lie
        if onward is None and (limit is None or strokes <= limit):
            yield BallFinished(hole, index, strokes, "holed")
            return
        if limit is not None and strokes >= limit:
            yield BallFinished(hole, index, limit, "limit")
            return
        assert onward is not None
        lie, kept = onward, reading.hole_dice


def throws_afresh(rules: HoleRules, lie: str) -> bool:
    """Whether the lines for a lie may read a die that is not kept for the whole hole."""
    return any(isinstance(s, Throw) and not s.die.per_hole for s in rules.lies[lie].steps)
