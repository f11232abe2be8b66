"""Rounds with counters, choices, retakes, golfers and aim, played a question at a time."""

import json

import pytest
from pytest import approx

import golfc as api
from tests.helpers import CASES
from tests.play.rounds import straight_course

HEATH = CASES / "aim/good/hex-heath.golf"
CHART_HILLS = CASES / "choices/good/chart-hills.golf"
FOUR = ["Ann", "Ben", "Cy", "Di"]
MULLIGAN = """
    counter mulligans per round = 1
    from tee { throw d; may "Mulligan" spend mulligans, retake; green in d }
    from green { holed in d }
"""


def dice_course(lines, course="hole 1..2 { par 4 }", more=""):
    return f'game own {{ die d = 1..4\n{lines} }}\ncourse "T" {{ game own; {course} }}\n{more}'


def board_course(lines, *rows, **options):
    return straight_course(*rows, **options).replace("from pit { move 0 }", lines)


def start(text, *players, **options):
    return api.start_round(api.loads(text), *players, **options)


def answer(round, *options):
    return [line for option in options for line in round.answer(option)]


def play_out(round):
    told = []
    while round.question:
        told += round.answer()
    return told


def scores(round):
    return [list(player.scores) for player in round.result.players]


def test_a_retake_counts_nothing_and_its_counter_stays_spent_for_the_round():
    round = start(dice_course(MULLIGAN), ["Ann", "Ben"])
    answer(round, 4)
    assert (round.question.kind, round.question.label) == ("may", "Mulligan")
    assert round.question.so_far == "Throws 4."
    answer(round, "yes")
    assert (round.question.player, round.question.strokes) == ("Ann", 0)
    answer(round, 1, 1, 3, "no", 1)
    assert scores(round) == [[2], [4]]
    assert (round.question.hole, round.question.counters) == (2, {"mulligans": 0})
    answer(round, 4, 1)
    assert (round.question.player, round.question.counters) == ("Ben", {"mulligans": 1})


def test_partners_do_not_change_over_for_a_retake():
    round = start(dice_course(MULLIGAN), FOUR, "foursomes")
    answer(round, 4, "yes")
    assert round.question.player == "Ann"
    answer(round, 1)
    assert (round.question.player, round.question.counters) == ("Ben", {"mulligans": 0})


def test_a_retaken_stroke_has_fresh_dice_which_undoing_does_not_change():
    course, differ = api.loads(dice_course(MULLIGAN)), 0
    for seed in range(12):
        round = api.start_round(course, seed=seed)
        answer(round, None)
        first = round.question.so_far
        answer(round, "yes")
        again = round.answer()
        round.undo()
        assert round.answer() == again
        differ += first.lower() not in again[0]
    assert differ >= 6


def test_a_hint_keeps_the_mulligan_for_a_worse_throw():
    round = start(dice_course(MULLIGAN))
    answer(round, 3)
    # Kept for the last hole, it turns a 3 or a 4 into 2.5, which saves half a stroke on average.
    assert round.hint() == approx({"no": 3 + 2.5, "yes": 2.5 + 2.5 + 0.5})
    assert list(round.hint()) == ["no", "yes"]
    round.undo()
    answer(round, 4)
    assert list(round.hint()) == ["yes", "no"]


def test_the_dice_of_the_round_are_thrown_once_for_everyone():
    lines = "die sky per round = fair, foul; from tee { when sky is foul -> add 1; holed in d }"
    round = start(dice_course(lines), ["Ann", "Ben"])
    assert round.question.die == "sky"
    assert answer(round, "foul")[0] == "For the whole round: Sky foul."
    assert round.question.showing == {"sky": "foul"}
    answer(round, 1, 2, 3, 4)
    assert scores(round) == [[2, 4], [3, 5]]


def test_after_hole_reads_the_score_on_the_card():
    lines = """counter tokens per round = 0; pick up at 3
        from tee { holed in d }; after hole { tokens counts as score }"""
    round = start(dice_course(lines))
    assert "Tokens 3 (was 0)." in answer(round, 4)
    assert round.question.counters == {"tokens": 3}


def test_what_was_spent_before_conceding_stays_spent(golfc, tmp_path):
    lines = """counter tokens per round = 1
        from tee { may spend tokens, rethrow d; may "Safe" holed in 3; holed in d }"""
    (path := tmp_path / "t.golf").write_text(dice_course(lines))
    typed = "4\ny\nconcede\ny\ncard\n"
    shown = golfc("play", path, "--format", "match", "--real-dice", input=typed).stdout
    assert "A has Tokens 0.\n  B has Tokens 1." in shown


GOLFERS = dice_course(
    "from tee { holed in d }",
    "golfers ace, duffer; hole 1 { par 4 }",
    "rule ace { replace die d = 1, 1 }\nrule duffer { replace die d = 6, 6 }",
)


@pytest.mark.parametrize(
    ("format", "golfers", "played"),
    [
        ("medal", (), "ace ace ace ace"),
        ("medal", ["Duffer"], "duffer duffer duffer duffer"),
        ("four-ball", ["duffer", "ace"], "duffer duffer ace ace"),
        ("four-ball", ["duffer", "ace", "ace", "duffer"], "duffer ace ace duffer"),
        ("foursomes", ["duffer", "ace", "ace", "duffer"], "duffer duffer ace ace"),
    ],
)
def test_each_ball_has_its_golfer(format, golfers, played):
    round = start(GOLFERS, FOUR, format, golfers=golfers)
    play_out(round)
    assert [player.golfer for player in round.result.players] == played.split()
    assert scores(round) == [[1 if golfer == "ace" else 6] for golfer in played.split()]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--golfers stedy", "Did you mean steady?"),
        ("--players A,B,C --golfers steady,wild", "2 golfers for 3 players"),
    ],
)
@pytest.mark.slow
def test_golfers_that_do_not_fit_are_refused(golfc, options, said):
    result = golfc("play", CHART_HILLS, "--auto", *options.split())
    assert result.exit_code and said in result.stderr


def test_partners_from_different_tees_save_a_counter_for_the_hole_they_will_play():
    lines = """counter tokens per round = 1
        from tee { may spend tokens, holed in 1; holed in yards }"""
    course = "tees back, front; hole 1 { par 4; yards 5, 5 }; hole 2 { par 4; yards 2, 9 }"
    tees = ["back", "front", "back", "back"]
    round = start(dice_course(lines, course), FOUR, "foursomes-medal", tees=tees)
    play_out(round)
    assert scores(round) == [[5, 1], [5, 1], [1, 2], [1, 2]]


def test_the_aim_comes_before_the_throw_and_the_scatter_is_what_happens():
    lines = "die gust = 0, 0, 0, 1; from any { aim; drift gust towards south; move 2 }"
    round = start(board_course(lines, "1...A", "..~.."))
    assert list(round.question.options) == ["north", "east", "south", "west"]
    ends = [(end.square, end.lie, end.strokes, end.chance) for end in round.scatter("east")]
    assert ends == [("C1", "fairway", 1, 0.75), ("A1", "tee", 2, 0.25)]
    assert answer(round, "east") == []
    assert answer(round, 1)[1].startswith("East 2, drifting 1 south, to C2: water, penalty 1")
    assert (round.question.kind, round.question.strokes) == ("aim", 2)


def test_a_move_may_wait_for_a_die_and_a_choice_in_flight():
    lines = """counter saves per round = 1; from any { move 2 }
        over water { when d is 1 -> may "Save" spend saves, retake; when d is 1 -> drop back }"""
    round = start(board_course(lines, "1~..A"))
    assert round.question.options == {"east 2": "C1: fairway, but not for certain"}
    answer(round, "east 2")
    assert (round.question.die, round.question.so_far) == ("d", "The ball flies over B1 (water).")
    assert "Saves 0 (was 1)." in answer(round, 1, "yes")
    answer(round, "east 2", 2)
    assert (round.question.square, round.question.strokes) == ("C1", 1)


def test_the_best_hint_on_the_tee_is_the_analysed_mean():
    course = api.load(HEATH)
    assert next(iter(api.start_round(course).hint().values())) == approx(
        api.analyze(course).holes[0].mean
    )


def test_a_blocked_ball_waits_in_a_game_with_aim():
    round = start(board_course("from any { aim; move d }", "1....A"), ["Ann", "Ben"])
    told = answer(round, "east", 3, "east", 1)
    assert told[-1] == "No way to the cup past the other balls for Ben, who must wait."
    assert round.question.player == "Ann"


def test_a_ball_that_bad_aim_has_stranded_is_picked_up():
    lines = "from pit { move 0 }; from any { aim; move 1 }"
    round = start(board_course(lines, "x1.A"))
    assert "No throw can hole the ball from there. A picks up, for 100." in answer(round, "west")


def test_a_round_ends_though_other_balls_have_every_stroke_retaken():
    lines = "from any { aim; move 1 }; onto ball { retake }"
    round = start(board_course(lines, "1..A"), ["Ann", "Ben"])
    assert "so Ben plays it as if alone" in " ".join(play_out(round))
    assert scores(round) == [[3], [3]]


def test_a_round_resumed_at_any_kind_of_question_goes_on_alike():
    lines = """clubs wood, putter; die wind per round = east, west; counter goes per round = 1
        from any { when club is putter -> move 1; aim; drift 1 towards wind; move d }
        onto fairway { may spend goes, retake }"""
    text = board_course(lines, "1.......A", holes=2, more="golfers usual, weak")
    round = start(
        f"{text}\nrule usual {{}}\nrule weak {{ replace die d = 2, 3 }}", golfers=["weak"], seed=2
    )
    saved = {}
    while question := round.question:
        saved[question.kind] = (round.save(), question)
        round.answer()
    assert saved.keys() == {"die", "club", "aim", "may", "move"}
    for text, question in saved.values():
        resumed = api.resume_round(text)
        assert resumed.question == question
        play_out(resumed)
        assert resumed.save() == round.save()


@pytest.mark.parametrize(
    ("play", "said"),
    [({"take": 1}, "take"), ({"aim": "north"}, "“Mulligan” is to be taken or declined")],
)
def test_a_saved_choice_that_was_not_open_is_refused(play, said):
    round = start(dice_course(MULLIGAN))
    answer(round, 4, "yes")
    saved = json.loads(round.save())
    saved["turns"][0]["plays"][1] = play
    with pytest.raises(api.GolfError, match=said):
        api.resume_round(json.dumps(saved))
