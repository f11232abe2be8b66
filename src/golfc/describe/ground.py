"""What each terrain on a board does to a ball that flies over it or lands on it, in English."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from golfc.describe.grouping import gathered
from golfc.describe.wording import Wording, capitalised, spoken
from golfc.english import counted, listed
from golfc.model import GREEN_CHARACTER, Add, HoleOut
from golfc.rules.board import BoardRules
from golfc.rules.flowchart import Fail, Reading
from golfc.rules.mentions import names_in

BALL = "ball"
NOTHING = "play on"


@dataclass(frozen=True)
class Effect:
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
            if terrain not in lies and _rests(board.effect("onto", terrain, lie, club)):
                lies.append(terrain)
    return [terrain for terrain in terrains if terrain in lies]


def effects(
    board: BoardRules, trigger: str, terrain: str, lies: Sequence[str]
) -> tuple[Effect, ...]:
    """`terrain` may be `BALL`, for what another player's ball changes, wherever it lies."""
    under = list(lies) if terrain == BALL else [terrain]
    played_from = list(lies) if _reads_lie(board, trigger, [terrain, *under]) else ["tee"]
    cases = {}
    for ground, lie, club in product(under, played_from, board.clubs):
        reading = board.effect(trigger, ground, lie, club, ball=terrain == BALL)
        if not isinstance(reading.end, Fail):
            cases[ground, lie, club] = _said(reading)
    if terrain == BALL and not _ball_matters(board, trigger, cases):
        return (Effect("", "makes no difference"),)
    [(usual, _)] = Counter(cases.values()).most_common(1) or [(NOTHING, 0)]
    exceptions = [
        Effect(_which(key, under, played_from, board.clubs), then)
        for key, then in gathered(cases)
        if then != usual
    ]
    return (*exceptions, Effect("Otherwise" if exceptions else "", usual))


def stroke_sentences(board: BoardRules) -> Iterator[tuple[str, str]]:
    """How a stroke is made, as a topic and what there is to say of it on this hole."""
    clubs = [spoken(club) for club in board.rules.clubs]
    if len(clubs) > 1 and board.rules.choose_club_once:
        yield (
            "Club",
            f"Play the {clubs[0]} until your ball first rests on its green. There choose the "
            f"{listed(clubs, 'or')}, and keep it for the rest of the hole.",
        )
    elif len(clubs) > 1:
        yield "Club", f"Before each throw, choose the {listed(clubs, 'or')}."
    ways = "or diagonally" if len(board.directions) == 8 else "but not diagonally"
    yield (
        "Move",
        "Go exactly as many squares as the chart gives, in one straight line of your choice: along "
        f"a row or a column, {ways}. You must move if you can. A move of less than 1, or aimed "
        "off the board, is not allowed.",
    )
    if board.cup_catches:
        yield (
            "Cup",
            f"The ball is holed if it stops on the cup, or would stop up to "
            f"{counted(board.cup_catches, 'square')} past it, whatever lies there, even the edge.",
        )
    else:
        yield "Cup", "The ball is holed only if it stops exactly on the cup."


def _rests(reading: Reading) -> bool:
    return not isinstance(reading.end, Fail) and reading.end.action.do in ("play on", "slide")


def _reads_lie(board: BoardRules, trigger: str, places: Sequence[str]) -> bool:
    blocks = [written.block for written in board.rules.blocks(trigger, *places)]
    parts = [part for block in blocks for part in (block.when, *block.lines)]
    return any(name == "lie" for part in parts for name, _ in names_in(part))


def _ball_matters(
    board: BoardRules, trigger: str, cases: dict[tuple[str, str, str | None], str]
) -> bool:
    alone = ((board.effect(trigger, *case), then) for case, then in cases.items())
    return any(isinstance(reading.end, Fail) or _said(reading) != then for reading, then in alone)


def _said(reading: Reading) -> str:
    action, words = reading.closing.action, Wording({})
    if action.do == "forbidden" or not (reading.added or isinstance(action, HoleOut)):
        return words.action(action)
    if isinstance(action, HoleOut):
        return f"hole out in {counted(reading.strokes, 'more stroke')}"
    penalty = words.action(Add(do="add", strokes=reading.added))
    return penalty if action.do == NOTHING else f"{penalty} and {words.action(action)}"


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
