import json

import pytest

from tests.helpers import survey_of

RULES = """
rule shanks { hazards thicket; from tee { when has thicket and red is topped -> green in 9 } }
rule gusts { die gust = d2; from tee { add gust - 1 } }
rule gale { from green { add gust } }
rule hurry { pick up at 6 }
"""
POND = '''course "C" { game living-room-golf; hole 1 { tee a; green b }
    board { tee a = "1"; green b = "A"; map """\n1.~~~ggA\n""" } }'''


def course(rules="gimmes, shanks", hazards="water, thicket"):
    listed = f"rules {rules}" if rules else ""
    return f"""{RULES}
    course "C" {{
      game golf-dice; {listed}; hazards {hazards}
      hole 1 {{ par 4 }}; hole 2 {{ par 3 }}; hole 3 {{ par 5; hazards none }}
    }}"""


def analysis(golfc, text, *options):
    result = golfc("analyze", "-", "--json", *options, input=text)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def impacts(golfc, text):
    return {impact["name"]: impact for impact in analysis(golfc, text, "--impact")["impact"]}


@pytest.mark.parametrize(
    ("name", "without"),
    [
        ("gimmes", course(rules="shanks")),
        ("shanks", course(rules="gimmes", hazards="water")),
        ("water", course(hazards="thicket")),
        ("thicket", course(hazards="water")),
    ],
    ids=["gimmes", "shanks", "water", "thicket"],
)
def test_impact_is_the_difference_of_two_plain_analyses(golfc, name, without):
    impact = impacts(golfc, course())[name]
    now, then = analysis(golfc, course()), analysis(golfc, without)
    assert impact["change"] == pytest.approx(now["round"]["mean"] - then["round"]["mean"])
    assert impact["change"] != 0
    for hole in impact["holes"]:
        a, b = (side["holes"][hole["number"] - 1] for side in (now, then))
        assert hole["change"] == pytest.approx(a["mean"] - b["mean"])
        scores = [set(map(int, side["distribution"])) for side in (a, b)]
        assert hole["makes_possible"] == sorted(scores[0] - scores[1])
        assert hole["makes_impossible"] == sorted(scores[1] - scores[0])
    assert analysis(golfc, course(), "--without", name) == then


def test_how_often_a_rule_applies(golfc):
    found = impacts(golfc, course(rules="shanks, hurry"))
    assert [hole["applies"] for hole in found["shanks"]["holes"]] == [1 / 6, 1 / 6, 0]
    assert [hole["applies"] for hole in found["hurry"]["holes"]] == [None] * 3
    assert found["hurry"]["holes"][0]["makes_impossible"] == [7, 8, 10, 11, 12]


def test_a_rule_that_another_needs_says_so(golfc):
    gusts = impacts(golfc, course(rules="gusts, gale", hazards="water"))["gusts"]
    assert gusts["change"] is None
    assert "gust" in gusts["needed"]


def test_a_terrain_is_weighed_against_ordinary_ground(golfc):
    dry = survey_of(POND.replace("~", ".")).mean()
    assert impacts(golfc, POND)["water"]["change"] == pytest.approx(survey_of(POND).mean() - dry)


@pytest.mark.parametrize("rule", ["yips", "hurry"], ids=["built in", "in the file"])
def test_with_is_the_same_as_listing_the_rule(golfc, rule):
    listed = course(rules=f"gimmes, shanks, {rule}")
    assert analysis(golfc, course(), "--with", rule) == analysis(golfc, listed)


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ("--with=gimes", "Did you mean `gimmes`?"),
        ("--with=water-replay", "does not work with `water-replay`"),
        ("--without=yips", "It has gimmes, shanks, water and thicket."),
    ],
)
def test_a_rule_that_cannot_be_tried(golfc, option, words):
    result = golfc("analyze", "-", option, input=course())
    assert (result.exit_code, result.stdout) == (1, "")
    assert words in result.stderr


def test_impact_on_the_screen_and_in_csv(golfc):
    shown = golfc("analyze", "boxed", "--impact", "--hole", 3).stdout
    assert "Hazard out-of-bounds: +3.000 strokes a round" in shown
    head, *_, whole = golfc("analyze", "boxed", "--impact", "--csv").stdout.splitlines()
    row = dict(zip(head.split(","), whole.split(","), strict=True))
    assert float(row["hazard_out-of-bounds"]) == pytest.approx(3)


def test_diff_finds_the_holes_that_play_differently(golfc, tmp_path):
    before, after = course(), course(hazards="thicket").replace("hole 3", "hole 3..4")
    (path := tmp_path / "after.golf").write_text(after)
    found = json.loads(golfc("diff", "-", path, "--json", input=before).stdout)
    assert [(hole["changed"], hole["edits"]) for hole in found["holes"]] == [
        (True, ["-water"]),
        (False, ["-water"]),
        (False, []),
        (True, ["added"]),
    ]
    assert found["round"]["change"] == pytest.approx(
        survey_of(after).mean() - survey_of(before).mean()
    )
    shown = golfc("diff", "-", path, input=before).stdout
    assert "No change in play on holes 2 and 3." in shown
    assert "They play the same" in golfc("diff", path, path).stdout


def test_a_terrain_can_be_left_out_and_a_hazard_put_in(golfc):
    assert analysis(golfc, POND, "--without", "water") == analysis(golfc, POND.replace("~", "."))
    wet = course().replace("hazards none", "hazards none; hazards bunker")
    assert analysis(golfc, course(), "--with", "bunker") == analysis(
        golfc, wet.replace("hazards water,", "hazards bunker, water,")
    )


def test_scores_that_a_board_rule_makes_possible_and_impossible(golfc):
    text = '''game walk { die d = 1..2; terrain f = "."; from any { move 1 } }
    rule toll { from tee { add 2 * d - 2 } }
    rule jump { from tee { move 2 } }
    course "C" { game walk; rules jump, toll; hole 1 { tee a; green b }
      board { tee a = "1"; green b = "A"; map """\n1..A\n""" } }'''
    found = {name: impact["holes"][0] for name, impact in impacts(golfc, text).items()}
    assert (found["toll"]["makes_possible"], found["toll"]["makes_impossible"]) == ([4], [])
    assert (found["jump"]["makes_possible"], found["jump"]["makes_impossible"]) == ([2, 4], [3, 5])


def test_diff_does_not_miss_a_change_from_other_tees(golfc, tmp_path):
    before = """course "C" {
      game golf-dice; tees white, red; rules long-holes; hole 1..2 { par 4; yards 450, 440 }
    }"""
    (path := tmp_path / "after.golf").write_text(before.replace("440", "300"))
    found = json.loads(golfc("diff", "-", path, "--json", input=before).stdout)
    change = survey_of(path.read_text()).mean("red") - survey_of(before).mean("red")
    assert found["changed"]
    assert found["other_tees"] == [{"tee": "red", "holes": [1, 2], "change": change}]
    assert "--tee red" in golfc("diff", "-", path, input=before).stdout

    reordered = path.read_text().replace("white, red", "red, white").replace("450, 300", "300, 450")
    assert not json.loads(golfc("diff", "-", path, "--json", input=reordered).stdout)["changed"]


def test_diff_says_where_a_tee_went(golfc, tmp_path):
    (path := tmp_path / "after.golf").write_text(POND.replace("1.~", ".1~"))
    assert "tee at A1 to B1" in golfc("diff", "-", path, input=POND).stdout


def linked(rules="second-go, weather", sky="per round", wild="3, 7"):
    return f"""
        game flick {{ die a = 3, 5; from tee {{ holed in a }} }}
        rule second-go {{ counter goes per round = 1; from tee {{ may spend goes, rethrow a }} }}
        rule weather {{ die sky {sky} = 0, 2; from tee {{ add sky }} }}
        rule keen {{ replace die a = 3, 4 }}
        rule wild {{ replace die a = {wild} }}
        course "Linked" {{
          game flick; rules {rules}; golfers keen, wild; hole 1..3 {{ par 4 }}
        }}"""


@pytest.mark.parametrize(("golfer", "saved"), [("keen", 0.5), ("wild", 2)])
def test_what_a_rule_for_the_round_is_worth_to_a_golfer(golfc, golfer, saved):
    found = analysis(golfc, linked("second-go"), "--impact", "--golfer", golfer)["impact"]
    (impact,) = found
    # It is spent on the first bad throw, which comes by the third hole 7 times in 8.
    assert [hole["applies"] for hole in impact["holes"]] == [1 / 2, 1 / 4, 1 / 8]
    assert impact["change"] == pytest.approx(-saved * 7 / 8)
    both, one = linked("weather, second-go"), linked("weather")
    assert analysis(golfc, both, "--golfer", golfer, "--without=second-go") == analysis(
        golfc, one, "--golfer", golfer
    )
    assert analysis(golfc, one, "--golfer", golfer, "--with=second-go") == analysis(
        golfc, both, "--golfer", golfer
    )


@pytest.mark.parametrize("option", ["--with", "--without"])
def test_a_golfer_is_not_a_rule_to_try(golfc, option):
    result = golfc("analyze", "-", option, "wild", input=linked())
    assert result.exit_code == 1
    assert "--golfer wild" in result.stderr


def test_diff_finds_a_change_to_any_golfer(golfc, tmp_path):
    (path := tmp_path / "after.golf").write_text(linked("weather", wild="3, 9"))

    def diff(*options):
        return golfc("diff", "-", path, *options, input=linked("weather")).stdout

    found = json.loads(diff("--json"))
    assert (found["changed"], found["golfer_after"], found["round"]["change"]) == (True, "keen", 0)
    assert found["other_golfers"] == [{"golfer": "wild", "holes": [1, 2, 3], "change": 3}]
    assert "--golfer wild" in diff()
    assert json.loads(diff("--json", "--golfer=wild"))["holes"][0]["edits"] == ["wild edited"]
    assert not json.loads(diff("--json", "--golfer=keen"))["changed"]


def test_diff_finds_holes_that_only_go_together_differently(golfc, tmp_path):
    (path := tmp_path / "after.golf").write_text(linked("weather", sky="per hole"))
    found = json.loads(golfc("diff", "-", path, "--json", input=linked("weather")).stdout)
    assert (found["changed"], found["round_only"]) == (True, True)
    assert not any(hole["changed"] for hole in found["holes"])
    assert "round: 3.12 to 1.94" in golfc("diff", "-", path, input=linked("weather")).stdout


def test_a_rule_about_other_balls_is_said_to_be_so(golfc):
    shown = golfc("analyze", "hearthrug", "--impact").stdout
    assert "mark-your-ball is about other balls" in shown
    assert "water is about" not in shown
