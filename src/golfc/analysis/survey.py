"""A course and all that has been worked out about it, so that nothing is solved twice."""

from collections.abc import Collection, Hashable, Sequence
from copy import copy
from typing import TYPE_CHECKING, TypeAlias, cast

from golfc.analysis.dice import DiceHole, SharedSteps
from golfc.analysis.scores import Scores, round_half_up, total_of
from golfc.analysis.throws import Checkpoints
from golfc.analysis.tolerances import TIE
from golfc.budget import Budget
from golfc.diagnostics import refusal
from golfc.english import closest, listed, named_holes
from golfc.model import Course, name_key
from golfc.rules.hole import HoleRules, Rulebook

if TYPE_CHECKING:
    from golfc.analysis.board import BoardHole, BoardSolver
    from golfc.analysis.general.board.hole import GeneralBoardHole
    from golfc.analysis.general.board.problem import GeneralBoardSolver
    from golfc.analysis.general.dice import DiceSolver, GeneralDiceHole
    from golfc.analysis.general.round import RoundProblem, Solver, Worked
    from golfc.rules.stroke import Strokes

AnyDiceHole: TypeAlias = "DiceHole | GeneralDiceHole"
AnyBoardHole: TypeAlias = "BoardHole | GeneralBoardHole"
GeneralHole: TypeAlias = "GeneralDiceHole | GeneralBoardHole"
AnyHole: TypeAlias = "AnyDiceHole | AnyBoardHole"

# Changing these leaves each hole that is itself unchanged as it was.
_APART_FROM_RULES = {"title", "notes", "allow", "holes", "boards"}


class Survey:
    """Holes are known by number. A tee set is one of `course.tee_sets`, or None for the first.

    The course must be validated, or else the holes that are `validated` named. Its figures mean
    something only once it is proved sound. They are the first golfer's; see `for_golfer`.
    What was found in an `earlier` survey is kept for the holes that have not changed.
    """

    def __init__(
        self,
        course: Course,
        validated: Collection[int] | None = None,
        earlier: "Survey | None" = None,
    ) -> None:
        self.course = course
        if earlier and not _same_rules(earlier.course, course):
            earlier = None
        self.book: Rulebook = Rulebook(course, earlier.book if earlier else None)
        self.golfer = next(iter(course.golfers), None)
        self._holes = {hole.number: hole for hole in course.holes}
        self._round = [number for number in self._holes if validated is None or number in validated]
        self._first_tee = course.tee_sets[0]
        # All of these are shared with the other golfers' surveys.
        self._golfers = {self.golfer: self}
        self._rules: dict[tuple[int, str | None, str | None], HoleRules] = {}
        self._solved: dict[HoleRules, AnyHole] = {}
        self._dice_holes: dict[Hashable, DiceHole] = {}
        self._shared_steps: dict[Hashable, SharedSteps] = {}
        self._checkpoints = Checkpoints()
        self._rounds: dict[Hashable, RoundProblem] = {}
        self._known: dict[HoleRules, Worked] = {}
        self._indexes: dict[str | None, list[int]] = {}
        self._solvers: list[BoardSolver | DiceSolver | GeneralBoardSolver] = []
        if earlier:
            self._keep_unchanged(earlier)

    @property
    def is_exact(self) -> bool:
        """Whether the figures are fractions. The board solvers' are floats."""
        return not self.book.on_board

    @property
    def is_general(self) -> bool:
        """Whether it has counters, choices, luck in flight or hexes, and so `GeneralHole`s."""
        return self.book.features.is_general

    @property
    def has_choices(self) -> bool:
        """Whether a player decides anything."""
        return self.book.features.has_choices

    @property
    def has_memory(self) -> bool:
        """Whether something lasts the round, so that its holes are not independent."""
        return self.book.features.has_memory

    def for_golfer(self, text: str | None) -> "Survey":
        """The figures of the golfer that a user means, the first by default."""
        name = _meant(text, self.course.golfers, "golfer")
        if name not in self._golfers:
            self._golfers[name] = copy(self)
            self._golfers[name].golfer = name
        return self._golfers[name]

    @property
    def every_golfer(self) -> list["Survey"]:
        return [self.for_golfer(name) for name in self.course.golfers] or [self]

    @property
    def balls_meet(self) -> bool:
        """Whether one ball can affect another on some hole."""
        return any(self.rules(number).minds_balls for number in self._holes)

    def tee_named(self, text: str | None) -> str | None:
        """The tee set that a user means, the first by default."""
        return _meant(text, self.course.tees, "tee set")

    def require_hole(self, number: int) -> None:
        if number not in self._holes:
            hint = f"It has {named_holes(self._holes)}."
            raise refusal("no-such-hole", f"This course has no hole {number}.", hint)

    def rules(self, number: int, tee: str | None = None) -> HoleRules:
        key = (number, tee or self._first_tee, self.golfer)
        if (rules := self._rules.get(key)) is None:
            rules = self._rules[key] = self.book.hole(self._holes[number], *key[1:])
        return rules

    def hole(self, number: int, tee: str | None = None) -> AnyHole:
        """Every kind has `scores`, and `bites`: the chance that each hazard bites."""
        return self.solved(self.rules(number, tee))

    def solved(self, rules: HoleRules) -> AnyHole:
        """The hole under these rules, in a round of their tee set and golfer."""
        if (found := self._solved.get(rules)) is None:
            found = self._solved[rules] = self._solve(rules)
        return found

    def dice_hole(self, rules: HoleRules) -> AnyDiceHole:
        return cast(AnyDiceHole, self.solved(rules))

    def board_hole(self, rules: HoleRules) -> AnyBoardHole:
        return cast(AnyBoardHole, self.solved(rules))

    def general_hole(self, rules: HoleRules) -> GeneralHole:
        assert self.is_general
        return cast(GeneralHole, self.solved(rules))

    def plain_board_hole(self, rules: HoleRules) -> "BoardHole":
        assert not self.is_general
        return cast("BoardHole", self.solved(rules))

    def strokes(self, rules: HoleRules) -> "Strokes":
        from golfc.rules.stroke import Strokes

        return self.board_hole(rules).strokes if self.book.on_board else Strokes(rules)

    def holes_in_turn(self, holes: Sequence[HoleRules]) -> list[GeneralHole]:
        """A round of a general game, which may mix tee sets."""
        from golfc.analysis.general.round import RoundProblem

        kind: type[GeneralHole]
        if self.book.on_board:
            from golfc.analysis.general.board.hole import GeneralBoardHole as kind
        else:
            from golfc.analysis.general.dice import GeneralDiceHole as kind
        if (key := tuple(map(_played_as, holes))) not in self._rounds:
            solver = cast("Solver", self._solver)
            known = {i: self._known[rules] for i, rules in enumerate(holes) if rules in self._known}
            strokes = [
                known[i].strokes if i in known else solver.strokes(rules)
                for i, rules in enumerate(holes)
            ]
            self._rounds[key] = RoundProblem(solver, strokes, known=known)
        return [kind(self._rounds[key], place, rules) for place, rules in enumerate(holes)]

    def total(self, numbers: Sequence[int], tee: str | None = None) -> Scores:
        """The total score for a run of holes."""
        if not self.has_memory:
            return total_of([self.hole(number, tee).scores for number in numbers])
        holes = [self.general_hole(self.rules(number, tee)) for number in numbers]
        return holes[0].round.total([hole.place for hole in holes])

    def par(self, number: int, tee: str | None = None) -> int:
        """It is the first golfer's, as the stroke index is."""
        if (par := self.rules(number, tee).par) is not None:
            return par
        return round_half_up(
            self.board_hole(self.for_golfer(None).rules(number, tee)).uncapped_mean
        )

    def mean(self, tee: str | None = None) -> float:
        """The round's mean."""
        return sum(self.hole(number, tee).mean for number in self._holes)

    def total_par(self, tee: str | None = None) -> int:
        return sum(self.par(number, tee) for number in self._holes)

    def derived_indexes(self, tee: str | None = None) -> list[int]:
        if tee not in self._indexes:
            first = self.for_golfer(None)
            over_par = [first.hole(n, tee).mean - self.par(n, tee) for n in self._holes]
            self._indexes[tee] = derive_indexes(over_par)
        return list(self._indexes[tee])

    def indexes(self, tee: str | None = None) -> list[int]:
        """Each hole's stroke index, as stated or else as derived."""
        stated = [self.course.for_tee(hole.index, tee) for hole in self.course.holes]
        return [index for index in stated if index is not None] or self.derived_indexes(tee)

    @property
    def effort(self) -> float:
        """The share of the budgets for dice and for best play that has been used so far."""
        return sum(budget.used for budget in self.budgets)

    @property
    def budgets(self) -> list[Budget]:
        return [self.book.budget, *(solver.work for solver in self._solvers)]

    def sharing_key(self, rules: HoleRules) -> Hashable:
        """Equal for independent holes that share most of their work."""
        if self.is_general:
            return _played_as(rules)
        return (rules.reading_key, rules.hole.green) if self.book.on_board else rules.steps_key

    def _solve(self, rules: HoleRules) -> AnyHole:
        if self.has_memory:
            own, number = self.for_golfer(rules.golfer), rules.hole.number
            holes = [rules if n == number else own.rules(n, rules.tee) for n in self._round]
            found = self.holes_in_turn(holes)
            if rules is own.rules(number, rules.tee):
                self._solved |= zip(holes, found, strict=True)
            return found[self._round.index(number)]
        if self.is_general:
            return self.holes_in_turn([rules])[0]
        if self.book.on_board:
            return cast("BoardSolver", self._solver).hole(rules)
        key = (rules.reading_key, rules.pick_up)
        if (hole := self._dice_holes.get(key)) is None:
            if rules.steps_key not in self._shared_steps:
                self._shared_steps[rules.steps_key] = SharedSteps(rules, self._checkpoints)
            hole = self._dice_holes[key] = DiceHole(rules, self._shared_steps[rules.steps_key])
        return hole

    @property
    def _solver(self) -> "BoardSolver | DiceSolver | GeneralBoardSolver":
        """Boards need numpy, which a dice game must not wait for."""
        if self._solvers:
            return self._solvers[0]
        kind: type[BoardSolver | DiceSolver | GeneralBoardSolver]
        if not self.book.on_board:
            from golfc.analysis.general.dice import DiceSolver as kind
        elif self.is_general:
            from golfc.analysis.general.board.problem import GeneralBoardSolver as kind
        else:
            from golfc.analysis.board import BoardSolver as kind
        self._solvers.append(kind())
        return self._solvers[0]

    def _keep_unchanged(self, earlier: "Survey") -> None:
        old, new = earlier.course, self.course
        boards = zip(old.boards, new.boards, strict=False)
        greens = {cup.name for before, now in boards if before == now for cup in now.greens}
        same = {
            number
            for number in self._round
            if (hole := self._holes[number]) == earlier._holes.get(number)
            and (not new.on_board or hole.green in greens)
        }
        alone = not self.has_memory or same == set(self._round) == set(earlier._round)
        for (number, tee, golfer), before in earlier._rules.items():
            if number in same and (solved := earlier._solved.get(before)):
                rules = self.for_golfer(golfer).rules(number, tee)
                if alone:
                    self._solved[rules] = solved
                elif known := cast(GeneralHole, solved).worked:
                    self._known[rules] = known
                    cast("Solver", self._solver).adopt(known.problem)


def _meant(text: str | None, names: Sequence[str], kind: str) -> str | None:
    if text is None:
        return next(iter(names), None)
    if (name := name_key(text)) in names:
        return name
    hint = f"Its {kind}s are {listed(names)}." if names else f"It names no {kind}s."
    if meant := closest(name, names):
        hint = f"Did you mean {meant}? {hint}"
    message = f"This course has no {kind} called {text}."
    raise refusal("unknown-golfer" if kind == "golfer" else "unknown-tee-set", message, hint)


def _same_rules(one: Course, other: Course) -> bool:
    fields = Course.model_fields.keys() - _APART_FROM_RULES
    return all(getattr(one, field) == getattr(other, field) for field in fields)


def _played_as(rules: HoleRules) -> Hashable:
    """Equal for holes of a general game that have the same figures."""
    place = (rules.course.for_tee(rules.hole.tee, rules.tee), rules.hole.green)
    return rules.reading_key, rules.pick_up, rules.on_tee(()), place


def derive_indexes(over_par: Sequence[float]) -> list[int]:
    """The hole that plays most over par comes first. Of 18, the front nine take the odd numbers."""
    if len(over_par) != 18:
        return _ranks(over_par)
    front, back = _ranks(over_par[:9]), _ranks(over_par[9:])
    return [2 * rank - 1 for rank in front] + [2 * rank for rank in back]


def _ranks(over_par: Sequence[float]) -> list[int]:
    ranks = [0] * len(over_par)
    left = sorted(range(len(over_par)), key=over_par.__getitem__, reverse=True)
    for rank in range(1, len(over_par) + 1):
        level = over_par[left[0]] - TIE
        first = min([hole for hole in left if over_par[hole] >= level])
        ranks[first] = rank
        left.remove(first)
    return ranks
