"""Understands what players type: names, clubs, aims and moves, in full or for short."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import TypeVar

from golfc.describe.strokes import landing_name
from golfc.describe.wording import spoken
from golfc.english import listed, spans
from golfc.model import Direction
from golfc.play.needs import Aimed, ClubPicked, Moved, NeedAim, NeedClub, NeedMove, Play
from golfc.rules.flight import Shot
from golfc.rules.geometry import COMPASS, Square, square_called, square_name
from golfc.rules.stroke import AimChoice

T = TypeVar("T")

NUMBER = re.compile(r"[+-]?[0-9]{1,18}")
YES, NO = ("y", "yes", "ok", "yeah", "yep", "sure"), ("n", "no", "nope", "nah", "no thanks")
_DIRECTIONS: dict[str, Direction] = {
    **{direction.replace("-", ""): direction for direction in COMPASS},
    **{"".join(word[0] for word in direction.split("-")): direction for direction in COMPASS},
    "up": "north",
    "right": "east",
    "down": "south",
    "left": "west",
}


class SlipError(Exception):
    """What was typed is not an answer. The message says what would be."""


class AmbiguousError(SlipError):
    """It could be more than one answer."""


def tidy(typed: str) -> str:
    """Without what does not count: case, odd spaces and dashes, quotes and a closing full stop."""
    text = unicodedata.normalize("NFKC", typed).casefold()
    text = re.sub("[−–—‐]", "-", re.sub("[\ufeff\u200b\x1a]", "", text))
    return " ".join(text.split()).strip(" \"'“”‘’`").rstrip(" .,;")


def _words(text: str) -> list[str]:
    return tidy(text).replace("-", " ").replace("_", " ").split()


def spelt_out(text: str, options: Mapping[T, Sequence[str]]) -> T | None:
    """The option that has this as one of its spellings."""
    typed = "".join(_words(text))
    for place in (0, -1):
        for option, spellings in options.items():
            if typed and typed == "".join(_words(spellings[place])):
                return option
    return None


def pick(text: str, options: Mapping[T, Sequence[str]], numbered: Sequence[T]) -> T | None:
    """By its name, by its place in `numbered`, or by a short form that fits no other."""
    if (option := spelt_out(text, options)) is not None:
        return option
    if NUMBER.fullmatch(text) and 1 <= int(text) <= len(numbered):
        return numbered[int(text) - 1]
    # `og` and `green` will do for `on green`, but not if something else starts that way.
    for fits in (_starts, _is_part):
        found = [o for o, spellings in options.items() if any(fits(text, s) for s in spellings)]
        if len(found) > 1:
            meant = listed((options[option][-1] for option in found), "or")
            raise AmbiguousError(f"That could be {meant}. Type a little more.")
        if found:
            return found[0]
    return None


def _starts(text: str, spelling: str) -> bool:
    typed = "".join(_words(text))
    return bool(typed) and not typed.isdigit() and "".join(_words(spelling)).startswith(typed)


def _is_part(text: str, spelling: str) -> bool:
    """Its initials, or the start of one of its words. A number must be whole."""
    typed, words = "".join(_words(text)), _words(spelling)
    if typed.isdigit():
        return typed in words and not text.startswith("-")
    initials = "".join(word[0] for word in words)
    return bool(typed) and (typed == initials or any(word.startswith(typed) for word in words))


def club_spellings(need: NeedClub) -> dict[str, Sequence[str]]:
    return {club: (spoken(club),) for club in need.clubs}


def read_club(text: str, need: NeedClub) -> ClubPicked:
    club = pick(text, club_spellings(need), need.clubs)
    if club is None:
        raise SlipError(f"Pick the {listed(map(spoken, need.clubs), 'or')}.")
    return ClubPicked(club=club)


def read_club_and_aim(text: str, need: NeedClub) -> list[Play]:
    """Both at once, as `iron ne`. Nothing, unless that club is aimed before any throw."""
    words, clubs = text.replace(",", " ").split(), club_spellings(need)
    for cut in range(1, len(words)) if spelt_out(text, clubs) is None else ():
        way = " ".join(words[cut:])
        club = pick(" ".join(words[:cut]), clubs, need.clubs) if is_direction(way) else None
        if club and isinstance(node := need.node.then(club), AimChoice):
            return [ClubPicked(club=club), read_aim(way, NeedAim(need.turn, node))]
    return []


def is_direction(text: str) -> bool:
    return re.sub("[-_ ]", "", text) in _DIRECTIONS


def read_aim(text: str, need: NeedAim) -> Aimed:
    """A direction, its number, or any square that lies that way."""
    ways, grid = need.node.options, need.view.board.grid
    if NUMBER.fullmatch(number := text.lstrip("*")) and 1 <= int(number) <= len(ways):
        return Aimed(aim=ways[int(number) - 1])
    if square := _square_named(text, need):
        if (way := grid.direction_to(need.view.position.square, square)) not in ways:
            raise SlipError(
                f"No direction leads straight to {text.upper()}. Aim {listed(ways, 'or')}."
            )
    else:
        way = _DIRECTIONS.get(re.sub("^aim|[-_ ]", "", text))
    if way is None or way not in ways:
        raise SlipError(f"Aim {listed(ways, 'or')}. `help` lists the commands.")
    return Aimed(aim=way)


def read_move(text: str, need: NeedMove, moves: list[Shot]) -> Moved:
    """A number from the list, a square, or a direction and a distance."""
    if not text and len(moves) == 1:
        shot = moves[0]
    elif NUMBER.fullmatch(number := text.lstrip("*")):
        if not 1 <= int(number) <= len(moves):
            raise SlipError(f"The moves are numbered {spans([*range(1, len(moves) + 1)], ' to ')}.")
        shot = moves[int(number) - 1]
    elif square := _square_named(text, need):
        shot = _to_square(square, moves)
    else:
        shot = _by_direction(text, need, moves[0])
    return Moved(direction=shot.direction, distance=shot.distance)


def _square_named(text: str, need: NeedMove | NeedAim) -> Square | None:
    square = square_called(text)
    on_map = square is not None and square in need.view.board.grid
    return square if square and on_map and square_name(*square) == text.upper() else None


def _to_square(square: Square, moves: list[Shot]) -> Shot:
    for shot in moves:
        if shot.lands == square:
            return shot
    name = square_name(*square)
    letters = name.rstrip("0123456789")
    slip = f"The square {name} cannot be played to with this throw."
    if direction := _DIRECTIONS.get(letters.lower()):
        slip += f" To go {direction}, put a space: {letters.lower()} {name[len(letters) :]}."
    raise SlipError(slip)


def _by_direction(text: str, need: NeedMove, first: Shot) -> Shot:
    numbers = re.findall("[0-9]+", text)
    direction = _DIRECTIONS.get(re.sub("[-_ ,0-9]", "", text))
    if direction is None or len(numbers) > 1:
        square = landing_name(need.view.board, first)
        raise SlipError(
            f"Type a move's number, its square ({square}), or a direction and "
            f"a distance ({first.as_typed}). `help` lists the commands."
        )
    that_way = [shot for shot in need.shots if shot.direction == direction]
    if not that_way:
        raise SlipError(f"There is no legal move {direction}.")
    meant = [shot for shot in that_way if numbers in ([], [str(shot.distance)])]
    if len(meant) != 1:
        distances = listed((shot.distance for shot in that_way), "or")
        raise SlipError(f"You can go {direction} {distances}. Type the direction and the distance.")
    return meant[0]
