"""What the round asks of each of its holes, whether or not it has a map."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from golfc.analysis.counterexamples import Counterexample
from golfc.analysis.watches import Watch
from golfc.budget import TooManyPositionsError
from golfc.rules.flowchart import Flowchart, Showing
from golfc.rules.hole import Carried, HoleRules
from golfc.rules.stroke import Choice, Done, Option, Position
from golfc.rules.written import WrittenLine

# The casual player cannot tell choices apart that are this near.
CASUAL_TIE = 0.5

# The mean of the rest of the round for what a ball carries on, less the least of those means.
Rest = Mapping[Carried, float]


class Style(NamedTuple):
    """Who plays, and whether a ball on a board is picked up."""

    player: Literal["best", "casual"] = "best"
    picks_up: bool = True


BEST, CASUAL = Style(), Style("casual")


class Joint(NamedTuple):
    """The joint distribution of what a ball carries and of a number of strokes.

    In a dice game the weights are whole numbers. On a board they are chances, and `total` is 1.
    """

    weights: dict[Carried, dict[int, Any]]
    total: int

    @property
    def strokes(self) -> dict[int, Any]:
        found: Counter[int] = Counter()
        for weights in self.weights.values():
            found.update(weights)
        return dict(sorted(found.items()))

    @property
    def carried(self) -> dict[Carried, Any]:
        return {carried: sum(weights.values()) for carried, weights in self.weights.items()}

    def afresh(self) -> "Joint":
        """With the strokes counted from nothing."""
        return Joint({carried: {0: weight} for carried, weight in self.carried.items()}, self.total)


class HoleSolution(Protocol):
    """Best play on one hole. A value is the strokes still to come on it, plus the `Rest`."""

    rest: Rest

    def value(self, position: Position, taken: int) -> float | None:
        """None for a position that a lone ball cannot come to."""

    def is_sure_of(self, tee: Position) -> bool:
        """Whether the value there, with no stroke taken, is what a hole begun so would have."""

    def after(self, done: Done, taken: int) -> float | None:
        """The value of a stroke that ends so, its cost included."""

    def pick(self, choice: Choice, taken: int, style: Style) -> Option | None:
        """None where only a search of the stroke's tree can tell."""

    def advance(self, before: Joint, style: Style) -> Joint:
        """Adds this hole's score."""

    def chances(
        self, entering: Joint, watches: Sequence[Watch], retaken: bool, lie: str | None
    ) -> list[float]:
        """For each, the chance that a watched line applies. Strokes `retaken` may count."""

    def taken(self, entering: Joint) -> set[WrittenLine]:
        """The `may` lines that best play takes."""


class HoleProblem(Protocol):
    """One hole under all choices, from some starting positions."""

    counterexamples: list[Counterexample]
    # The lines that apply under some play, and what a ball may carry on.
    applied: set[WrittenLine]
    leaving: list[Carried]

    def swings(self) -> Iterable[tuple[str, Flowchart, Showing]]:
        """The `from` lines that some ball reads, with its lie and what lasts as it starts to."""

    def solve(self, rest: Rest) -> HoleSolution: ...


def too_many_positions(
    rules: HoleRules, seen: Iterable[Showing], limit: str
) -> TooManyPositionsError:
    """Blames the counter or die that takes the most values."""
    name, values = most_varied(rules, seen)
    if name in rules.counters:
        message = (
            f"The counter `{name}` takes too many values, or has no end to them: it goes from "
            f"{min(values):,} to {max(values):,} before passing the limit of {limit}."
        )
        hint = bounding_hint(name, falls=-min(values) > max(values))
    else:
        message = f"The lasting dice, such as `{name}`, come to more than the limit of {limit}."
        hint = "Keep fewer dice for the hole or the round, or give them fewer faces."
    return TooManyPositionsError(message, hint, rules.declaration(name) if name else rules.at)


def bounding_hint(name: str, falls: bool) -> str:
    bounded = f"max({name} - 1, 0)" if falls else f"min({name} + 1, 3)"
    return f"Keep it within bounds, as `{name} counts as {bounded}` does, or count in larger steps."


def most_varied(rules: HoleRules, seen: Iterable[Showing]) -> tuple[str, set[Any]]:
    values: defaultdict[str, set[Any]] = defaultdict(set)
    for lasting in seen:
        for name, face in rules.showing(lasting):
            values[name].add(face)
    return max(values.items(), key=lambda each: len(each[1]), default=("", set()))


def first_best(values: Sequence[float], tie: float) -> int:
    least = min(values) + tie
    return next(i for i, value in enumerate(values) if value <= least)
