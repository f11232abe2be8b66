"""Keeps a round in a file, and never writes over anything but its own last save."""

import json
import os
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from golfc.compiler.data.writing import tidy_json
from golfc.diagnostics import GolfError, Source, refusal
from golfc.files import decode, read_bytes, write_whole
from golfc.play.record import ROUND_BYTES, is_saved_round, read_round
from golfc.play.saved import FORMAT, KIND, SavedPlayer
from golfc.play.table import Table


class SaveFile:
    """`content` is what the file is known to hold, or None if it is yet to be made."""

    def __init__(self, path: str, table: Table, content: bytes | None = None) -> None:
        self.path, self.table, self._content = path, table, content
        self._log, self._last_turn = table.round.log, 0
        self._turns: list[str] = []
        course = table.survey.course.model_dump(mode="json", exclude_defaults=True)
        self._course = tidy_json(course).strip().replace("\n", "\n  ")

    @classmethod
    def create(cls, path: str, table: Table) -> "SaveFile":
        if os.path.lexists(path):
            hint = "Choose another name."
            if holds_round(path):
                hint = f"Go on with the round in it by `golfc play --resume {path}`, or choose "
                hint += "another name."
            raise refusal("file-exists", f"{path} already exists.", hint, path)
        file = cls(path, table)
        file.save()
        return file

    @classmethod
    def open(cls, path: str) -> "SaveFile":
        content = read_bytes(path, ROUND_BYTES)
        return cls(path, read_round(Source(path, decode(content, path))), content)

    def save(self) -> None:
        if os.path.lexists(self.path) and read_bytes(self.path, ROUND_BYTES) != self._content:
            message = f"{self.path} has been changed by something else, so it was not written over."
            hint = "Is the same round open in another window? Save this one under another name."
            raise refusal("round-changed", message, hint, self.path)
        content = _round_text(self.table, self._turn_lines(), self._course).encode()
        write_whole(self.path, content)
        self._content = content

    def _turn_lines(self) -> list[str]:
        """Only the last turn can have grown, unless an undo has begun the log afresh."""
        log, entrants = self.table.round.log, self.table.competition.entrants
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


def holds_round(path: str | Path) -> bool:
    try:
        return is_saved_round(Source(str(path), decode(read_bytes(path, ROUND_BYTES), str(path))))
    except GolfError:
        return False


def _round_text(table: Table, turns: list[str], course: str) -> str:
    """JSON with a line to each turn, so that a person can follow it."""
    entrants = table.competition.entrants
    players = [
        SavedPlayer(name=e.name, handicap=e.handicap, tee=e.tee, computer=computer).model_dump()
        for e, computer in zip(entrants, table.computers, strict=True)
    ]
    fields = {
        "kind": _json(KIND),
        "format": _json(FORMAT),
        "format_of_play": _json(table.competition.format.name),
        "seed": _json(table.seed),
        "real_dice": _json(table.real_dice),
        "players": _rows(map(_json, players)),
        "scores": _rows(map(_json, table.round.scores)),
        "turns": _rows(turns),
        "course": course,
    }
    return "{\n" + ",\n".join(f'  "{key}": {text}' for key, text in fields.items()) + "\n}\n"


def _rows(rows: Iterable[str]) -> str:
    return "[" + ",".join(f"\n    {row}" for row in rows) + "\n  ]"


_json = json.JSONEncoder(ensure_ascii=False).encode
