"""The formats of play, and how many players each takes."""

from dataclasses import dataclass
from typing import Literal

from golfc import limits
from golfc.english import closest, counted, listed


class EntryError(ValueError):
    """The players, their handicaps and the format do not go together."""


class OneSideError(EntryError):
    """There is nobody to play against."""


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    # What decides it.
    contest: Literal["medal", "match", "stableford", "skins"]
    fewest: int
    most: int
    # Partners are listed together: the first two players are one side.
    pairing: Literal["singles", "better-ball", "one-ball"] = "singles"
    # A side two or more down receives a stroke, in place of handicaps.
    catch_up: bool = False
    # The percentage of a ball's handicap that the Rules of Handicapping recommend.
    allowance: int = 100

    @property
    def side_size(self) -> int:
        return 1 if self.pairing == "singles" else 2

    def require_players(self, count: int) -> None:
        if self.fewest <= count <= self.most:
            return
        if self.fewest == self.most:
            wanted = counted(self.most, "player") + (", in two pairs" * (self.side_size == 2))
        else:
            wanted = f"{self.fewest} to {self.most} players"
        message = f"The format {self.name} is for {wanted}, not {count}."
        if fitting := [f.name for f in FORMATS.values() if f.fewest <= count <= f.most]:
            message += f" With {count}, play {listed(fitting, 'or')}."
        raise EntryError(message)


FORMATS = {
    format.name: format
    for format in (
        Format("medal", "Medal", "medal", 1, limits.PLAYERS, allowance=95),
        Format("match", "Match play", "match", 2, 2),
        Format("four-ball", "Four-ball match", "match", 4, 4, "better-ball", allowance=90),
        Format("four-ball-medal", "Four-ball medal", "medal", 4, 4, "better-ball", allowance=85),
        Format("foursomes", "Foursomes match", "match", 4, 4, "one-ball"),
        Format("foursomes-medal", "Foursomes medal", "medal", 4, 4, "one-ball"),
        Format("sunningdale", "Sunningdale", "match", 2, 2, catch_up=True),
        Format("stableford", "Stableford", "stableford", 1, limits.PLAYERS, allowance=95),
        Format("skins", "Skins", "skins", 2, limits.PLAYERS),
    )
}
_OTHER_WORDS = {
    "two-ball": "foursomes",
    "twoball": "foursomes",
    "fourball": "four-ball",
    "match-play": "match",
    "matchplay": "match",
    "stroke-play": "medal",
    "strokeplay": "medal",
    "four-ball-match": "four-ball",
    "foursomes-match": "foursomes",
}


def format_named(text: str) -> Format:
    name = "-".join(text.lower().replace("_", " ").split())
    for other, word in _OTHER_WORDS.items():
        name = name.replace(other, word)
    if name in FORMATS:
        return FORMATS[name]
    meant = closest(name, FORMATS)
    guess = f" Did you mean {meant}?" if meant else ""
    raise EntryError(f"There is no format {text!r}.{guess} The formats are {listed(FORMATS)}.")
