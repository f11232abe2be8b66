"""The words of the language as completion offers them. The grammar says where each may stand."""

from golfc.rules.geometry import COMPASS

# Keywords that are always followed by others.
PHRASES = {
    "choose": "choose club once on green",
    "counts": "counts as",
    "cup": "cup catches",
    "drop": "drop back",
    "holed": "holed in",
    "per": "per hole",
    "pick": "pick up at",
    "play": "play on",
}
# Accepted, but not worth offering beside the usual spelling.
VARIANTS = {"meters": "metres", "color": "colour", "holes": "hole"}

# First words of statements and actions that only one kind of game has a use for.
ON_BOARDS = frozenset(
    {"board", "tee", "over", "onto", "directions", "clubs", "choose", "cup"}
    | {"move", "slide", "forbidden", "play", "drop", "replay"}
)
WITH_DICE = frozenset({"greens", "via", "per"})
# On a board, the actions that a `from` block cannot have, and those that only it can.
IN_FLIGHT = frozenset({"holed", "slide", "play", "drop", "replay"})
AT_THE_THROW = frozenset({"move", "rethrow"})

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
