"""Reads players, handicaps and tee sets as people type them: lists with commas between."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar

from golfc import limits
from golfc.english import counted
from golfc.scoring.formats import EntryError, Format
from golfc.scoring.handicaps import LARGEST_HANDICAP

T = TypeVar("T")

LONGEST_NAME = 40
_HANDICAP = re.compile(r"([+-]?) ?([0-9]{1,9}(?:\.[0-9]{1,9})?)")


def items_in(text: str) -> list[str]:
    text = unicodedata.normalize("NFC", text).strip().removesuffix(",")
    return [" ".join(item.split()) for item in re.split("[,，、]", text)]


def default_names(count: int) -> list[str]:
    return [chr(ord("A") + player) for player in range(count)]


def parse_players(text: str) -> list[str]:
    names = items_in(text)
    require_names(names)
    return names


def require_names(names: Sequence[str]) -> None:
    if len(names) > limits.PLAYERS:
        raise EntryError(f"There are {len(names)} players, and the limit is {limits.PLAYERS}.")
    seen = set()
    for name in names:
        if not name.strip():
            raise EntryError("A player has no name. Put commas between the names, as in A,B.")
        if len(name) > LONGEST_NAME:
            raise EntryError(f"A player's name may have at most {LONGEST_NAME} characters.")
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
            raise EntryError(f"The name {name!a} has a character that cannot be printed.")
        if name.casefold() in seen:
            raise EntryError(f"Two players are called {name}. Give each a different name.")
        seen.add(name.casefold())


def parse_handicaps(text: str) -> list[Fraction]:
    """`0, 12.5, +2` is [0, 12.5, -2]. `-2` is taken to mean `+2`."""
    return [_handicap(item) for item in items_in(text)]


def _handicap(text: str) -> Fraction:
    if text.lower() == "scratch":
        return Fraction(0)
    found = _HANDICAP.fullmatch(unicodedata.normalize("NFKC", text).replace("−", "-"))
    if not found:
        raise EntryError(
            f"{text!r} is not a handicap. Give numbers with commas between, as in 0,12,+2."
        )
    if (size := Fraction(found[2])) > LARGEST_HANDICAP:
        raise EntryError(f"A handicap of {text} is over the limit of {LARGEST_HANDICAP}.")
    return -size if found[1] else size


def parse_allowance(text: str, format: Format) -> int:
    """A percentage, from `85`, `85%` or `recommended`."""
    text = unicodedata.normalize("NFKC", text).lower().strip().removesuffix("%").strip()
    if text == "recommended":
        return format.allowance
    if not re.fullmatch("[0-9]{1,3}", text) or int(text) > 100:
        wanted = "Give a percentage up to 100, such as 90, or the word recommended."
        raise EntryError(f"{text!r} is not a handicap allowance. {wanted}")
    return int(text)


def for_each_player(values: Sequence[T], format: Format, players: int, noun: str) -> list[T]:
    """One value for each player, from that or from one for each pair."""
    if len(values) == players:
        return list(values)
    if len(values) * format.side_size == players:
        return [value for value in values for _ in range(format.side_size)]
    given = f"{counted(len(values), noun)} for {counted(players, 'player')}"
    pairs = ", or one for each pair" if format.side_size > 1 else ""
    raise EntryError(f"That is {given}. Give one for each player{pairs}.")
