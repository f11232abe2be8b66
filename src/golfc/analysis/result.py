"""What `golfc.analyze` returns and `golfc analyze --json` prints."""

from typing import Any, Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from golfc.model import Frozen


def optional_field(description: str) -> Any:
    return Field(default=None, description=description, exclude_if=lambda value: value is None)


class Figures(Frozen):
    """How a hole, a nine or a round scores. Scores with no chance are left out."""

    par: int
    mean: float
    mean_exact: str | None = optional_field("A reduced fraction, for dice games only.")
    standard_deviation: float
    percent_over_par: float
    under_par: float = Field(description="The chance of a score under par.")
    percentiles: dict[int, int] = Field(
        description="For 5, 25, 50, 75 and 95: the lowest score that so many in 100 match or beat."
    )
    distribution: dict[int, float]
    distribution_exact: dict[int, str] | None = optional_field(
        "Reduced fractions, for dice games only."
    )


class Casual(Frozen):
    """How the casual player fares, in a game with choices."""

    mean: float | None = Field(description="Null if the player can get stuck and never picks up.")
    stuck: float = Field(description="The chance of never holing out.")
    distribution: dict[int, float]


class HoleAnalysis(Figures):
    number: int
    name: str | None
    index: int
    derived_index: int = Field(description="The index that the means give, whatever is stated.")
    yards: int | None
    metres: int | None
    hazards: dict[str, float] = Field(description="The chance that each bites at least once.")
    casual: Casual | None = optional_field("In a game with choices, when asked for.")


class NineAnalysis(Figures):
    name: str
    holes: tuple[int, ...]


class RoundAnalysis(Figures):
    standard_scratch_score: float = Field(description="The round's mean.")
    casual: Casual | None = optional_field("In a game with choices, when asked for.")


class HoleImpact(Frozen):
    number: int
    change: float | None = Field(description="The hole's mean, less its mean without.")
    applies: float | None = Field(description="The chance; null for a rule that has no lines.")
    makes_possible: tuple[int, ...] = ()
    makes_impossible: tuple[int, ...] = ()
    # The pick-up, where that is why no score changes. It is said in words, and is not in the JSON.
    hidden_at: SkipJsonSchema[int | None] = Field(default=None, exclude=True)


class Impact(Frozen):
    """What one house rule, hazard or costly terrain is worth."""

    kind: str = Field(description="rule, hazard or terrain.")
    name: str
    change: float | None = Field(description="The round's mean, less its mean without.")
    holes: tuple[HoleImpact, ...]
    needed: str | None = optional_field(
        "Why the course does not work without it. No change is given."
    )


class Circumstance(Frozen):
    """A fact has one of the `values`, or else is from `low` to `high`, where null is no limit."""

    fact: str = Field(
        description="A die, a total such as `a + b`, a counter, `hole`, `par`, `lie`, `club`, "
        "`has HAZARD`, `strokes taken`, `steps to cup`, `steps gained`, `flying over` or "
        "`landing on`."
    )
    values: tuple[int | str, ...] | None = None
    low: int | None = None
    high: int | None = None

    def allows(self, value: int | str) -> bool:
        if self.values is not None or isinstance(value, str):
            return value in (self.values or ())
        return (self.low is None or self.low <= value) and (self.high is None or value <= self.high)


class Tip(Frozen):
    option: str = Field(description="`take`, a club, a direction, or a club and a direction.")
    when: tuple[Circumstance, ...]
    share: float = Field(
        description="How often best play does so, where this tip fits and none before it does."
    )


class ChoiceAdvice(Frozen):
    """What best play does about a `may` line, the club from a lie, or the line from the tee."""

    kind: Literal["may", "club", "line"]
    name: str = Field(description="The choice's label or description, or else the lie.")
    tips: tuple[Tip, ...]
    covered: float | None = optional_field(
        "For `may`: the share of the times that best play takes it which the tips cover. "
        "Left out if no rules fit, when the tips only say how often it is taken."
    )
    exact: bool = Field(description="False if the shares are from a sample of the strokes.")
    text: str


class CounterWorth(Frozen):
    name: str
    mean_without: float | None = Field(
        description="The round's, with the counter held at 0. Null if that cannot be worked out."
    )
    worth: float | None = Field(description="That mean, less the round's own.")
    mean_with_one_more: float | None = optional_field("For a lone counter, or for --full.")
    text: str


class Skill(Frozen):
    casual_mean: float | None = Field(description="Null if the casual player can get stuck.")
    behind: float | None = Field(description="That mean, less best play's.")
    text: str


class Advice(Frozen):
    """How to play. `choices` are one hole's under --hole, and the rest is always the round's."""

    choices: tuple[ChoiceAdvice, ...]
    counters: tuple[CounterWorth, ...]
    counters_left_out: tuple[str, ...] = Field(description="Those that only --full works out.")
    skill: Skill | None


class Analysis(Frozen):
    course: str
    game: str
    tee: str | None
    tees: tuple[str, ...]
    golfer: str | None = optional_field("On a course that has golfers.")
    holes: tuple[HoleAnalysis, ...]
    nines: tuple[NineAnalysis, ...] = Field(description="Empty for nine holes or fewer.")
    round: RoundAnalysis
    breaking: dict[int, float] | None = optional_field(
        "For --break: the chance of a score under each."
    )
    impact: tuple[Impact, ...] | None = optional_field("For --impact.")
    advice: Advice | None = optional_field("In a game with counters, choices, aim or hexes.")
