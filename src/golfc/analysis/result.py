"""What `golfc.analyze` returns and `golfc analyze --json` prints."""

from typing import Any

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
