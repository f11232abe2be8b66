"""A quick search for a runaway counter, which the solver would only find after much work."""

from contextlib import suppress
from random import Random

from golfc import limits
from golfc.analysis.general.problem import too_many_positions
from golfc.analysis.general.search import onward
from golfc.model import Calculation, CountAs, dice_turned
from golfc.rules.dice import Face
from golfc.rules.flowchart import Showing, UnsoundError
from golfc.rules.hole import HoleRules
from golfc.rules.mentions import all_names
from golfc.rules.stroke import Chance, Done, MoveChoice, Node, Position, Strokes

# It gives up after this many strokes with no new value, and more for each value found.
_PATIENCE, _MORE = 40, 15
# Where the lines give cause, it waits for a stroke that random play seldom makes.
_LONG_PATIENCE = 400


def unbounded_counters(rules: HoleRules) -> set[str]:
    """The lasting counters that some line works out from themselves, with no `min` or `max`."""
    blocks = (written.block for layer in rules.layers for written in layer.blocks)
    return {
        action.die
        for line in (line for block in blocks for line in block.lines)
        for action in line.actions
        if isinstance(action, CountAs) and isinstance(action.value, Calculation)
        if action.value.op not in ("min", "max") and action.die in all_names([action.value])
        if (counter := rules.counters.get(action.die)) and (counter.per_hole or counter.per_round)
    }


def refuse_runaway(strokes: Strokes, start: Position) -> None:
    """Plays at random. Any run of values that it sees can really come about.

    In a dice game the strokes are limited, so it follows only retakes.
    """
    rules, random = strokes.rules, Random(0)
    lines = [w.line for layer in rules.layers for block in layer.blocks for w in block.lines]
    if not strokes.board and all(line.actions[-1].do != "retake" for line in lines):
        return
    turned = [rules.counters.get(name) for line in lines for name in dice_turned(*line.actions)]
    if not any(each and (each.per_hole or each.per_round) for each in turned):
        return
    values: dict[int, set[Face]] = {slot: set() for slot in rules.lasting}
    seen: list[Showing] = []
    # A stroke that gave a new value is played again when the ball is next there.
    fruitful: dict[object, float] = {}
    at, idle = start, 0
    patience = _LONG_PATIENCE if strokes.board and unbounded_counters(rules) else _PATIENCE
    # A fault in the lines is the solver's to report.
    with suppress(UnsoundError):
        while (idle := idle + 1) < patience + _MORE * min(len(seen), 30):
            place = at.place
            seed = fruitful.pop(place) if place in fruitful else random.random()
            done = _random_stroke(strokes.start(at), Random(seed))
            at = done.to if done.to and (strokes.board or done.retaken) else at
            if fresh := [(slot, face) for slot, face in at.lasting if face not in values[slot]]:
                seen, idle, fruitful[place] = [*seen, at.lasting], 0, seed
            for slot, face in fresh:
                values[slot].add(face)
                if len(values[slot]) > limits.COUNTER_VALUES:
                    raise too_many_positions(rules, seen, f"{limits.COUNTER_VALUES} values")


def _random_stroke(node: Node, random: Random) -> Done:
    while not isinstance(node, Done):
        if isinstance(node, Chance):
            node = node.then(random.choice(list(node.weights)))
        elif isinstance(node, MoveChoice):
            tried = node.shot(random.choice(node.directions), random.choice(node.distances))
            node = node.then(tried or next(node.legal()))
        else:
            node = random.choice(onward(node))
    return node
