"""Undoes what copying a table, or saving it from a program, does to its heading."""

import re
from itertools import pairwise

from golfc.importing import cells
from golfc.importing.labels import Vocabulary
from golfc.importing.table import CardTable

_Rows = list[list[str]]
# A table's heading is near its top, and a few rows show what has been done to it.
_TOP = 30
_SAMPLE = 9
_NUMBERED = re.compile(r"([^\W\d_]*)[ _-]?([0-9]{1,3})")


def mend(table: CardTable) -> None:
    filled = [line for line in table.rows if line]
    for line, below in pairwise(filled):
        _restore_corner(line, below)
    for at, heading in enumerate(filled[:_TOP]):
        body = filled[at + 1 :]
        _make_room_for_row_names(heading, body, table.label)
        _restore_gutter(heading, body, table.label)
        for column, text in enumerate(heading):
            if table.label(text).kind == "hole":
                _renumber(table, [(line, column) for line in body if column < len(line)])
        # The first number may stand over the rows' labels, and then it is no hole's.
        first = next((at for at, text in enumerate(heading) if _NUMBERED.fullmatch(text)), 0)
        pars = (
            line for line in body[:_TOP] if any(table.label(x).kind == "par" for x in line[:first])
        )
        if any(cells.is_par("".join(line[first : first + 1])) for line in pars):
            _renumber(table, [(heading, column) for column in range(first, len(heading))])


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


def _renumber(table: CardTable, places: list[tuple[list[str], int]]) -> None:
    """Programs count from 0, R writes `X1`, and some cards `In 1` or `Lake 1`."""
    found = [(line, at, said) for line, at in places if (said := _NUMBERED.fullmatch(line[at]))]
    opening = list(dict.fromkeys(int(said[2]) for _, _, said in found))[:3]
    from_zero = opening == [0, 1, 2] and (
        len(found[0][0]) > 9 or any(map(cells.is_par, found[0][0]))
    )
    table.numbered_from_zero |= from_zero
    firsts, seconds = ({said[1] for _, _, said in found if int(said[2]) % 9 == n} for n in (1, 2))
    counted = {word for word in firsts & seconds if table.label(word).kind == "unknown"}
    for line, at, said in found:
        word, number = said[1], int(said[2]) + from_zero
        if from_zero or (word in counted and not cells.hole(said[0])):
            nine = cells.stretch({"f": "out", "b": "in"}.get(word.lower(), word))
            number += 9 * (nine == "in" and number < 10 and len(counted) <= 2)
            line[at] = f"{number} {word}" if len(word) > 1 and not nine else str(number)
