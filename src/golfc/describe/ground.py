"""What each terrain on a board does to a ball that flies over it or lands on it, in English."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import assert_never

from golfc.describe.grouping import gathered
from golfc.describe.wording import capitalised, effect_words, spoken
from golfc.english import listed
from golfc.model import GREEN_CHARACTER
from golfc.rules.board import BoardRules
from golfc.rules.flowchart import Fail, Reading
from golfc.rules.mentions import names_used

BALL = "ball"


@dataclass(frozen=True)
class TerrainEffect:
    """`when` is empty if it is so whatever the lie and the club."""

    when: str
    then: str


def terrains_on(board: BoardRules) -> list[str]:
    """Those that the map really has, from the tee to the green."""
    squares = "".join(board.board.rows)
    found = {board.legend[character] for character in set(squares)}
    if squares.count(GREEN_CHARACTER) + len(board.board.greens) == len(board.green):
        found.remove("other-green")
    order = ["tee", *board.rules.terrains, "other-green"]
    return [*(name for name in order if name in found), "green"]


def lies_on(board: BoardRules) -> list[str]:
    """The terrains where a ball can come to rest, and so be played from."""
    terrains, lies = terrains_on(board), ["tee"]
    for lie in lies:
        for terrain, club in product(terrains, board.clubs):
            if terrain not in lies and _rests(board.read("onto", terrain, lie, club)):
                lies.append(terrain)
    return [terrain for terrain in terrains if terrain in lies]


def effects(
    board: BoardRules, trigger: str, terrain: str, lies: Sequence[str]
) -> tuple[TerrainEffect, ...]:
    """`terrain` may be `BALL`, for what another player's ball changes, wherever it lies."""
    under = list(lies) if terrain == BALL else [terrain]
    played_from = list(lies) if _reads_lie(board, trigger, [terrain, *under]) else ["tee"]
    cases = {}
    for ground, lie, club in product(under, played_from, board.clubs):
        reading = board.read(trigger, ground, lie, club, ball=terrain == BALL)
        if not isinstance(reading.end, Fail):
            cases[ground, lie, club] = effect_words(reading)
    if terrain == BALL and not _ball_matters(board, trigger, cases):
        return (TerrainEffect("", "makes no difference"),)
    [(usual, _)] = Counter(cases.values()).most_common(1) or [("play on", 0)]
    exceptions = [
        TerrainEffect(_which(key, under, played_from, board.clubs), then)
        for key, then in gathered(cases)
        if then != usual
    ]
    return (*exceptions, TerrainEffect("Otherwise" if exceptions else "", usual))


def _rests(reading: Reading) -> bool:
    """Whether a ball that lands where this is read may be played from there."""
    if isinstance(reading.end, Fail):
        return False
    match do := reading.end.action.do:
        case "play on" | "slide":
            return True
        case "hole out" | "forbidden" | "drop back" | "replay":
            return False
        case "reach" | "move" | "add" | "count as" | "rethrow":
            raise ValueError(f"The rules were not checked: `onto` ends in {do}")
        case _:
            assert_never(do)


def _reads_lie(board: BoardRules, trigger: str, places: Sequence[str]) -> bool:
    blocks = [written.block for written in board.rules.blocks(trigger, *places)]
    return "lie" in names_used(blocks)


def _ball_matters(
    board: BoardRules, trigger: str, cases: dict[tuple[str, str, str | None], str]
) -> bool:
    alone = ((board.read(trigger, *case), then) for case, then in cases.items())
    return any(
        isinstance(reading.end, Fail) or effect_words(reading) != then for reading, then in alone
    )


def _which(
    key: tuple[tuple[str, ...], ...],
    under: Sequence[str],
    lies: Sequence[str],
    clubs: Sequence[str | None],
) -> str:
    parts = [
        f"{lead} {listed(map(spoken, some), 'or')}"
        for lead, some, every in zip(
            ("on", "from", "with the"), key, (under, lies, clubs), strict=True
        )
        if len(some) < len(every)
    ]
    return capitalised(", ".join(parts))
