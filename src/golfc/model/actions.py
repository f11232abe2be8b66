"""Actions, and the one table of their properties."""

from typing import Annotated, Literal, NamedTuple, TypeAlias, get_args

from pydantic import Field

from golfc.model.base import Frozen, Name
from golfc.model.expressions import Expression

Trigger = Literal["from", "over", "onto"]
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
    """`DIE counts as X`."""

    do: Literal["count as"]
    die: Name
    value: Expression


class Rethrow(Frozen):
    """`rethrow a and b`."""

    do: Literal["rethrow"]
    dice: tuple[Name, ...] = Field(min_length=1)


class Move(Frozen):
    """`move E or E`."""

    do: Literal["move"]
    distances: tuple[Expression, ...] = Field(min_length=1)


class Slide(Frozen):
    """`slide north`."""

    do: Literal["slide"]
    direction: Direction


class Ruling(Frozen):
    """A board action that needs no more than its name."""

    do: Literal["forbidden", "play on", "drop back", "replay"]


# Those that end a reading. What comes of each is for `rules.stroke` or `Reading.effect` to say.
Closing: TypeAlias = Reach | HoleOut | Move | Slide | Ruling
Action: TypeAlias = Annotated[
    Reach | HoleOut | Add | CountAs | Rethrow | Move | Slide | Ruling, Field(discriminator="do")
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
    # The fields that hold expressions, and those that name dice.
    expressions: tuple[str, ...] = ()
    dice: tuple[str, ...] = ()

    @property
    def closes(self) -> bool:
        return self.effect in ("closes", "sends back")


_FLIGHT: tuple[Trigger, ...] = ("over", "onto")

# By `do`.
ACTIONS = {
    "reach": ActionKind("{lie} in", "closes", True, (), ("strokes",)),
    "hole out": ActionKind("holed in", "closes", True, ("onto",), ("strokes",)),
    "add": ActionKind("add", "adds", True, ("from", *_FLIGHT), ("strokes",)),
    "count as": ActionKind("{die} counts as", "turns", True, ("from",), ("value",), ("die",)),
    "rethrow": ActionKind("rethrow", "adjusts", True, ("from",), dice=("dice",)),
    "move": ActionKind("move", "closes", False, ("from",), ("distances",)),
    "forbidden": ActionKind("forbidden", "closes", False, ("from", *_FLIGHT)),
    "play on": ActionKind("play on", "closes", False, _FLIGHT),
    "drop back": ActionKind("drop back", "sends back", False, _FLIGHT),
    "replay": ActionKind("replay", "sends back", False, _FLIGHT),
    "slide": ActionKind("slide", "closes", False, ("onto",)),
}
ACTION_MODELS: dict[str, type[Frozen]] = {
    do: model
    for model in get_args(get_args(Action)[0])
    for do in get_args(model.model_fields["do"].annotation)
}


def closes(action: Action) -> bool:
    return ACTIONS[action.do].closes


def dice_turned(*actions: Action) -> list[str]:
    kinds = [(action, ACTIONS[action.do]) for action in actions]
    named = [
        getattr(a, field) for a, kind in kinds if kind.effect == "turns" for field in kind.dice
    ]
    return [die for each in named for die in (each if isinstance(each, tuple) else [each])]


def action_words(action: Action) -> str:
    return ACTIONS[action.do].words.format_map(vars(action))
