"""Undoes what copying a table, or saving it from a program, does to its heading."""

import re
from dataclasses import replace
from itertools import pairwise

from golfc.importing import cells
from golfc.importing.account import Account
from golfc.importing.labels import Vocabulary
from golfc.importing.table import CardTable

_Rows = list[list[str]]
# A table's heading is near its top, and a few rows show what has been done to it.
_TOP = 30
_SAMPLE = 9


def mended(table: CardTable, account: Account) -> CardTable:
    rows = [list(line) for line in table.rows]
    filled = [line for line in rows if line]
    for line, below in pairwise(filled):
        _restore_corner(line, below)
    for at, heading in enumerate(filled[:_TOP]):
        body = filled[at + 1 :]
        _make_room_for_row_names(heading, body, table.label)
        _restore_gutter(heading, body, table.label)
        for renumber in (_renumber_down, _renumber_across):
            if renumber(heading, body, table.label):
                account.assume("The holes are numbered from 0, so each number was raised by one.")
    return replace(table, rows=rows)


def _restore_corner(line: list[str], below: list[str]) -> None:
    """A row of hole numbers loses its empty first cell when it is copied."""
    counted = line[:3] in (["1", "2", "3"], ["10", "11", "12"])
    if counted and len(below) > 3 and cells.is_words(below[0]) and cells.number(below[1]):
        line.insert(0, "")


def _make_room_for_row_names(heading: list[str], body: _Rows, vocabulary: Vocabulary) -> None:
    """R and pandas print a name before each row, and no label over the names."""
    par = next((at for at, text in enumerate(heading) if vocabulary(text).kind == "par"), None)
    wider = [line for line in body[:_SAMPLE] if len(line) == len(heading) + 1]
    if par is None or len(wider) < 3:
        return

    def holds_pars(column: int) -> bool:
        return all(cells.is_par(line[column]) for line in wider)

    if holds_pars(par + 1) and not holds_pars(par):
        heading.insert(0, "")


def _restore_gutter(heading: list[str], body: _Rows, vocabulary: Vocabulary) -> None:
    """Between two nines on a web page stands one tall empty cell, which is copied only once."""
    starts = [at for at, text in enumerate(heading) if vocabulary(text).kind == "hole"]
    if len(starts) != 2 or heading[gutter := starts[1] - 1]:
        return
    for line in body:
        if len(line) >= len(heading):
            continue
        if gutter < len(line) and cells.hole(line[0]) and cells.hole(line[gutter]):
            line.insert(gutter, "")
        elif second := _second_total(line[: gutter + 1]):
            left, right = line[:second], line[second:]
            width = min(len(right) + gutter - second, len(heading) - gutter - 1)
            line[:] = [*_widened(left, gutter), "", *_widened(right, width)]


def _second_total(line: list[str]) -> int:
    return next((at for at, text in enumerate(line) if at and cells.stretch(text)), 0)


def _widened(total: list[str], width: int) -> list[str]:
    """A total's label spans the columns that have no sum."""
    return [total[0], *[""] * (width - len(total)), *total[1:]]


def _renumber_down(heading: list[str], body: _Rows, vocabulary: Vocabulary) -> bool:
    """Says whether the holes were numbered from 0."""
    column = next((at for at, text in enumerate(heading) if vocabulary(text).kind == "hole"), None)
    if column is None:
        return False
    numbered = [line for line in body if column < len(line) and _is_count(line[column])]
    opening = list(dict.fromkeys(line[column] for line in numbered))[:3]
    if from_zero := opening == ["0", "1", "2"] and any(map(cells.is_par, numbered[0])):
        for line in numbered:
            line[column] = str(int(line[column]) + 1)
    return from_zero


def _renumber_across(heading: list[str], body: _Rows, vocabulary: Vocabulary) -> bool:
    """pandas numbers its columns from 0, and R puts an X before a label that is a number."""
    first = next((at for at, text in enumerate(heading) if text in ("0", "X1")), 0)
    opening = heading[first : first + 3]
    # The first number may stand over the rows' labels, and then it is no hole's.
    if opening not in (["0", "1", "2"], ["X1", "X2", "X3"]) or not any(
        len(line) > first
        and cells.is_par(line[first])
        and any(vocabulary(text).kind == "par" for text in line[:first])
        for line in body[:_TOP]
    ):
        return False
    for column, text in enumerate(heading[first:], first):
        if _is_count(number := text.removeprefix("X")):
            heading[column] = str(int(number) + (opening[0] == "0"))
    return opening[0] == "0"


def _is_count(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,3}", text))
