"""Rounds as the page plays them: a question at a time, each with the whole saved round."""

import pytest

from golfc.scoring.formats import FORMATS
from golfc.studio.session import Session
from tests.studio.asking import HEXES, PENCIL, SQUARES, YARDAGE, ask, reply

DICE = 'course "Two" { game golf-dice; hazards water; hole 1..2 { par 4 } }'
WINDY = (
    'course "W" { game golf-dice; hazards none; rules windy; hole 1 { par 4 } }\n'
    "rule windy { die wind per round = 1..2; from tee { when wind is 2 -> add 1 } }"
)


def start(text, format="medal", *skills, seed=1):
    players = [
        {"name": name, "who": who, "handicap": 0, "tee": None, "golfer": None}
        for name, who in zip("ABCD", skills or ["person"], strict=False)
    ]
    return ask("start", text, format=format, players=players, seed=seed)


def act(view, act, answer=None, **more):
    return ask("play", round=view["saved"], act=act, answer=answer, **more)


def played_out(view):
    """By the hints. Gives the last view, and the kinds of question that were asked."""
    kinds = set()
    while not view["finished"]:
        if not (question := view["question"]):
            view = act(view, "resume")
            continue
        kinds.add(question["kind"])
        hints = ask("hint", round=view["saved"])
        offered = [option["answer"] for option in question["options"]]
        assert bool(hints) == bool(offered)
        view = act(
            view, "answer", next((h["answer"] for h in hints if h["answer"] in offered), None)
        )
    return view, kinds


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        (DICE, {"die"}),
        (WINDY, {"die"}),
        (SQUARES, {"die", "move"}),
        (YARDAGE, {"club"}),
        (PENCIL, {"die", "may"}),
        (HEXES, {"club", "aim"}),
    ],
    ids=["dice", "round die", "squares", "clubs", "mulligans", "hexes"],
)
def test_every_kind_of_game_is_played_to_its_end(text, asked):
    view, kinds = played_out(start(text, "medal", "person", "best"))
    assert asked <= kinds
    # What the page is shown of the last hole agrees with the card.
    for ball, row in enumerate(view["balls"]):
        last = [beat for beat in view["beats"] if beat["ball"] == ball][-1]
        assert last["finished"][str(ball)][0] == last["strokes"] == row["scores"][-1]


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_gives_the_result_that_the_command_gives(golfc, format):
    count = max(2, FORMATS[format].fewest)
    view, _ = played_out(start(DICE, format, "person", *["best"] * (count - 1), seed=7))
    options = ("--format", format, "--players", ",".join("ABCD"[:count]), "--seed", 7, "--auto")
    assert view["standing"] in golfc("play", "-", *options, "--json", input=DICE).stdout


def test_a_new_session_resumes_and_undo_goes_back_to_the_last_question():
    first = start(SQUARES)
    thrown = act(first, "answer")
    moved = act(thrown, "answer", thrown["question"]["options"][0]["answer"])
    assert act(moved, "resume", session=Session())["question"] == moved["question"]
    assert act(moved, "undo")["saved"] == thrown["saved"]
    assert act(thrown, "undo")["saved"] == first["saved"]


def test_a_mulligan_is_offered_beside_the_moves():
    view = act(start(PENCIL), "answer")
    *moves, mulligan = view["question"]["options"]
    assert mulligan["words"].startswith("Free throw")
    assert act(view, "answer", "yes")["question"]["counters"] == {"mulligans": 6, "free-throw": 0}
    assert act(view, "answer", moves[0]["answer"])["beats"][0]["path"][1] == moves[0]["square"]


def test_a_hint_on_aim_says_where_the_ball_may_end():
    best, *_ = ask("hint", round=act(start(HEXES), "answer", "iron")["saved"])
    assert len(best["scatter"]) > 2
    assert sum(chance for _, chance in best["scatter"]) == pytest.approx(1)


def test_a_hole_is_conceded_only_in_a_match():
    assert start(DICE)["question"]["ways_out"] == []
    assert "B is 1 up" in act(start(DICE, "match", "person", "best"), "concede")["standing"]


def test_a_damaged_round_and_an_answer_not_on_offer_are_refused():
    view = start(YARDAGE)
    assert reply("play", round=view["saved"], act="answer", answer="putter")["error"]
    damaged = reply("play", round=view["saved"].replace('"seed"', '"sed"'), act="resume")
    assert damaged["error"][-1]["code"] == "damaged-round"
