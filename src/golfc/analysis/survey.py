"""A course and all that has been worked out about it, so that nothing is solved twice."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from golfc.analysis.dice import DiceHole, SharedSteps
from golfc.analysis.scores import round_half_up
from golfc.diagnostics import refusal
from golfc.english import closest, listed, named_holes
from golfc.model import Course, name_key
from golfc.rules.hole import HoleRules, Rulebook

if TYPE_CHECKING:
    from golfc.analysis.board import BoardHole, BoardSolver
    from golfc.rules.stroke import Strokes


class Survey:
    """Holes are known by number. A tee set is one of `course.tee_sets`, or None for the first.

    The course must be validated, and its figures mean something only once it is proved sound.
    """

    def __init__(self, course: Course) -> None:
        self.course = course
        self.book = Rulebook(course)
        self._holes = {hole.number: hole for hole in course.holes}
        self._first_tee = course.tee_sets[0]
        self._rules: dict[tuple[int, str | None], HoleRules] = {}
        self._solved: dict[tuple[int, str | None], DiceHole | BoardHole] = {}
        self._dice_holes: dict[Hashable, DiceHole] = {}
        self._shared_steps: dict[Hashable, SharedSteps] = {}
        self._indexes: dict[str | None, list[int]] = {}
        self._board_holes: dict[HoleRules, BoardHole] = {}

    @property
    def is_exact(self) -> bool:
        """Whether the figures are fractions. The board solver's are floats."""
        return not self.book.on_board

    @property
    def has_choices(self) -> bool:
        """Whether a player decides anything. Only clubs and moves are chosen."""
        return self.book.on_board

    @property
    def balls_meet(self) -> bool:
        """Whether one ball can affect another on some hole."""
        return any(self.rules(number).minds_balls for number in self._holes)

    def tee_named(self, text: str | None) -> str | None:
        """The tee set that a user means, the first by default."""
        tees = self.course.tees
        if text is None or name_key(text) in tees:
            return name_key(text) if text else self._first_tee
        hint = f"Its tee sets are {listed(tees)}." if tees else "It names no tee sets."
        if meant := closest(name_key(text), tees):
            hint = f"Did you mean {meant}? {hint}"
        raise refusal("unknown-tee-set", f"This course has no tee set called {text}.", hint)

    def require_hole(self, number: int) -> None:
        if number not in self._holes:
            hint = f"It has {named_holes(self._holes)}."
            raise refusal("no-such-hole", f"This course has no hole {number}.", hint)

    def rules(self, number: int, tee: str | None = None) -> HoleRules:
        key = (number, tee or self._first_tee)
        if (rules := self._rules.get(key)) is None:
            rules = self._rules[key] = self.book.hole(self._holes[number], key[1])
        return rules

    def hole(self, number: int, tee: str | None = None) -> "DiceHole | BoardHole":
        """Either kind has `scores`, and `bites`: the chance that each hazard bites."""
        if (found := self._solved.get((number, tee))) is None:
            found = self._solved[number, tee] = self.solved(self.rules(number, tee))
        return found

    def solved(self, rules: HoleRules) -> "DiceHole | BoardHole":
        return self.board_hole(rules) if self.book.on_board else self.dice_hole(rules)

    def strokes(self, rules: HoleRules) -> "Strokes":
        from golfc.rules.stroke import Strokes

        return self.board_hole(rules).strokes if self.book.on_board else Strokes(rules)

    def dice_hole(self, rules: HoleRules) -> DiceHole:
        key = (rules.reading_key, rules.pick_up)
        if (hole := self._dice_holes.get(key)) is None:
            if rules.steps_key not in self._shared_steps:
                self._shared_steps[rules.steps_key] = SharedSteps(rules)
            hole = self._dice_holes[key] = DiceHole(rules, self._shared_steps[rules.steps_key])
        return hole

    def board_hole(self, rules: HoleRules) -> "BoardHole":
        if rules not in self._board_holes:
            self._board_holes[rules] = self._solver.hole(rules)
        return self._board_holes[rules]

    def par(self, number: int, tee: str | None = None) -> int:
        rules = self.rules(number, tee)
        if rules.par is not None:
            return rules.par
        return round_half_up(self.board_hole(rules).uncapped_mean)

    def mean(self, tee: str | None = None) -> float:
        """The round's mean."""
        return sum(self.hole(number, tee).mean for number in self._holes)

    def total_par(self, tee: str | None = None) -> int:
        return sum(self.par(number, tee) for number in self._holes)

    def derived_indexes(self, tee: str | None = None) -> list[int]:
        if tee not in self._indexes:
            over_par = [self.hole(n, tee).mean - self.par(n, tee) for n in self._holes]
            self._indexes[tee] = derive_indexes(over_par)
        return list(self._indexes[tee])

    def indexes(self, tee: str | None = None) -> list[int]:
        """Each hole's stroke index, as stated or else as derived."""
        stated = [self.course.for_tee(hole.index, tee) for hole in self.course.holes]
        return [index for index in stated if index is not None] or self.derived_indexes(tee)

    @property
    def effort(self) -> float:
        """The share of the budgets for dice and for best play that has been used so far."""
        return self.book.budget.used + (self._solver.work.used if self.book.on_board else 0)

    @cached_property
    def _solver(self) -> "BoardSolver":
        from golfc.analysis.board import BoardSolver

        return BoardSolver()


_TIE = 1e-7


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
        level = over_par[left[0]] - _TIE
        first = min([hole for hole in left if over_par[hole] >= level])
        ranks[first] = rank
        left.remove(first)
    return ranks
