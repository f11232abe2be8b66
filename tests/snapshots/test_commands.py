"""What each command prints, and how it refuses."""

import shutil
from pathlib import Path

import pytest

from tests.snapshots.transcript import CASES, ROOT, write

DICE = ["boxed", "crazy-golf", "heron-creek", "old-course"]
BOARDS = ["hearthrug", "hummocks", "saltmarsh"]
WITH_CHOICES = ["honeycomb", "jotter", "long-acre"]
COMMANDS = """studio new import generate list show check analyze explain diff tune card report
preview play odds simulate compile fmt lsp completion"""
TRANSCRIPTS = {
    "help": ["--help", "help odds", *(f"{name} --help" for name in COMMANDS.split())],
    "check": [
        f"check {' '.join(DICE + BOARDS[:2])}",
        "check heron-creek --json",
        "check hummocks --strict",
        "check libraries/club-rules.golf",
        "check ricochet.golf notebook.golf layers.golf --json",
    ],
    "analyze": ["analyze", *(f"analyze {name}" for name in DICE + BOARDS)],
    "analyze-dice": [
        "analyze heron-creek --tee red --break 40 --break 45",
        "analyse heron-creek --hole 4",
        "analyze crazy-golf --full",
        "analyze heron-creek --impact",
        "analyze old-course --with gimmes --without water",
        "analyze layers.golf",
        "analyze two-dice-links.golf --hole 2 --full",
        "analyze heron-creek --csv",
        "analyze crazy-golf --full --csv",
        "analyze heron-creek --hole 2 --json",
        "analyze two-dice-links.golf --break 18 --impact --json",
    ],
    "analyze-boards": [
        "analyze hearthrug --hole 1",
        "analyze hummocks --hole 3 --casual",
        "analyze hummocks --casual --break 22",
        "analyze ricochet.golf --full --casual",
        "analyze notebook.golf --tee front --impact",
        "analyze built-in-board-rules.golf --with friendly-cup --without water-replay",
        "analyze hummocks --casual --csv",
        "analyze ricochet.golf --casual --json",
        "analyze corridor.golf --hole 2 --json",
    ],
    "diff": [
        "diff boxed old-course",
        "diff heron-creek heron-creek.golf",
        "diff heron-creek heron-creek.golf --tee red --json",
        "diff hummocks hummocks.golf",
        "diff corridor.golf built-in-board-rules.golf",
        "diff corridor.golf built-in-board-rules.golf --json",
        "diff pub.golf corridor.golf",
    ],
    "tune": [
        "tune old-course --target 80 --lock 17",
        "tune crazy-golf --target 27 -o -",
        "tune heron-creek --target 38 --hazards none --rules wind,gimmes --within 0.3",
        "tune hummocks --target 20.4 --radius 2 --lock 1..3 -o -",
        "tune notebook.golf --target 12 --radius 2",
        "tune crazy-golf --target 90",
    ],
    "odds-dice": [
        "odds heron-creek",
        "odds heron-creek --players Ann,Ben --handicaps 0,4 --tees white,red --format match",
        "odds crazy-golf --format match --handicaps 0,2 --json",
        *(
            f"odds two-dice-links.golf --format {name} --handicaps {handicaps}"
            for name, handicaps in [
                ("medal", "0,1,+1"),
                ("four-ball", "0,1,2,3"),
                ("four-ball-medal", "0,1,2,3"),
                ("foursomes", "0,1,2,3"),
                ("foursomes-medal", "1,3"),
                ("stableford", "0,2"),
                ("skins", "0,1,2"),
            ]
        ),
        "odds crazy-golf --format sunningdale",
    ],
    "odds-boards": [
        "odds ricochet.golf --format match --handicaps 0,2",
        "odds notebook.golf --tees back,front --json",
        "odds built-in-board-rules.golf --format match --rounds 30 --seed 3",
        "odds corridor.golf --format skins --players A,B,C --rounds 30 --json",
        "odds corridor.golf --format foursomes --rounds 30",
    ],
    "compile": [
        "compile heron-creek",
        "compile crazy-golf --yaml",
        "compile hummocks",
        "compile notebook.golf --yaml",
        "compile pub.golf -o pub.json",
        "compile pub.golf -o pub.json",
        "compile pub.json -o pub.yaml",
        "analyze pub.yaml",
    ],
    "list": ["list", "list games --json", "list rules --json", "list examples --json"],
    "show": [
        *(f"show {name}" for name in ("golf-dice", "living-room-golf", "wind", "boxed")),
        "show gimmes -o gimmes.golf",
        "show gimmes -o gimmes.golf",
        "show gimes",
    ],
    "new": [
        *(f"new {kind} -" for kind in ("dice", "board", "game")),
        "new",
        "new",
        "new board lawn.golf --title 'The Lawn'",
        "check my-course.golf lawn.golf",
    ],
    "generate": [
        "generate --seed 1 --holes 3",
        "generate --seed 2 --holes 2 --par 6 --size 20x14 --difficulty hard --title Moor",
        "generate --seed 3 --holes 1 --difficulty easy -o one.golf",
        "generate --seed 1 --holes 2 --par 90",
        "generate --seed 1 --game golf-dice",
        "generate --seed 1 --game golf",
        "generate --seed 1 --size big",
    ],
    "refusals": [
        "chek boxed",
        "check",
        "analyze my course.golf",
        "analyze libraries/club-rules.golf",
        "analyze boxed --hole 19",
        "analyze boxed --hole one",
        "analyze boxed --tee red",
        "analyze heron-creek --tee rde",
        "analyze boxed --json --csv",
        "analyze boxed --with gimes",
        "analyze boxed --with friendly-cup",
        "analyze boxed --without gimmes",
        "diff boxed gone.golf",
        "tune boxed",
        "tune boxed --target lots",
        "tune boxed --target 80 --lock 19",
        "tune boxed --target 80 --radius 2",
        "tune old-course --target 80 --rules wind,yips,gimmes,gorse,mulligan,albatross,drivable",
        "odds boxed --format match --players A,B,C",
        "odds boxed --format bingo",
        "odds boxed --handicaps 0,x",
        "odds boxed --players A,A",
        "odds heron-creek --tees white,blue",
        "simulate boxed --rounds 0",
        "compile boxed -o boxed.txt",
        "compile boxed -o nowhere/boxed.json",
        "card boxed",
        "card boxed -o card.doc",
        "card boxed -o card.pdf --players A\U0010ff00",
        "card boxed -o card.pdf --font pub.golf",
        "card saltmarsh -o card.pdf --kit --square 100",
        "report boxed -o report.pdf",
        "completion tcsh",
    ],
}


@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_command(transcript, text_snapshot, name):
    transcript.run(*TRANSCRIPTS[name])
    assert transcript == text_snapshot


@pytest.mark.slow
def test_advice(transcript, text_snapshot):
    transcript.run(*(f"analyze {name}" for name in WITH_CHOICES))
    assert transcript == text_snapshot


def test_fmt(transcript, text_snapshot):
    untidy = 'course "C"{game golf-dice;hazards water,bunker # wet\n\n\n'
    untidy += 'hole 1 "A" {par 4;yards 300}\nhole 2{par 3;rules r}}\n'
    untidy += "rule r{from tee{when red in(topped,outbound)and par>3->add 1}}"
    transcript.run("fmt -", input=untidy)
    write("untidy.golf", untidy)
    write("broken.golf", untidy[:-1])
    transcript.run(*(f"fmt untidy.golf {flag}" for flag in ("--check", "--diff", "", "--check")))
    transcript.show("untidy.golf")
    transcript.run("fmt broken.golf", "compile pub.golf -o pub.json", "fmt pub.json")
    transcript.run("tune pub.json --target 20 -o tuned.golf")
    assert transcript == text_snapshot


def test_import(transcript, text_snapshot):
    for card in sorted((CASES / "cards").iterdir()):
        if ".expected" not in card.name:
            shutil.copy(card, card.name)
            transcript.run(f"import {card.name}")
    transcript.run(
        "import no-pars.csv --pars-from-lengths",
        "import holes-as-rows.csv -o links.golf --title Links --units metres",
        "import holes-as-rows.csv -o links.golf",
        "import holes-as-rows.csv --tees purple",
        "import holes-as-rows.csv --label Wind=par",
        "import holes-as-rows.csv --course Old",
        "import holes-as-rows.csv --game indoor-golf",
        "import holes-as-rows.csv --game living-room-golf",
        "import holes-as-rows.csv --game golf",
    )
    transcript.show("links.golf")
    for text in (
        "Dear Sir",
        "Hole,Par\n1,4\n2,x\n3,4",
        "Hole,Par\n1,4\n2,3\n4,4",
        "Hole,Par\n1,4\n2,3\n2,4\n3,5",
        "Hole,Par,SI,Yards\n1,4,1,300\n2,3,1,\n3,5,2,500\nTotal,13,,800",
        "Hole,Par,Yards\n1,4,300\n2,3,far\n3,4,350\n4,44,380",
        "Hole 1 2 3 4 5\nPar 4 3 4 5 4\nWhite 300 150 350 400",
        "Hole,Par\n10,4\n11,3\n12,5",
        "Course,Hole,Par\nOld,1,4\nOld,2,3\nOld,3,4\nNew,1,5\nNew,2,4\nNew,3,3",
    ):
        transcript.show(write("card.csv", text))
        transcript.run("import card.csv")
    Path("card.xlsx").write_bytes(b"PK\x03\x04 and no more")
    transcript.run("import card.xlsx")
    assert transcript == text_snapshot


def test_every_command_and_example_is_here(golfc):
    listed = golfc("--help").stdout.partition("Commands:\n")[2].partition("\n\n")[0]
    assert [line.split()[0] for line in listed.splitlines()] == COMMANDS.split()
    assert {path.stem for path in ROOT.glob("examples/*.golf")} == {*DICE, *BOARDS, *WITH_CHOICES}
