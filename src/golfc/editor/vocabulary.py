"""The words of the language as completion offers them. The grammar says where each may stand."""

from golfc.model import ACTIONS
from golfc.rules.geometry import COMPASS

# Each action by its first keyword, but for those that start with a name.
_ACTIONS = {kind.words.split()[0]: kind for kind in ACTIONS.values() if kind.words[0] != "{"}

# Keywords that are always followed by others.
PHRASES = {
    "choose": "choose club once on green",
    "counts": "counts as",
    "cup": "cup catches",
    "per": "per hole",
    "pick": "pick up at",
    **{word: kind.words for word, kind in _ACTIONS.items()},
}
# Accepted, but not worth offering beside the usual spelling.
VARIANTS = {"meters": "metres", "color": "colour", "holes": "hole"}

# First words of statements and actions that only one kind of game has a use for.
ON_BOARDS = frozenset(
    {"board", "tee", "over", "onto", "directions", "clubs", "choose", "cup"}
    | {word for word, kind in _ACTIONS.items() if not kind.in_dice_games}
)
WITH_DICE = frozenset({"greens", "via", "per"})
# On a board, the actions that a `from` block cannot have, and those that only it can.
IN_FLIGHT = frozenset(word for word, kind in _ACTIONS.items() if "from" not in kind.on_board)
AT_THE_THROW = frozenset(word for word, kind in _ACTIONS.items() if {*kind.on_board} <= {"from"})

GIVEN_NAMES: dict[str, dict[str, str]] = {
    "number-fact": {
        "hole": "the hole's number",
        "par": "the hole's par",
        "yards": "the hole's length in yards",
        "metres": "the hole's length in metres",
    },
    "named-fact": {
        "tee": "the tee set being played",
        "lie": "where the ball is played from",
        "club": "the club picked for this stroke",
    },
    "function": {
        "abs": "a number without its sign",
        "min": "the least of some numbers",
        "max": "the greatest of some numbers",
    },
    "direction": dict.fromkeys(COMPASS, "direction"),
    "anywhere": {"any": "every lie or terrain"},
    "ball": {"ball": "a square that holds another player's ball"},
    "no-hazards": {"none": "no hazards at all"},
}
