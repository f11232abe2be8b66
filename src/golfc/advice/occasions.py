"""Occasions: the choices that best play makes, each with what the player then knows."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from golfc.analysis.general.search import taking
from golfc.analysis.survey import GeneralHole
from golfc.model import FLIGHT
from golfc.rules.dice import Face
from golfc.rules.flowchart import FIRST_DIE, Flowchart, May, State, Step
from golfc.rules.stroke import (
    AimChoice,
    Chance,
    Choice,
    ClubChoice,
    Done,
    InFlight,
    MayChoice,
    MoveChoice,
    Node,
    Option,
    Position,
)
from golfc.rules.written import WrittenLine

# Facts besides the dice, the counters, `hole`, `par`, `lie` and `club`. No name has a space in it.
TAKEN, TO_CUP, GAINED = "strokes taken", "steps to cup", "steps gained"
OVER, ONTO, HAS, TOTAL = "flying over", "landing on", "has ", " + "

# Past so many nodes of the strokes' trees, the `may` lines are judged from a sample of strokes.
_NODES_WITH_DICE, _NODES_ON_A_BOARD = 60_000, 8_000
_SMALLEST_SAMPLE = 20
_TRIAL_STROKES = 5
# Any less, and it is the rounding of a position that is never come to.
_NEVER = 1e-12

Facts = dict[str, Face]


class Occasion(NamedTuple):
    """`times` is how often it comes up in a round, on average."""

    facts: Facts
    option: str
    times: float


class Visit(NamedTuple):
    """A stroke that best play may have to play."""

    hole: GeneralHole
    position: Position
    taken: int
    times: float

    @property
    def lie(self) -> str:
        board = self.hole.strokes.board
        return board.terrain(self.position.square) if board else str(self.position.place)


class Offer(NamedTuple):
    """A `may` line, with any others of the same label. Its options are `take` and `decline`."""

    line: WrittenLine
    occasions: list[Occasion]
    # False if they are from a sample.
    exact: bool


def visits_to(holes: Iterable[GeneralHole]) -> list[Visit]:
    return [
        Visit(hole, position, taken, times)
        for hole in holes
        for (position, taken), times in hole.visited().items()
        if times > _NEVER
    ]


def clubs(visits: Sequence[Visit]) -> dict[str, list[Occasion]]:
    """By lie, the tee first."""
    found: dict[str, list[Occasion]] = {"tee": []}
    for visit in visits:
        if len(visit.hole.rules.clubs) > 1:
            root = visit.hole.strokes.start(visit.position)
            if isinstance(root, ClubChoice):
                club = str(visit.hole.pick(root, visit.taken))
                found.setdefault(visit.lie, []).append(Occasion(_facts(visit), club, visit.times))
    return {lie: occasions for lie, occasions in found.items() if occasions}


def lines_from_tee(visits: Sequence[Visit], *, by_throw: bool) -> list[Occasion]:
    """Each option is `CLUB DIRECTION`, or with no club to pick, the direction alone.

    A direction that is picked after the throw, and not aimed, counts only if `by_throw`.
    """
    found = []
    for visit in visits:
        rules, board = visit.hole.rules, visit.hole.strokes.board
        if not (board and visit.position.place == board.tee):
            continue
        lines = visit.hole.problem.applied
        aims = any(action.do == "aim" for line in lines for action in line.line.actions)
        walk = _Walk(visit, lambda node: not node.stroke.aim, (AimChoice, MoveChoice))
        for choice, (option, chance) in walk.choices().items() if aims or by_throw else ():
            if isinstance(choice, AimChoice) or (isinstance(choice, MoveChoice) and by_throw):
                way = getattr(option, "direction", option)
                line = f"{choice.stroke.club} {way}" if len(rules.clubs) > 1 else str(way)
                facts = {"hole": rules.hole.number, **_facts(visit, choice)}
                facts.pop("club", None)
                found.append(Occasion(facts, line, visit.times * chance))
    return found


def offers(visits: Sequence[Visit]) -> Iterator[Offer]:
    """In the order that best play first meets them."""
    ahead = _MaysAhead()
    visits = [visit for visit in visits if ahead.in_stroke(visit)]
    if not visits:
        return
    likeliest = sorted(visits, key=lambda visit: -round(visit.times, 9))[:_TRIAL_STROKES]
    nodes = max(_Walk(visit, ahead.of).size() for visit in likeliest)
    room = _NODES_ON_A_BOARD if visits[0].hole.strokes.board else _NODES_WITH_DICE
    exact = len(visits) <= (most := max(room // nodes, _SMALLEST_SAMPLE))
    found: dict[Hashable, Offer] = {}
    for visit in visits if exact else _sampled(visits, most):
        for choice, (option, chance) in _Walk(visit, ahead.of).choices().items():
            if isinstance(choice, MayChoice):
                key = choice.line.line.label or choice.line
                offer = found.setdefault(key, Offer(choice.line, [], exact))
                answer = "take" if option else "decline"
                offer.occasions.append(
                    Occasion(_facts(visit, choice), answer, visit.times * chance)
                )
    yield from found.values()


def _sampled(visits: Sequence[Visit], count: int) -> Iterator[Visit]:
    """Systematic sampling, in proportion to how often each comes up. Common ones are all kept."""
    step = sum(visit.times for visit in visits) / count
    passed = step / 2
    for visit in visits:
        if visit.times >= step:
            yield visit
        elif (passed := passed + visit.times) >= step:
            passed -= step
            yield visit._replace(times=step)


class _Walk:
    """Best play's way down one stroke's tree, while it `goes_on` and as far as a `last` choice."""

    def __init__(
        self, visit: Visit, goes_on: Callable[[Node], bool], last: tuple[type, ...] = ()
    ) -> None:
        self._visit, self._goes_on, self._last = visit, goes_on, last
        self._known: dict[Hashable, dict[Choice, tuple[Option, float]]] = {}
        self._nodes = 0

    def choices(self) -> dict[Choice, tuple[Option, float]]:
        """Each with the option taken, and the chance of coming to it."""
        return self._below(self._visit.hole.strokes.start(self._visit.position))

    def size(self) -> int:
        self.choices()
        return self._nodes

    def _below(self, node: Node) -> dict[Choice, tuple[Option, float]]:
        hole = self._visit.hole
        hole.round.solver.work.spend(1)
        self._nodes += 1
        if isinstance(node, Done) or not self._goes_on(node):
            return {}
        if not isinstance(node, Chance):
            option = hole.pick(node, self._visit.taken)
            onward = {} if isinstance(node, self._last) else self._below(taking(node, option))
            return {node: (option, 1.0), **onward}
        if (key := node.key) not in self._known:
            found: dict[Choice, tuple[Option, float]] = {}
            total = sum(node.weights.values())
            for face, weight in node.weights.items():
                for choice, (option, chance) in self._below(node.then(face)).items():
                    so_far = found[choice][1] if choice in found else 0
                    found[choice] = option, so_far + chance * weight / total
            self._known[key] = found
        return self._known[key]


class _MaysAhead:
    """Whether a `may` line can still be offered in a stroke, so the rest need not be walked."""

    def __init__(self) -> None:
        self._steps: dict[Step, bool] = {}
        self._in_flight: dict[Hashable, bool] = {}
        self._from_lie: defaultdict[Hashable, dict[str, bool]] = defaultdict(dict)

    def in_stroke(self, visit: Visit) -> bool:
        """It must be asked before `of` is, for any node of that stroke."""
        strokes, lie = visit.hole.strokes, visit.lie
        rules, known = strokes.rules, self._from_lie[strokes]
        if not known:
            lines = (line for line in visit.hole.problem.applied if line.block.trigger in FLIGHT)
            self._in_flight[strokes] = any(line.line.may for line in lines)
        if lie not in known:
            charts = [
                strokes.board.swing(lie, club) if strokes.board else rules.swings[lie, club]
                for club in rules.clubs or (None,)
            ]
            for chart in charts:
                self._read(chart)
            known[lie] = any(self._steps[chart.steps[0]] for chart in charts)
        return known[lie] or self._in_flight[strokes]

    def of(self, node: Node) -> bool:
        if isinstance(node, ClubChoice) or self._in_flight[node.stroke.strokes]:
            return True
        return not isinstance(node, MoveChoice | Done) and self._steps[node.step]

    def _read(self, chart: Flowchart) -> None:
        for step in reversed(chart.steps):
            onward = (getattr(step, way) for way in ("next", "yes", "no") if hasattr(step, way))
            self._steps[step] = isinstance(step, May) or any(map(self._steps.get, onward))


def _facts(visit: Visit, choice: Choice | None = None) -> Facts:
    """Those that are the better to go by come first."""
    rules, board = visit.hole.rules, visit.hole.strokes.board
    facts: Facts = {}
    if isinstance(choice, MoveChoice):
        facts |= {die.name: face for die, face in choice.reading.throws}
    elif isinstance(choice, MayChoice | AimChoice):
        facts |= _showing(visit, choice.step.forget_dead(choice.state))
    pips = {
        name: face
        for name, face in facts.items()
        if isinstance(face, int) and name in rules.dice and not rules.dice[name].per_round
    }
    if len(pips) > 1:
        facts[TOTAL.join(pips)] = sum(pips.values())
    facts |= {
        name: face for name, face in rules.showing(visit.position.lasting) if name not in facts
    }
    facts["lie"] = visit.lie
    if choice and choice.stroke.club:
        facts["club"] = choice.stroke.club
    if board:
        facts[TO_CUP] = to_cup = board.grid.steps_between(visit.position.square, board.cup)
        if isinstance(choice, MayChoice) and isinstance(choice.reader, InFlight):
            square = choice.reader.square
            terrain = board.terrain(square) if square in board.grid else "outside"
            facts[OVER if choice.line.block.trigger == "over" else ONTO] = terrain
            facts[GAINED] = to_cup - board.grid.steps_between(square, board.cup)
    else:
        # On a board the holes differ by their maps, so a rule that went by these would be luck.
        facts |= {"par": rules.par or 0, "hole": rules.hole.number, TAKEN: visit.taken}
    declared = (name for written in rules.layers for name in written.layer.hazards)
    return facts | {HAS + name: "yes" if name in rules.hazard_set else "no" for name in declared}


def _showing(visit: Visit, state: State) -> Facts:
    rules = visit.hole.rules
    slots = range(FIRST_DIE, FIRST_DIE + len(rules.dice) + len(rules.counters))
    return dict(rules.showing(tuple((i, state[i]) for i in slots if state[i] is not None)))
