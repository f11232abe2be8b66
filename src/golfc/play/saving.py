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
        content = _round_text(self.table, self._course).encode()
        write_whole(self.path, content)
        self._content = content


def holds_round(path: str | Path) -> bool:
    try:
        return is_saved_round(Source(str(path), decode(read_bytes(path, ROUND_BYTES), str(path))))
    except GolfError:
        return False


def _round_text(table: Table, course: str) -> str:
    """JSON with a line to each turn, so that a person can follow it."""
    entrants = table.competition.entrants
    players = [
        SavedPlayer(name=e.name, handicap=e.handicap, tee=e.tee, computer=computer).model_dump()
        for e, computer in zip(entrants, table.computers, strict=True)
    ]
    turns = [
        {
            "hole": turn.hole + 1,
            "player": entrants[turn.player].name,
            "plays": [vars(entry.play) for entry in entries],
        }
        for turn, entries in groupby(table.round.log, key=lambda entry: entry.need.turn)
    ]
    fields = {
        "kind": _json(KIND),
        "format": _json(FORMAT),
        "format_of_play": _json(table.competition.format.name),
        "seed": _json(table.seed),
        "real_dice": _json(table.real_dice),
        "players": _rows(players),
        "scores": _rows(table.round.scores),
        "turns": _rows(turns),
        "course": course,
    }
    return "{\n" + ",\n".join(f'  "{key}": {text}' for key, text in fields.items()) + "\n}\n"


def _rows(rows: Iterable[object]) -> str:
    return "[" + ",".join(f"\n    {_json(row)}" for row in rows) + "\n  ]"


_json = json.JSONEncoder(ensure_ascii=False).encode
