"""One invented course, and the means to write its card in any shape and read it back."""

import csv
import html
import io

import pytest

from golfc.diagnostics import GolfError
from golfc.importing import Choices, read_scorecard

HOLES = list(range(1, 19))
PAR = [4, 3, 4, 3, 5, 4, 5, 4, 4, 5, 4, 4, 5, 3, 3, 4, 4, 4]
LADIES_PAR = [5, *PAR[1:]]
INDEX = [9, 1, 13, 5, 3, 17, 7, 15, 11, 12, 2, 4, 8, 18, 14, 6, 16, 10]
LADIES_INDEX = INDEX[::-1]
WHITE = [394, 169, 334, 138, 536, 389, 530, 378, 384, 557, 351, 401, 512, 165, 164, 333, 352, 371]
RED = [351, 117, 290, 94, 467, 325, 455, 335, 322, 486, 297, 342, 443, 126, 112, 280, 302, 319]
SCORES = [4, 4, 5, 3, 5, 4, 5, 5, 4, 5, 4, 3, 5, 3, 4, 4, 5, 4]
NAMES = [f"{size} {place}" for size in ("Long", "Wee", "The") for place in
         ("Pond", "Gate", "Kirk", "Burn", "Oak", "Well")]  # fmt: skip


def down(*columns, totals=False):
    """Rows for a card with a row for each hole. A column is a label and its values."""
    rows = [[label, *(with_totals(values) if totals else values)] for label, values in columns]
    return [list(row) for row in zip(*rows, strict=True)]


def across(*rows, totals=False):
    return [[label, *(with_totals(values) if totals else values)] for label, values in rows]


def stacked(*rows, again=False):
    """Two nines, one over the other. `again` numbers the second from 1."""
    whole = across(*rows, totals=True)
    front, back = [row[:11] for row in whole], [[row[0], *row[11:]] for row in whole]
    if again:
        back[0][1:10] = range(1, 10)
    return [*front, [], *back]


def with_totals(values):
    if values == HOLES:
        sums = ["Out", "In", "Total"]
    elif values in (PAR, LADIES_PAR, WHITE, RED, SCORES):
        sums = [sum(values[:9]), sum(values[9:]), sum(values)]
    else:
        sums = ["", "", ""]
    return [*values[:9], sums[0], *values[9:], *sums[1:]]


def separated(rows, separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **options).writerows(rows)
    return text.getvalue()


def ragged(rows):
    return "\n".join(" ".join(str(cell) for cell in row if cell != "") for row in rows)


def lined_up(rows, justify=str.rjust):
    widths = [
        max(len(str(row[at])) for row in rows if at < len(row)) for at in range(max(map(len, rows)))
    ]
    return "\n".join(
        "  ".join(
            (justify if at else str.ljust)(str(cell), widths[at]) for at, cell in enumerate(row)
        )
        for row in rows
    )


def markdown(rows):
    lines = ["| " + " | ".join(map(str, row)) + " |" if row else "" for row in rows]
    return "\n".join([lines[0], "|" + ":--|" * len(rows[0]), *lines[1:]])


def page(rows):
    cells = ("".join(f"<td>{html.escape(str(cell))}</td>" for cell in row) for row in rows)
    return "<html><body><table>" + "\n".join(f"<tr>{row}</tr>" for row in cells) + "</table>"


def workbook(*sheets, merged=()):
    """The bytes of a workbook. A sheet is a name and its rows."""
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets:
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
        for cells in merged:
            sheet.merge_cells(cells)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def read(card, **choices):
    card = separated(card) if isinstance(card, list) else card
    data = card.encode() if isinstance(card, str) else card
    return read_scorecard(data, "card", Choices(**choices))


def refused(card, **choices):
    with pytest.raises(GolfError) as caught:
        read(card, **choices)
    return caught.value.diagnostics[0]


def figures(card, field, tee=0):
    """One tee's value on each hole."""
    values = [getattr(hole, field) for hole in card.holes]
    return [value[tee if len(value) > 1 else 0] if value else None for value in values]


def warnings(card):
    return [warning.code for warning in card.account.warnings]
