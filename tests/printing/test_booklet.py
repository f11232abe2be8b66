"""The booklet, folded in code, and what a designer adds to any layout."""

import re
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

import golfc as api
from golfc import workbench
from golfc.printing.booklet import booklet
from golfc.printing.card_table import Players
from golfc.printing.paper import PAPERS, imposition
from tests.helpers import survey_of
from tests.printing.courses import HEXES, dice_course, open_field
from tests.printing.printout import pages_of

CREDIT = "Map data © OpenStreetMap contributors (ODbL)"
LOGO = (
    b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 1"><path fill="#f0f" d="M0 0h3v1H0"/>'
    b"</svg>"
)


def folded(sides):
    """The pages of a pile of sheets, printed on both sides and folded as one, as they are read.

    Each side is its left half and its right. Turned on its short edge, a sheet has the left of
    its back behind the right of its front. The first front is the outside of the book.
    """
    sheets = list(zip(sides[::2], sides[1::2], strict=True))
    to_the_middle = [page for front, back in sheets for page in (front[1], back[0])]
    from_the_middle = [page for front, back in sheets[::-1] for page in (back[1], front[0])]
    return to_the_middle + from_the_middle


def book_of(path):
    """The text of each page, by where it is drawn on its sheet."""
    sides = []
    for side in PdfReader(path).pages:
        halves = {}

        def note(operator, operands, matrix, _, side=side, halves=halves):
            if operator == b"Do" and operands[0] in side["/Resources"]["/XObject"]:
                form = side["/Resources"]["/XObject"][operands[0]]
                is_right = matrix[4] > side.mediabox.width / 4
                halves.setdefault(is_right, " ".join(side.extract_xform_text(form).split()))

        side.extract_text(visitor_operand_before=note)
        sides.append((halves[False], halves[True]))
    return folded(sides)


def pixels_of(survey, **layout):
    [page] = workbench.card(survey, kind="png", dpi=40, **layout)
    return np.asarray(Image.open(BytesIO(page)).convert("RGB")).reshape(-1, 3)


@pytest.mark.parametrize("pages", range(4, 44, 4))
def test_any_number_of_sheets_folds_into_order(pages):
    assert folded(imposition(pages)) == list(range(1, pages + 1))


@pytest.mark.slow
def test_a_nine_folds_from_four_sheets_into_cover_rules_card_and_holes(golfc, tmp_path):
    result = golfc("card", "hearthrug", "--booklet", "-o", tmp_path / "b.pdf")
    assert "short edge" in result.stderr
    book = book_of(tmp_path / "b.pdf")
    assert len(book) <= 16
    assert book[0].startswith("Hearthrug Park")
    assert "how to play" in book[1].lower()
    card = next(number for number, page in enumerate(book) if page.startswith("Scorecard"))
    for page, hole in zip(book[card + 1 :], api.load("hearthrug").holes, strict=False):
        assert re.match(rf"{hole.number} ?{hole.name}", page)
        assert "Score" in page
    assert book[card + 10].startswith("The course")


@pytest.mark.slow
def test_a_holes_page_has_its_own_rules_and_no_others(printed, tmp_path):
    printed(dice_course(2, extra="rules gimmes on holes 2\nrules yips"), "--booklet")
    first, second = (p for p in book_of(tmp_path / "card.pdf") if "Index" in p and "Score" in p)
    assert re.search(r"[AB]\s?Gimmes", second)
    assert "Gimmes" not in first
    assert "Yips" not in first + second


def test_a_holes_page_has_a_box_to_tick_for_each_mulligan(printed, tmp_path):
    printed(HEXES, "--booklet")
    (page,) = (page for page in book_of(tmp_path / "card.pdf") if "Line of play" in page)
    assert re.search("Mulligans ?3 a round.*Nudges ?2 a hole", page)
    survey = survey_of(HEXES.replace("may spend nudges,", "may nudges counts as 0,"))
    players = Players(workbench.Entries().competition(survey, 1))
    (hole,) = booklet(survey, players, PAPERS["a4"], low_ink=False)["holes"]
    assert [(row["name"], row["ticks"]) for row in hole["tallies"]] == [
        ("Mulligans", 3),
        ("Nudges", 0),
    ]


@pytest.mark.slow
def test_long_notes_are_set_smaller_to_keep_a_nine_to_four_sheets(printed):
    notes = "\n".join(f'note "Note {n}: {"keep off the grass, " * 14}"' for n in range(64))
    pages = printed(dice_course(9, extra=notes), "--booklet")
    assert len(pages) == 8
    assert all(any(f"Note {n}:" in page.text for page in pages) for n in (0, 63))


def test_a_holes_own_map_takes_one_sheet_of_a_kit(printed):
    rows = "\n".join(["A" + "." * 15, *["." * 16] * 24, "." * 15 + "1"])
    course = f'course "C" {{ game living-room-golf\nhole 1 "Long" {{ map """\n{rows}\n""" }} }}'
    card, *_, board = printed(course, "--kit", "--paper", "letter")
    assert "From tee P26" in card.text
    assert board.text.startswith("Hole 1: Long")
    assert "Line of play" in board.text


def test_a_hole_too_large_for_a_page_is_refused(golfc, tmp_path):
    result = golfc("card", "-", "--booklet", "-o", tmp_path / "b.pdf", input=open_field(80, 80))
    assert "Hole 1 uses 80 squares by 80" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_kit_that_has_to_tile_mentions_the_booklet(golfc, tmp_path):
    for size, tiled in ((18, True), (6, False)):
        result = golfc("card", "-", "--kit", "-o", tmp_path / "k.pdf", input=open_field(size, size))
        assert ("--booklet" in result.stderr) == tiled
        assert any("booklet" in page.text for page in pages_of(tmp_path / "k.pdf")) == tiled


@pytest.mark.parametrize("layout", [("--kit",), ("--pocket",), ("--booklet",)])
def test_the_author_and_a_maps_credit_are_on_every_sheet(printed, layout):
    course = open_field(20, 12).replace("board {", f'note "{CREDIT}"\nboard {{')
    for page in printed(course, *layout, "--author", "By the club"):
        assert CREDIT in page.text
        assert "By the club" in page.text


def test_a_logo_and_a_colour_replace_golfcs_own():
    survey = survey_of(dice_course(2))
    plain, own = pixels_of(survey), pixels_of(survey, logo=LOGO, colour="#1D3260")
    for colour, is_own in (("ff00ff", True), ("1d3260", True), ("1c4a33", False)):
        found = [(page == list(bytes.fromhex(colour))).all(axis=1).any() for page in (plain, own)]
        assert found == [not is_own, is_own]


def test_python_prints_a_booklet():
    course = api.loads(dice_course(1))
    assert api.scorecard(course, booklet=True, low_ink=True) != api.scorecard(course, booklet=True)
    with pytest.raises(api.GolfError, match="`logo` must be"):
        api.scorecard(course, logo="logo.png")
