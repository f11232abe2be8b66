"""The card, the kit and the boards, as pictures and as text, and the report's page."""

from pathlib import Path

import pytest
from pypdf import PdfReader

from golfc import shipped
from tests.printing.courses import BUILT_IN_CHOICES

PRINTED = {
    "dice-kit": "heron-creek --kit --expected --players Zoë,Łukasz --handicaps 0,4 "
    "--tees white,red --event 'Spring Medal' --date '1 May'",
    "stickers": "boxed --stickers --paper letter",
    "own-dice-kit": "crazy-golf --kit --paper letter --format stableford",
    "board-kit": "hummocks --kit",
    "living-room-kit": "built-in-board-rules.golf --kit --pocket",
    "round": "round.json",
}


@pytest.mark.parametrize("name", PRINTED)
def test_card(golfc, transcript, text_snapshot, picture_snapshot, name):
    if name == "round":
        options = ("--format", "four-ball", "--handicaps", "0,4,9,+2", "--seed", 4)
        golfc("play", "old-course", "--auto", *options, "--save", "round.json")
    transcript.run(f"card {PRINTED[name]} -o page.png --dpi 50", f"card {PRINTED[name]} -o all.pdf")
    add_text(transcript, pages := PdfReader("all.pdf").pages)
    assert transcript == text_snapshot
    for number in range(1, len(pages) + 1):
        picture = Path("page.png" if number == 1 else f"page-{number}.png")
        assert picture.read_bytes() == picture_snapshot(name=f"{name}-{number}")


def add_text(transcript, pages):
    for number, page in enumerate(pages, 1):
        lines = (" ".join(line.split()) for line in page.extract_text().splitlines())
        transcript.add(f"[page {number}]", "\n".join(filter(None, lines)))


# The built-in games whose rules sheets are not among those above, each with its paper.
GAMES = {
    "indoor-golf": "letter",
    "two-dice-golf": "a4",
    "pencil-golf": "letter",
    "yardage-golf": "a4",
    "hex-golf": "letter",
}
THREE_HOLES = """course "Three Holes" {{
  game {}; hazards bunker; hole 1 {{ par 4; hazards water }}; hole 2..3 {{ par 4 }} }}"""


def test_every_built_in_games_rules_are_here():
    assert {*GAMES, "golf-dice", "living-room-golf"} == set(shipped.built_ins("games"))


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_rules(golfc, transcript, text_snapshot, game):
    """Their pictures are among the layouts."""
    course = BUILT_IN_CHOICES.get(game) or THREE_HOLES.format(game)
    golfc("card", "-", "--kit", "--paper", GAMES[game], "-o", "all.pdf", input=course)
    card, *others = PdfReader("all.pdf").pages
    add_text(transcript, [card, *(p for p in others if "Rules, page" in p.extract_text())])
    assert transcript == text_snapshot


@pytest.mark.parametrize(
    "options", ["heron-creek --tee red", "hummocks"], ids=["heron-creek", "hummocks"]
)
def test_report(transcript, text_snapshot, options):
    transcript.run(f"report {options} -o report.html")
    transcript.show("report.html")
    assert transcript == text_snapshot
