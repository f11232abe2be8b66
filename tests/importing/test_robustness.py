"""Damaged, huge and strange files get an answer, never a traceback."""

import io
import json
import random
import re
import zipfile

import pytest

from golfc.diagnostics import GolfError
from golfc.importing import Destination
from golfc.importing.course_file import course_file
from golfc.importing.workbook import UNPACKED_BYTES
from tests.importing.cards import HOLES, PAR, WHITE, down, figures, page, read, refused, workbook
from tests.importing.test_layouts import LAYOUTS, SAVED

ROWS = down(("Hole", HOLES), ("Par", PAR), ("White", WHITE))
SHEET = "xl/worksheets/sheet1.xml"
ODD_CELLS = [
    "",
    "0",
    "-4",
    "1",
    "10",
    "999",
    "9" * 5000,
    "4/5",
    "1e9",
    "²",
    "٣",
    "Par",
    "Hole",
    "Out",
    "Tee",
    "Course",
    "Name",
    "SI",
    "Yards",
    "Ladies",
    "Back nine",
    '"',
    "#",
    "\n",
    "|",
    "4.5",
    "é",
    "Hole 3",
]


def rewritten(part, change):
    """The sample workbook with one of its parts changed."""
    data = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(("Card", ROWS)))) as old,
        zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return data.getvalue()


def at_the_end(xml):
    return lambda sheet: sheet.replace(b"</sheetData>", xml + b"</sheetData>")


@pytest.mark.parametrize(
    "change",
    [
        at_the_end(b" " * UNPACKED_BYTES),
        at_the_end(b'<row r="999999999"><c><v>1</v></c></row>'),
        at_the_end(b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (n, n) for n in range(30, 99))),
        lambda sheet: b'<!DOCTYPE x [<!ENTITY a "aaaaaaaa">]>' + sheet,
    ],
)
def test_a_workbook_that_swells(change):
    data = rewritten(SHEET, change)
    assert len(data) < 50_000
    assert refused(data).code == "card-too-large"


@pytest.mark.parametrize(
    "change",
    [
        at_the_end(b" " * (UNPACKED_BYTES - 100_000)),
        lambda sheet: re.sub(rb'dimension ref="[^"]*"', b'dimension ref="A1:XFD1048576"', sheet),
        lambda sheet: re.sub(rb'dimension ref="[^"]*"', b'dimension ref="A1"', sheet),
        lambda sheet: sheet.replace(
            b"</sheetData>",
            b'</sheetData><mergeCells><mergeCell ref="E1:XFD1048576"/></mergeCells>',
        ),
        lambda sheet: sheet.replace(b"<v>394</v>", b"<f>390+4</f><v>394</v>"),
    ],
)
def test_a_workbook_that_only_looks_troublesome(change):
    assert figures(read(rewritten(SHEET, change)), "yards") == WHITE


def test_a_formula_that_was_never_worked_out():
    rows = [*ROWS, ["Total", "=SUM(B2:B19)", "=SUM(C2:C19)"]]
    assert figures(read(workbook(("Card", rows))), "par") == PAR
    rows[1] = [1, 4, "=390+4"]
    assert "has not been worked out" in refused(workbook(("Card", rows))).hint


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), "unreadable-workbook"),
        (workbook(("Card", ROWS))[:900], "unreadable-workbook"),
        (rewritten(SHEET, lambda sheet: sheet[:-99]), "unreadable-workbook"),
        (b"%PDF-1.7", "not-text"),
        (b"1," * 2_000, "card-too-large"),
        (b"x" * 2_100_000, "card-too-large"),
        (b"Hole,Par\n" + b"".join(b"%d,4\n" % n for n in range(1, 146)), "too-many-holes"),
    ],
    ids=["xls", "cut short", "bad XML", "PDF", "columns", "bytes", "holes"],
)
def test_what_cannot_be_read(data, code):
    assert refused(data).code == code


def records(rows):
    return json.dumps(
        {"holes": [dict(zip(map(str, rows[0]), row, strict=False)) for row in rows[1:]]}
    )


def mutated(chance):
    rows = [list(row) for row in chance.choice(list(LAYOUTS.values()))]
    for _ in range(chance.randint(1, 6)):
        row = chance.choice(rows or [[]])
        at = chance.randrange(len(row) + 1)
        match chance.randrange(6):
            case 0:
                row[at : at + 1] = []
            case 1:
                row.insert(at, chance.choice(ODD_CELLS))
            case 2:
                rows.insert(chance.randrange(len(rows) + 1), list(row))
            case 3:
                rows = [other for other in rows if other is not row] or [[1]]
            case _:
                row[at : at + 1] = [chance.choice(ODD_CELLS)]
    data = chance.choice([*SAVED.values(), page, records])([*rows, [""]])
    data = bytearray(data.encode() if isinstance(data, str) else data)
    for _ in range(chance.choice([0, 0, 0, 3])):
        data[chance.randrange(len(data))] = chance.randrange(256)
    return bytes(data)


def outcome(data):
    """Whatever is read must make a file that passes `check`, which `course_file` proves."""
    try:
        card = read(data)
    except GolfError:
        return "refused"
    course_file(card, card.title or "Card", "card", Destination(game="two-dice-golf"))
    return "read"


@pytest.mark.slow
def test_mutated_cards():
    outcomes = [outcome(mutated(random.Random(seed))) for seed in range(150)]
    assert min(outcomes.count("read"), outcomes.count("refused")) > 20
