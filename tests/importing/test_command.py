import json
import re

import pytest

from tests.helpers import CASES
from tests.importing.cards import HOLES, PAR, WHITE, across, down, separated, workbook

CARD = separated(down(("Hole", HOLES), ("Par", PAR), ("White", WHITE), totals=True))
PAR_SIX = "Hole,Par\n1,4\n2,6\n3,3\n"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "larch-hill.csv").write_text(CARD)


@pytest.mark.parametrize(
    "card", [path for path in sorted((CASES / "cards").iterdir()) if ".expected" not in path.name],
    ids=lambda path: path.name,
)  # fmt: skip
def test_sample_cards(golfc, tmp_path, card):
    expected = json.loads(card.with_suffix(".expected.json").read_text())
    done = golfc("import", card, "-o", "out.golf")
    if "refused" in expected:
        assert done.exit_code == 1
        assert expected["refused"] in done.stderr.lower()
        assert not (tmp_path / "out.golf").exists()
        return
    assert golfc("check", "--strict", "out.golf").exit_code == 0
    assert golfc("fmt", "--check", "out.golf").exit_code == 0
    analysis = json.loads(golfc("analyze", "out.golf", "--json").stdout)
    assert analysis["tees"] == expected.get("tees", analysis["tees"])
    for hole, wanted in zip(analysis["holes"], expected["holes"], strict=True):
        assert hole | wanted == hole


def test_it_says_what_it_did(golfc, tmp_path):
    done = golfc("import", "larch-hill.csv", "-o", "out.golf")
    assert '"White" (column C)  as yards from the white tees' in done.stdout
    assert 'Wrote out.golf: "Larch Hill", 18 holes, par 72, 6,458 yards' in done.stdout
    text = (tmp_path / "out.golf").read_text()
    assert "hazards water, bunker, out-of-bounds" in text
    assert "# A scorecard shows no hazards" in text


def test_standard_input_to_standard_output(golfc):
    done = golfc("import", "-", "--title", 'The "Larch"', input=CARD)
    assert "Took" in done.stderr
    assert (
        json.loads(golfc("analyze", "-", "--json", input=done.stdout).stdout)["course"]
        == 'The "Larch"'
    )


def test_a_workbook_on_standard_input(golfc):
    data = workbook(("Card", across(("Hole", HOLES), ("Par", PAR))))
    assert "hole 18" in golfc("import", "-", input=data).stdout


def test_a_warning_is_shown_and_kept_in_the_file(golfc):
    done = golfc("import", "-", input=CARD.replace("3252", "3250"))
    assert done.exit_code == 0
    assert "warning[total-disagrees]" in done.stderr
    assert "# To check: The card prints 3,250" in done.stdout


def test_it_overwrites_only_when_forced(golfc, tmp_path):
    (tmp_path / "out.golf").write_text("mine")
    assert golfc("import", "larch-hill.csv", "-o", "out.golf").exit_code == 1
    assert (tmp_path / "out.golf").read_text() == "mine"
    assert golfc("import", "larch-hill.csv", "-o", "out.golf", "--force").exit_code == 0
    assert "Larch Hill" in (tmp_path / "out.golf").read_text()


def test_a_par_that_the_game_cannot_play(golfc):
    done = golfc("import", "-", input=PAR_SIX)
    assert (done.exit_code, done.stdout) == (1, "")
    assert "par 6 on hole 2" in done.stderr
    assert "--game: two-dice-golf" in done.stderr
    course = golfc("import", "-", "--game", "two-dice-golf", input=PAR_SIX).stdout
    assert golfc("check", "--strict", "-", input=course).exit_code == 0


def test_a_game_of_ones_own(golfc, tmp_path):
    (tmp_path / "mine.golf").write_text("game flat { from tee { holed in par } }")
    (tmp_path / "courses").mkdir()
    options = ["--game", "flat", "--use", "mine.golf", "-o", "courses/six.golf"]
    assert golfc("import", "-", *options, input=PAR_SIX).exit_code == 0
    assert json.loads(golfc("analyze", "courses/six.golf", "--json").stdout)["round"]["mean"] == 13


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--game", "golf-dise"], "Did you mean golf-dice?"),
        (["--game", "living-room-golf"], "game-needs-a-board"),
        (["--game", "mine", "--use", "nowhere.golf"], "file-not-found"),
    ],
)
def test_a_game_that_will_not_do(golfc, options, said):
    done = golfc("import", "larch-hill.csv", *options)
    assert done.exit_code == 1
    assert said in done.stderr


def test_lengths_and_tee_sets_matter_in_yardage_golf(golfc):
    card = "Hole,1,2\nPar,4,5\nWhite,450,580\nRed,290,420\n"
    assert golfc("import", "-", "--game", "yardage-golf", "-o", "y.golf", input=card).exit_code == 0
    white, red = (
        json.loads(golfc("analyze", "y.golf", "--tee", tee, "--json").stdout)["round"]["mean"]
        for tee in ("white", "red")
    )
    assert white > red + 0.5


@pytest.mark.parametrize(
    ("lengths", "said"), [("", "none for any hole"), ("Yards,400,,150\n", "none for hole 2")]
)
def test_yardage_golf_needs_lengths(golfc, lengths, said):
    done = golfc("import", "-", "--game", "yardage-golf", input=f"Hole,1,2,3\nPar,4,5,3\n{lengths}")
    assert done.exit_code == 1
    assert "no-lengths" in done.stderr
    assert said in done.stderr


@pytest.mark.parametrize("options", [["--label", "Par"], ["--label", "A=b"], ["-o", "out.json"]])
def test_a_wrong_command_line(golfc, options):
    assert golfc("import", "larch-hill.csv", *options).exit_code == 2


def test_the_cards_text_stays_text(golfc):
    name = 'A "b" \\ } # “c” \x1b[31m'
    card = separated(
        [
            ["} Larch {"],
            ["Hole", "Name", "Par", "none", "on"],
            [1, name, 4, 350, 300],
            [2, "B", 3, 150, 120],
            [3, "C", 5, 500, 440],
        ]
    )
    done = golfc("import", "-", input=card)
    assert "\x1b" not in done.output
    analysis = json.loads(golfc("analyze", "-", "--json", input=done.stdout).stdout)
    assert (analysis["course"], len(analysis["holes"])) == ("} Larch {", 3)


@pytest.mark.parametrize(
    ("card", "courses"),
    [
        (
            "column-of-nines.csv",
            {"Lake": "444353544", "Ridge": "444353445", "Orchard": "445354443"},
        ),
        ("row-ids-no-heading.csv", {"1": "344354544344443545", "2": "344554344454544433"}),
        (
            "row-per-course.csv",
            {"Hazel Bank": "534344454445354344", "Tern Bay": "433444545544444533"},
        ),
        ("two-courses-two-layouts.md", {"Otter Vale": "445443534", "Quince Park": "444454533"}),
        (
            "two-rows-per-course.csv",
            {
                "Finch Wood": "443554434433445445",
                "Gorse End": "544445433543445344",
                "Holly Moor": "354534444445345443",
            },
        ),
    ],
)
def test_each_course_of_a_sample_card_can_be_had(golfc, card, courses):
    listing = golfc("import", CASES / "cards" / card).stderr
    assert f"holds {len(courses)} courses" in listing
    for at, (name, pars) in enumerate(courses.items(), 1):
        assert name in listing
        for wanted in (name, str(at)):
            course = golfc("import", CASES / "cards" / card, "--course", wanted).stdout
            assert "".join(re.findall(r"\bpar (\d)", course)) == pars
