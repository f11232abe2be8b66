"""What people meet in a round: their own dice, crowds, giving up, the honour and handicaps."""

import json
import re

import pytest
from pypdf import PdfReader

import golfc as api
from golfc import shipped
from golfc.host.saving import open_round
from tests.helpers import CASES
from tests.play.rounds import GOOD, case, new_round, straight_course, throw

PIPS = CASES / "faults" / "green-pips.golf"
PARKLAND = GOOD / "parkland.golf"


@pytest.fixture
def play(golfc, tmp_path):
    """The game as it was shown, and its result."""

    def run(course, *options, typed=()):
        if "{" in str(course):
            (path := tmp_path / "course.golf").write_text(course, "utf-8")
            course = path
        done = golfc("play", course, *options, "--json", input="".join(f"{t}\n" for t in typed))
        assert done.exit_code == 0, done.stderr
        return done.stderr, json.loads(done.stdout)

    return run


def scores(result):
    return [player["scores"] for player in result["players"]]


def one_die(faces, lines="holed in d"):
    course = 'course "T" { game g; hole 1 { par 4 } }'
    return f"game g {{ die d = {faces}; from tee {{ {lines} }} }}\n{course}"


def test_real_dice_say_what_each_answer_was_taken_for(play):
    shown, result = play(PIPS, "--real-dice", typed=[2, 1, 3])
    assert scores(result) == [[5]]
    taken = re.findall(r"Taken as ([^:.]*)", shown)
    assert taken == ["Red 300 yards", "White on green", "Green 3"]
    assert "--plain-dice" in shown


@pytest.mark.parametrize(
    "typed", [[2, 1, 3], ["2 1 6 6 3"], ["2,1", 3], ["300 yards, og, 1, 1, 4"]]
)
def test_plain_dice_take_pips_for_every_die(play, typed):
    assert scores(play(PIPS, "--plain-dice", typed=typed)[1]) == [[4]]


def test_real_dice_take_a_whole_throw_in_the_games_order(play):
    typed = ["250 yards, short, on green, bunker, 3"]
    assert scores(play("boxed", "--real-dice", typed=typed)[1]) == [[6]]


def test_a_whole_throw_serves_one_ball_on_one_hole_and_undo_drops_it(play):
    typed = ["1 1 1 1 1", "1 1 1 1 6", "2 2 2", "undo", 1, 6]
    shown, result = play("boxed", "--players", "A,B", "--plain-dice", typed=typed)
    # The undo took back Blue, which is then typed again as holed. The last answer is B's Red.
    assert scores(result) == [[2, 3], [4]]
    assert shown.count("Taken back") == 1


def test_a_whole_throw_is_in_the_games_order_whichever_die_is_read_first(play):
    text = one_die("d6; die e = d4", "holed in 10 * e + d")
    assert scores(play(text, "--real-dice", typed=["5 2"])[1]) == [[25]]


@pytest.mark.parametrize(
    ("faces", "typed", "score"),
    [
        ("d3", [4], 2),
        ("d4", [5, 7, 4], 4),
        ("d12", [2, "2 1"], 3),
        ("2d3", ["6 1"], 4),
        ("2d6", ["6 1"], 7),
        ("2, 2, 2, 5, 5, 9", [6], 9),
    ],
)
def test_plain_dice_are_read_as_the_printed_key_says(play, faces, typed, score):
    assert scores(play(one_die(faces), "--plain-dice", typed=typed)[1]) == [[score]]


def test_plain_dice_are_still_plain_when_the_round_is_resumed(play, golfc, tmp_path):
    play(PIPS, "--plain-dice", "--save", tmp_path / "r.json", typed=[2, 1])
    assert "A scores 4" in golfc("play", "--resume", tmp_path / "r.json", input="3\n").stdout


def test_four_who_mark_their_balls_each_score_as_if_alone(play):
    _, four = play("hearthrug", "--players", "A,B,C,D", "--auto", "--seed", 8)
    _, alone = play("hearthrug", "--auto", "--seed", 8)
    assert scores(four)[0] == scores(alone)[0]
    assert max(max(row) for row in scores(four)) < 10
    assert api.match_odds(api.load("hearthrug")).method == "calculated"


def test_a_marked_ball_leaves_the_terrain_under_it_as_it_is():
    text = straight_course("1.x.A", more="rules mark-your-ball")
    text = text.replace("from pit { move 0 }", "onto pit { add 3 }")
    assert "idle-rule" not in [found.code for found in api.diagnose(text)]
    round = api.start_round(api.loads(text), ["A", "B"])
    for option in (2, "east 2", 2):
        round.answer(option)
    assert round.question.options == {"east 2": "C1: pit, penalty 3"}


def test_the_starter_the_generator_and_all_but_one_board_example_mark_their_balls(golfc):
    made = [golfc("new", "board", "-").stdout, golfc("generate", "--holes", 1, "--seed", 1).stdout]
    examples = [path.read_text("utf-8") for path in shipped.examples().values()]
    courses = [api.loads(text) for text in (*made, *examples) if "  board " in text]
    boards = [course for course in courses if course.boards]
    unmarked = [c.title for c in boards if "mark-your-ball" not in [r.name for r in c.rules]]
    assert (len(boards), unmarked) == (5, [api.load("hummocks").title])


@pytest.mark.parametrize(
    ("course", "players", "named"),
    [(PARKLAND, "A,B,C", True), (PARKLAND, "A,B", False), ("hearthrug", "A,B,C", False)],
)
def test_three_whose_balls_block_are_told_of_the_rule(play, course, players, named):
    assert ("mark-your-ball" in play(course, "--players", players)[0]) == named


def test_picking_up_asks_first_and_scores_twice_par(play):
    course = straight_course("1.....A")
    shown, result = play(course, "--real-dice", typed=["pick up", "n", "pick up", ""])
    assert (shown.count("Pick up, for 6?"), scores(result)) == (2, [[]])
    assert scores(play(course, "--real-dice", typed=["pick up", "y"])[1]) == [[6]]
    assert scores(play(course, "--real-dice", typed=["concede", "yes"])[1]) == [[6]]


def test_picking_up_late_scores_one_more_than_was_taken_unless_the_course_says(play):
    wasted = [6] * 8 + ["pick up", "y"]
    assert scores(play(straight_course("1.A"), "--real-dice", typed=wasted)[1]) == [[9]]
    capped = straight_course("1.A", more="pick up at 12")
    assert scores(play(capped, "--real-dice", typed=wasted)[1]) == [[12]]


@pytest.mark.parametrize("course", ["boxed", PARKLAND], ids=["dice", "board"])
def test_a_conceded_hole_is_lost_whatever_the_handicaps(play, golfc, tmp_path, course):
    saved, options = tmp_path / "r.json", ["--format", "match", "--handicaps", "300,0"]
    _, result = play(course, *options, "--real-dice", "--save", saved, typed=["concede", "y"])
    assert [side["holes_won"] for side in result["sides"]] == [0, 1]
    assert "A concedes the hole." in golfc("play", "--replay", saved).stdout
    assert golfc("card", saved, "-o", tmp_path / "card.pdf").exit_code == 0
    assert "B is 1 up" in PdfReader(tmp_path / "card.pdf").pages[0].extract_text()


def test_a_concession_can_be_taken_back_and_is_only_for_a_match(play):
    _, result = play("boxed", "--format", "match", typed=["concede", "y", "undo"])
    assert scores(result) == [[], []]
    assert "`concede` is for a match." in play("boxed", typed=["concede"])[0]


def test_in_a_match_the_side_that_won_the_last_hole_has_the_honour(golfc):
    options = ["--format", "match", "--players", "A,B", "--handicaps", "0,9", "--seed", 1, "--auto"]
    holes = golfc("play", "heron-creek", *options).stdout.split("\nHole ")[1:]
    honour = "A"
    for hole in holes:
        assert re.search(r"(\w) from the tee", hole)[1] == honour
        honour = won[1] if (won := re.search(r"(\w) wins the hole", hole)) else honour
    assert "B wins the hole" in holes[1]


def test_a_four_ball_tees_off_side_by_side():
    round = new_round(case("boxed"), "ABCD", "four-ball")
    throw(round, *(face for putts in (2, 3, 3, 1) for face in ("on-green", putts)))
    assert round.events[-1].order == (2, 3, 0, 1)


@pytest.mark.parametrize(
    ("format", "handicaps", "allowance", "strokes"),
    [
        ("foursomes", "10.5,9.5,0,0", "100", [10, 0]),
        ("foursomes-medal", "10.5,9.5,0.4,0.4", "recommended", [10, 0]),
        ("match", "10.5,9.4", "recommended", [2, 0]),
        ("medal", "10.5,30", "100%", [11, 30]),
        ("medal", "10.5,30", "recommended", [10, 29]),
        ("stableford", "20,+4", "recommended", [19, -4]),
        ("four-ball-medal", "10,20,30,0", "recommended", [9, 17, 26, 0]),
        ("four-ball", "10.4,20.4,30,5.5", "recommended", [4, 13, 22, 0]),
    ],
)
def test_handicaps_are_rounded_once(golfc, tmp_path, format, handicaps, allowance, strokes):
    options = ["--format", format, "--handicaps", handicaps, "--allowance", allowance]
    golfc("play", "boxed", *options, "--save", tmp_path / "r.json")
    balls = open_round(tmp_path / "r.json").competition.balls
    assert [sum(ball.strokes) for ball in balls] == strokes


@pytest.mark.parametrize("allowance", ["", "101", "0.9", "most"])
def test_what_is_not_an_allowance(golfc, allowance):
    done = golfc("odds", "boxed", "--allowance", allowance)
    assert (done.exit_code, "not a handicap allowance" in done.stderr) == (2, True)


def test_the_card_the_faces_and_the_key_are_shown_once_and_on_request(play):
    shown, _ = play("boxed", "--real-dice", typed=["og", 1] * 3)
    assert [shown.count(text) for text in ("  Par ", "2=300 yards", "1 for 1-2")] == [1, 1, 1]
    shown, _ = play("boxed", "--real-dice", typed=["og", 1, "card", "dice"])
    assert [shown.count(text) for text in ("  Par ", "2=300 yards")] == [2, 2]
    assert play(PARKLAND, "--seed", 1, typed=[1, 1, 1])[0].count("~ water") == 1
    assert play(PARKLAND, "--seed", 1, typed=[1, "map", 1])[0].count("~ water") == 2


def test_the_best_moves_get_the_numbers(play):
    shown, _ = play("hearthrug", "--seed", 3, typed=["hint", 1] * 12)
    hints = re.findall(r"> hint\n((?: +\d+ .*\n)+)", shown)
    costs = [re.findall(r"(\d+)  .*(?:costs (\S+) more|best)", hint) for hint in hints]
    long = [[(int(n), float(cost or 0)) for n, cost in hint] for hint in costs if len(hint) > 9]
    assert len(long) > 3
    for hint in long:
        assert max(c for n, c in hint if n <= 9) <= min(c for n, c in hint if n > 9)
