"""The round: holes that pass counters on, solved from the last and then followed from the first."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from itertools import product
from math import inf, isfinite, prod
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast

from golfc import limits
from golfc.analysis.counterexamples import Counterexample
from golfc.analysis.general.problem import (
    BEST,
    CASUAL,
    CASUAL_TIE,
    HoleProblem,
    HoleSolution,
    Joint,
    Style,
    first_best,
    most_varied,
    too_many_positions,
)
from golfc.analysis.general.search import option_values, taking
from golfc.analysis.result import Casual
from golfc.analysis.scores import ExactScores, FloatScores, Scores
from golfc.analysis.tolerances import TIE
from golfc.analysis.watches import hazard_watches, lines_watch
from golfc.budget import Budget
from golfc.rules.dice import weights_of
from golfc.rules.flowchart import Showing
from golfc.rules.hole import Carried, HoleRules
from golfc.rules.stroke import Choice, Done, MayChoice, Node, Option, Position, Strokes
from golfc.rules.written import WrittenLine


class Solver(Protocol):
    work: Budget

    def strokes(self, rules: HoleRules) -> Strokes: ...

    def problem(self, strokes: Strokes, starts: Sequence[Position]) -> HoleProblem: ...

    def adopt(self, problem: Any) -> None:
        """Takes over one that an earlier solver made, and gives it a full budget."""


class Worked(NamedTuple):
    """What a round found for one hole, for a later round in which that hole is unchanged."""

    strokes: Strokes
    arriving: list[Carried]
    problem: HoleProblem
    solution: HoleSolution | None


class RoundProblem:
    """These holes in turn, each worked on when first asked for.

    It starts as a round does, unless the first hole is given a `start` of its own. A `known` hole,
    by place, is laid out again only if other things are carried to it, and solved again only if
    what it passes on has another value.
    """

    def __init__(
        self,
        solver: Solver,
        holes: Sequence[Strokes],
        start: Position | None = None,
        known: Mapping[int, Worked] | None = None,
    ) -> None:
        self.solver, self.holes, self._start, self._known = solver, holes, start, known or {}
        self._is_exact = holes[0].board is None
        self._problems: list[HoleProblem] = []
        self._solutions: dict[int, HoleSolution] = {}
        # What the `rest` of the solved holes leaves out of the round's mean.
        self._least = 0.0
        self._played: dict[Style, list[Joint]] = {}
        self._detours: dict[int, list[HoleSolution]] = {}

    @cached_property
    def opening(self) -> Joint:
        """What a ball carries to the first tee, once the dice of the round are thrown."""
        rules = self.holes[0].rules
        dice = [weights_of(die) for die in rules.round_dice]
        if prod(map(len, dice)) > limits.BOARD_LAYERS:
            seen = [rules.on_tee(((die.name, f),)) for die in rules.round_dice for f in die.faces]
            raise too_many_positions(rules, seen, f"{limits.BOARD_LAYERS:,} ways to fall")
        total = prod(sum(die.values()) for die in dice)
        weights = {
            rules.opening(faces): prod(die[face] for die, face in zip(dice, faces, strict=True))
            for faces in product(*dice)
        }
        if self._is_exact:
            return Joint({carried: {0: weight} for carried, weight in weights.items()}, total)
        return Joint({carried: {0: weight / total} for carried, weight in weights.items()}, 1)

    def arriving(self, place: int) -> list[Carried]:
        """All that a ball may carry to this hole, under any play."""
        # After a hole with faults, the next is still to be checked.
        return (self.problem(place - 1).leaving if place else []) or list(self.opening.weights)

    def problem(self, place: int) -> HoleProblem:
        while (count := len(self._problems)) <= place:
            hole, arriving = self.holes[count], self.arriving(count)
            if (known := self._known.get(count)) and known.arriving == arriving:
                self._problems.append(known.problem)
                continue
            starts = [hole.tee_with(carried) for carried in arriving]
            seen = [start.lasting for start in starts]
            if len(most_varied(hole.rules, seen)[1]) > limits.COUNTER_VALUES:
                raise too_many_positions(hole.rules, seen, f"{limits.COUNTER_VALUES} values")
            given = [self._start] if self._start and not count else []
            self._problems.append(self.solver.problem(hole, given or starts))
        return self._problems[place]

    def solution(self, place: int) -> HoleSolution:
        while place not in self._solutions:
            last = len(self.holes) - len(self._solutions) - 1
            rest = dict.fromkeys(self.problem(last).leaving, 0.0)
            if last + 1 in self._solutions:
                rest = {carried: self.from_tee(last + 1, carried) for carried in rest}
                least = min(filter(isfinite, rest.values()), default=0)
                rest = {carried: value - least for carried, value in rest.items()}
                self._least += least
            problem, known = self.problem(last), self._known.get(last)
            kept = known and known.problem is problem and known.solution
            self._solutions[last] = kept if kept and kept.rest == rest else problem.solve(rest)
        return self._solutions[place]

    def worked(self, place: int) -> Worked | None:
        if place >= len(self._problems):
            return None
        problem, solution = self._problems[place], self._solutions.get(place)
        return Worked(self.holes[place], self.arriving(place), problem, solution)

    def mean_with(self, changes: Mapping[str, int]) -> float | None:
        """The round's mean, were it to open with these counters so, if that is already known."""
        mean, first = 0.0, self.solution(0)
        if not self._is_exact and any(hole.rules.pick_up for hole in self.holes):
            # A board's values take no account of picking up.
            return None
        for carried, weight in self.opening.carried.items():
            changed = tuple((name, changes.get(name, face)) for name, face in carried)
            if not first.is_sure_of(self.holes[0].tee_with(changed)):
                return None
            mean += weight / self.opening.total * (self.from_tee(0, changed) + self._least)
        return mean

    def from_tee(self, place: int, carried: Carried) -> float:
        value = self.solution(place).value(self.holes[place].tee_with(carried), 0)
        return inf if value is None else value

    def played(self, place: int, style: Style = BEST) -> Joint:
        """This hole's score, and what is carried on from it."""
        played = self._played.setdefault(style, [])
        while (count := len(played)) <= place:
            played.append(self.solution(count).advance(self.entering(count, style), style))
        return played[place]

    def entering(self, place: int, style: Style = BEST) -> Joint:
        """What is carried to this hole's tee, by the balls that get there."""
        if not place:
            return self.opening
        entering = self.played(place - 1, style).afresh()
        if self._is_exact:
            return entering
        whole = sum(chances := entering.carried.values()) if entering.weights else 1
        return Joint({c: {0: p / whole} for c, p in zip(entering.weights, chances, strict=True)}, 1)

    def total(self, places: Sequence[int], style: Style = BEST) -> Scores:
        """The total for a run of holes."""
        joint = self.played(places[0], style)
        for place in places[1:]:
            joint = self.solution(place).advance(joint, style)
        if self._is_exact:
            return ExactScores.reduced(joint.strokes)
        holes = [self.played(place, style).strokes for place in places]
        return FloatScores(joint.strokes, sum(s * p for hole in holes for s, p in hole.items()))

    def solution_from(self, place: int, position: Position, taken: int) -> HoleSolution:
        """Other balls, or a hole that is given up, can lead to positions that play alone cannot.

        The rest of the round is then solved again from there.
        """
        known = self._detours.setdefault(place, [self.solution(place)])
        for solution in known:
            if solution.value(position, taken) is not None:
                return solution
        known.append(RoundProblem(self.solver, self.holes[place:], position).solution(0))
        return known[-1]


P = TypeVar("P", bound=HoleProblem)
S = TypeVar("S", bound=HoleSolution)


class HoleInRound(Generic[P, S]):
    """One hole's share of a round of best play. With `counterexamples`, there are no figures.

    A *value* is the strokes still to come on the hole, plus what the counters that are spent on it
    will cost the rest of the round.
    """

    def __init__(self, round: RoundProblem, place: int, rules: HoleRules) -> None:
        self.round, self.place, self.rules = round, place, rules
        self.strokes = round.holes[place]

    @property
    def problem(self) -> P:
        return cast(P, self.round.problem(self.place))

    @property
    def solution(self) -> S:
        return cast(S, self.round.solution(self.place))

    @property
    def worked(self) -> Worked | None:
        return self.round.worked(self.place)

    @property
    def entering(self) -> Joint:
        return self.round.entering(self.place)

    @property
    def counterexamples(self) -> list[Counterexample]:
        return self.problem.counterexamples

    @property
    def applied(self) -> set[WrittenLine]:
        """The lines that apply under some legal play."""
        return self.problem.applied

    @cached_property
    def scores(self) -> Scores:
        return self.round.total([self.place])

    @property
    def mean(self) -> float:
        return self.scores.mean

    @cached_property
    def bites(self) -> dict[str, float]:
        """The chance that each bites at least once, in a stroke that is not taken back."""
        watches = hazard_watches(self.rules, self._terrains)
        chances = self.solution.chances(self.entering, list(watches.values()), False, None)
        return dict(zip(watches, chances, strict=True))

    def chances(
        self, groups: Sequence[Collection[WrittenLine]], lie: str | None = None
    ) -> list[float]:
        """For each group, the chance that one of its lines applies at least once, from `lie`."""
        watches = [lines_watch(frozenset(group)) for group in groups]
        return self.solution.chances(self.entering, watches, True, lie)

    @cached_property
    def taken(self) -> set[WrittenLine]:
        """The `may` lines that best play takes."""
        return self.solution.taken(self.entering)

    @cached_property
    def casual(self) -> Casual:
        scores = self.round.total([self.place], CASUAL)
        return Casual(mean=scores.mean, stuck=0, distribution=scores.chances)

    def value(self, position: Position, taken: int = 0) -> float:
        """Infinite where the cup is not certain. On a board, the strokes `taken` do not matter."""
        value = self._solution_from(position, taken).value(position, taken)
        return inf if value is None else value

    def after(self, done: Done, taken: int = 0) -> float:
        """The value of a stroke that ends so, with its cost. `taken` are the strokes before it."""
        value = self._solution_from(done.stroke.start, taken).after(done, taken)
        if value is None:
            value = done.cost + (self.value(done.to, taken + done.cost) if done.to else 0)
        return value

    def option_values(self, choice: Choice, taken: int = 0) -> list[float]:
        """For each of the choice's options, among whatever other balls there are."""
        return option_values(choice, lambda done: self.after(done, taken))

    def pick(self, choice: Choice, taken: int = 0, style: Style = BEST) -> Option:
        """The option that the player takes."""
        option = self._solution_from(choice.stroke.start, taken).pick(choice, taken, style)
        if option is not None:
            return option
        lax = style.player == "casual" and isinstance(choice, MayChoice)
        picked = first_best(self.option_values(choice, taken), CASUAL_TIE if lax else TIE)
        return choice.options[picked]

    def choose(self, choice: Choice, taken: int = 0, style: Style = BEST) -> Node:
        return taking(choice, self.pick(choice, taken, style))

    def spent(self, start: Position, taken: int, lasting: Showing) -> float:
        """The part of a value from `start` that is already settled by what the ball now has."""
        return self._solution_from(start, taken).rest.get(self.rules.carried(lasting), 0.0)

    @property
    def _terrains(self) -> Collection[str]:
        return ()

    def _solution_from(self, position: Position, taken: int) -> HoleSolution:
        return self.round.solution_from(self.place, position, taken)
