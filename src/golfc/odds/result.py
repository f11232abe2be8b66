"""How a competition may end, and how that was found."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm, prod
from typing import Literal, NamedTuple, TypeAlias

from golfc.english import counted
from golfc.odds.intervals import Interval, share_interval
from golfc.scoring.competition import Competition
from golfc.scoring.standing import Standing, match_margin

# A whole number where the odds are exact, and a count of rounds where they are simulated.
Weight: TypeAlias = int | float
Method: TypeAlias = Literal["exact", "calculated", "simulated"]

_UNITS = {"medal": "stroke", "stableford": "point", "skins": "skin"}


class Margin(NamedTuple):
    """A result between two sides."""

    # 1 if the first side wins, -1 if it loses, 0 for a half.
    sign: int
    # Holes, strokes, points or skins. A win by 0 is on countback.
    by: int
    # The holes that a match leaves unplayed.
    left: int = 0

    @classmethod
    def of_lead(cls, lead: int, left: int = 0) -> "Margin":
        return cls((lead > 0) - (lead < 0), abs(lead), left)

    @classmethod
    def of_standing(cls, standing: Standing) -> "Margin":
        winners = standing.winners()
        return cls((0 in winners) - (1 in winners), abs(standing.lead), standing.left)

    @property
    def rank(self) -> tuple[int, int, int]:
        """Sorts the first side's best result first."""
        return -self.sign, -self.sign * self.left, -self.sign * self.by

    def text(self, contest: str) -> str:
        if contest == "match":
            return match_margin(self.sign * self.by, self.left)
        if not self.sign:
            return "tied"
        return f"by {counted(self.by, _UNITS[contest])}" if self.by else "on countback"


@dataclass(frozen=True)
class Tally:
    """Each weight is out of `total`."""

    total: Weight
    # For each side: that it wins alone, and that it shares first place.
    wins: Sequence[Weight]
    halves: Sequence[Weight]
    # That the best total is shared, before any countback.
    level: Weight
    # Empty for more than two sides.
    margins: dict[Margin, Weight]

    @classmethod
    def of_margins(cls, total: Weight, margins: dict[Margin, Weight]) -> "Tally":
        def weight_of(sign: int) -> Weight:
            return sum(weight for margin, weight in margins.items() if margin.sign == sign)

        level = sum(weight for margin, weight in margins.items() if not margin.by)
        return cls(total, [weight_of(1), weight_of(-1)], [weight_of(0)] * 2, level, margins)

    @classmethod
    def of_mixture(cls, weights: Sequence[int], parts: Sequence["Tally"]) -> "Tally":
        """The tally when one of these comes about, by chance."""
        wholes = [part.total for part in parts if isinstance(part.total, int)]
        common = lcm(*wholes)
        shares = [common // p.total if wholes else 1 / p.total for p in parts]

        def mixed(each: Iterable[Weight]) -> Weight:
            return sum(map(prod, zip(weights, shares, each, strict=True)))

        margins = dict.fromkeys(margin for part in parts for margin in part.margins)
        return cls(
            common * sum(weights),
            [mixed(wins) for wins in zip(*(part.wins for part in parts), strict=True)],
            [mixed(halves) for halves in zip(*(part.halves for part in parts), strict=True)],
            mixed(part.level for part in parts),
            {margin: mixed(part.margins.get(margin, 0) for part in parts) for margin in margins},
        )

    def loses(self, side: int) -> Weight:
        if len(self.wins) == 2:
            return self.wins[1 - side]
        return max(0, self.total - self.wins[side] - self.halves[side])


@dataclass(frozen=True)
class Odds:
    competition: Competition
    tally: Tally
    method: Method
    # Why they are not exact, as a clause.
    reason: str | None = None
    seed: int | None = None
    # Where balls get in each other's way: the odds if each had the board to itself.
    alone: "Odds | None" = None

    def outcomes(self, side: int = 0) -> dict[str, Weight]:
        tally = self.tally
        return {"win": tally.wins[side], "halve": tally.halves[side], "lose": tally.loses(side)}

    @property
    def results(self) -> list[tuple[Margin, Weight]]:
        """Those that can happen, from the first side's best to its worst."""
        margins = self.tally.margins
        return [(m, margins[m]) for m in sorted(margins, key=lambda m: m.rank) if margins[m]]

    @property
    def rounds(self) -> int | None:
        return int(self.tally.total) if self.method == "simulated" else None

    def chance(self, weight: Weight) -> float:
        return min(1.0, weight / self.tally.total)

    def exactly(self, weight: Weight) -> Fraction | None:
        return Fraction(int(weight), int(self.tally.total)) if self.method == "exact" else None

    def interval(self, weight: Weight) -> Interval | None:
        return share_interval(int(weight), self.rounds) if self.rounds else None
