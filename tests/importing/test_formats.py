"""Workbooks as they show, pages in their own encoding, and the formats that are only named."""

import io
import json
import zipfile

import pytest

from tests.importing.cards import (
    HOLES,
    PAR,
    RED,
    WHITE,
    across,
    down,
    figures,
    page,
    read,
    refused,
    workbook,
)

ROWS = across(("Hole", HOLES), ("Par", PAR), ("White", WHITE), ("Red", RED))


def edited(rows, change):
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(workbook(("Card", rows))))
    change(book.active)
    book.save(data := io.BytesIO())
    return data.getvalue()


def test_a_line_break_in_a_workbooks_cell():
    rows = [["Hole", "Name", "Par"], [1, "The_x000D_\nPond", 4], [2, "Gate", 3], [3, "Kirk", 5]]
    assert read(workbook(("Card", rows))).holes[0].name == "The Pond"


def test_a_par_merged_over_two_holes():
    assert figures(read(workbook(("Card", ROWS), merged=["I2:J2"])), "par") == PAR
    rows = down(("Hole", HOLES), ("Par", PAR))
    assert figures(read(workbook(("Card", rows), merged=["B9:B10"])), "par") == PAR
    text = page(ROWS).replace("<td>5</td><td>4</td><td>4</td>", "<td>5<td colspan=2>4", 1)
    assert figures(read(text), "par") == PAR


def test_hidden_rows_and_columns_are_left_out_and_named():
    card = read(edited(ROWS, lambda sheet: sheet.row_dimensions.group(3, hidden=True)))
    assert (card.tees, card.account.left_out) == (("red",), [('"White" (row 3)', "hidden")])
    rows = list(zip(*ROWS, strict=True))
    card = read(edited(rows, lambda sheet: sheet.column_dimensions.group("C", hidden=True)))
    assert (card.tees, card.account.left_out) == (("red",), [('"White" (column C)', "hidden")])


@pytest.mark.parametrize(
    ("form", "unit"),
    [('0" m"', "metres"), (r"#,##0\ \m", "metres"), ('0 "yds"', "yards"), ("[Red]0.0", "yards")],
)
def test_a_unit_in_a_workbooks_number_format(form, unit):
    def change(sheet):
        for cell in sheet[3][1:]:
            cell.number_format = form

    assert figures(read(edited(ROWS[:3], change)), unit) == WHITE


@pytest.mark.parametrize("shape", [down, across])
@pytest.mark.parametrize("hole", [1, 7])
def test_a_hole_number_that_cannot_be_read_is_named(shape, hole):
    numbers = [f"about {hole}" if number == hole else number for number in HOLES]
    error = refused(shape(("hole", numbers), ("par", PAR), ("white", WHITE)))
    place = f"row {hole + 1}" if shape is down else f"column {chr(ord('A') + hole)}"
    assert error.message == f'"about {hole}" cannot be the number of a hole, in {place}.'


@pytest.mark.parametrize(
    ("charset", "title"), [("iso-8859-2", "Łąka"), ("koi8-r", "Река"), ("iso-8859-1", "King’s")]
)
def test_a_page_is_read_in_the_encoding_that_it_declares(charset, title):
    text = f'<meta charset="{charset}"><title>Home</title><h1>{title} &amp; Co</h1>{page(ROWS)}'
    assert read(text.encode(charset.replace("iso-8859-1", "cp1252"))).title == f"{title} & Co"


def zipped(name, content=""):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "name", "advice"),
    [
        (b"%PDF-1.7", "a PDF", "copy"),
        (b"\x89PNG\r\n\x1a\n", "a picture", "Type"),
        (b"\xff\xd8\xff\xe0", "a picture", "Type"),
        (b"\0\0\0\x18ftypheic", "a picture", "Type"),
        (b'<?xml version="1.0"?><svg></svg>', "a picture", "Type"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), ".xls", "save it as .xlsx"),
        (b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), "Word", "copy"),
        (zipped("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), ".ods", ".xlsx"),
        (zipped("Index/Document.iwa"), "Numbers", ".xlsx"),
        (zipped("xl/workbook.bin"), ".xlsb", ".xlsx"),
        (zipped("word/document.xml"), "Word", "copy"),
        (zipped("card.csv"), "a zip archive", "Unpack"),
        (b"\x1f\x8b\x08", "archive", "Unpack"),
        (b'<?xml version="1.0"?><Workbook><Table></Table></Workbook>', "XML", ".xlsx"),
        (b'<course><hole par="4"/></course>', "XML", ".xlsx"),
        (b"From: <Saved>\nContent-Type: multipart/related;\n<html>", "MHTML", "HTML only"),
        (b"{\\rtf1 Hole Par}", "RTF", "copy"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_format_that_is_not_read_is_named(data, name, advice):
    error = refused(data)
    assert name in error.message
    assert advice in error.hint


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{"holes": [\n{"par": 4},,\n]}', "line 2, column 12"),
        (json.dumps({"holes": [{"par": par} for par in PAR]})[:-30], "line 1"),
        ('{"pars": [4, 3, 5], "pars": [5, 4, 4]}', '"pars" twice'),
    ],
)
def test_broken_json(text, said):
    error = refused(text)
    assert error.code == "unreadable-json"
    assert said in error.message


def test_a_bad_cell_of_an_export_is_placed_by_its_keys():
    holes = [{"par": par} for par in (4, 3, "four", 5)]
    message = refused(json.dumps({"course": {"holes": holes}})).message
    assert message == '"four" cannot be the par of hole 3, in entry 3 of course.holes, under "par".'


@pytest.mark.parametrize(
    "menu",
    [
        "<table><tr><td><a href=a>Visitors</a><td><b>Golf</b><td><a href=b>Shop</a></table>",
        "<table><tr><td><a href=a>Visitors</a><tr><td><a href=b>Shop</a></table>",
        "<table><tr><td>Home<td>Visitors<td>Shop</table>",
        "<p><a href=a>Visitors</a> | <a href=b>Shop</a></p>",
    ],
)
@pytest.mark.parametrize("title", ["", "<p>Heath", "<h1><a href=c>Heath</a></h1>"])
def test_a_pages_menu_is_not_its_title(menu, title):
    assert read(menu + title + page(ROWS)).title == ("Heath" if title else "")


@pytest.mark.parametrize(
    "text",
    [
        "[" * 100_000,
        '{"a":' * 99 + "1" + "}" * 99,
        json.dumps([{f"key{n}": 1} for n in range(5_000)]),
        json.dumps({"pars": [4] * 300_000}),
        "<table>" + "<tr><td colspan=9999 rowspan=9999>4" * 99,
        "<table>" + "<tr><td>4" * 30_000,
    ],
    ids=["lists", "objects", "keys", "figures", "spans", "rows"],
)
def test_what_is_huge_or_deep_is_refused(text):
    assert refused(text).code == "card-too-large"


@pytest.mark.parametrize("title", ["Heath 🏌️\u200d♀️", "باغ\u200cها"])
def test_a_joiner_is_kept_only_within_a_word_that_needs_it(title):
    assert read([[f"\u200d{title}\u200c"], *ROWS]).title == title


def test_the_fence_round_a_table_from_a_chat_is_not_its_title():
    assert read([["```csv"], *ROWS, ["```"]]).title == ""


def test_a_missing_hole_number_is_named():
    rows = down(("hole", ["", *HOLES[1:]]), ("par", PAR), ("white", WHITE))
    assert refused(rows).message == "An empty cell cannot be the number of a hole, in row 2."
