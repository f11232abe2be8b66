"""Actions, and the one table of their properties."""

from typing import Annotated, Literal, NamedTuple, TypeAlias, TypeGuard, get_args

from pydantic import Field

from golfc.model.base import Frozen, Name
from golfc.model.expressions import Expression

Trigger = Literal["from", "over", "onto", "after"]
Direction = Literal[
    "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"
]


class Reach(Frozen):
    """`LIE in N via HAZARD`."""

    do: Literal["reach"]
    lie: Name
    strokes: Expression
    via: tuple[Name, ...] = ()


class HoleOut(Frozen):
    """`holed in N via HAZARD`."""

    do: Literal["hole out"]
    strokes: Expression
    via: tuple[Name, ...] = ()


class Add(Frozen):
    """`add N`."""

    do: Literal["add"]
    strokes: Expression


class CountAs(Frozen):
    """`DIE counts as X`, which sets a counter too."""

    do: Literal["count as"]
    die: Name
    value: Expression


class Rethrow(Frozen):
    """`rethrow a and b`."""

    do: Literal["rethrow"]
    dice: tuple[Name, ...] = Field(min_length=1)


class ThrowNow(Frozen):
    """`throw a and b`."""

    do: Literal["throw"]
    dice: tuple[Name, ...] = Field(min_length=1)


class Spend(Frozen):
    """`spend a and b`."""

    do: Literal["spend"]
    counters: tuple[Name, ...] = Field(min_length=1)


class Retake(Frozen):
    """`retake`."""

    do: Literal["retake"]


class Move(Frozen):
    """`move E or E`."""

    do: Literal["move"]
    distances: tuple[Expression, ...] = Field(min_length=1)


class TakeAim(Frozen):
    """`aim`."""

    do: Literal["aim"]


class Drift(Frozen):
    """`drift N towards WAY` or `drift N turning K`. Its way is given as a slide's is."""

    do: Literal["drift"]
    squares: Expression
    direction: Direction | None = None
    die: Name | None = None
    turning: Expression | None = None


class Slide(Frozen):
    """`slide north`, `slide DIE` or `slide turning K`. Just one of the three is given."""

    do: Literal["slide"]
    direction: Direction | None = None
    die: Name | None = None
    turning: Expression | None = None


class Ruling(Frozen):
    """A board action that needs no more than its name."""

    do: Literal["forbidden", "play on", "drop back", "replay"]


# Those that end a reading. What comes of each is for `rules.stroke` or `Reading.effect` to say.
Closing: TypeAlias = Reach | HoleOut | Retake | Move | Slide | Ruling
Action: TypeAlias = Annotated[
    Closing | Add | CountAs | Rethrow | ThrowNow | Spend | TakeAim | Drift,
    Field(discriminator="do"),
]


class ActionKind(NamedTuple):
    """What can be known of an action without running it."""

    # The words by which an author knows it. A field in braces stands for the name that it holds.
    words: str
    # `turns` gives its dice faces of its own, and `adjusts` is any other change that reads on.
    # `closes` ends the reading, and so does `sends back`. That and `adds` make a terrain costly.
    effect: Literal["turns", "adjusts", "adds", "closes", "sends back"]
    in_dice_games: bool
    # The blocks that it may stand in, in a game that has a map.
    on_board: tuple[Trigger, ...]
    # The fields that hold expressions, and those that name dice or counters.
    expressions: tuple[str, ...] = ()
    dice: tuple[str, ...] = ()

    @property
    def closes(self) -> bool:
        return self.effect in ("closes", "sends back")


FLIGHT: tuple[Trigger, ...] = ("over", "onto")
_STROKE: tuple[Trigger, ...] = ("from", *FLIGHT)

# By `do`.
ACTIONS = {
    "reach": ActionKind("{lie} in", "closes", True, (), ("strokes",)),
    "hole out": ActionKind("holed in", "closes", True, ("onto",), ("strokes",)),
    "add": ActionKind("add", "adds", True, _STROKE, ("strokes",)),
    "count as": ActionKind("{die} counts as", "turns", True, _STROKE, ("value",), ("die",)),
    "rethrow": ActionKind("rethrow", "adjusts", True, _STROKE, dice=("dice",)),
    "throw": ActionKind("throw", "adjusts", True, _STROKE, dice=("dice",)),
    "spend": ActionKind("spend", "adjusts", True, _STROKE, dice=("counters",)),
    "retake": ActionKind("retake", "closes", True, _STROKE),
    "aim": ActionKind("aim", "adjusts", False, ("from",)),
    "drift": ActionKind("drift", "adjusts", False, ("from",), ("squares", "turning"), ("die",)),
    "move": ActionKind("move", "closes", False, ("from",), ("distances",)),
    "forbidden": ActionKind("forbidden", "closes", True, _STROKE),
    "play on": ActionKind("play on", "closes", False, FLIGHT),
    "drop back": ActionKind("drop back", "sends back", False, FLIGHT),
    "replay": ActionKind("replay", "sends back", False, FLIGHT),
    "slide": ActionKind("slide", "closes", False, ("onto",), ("turning",), ("die",)),
}
ACTION_MODELS: dict[str, type[Frozen]] = {
    do: model
    for model in get_args(get_args(Action)[0])
    for do in get_args(model.model_fields["do"].annotation)
}


def closes(action: Action) -> TypeGuard[Closing]:
    return ACTIONS[action.do].closes


def dice_named(*actions: Action) -> list[str]:
    """The dice and counters that they name, outside any expression."""
    named = [getattr(action, field) for action in actions for field in ACTIONS[action.do].dice]
    return [die for each in named if each for die in (each if isinstance(each, tuple) else [each])]


def dice_turned(*actions: Action) -> list[str]:
    return dice_named(*[action for action in actions if ACTIONS[action.do].effect == "turns"])


def action_words(action: Action) -> str:
    return ACTIONS[action.do].words.format_map(vars(action))
