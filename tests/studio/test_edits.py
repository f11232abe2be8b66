"""Each control makes a small edit to the text, and the figures are those of the commands."""

import json
from base64 import b64encode

import pytest

import golfc
from golfc import workbench
from golfc.studio import results
from golfc.studio.session import Session
from tests.studio.asking import FIRST, HEXES, PENCIL, SQUARES, YARDAGE, ask, example, reply, starter

UNTIDY = """course "Moor"   {  # Mine.
    game golf-dice
    tees white, red
    hazards water on holes 2, 4   # The burn.
    hole 1 "Gate" {par 4; yards 300}   # First.
    holes 2..4 { par 3 }
}
"""


def edit(text, change, **details):
    return ask("edit", text, change=change, details=details)


def mean(text):
    return golfc.analyze(golfc.loads(text)).round.mean


def comments(text):
    return [line.partition("#")[2] for line in text.splitlines() if "#" in line]


@pytest.mark.parametrize(
    ("change", "details", "old", "new"),
    [
        ("title", {"title": 'A "B" <i>'}, '"Moor"', r'"A \"B\" <i>"'),
        ("name", {"number": 1, "name": "⛳ }"}, '"Gate"', '"⛳ }"'),
        ("name", {"number": 1, "name": " "}, ' "Gate"', ""),
        ("figure", {"number": 1, "field": "par", "value": 5}, "par 4", "par 5"),
        ("figure", {"number": 1, "field": "yards", "value": 9, "tee": 1}, "300", "300, 9"),
        ("figure", {"number": 1, "field": "yards", "value": None}, "; yards 300", ""),
        ("hazard", {"number": 1, "name": "water", "on": True}, "holes 2, 4", "holes 1..2, 4"),
        ("hazard", {"number": 4, "name": "water", "on": False}, "holes 2, 4", "hole 2"),
        ("rule", {"name": "gimmes", "on": True}, "burn.\n", "burn.\n    rules gimmes\n"),
        ("add_hole", {}, "{ par 3 }\n", "{ par 3 }\n    hole 5 { par 4 }\n"),
    ],
)
def test_an_edit_changes_nothing_else(change, details, old, new):
    assert edit(UNTIDY, change, **details) == UNTIDY.replace(old, new)


def test_one_of_a_run_of_holes_is_parted_from_the_rest():
    text = edit(UNTIDY, "figure", number=3, field="yards", value=150)
    assert [hole.yards for hole in golfc.loads(text).holes] == [(300,), (), (150,), ()]


@pytest.mark.parametrize("text", [UNTIDY, example("old-course"), starter("dice")], ids=range(3))
@pytest.mark.parametrize("number", [1, 2, 4])
def test_the_holes_after_one_that_is_removed_play_as_they_did(text, number):
    def holes(text):
        return [(h.name, h.mean, h.hazards) for h in golfc.analyze(golfc.loads(text)).holes]

    before, after = holes(text), edit(text, "remove_hole", number=number)
    assert holes(after) == before[: number - 1] + before[number:]
    assert comments(after) == comments(text)


def test_a_hole_is_added_to_a_shared_board_and_taken_off_again():
    text = edit(starter("board"), "add_hole", board=0, tee=[8, 6], cup=[1, 5])
    course = golfc.loads(text)
    assert (course.boards[0].rows[8][6], course.boards[0].rows[1][4:7]) == ("4", "gDg")
    assert course.holes[3].green == "green-4"
    board = golfc.loads(edit(text, "remove_hole", number=4)).boards[0]
    assert (len(board.tees), len(board.greens), board.rows[1][4:7]) == (3, 3, "ggg")
    taken = reply("edit", text, change="add_hole", details={"tee": [2, 1], "cup": [5, 5]})
    assert "cannot go there" in taken["error"][0]["message"]


def test_a_hole_with_its_own_map_is_followed_by_another():
    text = edit(HEXES, "add_hole")
    assert [len(board.rows) for board in golfc.loads(text).boards] == [5, 5]
    found = ask("outline", f"# 🏌\n{text}")
    assert [(each["is_hex"], each["holes"]) for each in found["outline"]["maps"]] == [
        (True, [1]),
        (True, [2]),
    ]
    # The golfer is two units to JavaScript.
    assert found["map_starts"][0] == text.index('"""') + 3 + 5
    assert "Trees" in [each["name"] for each in found["outline"]["maps"][0]["terrains"]]
    assert len(golfc.loads(edit(text, "remove_hole", number=1)).holes) == 1


def test_a_rule_takes_its_hazards_and_greens_with_it():
    text = edit(example("heron-creek"), "rule", name="gorse", on=False)
    text = edit(text, "rule", name="fast-greens", on=False)
    assert "gorse" not in text
    assert [hole.green for hole in golfc.loads(text).holes if hole.green] == ["island"]


def test_a_rule_is_offered_if_it_suits_and_is_worth_what_ticking_it_does():
    offers = {offer["name"]: offer["holes"] for offer in ask("rules", starter("dice"))}
    assert (offers["lucky-bounce"], offers["yips"]) == ([4, 9], [])
    assert "over-the-trees" not in offers
    for name, on in [("yips", True), ("gimmes", False)]:
        change = mean(edit(starter("dice"), "rule", name=name, on=on)) - mean(starter("dice"))
        assert abs(change) > 0.1
        assert ask("worth", starter("dice"), whose=FIRST, name=name, on=on) == pytest.approx(change)


def test_a_text_that_cannot_be_read_is_not_edited():
    broken = UNTIDY.replace("par 3", "par par")
    assert reply("edit", broken, change="title", details={"title": "B"})["error"]
    assert reply("edit", "", change="add_hole", details={})["error"][0]["code"] == "no-course"
    assert reply("edit", UNTIDY, change="_load", details={})["error"][0]["code"] == "bad-argument"


def test_a_mistake_comes_with_its_place_and_its_fix():
    text = UNTIDY.replace("water", "watter")
    found = ask("figures", text, whose=FIRST, hole=None)
    (mistake,) = found["mistakes"]
    assert (found["figures"], text[slice(*mistake["span"])]) == (None, "watter")
    assert mistake["fix"]["insert"] == "water"


def test_an_edit_solves_only_the_map_that_changed_even_after_a_mistake(monkeypatch):
    surveys = []
    monkeypatch.setattr(results, "_round", _noting(surveys, results._round))
    text, session = edit(HEXES, "add_hole"), Session()
    painted = text.replace("1.....s", "1..~~.s")
    for version in (text, text.replace("hex-golf", "hex-gol"), painted):
        found = ask("figures", version, session=session, whose=FIRST, hole=1)
    before, after = surveys
    assert after.hole(2) is before.hole(2)
    assert found["figures"]["mean"] == pytest.approx(mean(painted))
    assert after.hole(1).mean > before.hole(1).mean
    assert found["hole"]["to_go"][2][0] == round(after.hole(1).mean, 2)


def _noting(surveys, summarise):
    return lambda survey, tee: surveys.append(survey) or summarise(survey, tee)


@pytest.mark.parametrize("text", [SQUARES, PENCIL], ids=["alone", "with mulligans"])
def test_a_hole_under_the_brush_has_the_figures_that_it_has_in_the_round(text):
    text = edit(text, "add_hole")
    found = ask("hole", text, whose=FIRST, hole=2)["hole"]
    whole = ask("figures", text, whose=FIRST, hole=2)
    assert found == whole["hole"]
    assert found["mean"] == pytest.approx(whole["figures"]["holes"][1]["mean"])


def test_the_figures_are_those_of_the_tees_and_the_golfer_asked_for():
    both = "tees white, red; golfers calm, wild; hole 1 { par 3; yards 150, 90 }"
    text = YARDAGE.replace("hole 1 { par 3; yards 150 }", both)
    text += "\nrule calm {}\nrule wild { replace die line = 1, 1, 1, 6, 6, 6 }"
    whose = {"tee": "red", "golfer": "wild"}
    found = ask("figures", text, whose=whose, hole=None)["figures"]
    expected = golfc.analyze(golfc.loads(text), **whose).round
    assert (found["mean"], found["under_par"]) == (expected.mean, expected.under_par)
    assert found["likely"] == [expected.percentiles[5], expected.percentiles[95]]
    assert dict(found["chances"]).items() <= expected.distribution.items()
    gone = ask("figures", text, whose={"tee": "blue", "golfer": "left"}, hole=None)["figures"]
    assert gone["mean"] == mean(text) != found["mean"]


def test_advice_about_flags_is_put_in_the_pages_terms():
    card = b64encode(b"Hole,1,2,3\nPar,4,3,6\n").decode()
    asked = {"name": "card.csv", "data": card, "which": "", "guess_pars": False}
    refused = json.dumps(reply("convert", game="golf-dice", **asked), ensure_ascii=False)
    assert "“Game”" in refused
    assert "--" not in refused
    assert "par 6" in ask("convert", game="two-dice-golf", **asked)["text"]


def test_a_fault_in_golfc_is_an_answer_like_any_other(monkeypatch):
    monkeypatch.setattr(workbench, "outline", lambda course: 1 / 0)
    assert reply("outline", UNTIDY)["error"][0]["code"] == "internal-error"


@pytest.mark.parametrize(
    ("change", "details"), [("remove_hole", {}), ("figure", {"field": "par", "value": 4})]
)
def test_a_hole_that_has_just_gone_cannot_be_changed(change, details):
    answer = reply("edit", UNTIDY, change=change, details=details | {"number": 5})
    assert answer["error"][0]["code"] == "no-such-hole"
