"""The saved round: the model from which its schema is generated, and the writer of its text."""

import json
from collections.abc import Iterable
from itertools import groupby
from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictFloat, StrictInt

from golfc import limits
from golfc.compiler.data.writing import tidy_json
from golfc.model import Course
from golfc.model.base import Frozen
from golfc.play.group import Group, Skill
from golfc.play.needs import Play
from golfc.scoring.handicaps import LARGEST_HANDICAP, Handicap

KIND = "golfc-round"
FORMAT = 2
LARGEST_SEED = 2**64 - 1


class SavedPlayer(Frozen):
    name: str
    handicap: Annotated[StrictFloat, Field(ge=-LARGEST_HANDICAP, le=LARGEST_HANDICAP)] = Field(
        default=0, description="Negative for a plus handicap."
    )
    tee: str | None = None
    golfer: str | None = None
    computer: Skill | None = None


class SavedTurn(Frozen):
    """What one player threw and chose in one turn. The last turn may be unfinished."""

    hole: StrictInt
    player: str
    plays: tuple[Play, ...] = Field(min_length=1)


class RoundRecord(Frozen):
    kind: Literal["golfc-round"]
    format: Literal[1, 2]
    edition: Literal[1, 2] = Field(default=1, description="Of the rules of play that it keeps to.")
    format_of_play: str = Field(description="As `golfc play --format` spells it.")
    seed: StrictInt = Field(
        ge=-LARGEST_SEED,
        le=LARGEST_SEED,
        description="For dice not yet thrown. Those thrown are in `turns`.",
    )
    real_dice: StrictBool = False
    plain_dice: StrictBool = False
    allowance: StrictInt = Field(default=100, ge=0, le=100, description="A percentage.")
    players: tuple[SavedPlayer, ...] = Field(min_length=1, max_length=limits.PLAYERS)
    scores: tuple[tuple[StrictInt, ...], ...] = Field(
        description="Each ball's gross score on the holes that it has finished, as `turns` gives."
    )
    turns: tuple[SavedTurn, ...]


class SavedRound(RoundRecord):
    """A round of golfc, finished or not. It needs no other file."""

    course: Course


class RoundWriter:
    def __init__(self, group: Group) -> None:
        self.group = group
        self._log, self._last_turn = group.round.log, 0
        self._turns: list[str] = []
        course = group.survey.course.model_dump(mode="json", exclude_defaults=True)
        self._course = tidy_json(course).strip().replace("\n", "\n  ")

    def text(self) -> str:
        return _round_text(self.group, self._turn_lines(), self._course)

    def _turn_lines(self) -> list[str]:
        """Only the last turn can have grown, unless an undo has begun the log afresh."""
        log, entrants = self.group.round.log, self.group.competition.entrants
        if log is not self._log:
            self._log, self._turns, self._last_turn = log, [], 0
        del self._turns[-1:]
        start = self._last_turn
        for turn, entries in groupby(log[start:], key=lambda entry: entry.need.turn):
            plays = [vars(entry.play) for entry in entries]
            player = entrants[turn.player].name
            self._turns.append(_json({"hole": turn.hole + 1, "player": player, "plays": plays}))
            self._last_turn, start = start, start + len(plays)
        return self._turns


def _round_text(group: Group, turns: list[str], course: str) -> str:
    """JSON with a line to each turn, so that a person can follow it."""
    entrants = group.competition.entrants
    players = [
        {"name": e.name, "handicap": _number(e.handicap), "tee": e.tee, "computer": computer}
        | ({"golfer": e.golfer} if e.golfer else {})
        for e, computer in zip(entrants, group.computers, strict=True)
    ]
    fields = {
        "kind": _json(KIND),
        "format": _json(FORMAT),
        "edition": _json(group.round.edition),
        "format_of_play": _json(group.competition.format.name),
        "seed": _json(group.seed),
        "real_dice": _json(group.real_dice),
        "plain_dice": _json(group.plain_dice),
        "allowance": _json(group.competition.allowance),
        "players": _rows(map(_json, players)),
        "scores": _rows(map(_json, group.round.scores)),
        "turns": _rows(turns),
        "course": course,
    }
    return "{\n" + ",\n".join(f'  "{key}": {text}' for key, text in fields.items()) + "\n}\n"


def _number(handicap: Handicap) -> float:
    return int(handicap) if handicap.denominator == 1 else float(handicap)


def _rows(rows: Iterable[str]) -> str:
    return "[" + ",".join(f"\n    {row}" for row in rows) + "\n  ]"


_json = json.JSONEncoder(ensure_ascii=False).encode
