"""Best play on a dice hole, by backward induction. Floats choose, and whole numbers then score."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cached_property
from math import gcd, inf, lcm
from typing import NamedTuple

from golfc import limits
from golfc.analysis.counterexamples import Counterexample
from golfc.analysis.general.lotteries import Decision, Item, Leaf, Lottery, ThrowCache, common_total
from golfc.analysis.general.positions import PositionGraph, PositionTable
from golfc.analysis.general.problem import (
    BEST,
    CASUAL_TIE,
    Joint,
    Rest,
    Style,
    first_best,
)
from golfc.analysis.general.round import HoleInRound
from golfc.analysis.general.runaway import refuse_runaway
from golfc.analysis.scores import ExactScores
from golfc.analysis.tolerances import TIE
from golfc.analysis.watches import Watch
from golfc.budget import dice_budget, without_collecting
from golfc.rules.flowchart import Apply, Showing
from golfc.rules.hole import Carried, HoleRules
from golfc.rules.stroke import Choice, ClubChoice, Done, MayChoice, Option, Position, Strokes
from golfc.rules.written import WrittenLine

# A stroke's cost, the number of the next position or None once holed, and what then lasts.
Result = tuple[int, int | None, Showing]


class Play(NamedTuple):
    """Each leaf that some play comes to, with its weight, cost and next position."""

    leaves: list[tuple[Leaf, int, int, int | None]]
    total: int
    # The `may` lines that it takes on the way.
    taken: set[WrittenLine]


class DiceSolver:
    """Holes share work as far as they share rules, and the facts that those rules read."""

    def __init__(self) -> None:
        self.work = dice_budget(limits.CHOICE_STEPS)
        self._throws: defaultdict[Hashable, ThrowCache] = defaultdict(dict)
        self._tables: dict[Hashable, PositionTable] = {}
        self.totals: dict[Item, int] = {}
        # By the strokes taken, and then by position.
        self.values: defaultdict[Hashable, defaultdict[int, dict[int, float]]]
        self.values = defaultdict(lambda: defaultdict(dict))
        self.plays: defaultdict[Hashable, dict[Hashable, Play]] = defaultdict(dict)

    def table(self, rules: HoleRules, marks: dict[WrittenLine, int] | None = None) -> PositionTable:
        watched = frozenset(marks.items()) if marks else None
        if (key := (rules.reading_key, watched)) not in self._tables:
            throws = self._throws[rules.steps_key, watched]
            self._tables[key] = PositionTable(
                rules, self.work, marks or hazard_marks(rules), throws
            )
        return self._tables[key]

    def strokes(self, rules: HoleRules) -> Strokes:
        return Strokes(rules)

    def problem(self, strokes: Strokes, starts: Sequence[Position]) -> "DiceProblem":
        refuse_runaway(strokes, starts[0])
        with without_collecting():
            return DiceProblem(self, strokes.rules, starts)

    def adopt(self, problem: "DiceProblem") -> None:
        problem.solver = self
        problem.table.budget.refill()


def lines_of(rules: HoleRules) -> list[WrittenLine]:
    steps = (step for chart in rules.swings.values() for step in chart.steps)
    return list(dict.fromkeys(step.line for step in steps if type(step) is Apply))


def hazard_marks(rules: HoleRules) -> dict[WrittenLine, int]:
    """A bit for each line that a hazard bites by. These come with the scores at no extra pass."""
    return {line: 1 << i for i, line in enumerate([w for w in lines_of(rules) if w.hazards][:8])}


class DiceProblem(PositionGraph):
    def __init__(self, solver: DiceSolver, rules: HoleRules, starts: Sequence[Position]) -> None:
        super().__init__(rules, solver.table(rules), starts)
        self.solver = solver

    def solve(self, rest: Rest) -> "DiceSolution":
        return DiceSolution(self, rest)


class DiceSolution:
    def __init__(self, problem: DiceProblem, rest: Rest) -> None:
        self.problem, self.rules, self.table = problem, problem.rules, problem.table
        self.rest, self._pick_up = rest, problem.rules.pick_up
        self._kernels: dict[tuple[Carried, str], Joint] = {}
        self._picks: dict[tuple[Decision, int, int, str], int] = {}
        self._totals = problem.solver.totals
        # Only the strokes left before the pick-up matter, unless the score is read. So they
        # are counted from there.
        reads_score = bool(self.rules.blocks("after", "hole"))
        self._zero = self._pick_up or 0
        ending = self._pick_up if reads_score else self._pick_up is None
        alike = (self.table, reads_score, ending, frozenset(rest.items()))
        self._values, self._plays = problem.solver.values[alike], problem.solver.plays[alike]
        for taken, level in reversed(problem.levels.items()):
            values = self._values[taken - self._zero]
            for number in reversed(level):
                if number not in values:
                    values[number] = self._value(self._root(number), number, taken, {})

    def value(self, position: Position, taken: int) -> float | None:
        return self._values[taken - self._zero].get(self.table.numbers.get(position, -1))

    def is_sure_of(self, tee: Position) -> bool:
        return self.table.numbers.get(tee) in self.problem.levels[0]

    def after(self, done: Done, taken: int) -> float | None:
        try:
            onward = done.to and self.table.numbers[done.to]
            return self._after((done.cost, onward, done.lasting), taken)
        except KeyError:
            return None

    def pick(self, choice: Choice, taken: int, style: Style) -> Option | None:
        if self.value(start := choice.stroke.start, taken) is None:
            return None
        number = self.table.numbers[start]
        if isinstance(choice, ClubChoice):
            item: Item | None = self._root(number)
        else:
            assert isinstance(choice, MayChoice)
            item = self.table.lotteries.at(choice.step, choice.state)
        assert isinstance(item, Decision)
        if (key := (item, number, taken, style.player)) not in self._picks:
            # Play may go on for any number of rounds, so it must not use up the budget.
            with self.table.budget.apart():
                self._picks[key] = self._pick(item, number, taken, style, {})
        return choice.options[self._picks[key]]

    def advance(self, before: Joint, style: Style) -> Joint:
        kernels = {carried: self.kernel(carried, style) for carried in before.weights}
        total = lcm(*[kernel.total for kernel in kernels.values()])
        after: defaultdict[Carried, defaultdict[int, int]] = defaultdict(lambda: defaultdict(int))
        effort = 1 + before.total.bit_length() * total.bit_length() // 2**17
        for carried, so_far in before.weights.items():
            scale = total // kernels[carried].total
            for onward, scores in kernels[carried].weights.items():
                self.table.budget.spend(effort * len(scores) * len(so_far) / 4)
                sums = after[onward]
                for score, weight in scores.items():
                    weight *= scale
                    for strokes, earlier in so_far.items():
                        sums[strokes + score] += weight * earlier
        return _reduced(after)

    def kernel(self, carried: Carried, style: Style = BEST) -> Joint:
        """The score, and what is carried on, for a ball that carries this to the tee."""
        if (key := (carried, style.player)) not in self._kernels:
            weights: defaultdict[Carried, defaultdict[int, int]] = defaultdict(
                lambda: defaultdict(int)
            )
            for (score, lasting, _), weight in self._follow(carried, style, self.table).items():
                weights[self.problem.endings[score, lasting]][score] += weight
            self._kernels[key] = _reduced(weights)
        return self._kernels[key]

    def chances(
        self, entering: Joint, watches: Sequence[Watch], retaken: bool, lie: str | None
    ) -> list[float]:
        found, usual = [], hazard_marks(self.rules)
        for watch in watches:
            lines = [line for line in self.problem.applied if watch(line, "")]
            if usual.keys() >= set(lines):
                table, bits = self.table, sum(usual[line] for line in lines)
            else:
                table, bits = self.problem.solver.table(self.rules, dict.fromkeys(lines, 1)), 1
            chance, after = 0.0, set[tuple[int, Showing]]()
            if any(line.block.trigger == "after" for line in lines):
                read, endings = self.rules.after_hole, self.problem.endings
                after = {(s, kept) for s, kept in endings if set(lines) & set(read(kept, s).lines)}
            with table.budget.apart():
                for carried, weight in entering.carried.items() if lines else ():
                    ends = self._follow(carried, BEST, table, (bits, retaken, lie))
                    met = sum(
                        [w for (*end, marked), w in ends.items() if marked or tuple(end) in after]
                    )
                    chance += weight * met / (entering.total * sum(ends.values()))
            found.append(chance)
        return found

    def taken(self, entering: Joint) -> set[WrittenLine]:
        visits = self.visits(entering)
        plays = (self._play(self.table, number, taken, BEST) for number, taken in visits)
        return set().union(*[play.taken for play in plays])

    def visits(self, entering: Joint) -> dict[tuple[int, int], float]:
        """The chance that best play plays from each position, with so many strokes taken."""
        found: defaultdict[tuple[int, int], float] = defaultdict(float)
        for carried, weight in entering.carried.items():
            visits: dict[tuple[int, int], int] = {}
            total = sum(self._follow(carried, BEST, self.table, visits=visits).values())
            for state, times in visits.items():
                found[state] += weight * times / (entering.total * total)
        return found

    def _root(self, number: int, table: PositionTable | None = None) -> Item:
        table = table or self.table
        root = table.moves(table.number(self.table.positions[number])).root
        assert root
        return root

    def _after(self, result: Result, taken: int) -> float:
        cost, onward, lasting = result
        if onward is not None and (self._pick_up is None or taken + cost < self._pick_up):
            return cost + self._values[taken + cost - self._zero][onward]
        score = min(taken + cost, self._pick_up or taken + cost)
        return score - taken + self.rest[self.problem.carried(score, lasting)]

    def _value(self, item: Item, number: int, taken: int, known: dict[Item, float]) -> float:
        if isinstance(item, Leaf):
            return self._after((*self.table.result(number, item), item.kept), taken)
        if item in known:
            return known[item]
        if isinstance(item, Decision):
            value = min([self._value(option, number, taken, known) for option in item.options])
        else:
            rows, inner = self.table.results(number, item)
            self.table.budget.spend(1 + len(rows) / 4 + 3 * len(inner))
            value = sum([p * self._value(part, number, taken, known) for p, part in inner])
            values, now, left = self._values, taken - self._zero, (self._pick_up or inf) - taken
            for chance, cost, onward, lasting in rows:
                # The commonest case of `_after`, which is most of the work.
                if onward is not None and cost < left:
                    value += chance * (cost + values[now + cost][onward])
                else:
                    value += chance * self._after((cost, onward, lasting), taken)
        known[item] = value
        return value

    def _pick(
        self, item: Decision, number: int, taken: int, style: Style, known: dict[Item, float]
    ) -> int:
        values = [self._value(each, number, taken, known) for each in item.options]
        return first_best(values, TIE if style.player == "best" else CASUAL_TIE)

    def _play(self, table: PositionTable, number: int, taken: int, style: Style) -> Play:
        key = (table, number, taken - self._zero, style.player)
        if key not in (plays := self._plays):
            root, known = self._root(number, table), dict[Item, float]()
            weights, lines = defaultdict[Leaf, int](int), set[WrittenLine]()
            waiting = {root: common_total(root, self._totals)}
            while waiting:
                weight = waiting.pop(item := next(iter(waiting)))
                if isinstance(item, Leaf):
                    weights[item] += weight
                elif isinstance(item, Lottery):
                    share = weight // sum(item.weights)
                    for part, times in zip(item.items, item.weights, strict=True):
                        waiting[part] = waiting.get(part, 0) + share * times
                else:
                    chosen = item.options[picked := self._pick(item, number, taken, style, known)]
                    waiting[chosen] = waiting.get(chosen, 0) + weight
                    lines.update([item.line] if item.line and picked else ())
            table.budget.spend(4 + 3 * len(weights))
            leaves = [(leaf, w, *self.table.result(number, leaf)) for leaf, w in weights.items()]
            plays[key] = Play(leaves, sum(weights.values()), lines)
        return plays[key]

    def _follow(
        self,
        carried: Carried,
        style: Style,
        table: PositionTable,
        watch: tuple[int, bool, str | None] = (0, False, None),
        visits: dict[tuple[int, int], int] | None = None,
    ) -> dict[tuple[int, Showing, bool], int]:
        """Pushes the weights forward: to each score, what then lasts, and whether it was watched.

        A watch is the marks to look for, whether a retaken stroke counts, and the only lie, if any.
        """
        levels, pick_up, (bits, retaken, lie) = self.problem.levels, self._pick_up, watch
        roots = [self._root(number, table) for number in self.problem.played]
        # So large that every stroke's total divides what is left of it.
        unit = lcm(*[common_total(root, self._totals) for root in roots])
        whole = unit ** (len(levels) * (self.problem.retakes + 1))
        effort = 1 + whole.bit_length() // 2048
        tee = self.table.numbers[Position("tee", self.rules.on_tee(carried))]
        balls: defaultdict[tuple[int, int, bool], int] = defaultdict(int, {(tee, 0, False): whole})
        ends: defaultdict[tuple[int, Showing, bool], int] = defaultdict(int)
        for taken, level in levels.items():
            for number, met in [(number, met) for number in level for met in (False, True)]:
                if not (weight := balls.pop((number, taken, met), 0)):
                    continue
                if visits is not None:
                    visits[number, taken] = weight
                play = self._play(table, number, taken, style)
                table.budget.spend(effort * len(play.leaves) / 2)
                share = weight // play.total
                watched = bits if lie in (None, self.table.positions[number].place) else 0
                for leaf, times, cost, onward in play.leaves:
                    meets = met or bool(leaf.marks & watched and (retaken or leaf.do != "retake"))
                    if onward is None or (pick_up and taken + cost >= pick_up):
                        score = min(taken + cost, pick_up or taken + cost)
                        ends[score, leaf.kept, meets] += share * times
                    else:
                        balls[onward, taken + cost, meets] += share * times
        return ends


class GeneralDiceHole(HoleInRound[DiceProblem, DiceSolution]):
    @cached_property
    def scores(self) -> ExactScores:
        return ExactScores.reduced(self.round.played(self.place).strokes)

    @property
    def applied(self) -> set[WrittenLine]:
        """Those that rule a club out count too."""
        return self.problem.applied | self.problem.barring

    @cached_property
    def applied_from(self) -> dict[str, set[WrittenLine]]:
        """For each lie that the ball is played from, the lines that can apply there."""
        return self.problem.applied_from()

    def visited(self) -> dict[tuple[Position, int], float]:
        """How often best play plays from each position, with so many strokes taken."""
        positions, visits = self.problem.table.positions, self.solution.visits(self.entering)
        return {(positions[number], taken): times for (number, taken), times in visits.items()}

    def reachable(self) -> list[tuple[Position, int]]:
        """The same under any play."""
        positions, levels = self.problem.table.positions, self.problem.levels
        return [(positions[number], taken) for taken in levels for number in levels[taken]]

    def endless_loop(self) -> Counterexample | None:
        return self.problem.endless_loop()


def _reduced(weights: defaultdict[Carried, defaultdict[int, int]]) -> Joint:
    common = gcd(*[weight for scores in weights.values() for weight in scores.values()])
    lowest = {c: {s: w // common for s, w in scores.items()} for c, scores in weights.items()}
    return Joint(lowest, sum(sum(scores.values()) for scores in lowest.values()))
