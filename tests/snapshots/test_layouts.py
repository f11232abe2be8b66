"""Every layout of every built-in game, on each paper and in each ink, in colour and in grey."""

from functools import cache
from io import BytesIO

import pytest
from PIL import Image, ImageOps, ImageStat

from golfc import shipped, workbench
from golfc.printing import document
from golfc.printing.paper import PAPERS
from tests.helpers import survey_of

GAMES = sorted(shipped.built_ins("games"))
WITH_STICKERS = ("golf-dice", "indoor-golf", "hex-golf")
DPI, GAP = 30, 4
WITH_DICE = "hole 1 { par 4; yards 380; hazards bunker }"
ON_A_BOARD = '''hole 1 "The Burn" {
  map """
    TT..sggT
    T...gAg.
    ..~~.gs.
    .~~.....
    .....TT.
    s.....T.
    ..1.....
  """
}'''


def course_in(game):
    on_board = "terrain" in (shipped.LIBRARY / "games" / f"{game}.golf").read_text("utf-8")
    return f'course "Sampler" {{\ngame {game}\n{ON_A_BOARD if on_board else WITH_DICE}\n}}'


def printed(survey, **options):
    # An imposed page's hairlines are drawn a pixel wide at least, which would overstate its ink.
    finer = 2 if "booklet" in options else 1
    pages = workbench.card(survey, kind="png", dpi=DPI * finer, **options)
    return [Image.open(BytesIO(page)).convert("RGB").reduce(finer) for page in pages]


def ink_on(pages):
    return sum(sum(ImageStat.Stat(ImageOps.invert(page)).sum) for page in pages)


def contact_sheet(rows):
    width = max(sum(page.width + GAP for page in row) for row in rows)
    height = max(page.height + GAP for row in rows for page in row)
    sheet = Image.new("RGB", (width, height * len(rows)), "grey")
    for number, row in enumerate(rows):
        left = 0
        for page in row:
            sheet.paste(page, (left, number * height))
            left += page.width + GAP
    return sheet


def saved(picture):
    """In sixteen shades of each colour, which halves the file."""
    picture.point(lambda shade: round(shade / 17) * 17).save(file := BytesIO(), "png")
    return file.getvalue()


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_layouts(picture_snapshot, monkeypatch, game):
    # The words are the same in every layout, so they are worked out once.
    monkeypatch.setattr(document, "rules_pages", cache(document.rules_pages))
    survey, rows = survey_of(course_in(game)), []
    kit = {"kit": True, "stickers": game in WITH_STICKERS}
    layouts = (kit, {"pocket": True}, {"booklet": True})
    for paper in PAPERS:
        full, low = (
            [printed(survey, paper=paper, low_ink=low_ink, **layout) for layout in layouts]
            for low_ink in (False, True)
        )
        rows += [[page for pages in ink for page in pages] for ink in (full, low)]
        for usual, thrifty in zip(full, low, strict=True):
            assert 0 < ink_on(thrifty) <= ink_on(usual) / 4
    sheet = contact_sheet(rows)
    assert saved(sheet) == picture_snapshot(name="colour")
    assert saved(sheet.convert("L")) == picture_snapshot(name="grey")
