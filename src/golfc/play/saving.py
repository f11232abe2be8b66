"""Writes a round as the text of a saved round, again and again as it is played."""

import json
from collections.abc import Iterable
from itertools import groupby

from golfc.compiler.data.writing import tidy_json
from golfc.play.saved import FORMAT, KIND, SavedPlayer
from golfc.play.table import Table


class RoundWriter:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._log, self._last_turn = table.round.log, 0
        self._turns: list[str] = []
        course = table.survey.course.model_dump(mode="json", exclude_defaults=True)
        self._course = tidy_json(course).strip().replace("\n", "\n  ")

    def text(self) -> str:
        return _round_text(self.table, self._turn_lines(), self._course)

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
