"""Every layout of every built-in game, as one picture of small pages for each game."""

import json
from itertools import cycle, islice

import pytest
import typst

from golfc import shipped, workbench
from tests.helpers import survey_of

GAMES = sorted(path.stem for path in (shipped.LIBRARY / "games").iterdir())
# Each game starts at another of these, so that every layout comes on each paper and in each ink.
PRINTS = [("a4", False), ("letter", True), ("letter", False), ("a4", True)]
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
CONTACT_SHEET = b"""
#set page(width: 1500pt, height: auto, margin: 4pt, fill: gray)
#json(bytes(sys.inputs.pages)).map(page => box(image(bytes(page), height: 240pt))).join(" ")
"""


def course_in(game):
    on_board = "terrain" in (shipped.LIBRARY / "games" / f"{game}.golf").read_text("utf-8")
    return f'course "Sampler" {{\ngame {game}\n{ON_A_BOARD if on_board else WITH_DICE}\n}}'


def contact_sheet(pages):
    inputs = {"pages": json.dumps([list(page) for page in pages])}
    return typst.compile(
        CONTACT_SHEET, format="png", ppi=72, sys_inputs=inputs, ignore_system_fonts=True
    )


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_layouts(picture_snapshot, game):
    survey, pages = survey_of(course_in(game)), []
    prints = islice(cycle(PRINTS), GAMES.index(game), None)
    for layout, (paper, low_ink) in zip(("kit", "pocket", "booklet"), prints, strict=False):
        options = {layout: True, "paper": paper, "low_ink": low_ink}
        pages += workbench.card(survey, kind="png", dpi=30, **options)
    assert contact_sheet(pages) == picture_snapshot
