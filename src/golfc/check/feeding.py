"""Warns where one `counts as` turns a die to a face that another then turns again."""

from collections.abc import Iterable, Iterator

from golfc.analysis.counterexamples import PlayedThrow
from golfc.analysis.dice import DiceHole
from golfc.analysis.survey import Survey
from golfc.check.counterexamples import HOLES, Found, merged
from golfc.check.wording import places_of, route_text
from golfc.diagnostics import Fault
from golfc.model import dice_turned
from golfc.rules.flowchart import (
    Close,
    Fail,
    Flowchart,
    Reading,
    Showing,
    State,
    Step,
    Stop,
    Story,
    Throw,
    branches,
)
from golfc.rules.hole import HoleRules
from golfc.rules.mentions import all_names
from golfc.rules.written import WrittenLine

# Each die that shows a turned face, with the line that turned it.
Turned = frozenset[tuple[str, WrittenLine]]
Pair = tuple[WrittenLine, WrittenLine]


def feeding(survey: Survey, numbers: Iterable[int]) -> list[Fault]:
    found: list[Found] = []
    searched: dict[object, dict[Pair, tuple[str, str]]] = {}
    for place in places_of(survey.course, numbers):
        rules, hole = survey.rules(*place), survey.hole(*place)
        if all(layer.layer.built_in for layer in rules.layers):
            continue
        if rules.reading_key not in searched:
            turning = [w for w in hole.applied if rules.dice.keys() & dice_turned(*w.line.actions)]
            worth_it = len(turning) > 1 and not all(line.layer.built_in for line in turning)
            searched[rules.reading_key] = _search(survey, rules) if worth_it else {}
        for pair, (die, throw) in searched[rules.reading_key].items():
            if not all(line.layer.built_in for line in pair):
                found.append(Found(_fault(*pair, die, throw), rules))
    return merged(found)


def _fault(first: WrittenLine, second: WrittenLine, die: str, throw: str) -> Fault:
    message = (
        f"On {HOLES}, one `counts as` feeds another: `{die}` is turned, and then "
        f"a line of `{second.layer.name}` turns it again ({throw})."
    )
    hint = "A line sees a die as it was last turned. If only one turn is meant, "
    if second.layer.built_in:
        hint += "turn the die straight to its final face, or say where the ball goes."
        return Fault("counts-as-chain", message, first.at, hint, "turned here", severity="warning")
    hint += "put this line above the other."
    others = () if first.layer.built_in else ((first.at, "turned here first"),)
    label = "and turned again here"
    return Fault("counts-as-chain", message, second.at, hint, label, others, severity="warning")


def _search(survey: Survey, rules: HoleRules) -> dict[Pair, tuple[str, str]]:
    """Follows every throw, remembering which line last turned each die."""
    found: dict[Pair, tuple[str, str]] = {}
    starts: list[tuple[str, Flowchart, Showing, Turned]] = [
        (*start, frozenset()) for start in _first_charts(survey, rules)
    ]
    begun = set()
    slots = rules.scope().slots
    hole = survey.solved(rules)
    played_from = hole.graph.transitions if isinstance(hole, DiceHole) else None
    while starts:
        lie, chart, kept, turned = starts.pop()
        for end, state, now, story, fed in _throws(rules, chart, kept, turned):
            for pair, die in fed:
                if pair not in found:
                    found[pair] = die, _told(rules, lie, kept, end, state, story)
            if played_from and isinstance(end, Close) and end.lie:
                spot = (end.lie, end.kept(state))
                still = frozenset(turn for turn in now if slots[turn[0]] in end.keeps)
                if spot in played_from and (spot, still) not in begun:
                    begun.add((spot, still))
                    starts.append((end.lie, rules.lies[end.lie], spot[1], still))
    return found


def _first_charts(survey: Survey, rules: HoleRules) -> Iterator[tuple[str, Flowchart, Showing]]:
    if survey.is_general:
        yield from survey.general_hole(rules).problem.swings()
    elif not rules.course.on_board:
        yield "tee", rules.lies["tee"], ()
    else:
        board = survey.board_hole(rules).board
        for lie in ("tee", "green", *rules.terrains):
            yield from ((lie, board.swing(lie, club), ()) for club in board.clubs)


def _throws(
    rules: HoleRules, chart: Flowchart, kept: Showing, turned: Turned
) -> Iterator[tuple[Stop, State, Turned, Story, list[tuple[Pair, str]]]]:
    """Each stop on the way through a chart, with the feeding seen since the last."""
    seen = set()
    ways: list[tuple[Step, State, Story, Turned]] = [
        (chart.steps[0], chart.start(kept), (), turned)
    ]
    while ways:
        start, state, story, turned = ways.pop()
        applied: list[WrittenLine] = []
        step, state = start.advance(state, applied)
        rules.book.budget.spend(1 + len(applied))
        by, fed = dict(turned), []
        for line in applied:
            read_here = all_names([line.line, line.block.when])
            for die in dice_turned(*line.line.actions):
                if die in read_here and die in rules.dice and by.get(die, line) is not line:
                    fed.append(((by[die], line), die))
                by[die] = line
        if isinstance(step, Throw):
            by.pop(step.die.name, None)
        turned = frozenset(by.items())
        yield step, state, turned, (story := (*story, *applied)), fed
        if isinstance(step, Close | Fail):
            continue
        if (key := (step, step.forget_dead(state), turned)) not in seen:
            seen.add(key)
            ways += [(*way, turned) for way in reversed(branches(step, state, story))]


def _told(rules: HoleRules, lie: str, kept: Showing, step: Stop, state: State, story: Story) -> str:
    """The reading so far, and then the first way to its end."""
    while not isinstance(step, Close | Fail):
        onward, state, so_far = branches(step, state, story)[0]
        step, state = onward.advance(state, told := list(so_far))
        story = tuple(told)
    return route_text([PlayedThrow(lie, Reading(story, step, state), rules.showing(kept))])
