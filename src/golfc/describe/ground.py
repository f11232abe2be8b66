"""What each terrain on a board does to a ball that flies over it or lands on it, in English."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product

from golfc.describe.grouping import gathered
from golfc.describe.wording import Wording, capitalised, spoken
from golfc.english import listed
from golfc.model import GREEN_CHARACTER
from golfc.rules.board import BoardRules
from golfc.rules.flowchart import Fail
from golfc.rules.mentions import names_used

BALL = "ball"
# A terrain, the lie that is played from, and the club.
Case = tuple[str, str, str | None]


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
            if terrain not in lies and board.read("onto", terrain, lie, club).effect.holds_ball:
                lies.append(terrain)
    return [terrain for terrain in terrains if terrain in lies]


def effects(
    board: BoardRules, trigger: str, terrain: str, lies: Sequence[str]
) -> tuple[TerrainEffect, ...]:
    """`terrain` may be `BALL`, for what another player's ball changes, wherever it lies."""
    under = list(lies) if terrain == BALL else [terrain]
    played_from = list(lies) if _reads_lie(board, trigger, [terrain, *under]) else ["tee"]
    every = (under, played_from, board.clubs)
    cases = _said(board, trigger, product(*every), ball=terrain == BALL)
    if terrain == BALL and cases == _said(board, trigger, cases, ball=False):
        return (TerrainEffect("", "makes no difference"),)
    [(usual, _)] = Counter(cases.values()).most_common(1) or [("play on", 0)]
    unusual = [(key, then) for key, then in gathered(cases) if then != usual]
    exceptions = [TerrainEffect(_which(key, every), then) for key, then in unusual]
    return (*exceptions, TerrainEffect("Otherwise" if exceptions else "", usual))


def _reads_lie(board: BoardRules, trigger: str, places: Sequence[str]) -> bool:
    blocks = [written.block for written in board.rules.blocks(trigger, *places)]
    return "lie" in names_used(blocks)


def _said(board: BoardRules, trigger: str, cases: Iterable[Case], *, ball: bool) -> dict[Case, str]:
    """The effect in each case, but for any that a ball cannot meet."""
    readings = {case: board.read(trigger, *case, ball=ball) for case in cases}
    words = Wording({})
    return {case: words.effect(r) for case, r in readings.items() if not isinstance(r.end, Fail)}


def _which(key: Sequence[Sequence[str]], every: Sequence[Sequence[object]]) -> str:
    """Of the terrains, the lies and the clubs: those that are meant, unless all are."""
    parts = [
        f"{lead} {listed(map(spoken, some), 'or')}"
        for lead, some, whole in zip(("on", "from", "with the"), key, every, strict=True)
        if len(some) < len(whole)
    ]
    return capitalised(", ".join(parts))
