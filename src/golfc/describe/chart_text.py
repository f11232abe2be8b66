"""Lines and tables in English, as data for the rules sheet's template."""

import re
from collections.abc import Callable, Sequence
from copy import copy
from typing import Any

from golfc.describe.bands import ANY_OTHER, Bands
from golfc.describe.grouping import grouped
from golfc.describe.numbers import signed
from golfc.describe.resolved import (
    Entries,
    Gate,
    Resolved,
    actions_of,
    always_closes,
    lines_of,
    offset_of,
)
from golfc.describe.styles import colour_of, shaded
from golfc.describe.tabulation import Axis, Situation, Steps, Table
from golfc.describe.wording import (
    Wording,
    capitalised,
    face_words,
    lies_words,
    number_words,
    plural,
    spoken,
)
from golfc.english import listed, runs
from golfc.model import (
    FLIGHT,
    Comparison,
    CountAs,
    Drift,
    Expression,
    Has,
    Logic,
    Move,
    Reach,
    Rethrow,
    dice_named,
)
from golfc.rules.mentions import all_names
from golfc.rules.written import WrittenLine

Row = dict[str, Any]
# What goes with the words of a line that closes, is no choice, and is under no gate.
SETTLING = {"closes": True, "may": False, "inside": False}
_MUST = "You must play the"
# A longer gate that always closes gets a chart of its own.
_LONGEST_ASIDE = 3
# The word that a narrow cell does without.
_STROKES = re.compile(r"(?<=\d) strokes?(?= to )|(?<=out in \d) (stroke|putt)s?")


class ChartText:
    """`lie` is played from, if it is always the same. `number_of` numbers a follow-up chart."""

    def __init__(
        self,
        words: Wording,
        lie: str | None = None,
        number_of: Callable[[Steps], int] | None = None,
    ) -> None:
        self.words, self.lie, self.number_of = words, lie, number_of

    def rows(self, steps: Steps) -> list[Row]:
        """A row for each line, gate and table. `inside` marks the lines under a gate."""
        rows: list[Row] = []
        numbers: dict[WrittenLine, int] = {}
        for step in steps:
            if isinstance(step, Table):
                rows.append({"table": self.table(step)})
                continue
            if isinstance(step, Gate):
                when = self.words.condition(step.when)
                if self.number_of and always_closes(step.lines) and step.lines[_LONGEST_ASIDE:]:
                    then = f"Go to chart {self.number_of(step.lines)}"
                    if rows and rows[-1].get("when") == f"If {when}" and _is_must(rows[-1]):
                        then = f"{rows.pop()['then']}. {then}"
                    rows.append({"when": f"If {when}", "then": then, **SETTLING})
                    continue
                rows.append({"gate": f"Only if {when}:"})
            for line in lines_of((step,)):
                inside, above = isinstance(step, Gate), rows[-1] if rows else {}
                when = self._when(line, [numbers[other] for other in line.unless])
                follows = above.get("closes") and above["inside"] == inside and not above["may"]
                if follows and line.is_certain and line.closes:
                    when = "Otherwise"
                row = {"when": when, "then": self._then(line), "closes": line.closes}
                row |= self._only_clubs(line)
                rows.append(row | {"may": line.may, "inside": inside})
                numbers[line.written] = sum("table" not in row for row in rows)
        return rows

    def _only_clubs(self, line: Resolved) -> Row:
        """A line that rules out all clubs but some, told by those that it leaves."""
        when, is_from = line.when, line.written.block.trigger == "from"
        if not (is_from and line.actions[0].do == "forbidden") or line.unless or line.may:
            return {}
        *others, club = when.of if isinstance(when, Logic) and when.test == "and" else (when,)
        if not (isinstance(club, Comparison) and (club.left, club.test) == ("club", "is not")):
            return {}
        if not all_names(others).isdisjoint(self.words.dice):
            return {}
        asked = [self.words.condition(part, inside=len(others) > 1) for part in others if part]
        return {
            "when": f"If {', and '.join(asked)}" if asked else "",
            "then": f"{_MUST} {spoken(str(club.right))}",
            "closes": False,
        }

    def _when(self, line: Resolved, unless: Sequence[int]) -> str:
        crowded = bool(line.spends)
        parts = [self.words.condition(line.when, inside=crowded)] if line.when else []
        if unless:
            parts.append(f"you did not do line {listed(unless, 'or')}")
        if line.spends:
            parts.append(f"you have {listed(map(self.words.expression, line.spends))} left")
        return f"If {', and '.join(parts)}" if parts else ""

    def _then(self, line: Resolved) -> str:
        words, when = copy(self.words), line.when
        asked = when.of if isinstance(when, Logic) and when.test == "and" else (when,)
        sure = [part.name for part in asked if isinstance(part, Has) and part.test == "has hazard"]
        words.hazards = {*words.hazards, *sure}
        if line.written.block.trigger == "from" and line.actions[-1].do == "forbidden":
            return "You may not choose this club here"
        if not line.may and [action.do for action in line.actions] == ["aim"]:
            return "Aim: choose your direction now"
        if not line.may:
            text = words.actions(line.actions, self.lie)
        else:
            text = words.choice(line.label, line.actions, self.lie)
            # The player sees what a die shows before giving it up.
            if dice := dice_named(*(a for a in line.actions if isinstance(a, Rethrow))):
                text = f"throw {listed(map(words.expression, dice))}. {capitalised(text)}"
        if len(line.spends) == 1:
            text = text.replace(f"take 1 off {words.expression(line.spends[0])}", "use one", 1)
        if line.written.block.trigger in FLIGHT:
            text = re.sub(r"(throw [^,.]+) again", r"\1 afresh", text) if not line.may else text
            text = re.sub(r"(hole out in \d+) ", r"\1 more ", text)
        return capitalised(text)

    def table(self, table: Table) -> Row:
        """`caption` says what to do with a cell that is only a number, which `base` is added to."""
        columns, caption = list(zip(*table.cells, strict=True)), self._caption(table)
        if isinstance(table.across, Axis | Bands):
            across, heads = self.words.expression(table.across.of), self._faces(table.across)
        else:
            across, heads = "", [[head] for head in _situations(table.across)]
        order = sorted(range(len(heads)), key=lambda place: heads[place] == [ANY_OTHER])
        if order:
            heads, columns = [heads[i] for i in order], [columns[i] for i in order]
        shifted, shifts = table.shifts or ("", ())
        bases = [self._base(column) if caption else None for column in columns]
        is_narrow, is_drift = len(columns) > 1, _is_of_drift(table)
        return {
            "caption": caption,
            "note": "After the move" if is_drift else "",
            "down": self.words.expression(table.down.of),
            "rows": self._faces(table.down),
            "across": across,
            "columns": heads,
            "bases": [self.words.expression(base) if base else "" for base in bases],
            "cells": [
                [
                    self._number(cell, base) if caption else self._cell(cell, is_narrow, is_drift)
                    for cell, base in zip(row, bases, strict=True)
                ]
                for row in zip(*columns, strict=True)
            ],
            "shifted": spoken(shifted, capital=True),
            "shifts": [signed(shifts[place], 0) for place in order] if shifts else [],
        }

    def _faces(self, axis: Axis | Bands) -> list[list[str]]:
        if isinstance(axis, Bands):
            return [[label] for label in axis.labels]
        die, words = self.words.dice.get(axis.of) if isinstance(axis.of, str) else None, self.words
        labels = []
        for faces in axis.faces:
            if die and (
                die.is_named or any(words.face(die, f) != face_words(die, f) for f in faces)
            ):
                labels.append([words.face(die, face) for face in faces])
            else:
                ends = [
                    map(number_words, sorted({low, high})) for low, high in runs(map(int, faces))
                ]
                labels.append([" to ".join(run) for run in ends])
        return labels

    def _caption(self, table: Table) -> str:
        cells = [cell for row in table.cells for cell in row]
        if any(isinstance(cell, Table) or len(cell) != 1 for cell in cells):
            return ""
        lines = [_only_line(cell) for cell in cells]
        if not all(line.is_certain and len(line.actions) == 1 for line in lines):
            return ""
        if isinstance(first := lines[0].actions[0], CountAs):
            return f"Set {self.words.expression(first.die)} to"
        are_moves = all(
            isinstance(move := line.actions[0], Move) and {int} == set(map(type, move.distances))
            for line in lines
        )
        return f"Move this many {plural(self.words.cell)}" if are_moves else ""

    @staticmethod
    def _base(column: Sequence[Entries | Table]) -> Expression | None:
        """What every setting in a column starts from, as `left` does in `left + 5`."""
        actions = [_only_line(cell).actions[0] for cell in column]
        bases = {offset_of(a.value)[0] if isinstance(a, CountAs) else None for a in actions}
        return bases.pop() if len(bases) == 1 else None

    def _number(self, cell: Entries | Table, base: Expression | None) -> Row:
        action = _only_line(cell).actions[0]
        if isinstance(action, Move):
            distances = [d for d in dict.fromkeys(action.distances) if isinstance(d, int) and d > 0]
            text = listed(distances, "or") or "none"
        else:
            assert isinstance(action, CountAs)
            offset = offset_of(action.value)[1]
            text = number_words(offset) if base else self.words.expression(action.value)
            text = f"+{text}" if base and offset >= 0 else text
        return {"lines": [("", text, not isinstance(action, CountAs))], "tint": None}

    def _cell(self, cell: Entries | Table, narrow: bool, is_drift: bool) -> Row:
        if isinstance(cell, Table):
            assert self.number_of
            return {"lines": [("", f"Go to chart {self.number_of((cell,))}", True)], "tint": None}
        lines = [(r["when"], r["then"], r["closes"]) for r in self.rows(cell)]
        lines = lines or [("", "No drift" if is_drift else "–", False)]
        if narrow:
            lines = [(when, _STROKES.sub("", then), closes) for when, then, closes in lines]
        last = lines_of(cell)[-1].actions[-1] if cell else None
        tint = shaded(colour_of(last.lie), 0.62) if isinstance(last, Reach) else None
        return {"lines": lines, "tint": tint}


def places_words(lies: Sequence[str], others: Sequence[str]) -> str:
    """Whichever is shorter: the lies, or the others that there are."""
    if not lies:
        return "nowhere"
    if len(lies) > len(others) + 1:
        return f"anywhere but {lies_words(others)}" if others else "anywhere"
    return lies_words(lies)


def _is_of_drift(table: Table) -> bool:
    cells = (cell for row in table.cells for cell in row if not isinstance(cell, Table))
    return any(isinstance(action, Drift) for cell in cells for action in actions_of(cell))


def _is_must(row: Row) -> bool:
    return bool(row["then"].startswith(_MUST) and not row["inside"])


def forced_clubs(chart: Row) -> list[str]:
    """A sentence for a line at the head of a chart that leaves only one club."""
    first: Row = next(iter(chart["rows"]), {})
    if chart["where"] or not first.get("when") or not _is_must(first):
        return []
    when, then = first["when"].removeprefix("If "), first["then"].partition(".")[0]
    return [f"{chart['title']}, if {when}, y{then[1:]}."]


def _only_line(cell: Entries | Table) -> Resolved:
    assert not isinstance(cell, Table)
    return lines_of(cell)[0]


def _situations(columns: Sequence[Sequence[Situation]]) -> list[str]:
    """`Wood`, `Wedge from the sand`, `Wedge from anywhere but the sand`."""
    by_club = [grouped((club, lie) for lie, club in column) for column in columns]
    heads = []
    for index, column in enumerate(by_club):
        parts = []
        for club, lies in column.items():
            ways = [other[club] for other in by_club if club in other]
            others = [lie for way in ways for lie in way if lie not in lies]
            place = f"from {places_words(lies, others)}" if others else ""
            parts.append((place, spoken(club or "")))
        named = (f"{listed(clubs, 'or')} {at}".strip() for at, clubs in grouped(parts).items())
        ways_to_say = ["; ".join(named), *_by_club_or_lie(columns, index)]
        heads.append(capitalised(min(ways_to_say, key=len)))
    longest = max(heads, key=len, default="")
    return [ANY_OTHER if head is longest and ";" in head else head for head in heads]


def _by_club_or_lie(columns: Sequence[Sequence[Situation]], place: int) -> list[str]:
    """`driver; or any club from the sand`, if that is just what a column holds."""
    own, others = columns[place], [s for i, c in enumerate(columns) if i != place for s in c]
    lies = [lie for lie in dict(own) if lie not in dict(others)]
    clubs = dict.fromkeys(club for lie, club in own if lie not in lies)
    if not (lies and clubs) or any(club in clubs for _, club in others):
        return []
    named = listed((spoken(club or "") for club in clubs), "or")
    return [f"{named}; or any club from {lies_words(lies)}"]
