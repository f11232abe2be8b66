"""Colours as `#rrggbb`, and the ones that tee sets go by."""

from collections.abc import Sequence
from itertools import cycle

_TEE_COLOURS = {
    "white": "#ffffff", "yellow": "#f6d743", "red": "#c4372f", "blue": "#2a62a8",
    "black": "#222222", "gold": "#d4a933", "silver": "#c6cacd", "green": "#3b8450",
    "orange": "#ee9136", "purple": "#6d4596", "pink": "#f2b3c6", "bronze": "#96602f",
    "grey": "#a3a7aa", "gray": "#a3a7aa", "brown": "#74502f", "copper": "#a85d32",
    "teal": "#1f7d80", "navy": "#1d3260", "burgundy": "#74202f", "platinum": "#dfe0de",
}  # fmt: skip
_SPARE = (
    "blue", "yellow", "red", "green", "orange", "purple", "silver", "teal", "pink", "brown",
    "black", "gold",
)  # fmt: skip


def named_colour(name: str) -> str | None:
    """The colour in a name such as `red` or `winter-yellow`."""
    return next((_TEE_COLOURS[word] for word in name.split("-") if word in _TEE_COLOURS), None)


def tee_colours(tees: Sequence[str]) -> dict[str, str]:
    """A tee set that is not named after a colour gets one that no other has."""
    taken = {named_colour(tee) for tee in tees}
    spare = cycle(colour for name in _SPARE if (colour := _TEE_COLOURS[name]) not in taken)
    return {tee: named_colour(tee) or next(spare) for tee in tees}


def is_dark(colour: str) -> bool:
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue < 135


def mixed(colour: str, other: str, amount: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (its - own) * amount) for own, its in pairs).hex()


def shaded(colour: str, amount: float) -> str:
    """Part of the way to white, or to black for a negative amount."""
    return mixed(colour, "#ffffff" if amount > 0 else "#000000", abs(amount))
