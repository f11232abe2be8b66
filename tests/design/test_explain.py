import itertools
from collections import Counter

import pytest

from golfc.host.courses import open_course
from golfc.play.trace import trace
from golfc.rules.stroke import Position
from tests.helpers import CASES

LAYERS = CASES / "good" / "layers.golf"
PARKLAND = CASES / "good" / "parkland.golf"


def rows(result):
    assert result.exit_code == 0, result.stderr
    return [" ".join(line.split()) for line in result.stdout.splitlines()]


def test_each_line_that_can_apply_has_its_layer_and_chance(golfc):
    shown = rows(golfc("explain", LAYERS, "--hole", 7))
    assert "33.3% 1 in 3 golf-dice when red in (on-green, yards-300) -> green in 2" in shown
    # The hole has no out of bounds, so its stroke is gone.
    assert "16.7% 1 in 6 indoor-golf when red is outbound -> green in 3" in shown
    assert not any("green in 1" in row for row in shown)


def test_tracing_every_throw_gives_the_analysed_distribution():
    survey = open_course("boxed").survey
    rules = survey.rules(1)
    throws = itertools.product(*([[face] for face in die.faces] for die in rules.dice.values()))
    tee = survey.strokes(rules).start(Position("tee"))
    scores = Counter(trace(tee, dict(zip(rules.dice, t, strict=True))).score for t in throws)
    assert {score: n / 7776 for score, n in scores.items()} == survey.hole(1).scores.chances


def test_a_throw_that_lacks_a_die_gives_the_score_for_each_face(golfc):
    shown = rows(golfc("explain", "boxed", "--hole", 1, "red=outbound", "White=Water"))
    assert "no indoor-golf when red is on-green -> green in 1" in shown
    assert "yes indoor-golf when red is outbound -> green in 4 via out-of-bounds" in shown
    assert "green=3 scores 7, a triple bogey" in shown
    assert "Given, but not read: white=water" in shown


def test_a_die_thrown_again_and_again_is_picked_up(golfc):
    shown = rows(golfc("explain", LAYERS, "--hole", 5, "red=" + ",".join(["outbound"] * 4)))
    assert "Picked up: 8, 4 over par." in shown


def test_a_board_throw_ranks_its_moves(golfc):
    shown = rows(golfc("explain", PARKLAND, "--hole", 2, "a=3 b=5"))
    assert shown[shown.index("Best moves To Result Average from here") + 1].startswith(
        "south 8 AL14"
    )
    assert any(
        "onto water: add 2, drop back" in r for r in rows(golfc("explain", PARKLAND, "--hole", 2))
    )


@pytest.mark.parametrize(
    ("course", "arguments", "words"),
    [
        ("boxed", ["rde=topped"], "Did you mean `red`?"),
        ("boxed", ["red=toped"], "Did you mean `topped`?"),
        ("boxed", ["green=4"], "It shows 1 to 3."),
        ("boxed", ["topped"], "red=on-green"),
        (PARKLAND, ["--from", "ZZ99"], "A1 to AN22"),
        (PARKLAND, ["--from", "A1"], "(trees)"),
        (PARKLAND, ["--club", "putter"], "Choose driver."),
    ],
)
def test_a_slip_is_explained(golfc, course, arguments, words):
    result = golfc("explain", course, "--hole", 1, *arguments)
    assert result.exit_code == 1
    assert words in result.stderr


SHARED = """game g {
  die w, d = 1..6
  from any when w > 4 and par is 5 { add 1 }
  from any { when lie is rough and d is 2 -> add 1; when d is 6 -> holed in 1 }
  from tee { when d <= 3 -> rough in 1; otherwise -> holed in 3 }
  from rough { holed in 2 }
}
course "C" { game g; hole 1 { par 4 } }"""


def test_a_line_that_serves_several_lies_has_a_chance_from_each(golfc):
    shown = rows(golfc("explain", "-", "--hole", 1, input=SHARED))
    rough = shown.index("From the rough")
    assert "16.7% 1 in 6 g when d is 6 -> holed in 1" in shown[:rough]
    assert "8.3% 1 in 12 g when d is 6 -> holed in 1" in shown[rough:]
    assert "d 1 to 6" in shown


def test_a_die_read_by_a_line_that_is_then_ruled_out(golfc):
    shown = rows(golfc("explain", "-", "--hole", 1, "d=6", input=SHARED))
    assert "? g from any when w > 4 and par is 5" in shown
    assert not any(row.startswith("no ") for row in shown)


@pytest.mark.parametrize("square", ["H1", "I1"])
def test_a_square_that_no_ball_gets_to_has_no_proved_rules(golfc, square):
    text = '''game b {
      die d = 1..3; terrain f = "."; terrain ice = "i"; terrain wall = "W"; terrain mud = "m"
      from tee, f, green { move d or 1 }; from mud { when d is 1 -> move 1 }
      onto wall { forbidden }; over wall { forbidden }
    }
    course "I" { game b; hole 1 { tee a; green b }
      board { tee a = "1"; green b = "A"; map """\n1...gAWim\n""" } }'''
    result = golfc("explain", "-", "--hole", 1, "--from", square, "d=2", input=text)
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"ever comes to rest on {square}" in result.stderr


def test_a_narrow_screen_folds_long_lines_and_loses_no_word(golfc, monkeypatch):
    wide = golfc("explain", "old-course", "--hole", 1).stdout
    monkeypatch.setattr("golfc.terminal.tables.screen_width", lambda **_: 60)
    narrow = golfc("explain", "old-course", "--hole", 1).stdout
    assert max(map(len, narrow.splitlines())) <= 60 < max(map(len, wide.splitlines()))
    assert narrow.split() == wide.split()


CHOICES, AIM = CASES / "choices" / "good", CASES / "aim" / "good"


def test_choices_and_what_follows_a_hole_have_their_chances(golfc):
    shown = rows(golfc("explain", CHOICES / "earned.golf", "--hole", 2))
    assert '0% lay-up may "Lay up" green in 3' in shown
    assert "“Lay up”, from the tee: never worth taking." in shown
    birdie = open_course(CHOICES / "earned.golf").survey.hole(2).scores.chance_under(4)
    assert shown[shown.index("After the hole") + 2].startswith(f"{birdie:.1%} ")


def test_a_throw_is_followed_through_best_plays_choices(golfc):
    asked = ("explain", CHOICES / "one-mulligan.golf", "--hole", 2, "red=outbound,topped green=2")
    shown = rows(golfc(*asked, "mulligans=1"))
    assert "Best play: take “Mulligan”. Instead: decline it, 0.38 worse." in shown
    assert "To the green in 1: 1 stroke so far. Now mulligans is 0." in shown
    assert "Score: 3, a par." in shown
    assert {"Score: 4, a bogey.", "Given, but not read: red=topped"} <= set(
        rows(golfc(*asked, "mulligans=0"))
    )


def test_a_dice_game_is_played_from_any_lie_with_any_club(golfc):
    course = 'course "Y" { game yardage-golf; hazards bunker; hole 1 { par 4; yards 300 } }'
    asked = ("--hole", 1, "--from", "Rough", "--club", "short iron", "yards_left = 140")
    shown = rows(golfc("explain", "-", *asked, "swing=4 line=5 putt=6", input=course))
    assert "From the rough with the short-iron: swing is 4 and line is 5" in shown
    assert "To the green in 1: 2 strokes so far. Now yards-left is 10." in shown
    assert "Score: 3, a birdie." in shown


def test_a_stroke_that_is_taken_back_is_played_again(golfc):
    shown = rows(golfc("explain", CHOICES / "pocket-links.golf", "--hole", 1, "d=1,6"))
    assert "The stroke is taken back. Now free-throw is 0." in shown
    assert 'declined pencil-golf may "Mulligan" spend mulligans, retake' in shown
    assert "East 7 to H2: fairway. That counts 1 stroke." in shown


def test_an_aimed_ball_is_followed_through_the_trees(golfc):
    asked = ("--hole", 1, "--club", "driver", "--aim", "north-east", "line=0 length=1")
    shown = rows(golfc("explain", AIM / "hex-heath.golf", *asked, "branch=5,2"))
    assert "yes hex-golf E1 (branch is 2), over trees: when branch <= 3 -> drop back" in shown
    assert shown[-1].endswith("trees, drop at C2. That counts 1 stroke.")
    waiting = rows(golfc("explain", AIM / "hex-heath.golf", *asked, "branch=5"))
    assert waiting[-1].startswith("The die `branch` is read next.")


def test_each_golfer_has_their_own_lines(golfc):
    course = """course "C" { game golf-dice; hazards bunker; golfers a, b; hole 1 { par 4 } }
      rule a {}; rule b { from green { add 1 } }"""
    first, second = (
        rows(golfc("explain", "-", "--hole", 1, *golfer, input=course))
        for golfer in ((), ("--golfer", "B"))
    )
    assert [any(row.endswith("b add 1") for row in shown) for shown in (first, second)] == [0, 1]


@pytest.mark.parametrize(
    ("course", "arguments", "words"),
    [
        (CHOICES / "one-mulligan.golf", ["mulligans=5"], "Try 1."),
        (CHOICES / "one-mulligan.golf", ["mulligans=lots"], "one whole number"),
        (CHOICES / "one-mulligan.golf", ["--from", "moon"], "Choose tee or green."),
        (CHOICES / "one-mulligan.golf", ["--club", "wood"], "Leave --club out."),
        (CHOICES / "one-mulligan.golf", ["--aim", "north"], "Leave --aim out."),
        (AIM / "gale.golf", ["lofted=1"], "starts afresh"),
        (AIM / "hex-heath.golf", ["--club", "iron", "--aim", "east"], "Choose north, north-east"),
        (AIM / "hex-heath.golf", ["--from", "A1", "--club", "driver"], "Choose iron, wedge"),
        (AIM / "hex-heath.golf", ["--club", "putter", "--aim", "north"], "not aimed"),
        (PARKLAND, ["--aim", "north"], "Leave --aim out."),
    ],
)
def test_a_start_that_cannot_be_is_refused(golfc, course, arguments, words):
    result = golfc("explain", course, "--hole", 1, *arguments)
    assert result.exit_code == 1
    assert words in result.stderr
